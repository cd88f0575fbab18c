from typing import Any

from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.fields import EmptySchema
from app.players.identity import Identity, by_cookie, presented_token, set_cookie
from app.profile.commands import Profiles
from app.profile.schemas import ProfileSchema, RenamingSchema


def add_profile_routes(api: Blueprint, identity: Identity, profiles: Profiles) -> None:
    @api.get("/players/me")
    @api.response(200, ProfileSchema)
    @api.refuses("unauthenticated")
    def get_profile() -> dict[str, Any]:
        """Get your name and statistics"""
        player = identity.player()
        if by_cookie():
            set_cookie(presented_token())  # so that it never runs out on someone who plays
        return profiles.show(player)

    @api.patch("/players/me")
    @api.body(RenamingSchema)
    @api.response(200, ProfileSchema)
    @api.refuses("unauthenticated", "forbidden")
    def rename(name: str) -> dict[str, Any]:
        """Change your name"""
        player = identity.player()
        profiles.rename(player, name)
        return profiles.show(player)

    @api.delete("/players/me")
    @api.response(204)
    @api.refuses("unauthenticated", "forbidden")
    def erase() -> None:
        """Erase your name, tokens and statements

        Your games stay under your id, and links that you have shared keep working, with no name.
        """
        profiles.erase(identity.player())
        if by_cookie():
            set_cookie(None)

    @api.post("/players/me/cookie")
    @api.body(EmptySchema)
    @api.response(200, ProfileSchema)
    @api.refuses("unauthenticated", "forbidden")
    def adopt_token() -> dict[str, Any]:
        """Set this browser's cookie to the bearer token"""
        player = identity.player()
        set_cookie(presented_token())
        return profiles.show(player)
