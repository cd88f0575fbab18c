"""Each fraud is an operator's, who has the database and the key. `check`, the audit and `verify` name it."""

import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from app.infrastructure.store import events
from replay import Record, write_record
from replay.proof.receipt import sign
from tests.app.leagues.club import Club
from tests.app.seals.day import DAY, LINE, Day, chain, delete_win, erase, failures, upload, verdict, verify
from tests.app.site import ok
from tests.raw_events import rewrite


def found_by_check(site):
    done = site.run("check")
    assert done.exit_code == 1
    return done.stdout


def audit(player, game):
    return failures(ok(player.get(f"/replays/{player.share(game)}/audit")))


def test_a_win_deleted_with_all_of_its_streams(site, tmp_path):
    day = Day(site).close()
    seal, record, lost = day.seal(), day.record(), day.games[0]["id"]
    delete_win(site, day.games[0], day.players[0])
    named = f"Sealed, and since deleted or changed: game {lost}."

    assert len(day.leaderboard()) == 1
    assert f"seal:canfield:2027-03-10: {named}" in found_by_check(site)
    assert upload(site, seal) == {"kept": named}
    assert verdict(site, seal) == verdict(site, record) == verdict(site, record, seal) == "missing"
    assert "signed this game, and no longer has it" in upload(site, record)["kept"]
    assert verify(site, tmp_path, record, seal)[0] == 0  # which proves that it had its place
    seal["results"] = [result for result in seal["results"] if result["game"] != lost]
    status, output = verify(site, tmp_path, seal)
    assert (status, "signed with 2 places, and lists 1" in output) == (1, True)


def test_a_casual_record_that_the_server_no_longer_has(site, player):
    game = player.win()
    record = ok(player.get(f"/games/{game['id']}/record"))
    assert upload(site, record) == {}
    erase(site, f"%{game['id']}")

    assert list(upload(site, record)) == ["kept"]


def test_a_win_added_after_the_seal(site, tmp_path):
    day = Day(site, wins=1).close()
    seal, friend = day.seal(), site.player()
    with site.without_triggers():
        site.sql("UPDATE events SET stream = 'aside' WHERE stream LIKE 'seal:%'")
        site.clock.advance(-DAY)
        day.games.append(added := day.win(friend))
        site.sql("UPDATE events SET stream = 'seal:canfield:2027-03-10' WHERE stream = 'aside'")
    site.clock.advance(DAY)

    assert len(day.leaderboard()) == 2
    assert f"{added['id']}: It is not in the seal of canfield on 2027-03-10" in found_by_check(site)
    assert list(audit(friend, added)) == ["seal"]
    assert "added after the seal: 1." in upload(site, seal)["kept"]
    assert verify(site, tmp_path, day.record(1))[0] == 0
    status, output = verify(site, tmp_path, day.record(1), seal)
    assert (status, "added after the seal" in output) == (1, True)


def test_a_sealed_game_made_faster(site, tmp_path):
    day = Day(site, wins=1).close()
    seal = day.seal()
    rewrite(site, day.games[0]["id"], lambda history: [event._replace(at=history[0].at) for event in history])

    assert "it was changed" in audit(day.players[0], day.games[0])["seal"]
    assert "Its events are not those in the seal" in verify(site, tmp_path, day.record(), seal)[1]


def test_a_game_dealt_before_its_deal_was_committed(site, tmp_path):
    day = Day(site)
    rewrite(site, "daily:canfield:2027-03-10", lambda history: [history[0]._replace(at=history[0].at + 1)])
    seal = day.close().seal()

    assert f"{day.games[0]['id']}: It was dealt before its deal was committed" in found_by_check(site)
    assert [list(audit(*each)) for each in zip(day.players, day.games, strict=True)] == [["commitment"], []]
    assert day.games[0]["id"] in upload(site, seal)["times"]
    for files in ([seal], [day.record(0), seal]):
        status, output = verify(site, tmp_path, *files)
        assert (status, "Dealt before the deal was committed" in output) == (1, True)
    assert verify(site, tmp_path, day.record(1), seal)[0] == 0


