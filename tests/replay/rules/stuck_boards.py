"""Boards from games played until they are stuck, and a search for progress that knows only the reducer."""

import random

from replay import deal, legal_moves, play
from tests.replay.solver.endgames import endgame


def progress(before, after):
    """Whether a card was turned up or taken from the waste or reserve, or more cards are home."""
    return (
        after.face_down != before.face_down
        or len(after.talon + after.reserve) < len(before.talon + before.reserve)
        or sum(map(len, after.foundations)) > sum(map(len, before.foundations))
    )


def brute_force(board, most=20_000):
    """Whether it is a dead end, from trying every legal move. None after `most` boards."""
    if board.won or not (board.redealt or board.drawn == len(board.talon)):
        return False
    seen, queue = set(), [board]
    for reached in queue:
        for after in (play(reached, move) for move in legal_moves(reached)):
            if progress(board, after):
                return False
            if (name := (after.drawn, *sorted(after.tableau), *sorted(after.foundations))) not in seen:
                seen.add(name)
                queue.append(after)
        if len(seen) > most:
            return None
    return True


def played_until_stuck(board, chance):
    """Every board of a game that takes any progress in sight, and otherwise draws or moves at random."""
    idle = 0
    while idle < 2 * len(board.talon) // board.variant.draw + 12 and (moves := legal_moves(board)):
        yield board
        gains = [move for move in moves[:4] if progress(board, play(board, move))]
        wanders = chance.random() < 0.15 or not board.talon
        after = play(board, chance.choice(gains or (moves if wanders else ["s"])))
        left = [(each.face_down, each.talon, each.reserve) for each in (board, after)]
        board, idle = after, idle + 1 if left[0] == left[1] else 0
    yield board


def whole_game(variant, seed):
    return list(played_until_stuck(deal(variant, seed), random.Random(seed)))


def last_boards(variant, seed):
    """A whole game's end, and boards of endgames on few piles, where even three decks get stuck."""
    yield from whole_game(variant, seed)[-1:]
    for piles in (2, 3, 4):
        start = endgame(variant, seed, piles, spare=7 + seed % 12)._replace(redealt=True)
        yield from list(played_until_stuck(start, random.Random(seed)))[::-8][:4]
