"""What one visitor can take of a worker: long games, uploads, bulk events, links and the solver."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from threading import Event

import pytest

from app.games import budgets
from app.infrastructure import costly_work, time_shares, waiting
from app.infrastructure.http.limits import RateLimit
from app.infrastructure.store import events, recent
from replay import deal, play
from replay.rules.finish import can_finish
from tests.app.site import ok, problem
from tests.servers import wait_until
from tests.vectors import winning_line

ELSEWHERE = {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}}


@pytest.fixture
def long_game(player, monkeypatch):
    """A game that counts as long."""
    monkeypatch.setattr(costly_work, "MANY_EVENTS", 100)
    return player.move(player.deal(), ["s"] * 150)


@pytest.fixture
def rows_read(monkeypatch):
    """The streams whose events are read."""
    streams, read = [], events.read
    monkeypatch.setattr(events, "read", lambda *args: streams.append(args[1]) or read(*args))
    return streams


@contextmanager
def queue_filled(site):
    """The test client's address has every place in the queue for costly work."""
    cache, done = site.parts.games.cache, Event()

    def hold():
        with site.app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}), cache.turn_for(10**5):
            done.wait(60)

    with ThreadPoolExecutor(costly_work.QUEUE_LENGTH) as pool:
        try:
            for _ in range(costly_work.QUEUE_LENGTH):
                pool.submit(hold)
            wait_until(lambda: len(site.parts.games.costly._queue._places()) == costly_work.QUEUE_LENGTH)
            yield
        finally:
            done.set()


@pytest.mark.slow
def test_long_work_is_refused_before_a_row_is_read_and_short_work_never_waits(
    site, player, long_game, rows_read
):
    game, short = long_game["id"], player.deal()
    slug, short_slug, record = (
        player.share(long_game),
        player.share(short),
        player.get(f"/games/{game}/record"),
    )
    site.restart()
    rows_read.clear()
    visitor = site.visitor()
    with queue_filled(site):
        for read in ("", "/events", "/frames", "/record", "/audit"):
            refusal = visitor.get(f"/replays/{slug}{read}")
            problem(refusal, 503, "busy")
            assert refusal.headers["Retry-After"]
            ok(visitor.get(f"/replays/{short_slug}{read}"))
        assert site.app.test_client().get(f"/r/{slug}").status_code == 503
        problem(visitor.post("/audits", **record.json), 503, "busy")
        player.move(short, "s")

    assert game not in rows_read
    assert ok(visitor.get(f"/replays/{slug}/audit"))["valid"]


def test_another_players_game_is_not_read_to_be_refused(site, player, long_game, rows_read):
    site.restart()
    other, path = site.player(), f"/games/{long_game['id']}"
    for read in ("", "/events", "/frames", "/record", "/review", "/share"):
        problem(other.get(path + read), 404, "not_found")
    for action in ("undo", "redo", "finish", "resign", "hint", "rescue"):
        problem(other.ask(long_game, action), 404, "not_found")
    for action in ("fork", "review", "share"):
        problem(other.post(f"{path}/{action}"), 404, "not_found")
    problem(other.ask(long_game, "moves", moves=["s"]), 404, "not_found")

    assert long_game["id"] not in rows_read


def test_a_long_game_is_shared_and_revoked_without_being_read(site, player, long_game, rows_read):
    site.restart()
    player.share(long_game)

    assert player.delete(f"/games/{long_game['id']}/share").status_code == 204
    assert long_game["id"] not in rows_read


def test_threads_switch_sooner_during_costly_work_and_only_then(site):
    usual = sys.getswitchinterval()
    with site.parts.games.cache.turn_for(10**5):
        assert sys.getswitchinterval() < usual
    assert sys.getswitchinterval() == usual


@pytest.fixture
def no_share_left(monkeypatch):
    """Any costly work uses up its address's share for an hour, and a move counts as play for as long."""
    monkeypatch.setattr(costly_work, "SLOW_SECONDS", 0)
    monkeypatch.setattr(time_shares, "BURST_SECONDS", 0)
    monkeypatch.setattr(time_shares, "SHARE", 1e-12)
    for name in ("LONGEST_WAIT_SECONDS", "PLAYING_SECONDS", "DEADLINE_SECONDS"):
        monkeypatch.setattr(time_shares, name, 3600)


