import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from app.rounds import due_seals, sealing
from replay.proof.seal import chained
from tests.app.leagues.club import HOUR, Club
from tests.app.seals.day import DAY, LINE, Day, chain, failures, play, upload, verify
from tests.app.site import Site, ok, problem
from tests.servers import wait_until


def sealed_rounds(site):
    return [
        json.loads(data)["round"] for (data,) in site.sql("SELECT data FROM events WHERE stream = 'seals'")
    ]


def test_a_seal_has_the_days_wins_and_no_names(site, tmp_path):
    day = Day(site, wins=1)
    undoer, quitter, late = site.player(), site.player(), site.player()
    undone = play(site, undoer, undoer.act(undoer.move(undoer.daily(), "s"), "undo"), LINE)
    quitter.act(quitter.daily(), "resign")
    in_play = late.daily()
    problem(late.get(f"{day.path}/seal"), 403, "embargoed")
    day.close()
    play(site, late, in_play, LINE)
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


def test_any_request_but_a_games_seals_every_closed_round_oldest_first(site, player):
    game = player.deal()
    Day(site, wins=0)
    club = Club(site)
    club.set_round(hours=20)
    site.clock.advance(5 * DAY)
    player.move(game, "s")
    assert sealed_rounds(site) == []

    player.get("/players/me")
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
    play(site, member, game, LINE[12:20])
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
    game = play(site, player, game, LINE[:-1])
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
def test_the_seal_waits_for_a_winning_transaction_in_flight(site, player):
    day, game = Day(site, wins=0), player.daily()
    game, sealed = play(site, player, game, LINE[:-1]), []

    def seal_before_the_commit(connection, cursor, statement, *_):
        if statement == "COMMIT" and not sealed:
            sealed.append(other_thread.submit(lambda: day.close().seal()))
            with pytest.raises(TimeoutError):
                sealed[0].result(0.5)

    with ThreadPoolExecutor(1) as other_thread:
        event.listen(site.database.engine, "before_cursor_execute", seal_before_the_commit)
        player.move(game, LINE[-1])

    assert [result["game"] for result in sealed[0].result()["results"]] == [game["id"]]
    assert len(day.leaderboard()) == 1


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(sealing, "BATCH", 2)
    monkeypatch.setattr(sealing, "GIVE_WAY_SECONDS", 0)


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


def test_a_large_round_is_sealed_behind_the_request_that_found_it(site, monkeypatch):
    monkeypatch.setattr(due_seals, "WHILE_WAITING", 2)
    day = Day(site).close()
    site.visitor().get("/variants")

    assert wait_until(lambda: sealed_rounds(site)) == [day.date]
