"""Clients that are slow, silent or many. There is one worker, so an honest player shares it with them."""

import resource
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from tests.server.players import Remote
from tests.servers import Server, serve_after

pytestmark = pytest.mark.slow

HALF_A_BODY = (
    b"POST /api/v1/players HTTP/1.1\r\nHost: test\r\n"
    b"Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{"
)


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    program = serve_after("import_module('app.infrastructure.server').IDLE_SECONDS = 3600")
    with Server(tmp_path_factory.mktemp("node"), 1, program) as running:
        yield running


@pytest.fixture
def connect(node):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    with ExitStack() as open_connections:

        def connect(sending=b""):
            connection = open_connections.enter_context(node.connect())
            connection.sendall(sending)
            return connection

        yield connect


def status_of(connection):
    answer = HTTPResponse(connection)
    answer.begin()
    answer.read()
    return answer.status


def assert_play_goes_on(node):
    player = Remote(node)
    game = player.post("/games").json()
    for _ in range(20):
        game = player.move(game, ["s"]).json()
    assert game["moves"] == 20


def request_for_a_long_record(node):
    player = Remote(node)
    long = player.move(player.post("/games").json(), ["s"] * 4000).json()
    slug = player.post(f"/games/{long['id']}/share").json()["slug"]
    return f"GET /api/v1/replays/{slug}/record HTTP/1.1\r\nHost: test\r\n\r\n".encode()


def test_slow_and_idle_connections_do_not_starve_play(node, connect):
    stalls = [b"", b"GET /healthz HTTP/1.1\r\nHost: te", HALF_A_BODY, request_for_a_long_record(node)]
    connections = [connect(stall) for stall in stalls * 40]

    assert_play_goes_on(node)
    connections[1].sendall(b"st\r\n\r\n")  # they were not merely timed out
    assert status_of(connections[1]) == 200


def test_1000_idle_connections_are_all_kept_beside_play(node, connect):
    idle = [connect() for _ in range(1000)]

    assert_play_goes_on(node)
    for connection in idle:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n")
    assert {status_of(connection) for connection in idle} == {200}


def test_each_of_300_slow_bodies_leaves_room_for_the_next_request_and_is_answered(node, connect):
    slow = []
    for _ in range(300):
        slow.append(connect(HALF_A_BODY))
        assert node.answers()

    assert_play_goes_on(node)
    for connection in slow:
        connection.sendall(b"}")
        assert status_of(connection) == 201


def test_half_a_body_from_a_client_that_has_gone_never_reaches_the_application(node, connect):
    connection = connect(HALF_A_BODY.replace(b"Length: 2", b"Length: 3") + b"}")
    connection.shutdown(socket.SHUT_WR)

    assert status_of(connection) == 422
