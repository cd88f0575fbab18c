"""A request that is repeated with its Idempotency-Key makes nothing more."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4

import pytest

from app.leagues import league_rounds
from tests.app.authenticator import Authenticator
from tests.app.leagues.club import Club
from tests.app.site import Client, Site, ok, problem
from tests.vectors import winning_line

MAKERS = {
    "/players": {},
    "/players/me/tokens": {},
    "/players/me/passkeys": {},
    "/games": {},
    "/games/{game_id}/fork": {"at": 1},
    "/games/{game_id}/share": {},
    "/replays/{slug}/fork": {"at": 1},
    "/replays/{slug}/contests": {"reason": "Why?"},
    "/daily/{variant}/{date}/games": {},
    "/leagues": {"name": "The Office"},
    "/leagues/{league_id}/invitations": {},
    "/leagues/{league_id}/seasons": {"name": "Spring"},
    "/memberships": {},
    "/leagues/{league_id}/rounds": {"closes_at": "2027-04-01T00:00:00Z"},
    "/leagues/{league_id}/rounds/{number}/games": {},
    "/contests/{contest_id}/rulings": {"decision": "void", "reason": "So."},
}


def send(client, path, key, **body):
    return client.send("POST", path, json=body, headers={"Idempotency-Key": key})


def row_counts(site):
    tables = ("events", "players", "tokens", "passkeys", "texts")
    return [site.sql(f"SELECT count(*) FROM {table}") for table in tables]


def test_every_post_that_makes_something_documents_the_header(site):
    paths = site.visitor().get("/openapi.json").json["paths"]
    posts = {path.removeprefix("/api/v1"): item["post"] for path, item in paths.items() if "post" in item}
    making = {path: post for path, post in posts.items() if "201" in post["responses"]}

    assert set(making) == set(MAKERS)
    assert all("Idempotency-Key" in str(post["parameters"]) for post in making.values())


@pytest.mark.slow
def test_racing_and_later_repeats_on_two_workers_make_one_thing(
    site, player, tmp_path, database_url, monkeypatch
):
    monkeypatch.setattr(league_rounds, "secret_deal", lambda *_: ("1", ["s"]))
    site.stage_daily()
    slug = player.share(player.play_out(player.daily(), winning_line("canfield")))
    site.clock.advance(86_400_000)
    asker = site.moderator()
    names = {"game_id": asker.deal()["id"], "slug": slug, "variant": "canfield", "date": "2027-03-10"}
    names |= {"league_id": Club(site, organiser=asker).id, "number": 1}
    bodies = {"/memberships": {"code": Club(site).invite()}}
    bodies["/players/me/passkeys"] = Authenticator().create(ok(asker.post("/players/me/passkeys/options")))

    with closing(Site(tmp_path, database_url, site.clock)) as other, ThreadPoolExecutor(4) as pool:
        workers = [asker, Client(other, token=asker.token)]
        for route, body in MAKERS.items():
            if route.endswith("/rulings"):  # which nobody makes on their own complaint
                asker = site.moderator()
                workers = [asker, Client(other, token=asker.token)]
            path, key, before = route.format(**names), str(uuid4()), row_counts(site)
            body = bodies.get(route, body)
            racing = [pool.submit(send, worker, path, key, **body) for worker in workers * 2]
            made, *repeats = [ok(answer.result(), 201) for answer in racing]
            after = row_counts(site)

            assert [*repeats, ok(send(asker, path, key, **body), 201)] == [made] * 4, route
            assert before != after == row_counts(site), route
            names["contest_id"] = made.get("id") if "statements" in made else names.get("contest_id")
    assert len(asker.get(f"/contests/{names['contest_id']}").json["rulings"]) == 1
    assert len(site.sql("SELECT * FROM games")) == 7


def test_a_key_is_one_players_for_one_request_for_a_day(site, player):
    first = ok(send(player, "/games", "k", seed=1), 201)

    assert "another request" in problem(send(player, "/games", "k", seed=2), 422, "invalid_request")["detail"]
    assert ok(send(site.player(), "/games", "k", seed=1), 201)["id"] != first["id"]
    assert ok(send(player, "/games", " k ", seed=1), 201) == first
    site.clock.advance(86_400_001)
    assert ok(send(player, "/games", "k", seed=1), 201)["id"] != first["id"]
    assert len(site.sql("SELECT * FROM idempotency_keys")) == 1


@pytest.mark.parametrize(
    ("bare", "quoted"), [("k", '"k"'), ('a"b\\', r'"a\"b\\"'), ("x" * 255, f'"{"x" * 255}"')]
)
def test_a_key_in_quotes_is_the_same_key(player, bare, quoted):
    assert ok(send(player, "/games", quoted), 201) == ok(send(player, "/games", bare), 201)


def test_a_key_that_could_be_guessed_makes_no_player_and_a_bad_one_nothing(site, player):
    problem(send(site.visitor(), "/players", "1"), 422, "invalid_request")
    for key in ("", "a b", "é", "x" * 256, '"a b', f'"{"x" * 256}"'):
        assert "Idempotency-Key" in problem(send(player, "/games", key), 422, "invalid_request")["errors"]
    assert site.sql("SELECT id FROM players") == [(player.id,)]


def test_a_repeat_brings_back_no_revoked_token_or_link_and_no_deleted_player(site, player):
    device = ok(send(player, "/players/me/tokens", "device"), 201)
    player.delete(f"/players/me/tokens/{device['id']}")
    assert (
        "revoked" in problem(send(player, "/players/me/tokens", "device"), 422, "invalid_request")["detail"]
    )
    problem(Client(site, token=device["token"]).get("/players/me"), 401, "unauthenticated")

    share = f"/games/{player.deal()['id']}/share"
    ok(send(player, share, "link"), 201)
    player.delete(share)
    assert "revoked" in problem(send(player, share, "link"), 404, "not_found")["detail"]

    key = str(uuid4())
    Client(site, token=ok(send(site.visitor(), "/players", key), 201)["token"]).delete("/players/me")
    problem(send(site.visitor(), "/players", key), 422, "invalid_request")
    assert site.sql("SELECT id FROM players") == [(player.id,)]
    assert site.sql("SELECT * FROM links") == []
