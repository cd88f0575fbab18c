"""How often each signal is raised by models of honest play and of cheating, and how near par each comes."""

import random
from collections import defaultdict
from itertools import combinations, count, islice, product
from math import inf
from statistics import median

from app.audits.copied_line import LEAST_SHARE, is_a_copy
from replay import VARIANTS, deal
from replay.proof.likeness import Likeness, Trail
from replay.proof.pace import pace_signals
from replay.solver import solve
from tests.amateur import padded, winning_lines
from tests.paces import line_with_few_tableau_moves, played, quick_player, script

DEALS, LINES = 10, 12
PACE_DEALS = 20


def measure_copies(variant: str) -> None:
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


def measure_pace(variant: str) -> None:
    chance = random.Random(1)
    found: defaultdict[str, list[bool]] = defaultdict(list)
    solved = ((seed, solvers_line(variant, seed, short=True)) for seed in (f"pace-{n}" for n in count()))
    for seed, par in islice(((seed, line) for seed, line in solved if line), PACE_DEALS):
        amateurs, bare = winning_lines(variant, seed, 2, 10), line_with_few_tableau_moves(variant, seed)
        lines = [par, *amateurs, *([bare] if bare else [])]
        games = [("script, 100 ms", script(par, 100)), ("script after a wait", script(par, 50, 600_000))]
        games += [(f"script, few tableau moves, {ms} ms", script(bare, ms)) for ms in (0, 50, 100) if bare]
        for line, old in product(lines, (False, True)):
            timed = list(quick_player(variant, seed, line, chance, first_release=old))
            games.append(("quick player, first Finish" if old else "quick player", timed))
        for name, timed in games:
            found[name].append(bool(pace_signals(played(variant, seed, timed))))
        for name, wins in (("model player", amateurs), ("unshortened solver", [solvers_line(variant, seed)])):
            for percent in (15, 25):
                most = len(par) * (1 + percent / 100)
                found[f"{name} within {percent}% of par"] += [len(line) <= most for line in wins if line]
    print(
        f"{variant:16}",
        "; ".join(f"{name}: {sum(of)} of {len(of)}" for name, of in found.items()),
        flush=True,
    )


def solvers_line(variant: str, seed: str, short: bool = False) -> list[str]:
    return solve(deal(variant, seed), seconds=inf, positions=5000, short=short).moves or []


if __name__ == "__main__":
    for measure in (measure_pace, measure_copies):
        for name in VARIANTS:
            measure(name)
