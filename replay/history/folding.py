"""A game is its events, folded. Every event is checked against the rules on the way."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import reduce
from typing import Any

from replay.history.ancestry import skip_for_child
from replay.history.events import DEALT, HINTED, MOVED, RESIGNED, REWOUND, Event
from replay.history.game import Deal, Game
from replay.history.position import Position
from replay.rules.dealing import SEED, deal
from replay.rules.errors import BadMove, InvalidEvent, Unreadable
from replay.rules.notation import is_stored_form
from replay.rules.tuples import maker
from replay.rules.variants import RULESET, VARIANTS

_FIELDS: dict[str, dict[str, type]] = {
    DEALT: {"ruleset": int, "variant": str, "seed": str, "player": str},
    MOVED: {"move": str},
    REWOUND: {"to": int},
    HINTED: {"kind": str},
    RESIGNED: {},
}
_ORIGINS: dict[str, dict[str, type]] = {
    "daily": {"date": str, "commitment": str, "closes_at": str, "ranked": bool},
    "forked_from": {"game": str, "version": int},
}

_game = maker(Game)


def fold(events: Iterable[Event], game: Game | None = None) -> Game:
    """The game after `events`, which start with the deal or follow on from `game`.

    Raises `InvalidEvent` for one that can't have happened, and `Unreadable` for one from a later release.
    """
    game = reduce(evolve, events, game)
    if game is None:
        raise InvalidEvent(1, "It is missing: there are no events.")
    return game


def evolve(game: Game | None, event: Event) -> Game:
    version, kind, data, at, _ = event
    if kind not in _FIELDS:
        raise Unreadable(f"This release can't read the game: version {version} is of an unknown type.")
    if game is None:
        return _start(event)
    terms, last, _, position, tip, status, moves, rewinds, assisted, _, _, _ = game
    if version != last + 1:
        raise InvalidEvent(last + 1, f"The event in its place says that it is version {version}.")
    if status != "playing":
        raise InvalidEvent(version, f"The game was {status} already.")

    if kind == MOVED:
        position = tip = _move(position, data, version)
        moves += 1
        status = "won" if position.board.won else status
    elif kind == REWOUND:
        position = game.as_of(_rewound_to(data, version)).position
        tip = tip if position.leads_to(tip) else position
        rewinds += 1
    elif kind == HINTED:
        if data not in ({"kind": "hint"}, {"kind": "rescue"}):
            raise InvalidEvent(version, "It is neither a hint nor a rescue.")
        assisted = True
    elif kind == RESIGNED:
        _require(version, data, _FIELDS[RESIGNED])
        status = "resigned"
    else:
        raise InvalidEvent(version, "A game is dealt only once.")

    skip = skip_for_child(game)
    return _game((terms, version, at, position, tip, status, moves, rewinds, assisted, last, game, skip))


def _start(event: Event) -> Game:
    data = event.data
    if event.type != DEALT or event.version != 1:
        raise InvalidEvent(1, "A game starts with its deal.")
    if type(data.get("ruleset")) is int and data["ruleset"] != RULESET:
        raise Unreadable(f"This release can't read the game: it was played under ruleset {data['ruleset']}.")
    origin = {key: fields for key, fields in _ORIGINS.items() if key in data}
    _require(1, data, _FIELDS[DEALT] | dict.fromkeys(origin, dict))
    for key, fields in origin.items():
        _require(1, data[key], fields)
    if data["variant"] not in VARIANTS:
        raise Unreadable("This release can't read the game: it doesn't know the variant.")
    if not SEED.fullmatch(data["seed"]):
        raise InvalidEvent(1, "Its seed isn't a valid seed.")
    if "daily" in origin and not _is_date(data["daily"]["date"]):
        raise InvalidEvent(1, "The date of its daily deal isn't a date.")

    start = Position(1, deal(data["variant"], data["seed"]))
    terms = Deal(
        data["variant"], data["seed"], data["player"], event.at, data.get("daily"), data.get("forked_from")
    )
    return Game(terms, 1, event.at, start, start)


def _move(position: Position, data: Mapping[str, Any], version: int) -> Position:
    move: Any = data.get("move")
    if type(move) is not str or len(data) != 1:  # the long way round only to say what is wrong
        _require(version, data, _FIELDS[MOVED])
    try:
        if not is_stored_form(move):
            raise InvalidEvent(version, "Its move isn't written in the stored form.")
        return position.after(move, version)
    except BadMove as refusal:
        raise InvalidEvent(version, str(refusal)) from refusal


def _rewound_to(data: Mapping[str, Any], version: int) -> int:
    _require(version, data, _FIELDS[REWOUND])
    to: int = data["to"]
    if not 1 <= to < version:
        raise InvalidEvent(version, f"It rewinds to {to}, which is no earlier version.")
    return to


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _require(version: int, data: Mapping[str, Any], fields: dict[str, type]) -> None:
    for key, kind in fields.items():
        if type(data.get(key)) is not kind:
            raise InvalidEvent(version, f"Its {key!r} is missing or of the wrong type.")
    if len(data) != len(fields):
        raise InvalidEvent(version, "It has a field that no such event has.")
