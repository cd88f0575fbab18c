"""Choosing which unseen card to show next, by how far the game can then be taken with the seen cards alone.

Every unseen card is `UNSEEN` here: it fits nowhere and takes nothing, so no plan rests on a lucky card.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from math import inf

from replay.rules.board import Board
from replay.solver.budget import Budget
from replay.solver.choices import Choices
from replay.solver.packed import BYTE, UNSEEN, PackedBoard, codes, key, pack, work_left
from replay.solver.search import Search, Trail
from replay.solver.steps import Step, advance
from replay.solver.talon import reach
from replay.solver.unseen import unseen_cards
from replay.solver.weights import winning

WAYS = 24
"""How many ways to show a card are compared, the shortest first."""
STEPS_FOR_ONE = 60_000
STEPS_FOR_MORE = 600
"""How many steps are tried before giving up, and before making do with the ways found."""
POSITIONS_AHEAD = 120
"""The positions searched beyond each way."""


def best_way(board: Board) -> list[Step] | None:
    """Steps of which the last shows an unseen card, on a board whose stock has been seen."""
    start, choices = _blinded(pack(board)), Choices(board.variant, winning(board.variant))
    unseen = [codes(board.base_rank)[card] for card in unseen_cards(board)]

    def cost(way: tuple[list[Step], PackedBoard]) -> float:
        """The factors were fitted to played games, on other seeds than the benchmark's."""
        steps, after = way
        ahead = _Lookahead(after, choices)
        return (
            len(steps)
            + 0.6 * ahead.least_work
            + 3 * ahead.fewest_hidden
            + 8 * (ahead.fewest_hidden == _hidden(after))
            + 0.24 * sum(len(pile) ** 2 for pile in after[1])
            - 8 * choices.count_playable(after, unseen) / max(len(unseen), 4)
        )

    ways = list(islice(_ways(start, choices), WAYS))
    if not ways:
        return None
    return (min(ways, key=cost) if len(ways) > 1 else ways[0])[0]


def _ways(start: PackedBoard, choices: Choices) -> Iterator[tuple[list[Step], PackedBoard]]:
    """Each line that ends as it shows a card, and where it ends. A step that undoes work counts as two."""
    hidden, seen, tried, found = _hidden(start), dict[bytes, int](), 0, False
    waiting: list[tuple[int, int, list[Step], PackedBoard]] = [(0, 0, [], start)]
    while waiting and tried < (STEPS_FOR_MORE if found else STEPS_FOR_ONE):
        length, _, steps, packed = heappop(waiting)
        for _, done, step in choices.of(packed):
            tried += 1
            after = advance(packed, step)
            known = seen.get(name := key(after), 0)
            seen[name] = known | reach(len(after[3]), after[4], choices.draw)
            if seen[name] == known:
                continue
            if _hidden(after) < hidden:
                found = True
                yield [*steps, step], after
            else:
                heappush(waiting, (length + 1 + (done <= 0), tried, [*steps, step], after))


class _Lookahead(Search):
    """A short search that notes how far it got."""

    def __init__(self, start: PackedBoard, choices: Choices) -> None:
        self.least_work, self.fewest_hidden = work_left(start), _hidden(start)
        super().__init__(start, choices, Budget(POSITIONS_AHEAD, inf))
        self.run(POSITIONS_AHEAD)

    def branch(self, packed: PackedBoard, work: int, cost: float, trail: Trail) -> None:
        self.least_work = min(self.least_work, work)
        self.fewest_hidden = min(self.fewest_hidden, _hidden(packed))
        super().branch(packed, work, cost, trail)


def _blinded(packed: PackedBoard) -> PackedBoard:
    piles, face_down, reserve = packed[:3]
    blank = BYTE[UNSEEN]
    face_down = tuple(blank * len(pile) for pile in face_down)
    return piles, face_down, blank * len(reserve[:-1]) + reserve[-1:], *packed[3:]


def _hidden(packed: PackedBoard) -> int:
    return sum(map(len, packed[1])) + len(packed[2][:-1])
