"""The piles, laid out as on a wide table: stock on the left, foundations on the right, tableau between."""

from PIL import Image

from app.client.pictures import cards, shapes
from app.client.pictures.colours import EDGE, FELT, GOLDEN_PAPER, ON_RAIL, PAPER, RAIL
from app.client.pictures.lettering import write
from replay.rules.view import BoardView, PileView

PITCH, MARGIN, AISLE = 1.1, 0.28, 0.3
"""In card widths: from one pile to the next, at each edge, and beside the tableau."""
GAP = 18


def lay_out(table: Image.Image, board: BoardView, top: int) -> int:
    """Lays the piles below `top`, and gives the middle of the tableau."""
    one_deck = len(board["foundations"]) == 4
    columns = 2 if one_deck else len(board["foundations"]) // 4
    reserve_beside = len(board["tableau"]) < 6
    top, bottom = top + GAP, table.height - GAP
    piles = 1 + (reserve_beside + len(board["tableau"]) + columns * 0.92) * PITCH
    width = int(
        min(table.width / (piles + 2 * (MARGIN + AISLE)), (bottom - top) / (3.8 if one_deck else 5.7))
    )
    small = int(width * 0.92)
    left, row = round(width * MARGIN), cards.height_of(width) + GAP + 2

    _stack(table, board["stock"], left, top, width)
    _column(table, board["waste"]["cards"], 0, left, top + row, width, bottom - (0 if one_deck else row))
    if reserve_beside:
        _stack(table, board["reserve"], left + round(width * PITCH), top, width)
    elif not one_deck:
        _stack(table, board["reserve"], left, bottom - cards.height_of(width), width)

    right = table.width - left - round(small * (1 + (columns - 1) * PITCH))
    for number, pile in enumerate(board["foundations"]):
        x = right + round(number % columns * small * PITCH)
        y = top + round(number // columns * small * (cards.RATIO + PITCH - 1))
        if pile["cards"]:
            cards.lay_face(
                table, pile["cards"][-1], x, y, small, GOLDEN_PAPER if pile["size"] == 13 else PAPER
            )
        else:
            cards.lay_slot(table, x, y, small, board["base_rank"])

    left += round(width * (1 + reserve_beside * PITCH))
    first = (left + right - width * (1 + (len(board["tableau"]) - 1) * PITCH)) / 2
    middle = (left + right) // 2
    if not is_cleared(board):
        table.paste(FELT, (middle - 125, bottom - 270), shapes.filled(shapes.EMBLEM, 250))
        for number, pile in enumerate(board["tableau"]):
            x = round(first + number * width * PITCH)
            _column(table, pile["cards"], pile["size"] - len(pile["cards"]), x, top, width, bottom)
    return middle


def is_cleared(board: BoardView) -> bool:
    return all(pile["size"] == 13 for pile in board["foundations"])


def _stack(table: Image.Image, pile: PileView, x: int, y: int, width: int) -> None:
    """The stock or the reserve, with its count. The edges of the cards beneath give it some thickness."""
    if not pile["size"]:
        cards.lay_slot(table, x, y, width)
        return
    for depth in range(min(pile["size"] - 1, 3), 0, -1):
        cards.lay(table, cards.blank(width), x, y + 2 * depth)
    if pile["cards"]:
        cards.lay_face(table, pile["cards"][-1], x, y, width)
    else:
        cards.lay(table, cards.back(width), x, y)
    middle, foot = x + width // 2, y + cards.height_of(width)
    cards.lay(table, shapes.rounded(48, 24, 12, RAIL, EDGE), middle - 24, foot - 10)
    write(table, str(pile["size"]), middle, foot + 8, 18, ON_RAIL, align=0.5)


def _column(
    table: Image.Image, face_up: list[str], face_down: int, x: int, y: int, width: int, bottom: int
) -> None:
    """A pile spread down the table, which closes up to end by `bottom`."""
    if not face_up:
        cards.lay_slot(table, x, y, width)
        return
    for _ in range(face_down):
        cards.lay(table, cards.back(width), x, y)
        y += round(width * 0.12)
    *covered, last = face_up
    step = min(cards.index_of(width) * 1.5, (bottom - y - cards.height_of(width)) / max(1, len(covered)))
    for number, card in enumerate(covered):
        cards.lay_strip(table, card, x, y + round(number * step), width, step)
    cards.lay_face(table, last, x, y + round(len(covered) * step), width)
