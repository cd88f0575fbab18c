"""Reading a seal file: forgiving about how it was saved, and exact about what it says."""

import json
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from replay import Unreadable
from replay.proof.files import examine_files, files_from
from replay.proof.jsontext import read_json
from replay.proof.seal import Head, Result, batches, hash_of_batch, hash_of_hashes
from replay.proof.seal_file import write_seal

KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
OPENS, CLOSES = "2027-03-10T00:00:00Z", "2027-03-11T01:00:00Z"


def sealed(count=3, order=sorted):
    results = order(
        Result(f"{n:016}", 166, "a" * 64, 1804680000000, True, 52, 165, 0, n) for n in range(count)
    )
    digest = hash_of_hashes(map(hash_of_batch, batches(results)))
    head = Head(1, "", "canfield", "2027-03-10", "c" * 64, OPENS, CLOSES, CLOSES, count, digest).signed(KEY)
    return json.loads("".join(write_seal(head, batches(results))))


def failed(*documents, key=None):
    return [check.name for check in examine_files(files_from(documents), key).checks if not check.ok]


def digest(value):
    text = value if isinstance(value, str) else json.dumps(value, sort_keys=True, separators=(",", ":"))
    return sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("count", [0, 500, 1001])
def test_a_verifier_written_from_the_manual_agrees(count):
    seal = sealed(count)
    left_out = ("format", "format_version", "hash", "signature", "results")
    lists = [seal["results"][start : start + 500] for start in range(0, count, 500)]

    assert seal["results_hash"] == digest("".join(map(digest, lists)))
    assert seal["hash"] == digest({name: value for name, value in seal.items() if name not in left_out})
    KEY.public_key().verify(bytes.fromhex(seal["signature"]), b'{"seal":"%s"}' % seal["hash"].encode())
    assert failed(seal) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_encoding_layout_and_key_order_make_no_difference(encoding):
    text = json.dumps(sealed(), indent=4, sort_keys=True).replace("\n", "\r\n")

    assert failed(read_json(text.encode(encoding))) == []


def test_a_time_may_be_written_in_another_form():
    assert failed(sealed() | {"closes_at": "2027-03-11 06:30:00.000+05:30"}) == []


def other(value):
    return (
        not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"2028{value[4:]}"
    )


def test_a_change_of_any_field_is_found():
    for name in Head._fields:
        seal = sealed()
        assert "signature" in failed(seal | {name: other(seal[name])}), name
    for name in Result._fields:
        seal = sealed()
        seal["results"][1][name] = other(seal["results"][1][name])
        assert failed(seal) == ["results"], name


def test_a_game_listed_twice_is_found_though_it_is_signed():
    assert failed(sealed(order=lambda results: [next(results)] * 3)) == ["results"]


def test_only_the_pinned_key_will_do():
    assert (failed(sealed(), key=sealed()["key"]), failed(sealed(), key="0" * 64)) == ([], ["signature"])


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"format_version": 2}, "format version 2"),
        ({"note": ""}, "unknown field, 'note'"),
        ({"number": "1"}, "'number' must be a whole number"),
        ({"sealed_at": "2027-03-11"}, "'sealed_at' must be a time"),
        ({"results": [{}]}, "Result 1 has no 'game'"),
    ],
)
def test_what_isnt_understood_is_unreadable_and_not_invalid(change, named):
    with pytest.raises(Unreadable, match=named):
        failed(sealed() | change)


@pytest.mark.parametrize("page", [{"items": 1, "next": None}, {"items": [{"number": 1}], "next": None}])
def test_a_chain_that_isnt_one_is_unreadable(page):
    with pytest.raises(Unreadable, match="chain of seals"):
        failed(sealed(), page)
