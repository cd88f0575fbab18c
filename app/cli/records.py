"""`verify` and `show`: a record or a seal needs no server and no database."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, BinaryIO, TypeVar

import click

from app.cli import Unusable
from app.cli.drawing import draw_game
from replay import Audit, InvalidEvent, UnknownVersion, Unreadable, fold, read_record
from replay.proof.files import Files, examine_files, files_from
from replay.proof.findings import Evidence
from replay.proof.hashing import check_chain
from replay.proof.jsontext import read_json
from replay.proof.record import MAX_RECORD_BYTES
from replay.proof.seal_file import FORMAT as SEAL_FORMAT
from replay.proof.seal_file import MAX_SEAL_BYTES, MAX_SEAL_VALUES, chain_page_from, seal_from

T = TypeVar("T")


def _public_key(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and not re.fullmatch("[0-9a-fA-F]{64}", typed.strip()):
        raise click.BadParameter("A key is 64 hex digits, as a server's /api/v1/keys lists them.")
    return typed


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--seal", "seals", type=click.File("rb"), multiple=True, help="A seal to hold FILE to. May be repeated."
)
@click.option(
    "--chain", "pages", type=click.File("rb"), multiple=True, help="A page of /api/v1/seals. May be repeated."
)
@click.option("--key", metavar="HEX", callback=_public_key, help="Accept only what this key has signed.")
@click.option("--json", "as_json", is_flag=True, help="Print the audit as JSON.")
def verify(
    file: BinaryIO, seals: Sequence[BinaryIO], pages: Sequence[BinaryIO], key: str | None, as_json: bool
) -> None:
    """Audit a record or a seal, offline.

    Exits with 0 if it is valid, 1 if it isn't, and 2 if it can't be read. FILE may be - for standard input.
    """
    try:
        first = files_from([_parsed(file, lambda document: document)])
        files = Files(
            first.record,
            [*first.seals, *(_parsed(seal, seal_from) for seal in seals)],
            [_parsed(page, chain_page_from) for page in pages],
        )
        if pages and not files.seals:
            raise Unreadable("A chain goes with a seal: add --seal.")
        audit = examine_files(files, key and key.strip().lower())
    except Unreadable as error:
        raise Unusable(str(error)) from None
    click.echo(json.dumps(asdict(audit)) if as_json else _report(audit))
    raise SystemExit(0 if audit.valid else 1)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--at", type=int, metavar="VERSION", help="The latest by default.")
def show(file: BinaryIO, at: int | None) -> None:
    """Draw a record's board."""
    try:
        record = read_record(_bytes(file, MAX_RECORD_BYTES + 1))
        # What comes after that version needn't be sound, so the board before a fault can be seen.
        events = record.events[:at] if at and at > 0 else record.events
        check_chain(record.game, events)
        game = fold(events)
        click.echo(draw_game(game if at is None else game.as_of(at)))
    except (Unreadable, UnknownVersion) as error:
        raise Unusable(str(error)) from None
    except InvalidEvent as fault:
        raise click.ClickException(str(fault)) from None


def _parsed(file: BinaryIO, read: Callable[[Any], T]) -> T:
    """Only a file that names the format of seals may be larger than a record."""
    raw = _bytes(file, MAX_RECORD_BYTES + 1)
    if SEAL_FORMAT.encode() not in raw.replace(b"\0", b""):
        if len(raw) > MAX_RECORD_BYTES:
            raise Unreadable(f"A record is at most {MAX_RECORD_BYTES // 2**20} MiB.")
        return read(read_json(raw))
    raw += _bytes(file, MAX_SEAL_BYTES + 1 - len(raw))
    if len(raw) > MAX_SEAL_BYTES:
        raise Unreadable(f"A seal is at most {MAX_SEAL_BYTES // 2**20} MiB.")
    return read(read_json(raw, MAX_SEAL_VALUES))


def _bytes(file: BinaryIO, most: int) -> bytes:
    try:
        return file.read(most)
    except OSError as error:
        raise Unreadable(f"{file.name} can't be read: {error.strerror}.") from None


def _report(audit: Audit) -> str:
    lines = [f"{'ok' if check.ok else 'FAILED':7}{check.name:12}{check.detail}" for check in audit.checks]
    lines += [f"{'signal':7}{signal.name:12}{signal.detail}" for signal in audit.signals]
    if audit.evidence:
        lines += [f"{'fact':7}{name:12}{words}" for name, words in _facts(audit.evidence)]
    if not audit.valid:
        verdict = "INVALID"
    elif audit.trusted:
        verdict = "Valid, and signed by the pinned key."
    elif audit.key:
        verdict = "Valid, but its key is not pinned: pass the server's key as --key."
    else:
        verdict = "Valid so far, but it has no receipt."
    return "\n".join([*lines, verdict])


def _facts(played: Evidence) -> list[tuple[str, str]]:
    peeked = f"{played.cards_peeked} of {played.cards_hidden}"
    return [
        ("taken_back", f"Moves taken back: {played.moves_taken_back:,} of {played.moves:,}."),
        ("peeked", f"Hidden cards first shown by a move that was taken back: {peeked}."),
    ]
