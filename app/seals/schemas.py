from marshmallow import Schema, validate
from marshmallow.fields import Boolean, Integer, List, Nested, String

from app.infrastructure.http.fields import about
from app.infrastructure.http.paging import PageQuery
from replay.proof.seal_file import FORMAT


class ChainQuery(PageQuery):
    after = Integer(
        load_default=0, validate=validate.Range(0), metadata=about("The seals after this number.")
    )


class SealLinkSchema(Schema):
    number = Integer(required=True, metadata=about("Its place in the chain, from 1."))
    hash = String(required=True, metadata=about("SHA-256 of the fields below, but for `signature`."))
    previous = String(metadata=about("A hash of the hashes of all the seals before it."))
    variant = String()
    round = String(metadata=about("`{date}`, or `{league}:{number}`."))
    commitment = String()
    committed_at = String(metadata=about("When its deal was fixed.", format="date-time"))
    closes_at = String(metadata={"format": "date-time"})
    sealed_at = String(metadata={"format": "date-time"})
    places = Integer(metadata=about("How many results it has."))
    results_hash = String()
    key = String(metadata=about("The signer's."))
    signature = String()


class ResultSchema(Schema):
    game = String(required=True)
    version = Integer(required=True, metadata=about("The game's last that counts."))
    hash = String(required=True, metadata=about("Of that event."))
    dealt_at = Integer(required=True, metadata=about("As in a record: milliseconds since 1970."))
    won = Boolean(required=True)
    home = Integer(required=True)
    moves = Integer(required=True)
    rewinds = Integer(required=True)
    elapsed_ms = Integer(required=True)


class SealSchema(SealLinkSchema):
    format = String(required=True, validate=validate.OneOf([FORMAT]))
    format_version = Integer(required=True)
    results = List(Nested(ResultSchema), required=True, metadata=about("In order of `game`."))
