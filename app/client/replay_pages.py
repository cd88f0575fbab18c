"""The pages of one game: its replay, shared, framed or one's own, and its audit."""

from typing import Any

from flask import Blueprint, Response, make_response, render_template

from app.contests import contest_index
from app.games.commands import Games
from app.infrastructure.http.headers import allow_framing
from app.infrastructure.http.origin import own_origin
from app.infrastructure.problems import Problem
from app.infrastructure.store.database import Database
from app.players.identity import Identity
from app.replays.commands import Replays
from app.rounds import leaderboard
from replay import VARIANTS, Game
from replay.history.game import Deal


def add_replay_pages(
    pages: Blueprint, identity: Identity, database: Database, games: Games, replays: Replays
) -> None:
    @pages.get("/r/<slug>")
    def replay(slug: str, embedded: bool = False) -> str:
        link = replays.follow(slug, identity.player_if_any)
        with database.reading() as connection:
            void = bool(contest_index.newest_first(connection, 1, status="void", game=link.game))
        return render_template(
            "replay.html",
            source=f"/replays/{link.slug}",
            slug=link.slug,
            address=f"{own_origin()}/r/{link.slug}",
            name=replays.player(link)["name"],
            embedded=embedded,
            **_headline(replays.game(link).state, void),
        )

    @pages.get("/r/<slug>/embed")
    def embed(slug: str) -> Response:
        return allow_framing(make_response(replay(slug, embedded=True)))

    @pages.get("/r/<slug>/audit")
    def audit_of_replay(slug: str) -> str:
        # The embargo is left to the API: a link from another site brings even the game's player no cookie.
        link = replays.find(slug, identity.player_if_any)
        with database.reading() as connection:
            place = leaderboard.find(connection, link.game)
        return render_template("audit/replay.html", slug=link.slug, league=link.league, place=place)

    @pages.get("/me/games/<game_id>")
    def own_replay(game_id: str) -> str:
        player = identity.player_if_any()
        if player is None:
            raise Problem(
                "unauthenticated", "Only its player can watch it here. Ask them for its Share link."
            )
        game = games.own(player, game_id).state
        return render_template("replay.html", source=f"/games/{game_id}", **_headline(game))


def _headline(game: Game, void: bool = False) -> dict[str, Any]:
    """All that a page is told of its game."""
    moves = f"{game.moves:,} move{'' if game.moves == 1 else 's'}"
    results = {
        "won": f"won in {moves}",
        "resigned": f"resigned after {moves}",
        "playing": f"in play after {moves}",
    }
    possible = {"fork": game.deal.forked_from, "assisted": game.assisted, "void": void}
    marks = [mark for mark, holds in possible.items() if holds]
    return {
        "variant": VARIANTS[game.deal.variant].name,
        "deal": _deal_name(game.deal),
        "result": results[game.status] + (f" ({', '.join(marks)})" if marks else ""),
    }


def _deal_name(deal: Deal) -> str:
    """A secret deal goes by its round, so that its seed can't slip out."""
    if deal.round:
        return f"League round {deal.round['number']}"
    return f"Daily deal of {deal.day}" if deal.day else f"Deal {deal.seed}"