@pytest.mark.parametrize(("limits", "read"), [("off", "audit"), ("on", "frames")])
def test_an_address_past_its_share_waits_while_people_play_and_nobody_else_does(
    site, player, long_game, no_share_left, limits, read
):
    path, game = f"/replays/{player.share(long_game)}/{read}", player.deal()
    site.restart(CANFIELD_RATE_LIMITS=limits)
    costly, visitor = site.parts.games.costly, site.visitor()
    for _ in range(2):
        ok(visitor.get(path))  # nobody is playing
    game, left = player.move(game, "s"), Event()
    watched = {waiting.OUTSIDE: lambda: nullcontext(left.set())}

    with ThreadPoolExecutor(1) as pool:
        try:
            greedy = pool.submit(visitor.send, "GET", path, environ_base=watched)
            wait_until(left.is_set)
            ok(visitor.send("GET", path, **ELSEWHERE))
            player.act(player.move(game, "s"), "undo")
            assert not greedy.done()
        finally:
            costly._shares._playing_until = 0
    ok(greedy.result())


@pytest.mark.usefixtures("no_share_left")
def test_an_export_past_its_share_pauses_while_people_play_and_is_never_broken_off(site, player):
    games, pauses = [player.deal() for _ in range(3)], []
    player.move(games[0], "s")

    def outside():
        pauses.append(1)
        site.parts.games.costly._shares._playing_until = 0
        return nullcontext()

    export = player.send("GET", "/players/me/records", environ_base={waiting.OUTSIDE: outside})
    assert (len(export.text.splitlines()), len(pauses)) == (3, 1)


@pytest.mark.usefixtures("no_share_left")
def test_only_the_player_who_keeps_games_loading_waits_to_move_in_them(site, player):
    neighbour, pauses = site.player(), []
    games = [(each, each.move(each.deal(), ["s"] * 301)) for each in (player, player, neighbour)]
    site.restart(CANFIELD_RATE_LIMITS="on")

    def outside():
        pauses.append(each)
        site.parts.games.costly._shares._playing_until = 0
        return nullcontext()

    for each, game in games:
        body, path = {"expected_version": game["version"]}, f"/games/{game['id']}/undo"
        ok(each.send("POST", path, json=body, environ_base={waiting.OUTSIDE: outside}))
    assert pauses == [player]


def test_work_that_has_no_room_in_memory_is_refused_before_it_begins(
    site, player, long_game, rows_read, monkeypatch
):
    site.restart()
    monkeypatch.setattr(costly_work, "MEMORY_BYTES_AN_EVENT", 2**54)

    assert "memory" in problem(player.get(f"/games/{long_game['id']}"), 503, "busy")["detail"]
    assert long_game["id"] not in rows_read


def test_bulk_events_have_a_budget_by_address_and_a_persons_moves_have_none(site, player, monkeypatch):
    monkeypatch.setattr(budgets, "BULK_EVENTS", RateLimit("moves in batches and forks", "248/hour"))
    site.restart(CANFIELD_RATE_LIMITS="on")
    game = player.move(player.deal(), ["s"] * 100)
    ok(player.post(f"/games/{game['id']}/fork"), 201)
    neighbour, stored = site.player(), site.event_count()

    refusal = player.ask(game, "moves", moves=["s"] * 51)
    assert "too many moves in batches" in problem(refusal, 429, "rate_limited")["detail"]
    assert 3000 < int(refusal.headers["Retry-After"]) <= 3600
    problem(player.post(f"/games/{game['id']}/fork"), 429, "rate_limited")
    assert site.event_count() == stored

    game = player.move(game, ["s"] * 50)  # what was refused took nothing
    problem(neighbour.ask(neighbour.deal(), "moves", moves=["s"] * 11), 429, "rate_limited")
    game = player.act(player.move(game, ["s"] * 10), "undo")
    ok(player.send("POST", f"/games/{game['id']}/fork", **ELSEWHERE), 201)


def finishable(player):
    game, board, line = player.deal(seed="2"), deal("canfield", "2"), []
    for move in winning_line("canfield", "2"):
        if can_finish(board):
            break
        board = play(board, move)
        line.append(move)
    return player.move(game, line)


def test_only_stored_batches_are_counted_and_never_a_single_move_or_finish(site, player, monkeypatch):
    nearly_won, game = finishable(player), player.deal()
    for name in ("BULK_EVENTS", "SMALL_BATCHES"):
        monkeypatch.setattr(budgets, name, RateLimit(name, "18/hour"))
    site.restart(CANFIELD_RATE_LIMITS="on")
    for size in (10, 19):
        draws = ["s"] * size
        problem(player.ask({**game, "id": "nope"}, "moves", moves=draws), 404, "not_found")
        problem(player.ask({**game, "version": 99}, "moves", moves=draws), 409, "version_conflict")
        assert player.ask(game, "moves", moves=[*draws[1:], "t1-t1"]).status_code == 422

    for size in (10, 10, 19):
        game = player.move(game, ["s"] * size)
    for size in (2, 11):
        problem(player.ask(game, "moves", moves=["s"] * size), 429, "rate_limited")
    player.move(game, "s")
    assert player.act(nearly_won, "finish")["status"] == "won"


