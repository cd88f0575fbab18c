"""Games, points and contests belong to a seat, whoever holds it."""

import json
import random
from collections import Counter

import pytest

from replay.proof.files import examine_files, files_from
from tests.app.leagues.club import HOUR, LINE
from tests.app.site import ok, problem


def lose_seat(club, member, how):
    seat = club.seat(member)
    if how == "handed over":
        club.member(seat=seat)
    elif how == "left":
        assert member.delete(f"{club.path}/seats/{seat}").status_code == 204
    else:
        club.remove(member)


@pytest.mark.parametrize("how", ["removed", "left", "handed over"])
def test_a_game_stops_counting_when_its_player_loses_the_seat_and_every_proof_agrees(site, club, how):
    path, member = club.set_round(), club.member()
    game = club.play(member, path, LINE[:-2])
    assert [seat["playing"] for seat in ok(member.get(club.path))["seats"]] == [False, True]
    lose_seat(club, member, how)

    for action, body in (
        ("moves", {"moves": LINE[-2:-1]}),
        ("steps", {"steps": [{"to": 1}]}),
        ("finish", {}),
    ):
        assert "no longer hold" in problem(member.ask(game, action, **body), 403, "forbidden")["detail"]
    site.clock.advance(HOUR)
    assert member.move(game, LINE[-2:])["status"] == "won"

    (place,) = club.leaderboard(path)
    seal, record = ok(club.organiser.get(f"{path}/seal")), member.get(f"/games/{game['id']}/record")
    assert (
        (place["won"], place["home"])
        == (seal["results"][0]["won"], seal["results"][0]["home"])
        == (False, 50)
    )
    assert ok(club.organiser.get(f"/replays/{place['replay']}/audit"))["valid"]
    assert examine_files(files_from([json.loads(record.data), seal]), None).valid
    assert site.run("check").exit_code == 0


def test_a_member_who_was_removed_by_mistake_plays_on_once_they_are_back(club):
    path, member = club.set_round(), club.member()
    game = club.play(member, path, LINE[:-2])
    club.remove(member)
    ok(member.post("/memberships", code=club.invite()), 201)

    member.play_out(game, LINE[-2:])
    assert club.leaderboard(path)[0]["won"]


def test_a_second_seat_is_merged_into_the_old_one_and_only_a_first_game_counts(site, club):
    lost, rival = club.member("Lost"), club.member("Rival")
    old, both, begun = club.seat(lost), club.set_round(), club.set_round(hours=2)
    club.play(lost, both, ["s"]), club.play(rival, both, LINE[:40])
    again = club.member("Again")
    club.play(again, both)
    site.clock.advance(HOUR)
    assert club.standings()[0]["player"]["name"] == "Again"
    game, code = club.play(again, begun, LINE[:9]), club.invite(seat=old)
    problem(again.post("/memberships", code=code), 403, "forbidden")
    assert ok(again.post("/memberships", code=code, give_up_seat=True), 201)["your_seat"] == old

    assert ok(again.post(f"{begun}/games"))["id"] == again.move(game, LINE[9:10])["id"]
    problem(club.member("Third browser", seat=old).post(f"{begun}/games"), 403, "forbidden")
    site.clock.advance(HOUR)
    assert [(row["won"], row["points"], row["counts_for"]) for row in club.leaderboard(both)[1:]] == [
        (False, 2, old),
        (True, 0, None),
    ]
    assert [
        (row["player"]["name"], row["points"], row["played"], row["won"]) for row in club.standings()
    ] == [("Third browser", 3, 2, 0), ("Rival", 3, 1, 0), ("Organiser", 0, 0, 0)]
    assert site.run("check").exit_code == 0


def test_a_hand_over_to_the_wrong_member_is_undone_with_nothing_lost(site, club):
    right, wrong, path = club.member(), club.member(), club.set_round()
    seats = [club.seat(right), club.seat(wrong)]
    club.play(wrong, path, LINE[:40])
    ok(wrong.post("/memberships", code=club.invite(seat=seats[0]), give_up_seat=True), 201)
    ok(right.post("/memberships", code=club.invite(seat=seats[0])), 201)
    ok(wrong.post("/memberships", code=club.invite()), 201)

    club.play(right, path, [])
    site.clock.advance(HOUR)
    assert [(row["seat"], row["points"]) for row in club.standings()[:2]] == [(seats[1], 2), (seats[0], 1)]


@pytest.mark.both_databases
def test_a_game_dealt_while_seats_are_merged_passes_check_and_counts_once(site, club):
    path, old, again = club.set_round(), club.seat(club.member()), club.member()
    code = club.invite(seat=old)

    def merge_and_play():
        ok(again.post("/memberships", code=code, give_up_seat=True), 201)
        ok(again.post(f"{path}/games"), 201)

    with site.before_the_next_write(merge_and_play):
        again.post(f"{path}/games")
    site.clock.advance(HOUR)

    assert [row["counts_for"] for row in club.leaderboard(path)] == [old, None]
    assert site.run("check").exit_code == 0