@pytest.fixture
def three_days(site):
    """The first of them, and the seals of all three."""
    first = Day(site)
    site.clock.advance(DAY)
    site.stage_daily()
    site.clock.advance(2 * DAY)
    return first, [ok(site.visitor().get(f"/daily/canfield/2027-03-{day}/seal")) for day in (10, 11, 12)]


def test_honest_seals_follow_from_each_other(site, tmp_path, three_days):
    _, (first, second, third) = three_days

    assert verify(site, tmp_path, first, second)[0] == verify(site, tmp_path, third, second)[0] == 0
    assert verify(site, tmp_path, third, first, chain=chain(site))[0] == 0
    assert verify(site, tmp_path, third, chain=chain(site))[0] == 0
    status, output = verify(site, tmp_path, first, third)
    assert (status, "Add the chain" in output) == (2, True)
    assert upload(site, first, third) == upload(site, first, third, chain(site)) == {}


def test_a_summary_of_many_files_counts_the_seals(site, tmp_path, three_days):
    seal = tmp_path / "seal.json"
    seal.write_text(json.dumps(three_days[1][0]))

    assert "Of the valid: 1 seal.\n" in site.run("verify", str(seal), "missing.json").output
    assert "Of the valid: 2 seals.\n" in site.run("verify", str(seal), str(seal)).output


@pytest.mark.slow
def test_every_seal_rewritten_and_signed_anew_while_someone_holds_a_later_one(site, tmp_path, three_days):
    day, (old_first, second, third) = three_days
    erase(site, "seal%")
    delete_win(site, day.games[0], day.players[0])
    site.restart()
    site.parts.background.run_once()
    first = day.seal()

    assert site.run("check").exit_code == verify(site, tmp_path, first)[0] == 0  # it takes a kept seal
    assert "another seal as number 3" in upload(site, third)["seal_chain"]
    assert list(upload(site, first, second)) == ["seal_chain"]
    for files, links, named in [
        ((first, second), None, "one before it was rewritten"),
        ((first, old_first), None, "two different seals of canfield on 2027-03-10"),
        ((third,), chain(site), "rewritten and signed anew"),
        ((third,), {"items": chain(site)["items"][:2], "next": 2}, "one before it was rewritten"),
        ((third,), {"items": [], "next": None}, "cut short"),
    ]:
        status, output = verify(site, tmp_path, *files, chain=links)
        assert (status, named in output) == (1, True), output


def test_one_seal_rewritten_and_signed_anew_with_the_later_ones_left(site, three_days):
    day, (_, _, third) = three_days
    later = site.sql("SELECT data FROM events WHERE stream = 'seals' ORDER BY version")[1:]
    erase(site, "seal:%-10")
    delete_win(site, day.games[0], day.players[0])
    erase(site, "seals")
    day.seal()
    kept = [json.loads(data) for (data,) in later]
    rewrite(site, "seals", lambda new: [new[0], *(new[0]._replace(data=head) for head in kept)])

    assert "seals: Seal 2 was signed after other seals" in found_by_check(site)
    assert "one before it was rewritten" in upload(site, third)["seal_chain"]


def test_results_edited_in_the_database_without_the_key(site):
    day = Day(site).close()
    day.seal()

    def drop_a_result(history):
        return [
            e._replace(data={"results": e.data["results"][1:]}) if e.type == "listed" else e for e in history
        ]

    rewrite(site, "seal:canfield:2027-03-10", drop_a_result)

    assert "is not the one that was signed" in found_by_check(site)
    assert site.visitor().get(f"{day.path}/seal").json["code"] == "damaged"
    assert list(audit(day.players[0], day.games[0])) == ["seal"]


EDITED_ROWS = [
    "moves = moves - 1",
    "elapsed_ms = 1",
    "rewinds = 7",
    "last_played_at = 1",
    "home = 51",
    "version = 2",
    "won = NOT won",
    "void = NOT void",
    "player = 'another'",
    "replay = 'another'",
    "date = '2027-03-09'",
]


