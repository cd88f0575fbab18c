"""How alike independent wins of one deal are, beside disguised copies: the method of `copied_line`."""

import random
from itertools import combinations, count, islice
from statistics import median

from app.audits.copied_line import LEAST_SHARE, is_a_copy
from replay import VARIANTS, deal
from replay.proof.likeness import Likeness, Trail
from replay.solver import solve
from tests.amateur import padded, winning_lines

DEALS, LINES = 10, 12


def measure(variant: str) -> None:
    honest: list[Likeness] = []
    copies: list[Likeness] = []
    seeds = (f"signals-{number}" for number in count())
    tried = (
        (seed, winning_lines(variant, seed, LINES)) for seed in seeds if winning_lines(variant, seed, 1, 10)
    )
    for seed, lines in islice(((seed, lines) for seed, lines in tried if len(lines) == LINES), DEALS):
        start = deal(variant, seed)
        solvers = solve(start, seconds=2, short=True).moves
        assert solvers
        trails = [Trail(start, line) for line in (*lines, solvers)]
        honest += [one.likeness(other) for one, other in combinations(trails, 2)]
        for trail, line in zip(trails, (*lines, solvers), strict=True):
            copies.append(trail.likeness(Trail(start, padded(variant, seed, line, random.Random(seed)))))
    shares = [pair.share for pair in honest]
    choices = max((pair.choices for pair in honest if pair.share >= LEAST_SHARE), default=None)
    print(
        f"{variant:16} independent pairs: {sum(map(is_a_copy, honest))} of {len(honest)} flagged, "
        f"share median {median(shares):.0%}, most {max(shares):.0%}, most choices of the alike {choices}; "
        f"padded copies: {sum(map(is_a_copy, copies))} of {len(copies)} flagged",
        flush=True,
    )


if __name__ == "__main__":
    for name in VARIANTS:
        measure(name)