def test_a_player_whose_seat_was_handed_on_gets_no_second_game_in_a_new_one(club):
    path, member = club.set_round(), club.member()
    club.play(member, path, [])
    lose_seat(club, member, "handed over")
    ok(member.post("/memberships", code=club.invite()), 201)

    assert (ok(member.get(path))["barred"], member.get("/players/me").json["waiting_rounds"]) == (True, [])
    assert "another seat" in problem(member.post(f"{path}/games"), 403, "forbidden")["detail"]


def test_an_organiser_who_loses_the_seat_keeps_no_hand_over_link_to_another_seat(site, club):
    theirs, plain = club.invite(seat=club.seat(club.member())), club.invite()
    club.member(seat=club.seat(club.organiser))

    problem(club.organiser.post("/memberships", code=theirs), 404, "not_found")
    ok(site.player().post("/memberships", code=plain), 201)


@pytest.mark.slow
def test_a_win_in_a_merged_seat_belongs_to_whoever_holds_the_seat_later(site, club):
    path, again, rival, office = club.set_round(), club.member(), club.member(), club.seat(club.organiser)
    club.play(again, path)
    site.clock.advance(HOUR)
    ok(again.post("/memberships", code=club.invite(seat=office), give_up_seat=True), 201)
    club.organiser = again
    club.organiser = heir = club.member(seat=office)
    contest = ok(rival.post(f"/replays/{club.leaderboard(path)[0]['replay']}/contests", reason="Why?"), 201)

    news = heir.get("/players/me").json
    assert ([notice["id"] for notice in news["contests"]], news["duties"]) == ([contest["id"]], [])
    problem(
        heir.post(f"/contests/{contest['id']}/rulings", decision="stands", reason="So."), 403, "forbidden"
    )


def test_a_removed_seat_can_be_handed_over_and_its_old_holder_can_join_anew(club):
    wrong_person = club.member()
    seat = club.seat(wrong_person)
    club.remove(wrong_person)

    assert club.seat(club.member(seat=seat)) == seat
    assert ok(wrong_person.post("/memberships", code=club.invite()), 201)["your_seat"] != seat


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_however_seats_change_hands_no_player_and_no_seat_has_two_games_of_a_round(site, club, seed):
    chance, players = random.Random(seed), [site.player() for _ in range(4)]
    paths, own = [club.set_round() for _ in range(3)], club.seat(club.organiser)
    for _ in range(40):
        league, player = ok(club.organiser.get(club.path)), chance.choice(players)
        seat = chance.choice(
            [None, *(each["id"] for each in league["seats"] + league["former_seats"] if each["id"] != own)]
        )
        if seat and chance.random() < 0.2:
            club.organiser.delete(f"{club.path}/seats/{seat}")
        else:
            assert (
                player.post("/memberships", code=club.invite(seat=seat), give_up_seat=True).status_code < 300
            )
        chance.choice(players).post(f"{chance.choice(paths)}/games")

    site.clock.advance(HOUR)
    earned = Counter()
    for rows in map(club.leaderboard, paths):
        assert len(rows) == len({row["seat"] for row in rows}) == len({row["player"]["id"] for row in rows})
        counting = [row for row in rows if row["counts_for"]]
        assert len(counting) == len({row["counts_for"] for row in counting})
        earned.update({row["counts_for"]: row["points"] for row in counting})
    assert earned.total() > 2
    assert {row["seat"]: row["points"] for row in club.standings() if row["played"]} == earned
    assert site.run("check").exit_code == 0


@pytest.mark.slow
def test_a_contest_follows_its_seats_through_a_hand_over(site, club):
    path, winner, rival = club.set_round(), club.member(), club.member()
    for player in (winner, rival):
        club.appoint(player)
    club.play(winner, path)
    site.clock.advance(HOUR)
    win = f"/replays/{club.leaderboard(path)[0]['replay']}"
    heir = club.member(seat=club.seat(winner))
    assert ok(heir.get(f"{win}/contests/preview")) == {"own": True, "last_judge": False}
    contest = f"/contests/{ok(rival.post(f'{win}/contests', reason='Why?'), 201)['id']}"
    rivals_heir = club.member(seat=club.seat(rival))

    assert [notice["answered"] for notice in heir.get("/players/me").json["contests"]] == [False]
    assert [duty["contests"] for duty in club.organiser.get("/players/me").json["duties"]] == [1]
    for party in (heir, rivals_heir):
        assert not ok(party.get(contest))["may_rule"]
        problem(party.post(f"{contest}/rulings", decision="stands", reason="So."), 403, "forbidden")
    assert not ok(rivals_heir.post(f"{win}/contests", reason="Again"))["saved"]
    assert ok(club.organiser.get(f"{win}/contests/preview")) == {"own": False, "last_judge": True}
    ok(club.organiser.post(f"{contest}/rulings", decision="void", reason="So."), 201)
    answered = ok(heir.post(f"{win}/contests", reason="It was fair."))
    told = [ok(each.get("/players/me"))["complaints"] for each in (rivals_heir, rival, heir)]
    assert [[notice["status"] for notice in each] for each in told] == [["void"], [], []]
    assert ([each["answer"] for each in answered["statements"]], answered["awaits_ruling"]) == (
        [False, True],
        True,
    )
    assert not ok(club.organiser.post(f"{win}/contests", reason="Nor I."))["has_judge"]
    assert site.run("check").exit_code == 0
