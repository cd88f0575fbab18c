"""`solve`: the verdict on deals, and a line for those that can be won."""

import json
from contextlib import closing

import click

from app.cli.solving import VARIANT_HELP, Solved, seconds_option, solve_deals, variant_argument
from replay.rules.dealing import clean_seed
from replay.rules.variants import Variant


def _seeds(context: click.Context, argument: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    seeds = []
    for seed in typed:
        try:
            seeds.append(clean_seed(seed))
        except ValueError as error:
            raise click.BadParameter(f"{seed[:70]!r} isn't a seed. {error}") from None
    return seeds


@click.command(epilog=VARIANT_HELP)
@variant_argument
@click.argument("seeds", metavar="SEED...", nargs=-1, required=True, callback=_seeds)
@seconds_option
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each seed.")
def solve(variant: Variant, seeds: list[str], seconds: float, as_json: bool) -> None:
    """Solve deals, seeing every card.

    A deal is winnable (its moves follow), lost (proven), or unknown (the search ran out).
    """
    with closing(solve_deals(variant, seeds, seconds)) as results:
        for solved in results:
            click.echo(json.dumps(solved._asdict()) if as_json else _report(solved))


def _report(solved: Solved) -> str:
    seed, verdict, moves, seconds = solved
    if moves is None:
        return f"{seed}: {verdict} ({seconds:.2f} s)"
    return f"{seed}: {verdict} in {len(moves)} moves ({seconds:.2f} s)\n  {' '.join(moves)}"
