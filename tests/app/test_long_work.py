"""Long requests are answered by the worker's child process, and just as the worker would answer them."""

import gzip
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from app.infrastructure import long_work
from app.infrastructure.http.limits import RateLimit
from app.infrastructure.long_work import (
    FREE_EVENTS,
    LARGE_BODY_BYTES,
    MANY_EVENTS,
    QUEUE_LENGTH,
    SLOTS_PER_ADDRESS,
    SLOTS_PER_PLAYER,
)
from app.infrastructure.problems import Problem
from app.infrastructure.store import events
from replay import deal, read_record, verify
from tests.app.site import ok, problem
from tests.servers import wait_until

READS = ("", "/events?limit=1000", "/frames?limit=1000", "/record", "/audit")


@pytest.fixture
def long_game(player):
    return player.move(player.deal(), ["s"] * (MANY_EVENTS + 1))


@pytest.fixture
def read_by_worker(monkeypatch):
    """The streams of which this process reads more than the first events."""
    names, read = [], events.read

    def watched(connection, name, *bounds):
        found = read(connection, name, *bounds)
        names.extend([name] * (len(found) > 1))
        return found

    monkeypatch.setattr(events, "read", watched)
    return names


@contextmanager
def child_stopped(site):
    child = site.parts.long_work.run(os.getpid)
    os.kill(child, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(child, signal.SIGCONT)


@pytest.mark.slow
def test_a_long_game_is_played_and_read_without_the_worker_and_with_the_same_answers(
    site, player, long_game, read_by_worker, monkeypatch
):
    site.clock.advance(5000)
    game = player.act(player.move(long_game, "s"), "undo")
    problem(player.ask(game, "moves", moves=["t1-t1"]), 422, "illegal_move")
    fork, slug = ok(player.post(f"/games/{game['id']}/fork"), 201), player.share(game)
    asked = {"Origin": "https://friend.example", "Accept-Encoding": "gzip"}

    def answers():
        found = [site.visitor().send("GET", f"/replays/{slug}{read}", headers=asked) for read in READS]
        return [(each.status_code, gzip.decompress(each.data), sorted(each.headers)) for each in found]

    by_child, export = answers(), player.get("/players/me/records").text.splitlines()
    upload = ok(site.visitor().send("POST", "/audits", data=by_child[3][1], content_type="application/json"))

    assert (game["elapsed_ms"], fork["line_length"], upload["valid"]) == (5000, MANY_EVENTS + 1, True)
    assert [verify(read_record(line.encode())).valid for line in export] == [True, True]
    assert {game["id"], fork["id"]}.isdisjoint(read_by_worker)
    monkeypatch.setattr(long_work, "MANY_EVENTS", 10**6)
    assert answers() == by_child
    assert game["id"] in read_by_worker


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "addresses", "served"),
    [(1, 1, SLOTS_PER_PLAYER), (20, 1, SLOTS_PER_ADDRESS), (20, 20, QUEUE_LENGTH)],
)
def test_the_queue_has_limited_slots_and_short_work_needs_none(
    site, player, long_game, players, addresses, served
):
    path, short = f"/replays/{player.share(long_game)}", player.deal()
    askers = [site.player() for _ in range(players)]

    def ask(number):
        sender = {"REMOTE_ADDR": f"192.0.2.{number % addresses}"}
        return askers[number % players].send("GET", path, environ_base=sender)

    with ThreadPoolExecutor(served + 1) as pool:
        with child_stopped(site):
            answers = as_completed([pool.submit(ask, number) for number in range(served + 1)])
            refusal = next(answers).result()
            ok(player.get(f"/replays/{player.share(player.move(short, 's'))}/audit"))

        assert [answer.result().status_code for answer in answers] == [200] * served
    problem(refusal, 503, "busy")
    assert refusal.headers["Retry-After"] == "2"


