"""`solve`: the verdict on deals, and a line for those that can be won."""

import json
import os
from contextlib import closing

import click

from app.cli.solving import VARIANT_HELP, Solved, seconds_option, solve_deals, variant_argument
from replay.rules.dealing import clean_seed
from replay.rules.variants import Variant


def _seeds(context: click.Context, argument: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    seeds = []
    for seed in typed:
        if os.path.isfile(seed):  # noqa: PTH113 (`Path.is_file` raises for a name that is too long)
            raise click.BadParameter(
                f"{seed!r} names a file, and `solve` reads none. Give the deal's seed, such as 3. "
                "If that is the seed, run the command in another folder."
            )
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
    A SEED that names a file is refused.
    """
    with closing(solve_deals(variant, seeds, seconds)) as results:
        for solved in results:
            click.echo(json.dumps(solved._asdict()) if as_json else _report(solved))


def _report(solved: Solved) -> str:
    seed, verdict, moves, seconds = solved
    if moves is None:
        return f"{seed}: {verdict} ({seconds:.2f} s)"
    return f"{seed}: {verdict} in {len(moves)} moves ({seconds:.2f} s)\n  {' '.join(moves)}"
