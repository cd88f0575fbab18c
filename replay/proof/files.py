"""The verifier of several files together: a record, its saved receipt, seals, and pages of their chain."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from replay.proof.audit import examine
from replay.proof.findings import Audit, Check, Findings
from replay.proof.receipt import Receipt
from replay.proof.receipt_checks import check_same_ending, check_saved_receipt, ends_as
from replay.proof.record import Record, is_receipt, receipt_from, record_from
from replay.proof.rounds import terms_of
from replay.proof.seal import Seal, result_of
from replay.proof.seal_chain import check_seal_chain
from replay.proof.seal_checks import check_results, check_signature, check_times, held_to_seal
from replay.proof.seal_file import ChainPage, chain_page_from, is_chain_page, is_seal, seal_from
from replay.proof.verdict import audit_of
from replay.rules.errors import Unreadable

MAX_SEALS = 20


class Files(NamedTuple):
    record: Record | None
    seals: list[Seal]
    pages: list[ChainPage]
    receipt: Receipt | None = None
    """One that was saved as a file of its own."""


def files_from(documents: Iterable[Any]) -> Files:
    """Sorts parsed files by what they say they are. Raises `Unreadable`."""
    records, seals, pages, receipts = [], [], [], []
    for document in documents:
        if is_seal(document):
            seals.append(seal_from(document))
        elif is_chain_page(document):
            pages.append(chain_page_from(document))
        elif is_receipt(document):
            receipts.append(receipt_from(document))
        else:
            records.append(record_from(document))
    if len(records) > 1 or len(receipts) > 1 or len(seals) > MAX_SEALS:
        raise Unreadable(
            f"One record, one receipt and {MAX_SEALS} seals are the most that can be checked together."
        )
    if not seals and (pages or not (records or receipts)):
        raise Unreadable(
            "There is nothing to check: that takes a record, a receipt or a seal. A chain goes with a seal."
        )
    return Files(next(iter(records), None), seals, pages, next(iter(receipts), None))


def examine_files(files: Files, key: str | None) -> Audit:
    """The audit of the files, with no server. Raises `Unreadable`."""
    return audit_of(findings_of(files, key, (), lambda record: examine(record, key)))


def findings_of(
    files: Files, key: str | None, trusted_keys: Collection[str], examine_record: Callable[[Record], Findings]
) -> Findings:
    """Holds the files to one another. A server has more to say of a record, so the caller examines that."""
    record, seals, pages, receipt = files
    if receipt and seals and not record:
        raise Unreadable("A receipt alone can't be held to a seal. Add the game's record.")
    checks = _checks_of_seals(seals, pages, key, trusted_keys)
    signers = [head.key if head.genuine else None for head, _ in seals]
    if receipt:
        checks.append(check_saved_receipt(receipt, key, trusted_keys))
        signers.append(receipt.key.lower() if receipt.genuine else None)
    trusted = all(signer and (signer == key or signer in trusted_keys) for signer in signers)
    if record is None:
        checks += (check_times(*seal) for seal in seals)
        signer = signers[0] if all(signers) else None
        return Findings("receipt" if receipt else "seal", tuple(checks), signer, trusted)

    if receipt and record.receipt is None and ends_as(record, receipt):
        record = record._replace(receipt=receipt)
    alone = examine_record(record)
    found = replace(alone.adding(checks), keys_are_trusted=alone.keys_are_trusted and trusted)
    if receipt and receipt.genuine:
        found = _beside_receipt(found, record, receipt)
    # A stranger's seal is no evidence against a game that a trusted key has signed.
    believed = [seal.head.key for seal in seals if not alone.trusted or seal.head.key in (key, *trusted_keys)]
    found = _beside_seals(found, record, seals, believed) if seals else found
    if (later := found.events_after_seal) and not found.faults:
        # Anyone can add events to a record that has no receipt, so the facts are those of the sealed part.
        as_sealed = files._replace(record=record._replace(events=record.events[:-later]))
        return replace(findings_of(as_sealed, key, trusted_keys, examine_record), events_after_seal=later)
    return found


def _checks_of_seals(
    seals: list[Seal], pages: list[ChainPage], key: str | None, trusted_keys: Collection[str]
) -> list[Check]:
    checks = [check_signature(seal.head, key, trusted_keys) for seal in seals]
    checks += map(check_results, seals)
    if all(check.ok for check in checks) and seals and len(seals) + len(pages) > 1:
        checks.append(check_seal_chain([seal.head for seal in seals], pages))
    return checks


def _beside_receipt(found: Findings, record: Record, receipt: Receipt) -> Findings:
    if receipt.game != record.game:
        return replace(found, unrelated="The saved receipt is another game's.")
    in_play = found.status == "playing" and record.receipt is None and not found.faults
    return found.adding([check_same_ending(record, receipt, in_play)])


def _beside_seals(found: Findings, record: Record, seals: list[Seal], believed: Collection[str]) -> Findings:
    if found.game is None:
        return found
    terms = terms_of(found.game.deal)
    unrelated = "The game wasn't played in the seal's round."
    if len(seals) > 1:
        unrelated = "The game was played in none of the seals' rounds."
    for head, results in seals:
        sealed = next((result for result in results if result.game == record.game), None)
        if not sealed:
            if not terms or (head.variant, head.round) != (found.game.deal.variant, terms.name):
                continue
            # Two servers can each have a deal for one day. A league's id is random, so no two share it.
            if not terms.league and head.commitment != terms.commitment and head.key != found.signer:
                unrelated = (
                    "The game is of the seal's day, but not of its deal: it wasn't played on that server."
                )
                continue
        if head.key not in believed:
            return found
        earned = result_of(record.game, found.game, record.events)
        found = found.adding([check_times(head, [earned] if earned else [])])
        return held_to_seal(found, head, sealed, earned)
    return replace(found, unrelated=unrelated)
