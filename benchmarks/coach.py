"""The coach's wins, moves and speed, on one core: `python -m benchmarks.coach [VARIANT...] [--deals N]`."""

import gc
import time
from statistics import median

import click

from app.cli.survey import coach_report
from replay import VARIANTS, deal, legal_moves, play
from replay.rules.notation import DRAW
from replay.solver.coach import advice_to_the_end

FIRST_SEED = 100_001
"""No deal from here on had a part in tuning the coach."""


def measure(variant: str, deals: int) -> str:
    lengths: list[int | None] = []
    seconds, openings = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + deals):
        dealt = deal(variant, seed)
        line: list[str] = []
        won, start = False, time.process_time()
        for advice, board in advice_to_the_end(dealt):
            seconds.append(time.process_time() - start)
            line += advice.moves
            won, start = board.won, time.process_time()
        lengths.append(len(line) if won else None)
        if any(play(dealt, move).unseen[1:] != dealt.unseen[1:] for move in legal_moves(dealt)):
            openings.append(line[0])
    speed = f"median {median(seconds) * 1000:.1f} ms, slowest {max(seconds):.2f} s"
    draws = f"{openings.count(DRAW)} of the {len(openings):,} deals that begin with a move that shows a card"
    return (
        f"{coach_report(VARIANTS[variant], lengths, FIRST_SEED)}\n"
        f"{len(seconds):,} pieces of advice: {speed}.\nIts first advice is a draw in {draws}."
    )


@click.command()
@click.argument("variants", nargs=-1, type=click.Choice(list(VARIANTS)))
@click.option("--deals", type=click.IntRange(1), default=1_000, help="How many of each variant.")
def main(variants: tuple[str, ...], deals: int) -> None:
    gc.disable()  # as in the processes that search for the commands and the server
    for variant in variants or VARIANTS:
        print(measure(variant, deals), flush=True)


if __name__ == "__main__":
    main()
