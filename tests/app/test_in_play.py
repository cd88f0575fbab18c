"""Moves in a game that a worker has kept without its past."""

from contextlib import closing

import pytest

from app.games.game_cache import GameCache
from app.infrastructure.store.fold_cache import FoldCache
from tests.app.leagues.club import HOUR, Club
from tests.app.site import Client, Site, ok, problem
from tests.vectors import winning_line

LINE = winning_line("canfield")


@pytest.fixture(autouse=True)
def folds(monkeypatch):
    """No whole game is kept, as when thousands are in play. Lists the games that are folded whole."""
    folded = []
    monkeypatch.setattr(GameCache, "last_seen", lambda *_: None)
    monkeypatch.setattr(
        GameCache, "load", lambda self, game: folded.append(game) or FoldCache.load(self, game)
    )
    return folded


def test_a_move_folds_nothing_and_answers_as_the_whole_game_does(player, folds):
    game = player.move(player.deal(), LINE[:5])
    for step in ("undo", "undo", "redo"):
        game = player.act(game, step)
    folds.clear()
    game = player.move(player.move(game, LINE[4:5]), LINE[5:6])

    assert folds == []
    assert game == ok(player.get(f"/games/{game['id']}"))


def test_it_catches_up_with_another_worker(site, player, folds, tmp_path, database_url):
    game = player.move(player.deal(), LINE[:1])
    with closing(Site(tmp_path, database_url, site.clock)) as other:
        elsewhere = Client(other, player.id, player.token)
        game = elsewhere.move(game, LINE[1:4])
        folds.clear()
        game = player.move(game, LINE[4:5])
        assert folds == []

        stale, game = game, elsewhere.act(game, "undo", to=3)
        problem(player.ask(stale, "moves", moves=["s"]), 409, "version_conflict")
        game = player.move(game, LINE[2:3])

    assert (game["line_length"], game["rewinds"]) == (3, 1)
    assert site.run("check").exit_code == 0


def test_nobody_else_can_move_in_it(site, player):
    game = player.move(player.deal(), "s")
    problem(site.player().ask(game, "moves", moves=["s"]), 404, "not_found")


@pytest.mark.slow
def test_a_ranked_win_and_a_move_after_the_close_write_the_rows_that_the_events_give(site):
    club = Club(site)
    late, path = club.member(), club.set_round()
    club.play(club.organiser, path)
    game = club.play(late, path, LINE[:3])
    site.clock.advance(HOUR)
    late.move(game, LINE[3:4])

    assert [(row["won"], row["moves"]) for row in club.leaderboard(path)] == [(True, len(LINE)), (False, 3)]
    assert site.run("check").exit_code == 0
