"""An event that this release doesn't know makes its stream unreadable, and is never taken for another."""

import pytest

from app.infrastructure.problems import Damaged
from app.infrastructure.store import events
from app.upkeep.stream_checks import GAME_NAMED_BY, kind_of
from replay import chain
from replay.history.events import Fact
from tests.app.leagues.club import Club
from tests.app.seals.day import Day
from tests.app.site import ok


@pytest.mark.slow
def test_no_stream_takes_an_unknown_event_even_with_a_known_ones_fields(site, player):
    day, club, moderator = Day(site, wins=1), Club(site), site.moderator()
    day.close().seal()
    game = player.act(player.deal(), "hint", peek=False)["game"]
    ok(player.post(f"/games/{player.act(game, 'resign')['id']}/review"))
    ok(player.post(f"/replays/{day.leaderboard()[0]['replay']}/contests", reason="Why?"), 201)
    moderator.delete(f"/players/{club.member().id}/name")

    tried = set()
    with site.database.reading() as connection:
        for name in events.streams(connection):
            kind, stored = kind_of(name), events.read(connection, name)
            unknown = chain(name, [Fact("from_a_later_release", stored[-1].data)], 0, stored[-1])
            with pytest.raises(Damaged, match="this release can't read"):
                kind.empty(name.removeprefix(kind.prefix)).after([*stored, *unknown])
            tried.add(kind)
    assert tried == set(GAME_NAMED_BY)
