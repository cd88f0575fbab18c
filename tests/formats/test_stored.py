"""What a release wrote opens whole in every later one."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from app.games.activity import last_days
from replay import read_record, verify
from replay.proof.daily import day_of
from tests.app.authenticator import Authenticator
from tests.app.site import Client, Site, ok, problem
from tests.clocks import Clock
from tests.formats.release import FOLDER, RELEASES, released


def is_subset(old, new):
    """Whether `new` has everything that `old` has. Answers may gain fields."""
    if isinstance(old, dict):
        return all(key in new and is_subset(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_subset, old, new))
    return old == new


@pytest.fixture(params=RELEASES)
def version(request):
    return request.param


@pytest.fixture
def expected(version):
    return released(version, "answers.json")


@pytest.fixture(
    params=[
        "SQLite",
        pytest.param("PostgreSQL", marks=pytest.mark.slow),
        pytest.param("SQLite copied to PostgreSQL", marks=pytest.mark.slow),
    ]
)
def opened(request, tmp_path, version, expected):
    settings = {"clock": Clock(expected["now"]), "CANFIELD_SECRET_KEY": expected["secret"]}
    url = ""
    if "PostgreSQL" in request.param:
        postgres = request.getfixturevalue("postgres")
        url = postgres.new_database()
    if request.param == "PostgreSQL":
        postgres.restore(url, released(version, "postgresql.sql.gz"))
    else:
        (tmp_path / "canfield.db").write_bytes(released(version, "canfield.db.gz"))
    with closing(Site(tmp_path, url if request.param == "PostgreSQL" else "", **settings)) as site:
        if "copied" in request.param:
            assert site.run("copy", url).exit_code == 0
            site.restart(CANFIELD_DATABASE_URL=url)
        yield site


def test_the_released_files_are_as_they_were_released():
    files = sorted(path for folder in RELEASES.values() for path in folder.rglob("[!.]*") if path.is_file())
    sums = [f"{sha256(path.read_bytes()).hexdigest()}  {path.relative_to(FOLDER)}" for path in files]

    assert sums == (FOLDER / "SHA256SUMS").read_text().splitlines()


def test_the_first_record_verifies():
    record = read_record((RELEASES["1.0"] / "record.json").read_bytes())
    audit = verify(record, released("1.0", "answers.json")["key"])

    assert (audit.valid, audit.status, len(audit.checks)) == (True, "won", 5)


def test_the_database_answers_as_it_did_before_and_after_a_rebuild(opened, expected):
    player = Client(opened, token=expected["token"])
    for _ in ("as written", "as rebuilt"):
        assert [
            path
            for path, old in expected["answers"].items()
            if not is_subset(old, ok(player.send("GET", path)))
        ] == []
        assert [opened.run(command).exit_code for command in ("check", "rebuild")] == [0, 0]


def test_the_statements_that_it_holds_are_indexed_by_the_upgrade(opened):
    stated = opened.sql("SELECT stream, data FROM events WHERE type = 'stated'")
    expected = {(json.loads(data)["player"], stream.removeprefix("contest:")) for stream, data in stated}

    assert set(opened.sql("SELECT player, game FROM statements")) == expected != set()


def test_its_players_games_and_wins_are_counted_on_their_days(opened):
    moves = opened.sql(
        "SELECT player, id, at FROM events JOIN games ON id = stream"
        " WHERE type = 'moved' AND (forked_game IS NULL OR at > dealt_at)"
    )
    with opened.database.reading() as connection:
        days = list(last_days(connection, opened.clock(), 30))

    assert sum(day.players for day in days) == len({(player, day_of(at)) for player, _, at in moves})
    assert sum(day.new_players for day in days) == len({player for player, _, _ in moves})
    assert sum(day.games for day in days) == len({(game, day_of(at)) for _, game, at in moves})
    assert sum(day.wins for day in days) == len(opened.sql("SELECT id FROM games WHERE status = 'won'")) > 0


@pytest.mark.parametrize("version", ["1.0", "1.1"])
def test_the_audit_that_a_contest_kept_gets_a_verdict_and_marks(opened, version):
    audit = ok(opened.visitor().get("/contests"))["items"][0]["audit"]
    marks = {"1.0": ["signals"], "1.1": ["length", "player_age", "signals"]}[version]

    assert (audit["verdict"]["code"], [mark["name"] for mark in audit["marks"]]) == ("verified", marks)


def test_its_game_in_play_goes_on_and_is_signed_with_the_same_key(opened, expected):
    player = Client(opened, token=expected["token"])
    hint = player.act(ok(player.get(f"/games/{expected['in_play']}")), "hint")

    assert player.act(player.move(hint["game"], hint["move"]), "resign")["receipt"]["key"] == expected["key"]


@pytest.mark.parametrize("version", ["1.0"])
def test_the_days_that_had_closed_are_sealed_by_the_background_loop_and_say_when(opened):
    opened.clock.set("2028-01-01T00:00:00Z")
    opened.parts.background.run_once()
    links = ok(opened.visitor().get("/seals"))["items"]
    days = opened.sql("SELECT count(*) FROM events WHERE type = 'committed'")[0][0]

    assert [link["sealed_at"] for link in links] == ["2028-01-01T00:00:00Z"] * days
    assert sum(link["places"] for link in links) == len(opened.sql("SELECT game FROM entries")) > 0
    assert opened.run("check").exit_code == 0


def test_every_change_of_a_roster_an_unused_invitation_and_a_refused_name_still_hold(tmp_path):
    expected = released("1.1", "roster.json")
    (tmp_path / "canfield.db").write_bytes(released("1.1", "roster.db.gz"))
    with closing(Site(tmp_path, "", Clock(expected["now"]), CANFIELD_SECRET_KEY=expected["secret"])) as site:
        organiser, refused = Client(site, token=expected["token"]), expected["refused_name"]
        for path, old in expected["answers"].items():
            assert is_subset(old, ok(organiser.get(path)))
        ok(site.player().post("/memberships", code=expected["invitation"]), 201)
        renamer = Client(site, token=refused["token"])
        problem(renamer.send("PATCH", "/players/me", json={"name": refused["name"]}), 422, "invalid_request")
        assert site.run("check").exit_code == 0


@pytest.mark.parametrize("version", ["1.1"])
def test_a_league_opens_as_season_1_with_the_same_standings(opened, expected):
    player = Client(opened, token=expected["token"])
    ((path, standings),) = (
        (path, old) for path, old in expected["answers"].items() if path.endswith("/standings")
    )

    assert any(row["points"] for row in standings["items"])
    assert is_subset(standings, ok(player.get(path, season=1)))
    assert [each["name"] for each in ok(player.get(path.replace("standings", "seasons")))["items"]] == [
        "Season 1"
    ]


@pytest.mark.parametrize("version", ["1.2"])
def test_a_passkey_and_a_saved_link_still_sign_in(opened, expected):
    passkey, saved, visitor = Authenticator(), expected["passkey"], opened.visitor()
    passkey.id, passkey.user = saved["id"], saved["user"]
    passkey.key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(saved["key"]))
    signed_in = ok(visitor.post("/sign-in", **passkey.get(ok(visitor.post("/sign-in/options")))))

    for token in (signed_in["token"], expected["link"]):
        player = ok(Client(opened, token=token).get("/players/me"))
        assert player["id"] == expected["answers"]["/players/me"]["id"]


@pytest.mark.parametrize("version", ["1.2"])
def test_a_group_link_an_invitation_a_reset_name_and_a_bar_still_hold(opened, expected):
    def rename(token, name):
        return Client(opened, token=token).send("PATCH", "/players/me", json={"name": name})

    ok(opened.player().post("/memberships", code=expected["group_link"]), 202)
    ok(opened.player().post("/memberships", code=expected["invitation"]), 201)
    problem(rename(**expected["refused_name"]), 422, "invalid_request")
    problem(rename(expected["barred_token"], "Polite"), 403, "forbidden")


def test_every_token_but_a_players_first_opens_as_a_link(tmp_path):
    database = tmp_path / "canfield.db"
    database.write_bytes(released("1.1", "canfield.db.gz"))
    with closing(sqlite3.connect(database)) as old, old:
        old.execute(
            "INSERT INTO tokens SELECT 'x' || hash, 'later', player, created_at + 9e9, used FROM tokens"
        )
        old.execute("DELETE FROM tokens WHERE id = (SELECT min(player) FROM games)")

    with closing(Site(tmp_path)) as site:
        assert set(site.sql("SELECT id = 'later', link FROM tokens")) == {(0, 0), (1, 1)}
