"""Sealing one round, in short transactions that any worker can take up where another left off."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from app.infrastructure.store import events
from app.infrastructure.store.event_store import EventStore
from app.infrastructure.store.streams import Folded
from app.infrastructure.times import rfc3339
from app.rounds.attempts import entered_games
from app.rounds.results import results_after
from app.rounds.round import Round
from app.rounds.seals import CLOSED, LISTED, SEALED, SEALING, Sealing, chain_end
from replay.history.events import Fact
from replay.proof.seal import BATCH, Head, chained, hash_of_hashes

GIVE_WAY_SECONDS = 0.5


@dataclass(frozen=True)
class Sealer:
    store: EventStore
    key: Ed25519PrivateKey

    def close(self, round_: Round) -> None:
        """Waits for the round's moves in flight. None that comes later can count."""
        with self.store.database.reading() as connection:
            if events.latest(connection, SEALING.prefix + round_.id):
                return
        with suppress(events.Conflict):
            self.store.close(SEALING.empty(round_.id).extended([Fact(CLOSED, {})], self._now(round_)))

    def seal(self, round_: Round) -> None:
        """Seals a round that is past its close, unless that is done."""
        self.close(round_)
        with self.store.database.reading() as connection:
            games = entered_games(connection, round_)
        sealing = self._caught_up(SEALING.empty(round_.id))
        while sealing.state.number is None:
            try:
                sealing = self._list_more(round_, sealing, games) or self._sign(round_, sealing)
            except events.Conflict:
                if len(games) > BATCH:  # another worker is at it, and two are no faster
                    time.sleep(GIVE_WAY_SECONDS)
                sealing = self._caught_up(sealing)

    def _list_more(
        self, round_: Round, sealing: Folded[Sealing], games: Sequence[str]
    ) -> Folded[Sealing] | None:
        batches, places, _ = sealing.state
        if places % BATCH:  # only the last batch is short
            return None
        rest = results_after(self.store.database, round_, games, batches[-1][0] if batches else "")
        if results := [list(result) for result in islice(rest, BATCH)]:
            return self.store.append(
                sealing.extended([Fact(LISTED, {"results": results})], self._now(round_))
            )
        return None

    def _sign(self, round_: Round, sealing: Folded[Sealing]) -> Folded[Sealing]:
        with self.store.database.reading() as connection:
            chain = chain_end(connection)
        last, now, (batches, places, _) = chain.state, self._now(round_), sealing.state
        head = Head(
            number=chain.version + 1,
            previous=chained(last.previous, last.hash) if last else "",
            variant=round_.variant,
            round=round_.terms.name,
            commitment=round_.terms.commitment,
            committed_at=rfc3339(round_.committed_at),
            closes_at=rfc3339(round_.terms.closes_at),
            sealed_at=rfc3339(now),
            places=places,
            results_hash=hash_of_hashes(digest for _, digest in batches),
        ).signed(self.key)
        end = sealing.extended([Fact(SEALED, {"number": head.number, "batches": batches})], now)
        self.store.append(
            chain.extended([Fact(SEALED, head._asdict())], now),
            alongside=lambda connection: events.append(connection, sealing.name, end.events, sealing.last),
        )
        return end.after

    def _caught_up(self, sealing: Folded[Sealing]) -> Folded[Sealing]:
        with self.store.database.reading() as connection:
            while newer := events.read(connection, sealing.name, sealing.version + 1, sealing.version + 10):
                sealing = sealing.after(newer)
        return sealing

    def _now(self, round_: Round) -> int:
        return max(self.store.clock(), round_.terms.closes_at)
