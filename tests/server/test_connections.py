"""Clients that are slow, silent or many. There is one worker, so an honest player shares it with them."""

import resource
import socket
import sys
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest

from app.infrastructure.store.database import CONNECTIONS
from tests.server.players import Remote
from tests.servers import NO_TIMEOUTS, Server, serve_after, wait_until

pytestmark = pytest.mark.slow

HALF_A_BODY = (
    b"POST /api/v1/players HTTP/1.1\r\nHost: test\r\n"
    b"Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{"
)
ENDLESS = b"GET /endless HTTP/1.1\r\nHost: test\r\n\r\n"

WITH_AN_ENDLESS_ANSWER = """
import itertools, app.factory
def create_app(settings, real=app.factory.create_app):
    made = real(settings)
    def endless(start_response):
        start_response("200 OK", [])
        def pieces():
            try:
                yield from itertools.repeat(b"x" * 10_000)
            finally:
                print("The endless answer was closed.", flush=True)
        return pieces()
    return lambda env, start: endless(start) if env["PATH_INFO"] == "/endless" else made(env, start)
app.factory.create_app = create_app
"""


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    program = serve_after(WITH_AN_ENDLESS_ANSWER + NO_TIMEOUTS)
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


def test_connections_that_pipeline_and_read_nothing_are_not_answered_ahead(node, connect):
    request, answered_before = request_for_a_long_record(node), node.log.count("/record 200")
    greedy = [connect(request * 300) for _ in range(8)]

    def answered():
        return node.log.count("/record 200") - answered_before

    def has_stopped_answering():
        before = answered()
        assert_play_goes_on(node)
        return answered() == before >= 8

    wait_until(has_stopped_answering, 120)
    assert answered() < 8 * 50  # what the kernel's buffers take, at over half a megabyte each
    # The queue for long requests holds three, and any of the eight may come too late for it.
    assert 200 in map(status_of, greedy)


def test_an_answer_is_streamed_as_it_is_read_and_ends_with_its_reader(node, connect):
    readers = [connect(ENDLESS) for _ in range(2 * CONNECTIONS)]

    assert [reader.recv(12) for reader in readers] == [b"HTTP/1.1 200"] * len(readers)
    assert_play_goes_on(node)
    for reader in readers:
        reader.close()
    wait_until(lambda: node.log.count("The endless answer was closed.") == len(readers))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells how long a connection has stood still")
def test_a_stalled_body_and_an_unread_answer_are_ended(tmp_path):
    impatient = "import_module('app.infrastructure.server.worker').STALLED_SECONDS = 6"
    program = serve_after(WITH_AN_ENDLESS_ANSWER + impatient)
    with Server(tmp_path, 1, program) as node, node.connect() as sender, node.connect() as reader:
        sender.sendall(HALF_A_BODY)
        reader.sendall(ENDLESS)

        with suppress(ConnectionResetError):
            assert sender.recv(100) == b""
        wait_until(lambda: "The endless answer was closed." in node.log)
        assert "/players" not in node.log
        wait_until(node.answers)


def test_half_a_body_from_a_client_that_has_gone_never_reaches_the_application(node, connect):
    connection = connect(HALF_A_BODY.replace(b"Length: 2", b"Length: 3") + b"}")
    connection.shutdown(socket.SHUT_WR)

    assert status_of(connection) == 422
