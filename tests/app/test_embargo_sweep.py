"""Sends valid requests to every route, as every kind of player, and looks for an open daily deal's secrets.

It fails for a route that no request got through to. Then add what that route needs to `Sweep.values`.
"""

import json
import logging
import random
import re
import shutil
from itertools import accumulate
from pathlib import Path

import pytest
from flask import request

from app.client.bundles import STATIC
from app.leagues import league_rounds
from replay import deal, legal_moves, play, visible
from replay.proof.daily import DAY_MS
from replay.rules.cards import DECK, name
from tests.app.authenticator import Authenticator
from tests.app.leagues.club import Club
from tests.app.secret_deals import SEED, TOMORROWS_SEED, VARIANT, publish_secret_deals, secret_line
from tests.app.site import Client, ok
from tests.app.valid_requests import every_route
from tests.vectors import winning_line

MOVE = re.compile(r"\b(?:[wr]|[tf]\d+)-[tf]\d+")
CARD = re.compile(r"""["']([A2-9TJQK][CDHS])["']""")
OTHER_CARDS = re.compile(r"POST /api/v1/games$|/playbacks|/openapi|/docs|/assets/|{filename}")
"""Routes that show another deal, or hold examples."""
ROLES = ("visitor", "player", "resigned", "moderator", "winner")
DRAW, NO_FIT = {"move": "s"}, {"move": "w-t1"}


def cards_in(text):
    """The cards that a text spells, or names in words. What a foundation needs follows from its top card."""
    words = re.sub(r"needs the \w+ of \w+", "", text)
    return {*CARD.findall(text), *(card for card in DECK if name(card) in words)}


