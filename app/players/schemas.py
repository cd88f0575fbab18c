from marshmallow import Schema
from marshmallow.fields import Boolean, String

from app.infrastructure.http.fields import Cleaned, Time, about
from app.players.names import MAX_NAME_LENGTH, clean_name

NAME = about("Any script, without control characters. Trimmed.", minLength=1, maxLength=MAX_NAME_LENGTH)
_SECRET = about("Send it as `Authorization: Bearer`. It is shown only this once.")


class NamingSchema(Schema):
    name = Cleaned(clean_name, load_default=None, metadata=NAME)


class PlayerSchema(Schema):
    id = String(required=True)
    name = String(required=True, allow_none=True, metadata=about("Null once the player is deleted."))


class NewPlayerSchema(PlayerSchema):
    cookie_kept = Boolean(
        required=True, metadata=about("Whether another player's cookie was left as it was.")
    )
    token = String(required=True, metadata=_SECRET)


class NewTokenSchema(Schema):
    id = String(required=True)
    created_at = Time(required=True)
    token = String(required=True, metadata=_SECRET)


class TokenSchema(Schema):
    id = String(required=True)
    created_at = Time(required=True)
    used = Boolean(required=True, metadata=about("Whether it has been a cookie, or has changed anything."))
    current = Boolean(required=True, metadata=about("Whether this request was made with it."))
