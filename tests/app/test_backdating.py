"""What a page sends long afterwards: `ago_ms` dates it, and `key` fixes a new game's id."""

import random
from base64 import b32encode
from hashlib import sha256

import pytest

from app.infrastructure.times import rfc3339
from replay import dealt
from replay.proof.daily import DAY_MS
from tests.app.leagues.club import HOUR, LINE, Club
from tests.app.site import Client, ok, problem
from tests.paces import as_received, quick_player

AGES_AGO = 2**53 - 1


@pytest.fixture
def regular(site, player):
    """A player whose token is a day old."""
    site.clock.advance(DAY_MS)
    return player


def draws(*ago_ms):
    return [{"move": "s", "ago_ms": ms} for ms in ago_ms]


def ages(player, game):
    """How long ago each of the game's events is dated."""
    found = ok(player.get(f"/games/{game['id']}/events", limit=1000))["items"]
    return [player.site.clock() - event["at"] for event in found]


def deal(player, **body):
    return ok(player.post("/games", variant="canfield", seed="1", **body), 201)


def fork(player, game, **body):
    return ok(player.post(f"/games/{game['id']}/fork", **body), 201)


def win(player, dealt_ago):
    """Sends a win that took a second a move."""
    steps = [{"move": move, "ago_ms": dealt_ago - 1000 * made} for made, move in enumerate(LINE, 1)]
    return player.act(deal(player, ago_ms=dealt_ago), "steps", steps=steps)["game"]


@pytest.mark.both_databases
def test_a_deal_its_steps_and_its_end_are_each_dated_as_the_page_says(site, regular):
    game = deal(regular, ago_ms=9000)
    game = regular.act(game, "steps", steps=[*draws(8000, 6500), {"to": 1, "ago_ms": 5000}])["game"]
    game = regular.act(game, "resign", ago_ms=1000)

    assert ages(regular, game) == [9000, 8000, 6500, 5000, 1000]
    assert (game["elapsed_ms"], game["played_ms"]) == (8000, 7000)
    assert site.run("check").exit_code == 0


def test_no_event_is_dated_before_the_one_that_it_follows(regular):
    game = deal(regular, ago_ms=5000)
    game = regular.act(game, "steps", steps=[*draws(7000, 3000, 4000), {"move": "s"}])["game"]

    assert ages(regular, regular.act(game, "resign", ago_ms=2000)) == [5000, 5000, 3000, 3000, 0, 0]


def test_nothing_is_dated_before_the_token_that_sends_it_was_made(site, regular):
    game = deal(regular, ago_ms=AGES_AGO)
    phone = Client(site, regular.id, ok(regular.post("/players/me/tokens"), 201)["token"])
    site.clock.advance(HOUR)
    forked, other = fork(phone, game, ago_ms=AGES_AGO), deal(regular, ago_ms=AGES_AGO)
    phone.act(game, "steps", steps=draws(AGES_AGO, 1000))
    phone.act(other, "resign", ago_ms=AGES_AGO)

    assert ages(regular, game) == [DAY_MS + HOUR, HOUR, 1000]
    assert ages(regular, other) == [DAY_MS + HOUR, HOUR]
    assert ages(regular, forked) == [HOUR]


def test_a_fork_is_not_dated_before_the_event_that_it_forks_at(regular):
    game = regular.act(deal(regular, ago_ms=9000), "steps", steps=draws(8000, 2000))["game"]
    shared = ok(regular.post(f"/replays/{regular.share(game)}/fork", at=2, ago_ms=5000), 201)

    assert ages(regular, fork(regular, game, at=2, ago_ms=5000)) == ages(regular, shared) == [5000] * 2
    assert ages(regular, fork(regular, game, at=2, ago_ms=8500)) == [8000] * 2
    assert ages(regular, fork(regular, game, ago_ms=5000)) == [2000] * 3


def test_a_fork_of_a_secret_deal_is_not_dated_before_its_close(site):
    club = Club(site)
    game = ok(club.organiser.post(f"{club.set_round(hours=1)}/games"), 201)
    site.clock.advance(3 * HOUR)

    assert ages(club.organiser, fork(club.organiser, game, ago_ms=AGES_AGO)) == [2 * HOUR]


@pytest.mark.parametrize("wait", [60_000, 2 * DAY_MS], ids=["open", "closed"])
@pytest.mark.parametrize("kind", ["ranked", "practice", "league"])
def test_a_game_of_a_daily_deal_or_a_round_keeps_the_servers_time(site, regular, kind, wait):
    site.stage_daily()
    if kind == "practice":
        regular.act(regular.daily(), "resign")
    club = Club(site, organiser=regular)
    game = ok(regular.post(f"{club.set_round()}/games"), 201) if kind == "league" else regular.daily()
    site.clock.advance(wait)
    game = regular.act(game, "steps", steps=draws(wait - 1000, 500))["game"]
    site.clock.advance(1000)

    assert game["ranked"] == (kind != "practice")
    assert ages(regular, regular.act(game, "resign", ago_ms=500)) == [wait + 1000, 1000, 1000, 0]


