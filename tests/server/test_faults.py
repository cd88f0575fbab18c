"""Faults in real processes, under load. Afterwards every answered move is there, and no batch is in half."""

import os
import random
import resource
import shutil
import signal
import socket
from contextlib import suppress

import pytest
import requests
from sqlalchemy import NullPool, create_engine

from tests.server.players import Crowd, Remote
from tests.servers import Server, serve_after, wait_until


def readiness(node):
    return requests.get(f"{node.url}/readyz", timeout=60)


def own_connection(node):
    url = node.environment["CANFIELD_DATABASE_URL"].replace("postgresql:", "postgresql+psycopg:")
    sqlite_url = f"sqlite:///{node.data_dir}/canfield.db"
    return create_engine(url or sqlite_url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect()


def assert_unavailable(node, crowd):
    wait_until(lambda: crowd.statuses()[503])
    for answer in (crowd.failures[-1], readiness(node)):
        assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
        assert int(answer.headers["Retry-After"]) > 0
    assert requests.get(f"{node.url}/healthz", timeout=60).ok


def assert_recovers(node, crowd):
    crowd.plays_on()
    wait_until(lambda: readiness(node).ok)


@pytest.mark.slow
def test_kill_9_of_a_worker(node):
    chance = random.Random(1)
    with Crowd(node) as crowd:
        for _ in range(20):
            victim = chance.choice(wait_until(lambda: len(workers := node.worker_ids()) == 2 and workers))
            with suppress(ProcessLookupError):  # after two quick deaths, all the workers are replaced
                os.kill(victim, signal.SIGKILL)
            wait_until(lambda victim=victim: victim not in node.worker_ids())
            crowd.plays_on()

    assert crowd.failures
    assert crowd.lost_nothing()


@pytest.mark.slow
def test_kill_9_of_the_whole_server(node):
    with Crowd(node) as crowd:
        for _ in range(20):
            node.kill()
            node.start()
            crowd.plays_on()

    assert crowd.lost_nothing()


@pytest.mark.slow
def test_workers_leave_with_a_killed_master_so_that_it_can_start_again(node):
    node.process.kill()
    wait_until(node.port_is_free)

    assert readiness(node.start()).ok


@pytest.mark.slow
def test_sigterm_finishes_the_requests_in_flight(node):
    player = Remote(node)
    game = player.post("/games").json()
    body = b'{"expected_version": 1, "moves": ["s"]}'
    head = (
        f"POST /api/v1/games/{game['id']}/moves HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\n"
        f"Authorization: {player.session.headers['Authorization']}\r\nContent-Length: {len(body)}\r\n"
        "Expect: 100-continue\r\n\r\n"
    )
    with Crowd(node) as crowd, socket.create_connection(("127.0.0.1", node.port), 60) as slow:
        slow.sendall(head.encode())
        assert slow.recv(1000).startswith(b"HTTP/1.1 100")
        node.process.terminate()
        wait_until(lambda: crowd.failures)
        slow.sendall(body)
        assert slow.recv(1000).startswith(b"HTTP/1.1 200"), node.log[-2000:]
        assert node.process.wait(60) == 0

    node.start()
    assert crowd.lost_nothing()
    # Nothing was stored whose answer was cut off.
    stored = [len(player.events(game)) for player, game in zip(crowd.players, crowd.games, strict=True)]
    assert stored == [1 + 3 * len(answered) for answered in crowd.answered]
    assert len(player.events(game)) == 2


@pytest.mark.slow
def test_a_worker_that_is_still_starting_obeys_a_stop(tmp_path):
    one_starts_slowly = f"""
import time
server, background = map(import_module, ("app.infrastructure.server", "app.infrastructure.background"))
server.STOP_SECONDS, flags = 600, Path({str(tmp_path)!r})
def start(self):
    if not (flags / "stopped").exists() and not hasattr(self, "tried"):
        self.tried = True
        try:
            (flags / "slow").mkdir()
        except FileExistsError:
            return
        while not (flags / "stopped").exists():
            time.sleep(0.01)
background.Background.start = start
"""
    with Server(tmp_path, program=serve_after(one_starts_slowly)) as node:
        node.process.terminate()
        wait_until(lambda: len(node.worker_ids()) == 1)
        (tmp_path / "stopped").touch()

        assert node.process.wait(60) == 0


@pytest.mark.slow
def test_a_locked_database(node):
    with Crowd(node) as crowd, own_connection(node) as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql("PRAGMA busy_timeout = 60000" if is_sqlite else "SET lock_timeout = 0")
        connection.exec_driver_sql("BEGIN EXCLUSIVE" if is_sqlite else "BEGIN; LOCK TABLE events")
        assert_unavailable(node, crowd)
        connection.exec_driver_sql("ROLLBACK")
        assert_recovers(node, crowd)

    assert crowd.lost_nothing()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Limiting another process's files needs Linux")
@pytest.mark.parametrize("database_url", [""])
@pytest.mark.slow
def test_a_full_disk_under_sqlite(node):
    def limit_files(size):
        for worker in node.worker_ids():
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Crowd(node) as crowd:
        limit_files((node.data_dir / "canfield.db-wal").stat().st_size + 100_000)
        assert_unavailable(node, crowd)
        assert crowd.players[0].get("/games").ok
        limit_files(resource.RLIM_INFINITY)
        assert_recovers(node, crowd)

    assert crowd.lost_nothing()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_postgresql_reporting_a_full_disk(node):
    with Crowd(node) as crowd, own_connection(node) as connection:
        connection.exec_driver_sql(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$; "
            "CREATE TRIGGER no_room AFTER INSERT ON events EXECUTE FUNCTION no_room()"
        )
        assert_unavailable(node, crowd)
        connection.exec_driver_sql("DROP TRIGGER no_room ON events")
        assert_recovers(node, crowd)

    assert crowd.lost_nothing()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_postgresql_crashing_and_coming_back(node, postgres):
    with Crowd(node) as crowd:
        postgres.stop()
        try:
            assert_unavailable(node, crowd)
        finally:
            postgres.start()
        assert_recovers(node, crowd)

    assert crowd.lost_nothing()


@pytest.mark.parametrize("database_url", [""])
@pytest.mark.slow
def test_a_backup_taken_while_serving_restores_and_serves(node, tmp_path):
    restored = tmp_path / "restored"
    restored.mkdir()
    with Crowd(node) as crowd:
        answered_before = [dict(answered) for answered in crowd.answered]
        assert node.run("backup", restored / "canfield.db").returncode == 0
    assert crowd.failures == []
    shutil.copy(node.data_dir / "secret", restored)

    with Server(restored) as again:
        crowd.server, crowd.answered = again, answered_before
        for player in crowd.players:
            player.server = again
        assert crowd.lost_nothing()
        assert player.move(player.get(f"/games/{crowd.games[-1]['id']}").json(), ["s"]).ok
        assert "secret" not in again.log


@pytest.mark.slow
def test_check_and_rebuild_run_while_serving(node):
    with Crowd(node, size=2) as crowd:
        assert [node.run(command).returncode for command in ("check", "rebuild")] == [0, 0]
        crowd.plays_on()

    assert crowd.lost_nothing()


@pytest.mark.slow
def test_a_damaged_game_affects_no_other_and_is_named_in_the_log(node):
    player = Remote(node)
    game = player.post("/games").json()
    with Crowd(node) as crowd, own_connection(node) as connection:
        connection.exec_driver_sql(f"INSERT INTO events VALUES ('{game['id']}', 2, 'moved', '{{}}', 0, '')")
        assert player.get(f"/games/{game['id']}").json()["code"] == "damaged"
        crowd.plays_on()

    assert crowd.failures == []
    assert f"The history of {game['id']} is damaged at version 2" in node.log
    assert node.run("check").stdout.startswith(game["id"])
