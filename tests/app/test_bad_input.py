"""Malformed bodies, queries and paths get a problem that names the cause, and store nothing."""

import io
import json

import pytest

from tests.app.site import ok, problem

MOVES = '{"expected_version": %s, "moves": %s}'
BODIES = [
    (b"{", 400, "malformed_json"),
    (b'{"moves": ["\xff"]}', 400, "malformed_json"),
    (b"[" * 30_000, 400, "malformed_json"),
    (MOVES % ("NaN", '["s"]'), 400, "malformed_json"),
    (MOVES % ("9" * 5000, '["s"]'), 400, "malformed_json"),
    ('{"expected_version": 1, "moves": ["s"], "moves": ["s"]}', 400, "malformed_json"),
    (MOVES % (1, json.dumps(["s" + " " * 70_000])), 413, "too_large"),
    *((body, 422, "invalid_request") for body in ("", "null", "[]", '"s"', '{"\\ud800": 1, "\\u0000": 2}')),
    *(
        (MOVES % (v, '["s"]'), 422, "invalid_request")
        for v in ('"1"', "true", "1.5", "null", "0", 2**64, "1e999")
    ),
    *(
        (MOVES % (1, m), 422, "invalid_request")
        for m in ('"s"', "[]", "[1]", "[null]", '{"s": 1}', "[" * 500 + "]" * 500)
    ),
    (MOVES % (1, json.dumps(["s"] * 5001)), 422, "invalid_request"),
    ('{"expected_version": 1, "moves": ["s"], "score": 1}', 422, "invalid_request"),
    *(
        (MOVES % (1, m), 422, "bad_notation")
        for m in ('["\\u0000"]', '["\\ud800"]', '["t1-t2x' + "9" * 5000 + '"]')
    ),
    (MOVES % (2**40, '["s"]'), 409, "version_conflict"),
]


def test_a_bad_body_gets_its_problem_and_stores_nothing(site, player):
    path, count = f"/games/{player.deal()['id']}/moves", site.event_count()
    for body, status, code in BODIES:
        problem(player.send("POST", path, data=body, content_type="application/json"), status, code)
    assert site.event_count() == count


def test_a_chunked_body_is_held_to_the_limit_too(player):
    body = {"wsgi.input": io.BytesIO(b"{}" + b" " * 70_000), "wsgi.input_terminated": True}
    response = player.send("POST", "/games", environ_overrides=body, headers={"Transfer-Encoding": "chunked"})

    problem(response, 413, "too_large")


@pytest.mark.slow
def test_five_thousand_moves_fit_in_one_request(player):
    assert player.move(player.deal(), ["s"] * 5000)["version"] == 5001


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_by_an_editor_is_read_the_same(player, encoding):
    body = '{\r\n  "seed": "Seven"\r\n}\r\n'.encode(encoding)

    assert (
        ok(player.send("POST", "/games", data=body, content_type="Application/JSON"), 201)["seed"] == "seven"
    )


def test_a_bad_new_game_names_the_field(player):
    for field, values in {
        "variant": ["spider", 3, None],
        "seed": ["", "a b", "x" * 65, True, 1.5, 10**70],
        "winnable": [1, "yes"],
    }.items():
        for value in values:
            assert list(
                problem(player.post("/games", **{field: value}), 422, "invalid_request")["errors"]
            ) == [field]
    problem(player.post("/games", seed="1", winnable=True), 422, "invalid_request")


def test_a_bad_query_is_refused(player):
    game = f"/games/{player.deal()['id']}"
    for path in ("/games", "/keys", "/contests", "/daily/canfield", f"{game}/events", f"{game}/frames"):
        for query in (
            {"limit": 0},
            {"limit": 1001},
            {"limit": "x"},
            {"after": "\0"},
            {"after": 10**30},
            {"page": 2},
        ):
            problem(player.get(path, **query), 422, "invalid_request")


def test_a_query_where_none_is_taken_is_refused_and_not_ignored(player):
    problem(player.post("/games?seed=1"), 422, "invalid_request")
    assert player.get("/games").json["items"] == []


def test_an_odd_id_in_any_path_is_no_server_error(site):
    moderator = site.moderator()
    for rule in site.app.url_map.iter_rules():
        for odd in ("%00", "%ff%fe", "keys", "a" * 16, "a" * 3000, "'%22%25") if rule.arguments else ():
            path = rule.rule.replace("path:", "")
            for argument in rule.arguments:
                path = path.replace(f"<{argument}>", odd)
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                headers = {"Authorization": f"Bearer {moderator.token}"}
                assert site.app.test_client().open(path, method=method, headers=headers).status_code < 500, (
                    path
                )


def test_the_wrong_media_type_method_and_address_are_problems_too(player):
    problem(player.send("POST", "/games", data={"seed": "1"}), 415, "unsupported_media_type")
    problem(player.get("/nowhere"), 404, "not_found")
    response = player.send("PUT", "/games")
    problem(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD, OPTIONS, POST"