class Sweep:
    """The secret deal is the day's, or with `in_league` a league round's."""

    def __init__(self, site, in_league=False):
        self.site, self.in_league = site, in_league
        (folder := Path(site.environment["CANFIELD_DATA_DIR"], "site")).mkdir(exist_ok=True)
        shutil.copy(STATIC / "base" / "icon-192.png", folder / "icon.png")  # or its route has nothing to give
        site.restart(CANFIELD_SITE_DIR=str(folder))
        site.clock.set("2027-03-09T12:00:00Z")
        site.stage_daily()
        old_winner, contester = site.player(), site.player()
        old_slug = old_winner.share(old_winner.play_out(old_winner.daily(), winning_line("canfield")))
        site.clock.set("2027-03-10T12:00:00Z")
        publish_secret_deals(site)
        contest = ok(contester.post(f"/replays/{old_slug}/contests", reason="Why?"), 201)
        self.club = Club(site)
        self.round = self.club.set_round(VARIANT, SEED, secret_line())
        self.club.set_round(VARIANT, TOMORROWS_SEED, ["s"], hours=30, opens_at="2027-03-11T12:00:00Z")
        self.winner = self.club.member()
        self.won = self.winner.play_out(self.game_of(self.winner), secret_line())
        self.slug = self.winner.share(self.won)
        self.record = ok(old_winner.get(f"/replays/{old_slug}/record"))
        files = re.findall(r'"(/assets/[^"]+)"', site.app.test_client().get("/").text)
        match = site.app.url_map.bind("").match
        self.values = {
            **{name: [value] for file in files for name, value in match(file)[1].items()},
            "filename": ["base/icon.svg"],
            "variant": [VARIANT],
            "date": ["today", "2027-03-10", "2027-03-11", "2027-03-12"],
            "contest_id": [contest["id"]],
            "player_id": [contester.id],
            "moves": [["s"], ["w-t1"], ["t1-t2x2"]],
            "steps": [
                [DRAW, DRAW],
                [NO_FIT, DRAW, DRAW, DRAW],
                [DRAW, {"move": "w-t9"}, DRAW, DRAW, NO_FIT],
                [DRAW, {"to": 1, "ago_ms": 2 * DAY_MS}, {"to": 3}, {"move": "r-t1"}],
                [{"to": 99}, DRAW],
            ],
            "ago_ms": [2 * DAY_MS],
            "winnable": [False],
            "difficulty": [None],
            "league_id": [self.club.id],
            "number": ["1", "2"],
            "date-time": ["2027-04-01T00:00:00Z"],
            "opens_at": ["2027-03-31T00:00:00Z"],
            "organiser": [True],
            "closed": [False],
            "season": [1],
            "feed": [ok(self.club.organiser.get(self.club.path))["calendar_url"].rpartition("/")[2][:-4]],
        }
        # Nobody but the winner gets further than two draws, and the one that the sweep makes.
        boards = list(accumulate("sss", play, initial=deal(VARIANT, SEED)))
        self.cards = set(CARD.findall(str([visible(board) for board in boards])))
        self.moves = {move for board in boards for move in legal_moves(board)}

    def game_of(self, player):
        return player.post(f"{self.round}/games").json if self.in_league else player.daily(VARIANT)

    def new_asker(self, role):
        """Someone in that role, with a game that can be undone and redone, and the values that are theirs."""
        player = self.site.moderator() if role == "moderator" else self.site.player()
        player = self.winner if role == "winner" else player
        seat = player.post("/memberships", code=self.club.invite()).json["your_seat"]
        if role == "moderator":
            self.club.organiser.send("PATCH", f"{self.club.path}/seats/{seat}", json={"organiser": True})
        game = player.daily(VARIANT) if role == "winner" else self.game_of(player)
        game = player.act(player.move(game, "s s"), "undo")
        game = player.act(game, "resign") if role == "resigned" else game
        credentials = {} if role == "visitor" else {"Authorization": f"Bearer {player.token}"}
        return {"Accept": "text/html", **credentials}, self.values | {
            "game_id": [self.won["id"], game["id"]],
            "slug": [self.slug, player.share(game)],
            "expected_version": [game["version"]],
            "seat_id": [self.club.seat(self.club.member())] if role == "moderator" else [seat],
            "token": [player.token],
            "code": [self.club.invite()],
        }

    def faults(self, only=""):
        """What is wrong with the routes that have `only` in their path."""
        routes = [route for route in every_route(self.site.app) if only in route.path]
        faults, reached = set(), set()
        for role in ROLES:
            for route, answer in self._answers(role, routes):
                faults |= {f"{route} {fault}" for fault in self._faults_of(role, route, answer)}
                if got_through(answer):
                    reached.add(str(route))
        return faults | {f"{route} was never reached" for route in routes if str(route) not in reached}

    def _answers(self, role, routes):
        """After each change, the next request comes from a new player, so that none finds its game over."""
        headers, values = self.new_asker(role)
        for route in routes:
            for number in range(len(list(route.requests(values | self._made_for(route, values))))):
                made = self._made_for(route, values)
                path, body = list(route.requests(values | made))[number]
                body = made["body"][0] if "body" in made else body
                answer = self.site.app.test_client().open(
                    path, method=route.method, json=body, headers=headers
                )
                yield route, answer
                if route.method != "GET" and answer.status_code < 300 and route is not routes[-1]:
                    headers, values = self.new_asker(role)

    def _made_for(self, route, values):
        """What only one route needs, or uses up. A `body` takes the place of any that its schema gives."""
        club, name = self.club, f"{route.method} {route.path.removeprefix('/api/v1')}"
        player = Client(self.site, token=values["token"][0])
        makers = {
            r"POST /(audits|playbacks)$": lambda: {"body": self.record},
            r"POST /verdicts$": lambda: {"body": {"records": [json.dumps(self.record)]}},
            r"POST .*/passkeys$": lambda: {
                "body": Authenticator().create(ok(player.post(f"{name[5:]}/options")))
            },
            r"POST /sign-in$": lambda: {
                "body": Authenticator().add_to(self.site.player()).get(ok(player.post("/sign-in/options")))
            },
            r"DELETE .*/tokens/": lambda: {"token_id": ok(player.post("/players/me/tokens"), 201)["id"]},
            r"DELETE .*/passkeys/": lambda: {"passkey_id": Authenticator().add_to(player).id},
            r"POST .*/name/": lambda: {"player_id": self.site.player("Rude").id, "name": "Rude"},
            r".*/applicants/": lambda: {"player_id": club.applicant().id},
            r"DELETE .*/invitations/": lambda: {
                "invitation_id": ok(club.organiser.post(f"{club.path}/invitations"), 201)["id"]
            },
            r"DELETE .*/rounds/": lambda: {"number": "2"},
            r"DELETE .*/seasons/": lambda: {"number": str(club.begin_season("Next")["number"])},
        }
        made = next((make() for pattern, make in makers.items() if re.match(pattern, name)), {})
        return {field: [value] for field, value in made.items()}

    def _faults_of(self, role, route, answer):
        told = answer.data.decode(errors="replace") + str(answer.headers)
        if answer.status_code >= 500:
            yield f"answers {answer.status_code}"
        if SEED in told or TOMORROWS_SEED in told:
            yield "gives away a seed"
        if answer.mimetype == "image/png":  # its bytes may spell a card by chance
            if self.slug in answer.request.path and role != "winner":
                yield "gives away a board"
        elif role != "winner" and not OTHER_CARDS.search(str(route)):
            if cards_in(told) - self.cards:
                yield "gives away a card"
            if set(MOVE.findall(told)) - self.moves:
                yield "gives away a move"


