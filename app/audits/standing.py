"""The checks of a ranked win that need the server: the day's deal, earlier games, the leaderboard."""

from typing import Any

from sqlalchemy import Connection, Row, func, select

from app.contests import docket
from app.daily import deals, leaderboard
from app.daily.attempts import ranked_game_id
from app.games.folds import Folded
from app.games.summaries import games
from app.problems import Damaged
from app.replays import links
from replay import Game
from replay.proof.daily import earns_a_place
from replay.proof.findings import Check
from replay.proof.ranked_checks import check_commitment


def check_published_commitment(connection: Connection, game: Game) -> Check:
    """A record can only show that its seed fits the commitment that it quotes."""
    deal = game.deal
    try:
        published = deals.find(connection, deal.variant, deal.day) if deal.day else None
    except Damaged as damage:
        return Check("commitment", False, damage.detail)
    if published is None or deal.daily is None or deal.daily["commitment"] != published.commitment:
        return Check(
            "commitment", False, "Its commitment is not the one that this server published that day."
        )
    return check_commitment(game)


def check_first_attempt(connection: Connection, game_id: str, game: Game) -> Check:
    deal = game.deal
    earlier = select(func.count()).where(
        games.c.player == deal.player,
        games.c.dealt_at < deal.at,
        games.c.variant == deal.variant,
        games.c.daily == deal.day,
    )
    entered = ranked_game_id(connection, deal.variant, deal.day, deal.player) if deal.day else None
    if entered != game_id or connection.scalar(earlier):
        return Check("first_attempt", False, "This was not the player's first game of the deal.")
    return Check("first_attempt", True, "This was the player's first game of the deal.")


def check_score(connection: Connection, folded: Folded | None, entry: Row[Any] | None) -> Check:
    """`folded` is None if not even the deal can be read."""
    if folded is None or not earns_a_place(folded.game):
        if entry:
            return Check(
                "score", False, "It is on the leaderboard, but its events are no ranked win in time."
            )
        return Check("score", True, "It earns no place on the leaderboard, and has none.")
    if entry is None:
        return Check("score", False, "It earns a place on the leaderboard, but has none.")
    try:
        slug = links.live_links(connection, folded.id).get(links.PUBLISHED, "none")
        void = docket.contest_of(connection, folded.id).status == "void"
    except Damaged as damage:
        return Check("score", False, damage.detail)
    wrong = [
        f"{column} {entry._mapping[column]} where the events give {value}"
        for column, value in leaderboard.row_for(folded, slug, void).items()
        if entry._mapping[column] != value
    ]
    if wrong:
        return Check("score", False, f"The leaderboard has {', and '.join(wrong)}.")
    figures = f"moves {entry.moves:,}, rewinds {entry.rewinds:,}, time {entry.elapsed_ms / 1000:,.3f} seconds"
    return Check("score", True, f"The leaderboard has what the events give: {figures}.")
