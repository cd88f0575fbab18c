"""A hint's reason as data, and the words for each kind."""

from enum import Enum
from typing import NamedTuple

from replay.rules.cards import Card, symbol


class Kind(Enum):
    """What a reason claims. Its value is its words, which a `Reason` fills in."""

    # A move that gains something at once.
    WINS = "Wins the game"
    TURNS_UP = "Turns up a card in pile {pile}"
    FREES_RESERVE = "Frees the reserve's {card}"
    PLAYS_RESERVE = "Plays the reserve's {card} and shows the card under it"
    PLAYS_LAST_OF_RESERVE = "Plays the reserve's {card}"
    SENDS_HOME = "Sends the {card} home"
    INTO_PLAY = "Brings the {card} into play"
    EMPTIES = "Empties pile {pile}"

    # A move that prepares a later one, which moves the `other` card.
    MAKES_SPACE = "Makes a space for {other}"
    MAKES_PLACE = "Makes a place for {other}"
    UNCOVERS = "Uncovers {other}"
    UNCOVERS_IN_WASTE = "Uncovers {other} in the waste"
    HOME_FIRST = "Sends the {card} home, so that {other} can follow"
    BACK_AS_PLACE = "Takes the {card} back, to make a place for {other}"
    BACK_FIRST = "Takes the {card} back, so that {other} can come back too"

    # Draws.
    REACHES = "{draws} to reach the {card}"
    REACHES_UNSEEN = "{draws} to reach a card that you haven't seen yet"
    SEES_NEXT = "Draw to see more of the stock"
    SEES_STOCK = "{draws} to see more of the stock"
    LOOKS_FIRST = (
        "{draws}. It pays to see the whole stock first, and you can reach the {card} again next pass"
    )

    # No move.
    WON = "The game is won"
    LOST = "No line wins from here"
    LOST_AND_ALL_SEEN = "Every card has been seen, and no line wins from here"
    NO_WIN_IN_TIME = "The solver found no win from here in time"
    NO_WAY_TO_WIN = "The coach finds no way to win from here"
    NO_WAY_TO_A_CARD = "The coach finds no way to show another card from here"


class Reason(NamedTuple):
    kind: Kind
    card: Card | None = None
    """The card that is played, reached or left."""
    other: Card | None = None
    other_in_reserve: bool = False
    pile: int = 0
    """A tableau pile, counted from 0."""
    draws: tuple[int, ...] = ()
    """The draws of each pass. The waste is turned over between two of them."""

    def __str__(self) -> str:
        article = "the reserve's" if self.other_in_reserve else "the"
        return self.kind.value.format(
            card=self.card and symbol(self.card),
            other=self.other and f"{article} {symbol(self.other)}",
            pile=self.pile + 1,
            draws=_draws_in_words(self.draws),
        )


def _draws_in_words(passes: tuple[int, ...]) -> str:
    """For example: "Draw twice, turn the waste over, then draw 4 times"."""
    parts = []
    for redeals, draws in enumerate(passes):
        if redeals:
            parts.append("turn the waste over")
        if draws:
            parts.append("draw " + {1: "once", 2: "twice"}.get(draws, f"{draws} times"))
    return ", then ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])).capitalize()
