"""The use cases of daily deals: finding one, making it on demand, and playing it."""

from threading import Lock

from app.daily.deals import DAILY, clean_date, committed
from app.games.commands import Games
from app.games.embargo import round_id
from app.games.stream import StoredGame
from app.infrastructure.long_work import LongWork
from app.infrastructure.problems import Problem
from app.infrastructure.store import events
from app.infrastructure.store.event_store import EventStore
from app.rounds.commands import Rounds
from app.rounds.round import Round, secret_deal
from app.seals import unsealed
from replay.proof.daily import day_after, day_of
from replay.rules.variants import VARIANTS, find_variant


class Dailies:
    def __init__(self, store: EventStore, long_work: LongWork, rounds: Rounds, games: Games) -> None:
        self._store = store
        self._long_work = long_work
        self._rounds = rounds
        self._games = games
        self._making = {variant: Lock() for variant in VARIANTS}  # or every request would search for itself

    def today(self) -> str:
        return day_of(self._store.clock())

    def date(self, typed: str) -> str:
        """The date that an address names, which may say `today`."""
        try:
            return self.today() if typed.strip().lower() == "today" else clean_date(typed)
        except ValueError:
            raise Problem("not_found", "There is no such day. A date looks like 2027-01-31.") from None

    def deal(self, variant: str, day: str) -> Round:
        """A day's deal. Asking for today's makes it if need be."""
        today = self.today()
        found = self._stored(variant, day) if day <= today else None
        if found is None and day == today:
            with self._making[variant]:
                found = self._stored(variant, day) or self._make(variant, day)
        if found is None:
            raise Problem("not_found", f"There is no daily deal for {day}.")
        return found

    def deal_tomorrow(self) -> None:
        """Makes tomorrow's deal of each variant that has one today."""
        tomorrow = day_after(today := self.today())
        for variant in self._stored_variants(today):
            if variant not in self._stored_variants(tomorrow):
                self._make(variant, tomorrow)

    def variants_dealt(self, day: str) -> list[str]:
        """The variants that have a deal for a day. For today, any of them can be made."""
        return list(VARIANTS) if day == self.today() else self._stored_variants(day)

    def play(self, game_id: str, player: str, deal: Round) -> StoredGame:
        """The player's ranked game while it is in play, or else a new game with this id."""
        if repeated := self._games.find(game_id):
            return repeated
        ranked = self._rounds.enter(game_id, player, deal, player)
        if ranked and self._store.clock() < deal.terms.closes_at:
            game = self._games.own(player, ranked)
            if not game.state.over:
                return game
        return self._games.start(game_id, [deal.first_fact(player, ranked=False)])

    def publish(self, variant: str, day: str, seed: str, line: list[str]) -> Round | None:
        """Stores a day's deal unless another worker was first, and returns the one that stands."""
        fact = committed(variant, day, seed, line)
        return self._store.change(
            DAILY,
            round_id(variant, day),
            lambda first: [] if first else [fact],
            lambda connection, deal: unsealed.add(connection, deal) if deal else None,
        ).state

    def _stored_variants(self, day: str) -> list[str]:
        names = {DAILY.prefix + round_id(variant, day): variant for variant in VARIANTS}
        with self._store.database.reading() as connection:
            found = events.hashes_at(connection, [(name, 1) for name in names])
        return [variant for name, variant in names.items() if name in found]

    def _stored(self, variant: str, day: str) -> Round | None:
        return self._store.state(DAILY, round_id(variant, day))

    def _make(self, variant: str, day: str) -> Round | None:
        return self.publish(variant, day, *secret_deal(self._long_work, variant))


def variant_id(typed: str) -> str:
    """The id of the variant that an address names."""
    try:
        return find_variant(typed).id
    except ValueError as error:
        raise Problem("not_found", str(error)) from None
