"""Lists of moves and rewinds, which are stored up to the first that is refused."""

import random

import pytest

from app.games import commands
from app.games.stream import GAME
from app.infrastructure.http.limits import RateLimit
from replay.history import decisions
from tests.app.leagues.club import Club
from tests.app.site import ok, problem
from tests.vectors import winning_line

DRAW = {"move": "s"}
ILLEGAL = {"move": "t1-t1"}


def events(player, game):
    return [(each["type"], each["data"]) for each in ok(player.get(f"/games/{game['id']}/events"))["items"]]


def outcome(taken):
    return taken["stored"], taken["refused"] and taken["refused"]["code"]


@pytest.mark.both_databases
def test_a_step_may_rewind_to_a_version_that_its_own_list_made(player):
    game = player.deal()
    taken = player.act(game, "steps", steps=[DRAW, {"move": " S "}, {"to": 1}, DRAW, {"to": 3}])

    assert outcome(taken) == (5, None)
    assert taken["game"] == ok(player.get(f"/games/{game['id']}"))
    assert taken["game"].items() >= {"version": 6, "position": 3, "moves": 3, "rewinds": 2}.items()


@pytest.mark.parametrize("draws", [0, 2])
@pytest.mark.parametrize(
    ("step", "code"),
    [(ILLEGAL, "illegal_move"), ({"move": ""}, "bad_notation"), ({"to": 4}, "invalid_request")],
)
def test_the_steps_before_a_refused_one_are_stored_and_none_after_it(player, draws, step, code):
    game = player.deal()
    taken = player.act(game, "steps", steps=[*[DRAW] * draws, step, DRAW])

    assert outcome(taken) == (draws, code)
    assert taken["game"]["version"] == len(events(player, game)) == 1 + draws


def test_no_step_follows_a_win_and_the_win_is_signed(player):
    line = [{"move": move} for move in winning_line("canfield")]
    taken = player.act(player.deal(), "steps", steps=[*line, {"to": 1}])

    assert outcome(taken) == (len(line), "game_over")
    assert taken["game"]["receipt"]["version"] == len(line) + 1
    assert outcome(player.act(taken["game"], "steps", steps=[DRAW])) == (0, "game_over")


def test_a_list_stops_where_the_game_is_full(player, monkeypatch):
    monkeypatch.setattr(decisions, "MAX_EVENTS", 3)

    assert outcome(player.act(player.deal(), "steps", steps=[DRAW] * 3)) == (2, "game_too_long")


def test_a_round_without_undo_refuses_a_rewind(site):
    club = Club(site)
    round_ = club.set_round(undo=False)
    member = club.member()
    game = ok(member.post(f"{round_}/games"), 201)

    assert outcome(member.act(game, "steps", steps=[DRAW, {"to": 1}])) == (1, "forbidden")


@pytest.mark.parametrize("step", [DRAW, ILLEGAL])
def test_a_stale_version_is_a_conflict_even_to_a_worker_that_has_seen_no_later_one(site, player, step):
    game = player.deal()
    seen = site.parts.store.caches[GAME].last_seen(game["id"])
    player.move(game, "s")
    site.parts.store.caches[GAME].remember(seen)

    assert problem(player.ask(game, "steps", steps=[step]), 409, "version_conflict")["current_version"] == 2


def test_a_list_that_loses_a_race_stores_nothing(site, player):
    game = player.deal()
    with site.before_the_next_write(lambda: player.act(game, "resign")):
        problem(player.ask(game, "steps", steps=[DRAW] * 3), 409, "version_conflict")

    assert [kind for kind, _ in events(player, game)] == ["dealt", "resigned"]


def test_another_players_game_takes_no_steps(site, player):
    problem(site.player().ask(player.deal(), "steps", steps=[ILLEGAL]), 404, "not_found")


def test_the_answer_says_whether_the_game_is_shared(player):
    game = player.deal()

    def is_shared():
        return player.act(game, "steps", steps=[ILLEGAL])["shared"]

    player.share(player.deal())
    assert is_shared() is False
    player.share(game)
    assert is_shared() is True
    player.delete(f"/games/{game['id']}/share")
    assert is_shared() is False


