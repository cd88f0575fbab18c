from marshmallow import Schema
from marshmallow.fields import String

from app.infrastructure.http.blueprint import Blueprint
from app.infrastructure.http.fields import Time, about
from app.infrastructure.http.paging import Page, PageQuery, page_of, page_schema
from app.infrastructure.keys.public_keys import KEYS
from app.infrastructure.store.event_store import EventStore


class KeySchema(Schema):
    key = String(required=True, metadata=about("An Ed25519 public key, in hex."))
    added_at = Time(required=True)


def key_routes(store: EventStore) -> Blueprint:
    api = Blueprint("keys", "The public keys that receipts are signed with.")

    @api.get("/keys")
    @api.query(PageQuery)
    @api.response(200, page_schema(KeySchema))
    def list_keys(limit: int, after: str | None) -> Page:
        """List every key that this server has signed with, oldest first"""
        keys = store.state(KEYS, "")
        return page_of({key: {"key": key, "added_at": at} for key, at in keys.items()}, limit, after)

    return api
