from concurrent.futures import ThreadPoolExecutor

import pytest

from app.leagues import commands, decisions, schedule
from tests.app.leagues.club import HOUR, Club
from tests.app.site import ok, problem
from tests.app.valid_requests import every_route


def roster(club):
    return [
        (seat["player"]["name"], seat["organiser"]) for seat in club.organiser.get(club.path).json["seats"]
    ]


def test_an_invitation_seats_one_player_however_its_link_is_pasted(site, club):
    invitation = ok(club.organiser.post(f"{club.path}/invitations"), 201)
    guest, late = site.player("Guest"), site.player()
    assert invitation["url"] == f"http://localhost/join#{invitation['code']}"
    assert ok(site.visitor().post("/invitations/lookup", code=invitation["code"])) == {
        "league": {"id": club.id, "name": "The Office"},
        "seat_of": None,
        "playing": False,
        "group": False,
    }
    ok(club.organiser.post("/memberships", code=invitation["code"]))  # a member uses none up

    joined = ok(guest.post("/memberships", code=f" {invitation['url'].upper()}\r\n"), 201)
    assert roster(club) == [("Organiser", True), ("Guest", False)]
    assert guest.get("/leagues").json["items"] == [joined]
    for code in (invitation["code"], "", "x" * 48, club.id):
        assert "invitation" in problem(late.post("/memberships", code=code), 404, "not_found")["detail"]
    assert invitation["code"] not in str(site.sql("SELECT * FROM events"))


