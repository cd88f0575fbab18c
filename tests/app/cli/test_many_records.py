"""`verify` of many files, and of an export."""

import json

import pytest
from click.testing import CliRunner

from app.cli import main, record_files
from replay import Record, chain, dealt, moved, write_record
from tests.vectors import RECORD_PATH, record_document

WON = json.dumps(record_document())
IN_PLAY = json.dumps(json.loads(write_record(Record("b", chain("b", [dealt("canfield", 1, "p")], 5), None))))
FORGED = json.dumps(json.loads(write_record(Record("\x1b[2J", chain("c", [moved("s")], 5), None))))
SUMMARY = [
    "Checked 2: 2 valid, 0 invalid, 0 unreadable.",
    "Of the valid: 1 won, 1 in play.",
    "Signatures: 1 by a key that is not pinned with --key, 1 with no receipt.",
    "Verdicts: 1 untrusted, 1 in_play.",
]


def verify(*arguments, text=None):
    return CliRunner().invoke(main, ["verify", *map(str, arguments)], input=text, catch_exceptions=False)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")],
)
def test_an_export_is_summed_up_however_it_was_saved(encoding, line_end, monkeypatch):
    monkeypatch.setattr(record_files, "CHUNK_BYTES", 999)
    result = verify("-", text=f"{WON}{line_end}{IN_PLAY}".encode(encoding))

    assert (result.exit_code, result.stdout.splitlines()) == (0, SUMMARY)


def test_each_line_that_fails_is_named_and_the_rest_are_still_checked():
    result = verify("-", text=f"{IN_PLAY[:50]}\n{IN_PLAY}\n\n{FORGED}\n{IN_PLAY}\n")
    lines = result.stdout.splitlines()

    assert lines[0].startswith("UNREADABLE  -, line 1: This isn't JSON")
    assert lines[1].startswith(r"INVALID     -, line 4, game '\x1b[2J': The chain breaks at version 1.")
    assert (result.exit_code, lines[2]) == (1, "Checked 4: 2 valid, 1 invalid, 1 unreadable.")


def test_an_export_may_be_larger_than_a_record_but_no_line_of_it(monkeypatch):
    for module in ("app.cli.record_files", "replay.proof.record"):
        monkeypatch.setattr(f"{module}.MAX_RECORD_BYTES", 1000)
    monkeypatch.setattr(record_files, "CHUNK_BYTES", 64)
    result = verify("-", text="\n".join([*[IN_PLAY] * 10, WON, IN_PLAY]))

    assert "line 11: A record is at most" in result.stdout
    assert (result.exit_code, "Checked 12: 11 valid, 0 invalid, 1 unreadable." in result.stdout) == (2, True)


def test_many_files_are_checked_past_one_that_is_missing(tmp_path):
    (tmp_path / "games.jsonl").write_text(f"{IN_PLAY}\n{IN_PLAY}\n")
    result = verify(tmp_path / "missing.json", RECORD_PATH, __file__, tmp_path, tmp_path / "games.jsonl")

    assert "missing.json: No such file" in result.stdout
    assert (result.exit_code, "Checked 6: 3 valid, 0 invalid, 3 unreadable." in result.stdout) == (2, True)


def test_each_record_gets_the_audit_that_it_would_get_alone():
    options = "--json", "--key", record_document()["receipt"]["key"]
    result = verify("-", *options, text=f"{WON}\n{IN_PLAY}\n")
    alone = [json.loads(verify("-", *options, text=f"{line}\n").stdout) for line in (WON, IN_PLAY)]

    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"file": "-", "line": 1, "game": record_document()["game"], "audit": alone[0], "error": None},
        {"file": "-", "line": 2, "game": "b", "audit": alone[1], "error": None},
    ]
    assert (result.exit_code, "1 by the pinned key" in result.stderr) == (1, True)
