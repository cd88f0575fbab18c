"""The verifier of several files together: seals, pages of their chain, and at most one record."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from replay.proof.audit import examine
from replay.proof.findings import Audit, Check
from replay.proof.record import Record, record_from
from replay.proof.rounds import terms_of
from replay.proof.seal import Seal, result_of
from replay.proof.seal_chain import check_seal_chain
from replay.proof.seal_checks import check_place, check_results, check_signature, check_times, round_of
from replay.proof.seal_file import ChainPage, chain_page_from, is_chain_page, is_seal, seal_from
from replay.rules.errors import Unreadable

MAX_SEALS = 20


class Files(NamedTuple):
    record: Record | None
    seals: list[Seal]
    pages: list[ChainPage]


def files_from(documents: Iterable[Any]) -> Files:
    """Sorts parsed files by what they say they are. Raises `Unreadable`."""
    records, seals, pages = [], [], []
    for document in documents:
        if is_seal(document):
            seals.append(seal_from(document))
        elif is_chain_page(document):
            pages.append(chain_page_from(document))
        else:
            records.append(record_from(document))
    if len(records) > 1 or len(seals) > MAX_SEALS:
        raise Unreadable(f"One record and {MAX_SEALS} seals are the most that can be checked together.")
    if not seals and (pages or not records):
        raise Unreadable(
            "There is nothing to check: that takes a record, or a seal. A chain goes with a seal."
        )
    return Files(records[0] if records else None, seals, pages)


def examine_files(files: Files, key: str | None, trusted_keys: Collection[str] = ()) -> Audit:
    """The audit of the record against its seal, or of the seals alone. Raises `Unreadable`."""
    record, seals, pages = files
    checks = [check_signature(seal.head, key, trusted_keys) for seal in seals]
    checks += map(check_results, seals)
    if all(check.ok for check in checks) and seals and len(seals) + len(pages) > 1:
        checks.append(check_seal_chain([seal.head for seal in seals], pages))
    trusted = all(head.genuine and (head.key == key or head.key in trusted_keys) for head, _ in seals)
    if record is None:
        checks += (check_times(*seal) for seal in seals)
        signer = seals[0].head.key if all(seal.head.genuine for seal in seals) else None
        return with_checks(Audit(True, None, signer, trusted, ()), checks)

    # A league's game that was still in play at the close has no receipt: its seal alone vouches for it.
    vouched = bool(seals) and record.receipt is None
    audit, game = examine(record, None if vouched else key, trusted_keys)
    terms = game and terms_of(game.deal)
    named = (game.deal.variant, terms.name, terms.commitment) if game and terms else None
    own = [seal for seal in seals if (seal.head.variant, seal.head.round, seal.head.commitment) == named]
    if game and own:
        head, earned = own[0].head, result_of(record.game, game, record.events)
        sealed = next((result for result in own[0].results if result.game == record.game), None)
        checks += [check_times(head, [earned] if earned else []), check_place(head, sealed, earned)]
    elif seals:
        checks.append(
            Check("seal", False, f"It is no game of {round_of(seals[0].head)}, which the seal is of.")
        )
    return with_checks(replace(audit, trusted=audit.trusted and trusted), checks)


def with_checks(audit: Audit, more: Iterable[Check]) -> Audit:
    checks = (*audit.checks, *more)
    return replace(audit, valid=all(check.ok for check in checks), checks=checks)
