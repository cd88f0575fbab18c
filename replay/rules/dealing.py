"""From a seed to the first board."""

import re
from hashlib import sha256
from itertools import islice

from replay.rules.board import Board
from replay.rules.cards import DECK, Card, Pile
from replay.rules.variants import Variant, find_variant

SEED = re.compile(r"[a-z0-9._-]{1,64}")


def clean_seed(typed: str | int) -> str:
    """The seed as it is stored: trimmed and in lower case."""
    seed = str(typed).strip().lower()
    if not SEED.fullmatch(seed):
        raise ValueError("A seed is 1 to 64 characters: letters a to z, digits, '.', '_' and '-'.")
    return seed


def shuffled(variant: Variant, seed: str) -> list[Card]:
    """The pack, sorted by digest and not by `random`, so that any language or later Python deals the same."""
    order = sorted(range(variant.cards), key=lambda i: sha256(f"{variant.id}:{seed}:{i}".encode()).digest())
    return [DECK[i % 52] for i in order]


def deal(variant: str, seed: str | int) -> Board:
    """The first board of a game. Raises `ValueError` for an unknown variant or a bad seed."""
    rules = find_variant(variant)
    pack = iter(shuffled(rules, clean_seed(seed)))

    def take(count: int) -> Pile:
        return tuple(islice(pack, count))

    first_foundation = take(0 if rules.base_rank else 1)
    reserve = take(rules.reserve)
    tableau = tuple(take(count) for count in rules.tableau)
    return Board(
        variant=rules,
        base_rank=rules.base_rank or first_foundation[0][0],
        talon=tuple(pack),
        drawn=0,
        redealt=False,
        reserve=reserve,
        foundations=(first_foundation,) + ((),) * (rules.foundations - 1),
        tableau=tableau,
        face_down=tuple(count - 1 for count in rules.tableau),
    )
