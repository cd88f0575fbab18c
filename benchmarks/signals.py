"""How often each signal is raised by models of honest play and of cheating, and how near par each comes."""

import random
from collections import defaultdict
from itertools import combinations, count, islice, product
from math import inf
from statistics import median

from app.audits.copied_line import LEAST_SHARE, is_a_copy
from replay import VARIANTS, Game, deal
from replay.proof.likeness import Likeness, Trail
from replay.proof.pace import FEWEST_TABLEAU_MOVES, pace_signals
from replay.solver import solve
from tests.amateur import padded, winning_lines
from tests.paces import played, quick_player, script

DEALS, LINES = 10, 12
PACE_DEALS = 30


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
    games: defaultdict[str, list[Game]] = defaultdict(list)
    over_par, few_tableau_moves = [], 0
    seeds = (f"pace-{number}" for number in count())
    solved = (
        (seed, solve(deal(variant, seed), seconds=inf, positions=5000, short=True).moves) for seed in seeds
    )
    for seed, solvers in islice(((seed, line) for seed, line in solved if line), PACE_DEALS):
        few_tableau_moves += sum("-t" in move for move in solvers) < FEWEST_TABLEAU_MOVES
        for ms in (0, 50, 100, 200):
            games[f"script at {ms} ms"].append(played(variant, seed, script(solvers, ms)))
        games["script at 50 ms after a wait"].append(played(variant, seed, script(solvers, 50, 600_000)))
        amateurs = winning_lines(variant, seed, 2, 10)
        over_par += [len(line) / len(solvers) for line in amateurs]
        for line, old in product((solvers, *amateurs), (False, True)):
            timed = quick_player(variant, seed, line, chance, first_release=old)
            games["quick player, first Finish" if old else "quick player"].append(
                played(variant, seed, timed)
            )
    flagged = (
        f"{name}: {sum(map(len, map(pace_signals, each)))} of {len(each)}" for name, each in games.items()
    )
    print(
        f"{variant:16} flagged for pace: {'; '.join(flagged)}. Solver's lines with few tableau moves: "
        f"{few_tableau_moves}. Model player's wins within 15% of the solver's: "
        f"{sum(ratio <= 1.15 for ratio in over_par)} of {len(over_par)}, median {median(over_par):.2f} times",
        flush=True,
    )


if __name__ == "__main__":
    for measure in (measure_pace, measure_copies):
        for name in VARIANTS:
            measure(name)
