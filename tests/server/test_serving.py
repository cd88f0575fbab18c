import os
import re
import shutil
import signal
import socket
import time

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from app.infrastructure.monitoring.metrics import CHECK_SECONDS
from app.infrastructure.monitoring.metrics_folder import PREFIX, metrics_folder
from tests.server.players import Remote
from tests.servers import CANFIELD, Server, serve_after, wait_until


@pytest.fixture
def database_url():
    return ""


def count_of_variants(node):
    families = text_string_to_metric_families(requests.get(f"{node.url}/metrics", timeout=60).text)
    labels = {"method": "GET", "route": "/api/v1/variants", "status": "200"}
    return [sample.value for family in families for sample in family.samples if sample.labels == labels]


def get_variants(node, times):
    for _ in range(times):
        requests.get(f"{node.url}/api/v1/variants", timeout=60).raise_for_status()


@pytest.mark.slow
def test_metrics_add_up_across_workers_even_dead_ones(node):
    for _ in range(2):
        get_variants(node, 20)
        node.replace_workers()

    assert [count_of_variants(node) for _ in range(4)] == [[40]] * 4


@pytest.mark.slow
def test_losing_the_metrics_folder_fails_no_request_and_counting_starts_again(tmp_path):
    program = serve_after(f"import_module('app.cli.serve').metrics_home = lambda: Path('{tmp_path}')")
    with Server(tmp_path, program=program) as node:
        (folder,) = tmp_path.glob(f"{PREFIX}*")
        get_variants(node, 10)
        for _ in range(2):  # under workers that have their files open, and under new ones
            shutil.rmtree(folder, ignore_errors=True)
            get_variants(node, 10)
            time.sleep(CHECK_SECONDS)
            before = sum(count_of_variants(node))
            get_variants(node, 20)
            assert count_of_variants(node) == [before + 20]
            node.replace_workers()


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "send"), [(signal.SIGHUP, os.killpg), (signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill)]
)
def test_a_signal_stops_the_server_and_its_workers_though_a_connection_is_open(tmp_path, number, send):
    with Server(tmp_path) as node, node.connect():
        get_variants(node, 10)  # by when the open connection has been taken
        send(node.process.pid, number)

        assert node.process.wait(60) == 0
        assert node.port_is_free()
        assert "Traceback" not in node.log


@pytest.mark.slow
def test_under_nohup_a_hang_up_changes_nothing(tmp_path):
    with Server(tmp_path, program=("nohup", CANFIELD, "serve")) as node:
        workers = wait_until(lambda: len(ids := node.worker_ids()) == 2 and ids)
        os.killpg(node.process.pid, signal.SIGHUP)
        get_variants(node, 50)

        assert node.worker_ids() == workers


@pytest.mark.slow
@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6")
def test_the_ipv6_wildcard_takes_ipv4_too(tmp_path):
    node = Server(tmp_path, program=(CANFIELD, "serve", "--host", "::")).launch()
    try:
        node.port = int(wait_until(lambda: re.search(r"http://\[::\]:(\d+)/", node.log))[1])
        assert node.answers()
    finally:
        node.stop()