def got_through(answer):
    """Whether the request was carried out, or refused by the embargo or by the state of the game."""
    code = answer.json["code"] if answer.content_type == "application/problem+json" else None
    return answer.status_code < 400 or code in ("embargoed", "cannot_finish", "no_rescue")


@pytest.mark.slow
@pytest.mark.parametrize("in_league", [False, True])
def test_no_route_page_log_or_metric_gives_away_an_open_deal(site, caplog, monkeypatch, in_league):
    monkeypatch.setattr(league_rounds, "secret_deal", lambda *_: (TOMORROWS_SEED, secret_line()))
    caplog.set_level(logging.DEBUG, logger="app")
    sweep = Sweep(site, in_league)

    assert len(sweep.cards) < 20 < len(set(deal(VARIANT, SEED).talon))
    assert sweep.faults() == set()
    assert len(caplog.records) > 400
    assert [secret for secret in (SEED, TOMORROWS_SEED, sweep.slug) if secret in caplog.text] == []
    assert not MOVE.search(caplog.text)


@pytest.mark.parametrize("database_url", [""])
def test_a_list_of_steps_tells_only_of_cards_that_its_stored_events_showed(site, player):
    publish_secret_deals(site)
    game, chance, named = player.daily(VARIANT), random.Random(1), set()
    guesses = [f"{source}-{target}" for source in ("w", "r", "t1") for target in ("t2", "t3", "f", "f1")]
    for _ in range(30):
        choices = [DRAW, {"to": chance.randint(1, game["version"])}, {"move": chance.choice(guesses)}]
        answer = player.ask(game, "steps", steps=chance.choices(choices, weights=[3, 1, 2], k=8))
        game, refused = answer.json["game"], answer.json["refused"]
        frames = player.get(f"/games/{game['id']}/frames", limit=1000)

        assert cards_in(answer.text) <= cards_in(frames.text)
        assert cards_in(str(refused)) <= cards_in(str(game["board"]))
        named |= cards_in(str(refused))

    assert len(named) > 5
    assert any(site.parts.games.own(player.id, game["id"]).state.unseen)


@pytest.mark.slow
@pytest.mark.parametrize("database_url", [""])
def test_the_sweep_finds_planted_faults(site):
    sweep = Sweep(site)
    site.restart()
    site.app.add_url_rule("/moves/new/<slug>", "new", lambda slug: " ".join([SEED, *secret_line()]))
    site.app.add_url_rule("/moves/picky", "picky", lambda: ("", 422))

    @site.app.after_request
    def tell_the_stock_after_a_move(answer):
        if request.path.endswith("/moves") and answer.status_code == 200:
            answer.headers["Stock"] = str(deal(VARIANT, SEED).stock)
        if request.path.endswith("/steps") and answer.status_code == 200 and answer.json["refused"]:
            answer.headers["Next"] = ", ".join(map(name, deal(VARIANT, SEED).reserve))
        return answer

    assert sweep.faults("/steps") == {"POST /api/v1/games/{game_id}/steps gives away a card"}
    assert sweep.faults("/moves") == {
        "POST /api/v1/games/{game_id}/moves gives away a card",
        "GET /moves/new/{slug} gives away a seed",
        "GET /moves/new/{slug} gives away a move",
        "GET /moves/picky was never reached",
    }
