"""From the steps of a search to moves in stored form, each one played on the reducer."""

from collections.abc import Iterable

from replay.rules.board import Board
from replay.rules.notation import DRAW
from replay.rules.reducer import play
from replay.solver.packed import codes
from replay.solver.steps import FOUNDATION, RESERVE, WASTE, Step


def moves_for(board: Board, steps: Iterable[Step]) -> list[str]:
    """The moves that make these steps, without any stretch that comes back to a board."""
    moves: list[str] = []
    boards = [board]
    for step in steps:
        if step[0] == WASTE:
            while board.drawn != step[1] + 1:
                board = play(board, DRAW)
                moves.append(DRAW)
            # No board comes again once a card has left the waste.
            boards = [board]
        for move in _moves_of(board, step):
            board = play(board, move)
            moves.append(move)
            if board in boards:
                loop = len(boards) - boards.index(board)
                del moves[-loop:], boards[-loop:]
            boards.append(board)
    return moves


def _moves_of(board: Board, step: Step) -> list[str]:
    """The one or two moves of a step, after its draws."""
    source, index, target, aside = step
    code = codes(board.base_rank)
    if source == FOUNDATION:
        tops = [code[pile[-1]] if pile else None for pile in board.foundations]
        return [f"f{tops.index(index) + 1}-t{target + 1}"]
    if source == WASTE:
        name, cards = "w", board.talon[index : index + 1]
    elif source == RESERVE:
        name, cards = "r", board.reserve[-1:]
    else:
        name, cards = f"t{source + 1}", board.face_up(source)[index:]
    if target != FOUNDATION:
        return [_to_tableau(name, target, len(cards))]

    below = code[cards[0]] - 4
    number = next(
        number
        for number, pile in enumerate(board.foundations, 1)
        if (code[pile[-1]] == below if pile else below < 0)
    )
    first = [] if aside is None else [_to_tableau(name, aside, len(cards) - 1)]
    return [*first, f"{name}-f{number}"]


def _to_tableau(source: str, target: int, size: int) -> str:
    return f"{source}-t{target + 1}" + (f"x{size}" if size > 1 else "")
