"""What an audit tells of a ranked win's circumstances, and whom it doesn't tell."""

import runpy
from pathlib import Path
from unittest.mock import patch

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import event

from app.audits import coach, deal_exposures
from app.infrastructure.ids import new_id
from app.infrastructure.problems import Problem
from replay import advise, deal, play
from tests.app.leagues.club import HOUR, Club
from tests.app.site import ok
from tests.vectors import winning_line

LINE = winning_line("canfield")
DAY = 24 * HOUR
THROUGH_THE_STOCK = ["s"] * 12


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(coach, "WAIT_SECONDS", 120)


def win(player, detour=()):
    game = player.daily()
    if detour:
        game = player.act(player.move(game, detour), "undo", to=1)
    return player.share(player.play_out(game, LINE))


def look(site, moves=THROUGH_THE_STOCK):
    scout = site.player()
    return scout, scout.move(scout.daily(), moves)


def evidence(viewer, slug):
    return ok(viewer.get(f"/replays/{slug}/audit"))["evidence"]


def upload(sender, record):
    return ok(sender.send("POST", "/audits", data=record, content_type="application/json"))


@pytest.mark.slow
def test_a_win_is_set_beside_par_and_the_other_wins_that_stand(site):
    site.stage_daily(line=LINE[:-5])
    slugs = [win(site.player(), ["s"] * draws) for draws in (12, 0, 1, 2, 3)]
    site.clock.advance(DAY)
    contest = ok(site.player().post(f"/replays/{slugs[1]}/contests", reason="Look."), 201)
    ok(site.moderator().post(f"/contests/{contest['id']}/rulings", decision="void", reason="So."), 201)

    assert evidence(site.visitor(), slugs[0]) == {
        "moves": len(LINE) + 12,
        "moves_taken_back": 12,
        "cards_hidden": 46,
        "cards_peeked": 34,
        "moves_after_close": 0,
        "ranked_win": {
            "par": len(LINE) - 5,
            "coach": {"won": True, "moves": len(LINE) - 5},
            "field": {"wins": 3, "median_moves": len(LINE) + 2, "fewest_moves": len(LINE) + 1},
            "player_age": "under an hour",
            "earlier_looks": 0,
        },
    }
    assert contest["audit"]["evidence"]["ranked_win"]["field"]["wins"] == 4


@pytest.mark.both_databases
def test_attempts_count_if_they_saw_most_of_the_deal_and_stopped_before_the_win_began(site, player):
    site.stage_daily()
    look(site, ["s"] * 7)  # under half
    resigns, late, goes_on, jumps_back = (look(site) for _ in range(4))
    jumps_back[0].act(jumps_back[1], "undo", to=1)
    practises = site.player()
    practises.act(practises.daily(), "resign")
    practises.move(practises.daily(), THROUGH_THE_STOCK)
    site.clock.advance(1000)
    slug = win(player)
    resigns[0].act(resigns[1], "resign")
    goes_on[0].move(goes_on[1], "s")
    look(site)
    site.clock.advance(DAY)
    late[0].move(late[1], "s")

    answer = site.visitor().get(f"/replays/{slug}/audit")
    assert answer.json["evidence"]["ranked_win"]["earlier_looks"] == 4
    assert [
        name for scout, game in (resigns, late) for name in (scout.id, game["id"]) if name in answer.text
    ] == []
    assert site.run("check").exit_code == 0


@pytest.mark.parametrize(
    ("hours", "age"), [(1, "under a day"), (24 * 7, "under a month"), (24 * 30, "a month or more")]
)
def test_a_players_age_is_in_round_figures_and_outlasts_their_tokens(site, player, hours, age):
    never_played = site.player()
    player.deal()
    site.clock.advance(hours * HOUR)
    site.stage_daily()
    slugs = win(player), win(never_played)
    player.delete("/players/me")
    site.clock.advance(DAY)

    assert [evidence(site.visitor(), slug)["ranked_win"]["player_age"] for slug in slugs] == [age, age]


def test_nothing_of_the_round_is_told_before_the_close_or_of_a_late_win(site, player):
    site.stage_daily()
    look(site)
    slug, slow = win(player), site.player()
    game = slow.daily()
    assert evidence(player, slug)["ranked_win"] is None
    site.clock.advance(DAY)
    late = evidence(player, slow.share(slow.move(game, LINE)))

    assert (late["ranked_win"], late["moves_after_close"]) == (None, len(LINE))


