"""A league's record, its seal and the chain up to it, as first written. They are never regenerated."""

from hashlib import sha256
from pathlib import Path

from click.testing import CliRunner

from app.cli import main
from replay import read_record, write_record

FOLDER = Path(__file__).parent / "2"
KEY = "216ee8293e1626f9ba86dfa142428abf371ebac56bc41c314823e48937e5c060"
CHECKSUMS = {
    "chain.json": "47e2d99d4c23969c729027c3762661d66aebb0c62635f32fdcf8db9ed4dcf7c5",
    "record.json": "c88ed83873f964914e35fac10a7bdf83c6914df3cd9472309111e3c7f1c4aa30",
    "seal.json": "05593bb63a6cb28d3c79e7c630376cb95d644c04f833b86328517f16469d0bd1",
}


def test_the_files_are_as_they_were_written():
    assert {path.name: sha256(path.read_bytes()).hexdigest() for path in FOLDER.glob("[!.]*")} == CHECKSUMS


def test_the_record_is_written_again_just_so():
    text = (FOLDER / "record.json").read_text()

    assert '"format_version": 2' in text
    assert write_record(read_record(text)) == text


def test_the_record_is_the_one_in_the_seal_that_the_chain_leads_to(monkeypatch):
    monkeypatch.chdir(FOLDER)
    done = CliRunner().invoke(main, f"verify record.json --seal seal.json --chain chain.json --key {KEY}")
    passed = {line.split()[1] for line in done.output.splitlines() if line.startswith("ok")}

    assert done.exit_code == 0, done.output
    assert passed >= {
        "receipt",
        "commitment",
        "no_undo",
        "signature",
        "results",
        "seal_chain",
        "times",
        "seal",
    }
