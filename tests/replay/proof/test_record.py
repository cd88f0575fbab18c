import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay import Unreadable, read_record, verify, write_record
from tests.vectors import RECORD_PATH, record_document

RECORD = read_record(RECORD_PATH.read_bytes())
INDENTED = json.dumps(record_document(), indent=4, sort_keys=True)


def test_a_record_is_written_as_it_was_read():
    assert json.loads(write_record(RECORD)) == record_document()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_record_saved_again_by_an_editor_reads_the_same(encoding):
    assert read_record(f"\r\n{INDENTED}\n".replace("\n", "\r\n").encode(encoding)) == RECORD


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "isn't JSON"),
        (b"\xff\xd8\xff\xe0 a picture", "isn't JSON"),
        (INDENTED[:500], "line"),
        (b"[]", "isn't a Canfield record"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[" + b"[]," * 400_000 + b"0]", "more values"),
        (b"9" * 5000, "too long"),
        (b'{"a": NaN}', "no JSON value"),
        (b'{"game": "a", "game": "b"}', "twice"),
        (json.dumps(record_document() | {"format_version": 3}), "format version 3"),
        (json.dumps(record_document() | {"winner": "me"}), "unknown field"),
        (json.dumps(record_document() | {"events": [{"version": 1}]}), "Event 1 has no 'type'"),
        (b" " * (32 * 2**20 + 1), "at most 32 MiB"),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_says_why(raw, cause):
    with pytest.raises(Unreadable, match=cause):
        read_record(raw)


ODD = st.sampled_from(
    [None, True, -1, 0, 2**64, 1.5, 1e999, "", "\ud800", "\0", "x" * 999, [], {}, {"a": {}}]
)


@settings(max_examples=300)
@given(st.data(), ODD)
def test_no_odd_value_anywhere_passes_or_crashes_the_verifier(data, odd):
    document = {**record_document(), "receipt": None}
    document["events"] = document["events"][:4]
    parent = data.draw(st.sampled_from([*document["events"], *(e["data"] for e in document["events"])]))
    parent[data.draw(st.sampled_from([*parent, "daily"]))] = odd
    try:
        audit = verify(read_record(json.dumps(document).replace("Infinity", "1e999")))
    except Unreadable:
        return
    assert not audit.valid
