from marshmallow import Schema, validate
from marshmallow.fields import Boolean, Integer, List, Nested, String

from app.games.requests import variant_field
from app.games.schemas import STATUSES
from app.infrastructure.http.fields import Cleaned, Flag, Time, about, one_of
from app.infrastructure.text import clean_text
from app.leagues.league import APPOINTED, DISMISSED, SEATINGS
from app.players.schemas import PlayerSchema
from replay import VARIANTS
from replay.rules.variants import TRIPLE_CANFIELD

MAX_NAME_LENGTH = 60


class NameLeagueSchema(Schema):
    name = Cleaned(
        lambda typed: clean_text(typed, "A league's name", MAX_NAME_LENGTH),
        required=True,
        metadata=about("Any script. Trimmed.", minLength=1, maxLength=MAX_NAME_LENGTH),
    )


class InviteSchema(Schema):
    seat = String(load_default=None, metadata=about("The seat to hand to whoever uses the invitation."))


class CodeSchema(Schema):
    code = Cleaned(
        lambda typed: "".join(typed.rpartition("#")[2].split()).lower(),
        required=True,
        metadata=about("An invitation's code, or its whole link."),
    )


class ChangeSeatSchema(Schema):
    organiser = Flag(required=True)


class SetRoundSchema(Schema):
    variant = variant_field(load_default=TRIPLE_CANFIELD.id)
    opens_at = Time(load_default=None, metadata=about("Now if left out."))
    closes_at = Time(required=True)
    undo = Flag(load_default=True)


class SeatSchema(Schema):
    id = String(required=True)
    player = Nested(PlayerSchema, required=True)
    organiser = Boolean(required=True)


class NamedLeagueSchema(Schema):
    id = String(required=True)
    name = String(required=True, allow_none=True, metadata=about("Null once its last member was deleted."))


class LeagueSchema(NamedLeagueSchema):
    seats = List(Nested(SeatSchema), required=True, metadata=about("Oldest first, without the removed."))
    your_seat = String(required=True)


class NewInvitationSchema(Schema):
    code = String(required=True, metadata=about("For one use. It is shown only this once."))
    url = String(required=True)


class InvitationSchema(Schema):
    league = Nested(NamedLeagueSchema, required=True)
    seat_of = Nested(
        PlayerSchema, required=True, allow_none=True, metadata=about("Whose seat it hands over.")
    )


class RosterChangeSchema(Schema):
    kind = String(required=True, validate=validate.OneOf([*SEATINGS, APPOINTED, DISMISSED]))
    seat = String(required=True)
    player = Nested(PlayerSchema, required=True, metadata=about("Who held the seat after it."))
    by = Nested(PlayerSchema, required=True, allow_none=True, metadata=about("The organiser behind it."))
    replaced = Nested(PlayerSchema, required=True, allow_none=True, metadata=about("In a hand-over."))
    at = Time(required=True)


class OwnAttemptSchema(Schema):
    id = String(required=True, allow_none=True, metadata=about("Null if the seat's last holder played it."))
    status = one_of("GameStatus", STATUSES)


class RoundSchema(Schema):
    number = Integer(required=True)
    variant = one_of("VariantId", VARIANTS)
    opens_at = Time(required=True)
    closes_at = Time(required=True)
    undo = Boolean(required=True)
    commitment = String(required=True, metadata=about("SHA-256 of `{variant}:{league}:{number}:{seed}`."))
    par = Integer(required=True, metadata=about("The length of the solver's line."))
    seed = String(required=True, allow_none=True, metadata=about("Null until `closes_at`, for everyone."))
    game = Nested(OwnAttemptSchema, required=True, allow_none=True, metadata=about("Your seat's."))


class WaitingRoundSchema(Schema):
    league = Nested(NamedLeagueSchema, required=True)
    number = Integer(required=True)
    variant = one_of("VariantId", VARIANTS)
    closes_at = Time(required=True)
    begun = Boolean(required=True)


class PlaceSchema(Schema):
    rank = Integer(required=True, metadata=about("Equals share one."))
    seat = String(required=True)
    player = Nested(PlayerSchema, required=True)
    removed = Boolean(required=True, metadata=about("Whether the seat has been removed since."))
    points = Integer(required=True)


class AttemptSchema(PlaceSchema):
    won = Boolean(required=True)
    home = Integer(required=True, metadata=about("Cards on the foundations, now or at the close."))
    moves = Integer(required=True)
    elapsed_ms = Integer(required=True)
    rewinds = Integer(required=True)
    replay = String(required=True, metadata=about("A slug that works for members, after the close."))
    void = Boolean(required=True)


class StandingSchema(PlaceSchema):
    played = Integer(required=True)
    won = Integer(required=True)
