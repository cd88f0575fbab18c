"""The search for a win by draws and foundation moves alone."""

from collections.abc import Iterator
from typing import TypeAlias

from replay.rules.board import Board
from replay.rules.notation import DRAW
from replay.solver.packed import codes, pack, sent_up
from replay.solver.talon import within_reach

_RESERVE, _WASTE = -2, -1
_Ending: TypeAlias = tuple[tuple[bytes, ...], bytes, int, bytes]
"""The piles (the reserve's card as the last of them), the talon, how much of it is drawn, the foundations."""
Play: TypeAlias = tuple[int, int, int]
"""The pile that a card goes up from, the card, and the draws before it."""


def search_ending(board: Board, dead_ends: int, *, few_draws: bool) -> list[Play] | None:
    """Depth first, on a board with no card face down. Each play sends a card up, so one for each wins.

    Taking the waste's lowest card first finds a win soonest. Taking its nearest makes `few_draws`.
    """
    piles, _, reserve, talon, drawn, wanted, _ = pack(board)
    cards = len(talon + reserve) + sum(map(len, piles))
    seen: set[_Ending] = set()
    line: list[Play] = []
    choices = [_plays(((*piles, reserve), talon, drawn, wanted), board.variant.draw, few_draws)]
    while choices and len(seen) - len(line) <= dead_ends:
        for made, ending in choices[-1]:
            if ending not in seen:
                seen.add(ending)
                line.append(made)
                if len(line) == cards:
                    return line
                choices.append(_plays(ending, board.variant.draw, few_draws))
                break
        else:
            choices.pop()
            del line[-1:]
    return None


def _plays(ending: _Ending, draw: int, few_draws: bool) -> Iterator[tuple[Play, _Ending]]:
    """The cards that can go up. Which copy does matters, so the likeliest to be missed come first."""
    piles, talon, drawn, wanted = ending
    decks = len(wanted) // 4
    can_wait = []
    for number, pile in enumerate(piles):
        if pile and (card := pile[-1]) in wanted:
            # If the lowest foundation of its suit wants it, every copy has a place and nothing is to choose.
            if card == wanted[(card & 3) * decks + decks - 1]:
                yield _from_pile(ending, number)
                return
            # Only a run that wraps has a lower card under its top.
            if min(pile) < card:
                yield _from_pile(ending, number)
            else:
                can_wait.append(number)
    reachable = zip(*within_reach(len(talon), drawn, draw), strict=True)
    fitting = [(talon[index], draws, index) for index, draws in reachable if talon[index] in wanted]
    for card, draws, index in fitting if few_draws else sorted(fitting):
        rest = talon[:index] + talon[index + 1 :]
        yield (_WASTE, card, draws), (piles, rest, index, sent_up(wanted, card))
    for number in can_wait:
        yield _from_pile(ending, number)


def _from_pile(ending: _Ending, number: int) -> tuple[Play, _Ending]:
    piles, talon, drawn, wanted = ending
    left = list(piles)
    card, left[number] = piles[number][-1], piles[number][:-1]
    return (number, card, 0), (tuple(left), talon, drawn, sent_up(wanted, card))


def ending_moves(board: Board, plays: list[Play]) -> list[str]:
    code = codes(board.base_rank)
    wanted = [code[pile[-1]] + 4 if pile else None for pile in board.foundations]
    heights = [*map(len, board.tableau), len(board.reserve), len(board.talon)]
    sources = [*(f"t{number + 1}" for number in range(len(board.tableau))), "r", "w"]
    moves = []
    for pile, card, draws in plays:
        foundation = wanted.index(card if card >= 4 else None)
        wanted[foundation] = card + 4
        moves += [DRAW] * draws + [f"{sources[pile]}-f{foundation + 1}"]
        heights[pile] -= 1
        if pile != _WASTE and not heights[pile] and sources[_RESERVE] == "r":
            # The reserve's card falls into the first pile to be emptied.
            sources[_RESERVE] = sources[pile]
    return moves
