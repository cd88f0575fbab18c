"""The coach's wins, moves and speed, on one core: `python -m benchmarks.coach [VARIANT...] [--deals N]`."""

import gc
import time
from statistics import median

import click

from app.cli.survey import coach_report
from replay import VARIANTS, deal
from replay.solver.coach import advice_to_the_end


def measure(variant: str, deals: int) -> str:
    lengths: list[int | None] = []
    seconds = []
    for seed in range(1, deals + 1):
        moves, won, start = 0, False, time.process_time()
        for advice, board in advice_to_the_end(deal(variant, seed)):
            seconds.append(time.process_time() - start)
            moves, won, start = moves + len(advice.moves), board.won, time.process_time()
        lengths.append(moves if won else None)
    speed = f"median {median(seconds) * 1000:.1f} ms, slowest {max(seconds):.2f} s"
    return f"{coach_report(VARIANTS[variant], lengths)}\n{len(seconds):,} pieces of advice: {speed}."


@click.command()
@click.argument("variants", nargs=-1, type=click.Choice(list(VARIANTS)))
@click.option("--deals", type=click.IntRange(1), default=1_000, help="Seeds 1 to N of each variant.")
def main(variants: tuple[str, ...], deals: int) -> None:
    gc.disable()  # as in the processes that search for the commands and the server
    for variant in variants or VARIANTS:
        print(measure(variant, deals), flush=True)


if __name__ == "__main__":
    main()
