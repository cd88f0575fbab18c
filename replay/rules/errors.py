"""Everything the game can refuse. Each message is written for a player."""


class Refused(Exception):
    """The rules don't allow what was asked. `code` is stable, for programs."""

    code: str


class BadMove(Refused):
    index = 0
    """Which move of a batch it was, from 0."""


class BadNotation(BadMove):
    code = "bad_notation"


class IllegalMove(BadMove):
    code = "illegal_move"


class GameOver(Refused):
    code = "game_over"


class GameTooLong(Refused):
    code = "game_too_long"


class NothingToUndo(Refused):
    code = "nothing_to_undo"


class NothingToRedo(Refused):
    code = "nothing_to_redo"


class UndoForbidden(Refused):
    code = "forbidden"


class CannotFinish(Refused):
    code = "cannot_finish"


class UnknownVersion(LookupError):
    """The game never had that version."""


class Unreadable(Exception):
    """Not a game that this release can read, which says nothing of whether it was played fairly."""


class InvalidEvent(Exception):
    """An event that can be read but can't have happened."""

    def __init__(self, version: int, reason: str) -> None:
        super().__init__(version, reason)
        self.version = version
        self.reason = reason

    def __str__(self) -> str:
        return f"Version {self.version}: {self.reason}"
