"""What a player's games add up to, and which of them a visit goes on with."""

import random
import re

import pytest

from tests.app.site import ok
from tests.vectors import winning_line

LINE = winning_line("canfield")


def progress(player):
    return ok(player.get("/players/me/progress"))["variants"]["canfield"]


@pytest.mark.slow
def test_runs_and_recent_results_follow_the_games_in_order(site, player):
    chance, results = random.Random(1), []
    assert progress(player) == {"best_streak": 0, "recent": []}
    for status in [*chance.choices(["won", "resigned", "playing", "untouched"], [6, 1, 1, 1], k=40), "won"]:
        game = player.deal()
        site.clock.advance(1000)
        if status == "resigned":
            player.act(game, "resign")
        elif status != "untouched":
            player.move(game, LINE if status == "won" else "s")
        site.clock.advance(1000)
        results += [status] * (status != "untouched")
    runs = "".join(status[0] for status in results).replace("p", "r").split("r")
    longest = max(map(len, runs))
    player.move(player.deal(), "s")

    found = progress(player)
    assert (len(results) > 30, longest > len(runs[-1])) == (True, True)
    assert [result["status"] for result in found["recent"]] == results[-30:]
    assert found["best_streak"] == longest
    assert ok(player.get("/players/me"))["statistics"]["canfield"]["streak"] == len(runs[-1])


def test_a_recent_win_has_its_moves_and_the_time_that_its_clock_showed(site, player):
    site.stage_daily()
    for game in (player.deal(), player.daily()):
        game = player.move(game, LINE[:1])
        site.clock.advance(600_000)
        player.play_out(game, LINE[1:], 0)
    fork = ok(player.post(f"/games/{player.deal()['id']}/fork"), 201)
    player.move(fork, LINE)

    figures = [(result["moves"], result["time_ms"]) for result in progress(player)["recent"]]
    assert figures == [(165, 120_000), (165, 1_200_000)]


@pytest.mark.parametrize(
    ("seed", "moves", "resumed"), [("1", [], "first"), ("1", ["s"], "second"), ("2", [], "second")], ids=str
)
def test_an_untouched_restart_is_not_the_game_last_played(site, player, seed, moves, resumed):
    games = {"first": player.move(player.deal(), "s")}
    for _ in range(2):
        site.clock.advance(1)
        games["second"] = player.deal(seed=seed)
    if moves:
        player.move(games["second"], moves)

    assert ok(player.get("/players/me"))["last_played"] == games[resumed]["id"]


def test_the_daily_page_opens_on_the_variant_last_played(site, player):
    def opened(**headers):
        return re.search(
            'id="day"[^>]*data-variant="(.*?)"', site.app.test_client().get("/daily", headers=headers).text
        )[1]

    theirs = {"Authorization": f"Bearer {player.token}"}
    assert opened(**theirs) == "triple-canfield"
    player.move(player.deal("klondike-draw-1"), "s")

    assert (opened(**theirs), opened()) == ("klondike-draw-1", "triple-canfield")
    assert ok(player.get("/players/me"))["last_variant"] == "klondike-draw-1"


def test_the_profile_counts_every_game_and_names_the_one_last_played(site, player):
    assert player.get("/players/me").json.items() >= {"games": 0, "last_played": None}.items()
    first = player.deal()
    site.clock.advance(1)
    player.post(f"/games/{first['id']}/fork")
    site.clock.advance(1)
    player.move(first, "s")

    assert player.get("/players/me").json.items() >= {"games": 2, "last_played": first["id"]}.items()


def test_statistics_count_by_variant_and_leave_out_forks_and_untouched_deals(site, player):
    line = winning_line("canfield")
    for ms, detour in ((9000, False), (None, False), (5000, True), (7000, True)):
        game = player.deal()
        site.clock.advance(ms or 1)
        if detour:
            game = player.act(player.move(game, "s"), "undo")
        game = player.move(game, line) if ms else player.act(game, "resign")
    player.deal()
    player.move(player.deal("klondike"), "s")
    fork = player.post(f"/games/{game['id']}/fork", at=game["version"] - 1).json
    assert player.move(fork, line[-1:])["status"] == "won"

    statistics = player.get("/players/me").json["statistics"]
    assert statistics["canfield"] == {
        "played": 4,
        "won": 3,
        "streak": 2,
        "best_moves": 165,
        "best_time_ms": 5000,
        "best_played_ms": 0,
    }
    assert statistics["klondike"] == {
        "played": 1,
        "won": 0,
        "streak": 0,
        "best_moves": None,
        "best_time_ms": None,
        "best_played_ms": None,
    }
