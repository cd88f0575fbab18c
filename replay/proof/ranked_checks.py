"""The checks of a ranked win that its record alone can answer."""

from datetime import datetime

from replay.history.game import Game
from replay.proof import daily
from replay.proof.findings import Check


def check_commitment(game: Game) -> Check:
    deal = game.deal
    assert deal.daily
    if daily.commitment(deal.variant, deal.daily["date"], deal.seed) != deal.daily["commitment"]:
        return Check("commitment", False, "The seed is not the one that was committed to for that day.")
    return Check("commitment", True, f"The seed matches the day's commitment, {deal.daily['commitment']}.")


def check_in_time(game: Game) -> Check:
    assert game.deal.daily
    day, stated_close = game.deal.daily["date"], game.deal.daily["closes_at"]
    if not _is_close_of(day, stated_close):
        return Check("in_time", False, "Its closing time is not 01:00 UTC of the day after its date.")
    close = f"01:00 UTC on {daily.day_after(day)}"
    if not daily.starts_at(day) <= game.deal.at < daily.starts_at(daily.day_after(day)):
        return Check("in_time", False, f"It was not begun on {day}, the date of its deal.")
    if game.at >= daily.closes_at(day):
        return Check("in_time", False, f"It ended after the close, {close}, when the seed was public.")
    return Check("in_time", True, f"It was begun on {day} and ended before the close, {close}.")


def _is_close_of(day: str, stated: str) -> bool:
    try:
        return datetime.fromisoformat(stated) == datetime.fromisoformat(daily.close_as_text(day))
    except ValueError:
        return False
