"""Takes the detours out of a line: a card put on a pile only to go back, or on to another."""

from collections.abc import Iterator
from itertools import accumulate

from replay.rules.board import Board
from replay.rules.errors import IllegalMove
from replay.rules.notation import parse
from replay.rules.reducer import play

LONGEST_DETOUR = 40


def without_detours(board: Board, moves: list[str]) -> list[str]:
    moves, boards = list(moves), list(accumulate(moves, play, initial=board))
    first = 0
    while first < len(moves):
        for end, shortcut in _shortcuts(moves, first):
            try:
                passed = list(accumulate(shortcut, play, initial=boards[first]))
            except IllegalMove:
                continue
            if passed[-1] == boards[end]:
                line = boards[:first] + passed + boards[end + 1 :]
                if len({each._replace(redealt=False) for each in line}) == len(line):
                    moves[first:end], boards = shortcut, line
                    # That may have left a move before it with no purpose.
                    first = max(first - LONGEST_DETOUR, 0)
                    break
        else:
            first += 1
    return moves


def _shortcuts(moves: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    """What might replace `moves[first:end]`, where the last of them lifts what the first put down."""
    there = parse(moves[first])
    if there is None:
        return
    for last in range(first + 1, min(first + LONGEST_DETOUR, len(moves))):
        on = parse(moves[last])
        if on and (on.source, on.source_pile, on.size) == (there.target, there.target_pile, there.size):
            between = moves[first + 1 : last]
            direct = str(there._replace(target=on.target, target_pile=on.target_pile))
            yield last + 1, between
            yield last + 1, [direct, *between]
            yield last + 1, [*between, direct]
