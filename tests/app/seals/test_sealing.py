import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import patch

import pytest
from sqlalchemy import event

from app.infrastructure.problems import Problem
from app.infrastructure.store import events
from app.seals import sealing
from replay.proof.daily import day_of
from replay.proof.seal import chained
from tests.app.leagues.club import HOUR, Club
from tests.app.seals.day import DAY, LINE, Day, chain, failures, play, upload, verify
from tests.app.site import Site, ok, problem


def sealed_rounds(site):
    return [
        json.loads(data)["round"] for (data,) in site.sql("SELECT data FROM events WHERE stream = 'seals'")
    ]


def test_a_seal_has_the_days_wins_and_no_names(site, tmp_path):
    day = Day(site, wins=1)
    undoer, quitter, late = site.player(), site.player(), site.player()
    undone = play(undoer, undoer.act(undoer.move(undoer.daily(), "s"), "undo"), LINE)
    quitter.act(quitter.daily(), "resign")
    in_play = late.daily()
    problem(late.get(f"{day.path}/seal"), 403, "embargoed")
    day.close()
    play(late, in_play, LINE)
    seal = day.seal()
    results = {result["game"]: result for result in seal["results"]}

    assert list(results) == sorted([day.games[0]["id"], undone["id"]])
    for game in (day.games[0], undone):
        figures = {name: game[name] for name in ("version", "moves", "rewinds", "elapsed_ms")}
        assert results[game["id"]].items() >= {**figures, "hash": game["receipt"]["hash"], "home": 52}.items()
    assert (seal["format"], seal["committed_at"], seal["closes_at"], seal["sealed_at"]) == (
        "canfield-seal",
        "2027-03-10T12:00:00Z",
        "2027-03-11T01:00:00Z",
        "2027-03-11T12:03:20Z",
    )
    assert undoer.id not in str(seal)
    assert verify(site, tmp_path, seal, key=undone["receipt"]["key"])[0] == 0
    assert verify(site, tmp_path, day.record(), seal)[0] == 0
    assert upload(site, seal) == upload(site, day.record(), seal) == {}
    assert site.run("check").exit_code == 0


def test_the_background_loop_seals_every_closed_round_oldest_first(site, player):
    Day(site, wins=0)
    club = Club(site)
    club.set_round(hours=20)
    site.clock.advance(5 * DAY)
    player.get("/players/me")
    assert sealed_rounds(site) == []

    site.parts.background.run_once()
    assert sealed_rounds(site) == ["2027-03-10", f"{club.id}:1", "2027-03-11"]
    first, leagues, last = chain(site)["items"]
    assert leagues.keys() == {"number", "hash"}
    assert last["previous"] == chained(chained("", first["hash"]), leagues["hash"])
    assert ok(player.get("/seals", limit=1, after=1)) == {"items": [leagues], "next": 2}
    assert ok(player.get("/seals", after=10**30))["items"] == []


def test_a_leagues_seal_has_every_attempt_as_at_the_close_and_is_for_members(site, tmp_path):
    club = Club(site)
    path, member = club.set_round(), club.member()
    game = club.play(member, path, LINE[:12])
    problem(member.get(f"{path}/seal"), 403, "embargoed")
    site.clock.advance(HOUR)
    seal = ok(member.get(f"{path}/seal"))
    play(member, game, LINE[12:20])
    record = ok(member.get(f"/games/{game['id']}/record"))
    ((entry,), (result,)) = club.leaderboard(path), seal["results"]

    assert (result["game"], result["version"], result["won"]) == (game["id"], 13, False)
    assert (result["home"], result["moves"]) == (entry["home"], 12)
    assert verify(site, tmp_path, record, seal, key=seal["key"])[0] == 0
    problem(site.player().get(f"{path}/seal"), 404, "not_found")
    assert site.run("check").exit_code == 0


