import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay import VARIANTS, fold
from replay.history.forgetting import PastNeeded, without_past
from replay.proof.evidence import evidence_of
from replay.rules.errors import Refused
from tests.replay.logs import Log

QUESTIONS = (
    lambda game: game.position.line(),
    lambda game: game.as_of(max(1, game.version - 1)),
    lambda game: game.as_of(game.version // 2 + 1),
    evidence_of,
)


def present(game):
    return game, game.can_undo, game.can_redo, game.unseen, game.as_of(1)


@given(st.sampled_from(list(VARIANTS)), st.integers(0, 2**32))
def test_a_game_without_its_past_answers_as_the_whole_one_or_not_at_all(variant, seed):
    chance, log = random.Random(seed), Log(variant, seed)
    short = log.game
    for _ in range(80):
        step = chance.choice(["move"] * 4 + ["undo", "redo", "jump"])
        earlier = chance.randint(1, log.game.version)
        with suppress(Refused):
            if step == "move":
                log.move(chance.choice(log.game.legal_moves))
            else:
                log.redo() if step == "redo" else log.undo(earlier if step == "jump" else None)
        try:
            short = fold(log.events[short.version :], short)
        except PastNeeded:
            assert step != "move"
            short = log.game
        short = without_past(short) if chance.random() < 0.7 else short

        assert present(short) == present(log.game)
        for ask in QUESTIONS:
            with suppress(PastNeeded):
                assert ask(short) == ask(log.game)


def test_it_keeps_nothing_of_the_moves_before():
    late = without_past(Log().move(["s"] * 20))
    for ask in QUESTIONS[:3]:
        with pytest.raises(PastNeeded):
            ask(late)