@pytest.mark.parametrize("database_url", [""])
@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([], "Send 1 to 1000 steps."),
        ([DRAW] * 1001, "Send 1 to 1000 steps."),
        ([DRAW, {}], "Item 1: A step has either `move` or `to`."),
        ([{"move": "s", "to": 1}], "Item 0: A step has either `move` or `to`."),
        (["s"], "Item 0: Invalid input type."),
        ([None], "Item 0: Field may not be null."),
        ([{"move": 1}], "Item 0: move: Not a valid string."),
        ([{"to": "1"}], "Item 0: to: Not a valid integer."),
        ([{"move": "s", "at": 1}], "Item 0: at: Unknown field."),
        ([{"move": "s", "ago_ms": 0.5}], "Item 0: ago_ms: Not a valid integer."),
        ([{"move": "s", "ago_ms": -1}], "Item 0: ago_ms: Must be greater than or equal to 0"),
    ],
)
def test_a_malformed_list_names_its_fault_and_stores_nothing(player, steps, reason):
    game = player.deal()
    refusal = problem(player.ask(game, "steps", steps=steps), 422, "invalid_request")

    assert refusal["detail"].startswith(f"steps: {reason}")
    assert len(events(player, game)) == 1


@pytest.mark.parametrize("seed", range(6))
def test_a_list_stores_what_moves_and_undo_store_one_at_a_time(site, player, seed):
    chance, variant = random.Random(seed), ("canfield", "triple-canfield", "klondike")[seed % 3]
    single, listed, steps = player.deal(variant, str(seed)), player.deal(variant, str(seed)), []
    codes = set()
    for _ in range(80):
        step = chance.choices(
            [
                {"move": chance.choice(single["legal_moves"])},
                {"move": chance.choice(["w-f", "r-t1", "T1 - t2", "?"])},
                {"to": chance.randint(max(1, single["version"] - 8), single["version"] + 1)},
            ],
            weights=[6, 1, 3],
        )[0]
        steps.append(step)
        if "to" in step:
            answer = player.ask(single, "undo", to=step["to"])
        else:
            answer = player.ask(single, "moves", moves=[step["move"]])
        if answer.status_code == 200:
            single = answer.json
            continue
        taken = player.act(listed, "steps", steps=[*steps, DRAW])
        assert taken["refused"] == {name: answer.json[name] for name in ("code", "detail")}
        assert taken["stored"] == len(steps) - 1
        listed, steps = taken["game"], []
        codes.add(answer.json["code"])
        assert listed == single | {"id": listed["id"]}
        assert events(player, listed) == events(player, single)

    assert len(codes) > 1
    assert listed["rewinds"] > 5


@pytest.mark.parametrize("database_url", [""])
class TestRateLimits:
    @pytest.mark.slow
    def test_a_day_of_offline_play_gets_through_at_once(self, site, player):
        site.restart(CANFIELD_RATE_LIMITS="on")
        for _ in range(60):
            taken = player.act(player.deal(), "steps", steps=[{"move": "s", "ago_ms": 86_400_000}] * 500)
            assert outcome(taken) == (500, None)

    @pytest.fixture
    def spent(self, site, player, monkeypatch):
        """A secret deal, at an address that has used up its allowance for small batches."""
        site.restart(CANFIELD_RATE_LIMITS="on")
        site.stage_daily()
        monkeypatch.setattr(commands, "SMALL_BATCHES", RateLimit("moves in small batches", "2/hour"))
        return player.act(player.daily(), "steps", steps=[DRAW] * 3)["game"]

    def test_a_single_step_is_never_limited(self, player, spent):
        assert outcome(player.act(spent, "steps", steps=[DRAW])) == (1, None)

    @pytest.mark.parametrize("guess", [DRAW, ILLEGAL])
    def test_the_limit_does_not_tell_whether_a_later_step_is_legal(self, player, spent, guess):
        problem(player.ask(spent, "steps", steps=[DRAW, guess]), 429, "rate_limited")
