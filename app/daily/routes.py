from typing import Any

from flask import Response

from app.api.blueprint import Blueprint
from app.api.context import service
from app.api.fields import EmptySchema
from app.daily import attempts, deals, presenting, schemas
from app.daily.deals import DailyDeal
from app.daily.rankings import Ranking
from app.games.routes import show
from app.games.schemas import GameSchema
from app.players.identity import current_player, optional_player
from app.problems import Problem
from replay.rules.variants import find_variant

blueprint = Blueprint("daily", "One deal for everyone, by variant and UTC date. `date` may be `today`.")


@blueprint.get("/daily/<variant>")
@blueprint.query(schemas.CalendarQuery)
@blueprint.response(200, schemas.CalendarSchema)
@blueprint.refuses("not_found")
def list_days(variant: str, limit: int, after: str | None) -> dict[str, Any]:
    """List the days that have been dealt, newest first

    With a token, each has your ranked game, and the list has your streak.
    """
    return presenting.calendar_page(service(), variant_id(variant), optional_player(), limit, after)


@blueprint.get("/daily/<variant>/<date>")
@blueprint.response(200, schemas.DailyDealSchema)
@blueprint.refuses("not_found")
def get_deal(variant: str, date: str) -> dict[str, Any]:
    """Get a day's deal"""
    return presenting.deal_view(service(), _deal(variant, date))


@blueprint.post("/daily/<variant>/<date>/games")
@blueprint.body(EmptySchema)
@blueprint.response(201, GameSchema)
@blueprint.alt_response(200, schema=GameSchema, success=True, description="Your ranked game, still in play.")
@blueprint.refuses("unauthenticated", "forbidden", "not_found")
def start_game(variant: str, date: str) -> tuple[Response, int]:
    """Play a day's deal

    Your first game of it, begun on its date, is ranked, and its clock starts now. Any other is practice.
    """
    game, new = attempts.start_game(service(), current_player(), _deal(variant, date))
    return show(game, 201 if new else 200)


@blueprint.get("/daily/<variant>/<date>/leaderboard")
@blueprint.query(schemas.LeaderboardQuery)
@blueprint.response(200, schemas.LeaderboardSchema)
@blueprint.refuses("not_found")
def get_leaderboard(
    variant: str, date: str, by: str, clean: bool, limit: int, after: str | None
) -> dict[str, Any]:
    """Get a day's leaderboard

    With a token, `you` is your own place on it.
    """
    deal = _deal(variant, date)
    ranking = Ranking(deal.variant, deal.date, by, clean)
    return presenting.leaderboard_page(service(), ranking, optional_player(), limit, after)


def variant_id(typed: str) -> str:
    try:
        return find_variant(typed).id
    except ValueError as error:
        raise Problem("not_found", str(error)) from None


def _deal(variant: str, date: str) -> DailyDeal:
    try:
        day = None if date.strip().lower() == "today" else schemas.clean_date(date)
    except ValueError:
        raise Problem("not_found", "There is no such day. Give a date like 2027-01-31, or `today`.") from None
    return deals.deal_of(service(), variant_id(variant), day)
