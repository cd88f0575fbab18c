"""`survey`: the share of a variant's deals that can be won."""

from collections import Counter
from contextlib import closing
from math import ceil, floor, sqrt
from statistics import NormalDist

import click

from app.cli.solving import VARIANT_HELP, seconds_option, solve_deals, variant_argument
from replay.rules.variants import Variant
from replay.solver import Verdict

MOST_DEALS = 1_000_000


@click.command(epilog=VARIANT_HELP)
@variant_argument
@click.option("--deals", metavar="N", type=click.IntRange(1, MOST_DEALS), required=True, help="Seeds 1 to N.")
@seconds_option
def survey(variant: Variant, deals: int, seconds: float) -> None:
    """Measure the share of deals that can be won.

    Ctrl-C reports on the deals so far.
    """
    verdicts: Counter[Verdict] = Counter()
    try:
        with closing(solve_deals(variant, [str(seed + 1) for seed in range(deals)], seconds)) as results:
            for solved in results:
                verdicts[solved.verdict] += 1
    finally:
        if verdicts:
            click.echo(report(variant, verdicts, seconds))


def report(variant: Variant, verdicts: Counter[Verdict], seconds: float) -> str:
    deals, won = verdicts.total(), verdicts["winnable"]
    # Rounded outwards, so that the printed interval holds the exact one.
    least = floor(wilson_interval(won, deals)[0] * 10_000) / 10_000
    most = ceil(wilson_interval(won + verdicts["unknown"], deals)[1] * 10_000) / 10_000
    kinds: tuple[Verdict, ...] = ("winnable", "lost", "unknown")
    lines = [f"{variant.name}, seeds 1 to {deals}, up to {seconds:g} s each. The solver sees every card."]
    lines += [f"  {kind:9}{verdicts[kind]:9,}{verdicts[kind] / deals:9.2%}" for kind in kinds]
    lines.append(f"Winnable: {least:.2%} to {most:.2%} with 95% confidence, whichever way the unknowns fall.")
    return "\n".join(lines)


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    """The 95% score interval, which stays sound for shares near 100%."""
    z = NormalDist().inv_cdf(0.975)
    middle = (hits + z**2 / 2) / (tries + z**2)
    margin = z * sqrt(hits * (tries - hits) / tries + z**2 / 4) / (tries + z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)
