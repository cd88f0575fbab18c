"""What can be wrong with the chain of seals as a whole. Each game's own audit holds it to its seal."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from sqlalchemy import Connection

from app.audits.sealed import changes_since
from app.games.embargo import round_id
from app.infrastructure.keys import KEYS
from app.infrastructure.problems import Damaged
from app.seals import seals
from app.seals.seals import SEALING, SEALS
from replay.proof.seal import Head, chained


def seal_faults(connection: Connection) -> Iterator[tuple[str, str]]:
    """Each is a stream's name, and what is wrong."""
    with suppress(Damaged):  # the check of that stream says so
        keys, previous = KEYS.load(connection, "").state, ""
        for number, head in enumerate(seals.every_head(connection), 1):
            if not (head.genuine and head.key in keys):
                yield SEALS.prefix, f"Seal {number:,} is not as this server signed it."
            if (head.number, head.previous) != (number, previous):
                yield (
                    SEALS.prefix,
                    f"Seal {number:,} was signed after other seals: one before it was rewritten.",
                )
            previous = chained(head.previous, head.hash)
            yield from _round_faults(connection, head)


def _round_faults(connection: Connection, head: Head) -> list[tuple[str, str]]:
    its_round = round_id(head.variant, head.round)
    try:
        seal = seals.find(connection, its_round)
        if seal is None or seal.head != head:
            faults = [f"The chain has it as seal {head.number:,}, whose results are gone."]
        else:
            faults = changes_since(connection, head, chain.from_iterable(seal.results(connection))).in_words()
    except Damaged as damage:
        faults = [damage.detail]
    return [(SEALING.prefix + its_round, fault) for fault in faults]
