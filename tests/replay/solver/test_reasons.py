from collections import Counter
from functools import reduce
from itertools import dropwhile, takewhile
from math import inf

import pytest

from replay import VARIANTS, deal, legal_moves, play, solve
from replay.rules.notation import parse
from replay.solver.coach import coach
from replay.solver.explaining import reason_for
from replay.solver.reasons import Kind
from replay.solver.unseen import unseen_cards
from tests.replay.boards import board
from tests.replay.solver.endgames import boards_of, wander

CLUBS = "f1: AC 2C 3C 4C 5C"


def words(position, moves):
    return str(reason_for(position, moves.split(), position.unseen))


@pytest.mark.parametrize(
    ("drawing", "moves", "reason"),
    [
        ("r: 2C 9C\nt1: 5H\nt2: 6S", "t1-t2", "Frees the reserve's 9♣"),
        ("r: 2C 9C\nt1: TH", "r-t1", "Plays the reserve's 9♣ and shows the card under it"),
        ("r: 9C\nt1: TH", "r-t1", "Plays the reserve's 9♣"),
        ("r: 2C 9C\nw: TH\nt1: JS", "w-t1 r-t1", "Makes a place for the reserve's 9♣"),
        ("t1: 9C\nt2: (2C) 8H", "t2-t1", "Turns up a card in pile 2"),
        ("t1: 5H\nt2: 6S\nw: TD", "t1-t2 w-t1", "Makes a space for the 10♦"),
        ("t1: 5H\nt2: 6S", "t1-t2", "Empties pile 1"),
        ("t1: AS KH\nt2: AC", "t1-t2 t1-f1", "Uncovers the A♠"),
        ("w: AS 5H\nt1: 6S", "w-t1 w-f1", "Uncovers the A♠ in the waste"),
        ("w: 5H\nt1: 6S", "w-t1", "Brings the 5♥ into play"),
        ("t1: AS\nt2: 2S", "t1-f1 t2-f1", "Sends the A♠ home, so that the 2♠ can follow"),
        ("t1: 2H AS", "t1-f1", "Sends the A♠ home"),
        ("t1: AS", "t1-f1", "Wins the game"),
        ("w: 2C 3C AH", "s s w-f1", "Turn the waste over, then draw once to reach the A♥"),
        # A run that moves on later needed no uncovering, and the 5♠ never comes to the top.
        ("t1: 5S 4D 3C\nt2: 4H\nt3: 6H", "t1-t2 t1-t3x2", "Uncovers the 4♦"),
        # The 5♠ took the 4♦ where it was.
        ("t1: 5S\nt2: 6H\nw: 4D", "t1-t2 w-t2", "Empties pile 1"),
        (f"{CLUBS}\nt1: 6H\nw: 4D", "f1-t1 w-t1", "Takes the 5♣ back, to make a place for the 4♦"),
        (f"{CLUBS}\nt1: 6H\nt2: 5D", "f1-t1 f1-t2", "Takes the 5♣ back, so that the 4♣ can come back too"),
    ],
)
def test_a_move_is_explained_by_what_it_gains_or_prepares(drawing, moves, reason):
    assert words(board(drawing), moves) == reason


def test_draws_name_only_a_card_that_has_been_seen():
    first_pass = board("s: 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC 3H\nt1: 4S")

    assert words(first_pass._replace(redealt=True), "s s s s w-t1") == "Draw 4 times to reach the 3♥"
    assert words(first_pass, "s s s s w-t1") == "Draw 4 times to reach a card that you haven't seen yet"
    assert words(first_pass, "s s s s") == "Draw 4 times to see more of the stock"
    assert words(first_pass, "s") == "Draw to see more of the stock"


def test_turning_the_waste_over_is_not_counted_as_a_draw():
    position = board("w: 2C 3C AH 5C\ns: 6C 7C 8C 9C")._replace(redealt=True)

    assert (
        words(position, "s s s s w-f1") == "Draw twice, turn the waste over, then draw once to reach the A♥"
    )


def test_drawing_past_a_card_that_fits_says_why():
    assert words(board("w: 2C 3C AH\ns: 5C 6C"), "s") == (
        "Draw once. It pays to see the whole stock first, and you can reach the A♥ again next pass"
    )


def pile_of(position, place, number):
    if place in "wr":
        return position.waste if place == "w" else position.reserve
    return (position.tableau if place == "t" else position.foundations)[number]


def lifted(position, move):
    return pile_of(position, move.source, move.source_pile)[-move.size]


def can_take(position, card):
    """How many tableau piles would take the card from the waste, not counting spaces."""
    offered = position._replace(talon=(card,), drawn=1)
    return sum(bool(offered.tableau[int(move[3:]) - 1]) for move in legal_moves(offered) if "w-t" in move)


