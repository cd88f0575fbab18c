"""How long a review takes, and how often it can say what went wrong."""

import random
import time
from collections import Counter
from itertools import pairwise
from statistics import median

from replay import VARIANTS, Board, deal, legal_moves, play
from replay.solver.review import review
from tests.replay.rules.stuck_boards import played_until_stuck

GAMES = 20


def timed(start: Board, line: list[str]) -> tuple[float, str]:
    """Seconds of CPU time, and what the review found."""
    began = time.process_time()
    found = review(start, line)
    point = found.last_winnable
    findings = {
        "with the losing move": point and point.next_is_lost,
        "still winnable": point and point.depth == len(line),
        "lost from the deal": found.deal == "lost",
        "unsettled": True,
    }
    return time.process_time() - began, next(name for name, holds in findings.items() if holds)


def stuck_line(variant: str, seed: int) -> list[str] | None:
    boards = list(played_until_stuck(deal(variant, seed), random.Random(seed)))
    line = [next(move for move in legal_moves(a) if play(a, move) == b) for a, b in pairwise(boards)]
    return None if boards[-1].won else line


if __name__ == "__main__":
    for name in VARIANTS:
        lines = {seed: stuck_line(name, seed) for seed in range(1, GAMES + 1)}
        times, findings = zip(
            *(timed(deal(name, seed), line) for seed, line in lines.items() if line), strict=True
        )
        print(f"{name}: median {median(times):.1f} s, worst {max(times):.1f} s; {dict(Counter(findings))}")
    print(f"100,000 draws: {timed(deal('triple-canfield', 1), ['s'] * 100_000)[0]:.1f} s")
