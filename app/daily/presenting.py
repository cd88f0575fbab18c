"""Daily deals and leaderboards as the API shows them."""

from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Row

from app.api.paging import page, unknown_cursor
from app.daily import deals, embargo, leaderboard, rankings
from app.daily.attempts import ranked_game_id
from app.daily.deals import DailyDeal
from app.daily.rankings import Ranking
from app.games import summaries
from app.games.presenting import summary_view
from app.players.accounts import named
from app.problems import Damaged
from app.replays.links import game_id_of
from app.service import Service
from replay.proof import daily


def deal_view(service: Service, deal: DailyDeal) -> dict[str, Any]:
    return {
        "variant": deal.variant,
        "date": deal.date,
        "closes_at": daily.closes_at(deal.date),
        "commitment": deal.commitment,
        "par": deal.par,
        "seed": None if embargo.holds(service, deal.date) else deal.seed,
    }


def calendar_page(
    service: Service, variant: str, player: str | None, limit: int, after: str | None
) -> dict[str, Any]:
    today = daily.day_of(service.clock())
    tomorrow = daily.day_after(today)
    with service.database.reading() as connection:
        won = rankings.days_won(connection, variant, player) if player else {}
        found = page(
            deals.days_dealt(connection, variant, min(after or tomorrow, tomorrow), limit + 1), limit, str
        )
        days = []
        for day in found["items"]:
            with suppress(Damaged):  # it fails alone, when it is asked for
                days.append(_day_view(service, connection, variant, day, player, won.get(day)))
    streak = rankings.streak(won, today)._asdict() if player else None
    return {"items": days, "next": found["next"], "streak": streak}


def leaderboard_page(
    service: Service, ranking: Ranking, player: str | None, limit: int, after: str | None
) -> dict[str, Any]:
    with service.database.snapshot() as connection:
        last = None if after is None else _entry_at(connection, ranking, after)
        found = page(ranking.entries_after(connection, last, limit + 1), limit, lambda entry: entry.replay)
        listed = found["items"]
        first_rank = ranking.rank(connection, listed[0]) if last and listed else 1
        ranked = list(enumerate(listed, first_rank))
        if own := player and ranking.entry_of(connection, player):
            ranked.append((ranking.rank(connection, own), own))
        players = named(connection, [entry.player for _, entry in ranked])
    views = [{**entry._asdict(), "rank": rank, "player": players[entry.player]} for rank, entry in ranked]
    return {"items": views[: len(listed)], "next": found["next"], "you": views[-1] if own else None}


def _entry_at(connection: Connection, ranking: Ranking, slug: str) -> Row[Any]:
    game_id = game_id_of(connection, slug)
    entry = leaderboard.find(connection, game_id) if game_id else None
    if entry is None or (entry.variant, entry.date) != (ranking.variant, ranking.date):
        raise unknown_cursor()
    return entry


def _day_view(
    service: Service, connection: Connection, variant: str, day: str, player: str | None, win: Row[Any] | None
) -> dict[str, Any]:
    deal = deals.find(connection, variant, day)
    assert deal
    game_id = ranked_game_id(connection, variant, day, player) if player else None
    game = summaries.find(connection, game_id) if game_id else None
    return {
        **deal_view(service, deal),
        "game": summary_view(service, game) if game else None,
        "replay": win.replay if win else None,
        "void": bool(win and win.void),
    }
