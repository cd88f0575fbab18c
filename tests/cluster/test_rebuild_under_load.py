from contextlib import closing

import pytest

from app.infrastructure.settings import read_settings
from app.infrastructure.store.database import Database
from tests.server.players import Crowd
from tests.servers import Server


@pytest.mark.slow
def test_a_rebuild_corrects_the_rows_of_games_in_play_and_no_move_is_refused(tmp_path, database_url):
    with Server(tmp_path, workers=1, CANFIELD_DATABASE_URL=database_url) as node:
        crowd, database = Crowd(node), Database(read_settings(node.environment).database_url)
        with closing(database), database.writing() as connection:
            connection.exec_driver_sql("UPDATE games SET dealt_at = 0")
        with crowd:
            rebuilt = node.run("rebuild")
            crowd.plays_on()

        assert (rebuilt.returncode, rebuilt.stdout.count("That is corrected"), crowd.failures) == (0, 4, [])
        assert crowd.lost_nothing()