@pytest.mark.slow
def test_the_coach_plays_a_round_once_and_a_busy_solver_fails_no_audit(site, player):
    site.parts.dailies.publish("canfield", "2027-03-10", "1", LINE)
    site.parts.dailies.publish("canfield", "2027-03-11", "1", LINE)
    slug = win(player)
    site.clock.advance(DAY)
    board, made = deal("canfield", "1"), 0
    while moves := advise(board).moves:
        for move in moves:
            board, made = play(board, move), made + 1

    with patch.object(site.parts.long_work, "run", side_effect=Problem("busy", "Busy.")):
        assert evidence(player, slug)["ranked_win"]["coach"] is None
    assert evidence(player, slug)["ranked_win"]["coach"] == {"won": True, "moves": made}
    site.restart()
    with patch.object(site.parts.long_work, "run") as search:
        assert evidence(player, slug)["ranked_win"]["coach"] == {"won": True, "moves": made}
    search.assert_not_called()
    assert site.run("check").exit_code == 0


def test_a_leagues_figures_are_for_its_members_alone(site):
    club = Club(site)
    round_, first, second, quitter = club.set_round(undo=False), club.member(), club.member(), club.member()
    unfinished = quitter.share(club.play(quitter, round_, THROUGH_THE_STOCK))
    club.play(first, round_)
    slug = second.share(club.play(second, round_))
    site.clock.advance(HOUR)
    record = first.get(f"/replays/{slug}/record").data
    with patch.object(coach.Coach, "game_of", return_value=None):
        members = upload(first, record)
        strangers = [upload(sender, record) for sender in (site.visitor(), site.player())]
        club.organiser.delete(f"{club.path}/seats/{club.seat(second)}")
        removed = evidence(second, slug)

    ranked = members["evidence"]["ranked_win"]
    assert (members["valid"], ranked["field"]["wins"], ranked["earlier_looks"]) == (True, 1, 1)
    for audit in strangers:
        assert (audit["valid"], audit["evidence"]["ranked_win"], audit["signals"]) == (True, None, [])
        assert "score" not in [check["name"] for check in audit["checks"]]
    assert removed["ranked_win"] is None
    attempt = ok(first.get(f"/replays/{unfinished}/audit"))
    assert (attempt["valid"], attempt["evidence"]["ranked_win"]) == (True, None)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_databases_work_for_an_audit_does_not_grow_with_the_day(site, player):
    site.stage_daily()
    slug = win(player)
    site.clock.advance(DAY)
    (entry,) = site.sql("SELECT * FROM entries")
    steps = []
    event.listen(
        site.database.engine,
        "checkout",
        lambda connection, *_: connection.set_progress_handler(lambda: steps.append(1), 1),
    )

    def work_with(more):
        wins = [
            {**entry._asdict(), "game": new_id(), "player": new_id(), "replay": new_id()} for _ in range(more)
        ]
        day = {"variant": "canfield", "round": "2027-03-10"}
        rows = [{**day, "game": win["game"], "stopped_at": None} for win in wins]
        rows += [{**day, "game": new_id(), "stopped_at": at} for at in (1, site.clock()) for _ in range(more)]
        with site.database.writing() as connection:
            connection.execute(deal_exposures.entries.insert(), wins)
            connection.execute(deal_exposures.exposures.insert(), rows)
        steps.clear()
        ranked = evidence(player, slug)["ranked_win"]
        assert (ranked["earlier_looks"], ranked["field"]["wins"]) == (100, 100)
        return len(steps)

    small = work_with(150)
    assert 0 < work_with(3000) < small * 1.05


@pytest.mark.both_databases
def test_an_upgrade_finds_the_attempts_that_were_made_before_it(site, player):
    site.stage_daily()
    scout, game = look(site)
    scout.act(game, "undo", to=1)
    look(site, "s")
    win(player)
    _, damaged = look(site, "s")
    written = site.sql("SELECT * FROM looks ORDER BY game")
    site.sql("DROP TABLE looks")
    with site.without_triggers():
        site.sql("UPDATE events SET data = '[' WHERE stream = :id AND version = 2", id=damaged["id"])
    with site.database.writing() as connection, Operations.context(MigrationContext.configure(connection)):
        runpy.run_path(str(Path(__file__).parents[2] / "migrations/versions/0009_looks.py"))["upgrade"]()

    assert (len(written), site.sql("SELECT * FROM looks ORDER BY game")) == (2, written)
