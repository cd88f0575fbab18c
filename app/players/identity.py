"""Who is asking: a bearer token, or the same token in a cookie that only our own pages can use."""

from dataclasses import dataclass
from datetime import timedelta

from flask import Response, after_this_request, request

from app.infrastructure.http.origin import is_https, own_origin
from app.infrastructure.problems import Problem
from app.infrastructure.store.database import Database
from app.players import tokens

COOKIE = "canfield_token"
_COOKIE_LIFE = timedelta(days=400)  # the most that browsers grant


@dataclass(frozen=True)
class Identity:
    database: Database

    def player(self) -> str:
        player = self.player_if_any()
        if player is None and presented_token():
            raise Problem(
                "unauthenticated", "That token isn't known here: it was revoked, or its player deleted."
            )
        if player is None:
            raise Problem("unauthenticated", "This needs a player's token. POST /api/v1/players gives one.")
        return player

    def player_if_any(self) -> str | None:
        if not (token := presented_token()):
            return None
        with self.database.reading() as connection:
            player = tokens.holder(connection, token)
        if player and by_cookie() and request.method not in ("GET", "HEAD") and not _from_own_origin():
            detail = "The cookie works only from this site's own pages. Send the token as a bearer token."
            raise Problem("forbidden", detail)
        return player


def presented_token() -> str:
    if by_cookie():
        return request.cookies.get(COOKIE, "")
    scheme, _, token = request.headers["Authorization"].strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def by_cookie() -> bool:
    """Basic credentials belong to a proxy in front of us, and browsers send them unasked."""
    return request.headers.get("Authorization", "basic").lower().startswith("basic")


def refuse_other_sites() -> None:
    """Or another site's form could replace a visitor's cookie, and with it their games."""
    if ("Origin" in request.headers or "Sec-Fetch-Site" in request.headers) and not _from_own_origin():
        raise Problem("forbidden", "Another site can't make a player here.")


def set_cookie(token: str | None) -> None:
    """None removes it."""

    @after_this_request
    def add(response: Response) -> Response:
        life = _COOKIE_LIFE if token else 0
        response.set_cookie(COOKIE, token or "", life, secure=is_https(), httponly=True, samesite="Strict")
        return response


def _from_own_origin() -> bool:
    """Browsers send Sec-Fetch-Site only over HTTPS and to localhost, and Origin with every write."""
    site = request.headers.get("Sec-Fetch-Site")
    return site == "same-origin" if site else request.headers.get("Origin") == own_origin()
