"""Daily deals: making them, ranked games, the leaderboard and days in a row."""

import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from app.daily import deals
from app.rounds import round as round_
from replay import VARIANTS
from replay.solver.grading import grade
from tests.app.site import Site, ok, problem
from tests.vectors import winning_line

TODAY = "/daily/canfield/today"
LINE = winning_line("canfield")


@pytest.fixture
def quick_par(monkeypatch):
    monkeypatch.setattr(round_, "PAR_SECONDS", 0.05)


def dealt_days(site):
    return [
        row.stream for row in site.sql("SELECT stream FROM events WHERE type = 'committed' ORDER BY stream")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_deal_is_committed_to_proven_winnable_and_revealed_at_the_close(site, player, variant, quick_par):
    path = f"/daily/{variant}/2027-03-10"
    before = ok(player.get(f"/daily/{variant.upper()}/Today"))
    site.clock.set("2027-03-11T00:59:59.999Z")
    assert (before["seed"], before["closes_at"], player.get(path).json) == (
        None,
        "2027-03-11T01:00:00Z",
        before,
    )
    problem(player.get(f"{path}/grade"), 403, "embargoed")

    site.clock.advance(1)
    seed = player.get(path).json["seed"]
    with site.database.reading() as connection:
        line = deals.find(connection, variant, "2027-03-10").line
    assert ok(player.get(f"{path}/grade")) == {"difficulty": grade(variant, seed)}
    assert len(bytes.fromhex(seed)) == 16
    assert before["commitment"] == sha256(f"{variant}:2027-03-10:{seed}".encode()).hexdigest()
    assert (
        player.move(player.deal(variant, seed), line).items()
        >= {"status": "won", "moves": before["par"]}.items()
    )


def test_tomorrows_deal_is_hidden_until_midnight(site, player):
    site.stage_daily()

    site.clock.set("2027-03-10T23:59:59.999Z")
    for path in ("", "/leaderboard"):
        problem(player.get(f"/daily/canfield/2027-03-11{path}"), 404, "not_found")
    problem(player.post("/daily/canfield/2027-03-11/games"), 404, "not_found")
    assert [day["date"] for day in player.get("/daily/canfield", after="2099-01-01").json["items"]] == [
        "2027-03-10"
    ]
    site.clock.advance(1)
    assert [day["date"] for day in player.get("/daily/canfield").json["items"]] == [
        "2027-03-11",
        "2027-03-10",
    ]


def test_a_day_that_was_never_dealt_is_not_found(site):
    for path in ("canfield/2027-03-09", "canfield/2027-02-30", "canfield/20270310", "spider/today"):
        problem(site.visitor().get(f"/daily/{path}"), 404, "not_found")
    assert dealt_days(site) == []


@pytest.mark.both_databases
def test_nodes_that_each_make_a_deal_agree_on_the_first_stored(site, tmp_path, database_url):
    other = Site(tmp_path, database_url, site.clock)
    with ThreadPoolExecutor() as pool:
        racing = [(site, "1"), (other, "2")] * 4
        made = pool.map(lambda r: r[0].publish_daily("canfield", "2027-03-10", r[1], LINE), racing)
    other.close()

    assert len({deal.seed for deal in made}) == 1


@pytest.mark.both_databases
def test_racing_requests_make_one_ranked_game(site, player):
    site.stage_daily()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: player.post(f"{TODAY}/games"), range(8)))

    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert len({answer.json["id"] for answer in answers}) == len(player.get("/games").json["items"]) == 1


def test_only_the_first_game_is_ranked(site, player):
    site.stage_daily()
    first = player.daily()
    player.act(first, "resign")
    second = player.play_out(player.daily(), LINE)

    assert (first["ranked"], first["daily"], second["ranked"], second["status"]) == (
        True,
        "2027-03-10",
        False,
        "won",
    )
    assert player.get(f"{TODAY}/leaderboard").json == {"items": [], "next": None, "you": None}


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/Los_Angeles"])
def test_the_edges_of_the_day_are_in_utc_in_any_time_zone(site, zone, monkeypatch, request):
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
    site.clock.set("2027-03-10T23:59:59.999Z")
    site.stage_daily()
    in_time, too_late, after_midnight = site.player(), site.player(), site.player()
    games = [player.play_out(player.daily(), LINE[:-1], 0) for player in (in_time, too_late)]
    assert [(game["daily"], game["ranked"]) for game in games] == [("2027-03-10", True)] * 2

    site.clock.advance(1)
    assert not after_midnight.daily(date="2027-03-10")["ranked"]
    site.clock.set("2027-03-11T00:59:59.999Z")
    assert in_time.daily(date="2027-03-10")["id"] == games[0]["id"]
    in_time.move(games[0], LINE[-1:])
    site.clock.advance(1)
    assert too_late.daily(date="2027-03-10")["id"] != games[1]["id"]
    assert too_late.move(games[1], LINE[-1:])["status"] == "won"

    (entry,) = in_time.get("/daily/canfield/2027-03-10/leaderboard").json["items"]
    assert (entry["player"]["id"], entry["elapsed_ms"]) == (in_time.id, 3_600_000)
    assert site.run("check").exit_code == 0


def win(site, name, seconds, undos=0, idle_passes=0):
    player = site.player(name)
    game = player.move(player.daily(), ["s"] * 13 * idle_passes) if idle_passes else player.daily()
    for _ in range(undos):
        game = player.act(player.move(game, "s"), "undo")
    site.clock.advance(seconds * 1000)
    player.play_out(game, LINE, 0)
    return player


