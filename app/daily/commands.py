"""The use cases of daily deals: finding one, making it on demand, and playing it."""

import logging
from collections import defaultdict
from contextlib import suppress
from threading import Lock, Thread

from sqlalchemy.exc import SQLAlchemyError

from app.daily.deals import DAILY, clean_date, committed
from app.games.embargo import round_id
from app.games.game_cache import StoredGame
from app.infrastructure.problems import Damaged, Problem
from app.infrastructure.solver.searches import Searches
from app.infrastructure.store import events
from app.infrastructure.store.event_store import EventStore
from app.infrastructure.waiting import holding
from app.rounds.commands import Rounds
from app.rounds.round import Round, secret_deal
from replay.proof.daily import day_after, day_of
from replay.rules.variants import VARIANTS, find_variant

log = logging.getLogger(__name__)


class Dailies:
    def __init__(self, store: EventStore, searches: Searches, rounds: Rounds) -> None:
        self._rounds = rounds
        self._store = store
        self._searches = searches
        # By variant, and whether it is made ahead. They spare a worker's threads from all solving at once.
        self._making: defaultdict[tuple[str, bool], Lock] = defaultdict(Lock)

    def today(self) -> str:
        return day_of(self._store.clock())

    def date(self, typed: str) -> str:
        """The date that an address names, which may say `today`."""
        try:
            return self.today() if typed.strip().lower() == "today" else clean_date(typed)
        except ValueError:
            raise Problem("not_found", "There is no such day. A date looks like 2027-01-31.") from None

    def deal(self, variant: str, day: str) -> Round:
        """A day's deal. Asking for today's makes it if need be, and starts on tomorrow's."""
        today = self.today()
        found = self._stored(variant, day) if day <= today else None
        if day == today:
            if found is None:
                with holding(self._making[variant, False]):
                    found = self._stored(variant, day) or self._make(variant, day)
            with suppress(Damaged):  # that is tomorrow's trouble
                self._make_ahead(variant, day_after(today))
        if found is None:
            raise Problem("not_found", f"There is no daily deal for {day}.")
        return found

    def variants_dealt(self, day: str) -> list[str]:
        """The variants that have a deal for a day. For today, any of them can be made."""
        if day == self.today():
            return list(VARIANTS)
        with self._store.database.reading() as connection:
            return [
                variant
                for variant in VARIANTS
                if events.latest(connection, DAILY.prefix + round_id(variant, day))
            ]

    def play(self, game_id: str, player: str, deal: Round) -> StoredGame:
        """The player's ranked game while it is in play, or else a new game with this id."""
        rounds, games = self._rounds, self._rounds.games

        def resume_or_start() -> StoredGame:
            first = rounds.attempt(deal, player)
            if first and rounds.embargo.holds(deal.terms.closes_at):
                ranked_game = games.own(player, first)
                if not ranked_game.state.over:
                    return ranked_game
            entered = None if first else rounds.enter(game_id, player, deal, player)
            return entered or games.start(game_id, [deal.first_fact(player, ranked=False)])

        return games.once(game_id, resume_or_start)

    def publish(self, variant: str, day: str, seed: str, line: list[str]) -> Round | None:
        """Stores a day's deal unless another worker was first, and returns the one that stands."""
        fact = committed(variant, day, seed, line)
        return self._store.change(DAILY, round_id(variant, day), lambda first: [] if first else [fact])

    def _stored(self, variant: str, day: str) -> Round | None:
        return self._store.state(DAILY, round_id(variant, day))

    def _make(self, variant: str, day: str) -> Round | None:
        return self.publish(variant, day, *secret_deal(self._searches, variant))

    def _make_ahead(self, variant: str, day: str) -> None:
        making = self._making[variant, True]

        def make() -> None:
            try:
                self._make(variant, day)
            except (Problem, SQLAlchemyError):
                log.warning("The %s deal of %s isn't made yet. The next request tries again.", variant, day)
            finally:
                making.release()

        if self._stored(variant, day) is None and making.acquire(blocking=False):
            Thread(target=make, daemon=True).start()


def variant_id(typed: str) -> str:
    """The id of the variant that an address names."""
    try:
        return find_variant(typed).id
    except ValueError as error:
        raise Problem("not_found", str(error)) from None
