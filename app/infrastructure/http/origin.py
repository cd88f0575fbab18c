"""The address that this server is reached at, and that of the page which sent a request."""

from flask import current_app, request


def own_origin() -> str:
    return current_app.config["PUBLIC_URL"] or f"{request.scheme}://{request.host}"


def is_https() -> bool:
    return own_origin().startswith("https:")


def from_own_origin() -> bool:
    """Whether our own page sent this. Sec-Fetch-Site comes only over HTTPS and to localhost."""
    site = request.headers.get("Sec-Fetch-Site")
    return site == "same-origin" if site else request.headers.get("Origin") == own_origin()


def from_other_origin() -> bool:
    """Whether another origin's page sent this, and would read the answer. Another port is another origin."""
    return "Origin" in request.headers and not from_own_origin()


def from_allowed_origin() -> bool:
    return request.headers.get("Origin") in current_app.config["ALLOWED_ORIGINS"] and not from_own_origin()
