"""`verify` of many files, or of an export: one record at a time, and a summary."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import NamedTuple, TypeAlias

import click

from app.cli.record_files import Opened, opened
from replay import Audit, Unreadable, read_record
from replay.proof.files import Files, files_from

Examine: TypeAlias = Callable[[Files], Audit]

KINDS = {"won": "won", "resigned": "resigned", "playing": "in play", None: "seals"}


class Outcome(NamedTuple):
    """What came of one file, or one line of an export: its audit, or why it can't be read."""

    file: str
    line: int | None
    game: str | None = None
    audit: Audit | None = None
    error: str | None = None


def outcomes_of_files(names: Iterable[str], examine: Examine) -> Iterator[Outcome]:
    for name in names:
        shown = click.format_filename(name)
        try:
            with click.open_file(name, "rb") as file:
                yield from outcomes_of(shown, opened(file), examine)
        except OSError as error:
            yield Outcome(shown, None, error=f"{error.strerror}.")
        except Unreadable as error:
            yield Outcome(shown, None, error=str(error))


def outcomes_of(name: str, file: Opened, examine: Examine) -> Iterator[Outcome]:
    if not file.is_export():
        yield _outcome(name, None, files_from([file.document()]), examine)
        return
    for number, line in file.lines():
        try:
            yield _outcome(name, number, Files(read_record(line), [], []), examine)
        except Unreadable as error:
            yield Outcome(name, number, error=str(error))


def report_all(outcomes: Iterable[Outcome], as_json: bool) -> int:
    """Names each that fails, sums them up, and gives the exit status."""
    verdicts, kinds, signers = Counter[str](), Counter[str](), Counter[str]()
    for outcome in outcomes:
        audit = outcome.audit
        verdict = "unreadable" if audit is None else "valid" if audit.valid else "invalid"
        verdicts[verdict] += 1
        if audit and audit.valid:
            kinds[KINDS[audit.status]] += 1
            signers[_signer(audit)] += 1
        if as_json:
            click.echo(json.dumps(outcome._asdict() | {"audit": audit and asdict(audit)}))
        elif verdict != "valid":
            click.echo(f"{verdict.upper():12}{_failure(outcome)}")
    counts = (f"{verdicts[verdict]:,} {verdict}" for verdict in ("valid", "invalid", "unreadable"))
    lines = [f"Checked {verdicts.total():,}: {', '.join(counts)}."]
    if kinds:
        lines += [f"Of the valid: {_counted(kinds)}.", f"Signatures: {_counted(signers)}."]
    click.echo("\n".join(lines), err=as_json)
    return 1 if verdicts["invalid"] else 2 if verdicts["unreadable"] else 0


def _outcome(name: str, line: int | None, files: Files, examine: Examine) -> Outcome:
    return Outcome(name, line, files.record.game if files.record else None, examine(files))


def _failure(outcome: Outcome) -> str:
    place = outcome.file + (f", line {outcome.line}" if outcome.line else "")
    if outcome.audit is None:
        return f"{place}: {outcome.error}"
    game = f", game {outcome.game[:40]!r}" if outcome.game else ""
    return f"{place}{game}: {next(check.detail for check in outcome.audit.checks if not check.ok)}"


def _signer(audit: Audit) -> str:
    if audit.trusted:
        return "by the pinned key"
    return "by a key that is not pinned with --key" if audit.key else "with no receipt"


def _counted(counts: Counter[str]) -> str:
    phrases = (f"{count:,} {what}" for what, count in counts.most_common())
    return ", ".join("1 seal" if phrase == "1 seals" else phrase for phrase in phrases)
