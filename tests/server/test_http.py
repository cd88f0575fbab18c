"""What the server itself makes of a request and its answer."""

import json
from http.client import HTTPResponse

import pytest
import requests

from app.infrastructure.server import HEADER_BYTES
from tests.server.players import Remote

JSON = {"Content-Type": "application/json"}


def test_a_body_past_every_limit_is_refused_before_it_is_sent(server):
    with server.connect() as connection:
        connection.sendall(b"POST /api/v1/audits HTTP/1.1\r\nHost: test\r\nContent-Length: 999999999\r\n\r\n")
        answer = HTTPResponse(connection)
        answer.begin()

        assert (answer.status, json.load(answer)["code"]) == (413, "too_large")


def test_a_chunked_body_is_read_whole(server):
    pieces = iter([b'{"seed"', b': "chunked"}'])
    game = Remote(server).session.post(f"{server.url}/api/v1/games", pieces, headers=JSON, timeout=60)

    assert game.json()["seed"] == "chunked"


@pytest.mark.slow
def test_a_long_record_goes_out_and_comes_back_whole(server):
    player = Remote(server)
    game = player.move(player.post("/games").json(), ["s"] * 2000).json()
    slug = player.post(f"/games/{game['id']}/share").json()["slug"]
    url = f"{server.url}/api/v1/replays/{slug}/record"
    plain = {"Accept-Encoding": "identity"}
    record, head = requests.get(url, headers=plain, timeout=60), requests.head(url, headers=plain, timeout=60)
    audit = requests.post(f"{server.url}/api/v1/audits", record.content, headers=JSON, timeout=60)

    assert record.headers["Content-Length"] == head.headers["Content-Length"] == str(len(record.content))
    assert len(record.json()["events"]) == 2001
    assert audit.json()["valid"]


def test_headers_past_their_limit_are_refused(server):
    with server.connect() as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nCookie: ".ljust(HEADER_BYTES, b"x"))

        assert connection.recv(12) == b"HTTP/1.1 431"


def test_a_cookie_that_cannot_be_read_is_explained_and_does_not_replace_the_player(server):
    headers = {"Origin": server.url, "Cookie": "neighbour=café"}
    answer = requests.post(f"{server.url}/api/v1/players", headers=headers, timeout=60)

    assert (answer.status_code, list(answer.json()["errors"])) == (422, ["Cookie"])
    assert "Set-Cookie" not in answer.headers
