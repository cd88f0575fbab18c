"""A contest: the fold of its stream, and the decisions that change it.

Its events name texts by id, so that a text can be erased.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from app.infrastructure.problems import Problem
from app.infrastructure.store.streams import Stream, by_type
from replay import Event
from replay.history.events import Fact

OPENED, STATED, STATEMENT_REMOVED, RULED = "opened", "stated", "statement_removed", "ruled"
MAX_STATEMENTS = 100
"""The winner's is taken even after so many."""


class Contest(NamedTuple):
    case: Mapping[str, Any] = {}
    """`id`, `replay`, `variant`, `date`, `winner`, the `audit` as it was, and a league's `round`."""
    opened_at: int = 0
    statements: Mapping[str, Event] = {}
    """By player, oldest first."""
    removed: frozenset[str] = frozenset()
    rulings: tuple[Event, ...] = ()

    @property
    def league(self) -> str | None:
        """The league whose members alone see it."""
        return self.case["round"]["league"] if self.case.get("round") else None

    @property
    def status(self) -> str:
        return self.rulings[-1].data["decision"] if self.rulings else "open"

    @property
    def awaits_ruling(self) -> bool:
        """Whether nobody has ruled yet, or not since the winner answered."""
        answer = self.statements.get(self.case["winner"])
        return not self.rulings or (answer is not None and answer.version > self.rulings[-1].version)


CONTEST = Stream[Contest](
    "contest:",
    by_type(
        {
            OPENED: lambda _, event: Contest(event.data, event.at),
            STATED: lambda old, event: old._replace(
                statements={**old.statements, event.data["player"]: event}
            ),
            STATEMENT_REMOVED: lambda old, event: old._replace(removed=old.removed | {event.data["player"]}),
            RULED: lambda old, event: old._replace(rulings=(*old.rulings, event)),
        }
    ),
    Contest(),
)
"""Its id is the game's, which is why a win has at most one contest."""


def add_statement(contest: Contest, case: Mapping[str, Any], player: str, text_id: str) -> list[Fact]:
    """Adds a player's one statement, opening the contest with `case` if need be."""
    if player in contest.statements:
        return []
    if len(contest.statements) >= MAX_STATEMENTS and player != contest.case["winner"]:
        raise Problem(
            "forbidden", f"This contest has {MAX_STATEMENTS} statements already, and takes no more."
        )
    opening = [] if contest.case else [Fact(OPENED, case)]
    return [*opening, Fact(STATED, {"player": player, "text": text_id})]


def rule(contest: Contest, moderator: str, decision: str, text_id: str) -> list[Fact]:
    _require_impartial(contest, moderator)
    if any(ruling.data["text"] == text_id for ruling in contest.rulings):
        return []  # a repeated request
    return [Fact(RULED, {"moderator": moderator, "decision": decision, "text": text_id})]


def remove_statement(contest: Contest, moderator: str, player: str) -> list[Fact]:
    _require_impartial(contest, moderator)
    if player not in contest.statements:
        raise Problem("not_found", "That player has made no statement in this contest.")
    removal = Fact(STATEMENT_REMOVED, {"moderator": moderator, "player": player})
    return [] if player in contest.removed else [removal]


def why_not_to_rule(contest: Contest, moderator: str | None) -> str | None:
    if contest.case["winner"] == moderator:
        return "This is your own game, so someone else has to deal with it."
    if moderator in contest.statements:
        return "You have made a statement in this contest, so someone else has to deal with it."
    return None


def _require_impartial(contest: Contest, moderator: str) -> None:
    if reason := why_not_to_rule(contest, moderator):
        raise Problem("forbidden", reason)
