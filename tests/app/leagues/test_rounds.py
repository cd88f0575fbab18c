import csv
import io
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from app.rounds import round as round_module
from replay import chain, read_record, rewound, verify
from tests.app.leagues.club import HOUR, LINE
from tests.app.site import ok, problem


def places(rows, *figures):
    return [(row["rank"], row["player"]["name"], *(row[name] for name in figures)) for row in rows]


def test_a_rounds_deal_is_secret_even_from_its_organiser_committed_to_and_winnable(site, club, monkeypatch):
    monkeypatch.setattr(round_module, "PAR_SECONDS", 0.05)
    times = {"opens_at": "2027-03-10t14:00:00+01:00", "closes_at": "2027-03-10T13:30:00Z"}
    made = ok(club.organiser.post(f"{club.path}/rounds", **times), 201)
    path = f"{club.path}/rounds/1"
    assert made.items() >= {"number": 1, "variant": "triple-canfield", "undo": True, "seed": None}.items()
    assert (
        problem(club.organiser.post(f"{path}/games"), 403, "embargoed")["opens_at"] == "2027-03-10T13:00:00Z"
    )

    site.clock.set("2027-03-10T13:29:59.999Z")
    assert club.organiser.get(f"{club.path}/rounds").json["items"] == [made]
    site.clock.advance(1)
    seed = club.organiser.get(path).json["seed"]
    assert made["commitment"] == sha256(f"triple-canfield:{club.id}:1:{seed}".encode()).hexdigest()
    assert "closed" in problem(club.organiser.post(f"{path}/games"), 403, "forbidden")["detail"]


def test_times_that_make_no_round_are_refused_with_the_cause(club):
    for field, times in (
        ("closes_at", {"closes_at": "2027-03-11T12:00:00"}),
        ("closes_at", {"closes_at": "2027-03-10T11:00:00Z"}),
        ("closes_at", {"closes_at": "2099-01-01T00:00:00Z"}),
        ("closes_at", {"opens_at": "2027-03-12T00:00:00Z", "closes_at": "2027-03-11T00:00:00Z"}),
        ("opens_at", {"opens_at": 5, "closes_at": "2027-03-11T00:00:00Z"}),
    ):
        assert (
            field
            in problem(club.organiser.post(f"{club.path}/rounds", **times), 422, "invalid_request")["errors"]
        )
    for number in ("0", "1", "x", "²", "9" * 5000):
        problem(club.organiser.get(f"{club.path}/rounds/{number}"), 404, "not_found")


@pytest.mark.both_databases
def test_a_seat_has_one_game_of_a_round_whoever_holds_it(club):
    path, member = club.set_round(), club.member()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: member.post(f"{path}/games"), range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    resigned = member.act(answers[0].json, "resign")
    assert ok(member.post(f"{path}/games")) == resigned

    heir = club.member(seat=club.seat(member))
    problem(heir.post(f"{path}/games"), 403, "forbidden")
    assert len(club.leaderboard(path)) == 1


@pytest.mark.slow
def test_the_leaderboard_has_every_attempt_as_it_stood_at_the_close_and_standings_add_up(site, club):
    first, second = club.set_round(), club.set_round(hours=3)
    slow, quick, late, idle, scout = map(club.member, ("Slow", "Quick", "Late", "=1+1", "Scout"))
    club.play(slow, first, ms_a_move=2000)
    club.play(quick, first)
    unfinished = club.play(late, first, LINE[:-2])
    for player in (idle, scout):
        club.play(player, first, [])
    club.play(slow, second)
    club.remove(scout)
    assert {row["points"] for row in slow.get(f"{club.path}/standings").json["items"]} == {0}

    site.clock.advance(HOUR)
    assert late.move(unfinished, LINE[-2:])["status"] == "won"
    club.member("Heir", seat=club.seat(quick))
    for _ in ("as written", "as rebuilt"):
        rows = club.leaderboard(first)
        assert places(rows[:3], "won", "home", "points") == [
            (1, "Quick", True, 52, 5),
            (2, "Slow", True, 52, 4),
            (3, "Late", False, 50, 3),
        ]
        assert sorted(places(rows[3:], "home", "points", "removed")) == [
            (4, "=1+1", 1, 1, False),
            (4, "Scout", 1, 1, True),
        ]
        assert [site.run(command).exit_code for command in ("check", "rebuild")] == [0, 0]

    assert places(slow.get(f"{club.path}/standings").json["items"], "points", "played", "won") == [
        (1, "Heir", 5, 1, 1),
        (2, "Slow", 4, 1, 1),
        (3, "Late", 3, 1, 0),
        (4, "=1+1", 1, 1, 0),
        (4, "Scout", 1, 1, 0),
        (6, "Organiser", 0, 0, 0),
    ]
    sheet = list(csv.DictReader(io.StringIO(slow.get(f"{club.path}/standings.csv").data.decode("utf-8-sig"))))
    assert [(row["player"], row["points"]) for row in sheet[2:4]] == [("Late", "3"), ("'=1+1", "1")]
    assert slow.get("/daily/canfield").json["streak"] == {"current": 0, "best": 0}


