"""The use cases of replays: sharing a game, revoking its link, and following one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from app.games import summaries
from app.games.commands import Games
from app.games.embargo import Embargo, close_of_day
from app.games.game_cache import StoredGame
from app.infrastructure.ids import new_id
from app.infrastructure.problems import Damaged
from app.infrastructure.store.event_store import EventStore
from app.players.accounts import named
from app.replays import links, shares
from app.replays.shares import SHARES


class Link(NamedTuple):
    slug: str
    game: str
    player: str
    close: int | None


@dataclass(frozen=True)
class Replays:
    store: EventStore
    games: Games
    embargo: Embargo

    def share(self, player: str, game_id: str) -> tuple[str | None, bool]:
        """The game's slug, and whether it is new."""
        self.games.own(player, game_id)
        new = new_id()
        slug = self.store.change(SHARES, game_id, lambda live: shares.share(live, new)).slug
        return slug, slug == new

    def revoke(self, player: str, game_id: str) -> None:
        self.games.own(player, game_id)
        self.store.change(SHARES, game_id, shares.revoke)

    def follow(self, typed: str, viewer: Callable[[], str | None]) -> Link:
        """Finds a slug's game without folding it, so that a damaged one can be audited.

        `viewer` is asked only under embargo, when the link works for the game's player alone.
        """
        slug = typed.strip().lower()
        with self.store.database.reading() as connection:
            game_id = links.require_game_id(connection, slug)
            summary = summaries.find(connection, game_id)
        if summary is None:  # so whether it is under embargo can't be told
            raise Damaged(game_id, f"Game {game_id} is damaged, so it can't be shown.")
        link = Link(slug, game_id, summary.player, close_of_day(summary.daily))
        if self.embargo.holds(link.close) and viewer() != link.player:
            self.embargo.refuse(link.close, "Watching this game")
        return link

    def game(self, link: Link) -> StoredGame:
        stored = self.games.cache.load(link.game)
        if stored is None:
            raise Damaged(link.game, f"The events of game {link.game} are gone.")
        return stored

    def player(self, link: Link) -> dict[str, str | None]:
        with self.store.database.reading() as connection:
            return named(connection, [link.player])[link.player]

    def is_settled(self, link: Link) -> bool:
        """Whether the link can't be revoked, and what it shows can't change."""
        closed = link.close is not None and not self.embargo.holds(link.close)
        return closed and self.store.state(SHARES, link.game).published == link.slug