@pytest.mark.slow
def test_past_its_allowance_in_the_worker_an_address_is_served_by_the_child(
    site, player, monkeypatch, read_by_worker
):
    monkeypatch.setattr(long_work, "IN_WORKER", RateLimit("events", "1000/hour"))
    site.restart(CANFIELD_RATE_LIMITS="on")
    game = player.move(player.deal(), ["s"] * 399)
    path, reads = f"/replays/{player.share(game)}/record", []
    for address in ("127.0.0.1", "127.0.0.1", "127.0.0.1", "192.0.2.1"):
        ok(player.send("GET", path, environ_base={"REMOTE_ADDR": address}))
        reads.append(read_by_worker.count(game["id"]))

    assert reads == [1, 1, 1, 2]


@pytest.mark.slow
def test_the_child_refuses_a_visitor_who_has_used_up_its_allowance_of_events(site, player):
    site.restart(CANFIELD_RATE_LIMITS="on")

    def upload(asker):
        """Counts as 239,000 events, and is refused at its first byte."""
        return asker.send("POST", "/audits", data=b"x" * 2**25, content_type="text/plain")

    assert [upload(player).status_code for _ in range(8)] == [415] * 8
    assert "events" in problem(upload(player), 429, "rate_limited")["detail"]
    assert upload(site.player()).status_code == 415


def test_counting_a_requests_events_takes_no_second_connection(site, player):
    """`Site` fails any request that takes one."""
    game = player.move(player.deal(), ["s"] * (FREE_EVENTS + 1))
    slug = player.share(game)
    for path in (f"/games/{game['id']}", f"/replays/{slug}"):
        site.restart(CANFIELD_RATE_LIMITS="on")
        for read in ("", "/events", "/frames", "/record"):
            ok(player.get(path + read))
    ok(player.get(f"/replays/{slug}/audit"))


@pytest.mark.slow
def test_a_player_has_one_large_upload_in_the_queue(site, player):
    def upload():
        return player.send("POST", "/audits", data=b"x" * (LARGE_BODY_BYTES + 1), content_type="text/plain")

    with ThreadPoolExecutor(2) as pool:
        with child_stopped(site):
            answers = as_completed([pool.submit(upload) for _ in range(2)])
            problem(next(answers).result(), 503, "busy")
        assert next(answers).result().status_code == 415


@pytest.mark.slow
def test_however_many_exports_run_a_request_waits_for_one_of_their_jobs_at_most(site):
    work = site.parts.long_work

    def in_a_request():
        with site.app.test_request_context():
            return work.run(time.monotonic)

    with ThreadPoolExecutor(9) as pool:
        with child_stopped(site):
            others = [pool.submit(work.run, time.monotonic) for _ in range(8)]
            wait_until(lambda: all(job.running() for job in others))
            ours = pool.submit(in_a_request)
            wait([ours], timeout=0.5)  # for it to join the queue

        assert sum(job.result() < ours.result() for job in others) <= 1


@pytest.mark.slow
def test_the_child_finds_a_relative_path_where_the_worker_does(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert site.parts.long_work.run(Path.cwd) == Path.cwd()


def test_jobs_run_in_another_process_at_low_priority(site):
    assert site.parts.long_work.run(os.getpid) != os.getpid()
    assert site.parts.long_work.run(partial(os.nice, 0)) == min(os.nice(0) + 10, 19)


def test_an_exception_in_a_job_comes_back_as_that_error(site):
    child = site.parts.long_work.run(os.getpid)
    with pytest.raises(ValueError, match="no such variant"):
        site.parts.long_work.run(partial(deal, "spider", 1))

    assert site.parts.long_work.run(os.getpid) == child


def test_a_child_that_dies_is_replaced(site):
    child = site.parts.long_work.run(os.getpid)
    with pytest.raises(Problem, match="interrupted"):
        site.parts.long_work.run(partial(signal.raise_signal, signal.SIGKILL))

    assert site.parts.long_work.run(os.getpid) not in (child, os.getpid())