def test_a_member_is_told_of_an_open_round_until_their_game_has_ended(site, club):
    def waiting():
        return [
            (each["number"], each["begun"])
            for each in club.organiser.get("/players/me").json["waiting_rounds"]
        ]

    path = club.set_round()
    club.set_round(hours=3, opens_at="2027-03-10T14:00:00Z")
    assert waiting() == [(1, False)]
    game = club.play(club.organiser, path, [])
    assert waiting() == [(1, True)]
    club.organiser.act(game, "resign")
    assert waiting() == []
    site.clock.advance(2 * HOUR)
    assert waiting() == [(2, False)]


def test_a_round_without_undo_refuses_a_rewind_and_its_audit_fails_one(site, club):
    player = club.organiser
    game = club.play(player, club.set_round(undo=False), LINE[:3])
    assert (game["can_undo"], game["undo_allowed"]) == (False, False)
    site.clock.advance(HOUR)
    for action, body in (("undo", {}), ("undo", {"to": 1}), ("redo", {}), ("rescue", {})):
        problem(player.ask(game, action, **body), 403, "forbidden")

    answer = player.get(f"/games/{game['id']}/record")
    record = read_record(answer.data)
    assert (answer.json["format_version"], verify(record).valid) == (2, True)
    forged = [*record.events, *chain(record.game, [rewound(1)], 0, record.events[-1])]
    assert [check.name for check in verify(record._replace(events=forged)).checks if not check.ok] == [
        "no_undo"
    ]


@pytest.mark.slow
def test_after_the_close_members_alone_replay_audit_and_contest_and_organisers_rule(site, club):
    path, winner, rival, outsider = (
        club.set_round(),
        club.member("Winner"),
        club.member("Rival"),
        site.moderator(),
    )
    club.play(winner, path)
    club.play(rival, path, LINE[:9])
    slug = club.leaderboard(path)[0]["replay"]
    problem(club.organiser.get(f"/replays/{slug}"), 403, "embargoed")
    site.clock.advance(HOUR)

    assert ok(rival.get(f"/replays/{slug}/audit"))["valid"]
    assert not rival.get(f"/replays/{slug}/record").cache_control.public
    contest = ok(rival.post(f"/replays/{slug}/contests", reason="Why?"), 201)
    rulings = f"/contests/{contest['id']}/rulings"
    assert contest["round"] == {"league": club.id, "number": 1}
    assert winner.get("/contests", league=club.id).json["items"][0]["id"] == contest["id"]
    for refusal in (
        *(outsider.get(f"/replays/{slug}{read}") for read in ("", "/frames", "/record", "/audit")),
        outsider.post(f"/replays/{slug}/contests", reason="Why?"),
        outsider.get(f"/contests/{contest['id']}"),
        outsider.get("/contests", league=club.id),
        outsider.post(rulings, decision="void", reason="So."),
    ):
        problem(refusal, 404, "not_found")
    assert (
        outsider.get("/contests").json["items"] == outsider.get("/contests", replay=slug).json["items"] == []
    )
    for page in (f"/r/{slug}", f"/r/{slug}/audit", f"/contests/{contest['id']}"):
        assert site.app.test_client().get(page).status_code == 404

    problem(club.member().post(rulings, decision="void", reason="So."), 403, "forbidden")
    ok(club.organiser.post(rulings, decision="void", reason="So."), 201)
    assert places(club.leaderboard(path), "void", "points") == [
        (1, "Rival", False, 2),
        (2, "Winner", True, 0),
    ]
    assert site.run("check").exit_code == 0