def test_statistics_go_by_when_games_were_played_and_not_by_when_they_arrived(regular):
    latest = win(regular, dealt_ago=HOUR)
    regular.act(deal(regular, ago_ms=3 * HOUR), "resign", ago_ms=3 * HOUR - 1000)
    win(regular, dealt_ago=4 * HOUR)
    win(regular, dealt_ago=2 * HOUR)
    profile = ok(regular.get("/players/me"))

    assert profile["last_played"] == ok(regular.get("/games"))["items"][0]["id"] == latest["id"]
    assert profile["statistics"]["canfield"] == {
        "played": 4,
        "won": 3,
        "streak": 2,
        "best_moves": len(LINE),
        "best_time_ms": 1000 * len(LINE),
        "best_played_ms": 1000 * (len(LINE) - 1),
    }


def test_an_audit_does_not_take_a_new_player_for_an_old_one(site, player):
    site.stage_daily()
    win(player, dealt_ago=40 * DAY_MS)
    slug = player.share(player.play_out(player.daily(), LINE))
    site.clock.advance(2 * DAY_MS)

    assert ok(player.get(f"/replays/{slug}/audit"))["evidence"]["ranked_win"]["player_age"] == "under an hour"


@pytest.mark.parametrize("dealt_ago", [HOUR, 2 * DAY_MS], ids=["dated as played", "older than the token"])
def test_a_win_that_is_sent_all_at_once_raises_no_signal(regular, dealt_ago):
    audit = ok(regular.get(f"/replays/{regular.share(win(regular, dealt_ago))}/audit"))

    assert (audit["valid"], audit["signals"]) == (True, [])


def test_a_ranked_win_that_arrives_in_lists_raises_no_pace_signal(site, player):
    site.stage_daily()
    game = player.daily()
    honest = quick_player("canfield", "1", LINE, random.Random(1))
    lists = []
    for move, ms in as_received("canfield", "1", honest, round_trip_ms=3000):
        if ms:
            lists.append((ms, []))
        lists[-1][1].append({"move": move, "ago_ms": 1500})
    for ms, steps in lists:
        site.clock.advance(ms)
        game = player.act(game, "steps", steps=steps)["game"]
    audit = ok(player.get(f"/replays/{player.share(game)}/audit"))

    assert (audit["status"], audit["signals"]) == ("won", [])
    assert len(lists) < len(LINE) / 2


def test_a_repeat_with_an_idempotency_key_may_be_longer_ago(site, regular):
    def send(**body):
        return regular.send("POST", "/games", json=body, headers={"Idempotency-Key": "one"})

    first = ok(send(seed="1", ago_ms=1000), 201)

    assert first["dealt_at"] == rfc3339(site.clock() - 1000)
    assert ok(send(seed="1", ago_ms=4000), 201) == ok(send(seed="1"), 201) == first
    problem(send(seed="2", ago_ms=1000), 422, "invalid_request")


def id_for(player, key):
    return b32encode(sha256(f"{player.id}:{key}".encode()).digest()[:10]).decode().lower()


@pytest.mark.both_databases
def test_a_key_fixes_a_games_id_and_gives_that_game_for_good(site, player):
    game = player.move(deal(player, key="first"), "s")
    forked = fork(player, game, key="second")
    site.clock.advance(400 * DAY_MS)

    assert (game["id"], forked["id"]) == (id_for(player, "first"), id_for(player, "second"))
    assert (deal(player, key="first", ago_ms=5), fork(player, game, key="second")) == (game, forked)
    assert ok(player.get("/players/me"))["games"] == 2
    assert deal(site.player(), key="first")["version"] == 1


def test_requests_that_race_with_one_key_make_one_game(site, player):
    with site.before_the_next_write(lambda: player.move(deal(player, key="k"), "s")):
        assert deal(player, key="k")["version"] == 2


def test_a_key_never_gives_another_players_game(site, player):
    site.parts.games.start(id_for(player, "k"), [dealt("canfield", "1", site.player().id)])

    problem(player.post("/games", key="k"), 404, "not_found")


@pytest.mark.parametrize("database_url", [""])
@pytest.mark.parametrize("key", ["", "k" * 256, "\ud800", "two words", 1])
def test_a_key_is_a_short_word_of_ascii(player, key):
    assert list(problem(player.post("/games", key=key), 422, "invalid_request")["errors"]) == ["key"]
