import os
import socket
from contextlib import ExitStack

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from app.infrastructure.monitoring.metrics_folder import PREFIX, metrics_folder
from tests.server.players import Remote
from tests.servers import Server, wait_until


@pytest.fixture
def database_url():
    return ""


def connect(node):
    return socket.create_connection(("127.0.0.1", node.port), 60)


@pytest.mark.slow
def test_slow_and_idle_connections_do_not_starve_play(server):
    player = Remote(server)
    long = player.move(player.post("/games").json(), ["s"] * 4000).json()
    slug = player.post(f"/games/{long['id']}/share").json()["slug"]
    stalls = [
        b"",
        b"GET /healthz HTTP/1.1\r\nHost: te",
        b"POST /api/v1/players HTTP/1.1\r\nHost: test\r\nContent-Length: 99\r\n\r\n{",
        f"GET /api/v1/replays/{slug}/record HTTP/1.1\r\nHost: test\r\n\r\n".encode(),  # and never reads
    ]
    with ExitStack() as open_connections:
        connections = [open_connections.enter_context(connect(server)) for _ in range(160)]
        for connection, stall in zip(connections, stalls * 40, strict=True):
            connection.sendall(stall)

        assert Remote(server).post("/games").ok
        assert player.move(long, ["s"]).ok
        connections[1].sendall(b"st\r\n\r\n")  # they were not merely timed out
        assert connections[1].recv(100).startswith(b"HTTP/1.1 200")


def test_a_body_past_every_limit_is_refused_before_it_is_sent(server):
    with connect(server) as connection:
        connection.sendall(b"POST /api/v1/audits HTTP/1.1\r\nHost: test\r\nContent-Length: 999999999\r\n\r\n")
        answer = connection.makefile("rb").read()

    assert answer.startswith(b"HTTP/1.1 413")
    assert b'"code": "too_large"' in answer


@pytest.mark.slow
def test_metrics_add_up_across_workers_even_dead_ones(node):
    def count():
        families = text_string_to_metric_families(requests.get(f"{node.url}/metrics").text)
        labels = {"method": "GET", "route": "/api/v1/variants", "status": "200"}
        return [sample.value for family in families for sample in family.samples if sample.labels == labels]

    for _ in range(2):
        for _ in range(20):
            requests.get(f"{node.url}/api/v1/variants")
        node.replace_workers()

    assert [count() for _ in range(4)] == [[40]] * 4


def test_a_killed_servers_metrics_are_cleared_away_and_a_living_ones_are_not(tmp_path):
    with metrics_folder(tmp_path) as living:
        killed = tmp_path / f"{PREFIX}killed"
        killed.mkdir()
        for folder in (living, killed):
            os.utime(folder, (0, 0))
        with metrics_folder(tmp_path) as new:
            assert set(tmp_path.iterdir()) == {living, new}
    assert list(tmp_path.iterdir()) == []


def test_each_request_is_one_log_line_with_no_token_or_link(node):
    player = Remote(node)
    game = player.post("/games").json()
    slug = player.post(f"/games/{game['id']}/share").json()["slug"]
    token = player.session.headers["Authorization"].split()[1]
    player.get(f"/replays/{slug}")
    player.get(f"/games/{token}%0Aforged", token=token)

    lines = wait_until(lambda: node.log.splitlines()[2:])
    assert [line.split()[3:7] for line in lines] == [
        ["127.0.0.1", "POST", "/api/v1/players", "201"],
        ["127.0.0.1", "POST", "/api/v1/games", "201"],
        ["127.0.0.1", "POST", f"/api/v1/games/{game['id']}/share", "201"],
        ["127.0.0.1", "GET", "/api/v1/replays/<slug>", "200"],
        ["127.0.0.1", "GET", "/api/v1/games/<game_id>", "422"],
    ]


@pytest.mark.slow
def test_a_port_in_use_is_explained(server, tmp_path):
    second = Server(tmp_path / "second").run("serve", "--port", str(server.port))

    assert (second.returncode, "already in use" in second.stderr) == (2, True)
