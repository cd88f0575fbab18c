"""Events, and the facts that a game's events state."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from replay.rules.dealing import clean_seed
from replay.rules.variants import RULESET, find_variant

DEALT, MOVED, REWOUND, HINTED, RESIGNED = "dealt", "moved", "rewound", "hinted", "resigned"


class Fact(NamedTuple):
    """What happened, before `replay.chain` gives it a place in a stream."""

    type: str
    data: Mapping[str, Any]


class Event(NamedTuple):
    """A fact with its place in a stream."""

    version: int
    type: str
    data: Mapping[str, Any]
    at: int
    """Whole milliseconds since 1970."""
    hash: str


def dealt(variant: str, seed: str | int, player: str, **origin: Mapping[str, Any]) -> Fact:
    """A game was dealt. `origin` is `daily`, `round` or `forked_from`, where one applies."""
    deal = {"ruleset": RULESET, "variant": find_variant(variant).id, "seed": clean_seed(seed)}
    return Fact(DEALT, {**deal, "player": player, **origin})


def moved(move: str) -> Fact:
    """A move was made. It is in stored form, as `legal_moves` gives it."""
    return Fact(MOVED, {"move": move})


def rewound(to: int) -> Fact:
    """The game went back, or forward again, to the position that it had at version `to`."""
    return Fact(REWOUND, {"to": to})


def hinted(kind: Literal["hint", "rescue"]) -> Fact:
    return Fact(HINTED, {"kind": kind})


def resigned() -> Fact:
    return Fact(RESIGNED, {})
