from hashlib import sha256

import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from replay import chain, moved
from replay.history.events import Fact
from replay.proof.hashing import canonical

KEYS = st.text("abcdefghijklmnopqrstuvwxyz_", max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(VALUES)
def test_canonical_json_is_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


@given(
    st.text(), st.text(), st.dictionaries(KEYS | st.just("move"), VALUES, max_size=2), st.integers(0, 2**50)
)
def test_a_hash_is_the_one_that_the_format_describes(stream, kind, data, at):
    previous = ""
    for event in chain(stream, [Fact(kind, data), moved("s"), Fact("moved", {"move": kind})], at):
        contents = {"version": event.version, "type": event.type, "data": event.data, "at": at}
        previous = sha256(rfc8785.dumps({"stream": stream, **contents, "previous": previous})).hexdigest()
        assert event.hash == previous


def test_time_never_runs_backwards_along_a_stream():
    (first,) = chain("game", [moved("s")], 5000)

    assert chain("game", [moved("s")], 1000, first)[0].at == 5000