def test_a_wrong_row_is_not_sealed(site):
    day = Day(site)
    site.sql("UPDATE entries SET moves = 1")
    site.sql("DELETE FROM entries WHERE game = :game", game=day.games[0]["id"])

    assert [result["moves"] for result in day.close().seal()["results"]] == [len(LINE)] * 2
    assert [site.run(command).exit_code for command in ("check", "rebuild", "check")] == [1, 0, 0]


def test_a_ruling_changes_the_ranks_and_not_the_seal(site):
    day = Day(site).close()
    seal, (first, second) = day.seal(), day.leaderboard()
    contest = ok(site.player().post(f"/replays/{first['replay']}/contests", reason="Why?"), 201)
    ok(site.moderator().post(f"/contests/{contest['id']}/rulings", decision="void", reason="So."), 201)

    assert (day.leaderboard(), day.seal()) == ([second | {"rank": 1}], seal)
    assert upload(site, seal) == {}
    assert site.run("check").exit_code == 0


@pytest.mark.both_databases
def test_a_win_that_was_dated_in_time_but_is_stored_after_the_seal_is_late(site, player):
    day, game = Day(site, wins=0), player.daily()
    game = play(player, game, LINE[:-1])
    with site.before_the_next_write(lambda: day.close().seal()):
        won = player.move(game, LINE[-1])

    assert (won["status"], won["elapsed_ms"]) == ("won", 13 * HOUR)
    assert day.leaderboard() == day.seal()["results"] == []
    assert failures(ok(player.get(f"/replays/{player.share(won)}/audit"))) == {}


def test_a_node_whose_clock_is_behind_adds_nothing_to_a_sealed_round(site):
    club = Club(site)
    path, member = club.set_round(), club.member()
    game = club.play(member, path, LINE[:3])
    site.clock.advance(HOUR)
    ok(member.get(f"{path}/seal"))
    before = club.leaderboard(path)
    site.clock.advance(-180_000)

    problem(club.organiser.post(f"{path}/games"), 403, "forbidden")
    member.move(game, LINE[3])
    assert club.leaderboard(path) == before


@pytest.mark.both_databases
def test_the_seal_waits_for_a_transaction_of_its_round_in_flight(site):
    day = Day(site, wins=1).close()
    with ThreadPoolExecutor(1) as other_thread, site.database.writing(f"seal:canfield:{day.date}"):
        sealed = other_thread.submit(day.seal)
        with pytest.raises(TimeoutError):
            sealed.result(0.5)

    assert len(sealed.result()["results"]) == 1


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(sealing, "BATCH", 2)
    monkeypatch.setattr(sealing, "BACKOFF_SECONDS", 0)


@pytest.mark.both_databases
def test_racing_workers_agree(site, tmp_path, database_url, small_batches):
    day, start = Day(site, wins=5).close(), threading.Barrier(4)

    def ask(node):
        start.wait()
        return ok(node.visitor().get(f"{day.path}/seal"))

    with closing(Site(tmp_path, database_url, site.clock)) as other, ThreadPoolExecutor(4) as pool:
        other.stage_daily()
        seals = list(pool.map(ask, [site, other] * 2))

    assert seals == [seals[0]] * 4
    assert [result["game"] for result in seals[0]["results"]] == sorted(game["id"] for game in day.games)
    assert sealed_rounds(site) == [day.date]
    assert site.run("check").exit_code == 0


@pytest.mark.slow
def test_a_large_round_is_left_to_the_background_loop_which_folds_it_in_the_child(site, monkeypatch):
    club = Club(site)
    path, members = club.set_round(), [club.member() for _ in range(3)]
    games = [play(each, ok(each.post(f"{path}/games"), 201), ["s"] * 1000)["id"] for each in members]
    site.clock.advance(HOUR)
    read, real = [], events.read
    monkeypatch.setattr(events, "read", lambda *args: read.append(args[1]) or real(*args))
    monkeypatch.setattr(sealing, "SMALL_ROUND_EVENTS", 3000)
    refusal = members[0].get(f"{path}/seal")
    site.parts.background.run_once()

    problem(refusal, 503, "busy")
    assert refusal.headers["Retry-After"]
    assert [result["moves"] for result in ok(members[0].get(f"{path}/seal"))["results"]] == [1000] * 3
    assert set(games).isdisjoint(read)


