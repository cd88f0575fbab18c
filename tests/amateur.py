"""A model player that shares nothing with the solver: it sees only legal moves, and is a little careless."""

import random

from replay import deal, legal_moves, play
from replay.rules.notation import parse


def attempt(variant, seed, chance):
    """A line that wins, or None if it gets stuck."""
    board, line, idle_draws = deal(variant, seed), [], 0
    care = chance.uniform(0.75, 0.97)
    while not board.won:
        useful = [move for move in legal_moves(board) if _is_useful(board, move)]
        if useful and (chance.random() < care or not board.talon):
            move, idle_draws = useful[0] if chance.random() < care else chance.choice(useful), 0
        elif board.talon and idle_draws < len(board.talon) + 4:
            move, idle_draws = "s", idle_draws + 1
        else:
            return None
        board = play(board, move)
        line.append(move)
    return line


def winning_lines(variant, seed, count, attempts=200):
    """Found independently of each other, and the same on every run. Fewer than `count` on a hard deal."""
    lines = []
    for number in range(attempts):
        if len(lines) < count and (line := attempt(variant, seed, random.Random(number))):
            lines.append(line)
    return lines


def padded(variant, seed, line, chance):
    """A copy in disguise: cards moved and moved back, and idle passes through the stock."""
    board, copy = deal(variant, seed), []
    for move in line:
        if chance.random() < 0.3:
            copy += there_and_back(board, chance)
        if chance.random() < 0.1 and board.talon and not board.drawn:
            copy += ["s"] * (-(-len(board.talon) // board.variant.draw) + 1)
        board = play(board, move)
        copy.append(move)
    return copy


def _is_useful(board, move):
    transfer = parse(move)
    if transfer is None or transfer.source == "f":
        return False
    if transfer.source != "t" or transfer.target == "f":
        return True
    whole_run = transfer.size == len(board.face_up(transfer.source_pile))
    return whole_run and bool(board.tableau[transfer.target_pile] or board.face_down[transfer.source_pile])


def there_and_back(board, chance):
    moves = legal_moves(board)
    for there in chance.sample(moves, min(6, len(moves))):
        away = play(board, there)
        for back in legal_moves(away):
            if play(away, back) == board:
                return [there, back]
    return []
