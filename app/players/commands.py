"""The use cases of players: making one, and giving them more tokens or fewer."""

from dataclasses import dataclass

from app.infrastructure.ids import new_id
from app.infrastructure.problems import Problem
from app.infrastructure.store.database import Database
from app.infrastructure.times import Clock
from app.players import accounts, tokens
from app.players.names import friendly_name

MAX_TOKENS = 50


@dataclass(frozen=True)
class Players:
    database: Database
    clock: Clock

    def create(self, name: str | None) -> dict[str, str]:
        player, name = new_id(), name or friendly_name()
        with self.database.writing() as connection:
            accounts.add(connection, player, name)
            return {"id": player, "name": name, "token": tokens.issue(connection, player, self.clock()).token}

    def devices(self, player: str, in_use: str) -> list[tokens.Device]:
        with self.database.reading() as connection:
            return tokens.devices(connection, player, in_use)

    def add_token(self, player: str) -> tokens.NewToken:
        with self.database.writing() as connection:
            accounts.lock(connection, player)
            if len(tokens.devices(connection, player)) >= MAX_TOKENS:
                raise Problem("forbidden", f"A player has at most {MAX_TOKENS} tokens. Revoke one first.")
            return tokens.issue(connection, player, self.clock())

    def revoke_token(self, player: str, token_id: str) -> None:
        with self.database.writing() as connection:
            accounts.lock(connection, player)
            held = [device.id for device in tokens.devices(connection, player)]
            if token_id not in held:
                raise Problem("not_found", "You have no such token.")
            if len(held) == 1:
                raise Problem(
                    "forbidden", "That is your only token: without it, you could never reach your games."
                )
            tokens.revoke(connection, player, token_id)
