import pickle
import random
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay import (
    VARIANTS,
    InvalidEvent,
    Unreadable,
    chain,
    deal,
    dealt,
    fold,
    moved,
    play,
    resigned,
    rewound,
)
from replay.history import decisions
from replay.history.events import Fact, hinted
from replay.proof.daily import terms
from replay.rules.errors import GameOver, GameTooLong, NothingToRedo, NothingToUndo
from tests.replay.logs import Log
from tests.vectors import winning_line


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 2**32))
def test_any_mix_of_move_undo_redo_and_jump_folds_to_its_line_played_straight(variant, seed):
    chance, log = random.Random(seed), Log(variant, seed)
    # The model: a line is a list of (version, move), and each version has one.
    lines, tip = [None, []], []
    for _ in range(150):
        line, step = lines[-1], chance.choice(["move"] * 3 + ["undo", "redo", "jump"])
        if step == "move":
            move = chance.choice(log.game.legal_moves)
            line = tip = [*line, (log.move(move).version, move)]
        elif step == "undo" and line:
            log.undo()
            line = line[:-1]
        elif step == "redo" and line != tip:
            log.redo()
            line = tip[: len(line) + 1]
        elif step == "jump" and lines[to := chance.randrange(1, len(lines))] != line:
            log.undo(to)
            line = lines[to]
            tip = tip if tip[: len(line)] == line else line
        else:
            continue
        lines.append(line)
        assert (log.game.can_undo, log.game.can_redo) == (bool(line), line != tip)

    game = fold(log.events)
    for version, line in enumerate(lines[1:], 1):
        moves, then = [move for _, move in line], game.as_of(version)
        assert then.board == reduce(play, moves, deal(variant, seed))
        assert (then.position.line(), then.position.version) == (moves, line[-1][0] if line else 1)


def test_undoing_a_draw_puts_the_three_cards_back_in_order():
    log = Log()
    drawn = log.move("s").board

    assert log.undo().board.stock == deal("canfield", "1").stock
    assert log.move("s").board.waste == drawn.waste


def test_undo_across_a_redeal_and_redo_gives_the_same_cards():
    log = Log("klondike")
    second_pass = log.move("s " * 10).board  # eight draws, the redeal, a draw
    for _ in range(3):
        log.undo()
    assert len(log.game.board.stock) == 3

    for _ in range(3):
        log.redo()
    assert log.game.board == second_pass


def test_undone_moves_and_redos_are_counted():
    log = Log()
    log.move("s s s")
    log.undo()
    log.undo()
    game = log.redo()

    assert (game.moves, game.rewinds, game.position.depth, game.elapsed_ms) == (3, 3, 2, 6000)


def test_a_hint_changes_nothing_but_makes_the_game_assisted():
    log = Log()
    log.move("s s")
    before = log.undo()
    after = log.add([hinted("hint")])

    assert (after.board, after.can_redo, after.assisted, before.assisted) == (before.board, True, True, False)


def test_going_nowhere_is_refused():
    log = Log()
    with pytest.raises(NothingToUndo):
        log.undo()
    log.move("s")
    with pytest.raises(NothingToUndo):
        log.undo(2)
    with pytest.raises(NothingToRedo):
        log.redo()


@pytest.mark.slow
def test_a_game_at_its_limit_can_still_be_resigned_and_forked():
    game = fold(chain("game", [dealt("canfield", "1", "player"), *[moved("s")] * 99_999], 0))

    for refused in (lambda game: decisions.make_moves(game, ["s"]), decisions.undo):
        with pytest.raises(GameTooLong):
            refused(game)
    assert decisions.resign(game) == [resigned()]
    assert len(decisions.fork(game, "game", "other")) == 100_000


def test_a_won_position_cannot_be_forked_but_the_one_before_can():
    game = Log().move(winning_line("canfield"))

    assert len(decisions.fork(game.as_of(165), "game", "other")) == 165
    with pytest.raises(GameOver):
        decisions.fork(game, "game", "other")


def test_a_long_game_can_be_compared_and_printed():
    events = chain("game", [dealt("canfield", "1", "player"), *[moved("s")] * 5000], 0)

    assert fold(events) == fold(events) != fold(events[:-1])
    assert len(repr(fold(events))) < 1000
    assert pickle.loads(pickle.dumps(fold(events).board)) == fold(events).board


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ([moved("w-t1")], "The waste is empty"),
        ([moved("S")], "stored form"),
        ([moved("nonsense")], "isn't a move"),
        ([Fact("moved", {"move": 1})], "wrong type"),
        ([Fact("moved", {"move": ["s"]})], "wrong type"),
        ([Fact("moved", {})], "missing"),
        ([rewound(2)], "no earlier version"),
        ([Fact("rewound", {"to": True})], "wrong type"),
        ([hinted("peek")], "neither"),
        ([dealt("canfield", "2", "player")], "only once"),
        ([resigned(), moved("s")], "resigned already"),
        ([*map(moved, winning_line("canfield")), rewound(1)], "won already"),
    ],
)
def test_an_event_that_cannot_have_happened_is_named(facts, reason):
    with pytest.raises(InvalidEvent, match=reason) as fault:
        fold(chain("game", [dealt("canfield", "1", "player"), *facts], 0))

    assert fault.value.version == len(facts) + 1


@pytest.mark.parametrize("origin", [None, "g", {"game": "g"}, {"game": "g", "version": "1"}])
def test_a_forks_origin_has_all_of_its_fields(origin):
    with pytest.raises(InvalidEvent, match="missing or of the wrong type"):
        Log(forked_from=origin)


def test_a_daily_deal_has_a_real_date():
    with pytest.raises(InvalidEvent, match="isn't a date"):
        Log(daily={"date": "2027-03-1x", "commitment": "", "closes_at": "", "ranked": True})


@pytest.mark.parametrize(
    "facts",
    [
        [dealt("canfield", "1", "player"), Fact("shuffled", {})],
        [Fact("dealt", {"ruleset": 2, "variant": "canfield", "seed": "1", "player": "p"})],
        [Fact("dealt", {"ruleset": 1, "variant": "spider", "seed": "1", "player": "p"})],
        [dealt("canfield", "1", "player", tournament={"number": 1})],
        [dealt("canfield", "1", "player", forked_from={"game": "g", "version": 1, "by": "p"})],
        [
            dealt(
                "canfield", "1", "player", daily=terms("canfield", "2027-03-10", "1", True) | {"undo": False}
            )
        ],
        *(
            [dealt("canfield", "1", "player"), Fact(kind, {**data, "score": 9})]
            for kind, data in (moved("s"), rewound(1), hinted("hint"), resigned(), Fact("moved", {}))
        ),
    ],
)
def test_a_game_from_a_later_release_is_unreadable_and_not_invalid(facts):
    with pytest.raises(Unreadable, match="can't read the game"):
        fold(chain("game", facts, 0))
