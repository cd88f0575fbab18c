import pytest

from replay import deal, legal_moves, play, read_record, verify, visible
from tests.vectors import GAMES, RECORD_PATH


def perft(board, depth):
    moves = legal_moves(board)
    return len(moves) if depth == 1 else sum(perft(play(board, move), depth - 1) for move in moves)


def case(game):
    """One game has so many legal moves that counting them three deep takes seconds."""
    name = f"{game['variant']}:{game['seed']}"
    return pytest.param(game, id=name, marks=[pytest.mark.slow] * (name == "three-demons:1"))


@pytest.mark.parametrize("game", [case(game) for game in GAMES])
def test_games_agree_with_the_independent_model(game):
    boards = [deal(game["variant"], game["seed"])]
    for move in game["moves"].split():
        boards.append(play(boards[-1], move))

    assert boards[-1].won == game["won"]
    assert [len(legal_moves(board)) for board in boards] == game["legal_counts"]
    for stop in game["stops"]:
        board = boards[stop["after"]]
        assert visible(board) == stop["board"]
        assert sorted(legal_moves(board)) == sorted(stop["legal_moves"])
        assert perft(board, 3) == stop["perft3"]


def test_the_sample_record_verifies():
    audit = verify(read_record(RECORD_PATH.read_bytes()))

    assert (audit.valid, audit.status) == (True, "won")
    assert [check.name for check in audit.checks] == ["chain", "rules", "receipt"]
