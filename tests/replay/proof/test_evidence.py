import random
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay import (
    VARIANTS,
    Audit,
    Record,
    chain,
    dealt,
    fold,
    legal_moves,
    moved,
    play,
    resigned,
    rewound,
    verify,
    visible,
)
from replay.history.game import Game
from replay.proof.daily import closes_at, starts_at, terms
from replay.proof.evidence import evidence_of, look_at_the_deal
from tests.replay.logs import Log
from tests.vectors import winning_line

DAY = "2027-03-10"


def facts(log):
    evidence = verify(Record("game", log.events, None)).evidence
    return evidence.moves_taken_back, evidence.cards_peeked


def daily(ranked=True):
    return Log(at=starts_at(DAY), daily=terms("canfield", DAY, "1", ranked=ranked))


def test_drawing_through_the_stock_and_jumping_back_is_one_undo_and_the_whole_stock():
    log = Log("triple-canfield")
    log.move(["s"] * 41)
    log.undo(to=1)
    log.move(line := winning_line("triple-canfield"))

    assert log.game.rewinds == 1
    assert astuple(evidence_of(log.game)) == (41 + len(line), 41, 122 + 25, 122, 0, None)


def test_a_move_that_is_redone_is_on_the_line_and_one_that_is_played_again_is_not():
    log = Log()
    log.move("s")
    log.undo()
    assert facts(log) == (1, 3)
    log.redo()
    assert facts(log) == (0, 0)
    log.undo()
    log.move("s")
    assert facts(log) == (1, 3)


def test_a_card_that_the_final_line_showed_first_is_not_peeked_at():
    log = Log()
    log.move(["s"] * 15)  # twelve draws show the stock, and one turns it over
    log.undo(to=13)

    assert facts(log) == (3, 0)


def labelled(board):
    """The board with each card marked by where it was dealt. The rules read only a card's text."""

    class Card(str):
        pass

    def mark(pile):
        return tuple(map(Card, pile))

    return board._replace(
        talon=mark(board.talon),
        reserve=mark(board.reserve),
        tableau=tuple(map(mark, board.tableau)),
        foundations=tuple(map(mark, board.foundations)),
    )


def showing(board):
    view = visible(board)
    piles = [view["waste"], view["reserve"], *view["foundations"], *view["tableau"]]
    return {id(card) for pile in piles for card in pile["cards"]}


@pytest.mark.parametrize("variant", VARIANTS)
@given(seed=st.integers(0, 10_000))
def test_the_peeked_cards_are_those_that_the_table_first_showed_off_the_final_line(variant, seed):
    log, chance = Log(variant, str(seed)), random.Random(seed)
    boards = {1: labelled(log.game.board)}
    first_shown = dict.fromkeys(showing(boards[1]), 1)
    for _ in range(40):
        game = log.game
        to = chance.randint(1, game.version)
        if chance.random() < 0.15 and game.as_of(to).position is not game.position:
            log.undo(to)
            continue
        move = chance.choice(legal_moves(game.board))
        version = log.move([move]).version
        boards[version] = play(boards[game.position.version], move)
        first_shown = dict.fromkeys(showing(boards[version]), version) | first_shown
    line = {position.version for position in log.game.position.path()}

    assert facts(log) == (len(boards.keys() - line), sum(by not in line for by in first_shown.values()))


def test_the_work_is_linear_in_the_events(monkeypatch):
    looks, unseen = [], Game.unseen.fget

    def work(turns):
        game = fold(chain("game", [dealt("canfield", "1", "player"), *[moved("s"), rewound(1)] * turns], 0))
        with monkeypatch.context() as counting:
            counting.setattr(Game, "unseen", property(lambda game: looks.append(1) or unseen(game)))
            looks.clear()
            assert (evidence_of(game).moves_taken_back, len(looks) > turns) == (turns, True)
        return len(looks)

    assert work(2000) <= 10 * work(200)


def test_moves_after_the_close_are_counted_only_in_a_ranked_game():
    for log, late in ((daily(), 2), (daily(ranked=False), 0)):
        log.move("s")
        log.at = closes_at(DAY) - 2000
        log.move("s s s")

        assert evidence_of(log.game).moves_after_close == late


def test_a_look_takes_more_than_half_of_the_hidden_cards_and_no_undo_or_later_event_hides_it():
    log = daily(ranked=False)
    assert look_at_the_deal(log.move(["s"] * 7)) is None  # 21 of 46
    log.move("s")
    stopped_at = log.undo(to=1).at
    assert look_at_the_deal(log.game).at == stopped_at
    assert (
        look_at_the_deal(fold(chain("game", [resigned()], log.at + 5, log.events[-1]), log.game)).at
        == stopped_at
    )
    log.at = closes_at(DAY)
    assert look_at_the_deal(log.move("s")).at == stopped_at


def test_a_record_with_no_sound_deal_has_no_evidence_and_an_audit_can_be_made_without():
    assert verify(Record("game", chain("game", [moved("s")], 0), None)).evidence is None
    assert Audit(True, "won", None, False, ()).evidence is None
