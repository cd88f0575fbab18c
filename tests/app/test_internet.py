"""Rate limits, proxies and security headers."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from limits.storage import MemoryStorage

from app.infrastructure.http import limits
from app.infrastructure.http.limits import RateLimit, RateLimited, spend
from tests.app.site import ok, problem

FORWARDED = {
    "X-Forwarded-For": "192.0.2.9, 198.51.100.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "cards.example",
}


def sign_up(site, address, **headers):
    return site.visitor().send("POST", "/players", environ_base={"REMOTE_ADDR": address}, headers=headers)


@pytest.fixture
def limit_to(monkeypatch):
    """Gives every limited route these allowances, from the next restart on."""
    enforce = limits._limited

    def replace(by_address, by_player=None):
        def limited(view, limit):
            return enforce(view, RateLimit(limit.what, by_address, by_player))

        monkeypatch.setattr(limits, "_limited", limited)

    return replace


@pytest.fixture
def two_players_a_minute(limit_to):
    limit_to("2/minute")


@pytest.mark.slow
def test_one_player_meets_a_limit_that_the_rest_of_their_school_does_not(site):
    site.restart(CANFIELD_RATE_LIMITS="on")
    school = [site.player() for _ in range(100)]
    games = [school[0].deal() for _ in range(120)]
    response = school[0].post(f"/games/{games[0]['id']}/fork")

    assert "too many new games" in problem(response, 429, "rate_limited")["detail"]
    assert 1 <= int(response.headers["Retry-After"]) <= 61
    assert all(pupil.deal() for pupil in school[1:])
    assert school[0].move(games[0], "s")["version"] == 2


@pytest.mark.parametrize(
    ("seconds", "wait", "header"),
    [
        (0, "a second", 1),
        (44.2, "45 seconds", 45),
        (59.5, "a minute", 60),
        (61, "2 minutes", 61),
        (3540, "59 minutes", 3540),
        (3595, "an hour", 3595),
        (3600, "an hour", 3600),
        (7000, "2 hours", 7000),
    ],
)
def test_a_wait_is_told_in_round_words_that_are_never_too_short(seconds, wait, header):
    refusal = limits.RateLimited("contests", seconds)

    assert (str(refusal), refusal.seconds) == (
        f"That is too many contests for now. Try again in {wait}.",
        header,
    )


@pytest.mark.slow
def test_a_players_refused_requests_are_not_charged_to_their_school(site, limit_to):
    limit_to("5/hour", by_player="2/hour")
    site.restart(CANFIELD_RATE_LIMITS="on")
    pest, pupil = site.player(), site.player()

    assert [pest.post("/replays/x/contests").status_code for _ in range(9)] == [422] * 2 + [429] * 7
    assert pupil.post("/replays/x/contests").status_code == 422


SHARING_A_LIMIT = [
    ["POST /players"],
    ["POST /games", "POST /games/x/fork", "POST /replays/x/fork", "POST /daily/x/x/games"],
    ["POST /games/x/hint", "POST /games/x/rescue", "POST /games/x/review"],
    ["POST /audits", "POST /verdicts"],
    ["POST /replays/x/contests"],
    ["GET /replays/x/audit", "GET /replays/x/record", "GET /games/x/record", "GET /contests"],
]


@pytest.mark.slow
def test_every_limit_holds_on_each_of_its_routes_and_on_no_other(site, player, limit_to):
    limit_to("1/minute")
    site.restart(CANFIELD_RATE_LIMITS="on")
    for routes in SHARING_A_LIMIT:
        refused = [player.send(*route.split()).status_code == 429 for route in (routes[0], *routes)]
        assert refused == [False] + [True] * len(routes), routes
    assert [player.post("/games/x/moves").status_code for _ in range(3)] == [422] * 3


def test_while_the_storage_of_limits_is_away_a_worker_counts_for_itself(site, limit_to):
    class Away(MemoryStorage):
        STORAGE_SCHEME = ("away",)

        def incr(self, *_, **__):
            asked.append(1)
            raise ValueError  # what a MemoryStorage counts as its own failure

    asked = []
    limit_to("2/hour")
    site.restart(CANFIELD_RATE_LIMITS="on", CANFIELD_RATE_LIMIT_STORAGE="away://")

    assert [sign_up(site, "192.0.2.1").status_code for _ in range(3)] == [201, 201, 429]
    assert len(asked) == 1


@pytest.mark.slow
def test_threads_that_spend_one_allowance_at_once_get_exactly_that(site):
    def switch_threads_at_every_line(*_):
        time.sleep(0.00001)
        return switch_threads_at_every_line

    def is_granted(_):
        with site.app.test_request_context(environ_base={"REMOTE_ADDR": "192.0.2.1"}), suppress(RateLimited):
            spend(RateLimit("tries", by_address="150/hour"), 1)
            return True

    site.restart(CANFIELD_RATE_LIMITS="on")
    with ThreadPoolExecutor(16, initializer=sys.settrace, initargs=[switch_threads_at_every_line]) as threads:
        assert list(threads.map(is_granted, range(200))).count(True) == 150


def test_forwarded_headers_from_anyone_else_count_for_nothing(site, two_players_a_minute):
    site.restart(CANFIELD_RATE_LIMITS="on", CANFIELD_TRUSTED_PROXIES="10.0.0.0/8")
    answers = [
        sign_up(site, "192.0.2.1", **FORWARDED | {"X-Forwarded-For": f"198.51.100.{n}"}) for n in range(3)
    ]

    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert "Secure" not in answers[0].headers["Set-Cookie"]
    assert "Strict-Transport-Security" not in answers[0].headers


@pytest.mark.parametrize("proxies", ["10.0.0.0/8, ::1", "2"])
def test_behind_trusted_proxies_the_client_is_the_first_address_that_is_not_theirs(
    site, two_players_a_minute, proxies
):
    site.restart(CANFIELD_RATE_LIMITS="on", CANFIELD_TRUSTED_PROXIES=proxies)

    def through(senders):
        return sign_up(site, "::1", **{"X-Forwarded-For": f"{senders}, 10.1.1.1"}).status_code

    assert [through(f"192.0.2.{claimed}, 198.51.100.7") for claimed in range(3)] == [201, 201, 429]
    assert [through(f"2001:db8::{host}") for host in (1, 2, 3)] == [201, 201, 429]
    assert through("198.51.100.8") == 201


@pytest.mark.parametrize("client", ["198.51.100.{}", "[2001:db8:{}::1]", "[::ffff:198.51.100.{}]"])
def test_a_forwarded_address_may_have_its_port(site, two_players_a_minute, client):
    site.restart(CANFIELD_RATE_LIMITS="on", CANFIELD_TRUSTED_PROXIES="10.0.0.0/8")

    def through(sender):
        return sign_up(site, "10.0.0.1", **{"X-Forwarded-For": f"{sender}, 10.1.1.1:443"}).status_code

    assert [through(client.format(1) + port) for port in (":4711", ":4712", "")] == [201, 201, 429]
    assert through(f"{client.format(2)}:4711") == 201


@pytest.mark.parametrize(
    "setting", [{"CANFIELD_TRUSTED_PROXIES": "127.0.0.1"}, {"CANFIELD_PUBLIC_URL": "https://cards.example"}]
)
def test_on_https_the_cookie_is_secure_and_links_use_the_public_address(site, player, setting):
    site.restart(**setting)
    response = sign_up(site, "127.0.0.1", Origin="https://cards.example", **FORWARDED)
    link = ok(player.send("POST", f"/games/{player.deal()['id']}/share", headers=FORWARDED), 201)

    assert "Secure" in response.headers["Set-Cookie"]
    assert "max-age" in response.headers["Strict-Transport-Security"]
    assert link["url"] == f"https://cards.example/r/{link['slug']}"


def test_every_answer_carries_the_security_headers(site):
    for path in ("/", "/static/play/main.js", "/api/v1/games", "/nowhere", "/healthz"):
        headers = site.app.test_client().get(path, headers={"Host": "odd host\xff"}).headers

        assert headers["X-Content-Type-Options"] == "nosniff"
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(
            headers["Content-Security-Policy"].split("; ")
        )
