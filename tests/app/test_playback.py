"""Watching a record that isn't stored."""

import json

import pytest

from replay import Record, chain, dealt, moved, write_record
from tests.app.site import ok, problem


@pytest.fixture
def database_url():
    return ""


def play_back(site, record):
    return site.visitor().send("POST", "/playbacks", json=record)


def forged(*facts, game="elsewhere", at=5):
    return json.loads(write_record(Record(game, chain(game, facts, at), None)))


def test_one_answer_has_the_summary_and_every_board_that_the_stored_game_has(site, player):
    game = player.act(player.move(player.deal("klondike", "2"), "s s s"), "undo", to=2)
    game = player.act(player.move(game, game["legal_moves"][:1]), "resign")
    record, before = ok(player.get(f"/games/{game['id']}/record")), site.event_count()
    playback = ok(play_back(site, record))
    stored = [frame["board"] for frame in ok(player.get(f"/games/{game['id']}/frames"))["items"]]

    assert [[playback["piles"][number] for number in board] for board in playback["boards"]] == [
        [board["stock"], board["waste"], board["reserve"], *board["foundations"], *board["tableau"]]
        for board in stored
    ]
    assert (playback["game"], playback["fault"]) == (ok(player.get("/games"))["items"][0], None)
    assert (playback["base_rank"], site.event_count()) == ("A", before)


def test_an_invalid_record_is_played_back_as_far_as_it_is_valid(site):
    record = forged(dealt("canfield", 1, "p"), moved("s"), moved("s"), moved("f4-t1"), moved("s"))
    illegal = ok(play_back(site, record))
    record["events"][2]["at"] += 1
    edited = ok(play_back(site, record))

    assert (illegal["game"]["version"], len(illegal["boards"]), illegal["fault"]["version"]) == (3, 3, 4)
    assert (edited["game"]["version"], len(edited["boards"]), edited["fault"]["version"]) == (2, 2, 3)
    assert "hash" in edited["fault"]["detail"]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (forged(moved("s")), "not even the deal"),
        (forged(), "not even the deal"),
        (forged(dealt("canfield", 1, "p"), at=2**53 - 1), "year 9999"),
        (forged(dealt("canfield", 1, "p")) | {"format_version": 9}, "format version 9"),
        ([], "isn't a Canfield record"),
    ],
)
def test_what_cannot_be_watched_is_refused_with_the_cause(site, record, cause):
    assert cause in problem(play_back(site, record), 422, "invalid_request")["detail"]


def test_a_record_that_names_a_stored_game_learns_nothing_of_it_and_changes_nothing(site, player):
    site.stage_daily()
    secret = player.move(player.daily(), "s")
    posing, stranger = (
        ok(play_back(site, forged(dealt("klondike", 7, player.id), game=game)))
        for game in (secret["id"], "x")
    )

    assert posing == stranger | {"game": stranger["game"] | {"id": secret["id"]}}
    assert ok(player.get(f"/games/{secret['id']}")) == secret


@pytest.mark.slow
def test_it_has_the_size_limit_of_an_audit_and_spends_the_same_allowance(site):
    site.restart(CANFIELD_RATE_LIMITS="on")
    too_large = site.visitor().send("POST", "/playbacks", data=b" " * (32 * 2**20 + 1))
    problem(too_large, 413, "too_large")
    for _ in range(119):
        site.visitor().post("/audits")

    problem(site.visitor().post("/playbacks"), 429, "rate_limited")