@pytest.mark.both_databases
def test_of_players_racing_for_an_invitation_one_gets_it(site, club):
    code, players = club.invite(), [site.player() for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        statuses = pool.map(lambda player: player.post("/memberships", code=code).status_code, players)

    assert sorted(statuses) == [201] + [404] * 4


def test_to_anyone_but_its_members_a_league_and_all_under_it_is_not_found(site, club):
    club.set_round()
    former = club.member()
    values = {"league_id": [club.id], "seat_id": [club.seat(former)], "number": ["1"]}
    values["player_id"] = [club.organiser.id]
    values["closes_at"] = values["opens_at"] = ["2027-04-01T00:00:00Z"]
    club.remove(former)

    routes = [route for route in every_route(site.app) if route.path.startswith("/api/v1/leagues/")]
    assert len(routes) >= 25
    for stranger in (site.visitor(), site.moderator(), former):
        for route in routes:
            path, body = next(route.requests(values))
            problem(stranger.send(route.method, path.removeprefix("/api/v1"), json=body), 404, "not_found")


def test_only_organisers_run_a_league_and_it_always_has_one(club):
    member, own = club.member("Member"), f"{club.path}/seats/{club.seat(club.organiser)}"
    theirs = f"{club.path}/seats/{club.seat(member)}"
    for refusal in (
        member.post(f"{club.path}/invitations"),
        member.post(f"{club.path}/rounds", closes_at="2027-04-01T00:00:00Z"),
        member.send("PATCH", club.path, json={"name": "Mine"}),
        member.send("PATCH", theirs, json={"organiser": True}),
        member.delete(own),
        club.organiser.delete(own),
        club.organiser.send("PATCH", own, json={"organiser": False}),
    ):
        problem(refusal, 403, "forbidden")

    club.appoint(member)
    code = club.invite()
    ok(member.send("PATCH", own, json={"organiser": False}))
    assert roster(club) == [("Organiser", False), ("Member", True)]
    problem(club.site.player().post("/memberships", code=code), 404, "not_found")


def test_every_member_sees_every_change_of_the_roster(club):
    member, scout = club.member("Member"), club.member("Scout")
    club.remove(scout)
    heir = club.member("Heir", seat=club.seat(member))

    changes = ok(heir.get(f"{club.path}/changes"))["items"]
    assert [(each["kind"], each["player"]["name"], (each["by"] or {}).get("name")) for each in changes] == [
        ("handed_over", "Heir", "Organiser"),
        ("removed", "Scout", "Organiser"),
        ("joined", "Scout", "Organiser"),
        ("joined", "Member", "Organiser"),
        ("founded", "Organiser", None),
    ]
    assert [each["replaced"] for each in changes] == [{"id": member.id, "name": "Member"}, *[None] * 4]
    assert (member.get("/leagues").json["items"], club.site.run("check").exit_code) == ([], 0)


def test_a_member_who_leaves_shows_as_left_and_can_have_the_seat_back(site, club):
    member = club.member("Member")
    seat = club.seat(member)
    club.play(member, club.set_round(), ["s"])
    site.clock.advance(HOUR)
    assert member.delete(f"{club.path}/seats/{seat}").status_code == 204

    assert club.standings()[0].items() >= {"seat": seat, "removed": True, "left": True, "points": 1}.items()
    assert ok(club.organiser.get(f"{club.path}/changes"))["items"][0]["kind"] == "left"
    assert ok(member.post("/memberships", code=club.invite()), 201)["your_seat"] == seat
    assert club.standings()[0].items() >= {"removed": False, "left": False}.items()


@pytest.mark.slow
def test_a_name_is_reset_in_one_league_alone_and_its_member_chooses_another(site, club):
    member, other = club.member("Rude"), Club(site)
    ok(member.post("/memberships", code=other.invite()), 201)
    path, seat = club.set_round(), f"{club.path}/seats/{club.seat(member)}"
    club.play(member, path)
    site.clock.advance(HOUR)
    slug = club.leaderboard(path)[0]["replay"]
    contest = ok(club.organiser.post(f"/replays/{slug}/contests", reason="Why?"), 201)["id"]
    problem(member.delete(f"{seat}/name"), 403, "forbidden")
    assert club.organiser.delete(f"{seat}/name").status_code == 204

    reads = [club.path + part for part in ("", "/changes", "/standings", "/standings.csv")]
    reads += [f"{path}/leaderboard", f"/replays/{slug}", f"/contests/{contest}"]
    assert [read for read in reads if "Rude" in club.organiser.get(read).text] == []
    assert all("Rude" in member.get(elsewhere).text for elsewhere in ("/players/me", other.path))
    assert ok(member.get(club.path))["your_name_was_reset"]
    problem(club.organiser.send("PATCH", seat, json={"name": "Worse"}), 403, "forbidden")
    tag = member.get(f"{path}/leaderboard").headers["ETag"]
    assert not ok(member.send("PATCH", seat, json={"name": " Polite "}))["your_name_was_reset"]
    assert [read for read in reads if "Polite" not in club.organiser.get(read).text] == []
    assert member.get(f"{path}/leaderboard").headers["ETag"] != tag
    member.delete("/players/me")
    assert site.sql("SELECT * FROM league_names") == []


def test_a_closed_league_is_read_but_not_changed_until_it_is_reopened(site, club):
    member, code = club.member("Member"), club.invite()
    club.play(member, club.set_round(), ["s"])
    site.clock.advance(HOUR)
    coming = club.set_round()
    problem(member.send("PATCH", club.path, json={"closed": True}), 403, "forbidden")
    assert ok(club.organiser.send("PATCH", club.path, json={"closed": True}))["closed"]

    assert (ok(member.get(coming))["cancelled"], member.get("/players/me").json["waiting_rounds"]) == (
        True,
        [],
    )
    assert club.champions() == [["Member"]]
    for refusal in (
        site.player().post("/memberships", code=code),
        club.organiser.post(f"{club.path}/invitations"),
        club.organiser.post(f"{club.path}/seasons", name="More"),
        club.organiser.delete(f"{club.path}/rounds/1"),
    ):
        assert "closed" in problem(refusal, 403, "forbidden")["detail"]
    ok(club.organiser.send("PATCH", club.path, json={"closed": False}))
    ok(site.player().post("/memberships", code=code), 201)


def test_the_last_member_can_leave_a_closed_league_whose_texts_then_go(site, club):
    club.invite(label="Grandmother")
    club.begin_season("Spring")
    ok(club.organiser.send("PATCH", club.path, json={"closed": True}))

    assert club.organiser.delete(f"{club.path}/seats/{club.seat(club.organiser)}").status_code == 204
    assert site.sql("SELECT * FROM texts") == []


def test_a_leagues_name_is_in_no_event_and_goes_when_replaced_or_with_its_last_member(site):
    club = Club(site, " <b>Ōkami</b> ")
    member = club.member()
    assert member.get(club.path).json["name"] == "<b>Ōkami</b>"
    assert "kami" not in str(site.sql("SELECT * FROM events"))

    ok(club.organiser.send("PATCH", club.path, json={"name": "Plain"}))
    club.organiser.delete("/players/me")
    assert site.sql("SELECT text FROM texts") == [("Plain",)]
    seats = ok(member.send("PATCH", f"{club.path}/seats/{club.seat(member)}", json={"organiser": True}))[
        "seats"
    ]
    assert [(seat["player"]["name"] is None, seat["organiser"]) for seat in seats] == [
        (True, True),
        (False, True),
    ]
    member.delete("/players/me")
    assert site.sql("SELECT text FROM texts") == []


def test_each_limit_is_stated_when_it_is_met(site, club, monkeypatch):
    club.set_round()
    code = club.invite()
    for limit in ("MAX_SEATS", "MAX_INVITATIONS"):
        monkeypatch.setattr(decisions, limit, 1)
    for limit in ("MAX_ROUNDS", "MAX_SEASONS"):
        monkeypatch.setattr(schedule, limit, 1)
    monkeypatch.setattr(commands, "MAX_LEAGUES", 1)

    for refusal, what in (
        (site.player().post("/memberships", code=code), "seats"),
        (club.organiser.post(f"{club.path}/invitations"), "unused invitations"),
        (club.organiser.post(f"{club.path}/rounds", closes_at="2027-04-01T00:00:00Z"), "rounds"),
        (club.organiser.post(f"{club.path}/seasons", name="Two"), "seasons"),
        (club.organiser.post("/leagues", name="Another"), "leagues"),
    ):
        assert f"at most 1 {what}" in problem(refusal, 403, "forbidden")["detail"]
