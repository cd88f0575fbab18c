"""Finish, dead ends, the coach, reviews and played time, over the API."""

from contextlib import closing
from functools import cache

import pytest

from replay import advise, deal, solve
from replay.solver.coach import advice_to_the_end
from tests.app.site import Client, Site, ok, problem
from tests.app.test_hints import BLUNDER
from tests.vectors import winning_line

MINUTE = 60_000


@cache
def line_of_deal_a():
    return solve(deal("triple-canfield", 459044301), seconds=600, positions=30_000).moves


def cards_home(game):
    return sum(pile["size"] for pile in game["board"]["foundations"])


def test_finish_is_offered_only_with_nothing_to_decide_and_costs_a_move_a_card(player):
    won = player.move(player.deal("triple-canfield", "459044301"), line_of_deal_a())
    last_from_waste = max(made for made, move in enumerate(line_of_deal_a(), 1) if move[0] == "w")
    games = [
        player.get(f"/games/{won['id']}", at=at).json for at in range(last_from_waste - 9, won["version"])
    ]
    offered = next(game for game in games if game["can_finish"])
    assert offered["board"]["stock"]["size"] == offered["board"]["waste"]["size"] == 0

    finished = player.act(player.post(f"/games/{won['id']}/fork", at=offered["version"]).json, "finish")
    assert (finished["status"], finished["assisted"]) == ("won", False)
    assert finished["moves"] == offered["moves"] + 156 - cards_home(offered)


def test_a_finish_that_takes_a_search_is_assistance_and_a_secret_deal_refuses_it(site, player):
    site.stage_daily("triple-canfield", "459044301", line_of_deal_a())
    casual = player.move(player.deal("triple-canfield", "459044301"), line_of_deal_a()[:243])
    ranked = player.play_out(player.daily("triple-canfield"), line_of_deal_a()[:243])
    assert not casual["can_finish"]

    problem(player.ask(ranked, "finish"), 409, "cannot_finish")
    assert player.get(f"/games/{ranked['id']}").json == ranked
    assert player.act(casual, "finish").items() >= {"status": "won", "assisted": True}.items()


def test_a_dead_end_is_told_once_the_stock_has_been_seen_even_in_a_ranked_game(site, player):
    site.stage_daily("klondike", "123", ["s"])
    game = player.move(player.daily("klondike"), ["s"] * 7)
    assert not game["dead_end"]

    game = player.move(game, "s")
    assert (game["dead_end"], game["assisted"], game["ranked"]) == (True, False, True)
    assert not player.act(game, "resign")["dead_end"]


@pytest.mark.slow
def test_the_coach_gives_the_librarys_advice_and_never_the_solvers_plan(player):
    board, game = deal("triple-canfield", "1"), player.deal("triple-canfield")
    peeked = player.act(game, "hint")
    advised = player.act(peeked["game"], "hint", peek=False)
    advice = advise(board)

    assert (peeked["verdict"], bool(peeked["reason"])) == ("winnable", True)
    assert (advised["verdict"], advised["move"], advised["reason"]) == (
        "unknown",
        advice.moves[0],
        advice.reason,
    )
    assert player.act(player.deal("klondike"), "hint", peek=False)["game"]["assisted"]


def test_a_hint_counts_the_draws_that_reach_its_card(player):
    hint = player.act(player.deal(), "hint")
    while hint["draws"] < 2:
        hint = player.act(player.move(hint["game"], hint["move"]), "hint")

    assert player.act(player.move(hint["game"], ["s"] * hint["draws"]), "hint")["move"].startswith("w-")


def test_the_coach_has_nothing_to_say_of_a_secret_deal(site, player):
    site.stage_daily()

    problem(player.ask(player.daily(), "hint", peek=False), 403, "embargoed")


@pytest.mark.slow
@pytest.mark.parametrize("database_url", [""])
@pytest.mark.parametrize("variant", ["canfield", "klondike", "triple-canfield"])
def test_following_the_coach_on_two_workers_never_loops(site, player, tmp_path, variant):
    game, seen = player.deal(variant), set()
    with closing(Site(tmp_path)) as other:
        workers = [player, Client(other, token=player.token)]
        while game["status"] == "playing":
            hint = workers[len(seen) % 2].act(game, "hint", peek=False)
            if hint["move"] is None:
                break
            game = player.move(hint["game"], hint["move"])
            board = site.parts.games.find(game["id"]).state.board
            assert board not in seen
            seen.add(board)
    assert len(seen) > 10
    assert site.run("check").exit_code == 0


def test_after_a_rescue_the_coach_keeps_to_a_win_until_a_new_card_shows(site, player):
    start = deal("klondike", "15")
    line = [move for advice, _ in advice_to_the_end(start) for move in advice.moves]
    game = player.act(player.move(player.deal("klondike", "15"), line), "rescue")
    losing, unseen = game["lost_by"]["move"], site.parts.games.find(game["id"]).state.unseen
    advised = player.act(game, "hint", peek=False)
    elsewhere = player.act(player.act(advised["game"], "undo"), "hint", peek=False)
    assert (
        player.act(player.act(elsewhere["game"], "redo"), "hint", peek=False)["move"]
        == advised["move"]
        != losing
    )

    while (state := site.parts.games.find(game["id"]).state).unseen == unseen:
        hint = player.act(player.get(f"/games/{game['id']}").json, "hint", peek=False)
        assert hint["verdict"] == "unknown"
        player.move(hint["game"], [hint["move"]] * max(hint["draws"], 1))
    assert solve(state.board, seconds=600, positions=30_000).verdict == "winnable"


