"""What a league's tables cost, and how they are paged and polled."""

from unittest.mock import patch

import pytest
from sqlalchemy.exc import TimeoutError as TimedOut

from app.infrastructure.store import events
from app.leagues import points
from tests.app.leagues.club import HOUR, LINE
from tests.app.seals.day import Day, play
from tests.app.site import ok, problem


@pytest.fixture
def ranked(monkeypatch):
    """The numbers of the rounds whose attempts are read."""
    numbers, real = [], points.attempts_at
    monkeypatch.setattr(points, "attempts_at", lambda *args: numbers.append(args[2]) or real(*args))
    return numbers


def enter(member, path, moves):
    return play(member, ok(member.post(f"{path}/games"), 201), moves)


@pytest.mark.slow
def test_a_closed_round_is_ranked_once_and_again_only_after_a_ruling(site, club, ranked):
    winner, other, paths = club.member("Winner"), club.member("Other"), [club.set_round() for _ in range(2)]
    for path in paths:
        enter(winner, path, LINE)
        enter(other, path, ["s"])
    site.clock.advance(HOUR)
    assert club.points() == {"Winner": 4, "Other": 2, "Organiser": 0}
    site.restart()
    assert (club.points()["Winner"], ranked) == (4, [1, 2])

    contest = ok(
        other.post(f"/replays/{club.leaderboard(paths[1])[0]['replay']}/contests", reason="Why?"), 201
    )
    for decision, expected in (("void", (2, 3)), ("stands", (4, 2))):
        ok(club.organiser.post(f"/contests/{contest['id']}/rulings", decision=decision, reason="So."), 201)
        ranked.clear()
        assert (club.points()["Winner"], club.points()["Other"], ranked) == (*expected, [2])


def test_standings_are_read_while_nothing_can_be_written(site, club):
    enter(club.organiser, club.set_round(), ["s"])
    site.clock.advance(HOUR)
    site.parts.background.run_once()

    with patch.object(site.database, "writing", side_effect=TimedOut):
        assert club.points() == {"Organiser": 1}


def test_check_finds_a_stored_result_that_was_edited_and_rebuild_drops_it(site, club):
    enter(club.organiser, club.set_round(), ["s"])
    site.clock.advance(HOUR)
    assert club.points() == {"Organiser": 1}
    site.sql("UPDATE round_results SET scores = replace(scores, ', 1,', ', 9,')")

    assert "round_results has other points for its round 1" in site.run("check").stdout
    assert [site.run(command).exit_code for command in ("rebuild", "check")] == [0, 0]
    assert club.points() == {"Organiser": 1}


def test_pages_repeat_and_miss_no_row_however_the_rows_move_between_them(site, club):
    path, members = club.set_round(), [club.member(name) for name in "ABCD"]
    games = [
        enter(member, path, LINE[:moves]) for member, moves in zip(members, (150, 120, 90, 60), strict=True)
    ]
    first = ok(club.organiser.get(f"{path}/leaderboard", limit=2))
    members[0].act(games[0], "undo", to=1)
    play(members[1], games[1], LINE[120:])
    play(members[3], games[3], LINE[60:160])
    second = ok(club.organiser.get(f"{path}/leaderboard", limit=2, after=first["next"]))

    assert [row["player"]["name"] for row in first["items"] + second["items"]] == list("ABDC")
    assert second["next"] is None
    for cursor in ("", "seats-", "seats-g", "seats-" + "f" * 501, first["items"][0]["seat"]):
        problem(club.organiser.get(f"{path}/leaderboard", after=cursor), 422, "invalid_request")


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", ["day", "league"])
def test_a_poll_is_a_304_until_a_place_or_a_name_changes(site, club, kind):
    day = Day(site, wins=0)
    path, member = day.path if kind == "day" else club.set_round(), club.member()
    tag = member.get(f"{path}/leaderboard").headers["ETag"]

    def poll():
        return member.send("GET", f"{path}/leaderboard", headers={"If-None-Match": tag})

    for change in (
        lambda: enter(member, path, LINE),
        lambda: ok(member.send("PATCH", "/players/me", json={"name": "New"})),
    ):
        assert (poll().status_code, poll().data, poll().headers["ETag"]) == (304, b"", tag)
        change()
        assert poll().status_code == 200
        tag = poll().headers["ETag"]


@pytest.mark.slow
def test_a_poll_of_a_leagues_leaderboard_shows_a_contest_and_its_ruling(site, club):
    path, winner, rival = club.set_round(), club.member(), club.member()
    enter(winner, path, LINE)
    enter(rival, path, ["s"])
    site.clock.advance(HOUR)
    tags = [rival.get(f"{path}/leaderboard").headers["ETag"]]

    def marks():
        answer = rival.send("GET", f"{path}/leaderboard", headers={"If-None-Match": tags[-1]})
        tags.append(answer.headers["ETag"])
        return [place["contest"] for place in ok(answer)["items"]]

    slug = club.leaderboard(path)[0]["replay"]
    contest = ok(rival.post(f"/replays/{slug}/contests", reason="Why?"), 201)["id"]
    assert marks() == [{"id": contest, "status": "open"}, None]
    ok(club.organiser.post(f"/contests/{contest}/rulings", decision="stands", reason="So."), 201)
    assert marks() == [{"id": contest, "status": "stands"}, None]


@pytest.mark.slow
def test_a_leagues_poll_ranks_nothing_until_a_move_a_ruling_or_the_roster_changes_it(site, club, ranked):
    path, winner, other = club.set_round(), club.member(), club.member()
    enter(winner, path, LINE)
    game = enter(other, path, ["s"])

    def rule_void():
        site.clock.advance(HOUR)
        place = club.leaderboard(path)[0]
        contest = ok(other.post(f"/replays/{place['replay']}/contests", reason="Why?"), 201)
        ok(club.organiser.post(f"/contests/{contest['id']}/rulings", decision="void", reason="So."), 201)

    for change in (lambda: other.move(game, "s"), rule_void, lambda: club.remove(other)):
        asked = {"If-None-Match": club.organiser.get(f"{path}/leaderboard").headers["ETag"]}
        ranked.clear()
        assert (club.organiser.send("GET", f"{path}/leaderboard", headers=asked).status_code, ranked) == (
            304,
            [],
        )
        change()
        ok(club.organiser.send("GET", f"{path}/leaderboard", headers=asked))


@pytest.mark.slow
def test_check_reads_a_league_and_its_seal_as_often_however_many_games_it_has(site, club, monkeypatch):
    read, real = [], events.read
    monkeypatch.setattr(events, "read", lambda *args: read.append(args[1]) or real(*args))

    def reads_with(seats):
        path = club.set_round()
        for _ in range(seats):
            enter(club.member(), path, ["s"])
        site.clock.advance(HOUR)
        seal = ok(club.organiser.get(f"{path}/seal"))
        read.clear()
        assert site.run("check").exit_code == 0
        return read.count(f"league:{club.id}"), read.count(f"seal:canfield:{seal['round']}")

    assert reads_with(1) == reads_with(10)
