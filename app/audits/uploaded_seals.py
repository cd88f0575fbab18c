"""The audit of uploaded seals: the verifier's, and for this server's own, what has become of them since."""

from dataclasses import replace

from sqlalchemy import Connection

from app.audits.commands import Audits
from app.audits.sealed import changes_since
from app.infrastructure.keys.public_keys import KEYS
from app.infrastructure.problems import Damaged
from app.rounds import seals
from replay import Audit
from replay.proof.files import Files, examine_files, with_checks
from replay.proof.findings import Check
from replay.proof.seal_checks import check_results
from replay.proof.seal_file import ChainPage


def audit_files(audits: Audits, files: Files) -> Audit:
    if files.record and not files.seals:
        return audits.audit_upload(files.record)
    with audits.database.reading() as connection:
        audit = _audit_seals(connection, files)
    if files.record is None:
        return audit
    alone = audits.audit_upload(files.record)
    more = [check for check in audit.checks if check not in alone.checks]
    return with_checks(replace(alone, trusted=audit.trusted), more)


def _audit_seals(connection: Connection, files: Files) -> Audit:
    keys = KEYS.load(connection, "").state
    if not all(head.genuine and head.key in keys for head, _ in files.seals):
        return examine_files(files, None, keys)
    checks, pages = [], files.pages
    try:
        pages = pages or [ChainPage({head.number: head.hash for head in seals.every_head(connection)}, True)]
    except Damaged as damage:
        checks.append(Check("seal_chain", False, damage.detail))
    if files.record is None and all(check_results(seal).ok for seal in files.seals):
        changes = " ".join(change for seal in files.seals for change in changes_since(connection, *seal))
        unchanged = "This server still has every sealed game, and no other on the leaderboard."
        checks.append(Check("kept", not changes, changes or unchanged))
    return with_checks(examine_files(files._replace(pages=pages), None, keys), checks)
