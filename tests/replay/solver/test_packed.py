"""The packed board and its steps, held to the reducer."""

from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay import VARIANTS, deal, legal_moves, play
from replay.solver import solve
from replay.solver.choices import Choices
from replay.solver.packed import key, pack, work_left
from replay.solver.step_moves import moves_for
from replay.solver.steps import advance
from replay.solver.talon import within_reach
from replay.solver.weights import winning
from tests.replay.solver.endgames import wander


def part_played(variant, seed, share, careless):
    """Some way along a winning line, where there are spaces, and then some moves at random."""
    board = deal(variant, seed)
    line = solve(board, seconds=600, positions=500).moves or []
    return wander(reduce(play, line[: int(share * len(line))], board), seed, careless)


boards = st.builds(
    part_played, st.sampled_from(list(VARIANTS)), st.integers(0, 10**6), st.floats(0, 0.9), st.integers(0, 80)
).filter(lambda board: not board.won)
quick = settings(max_examples=120, deadline=None)


def choices_for(board):
    return Choices(board.variant, winning(board.variant))


@quick
@given(boards)
def test_a_step_does_what_its_moves_do(board):
    position = pack(board)
    for _, work, step in choices_for(board).of(position):
        after = advance(position, step)
        assert after == pack(reduce(play, moves_for(board, [step]), board))
        assert work_left(after) == work_left(position) - work


@quick
@given(boards.filter(lambda board: board.variant.tableau_wraps))
@pytest.mark.slow
def test_every_legal_move_of_a_canfield_keeps_the_key_or_is_within_two_steps(board):
    choices, position = choices_for(board), pack(board)
    missing = {key(pack(play(board, move))) for move in legal_moves(board)} - {key(position)}
    near = [advance(position, step) for _, _, step in choices.of(position)]
    missing -= set(map(key, near))
    # A card that fits on a pile reaches a space by way of that pile.
    if not all(board.tableau):
        for first in near:
            missing -= {key(advance(first, step)) for _, _, step in choices.of(first) if missing}
    assert not missing or not choices.complete


@quick
@given(boards)
@pytest.mark.slow
def test_the_cards_within_reach_are_those_that_drawing_turns_up(board):
    indexes, draws = within_reach(len(board.talon), board.drawn, board.variant.draw)
    first_seen = {}
    for count in range(200 if board.talon else 0):
        if board.drawn:
            first_seen.setdefault(board.drawn - 1, count)
        board = play(board, "s")
    assert list(zip(indexes, draws, strict=True)) == list(first_seen.items())
