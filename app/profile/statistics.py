"""A player's figures by variant, from the game summaries. Forks and untouched deals count for nothing.

The database adds them up, so that no row is fetched.
"""

from sqlalchemy import Connection, bindparam, func, select

from app.games.summaries import games
from replay import VARIANTS

_GAME = games.c
_COUNTED = (
    (_GAME.player == bindparam("player"))
    & _GAME.forked_game.is_(None)
    & ((_GAME.moves > 0) | (_GAME.status != "playing"))
)
_WON = _GAME.status == "won"
_UNASSISTED = _WON & ~_GAME.assisted
_ENDED_AT = _GAME.dealt_at + _GAME.elapsed_ms

_FIGURES = {
    "played": func.count(),
    "won": func.count().filter(_WON),
    "best_moves": func.min(_GAME.moves).filter(_UNASSISTED),
    "best_time_ms": func.min(_GAME.elapsed_ms).filter(_UNASSISTED),
    "best_played_ms": func.min(_GAME.played_ms).filter(_UNASSISTED & ~_GAME.ranked),
}
_BY_VARIANT = (
    select(
        _GAME.variant,
        func.max(_GAME.dealt_at),
        func.max(_ENDED_AT).filter(_GAME.status == "resigned"),
        *_FIGURES.values(),
    )
    .where(_COUNTED)
    .group_by(_GAME.variant)
)
_OF_VARIANT = _COUNTED & (_GAME.variant == bindparam("variant"))
_LAST_LEFT = (
    select(_GAME.dealt_at)
    .where(_OF_VARIANT, _GAME.status == "playing", _GAME.dealt_at < bindparam("last_deal"))
    .order_by(_GAME.dealt_at.desc())
    .limit(1)
)
_WINS_SINCE = select(func.count()).where(_OF_VARIANT, _WON, bindparam("last_loss") < _ENDED_AT)


def statistics(connection: Connection, player: str) -> dict[str, dict[str, int | None]]:
    unplayed: dict[str, int | None] = dict.fromkeys(_FIGURES) | {"played": 0, "won": 0, "streak": 0}
    found = dict.fromkeys(VARIANTS, unplayed)
    for variant, last_deal, last_resigned, *figures in connection.execute(
        _BY_VARIANT, {"player": player}
    ).all():
        theirs = {"player": player, "variant": variant}
        # A game that is left unfinished behind a later one counts as lost when it was dealt.
        last_left = connection.scalar(_LAST_LEFT, theirs | {"last_deal": last_deal})
        streak = connection.scalar(
            _WINS_SINCE, theirs | {"last_loss": max(last_resigned or -1, last_left or -1)}
        )
        found[variant] = dict(zip(_FIGURES, figures, strict=True), streak=streak)
    return found
