"""Long requests are answered by the worker's child process, and just as the worker would answer them."""

import gzip
import os
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest

from app.infrastructure import long_work
from app.infrastructure.http.limits import RateLimit
from app.infrastructure.long_work import MANY_EVENTS, PLACES_A_PLAYER, PLACES_AN_ADDRESS, QUEUE_LENGTH
from app.infrastructure.store import events
from replay import read_record, verify
from tests.app.site import ok, problem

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
    [(1, 1, PLACES_A_PLAYER), (20, 1, PLACES_AN_ADDRESS), (20, 20, QUEUE_LENGTH)],
)
def test_the_queue_has_so_many_places_and_short_work_needs_none(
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
def test_past_its_allowance_in_the_worker_a_visitor_is_served_by_the_child(
    site, player, monkeypatch, read_by_worker
):
    monkeypatch.setattr(long_work, "IN_WORKER", RateLimit("events", "10000/hour", "1000/hour"))
    site.restart(CANFIELD_RATE_LIMITS="on")
    game, neighbour = player.move(player.deal(), ["s"] * 399), site.player()
    path, reads = f"/replays/{player.share(game)}/record", []
    for asker in (player, player, player, neighbour):
        ok(asker.get(path))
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