@pytest.mark.slow
@pytest.mark.usefixtures("no_share_left")
def test_a_looping_client_waits_unrefused_and_its_neighbours_are_served(site, player, long_game):
    neighbour, left = site.player(), []
    nearly_won, path = finishable(neighbour), f"/games/{neighbour.deal()['id']}/frames"
    site.restart(CANFIELD_RATE_LIMITS="on")
    browser, watched = site.app.test_client(), {waiting.OUTSIDE: lambda: nullcontext(left.append(1))}
    for _ in range(2):
        assert [browser.get(each).status_code for each in ("/healthz", "/static/api/api.js")] == [200, 200]
        ok(neighbour.get(path))
    neighbour.move(neighbour.deal(), "s")

    with ThreadPoolExecutor(8) as pool:
        try:
            loops = [pool.submit(neighbour.send, "GET", path, environ_base=watched) for _ in range(8)]
            wait_until(lambda: len(left) == 8)
            for each in ("/", "/healthz", "/static/api/api.js"):
                assert browser.get(each).status_code == 200
            player.move(long_game, "s")  # it isn't cached
            neighbour.act(nearly_won, "finish")
            assert not any(loop.done() for loop in loops)
        finally:
            site.parts.games.costly._shares._playing_until = 0
    assert [loop.result().status_code for loop in loops] == [200] * 8


@pytest.mark.usefixtures("no_share_left")
def test_waiters_that_are_past_their_deadline_start_one_by_one(monkeypatch):
    monkeypatch.setattr(time_shares, "DEADLINE_SECONDS", 0)
    monkeypatch.setattr(time_shares, "HEAD_START_SECONDS", 3600)
    shares, started, waits = time_shares.TimeShares(), [], []
    shares.note_move()
    shares.charge("a", 1)

    def outside():
        waits.append(len(started))
        shares.done("a")
        return nullcontext()

    for number in range(3):
        shares.wait_to_run("a", outside)
        started.append(number)
    assert waits == [1, 2]


@pytest.mark.usefixtures("no_share_left")
def test_a_finish_that_searches_is_held_like_any_slow_request(site, player):
    site.restart(CANFIELD_RATE_LIMITS="on")
    game, pauses = player.move(player.deal(), "s"), []

    def outside():
        site.parts.games.costly._shares._playing_until = 0
        return nullcontext(pauses.append(1))

    for _ in range(2):
        body, path = {"expected_version": game["version"]}, f"/games/{game['id']}/finish"
        assert (
            player.send("POST", path, json=body, environ_base={waiting.OUTSIDE: outside}).json["code"]
            == "cannot_finish"
        )
    assert pauses == [1]


def test_sharing_costs_the_same_however_often_a_game_was_shared(site, player, monkeypatch):
    game, read, rows = player.deal(), events.read, []
    path = f"/games/{game['id']}/share"

    def share_and_revoke():
        rows.clear()
        slug = player.share(game)
        ok(player.get(f"/replays/{slug}"))
        assert player.delete(path).status_code == 204
        problem(player.get(f"/replays/{slug}"), 404, "not_found")
        return len(rows)

    monkeypatch.setattr(recent, "RECENT_EVENTS", 3)
    monkeypatch.setattr(events, "read", lambda *args: rows.extend(found := read(*args)) or found)
    costs = [share_and_revoke() for _ in range(6)]
    assert costs[3] == costs[4] == costs[5]

    with site.without_triggers():
        site.sql("UPDATE events SET at = 1 WHERE stream = :name AND version = 2", name=f"share:{game['id']}")
    assert f"share:{game['id']} is damaged at version 2" in site.run("check").stdout


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda: "[" + '{"a":{}},' * 200_000, "more objects and lists"),
        (lambda: "{" + "".join(f'"{n}\\"x":1,' for n in range(260_000)), "more names of fields"),
        (lambda: '["🂡' + " " * 2**23, "isn't ASCII"),
    ],
)
def test_an_upload_that_would_take_far_more_memory_than_a_record_is_refused_unparsed(site, body, cause):
    refusal = site.visitor().send("POST", "/audits", data=body(), content_type="application/json")
    assert cause in problem(refusal, 400, "malformed_json")["detail"]


def test_running_out_of_memory_is_busy(site, player, long_game, monkeypatch):
    site.restart()
    with monkeypatch.context() as patched:
        patched.setattr(events, "read", lambda *_: bytes(2**62))
        problem(player.get(f"/games/{long_game['id']}"), 503, "busy")
    ok(player.get(f"/games/{long_game['id']}"))
