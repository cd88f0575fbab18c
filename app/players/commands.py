"""The use cases of players: making one, and giving them more tokens or fewer."""

from dataclasses import dataclass
from typing import Any

from app.infrastructure.http.idempotency import HEADER, Claim
from app.infrastructure.problems import Problem, invalid
from app.infrastructure.store.database import Database
from app.players import accounts, tokens
from app.players.names import friendly_name

MAX_TOKENS = 50


@dataclass(frozen=True)
class Players:
    database: Database

    def create(self, name: str | None, claim: Claim) -> dict[str, Any]:
        with self.database.writing() as connection:
            intent = claim(connection)
            if not intent.repeated:
                accounts.add(connection, intent.id, name or friendly_name())
                tokens.issue(connection, intent.id, intent, used=True)
            elif not tokens.holder(connection, intent.token):
                raise invalid(HEADER, "The token that this request made has been revoked since.")
            return {**accounts.named(connection, [intent.id])[intent.id], "token": intent.token}

    def devices(self, player: str, in_use: str) -> list[tokens.Device]:
        with self.database.reading() as connection:
            return tokens.devices(connection, player, in_use)

    def add_token(self, player: str, claim: Claim) -> dict[str, Any]:
        with self.database.writing() as connection:
            accounts.lock(connection, player)
            intent = claim(connection)
            if not intent.repeated:
                if len(tokens.devices(connection, player)) >= MAX_TOKENS:
                    raise Problem("forbidden", f"A player has at most {MAX_TOKENS} tokens. Revoke one first.")
                tokens.issue(connection, player, intent, used=False)
        return {"id": intent.id, "created_at": intent.at, "token": intent.token}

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
