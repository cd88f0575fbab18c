"""The use cases of play: load the game, let the rules decide, append."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from app.games import summaries
from app.games.backdating import Backdating
from app.games.budgets import budget_for
from app.games.embargo import Embargo, close_of, deadline_of
from app.games.game_cache import GAME, GameCache, StoredGame
from app.games.in_play import GamesInPlay
from app.infrastructure.costly_work import CostlyWork
from app.infrastructure.ids import ID
from app.infrastructure.problems import Damaged, Problem, invalid
from app.infrastructure.store.deadlines import TooLate
from app.infrastructure.store.event_store import Consequence, Decide, EventStore, retried
from app.infrastructure.store.events import Condition, Conflict
from replay import Game, UnknownVersion, dealt
from replay.history import decisions
from replay.history.decisions import Step
from replay.history.events import Fact, hinted
from replay.history.forgetting import PastNeeded
from replay.rules.errors import Refused
from replay.rules.finish import can_finish, finish_moves
from replay.rules.notation import DRAW
from replay.solver.finishing import finishing_line


class StepsTaken(NamedTuple):
    game: StoredGame
    stored: int
    refusal: Problem | None


@dataclass(frozen=True)
class Games:
    store: EventStore
    cache: GameCache
    in_play: GamesInPlay
    embargo: Embargo
    costly: CostlyWork

    @retried
    def once(self, game_id: str, make: Callable[[], StoredGame]) -> StoredGame:
        """The game with this id if a repeated request has made it already, or else what `make` gives."""
        return self.cache.load(game_id) or make()

    def start(
        self, game_id: str, facts: Sequence[Fact], at: int | None = None, also: Consequence | None = None
    ) -> StoredGame:
        """Stores a new game, whose first fact is its deal."""
        return self._append(GAME.empty(game_id), facts, at, also, budgeted=True)

    def deal(
        self, game_id: str, player: str, variant: str, seed: Callable[[], str], when: Backdating
    ) -> StoredGame:
        def make() -> StoredGame:
            return self.start(game_id, [dealt(variant, seed(), player)], when.times(self.store.clock())[0])

        return _require_player(self.once(game_id, make), player)

    def fork(
        self, game_id: str, player: str, source: StoredGame, at: int | None, when: Backdating
    ) -> StoredGame:
        close = close_of(source.state)
        self.embargo.refuse(close, "Forking")
        game = as_of(source.state, at)

        def make() -> StoredGame:
            with self.costly.turn_for(game.position.depth):
                forked_at = max(when.times(self.store.clock())[0], game.at, close or 0)
                return self.start(game_id, decisions.fork(game, source.id, player), forked_at)

        return _require_player(self.once(game_id, make), player)

    def take_steps(
        self, player: str, game_id: str, expected: int, steps: Sequence[Step], when: Backdating
    ) -> StepsTaken:
        """Stores the steps before the first that is refused."""
        refusal: Refused | UnknownVersion | None = None

        def decide(game: Game) -> list[Fact]:
            nonlocal refusal
            facts, refusal = decisions.take_steps(game, steps)
            return facts

        # By the steps sent. A limit on the legal ones would tell of unseen cards, and leave no event.
        with budget_for(len(steps)):
            after = self.change(player, game_id, expected, decide, when)
        return StepsTaken(after, after.version - expected, _as_problem(refusal) if refusal else None)

    def make_moves(self, player: str, game_id: str, expected: int, moves: Sequence[str]) -> StoredGame:
        # A refused batch leaves no event, yet would tell what its earlier moves turned up.
        could_peek = any(move.strip().lower() != DRAW for move in moves[1:])
        if could_peek and self.embargo.holds(close_of(self.own(player, game_id).state)):
            raise invalid(
                "moves", "Until a secret deal closes, only draws may follow a request's first move."
            )
        return self.change(
            player, game_id, expected, partial(decisions.make_moves, moves=moves), budgeted=True
        )

    def move_at_once(
        self, player: str, only_if: Condition, game_id: str, expected: int, move: str
    ) -> StoredGame | None:
        """Makes one move in a game that this worker has at hand. If not, `make_moves` does, or says why."""
        with suppress(Conflict, Refused, PastNeeded, Damaged):
            whole = self.cache.last_seen(game_id)
            seen = whole or self.in_play.at(player, game_id, expected)
            if seen and (seen.state.deal.player, seen.version) == (player, expected):
                after = self._store(seen, decisions.make_moves(seen.state, [move]), only_if=only_if)
                return self.cache.remember(after) if whole else after
        return None

    def undo(self, player: str, game_id: str, expected: int, to: int | None) -> StoredGame:
        try:
            return self.change(player, game_id, expected, lambda game: decisions.undo(game, to))
        except UnknownVersion as error:
            raise invalid("to", str(error)) from None

    def finish(self, player: str, game_id: str, expected: int) -> StoredGame:
        """Plays the game out. Where that takes a search, it is assistance, and a secret deal gets none."""

        def decide(game: Game) -> list[Fact]:
            if can_finish(game.board) or self.embargo.holds(close_of(game)):
                return decisions.finish(game, finish_moves(game.board))
            self.costly.stop_counting_as_play()
            facts = [hinted("hint"), *decisions.finish(game, finishing_line(game.board))]
            decisions.require_room(game, len(facts))
            return facts

        return self.change(player, game_id, expected, decide)

    @retried
    def change(
        self,
        player: str,
        game_id: str,
        expected: int,
        decide: Decide[Game],
        when: Backdating | None = None,
        *,
        budgeted: bool = False,
    ) -> StoredGame:
        """Appends what `decide` gives, if anything, to the player's game at the expected version."""

        def append(before: StoredGame, facts: Sequence[Fact]) -> StoredGame:
            # A daily deal or a league's round keeps the server's time alone, even after its close.
            times = when.times(self.store.clock()) if when and close_of(before.state) is None else None
            return self._append(before, facts, times, budgeted=budgeted)

        # An append that succeeds proves that the cached game was current. Only a refusal needs a fresh look.
        seen = self.cache.last_seen(game_id)
        if seen and (seen.state.deal.player, seen.version) == (player, expected):
            with suppress(Conflict, Refused, UnknownVersion):
                if facts := decide(seen.state):
                    return append(seen, facts)

        before = self.own(player, game_id)
        require_version(before, expected)
        facts = decide(before.state)
        return append(before, facts) if facts else before

    def own(self, player: str, game_id: str) -> StoredGame:
        """Loads a game for its player. To anyone else it doesn't exist, even if it is damaged."""
        stored = self.cache.load(game_id) if self._player_of(game_id) in (player, None) else None
        return _require_player(stored, player)

    def require_own(self, player: str, game_id: str) -> None:
        """Refuses what `own` does, without folding the player's game."""
        if self._player_of(game_id) != player:
            self.own(player, game_id)

    def _player_of(self, game_id: str) -> str | None:
        """Whose game it is, if that can be told without reading its events."""
        if seen := self.cache.last_seen(game_id):
            return seen.state.deal.player
        with self.store.database.reading() as connection:
            summary = summaries.find(connection, game_id) if ID.fullmatch(game_id) else None
        return summary.player if summary else None

    def _append(
        self,
        whole: StoredGame,
        facts: Sequence[Fact],
        at: int | Sequence[int] | None = None,
        also: Consequence | None = None,
        *,
        budgeted: bool,
    ) -> StoredGame:
        with budget_for(len(facts)) if budgeted else nullcontext():
            return self.cache.remember(self._store(whole, facts, at, also))

    def _store(
        self,
        before: StoredGame,
        facts: Sequence[Fact],
        at: int | Sequence[int] | None = None,
        also: Consequence | None = None,
        only_if: Condition | None = None,
    ) -> StoredGame:
        """Raises `TooLate` for a ranked deal that misses its round's close. A move is dated at the close."""
        change = before.extended(facts, at or self.store.clock())
        deadline = deadline_of(change.after.state)
        is_in_time = deadline and change.after.state.at < deadline.at
        append = partial(self.store.append, also=also, only_if=only_if)
        try:
            after = append(change, by=deadline if is_in_time else None)
        except TooLate:
            if before.last is None or deadline is None:
                raise
            after = append(before.extended(facts, deadline.at))
        self.in_play.remember(after)
        return after


def _require_player(stored: StoredGame | None, player: str) -> StoredGame:
    if stored is None or stored.state.deal.player != player:
        raise Problem("not_found", "You have no such game.")
    return stored


def _as_problem(refusal: Refused | UnknownVersion) -> Problem:
    return Problem(refusal.code if isinstance(refusal, Refused) else "invalid_request", str(refusal))


def require_version(stored: StoredGame, expected: int) -> None:
    if stored.version != expected:
        detail = (
            f"The game is at version {stored.version}, not {expected}. It may have been played elsewhere."
        )
        raise Problem("version_conflict", detail, current_version=stored.version)


def as_of(game: Game, at: int | None) -> Game:
    try:
        return game if at is None else game.as_of(at)
    except UnknownVersion as error:
        raise invalid("at", str(error)) from None


def random_seed() -> str:
    """A number short enough to read out to a friend."""
    return str(1 + secrets.randbelow(999_999_999))
