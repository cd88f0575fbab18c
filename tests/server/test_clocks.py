"""Two nodes on one PostgreSQL, whose system clocks are three minutes apart."""

import sys
import time
from contextlib import ExitStack
from datetime import datetime
from email.utils import parsedate_to_datetime

import pytest

from app.infrastructure.times import rfc3339, system_clock
from tests.server.players import Remote
from tests.servers import Server, wait_until

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)

WITH_A_WRONG_CLOCK = """
import time
true_ns = time.time_ns
time.time_ns = lambda: true_ns() + {} * 10**9
time.time = lambda: time.time_ns() / 10**9
from app.cli import main
main()
"""


def test_nodes_agree_on_a_games_time_and_on_the_close(tmp_path, database_url):
    shared = {"CANFIELD_DATABASE_URL": database_url, "CANFIELD_SECRET_KEY": "the same on every node"}
    with ExitStack() as running:
        fast, slow = (
            running.enter_context(Server(tmp_path / str(seconds), 1, program(seconds), **shared))
            for seconds in (90, -90)
        )
        player = Remote(fast)
        league = player.post("/leagues", name="Clocks").json()["id"]
        began = system_clock()
        round_ = player.post(
            f"/leagues/{league}/rounds", variant="canfield", closes_at=rfc3339(began + 20_000)
        )
        path = f"/leagues/{league}/rounds/{round_.json()['number']}"
        game = player.post(f"{path}/games", fast).json()
        time.sleep(0.5)
        game = player.move(game, ["s"], slow).json()

        assert game["seed"] is None
        dated = parsedate_to_datetime(player.get("/seals", slow).headers["Date"]).timestamp() * 1000
        assert began - 1000 <= dated <= system_clock()
        assert 0 < game["elapsed_ms"] <= system_clock() - began
        assert began <= datetime.fromisoformat(game["dealt_at"]).timestamp() * 1000 <= system_clock()

        wait_until(lambda: player.get(f"/games/{game['id']}", fast).json()["seed"])  # which seals nothing
        assert system_clock() >= began + 20_000
        assert player.move(game, ["s"], slow).json()["moves"] == 2
        assert [row["moves"] for row in player.get(f"{path}/leaderboard", slow).json()["items"]] == [1]


def program(seconds):
    return sys.executable, "-c", WITH_A_WRONG_CLOCK.format(seconds), "serve"