def test_members_who_ask_at_once_for_a_small_rounds_seal_fold_each_game_once(site, monkeypatch):
    club = Club(site)
    path, members = club.set_round(), [club.member() for _ in range(8)]
    games = [club.play(member, path, ["s"])["id"] for member in members]
    site.clock.advance(HOUR)
    read, real = [], events.read
    monkeypatch.setattr(events, "read", lambda *args: read.append(args[1]) or real(*args))
    with ThreadPoolExecutor(8) as pool:
        seals = list(pool.map(lambda member: ok(member.get(f"{path}/seal")), members))

    assert seals == [seals[0]] * 8
    assert [read.count(game) for game in games] == [1] * 8


def test_a_days_game_that_has_lost_an_event_is_left_out_and_logged(site, caplog):
    day = Day(site).close()
    with site.without_triggers():
        site.sql("DELETE FROM events WHERE stream = :game AND version = 9", game=day.games[0]["id"])

    assert [result["game"] for result in day.seal()["results"]] == [day.games[1]["id"]]
    assert f"{day.games[0]['id']} is damaged at version 9" in caplog.text


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", ["day", "league"])
def test_a_leaderboard_that_is_read_after_the_close_never_changes(site, player, kind):
    club, day = Club(site, organiser=player), Day(site, wins=0)
    path = day.path if kind == "day" else club.set_round()
    game, boards = play(player, ok(player.post(f"{path}/games"), 201), LINE[:-1]), []

    def read_after_the_close():
        day.close()
        boards.append(ok(player.get(f"{path}/leaderboard")))

    with site.before_the_next_write(read_after_the_close):
        assert player.move(game, LINE[-1])["status"] == "won"

    assert ok(player.get(f"{path}/leaderboard")) == boards[0]


def test_a_start_reads_nothing_of_the_rounds_that_are_sealed(site):
    def statements_after(days):
        for _ in range(days):
            site.publish_daily("canfield", day_of(site.clock()), "1", LINE)
            site.clock.advance(2 * DAY)
        site.parts.background.run_once()
        site.restart()
        sent = []
        event.listen(site.database.engine, "before_cursor_execute", lambda *_: sent.append(1))
        site.parts.background.run_once()
        return len(sent)

    assert statements_after(1) == statements_after(10)
    assert len(sealed_rounds(site)) == 11


def test_a_damaged_round_is_logged_once_and_the_later_ones_are_sealed(site, caplog):
    Day(site, wins=0)
    site.clock.advance(5 * DAY)
    with site.without_triggers():
        site.sql("UPDATE events SET at = 1 WHERE stream = 'daily:canfield:2027-03-10'")
    for _ in range(2):
        site.parts.background.run_once()

    assert (sealed_rounds(site), caplog.text.count("can't be sealed")) == (["2027-03-11"], 1)


def test_a_round_that_fails_is_tried_again_and_holds_up_no_other(site, caplog):
    Day(site, wins=1)
    site.clock.advance(5 * DAY)
    with patch.object(site.parts.long_work, "read_in_pieces", side_effect=[Problem("busy", "No luck."), []]):
        site.parts.background.run_once()
    assert (sealed_rounds(site), "isn't sealed yet: No luck." in caplog.text) == (["2027-03-11"], True)

    site.parts.background.run_once()
    assert sealed_rounds(site) == ["2027-03-11", "2027-03-10"]


def test_the_chain_has_a_small_round_as_soon_as_it_has_closed(site):
    Day(site, wins=1).close()

    assert [link["round"] for link in ok(site.visitor().get("/seals"))["items"]] == ["2027-03-10"]
