"""The checks of a ranked game that its record alone can answer."""

from datetime import UTC, datetime

from replay.history.game import Game
from replay.proof import daily
from replay.proof.findings import Check
from replay.proof.rounds import Terms, terms_of


def ranked_checks(game: Game) -> list[Check]:
    terms = terms_of(game.deal)
    assert terms
    checks = [check_commitment(game, terms), _check_in_time(game, terms)]
    return checks if terms.undo else [*checks, _check_no_undo(game)]


def check_commitment(game: Game, terms: Terms) -> Check:
    if daily.commitment(game.deal.variant, terms.name, game.deal.seed) != terms.commitment:
        return Check("commitment", False, "The seed is not the one that was committed to for its round.")
    return Check("commitment", True, f"The seed matches its round's commitment, {terms.commitment}.")


def _check_in_time(game: Game, terms: Terms) -> Check:
    if game.deal.daily and not _is_close_of(terms.name, game.deal.daily["closes_at"]):
        return Check("in_time", False, "Its closing time is not 01:00 UTC of the day after its date.")
    begun = "while its round was open" if terms.league else f"on {terms.name}"
    if not terms.opens_at <= game.deal.at < terms.entry_ends_at:
        return Check("in_time", False, f"It was not begun {begun}.")
    close = f"{datetime.fromtimestamp(terms.closes_at / 1000, UTC):%H:%M UTC on %Y-%m-%d}"
    if game.at < terms.closes_at:
        return Check("in_time", True, f"It was begun {begun} and played before the close, {close}.")
    detail = f"It was begun {begun}. Time ran out at {close}, and nothing that was played later counts."
    return Check("in_time", True, detail)


def _check_no_undo(game: Game) -> Check:
    if game.rewinds:
        return Check("no_undo", False, "It has a rewind, and its round allowed none.")
    return Check("no_undo", True, "Its round allowed no rewind, and it has none.")


def _is_close_of(day: str, stated: str) -> bool:
    try:
        return datetime.fromisoformat(stated) == datetime.fromisoformat(daily.close_as_text(day))
    except ValueError:
        return False
