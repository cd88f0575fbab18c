"""The address that this server is reached at."""

from flask import current_app, request


def own_origin() -> str:
    return current_app.config["PUBLIC_URL"] or f"{request.scheme}://{request.host}"


def is_https() -> bool:
    return own_origin().startswith("https:")