@pytest.mark.slow
def test_any_column_of_a_sealed_leaderboard_edited(site):
    day = Day(site).close()
    seal, (first, last) = day.seal(), (game["id"] for game in day.games)
    for edit in EDITED_ROWS:
        site.sql(f"UPDATE entries SET {edit} WHERE game = :game", game=last)
        kept = upload(site, seal)["kept"]

        assert (verdict(site, seal), last in kept, first in kept) == ("invalid", True, False), edit
        assert site.run("rebuild").exit_code == 0
    assert verdict(site, seal) == "verified"


def test_a_ruling_leaves_the_seal_sound_and_a_void_win_put_back_does_not(site):
    day = Day(site).close()
    seal, slug = day.seal(), day.players[0].share(day.games[0])
    contest = ok(site.player().post(f"/replays/{slug}/contests", reason="Too fast."), 201)
    ok(site.moderator().post(f"/contests/{contest['id']}/rulings", decision="void", reason="It is."), 201)
    assert verdict(site, seal) == "verified"

    site.sql("UPDATE entries SET void = NOT void WHERE void")
    assert day.games[0]["id"] in upload(site, seal)["kept"]


def test_an_unfinished_league_game_with_its_row_edited_and_then_deleted(site):
    club = Club(site)
    round_, member = club.set_round(), club.organiser
    game = club.play(member, round_, LINE[:9])
    site.clock.advance(DAY)
    files = [ok(member.get(path)) for path in (f"/games/{game['id']}/record", f"{round_}/seal")]

    site.sql("UPDATE entries SET home = 51")
    assert ok(member.send("POST", "/audits", json=files))["verdict"]["code"] == "invalid"
    erase(site, game["id"])
    assert verdict(site, *files) == "missing"


@pytest.mark.slow
def test_a_sealed_league_round_with_its_seats_or_points_edited(site):
    club = Club(site)
    round_, member = club.set_round(), club.organiser
    club.play(member, round_, LINE[:9])
    club.play(club.member(), round_, LINE[:3])
    site.clock.advance(DAY)
    seal = ok(member.get(f"{round_}/seal"))
    for edit in (
        "UPDATE seat_games SET seat = (SELECT min(seat) FROM seat_games)",
        "UPDATE seat_games SET round_number = 9",
        "DELETE FROM seat_games WHERE seat = (SELECT min(seat) FROM seat_games)",
        "UPDATE entries SET variant = 'three-demons'",
        "UPDATE round_results SET scores = '[]'",
    ):
        ok(member.get(f"/leagues/{club.id}/standings"))
        assert verdict(site, seal) == "verified"
        site.sql(edit)
        assert verdict(site, seal) == "invalid", edit
        assert site.run("rebuild").exit_code == 0


def test_a_win_deleted_before_the_seal_is_missing_and_not_a_forgery(site):
    day = Day(site, wins=1).close()
    record = day.record()
    delete_win(site, day.games[0], day.players[0])
    seal = day.seal()

    for files in ([record], [record, seal], [record["receipt"]]):
        assert verdict(site, *files) == "missing"


def test_a_saved_receipt_shows_a_game_that_was_rewritten_and_signed_anew(site, tmp_path, player):
    game = player.win()
    receipt = game["receipt"]
    rewrite(site, game["id"], lambda history: [event._replace(at=event.at - 1) for event in history])
    with site.database.reading() as connection:
        history = events.read(connection, game["id"])
    anew = Record(game["id"], history, sign(Ed25519PrivateKey.generate(), game["id"], history[-1]))
    record = json.loads(write_record(anew))

    assert verdict(site, receipt) == "missing"
    assert list(upload(site, record, receipt)) == ["same_ending"]
    assert [verify(site, tmp_path, record, receipt=kept)[0] for kept in (None, receipt)] == [0, 1]


def test_a_game_that_is_damaged_here_leaves_its_saved_files_sound(site, player):
    game = player.win()
    record = ok(player.get(f"/games/{game['id']}/record"))
    with site.without_triggers():
        site.sql("UPDATE events SET at = at - 1 WHERE stream = :id AND version = 40", id=game["id"])

    assert verdict(site, record) == verdict(site, record["receipt"]) == "missing"


def test_a_seal_cut_from_the_chain(site):
    seal = Day(site, wins=0).close().seal()
    erase(site, "seals")

    assert verdict(site, seal) == "missing"
    assert found_by_check(site).startswith("seal:canfield:2027-03-10: ")
