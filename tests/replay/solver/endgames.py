"""Small endgames, and a search of them that knows nothing but the reducer."""

import random
from dataclasses import replace
from functools import reduce

from replay import VARIANTS, Board, legal_moves, play
from replay.rules.building import tableau_takes
from replay.rules.cards import RANKS, SUITS


def endgame(variant, seed, piles=None, spare=7):
    """A whole pack, all but a few cards of it on the foundations. Fewer `piles` make more of them lost."""
    rules = VARIANTS.get(variant, variant)
    chance = random.Random(f"{rules.id}:{seed}")
    rules = replace(rules, tableau=rules.tableau[:piles])
    base = rules.base_rank or chance.choice(RANKS)
    ranks = (RANKS * 2)[RANKS.index(base) :][:13]
    foundations = [[rank + suit for rank in ranks] for suit in SUITS * rules.decks]
    unfinished = chance.sample(foundations, chance.randint(2, 4))
    cards = []
    while len(cards) < len(rules.tableau) + spare:
        if foundation := chance.choice(unfinished):
            cards.append(foundation.pop())
    # The next cards for the foundations are dealt late, so that they are mostly out of reach.
    cards.sort(key=lambda card: ranks.index(card[0]) + chance.uniform(0, 7))

    board = Board(rules, base, (), 0, False, (), tuple(map(tuple, foundations)), (), ())
    tableau = [[cards.pop()] for _ in rules.tableau]
    face_down, reserve, talon = [0] * len(tableau), [], []
    for card in reversed(cards):
        pile = chance.randrange(len(tableau))
        if card in tableau_takes(board, tableau[pile]):
            tableau[pile].append(card)
        elif chance.random() < 0.45:
            talon.insert(chance.randint(0, len(talon)), card)
        elif rules.reserve:
            reserve.insert(0, card)
        else:
            pile %= 2
            tableau[pile].insert(0, card)
            face_down[pile] += 1
    return board._replace(
        talon=tuple(talon),
        drawn=chance.randint(0, len(talon)),
        reserve=tuple(reserve),
        tableau=tuple(map(tuple, tableau)),
        face_down=tuple(face_down),
    )


def brute_force(board, most):
    """The verdict from trying every legal move, or `unknown` after `most` boards."""
    seen, stack = {_in_any_order(board)}, [board]
    while stack:
        board = stack.pop()
        if board.won:
            return "winnable"
        if len(seen) > most:
            return "unknown"
        for move in reversed(legal_moves(board)):
            after = play(board, move)
            if (name := _in_any_order(after)) not in seen:
                seen.add(name)
                stack.append(after)
    return "lost"


def _in_any_order(board):
    piles = sorted(zip(board.tableau, board.face_down, strict=True))
    return board.talon, board.drawn, board.reserve, *piles


def wins(board, moves):
    return reduce(play, moves, board).won


def boards_of(board, moves):
    yield board
    for move in moves:
        board = play(board, move)
        yield board


def wander(board, seed, moves):
    """The board after so many moves chosen at random, the likelier ones more often."""
    chance = random.Random(seed)
    for _ in range(moves):
        if legal := legal_moves(board):
            board = play(board, chance.choice(legal[: chance.choice((1, 2, len(legal)))]))
    return board
