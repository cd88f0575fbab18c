"""The `pace` signal. `docs/audits.md` gives the thresholds' method."""

from collections.abc import Iterator
from statistics import median

from replay.history.game import Game
from replay.proof.findings import Signal
from replay.rules.notation import DRAW
from replay.rules.safe_moves import safe_moves

FASTEST_CHOICE_MS = 300
FEWEST_TABLEAU_MOVES = 10
FEWEST_CHOICES = 15
LONGEST_PAUSE_MS = 5000
"""What a pause counts as at most, so that one long wait doesn't hide a script."""


def pace_signals(game: Game) -> list[Signal]:
    """A signal if the game was played faster than a person can think."""
    if game.deal.forked_from:  # its first moves are copied, all in one instant
        return []
    found = _hasty_tableau_moves(game) or _hasty_game(_before_finish(game))
    why = f"Under {FASTEST_CHOICE_MS} ms leaves a person no time to see a card and choose its place."
    return [Signal("pace", f"{found} {why}")] if found else []


def _hasty_tableau_moves(game: Game) -> str | None:
    thinking = [ms for _, move, ms in _steps(game) if "-t" in move]
    if len(thinking) < FEWEST_TABLEAU_MOVES or median(thinking) >= FASTEST_CHOICE_MS:
        return None
    return f"Half of its {len(thinking):,} moves to the tableau took {median(thinking):.0f} ms or less."


def _hasty_game(game: Game) -> str | None:
    """Shares all of the game's time among its choices: the moves that are neither draws nor auto-play's."""
    choices = played_ms = 0
    for before, move, ms in _steps(game):
        played_ms += min(max(ms, 0), LONGEST_PAUSE_MS)
        choices += move not in ("", DRAW) and ("-t" in move or move not in safe_moves(before.board))
    if choices < FEWEST_CHOICES or played_ms >= choices * FASTEST_CHOICE_MS:
        return None
    return (
        f"It chose {choices:,} moves in {played_ms / 1000:,.1f} seconds of play, "
        f"which is {played_ms // choices} ms for each."
    )


def _before_finish(game: Game) -> Game:
    """The game without the last moves that Finish can have made: all in one instant, with no card unseen.

    The first release's Finish drew from the stock too, and could play most of a game.
    """
    won_at = game.at if game.status == "won" else None
    while (before := game.parent) and game.at == won_at and before.board.all_seen:
        if "-t" in _move(before, game):
            break
        game = before
    return game


def _steps(game: Game) -> Iterator[tuple[Game, str, int]]:
    """For each event after the deal, latest first: the game before it, its move if any, and its delay."""
    while before := game.parent:
        yield before, _move(before, game), game.at - before.at
        game = before


def _move(before: Game, after: Game) -> str:
    return (after.moves > before.moves and after.position.move) or ""