def test_after_an_undo_the_coach_remembers_what_the_player_saw(player):
    hint = player.act(player.deal("klondike", "123"), "hint", peek=False)
    assert (hint["draws"], hint["reason"]) == (1, "Draw to see more of the stock")

    game = player.act(player.move(hint["game"], "s s"), "undo", to=1)
    hint = player.act(game, "hint", peek=False)
    assert (hint["draws"], hint["reason"]) == (3, "Draw 3 times to see more of the stock")


def test_rescue_can_be_asked_to_mark_the_game_whatever_it_finds(site, player):
    game = player.move(player.deal(), winning_line("canfield")[:150])
    rescued = player.act(game, "rescue", always=True)

    assert (rescued["outcome"], rescued["assisted"], rescued["board"]) == (
        "still_winnable",
        True,
        game["board"],
    )


def test_a_deal_that_could_never_be_won_says_so(site, player):
    game, count = player.move(player.deal("klondike", "8"), "s s"), site.event_count()
    assert "could never be won" in problem(player.ask(game, "rescue"), 409, "no_rescue")["detail"]
    assert site.event_count() == count

    hint = player.act(game, "hint")
    assert (hint["verdict"], hint["deal_lost"]) == ("lost", True)
    assert player.act(hint["game"], "rescue", always=True)["outcome"] == "unwinnable_deal"
    assert not player.act(player.move(player.deal("klondike", "2"), BLUNDER), "hint")["deal_lost"]


def test_a_review_names_the_losing_move_by_version_is_kept_and_changes_nothing(site, player):
    moves = BLUNDER.split()
    game = player.move(player.act(player.move(player.deal("klondike", "2"), "s"), "undo"), moves)
    path, slug = f"/games/{game['id']}", player.share(game)
    problem(player.post(f"{path}/review"), 409, "game_in_play")
    game = player.act(game, "resign")
    problem(site.visitor().get(f"/replays/{slug}/review"), 404, "not_found")

    review = ok(player.post(f"{path}/review"))
    lost_by = review["lost_by"]
    assert (lost_by["move"], lost_by["version"], lost_by["before"]) == (
        moves[-1],
        len(moves) + 3,
        len(moves) + 2,
    )
    assert (
        review["last_winnable"].items() >= {"version": lost_by["before"], "line": lost_by["better"]}.items()
    )
    assert player.get(path).json == {**game, "reviewed": True}
    site.parts.long_work.run = None  # so that another search would fail
    assert ok(player.post(f"{path}/review")) == ok(player.get(f"{path}/review")) == review
    assert ok(site.visitor().get(f"/replays/{slug}/review")) == review

    hint = player.act(player.post(f"{path}/fork", at=lost_by["before"]).json, "hint", peek=False)
    assert (hint["move"], hint["reason"]) == (lost_by["better"][0], review["last_winnable"]["reason"])
    won = player.move(hint["game"], lost_by["better"])
    assert (won["status"], review["deal"]) == ("won", "winnable")
    assert review["par"] <= won["line_length"]
    assert site.run("check").exit_code == 0


def test_a_secret_deal_is_not_reviewed_before_its_close(site, player):
    site.stage_daily()

    problem(player.post(f"/games/{player.act(player.daily(), 'resign')['id']}/review"), 403, "embargoed")


def test_played_time_starts_with_the_first_move_and_counts_two_minutes_of_a_break(site, player):
    game, line = player.deal(), winning_line("canfield")
    site.clock.advance(600 * MINUTE)
    game = player.move(game, line[:1])
    assert game["played_ms"] == 0
    for pause, moves in ((5000, line[1:2]), (600 * MINUTE, line[2:])):
        site.clock.advance(pause)
        game = player.move(game, moves)

    assert (game["played_ms"], game["elapsed_ms"]) == (125_000, 1200 * MINUTE + 5000)
    assert player.get("/games").json["items"][0]["played_ms"] == 125_000
    best = player.get("/players/me").json["statistics"]["canfield"]
    assert (best["best_played_ms"], best["best_time_ms"]) == (125_000, game["elapsed_ms"])


def test_a_game_left_behind_a_later_one_breaks_the_streak_until_it_is_won(site, player):
    def then(game, moves):
        site.clock.advance(1)
        game = player.move(game or player.deal(), moves)
        return game, player.get("/players/me").json["statistics"]["canfield"]["streak"]

    line = winning_line("canfield")
    assert then(None, line)[1] == 1
    left, streak = then(None, line[:1])
    assert streak == 1
    assert then(None, line)[1] == 1
    left, streak = then(left, line[1:2])
    assert streak == 1
    assert then(left, line[2:])[1] == 3