def holds_for_draws(reason, moves, boards):
    draws = len(list(takewhile("s".__eq__, moves)))
    made = "".join("d" if each.drawn else "|" for each in boards[1 : draws + 1])
    if tuple(map(len, made.split("|"))) != reason.draws:
        return False
    if reason.kind in (Kind.REACHES, Kind.REACHES_UNSEEN):
        is_taken = next(move for move in moves[draws:] if move[0] in "sw") != "s"
        was_seen = boards[0].redealt or boards[draws].drawn <= boards[0].drawn
        return is_taken and reason.card == (boards[draws].waste[-1] if was_seen else None)
    if reason.kind is Kind.LOOKS_FIRST:
        going_round = boards_of(boards[0], ["s"] * 2 * len(boards[0].talon))
        next_pass = dropwhile(lambda each: each.drawn, going_round)
        if not any(each.waste[-1:] == (reason.card,) == boards[0].waste[-1:] for each in next_pass):
            return False
    return boards[draws].unseen[0] < boards[0].unseen[0]


def holds(reason, moves, boards):
    """Whether the boards that follow bear the reason out."""
    if moves[0] == "s":
        return holds_for_draws(reason, moves, boards)
    (before, after), move, kind = boards[:2], parse(moves[0]), reason.kind
    left, built = (move.source, move.source_pile), (move.target, move.target_pile)
    card, route = lifted(before, move), move.source + move.target

    def next_use(pile, end):
        """Whether the pile stays as this move leaves it, until the other card comes to it or goes from it."""
        for text, position in zip(moves[1:], boards[1:], strict=False):
            then = parse(text)
            if then and pile == (getattr(then, end), getattr(then, f"{end}_pile")):
                found = (pile_of(position, *pile), lifted(position, then), then.source == "r")
                return found == (pile_of(after, *pile), reason.other, reason.other_in_reserve)
        return False

    def is_new_place():
        used = any(next_use(pile, "target") for pile in (left, built) if pile[0] == "t")
        return used and can_take(after, reason.other) > can_take(before, reason.other)

    def uncovered():
        return pile_of(after, *left)[-1] == reason.other

    claims = {
        Kind.WINS: lambda: after.won,
        Kind.TURNS_UP: lambda: after.face_down[reason.pile] == before.face_down[reason.pile] - 1,
        Kind.FREES_RESERVE: lambda: pile_of(after, *left) == before.reserve[-1:] == (reason.card,),
        Kind.PLAYS_RESERVE: lambda: (move.source, card) == ("r", reason.card) and after.reserve,
        Kind.PLAYS_LAST_OF_RESERVE: lambda: move.source == "r" and before.reserve == (reason.card,),
        Kind.SENDS_HOME: lambda: (move.target, card) == ("f", reason.card),
        Kind.INTO_PLAY: lambda: route in ("wt", "ft") and card == reason.card,
        Kind.EMPTIES: lambda: before.tableau[reason.pile] and not after.tableau[reason.pile],
        Kind.MAKES_SPACE: lambda: not pile_of(after, *left) and next_use(left, "target"),
        Kind.MAKES_PLACE: lambda: move.source != "f" and is_new_place(),
        Kind.UNCOVERS: lambda: move.source == "t" and uncovered(),
        Kind.UNCOVERS_IN_WASTE: lambda: move.source == "w" and uncovered() and next_use(left, "source"),
        Kind.HOME_FIRST: lambda: (move.target, card) == ("f", reason.card) and next_use(built, "target"),
        Kind.BACK_AS_PLACE: lambda: (route, card) == ("ft", reason.card) and is_new_place(),
        Kind.BACK_FIRST: lambda: (route, card) == ("ft", reason.card) and next_use(left, "source"),
    }
    return claims[kind]()


def checked_kinds(position, line):
    """Checks the reason that a hint would give at each move of the line."""
    boards = list(boards_of(position, line))
    for made, each in enumerate(boards[:-1]):
        reason = reason_for(each, line[made:], each.unseen)
        assert holds(reason, line[made:], boards[made:]), (str(reason), line[made : made + 9], each)
        if each.variant.decks == 1:
            assert not {reason.card, reason.other}.intersection(unseen_cards(each, each.unseen))
        yield reason.kind


def kinds_in_games(variant, seeds):
    """Along the coach's game of each deal, and the solver's line of every fourth. Odd ones begin badly."""
    kinds = Counter()
    for seed in seeds:
        position = wander(deal(variant, seed), seed, 30 * (seed % 2))
        if seed % 4 == 0:
            line = solve(position, seconds=inf, positions=3000, short=True).moves
            kinds.update(checked_kinds(position, line or []))
        while moves := coach(position, position.unseen)[1]:
            kinds.update(checked_kinds(position, moves))
            position = reduce(play, moves, position)
    return kinds


@pytest.mark.parametrize(
    ("variant", "seeds"), [("klondike", [1, 12]), ("canfield", [4]), ("three-demons", [2])]
)
def test_each_reason_is_borne_out_by_the_boards_that_follow(variant, seeds):
    assert len(kinds_in_games(variant, seeds)) > 8


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_each_reason_is_borne_out_over_two_hundred_deals(variant):
    kinds = kinds_in_games(variant, range(200))

    assert {Kind.MAKES_PLACE, Kind.MAKES_SPACE, Kind.UNCOVERS, Kind.BACK_AS_PLACE} <= set(kinds)
