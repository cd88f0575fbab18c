"""A board as text."""

from itertools import zip_longest

import click

from replay import Game, visible
from replay.rules.cards import RED
from replay.rules.view import PileView

FACE_DOWN, EMPTY = "##", ".."


def draw_game(game: Game) -> str:
    board = visible(game.board)
    lines = [
        f"{game.board.variant.name}, seed {game.deal.seed}, version {game.version}: {game.status}",
        f"moves {game.moves}, rewinds {game.rewinds}, base rank {board['base_rank']}",
        "",
        f"stock    {board['stock']['size']:3}",
        f"waste    {board['waste']['size']:3}  {_row(board['waste']['cards'])}",
    ]
    if game.board.variant.reserve:
        lines.append(f"reserve  {board['reserve']['size']:3}  {_row(board['reserve']['cards'])}")
    lines += ["", *_columns("f", [pile["cards"] for pile in board["foundations"]])]
    lines += ["", *_columns("t", [_with_face_down(pile) for pile in board["tableau"]])]
    return "\n".join(line.rstrip() for line in lines)


def _with_face_down(pile: PileView) -> list[str]:
    return [FACE_DOWN] * (pile["size"] - len(pile["cards"])) + pile["cards"]


def _columns(letter: str, piles: list[list[str]]) -> list[str]:
    names = [f"{letter}{number}" for number in range(1, len(piles) + 1)]
    rows = zip_longest(*(pile or [EMPTY] for pile in piles), fillvalue="")
    return [_row(names), *(_row(list(row)) for row in rows)]


def _row(cells: list[str]) -> str:
    return "".join(click.style(f"{cell:4}", fg="red") if cell in RED else f"{cell:4}" for cell in cells)
