"""The use cases of contests. None touches the game itself."""

from dataclasses import asdict

from sqlalchemy import Connection

from app.audits.auditing import audit_game
from app.contests import docket, texts
from app.contests.contest import OPENED, PREFIX, RULED, STATED, STATEMENT_REMOVED, Contest
from app.daily import embargo, leaderboard
from app.ids import new_id
from app.moderation.moderators import require_moderator
from app.players import accounts
from app.problems import Problem
from app.replays.sharing import follow_link
from app.service import Service
from app.store import events
from replay.history.events import Fact

MAX_STATEMENTS = 100
"""The winner can always answer."""


@events.retried
def contest_win(service: Service, player: str, slug: str, reason: str) -> tuple[Contest, bool]:
    """The contest, and whether it is new. A player's first statement is the one that stands."""
    link = follow_link(service, slug, lambda: player)
    embargo.refuse(service, link.day, "A contest")
    with service.database.reading() as connection:
        entry, contest = leaderboard.find(connection, link.game), docket.contest_of(connection, link.game)
    if entry is None:
        raise Problem("not_found", "Only a win on a daily leaderboard can be contested, and this isn't one.")
    if player in contest.statements:
        return contest, False
    if len(contest.statements) >= MAX_STATEMENTS and player != entry.player:
        raise Problem(
            "forbidden", f"This contest has {MAX_STATEMENTS} statements already, and takes no more."
        )

    new = not contest.history
    if new:
        with service.folds.turn_to_read(link.game):
            audit = asdict(audit_game(service, link.game))
    with service.database.writing() as connection:
        if not accounts.exists(connection, player):
            raise Problem("unauthenticated", "This player has been deleted.")
        if new:
            case = {
                "replay": entry.replay,
                "variant": entry.variant,
                "date": entry.date,
                "winner": entry.player,
            }
            contest = _record(
                service, connection, contest, Fact(OPENED, {"id": new_id(), **case, "audit": audit})
            )
        statement = {"player": player, "text": texts.keep(connection, reason, erased_with=player)}
        return _record(service, connection, contest, Fact(STATED, statement)), new


@events.retried
def rule(service: Service, moderator: str, contest_id: str, decision: str, reason: str) -> Contest:
    with service.database.writing() as connection:
        contest = _to_moderate(connection, moderator, contest_id)
        text_id = texts.keep(connection, reason, erased_with=None)
        ruling = {"moderator": moderator, "decision": decision, "text": text_id}
        return _record(service, connection, contest, Fact(RULED, ruling))


@events.retried
def remove_statement(service: Service, moderator: str, contest_id: str, player: str) -> None:
    with service.database.writing() as connection:
        contest = _to_moderate(connection, moderator, contest_id)
        if player not in contest.statements:
            raise Problem("not_found", "That player has made no statement in this contest.")
        if player not in contest.removed:
            texts.erase(connection, contest.statements[player].data["text"])
            _record(
                service,
                connection,
                contest,
                Fact(STATEMENT_REMOVED, {"moderator": moderator, "player": player}),
            )


def _to_moderate(connection: Connection, moderator: str, contest_id: str) -> Contest:
    require_moderator(connection, moderator)
    contest = docket.find(connection, contest_id)
    if contest.case["winner"] == moderator:
        raise Problem("forbidden", "This is your own game, so another moderator has to deal with it.")
    return contest


def _record(service: Service, connection: Connection, contest: Contest, fact: Fact) -> Contest:
    events.extend(connection, PREFIX + contest.game, contest.history, fact, service.clock())
    contest = docket.contest_of(connection, contest.game)
    docket.project(connection, contest)
    return contest