def test_the_leaderboard_ranks_by_moves_or_time_in_pages_with_the_players_own_place(site):
    site.stage_daily()
    players = {
        "slow": win(site, "slow", 900),
        "quick": win(site, "quick", 100, idle_passes=1),
        "undoer": win(site, "undoer", 200, undos=2),
        "first": win(site, "first", 500),
        "tied": win(site, "tied", 500),
    }

    def boards():
        for query, names in [
            ({}, "first tied slow undoer quick"),
            ({"by": "TIME"}, "quick undoer first tied slow"),
            ({"clean": "true"}, "first tied slow quick"),
            ({"by": "time", "clean": "true"}, "quick first tied slow"),
        ]:
            entries, cursor = [], {}
            while cursor is not None:
                page = ok(site.visitor().get(f"{TODAY}/leaderboard", limit=2, **query, **cursor))
                entries, cursor = entries + page["items"], page["next"] and {"after": page["next"]}
            assert [(entry["rank"], entry["player"]["name"]) for entry in entries] == list(
                enumerate(names.split(), 1)
            )
            for name, player in players.items():
                own = player.get(f"{TODAY}/leaderboard", limit=1, **query).json["you"]
                assert own == next((entry for entry in entries if entry["player"]["name"] == name), None)
            yield entries

    before = list(boards())
    assert before[0][3].items() >= {"moves": 167, "elapsed_ms": 200_000, "rewinds": 2}.items()
    assert site.run("rebuild").exit_code == 0
    assert list(boards()) == before


def test_a_win_keeps_its_link_and_its_place_when_its_player_is_deleted(site, player):
    site.stage_daily()
    game = player.daily()
    own_link = player.share(game)
    player.play_out(game, LINE)
    assert player.delete(f"/games/{game['id']}/share").status_code == 204
    problem(player.delete(f"/games/{game['id']}/share"), 403, "forbidden")
    player.delete("/players/me")
    site.clock.advance(86_400_000)

    visitor = site.visitor()
    (entry,) = visitor.get("/daily/canfield/2027-03-10/leaderboard").json["items"]
    assert entry["player"] == {"id": player.id, "name": None}
    assert visitor.get(f"/replays/{entry['replay']}/record").cache_control.public
    problem(visitor.get(f"/replays/{own_link}"), 404, "not_found")


def test_a_streak_is_days_won_in_a_row_and_today_does_not_break_it(site, player):
    def streak():
        return tuple(player.get("/daily/canfield").json["streak"].values())

    site.clock.set("2027-03-07T12:00:00Z")
    for day in range(8, 14):
        site.publish_daily("canfield", f"2027-03-{day:02}", "1", LINE)
    for day, before, after in ((8, (0, 0), (1, 1)), (9, (1, 1), (2, 2)), (11, (0, 2), (1, 2))):
        site.clock.set(f"2027-03-{day:02}T12:00:00Z")
        assert streak() == before
        player.play_out(player.daily(), LINE)
        assert streak() == after
    days = player.get("/daily/canfield").json["items"]
    assert [day["game"] and day["game"]["status"] for day in days] == ["won", None, "won", "won"]


def test_a_streak_holds_in_the_last_hour_while_yesterdays_game_can_extend_it(site, player):
    for day in (10, 11, 12, 13):
        site.publish_daily("canfield", f"2027-03-{day}", "1", LINE)
    absent = site.player()
    for each in (player, absent):
        each.play_out(each.daily(), LINE)
    site.clock.set("2027-03-11T23:59:00Z")
    player.daily()

    for hour, streaks in (("00:59:59.999", [1, 0]), ("01:00:00", [0, 0])):
        site.clock.set(f"2027-03-12T{hour}Z")
        assert [each.get("/daily/canfield").json["streak"]["current"] for each in (player, absent)] == streaks


@pytest.mark.slow
@pytest.mark.parametrize(
    "steps",
    [
        [("win today", 5, 5), ("win yesterday", 6, 6), ("close", 6, 6)],
        [("win today", 5, 5), ("close", 1, 4)],
        [("win today", 5, 5), ("resign yesterday", 1, 4)],
        [("win yesterday", 5, 5), ("close", 5, 5), ("win today", 6, 6)],
        [("close", 0, 4), ("win yesterday", 0, 4), ("win today", 1, 4)],
    ],
    ids=lambda steps: ", ".join(step for step, *_ in steps),
)
def test_yesterdays_game_in_play_joins_the_days_in_a_row_without_counting(site, player, steps):
    for day in range(10, 17):
        site.publish_daily("canfield", f"2027-03-{day}", "1", LINE)
    for day in range(10, 14):
        site.clock.set(f"2027-03-{day}T12:00:00Z")
        player.play_out(player.daily(), LINE)
    site.clock.set("2027-03-14T23:59:00Z")
    yesterdays = player.daily()
    site.clock.set("2027-03-15T00:10:00Z")
    acts = {
        "win today": lambda: player.play_out(player.daily(), LINE),
        "win yesterday": lambda: player.play_out(yesterdays, LINE),
        "resign yesterday": lambda: player.act(yesterdays, "resign"),
        "close": lambda: site.clock.set("2027-03-15T01:00:00Z"),
    }

    assert player.get("/daily/canfield").json["streak"] == {"current": 4, "best": 4}
    for step, current, best in steps:
        acts[step]()
        assert player.get("/daily/canfield").json["streak"] == {"current": current, "best": best}
