"""A day's deal, with its leaderboard."""

from flask import Blueprint, render_template

from app.api.context import service
from app.daily import deals
from app.daily.routes import variant_id
from app.daily.schemas import clean_date
from app.problems import Problem
from replay.proof.daily import day_of
from replay.rules.variants import TRIPLE_CANFIELD, VARIANTS

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
@blueprint.get("/daily/<variant>")
@blueprint.get("/daily/<variant>/<date>")
def daily(variant: str = TRIPLE_CANFIELD.id, date: str = "today") -> str:
    variant = variant_id(variant)
    return render_template("daily/day.html", variant=VARIANTS[variant], date=_day_dealt(variant, date))


def _day_dealt(variant: str, typed: str) -> str:
    """Today's deal isn't made here: the page can say why it waits, and a blank tab can't."""
    if typed.strip().lower() == "today":
        return "today"
    try:
        day = clean_date(typed)
    except ValueError:
        raise Problem("not_found", "There is no such day. A date looks like 2027-01-31.") from None
    return day if day == day_of(service().clock()) else deals.deal_of(service(), variant, day).date
