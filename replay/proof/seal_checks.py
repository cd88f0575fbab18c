"""The checks of one seal, and of a game against it."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from replay.proof.findings import Check
from replay.proof.rounds import league_and_number
from replay.proof.seal import Head, Result, Seal, batches, hash_of_batch, hash_of_hashes
from replay.proof.seal_file import milliseconds

NAMED = 5
"""How many games a check names."""


def check_signature(head: Head, pinned: str | None, trusted_keys: Collection[str]) -> Check:
    signed = f"Seal {head.number:,} is signed by"
    if not head.genuine:
        return Check("signature", False, f"Seal {head.number:,} is not as it was signed.")
    if pinned is not None and head.key != pinned:
        return Check("signature", False, f"{signed} {head.key}, which is not the pinned key.")
    if head.key == pinned or head.key in trusted_keys:
        return Check("signature", True, f"{signed} the trusted key {head.key}.")
    return Check("signature", True, f"{signed} {head.key}, but that key is not pinned or known here.")


def check_results(seal: Seal) -> Check:
    head, results = seal
    if len(results) != head.places:
        detail = f"Seal {head.number:,} was signed with {head.places:,} places, and lists {len(results):,}."
        return Check("results", False, detail)
    if hash_of_hashes(map(hash_of_batch, batches(results))) != head.results_hash:
        return Check("results", False, f"The results in seal {head.number:,} are not those that were signed.")
    if any(one.game >= other.game for one, other in pairwise(results)):
        return Check("results", False, f"Seal {head.number:,} lists a game twice, or out of order.")
    detail = (
        f"Seal {head.number:,} lists the places of {round_of(head)}, {head.places:,} in all, as sealed at"
    )
    return Check("results", True, f"{detail} {head.sealed_at}.")


def check_times(head: Head, results: Sequence[Result]) -> Check:
    committed_at, closes_at = milliseconds(head.committed_at), milliseconds(head.closes_at)
    if early := [result.game for result in results if result.dealt_at < committed_at]:
        detail = f"Dealt before the deal was committed, at {head.committed_at}: {some(early)}."
        return Check("times", False, detail)
    if late := [result.game for result in results if result.dealt_at + result.elapsed_ms >= closes_at]:
        return Check("times", False, f"Counted past the close, at {head.closes_at}: {some(late)}.")
    if milliseconds(head.sealed_at) < closes_at:
        return Check("times", False, f"Seal {head.number:,} was made before its round had closed.")
    detail = f"The deal was committed first, at {head.committed_at}, and nothing counts past the close."
    return Check("times", True, detail)


def check_place(head: Head, sealed: Result | None, earned: Result | None) -> Check:
    """Holds the place that a game's events earn to the one in its round's seal."""
    seal = f"the seal of {round_of(head)} (number {head.number:,}, made at {head.sealed_at})"
    if sealed is None and earned is None:
        return Check("seal", False, f"It earned no place, so it is not in {seal}.")
    if sealed is None:
        return Check("seal", False, f"It is not in {seal}: it was added after the seal, or left out of it.")
    if earned is None or earned.hash != sealed.hash:
        return Check("seal", False, f"Its events are not those in {seal}: it was changed.")
    if wrong := [
        name for name, one, other in zip(Result._fields, sealed, earned, strict=True) if one != other
    ]:
        return Check("seal", False, f"Its events give other figures than {seal}: {', '.join(wrong)}.")
    return Check("seal", True, f"It is the very game that is in {seal}.")


def round_of(head: Head) -> str:
    if parts := league_and_number(head.round):
        league, number = parts
        return f"round {number} of league {league}"
    return f"{head.variant} on {head.round}"


def some(games: Sequence[str]) -> str:
    more = f" and {len(games) - NAMED:,} more" if len(games) > NAMED else ""
    return f"game{'s' * (len(games) > 1)} {', '.join(games[:NAMED])}{more}"
