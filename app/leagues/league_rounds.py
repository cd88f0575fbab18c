"""The use cases of a league's rounds: setting one, and playing it."""

import re
from dataclasses import dataclass
from functools import partial

from app.games.commands import Games
from app.games.stream import StoredGame
from app.infrastructure.long_work import LongWork
from app.infrastructure.problems import Problem, invalid
from app.infrastructure.times import Clock
from app.leagues import decisions
from app.leagues.commands import Leagues, Membership
from app.rounds.commands import Rounds
from app.rounds.round import Round, secret_deal
from app.seals import unsealed
from replay.proof.daily import DAY_MS
from replay.proof.rounds import Terms

FURTHEST_DAYS = 1830


@dataclass(frozen=True)
class LeagueRounds:
    leagues: Leagues
    rounds: Rounds
    games: Games
    long_work: LongWork
    clock: Clock

    def set_round(
        self,
        request_id: str,
        member: Membership,
        variant: str,
        opens_at: int | None,
        closes_at: int,
        undo: bool,
    ) -> Round:
        if request_id in member.league.rounds:
            return member.league.rounds[request_id]
        decisions.require_room_for_round(member.league, member.seat)
        now = self.clock()
        opens_at = now if opens_at is None else opens_at
        if not max(opens_at, now) < closes_at < now + FURTHEST_DAYS * DAY_MS:
            raise invalid("closes_at", "A round closes after it opens, in the future, and within five years.")
        seed, line = secret_deal(self.long_work, variant)
        draft = Terms("", "", opens_at, closes_at, closes_at, undo, member.id)
        decide = partial(
            decisions.set_round, request_id=request_id, draft=draft, variant=variant, seed=seed, line=line
        )
        after = self.leagues.change(
            member, decide, lambda connection, league: unsealed.add(connection, league.rounds[request_id])
        )
        return after.state.rounds[request_id]

    def play(self, game_id: str, member: Membership, round_: Round) -> StoredGame:
        """The seat's one game of the round, which is dealt with this id if it has none."""
        seat = member.seat
        entered = self.rounds.enter(game_id, seat.player, round_, seat.id)
        game = self.games.find(entered or "")
        if game is None:
            raise Problem("forbidden", "This round has closed. Its seed deals the same cards for practice.")
        if game.state.deal.player != seat.player:
            raise Problem("forbidden", "This seat had its game of the round before it was handed to you.")
        return game


def round_named(member: Membership, number: str) -> Round:
    found = member.league.round(int(number)) if re.fullmatch("[0-9]{1,8}", number) else None
    if found is None:
        raise Problem("not_found", "This league has no such round.")
    return found
