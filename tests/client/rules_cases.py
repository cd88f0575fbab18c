"""What the Python rules say about seeded games, for rules.test.js to hold the page's rules to."""

import random
from functools import reduce

from replay import VARIANTS, IllegalMove, deal, legal_moves, play
from replay.rules.dealing import clean_seed
from replay.rules.finish import finish_moves
from replay.rules.safe_moves import safe_moves
from replay.rules.view import visible
from tests.replay import boards
from tests.replay.rules.test_finish import taken_back
from tests.vectors import GAMES, winning_line

WON_SEEDS = {"klondike-draw-1": "1"} | {game["variant"]: game["seed"] for game in GAMES if game["won"]}
RARE_BOARDS = ["w: AS", "w: AS\ns: 2S", "r: AS", "t1: AH\nt2: KS"]


def cleaned(typed):
    try:
        return clean_seed(typed)
    except ValueError:
        return None


def refusal(board, move):
    try:
        play(board, move)
    except IllegalMove as error:
        return str(error)
    return None


def any_move(board, chance):
    """A move between piles that the variant has, and most likely an illegal one."""
    tableau = [f"t{number + 1}" for number in range(len(board.tableau))]
    foundations = [f"f{number + 1}" for number in range(len(board.foundations))]
    source = chance.choice(chance.choice([["w", "r"], tableau, tableau, foundations]))
    target = chance.choice(chance.choice([["f"], tableau, tableau, foundations]))
    return f"{source}-{target}" + chance.choice(["", "", "", "", "x2", "x3"])


def position(board, move, chance):
    return {
        "visible": visible(board),
        "won": board.won,
        "redealt": board.redealt,
        "legal": legal_moves(board),
        "safe": safe_moves(board),
        "finish": finish_moves(board),
        "refusals": {
            tried: refusal(board, tried) for tried in ["s", *(any_move(board, chance) for _ in range(5))]
        },
        "move": move,
    }


def random_line(board, length, chance):
    """Half of its moves are the likeliest, so that it gets somewhere."""
    line = []
    while len(line) < length and (moves := legal_moves(board)):
        line.append(chance.choice([moves[0], chance.choice(moves)]))
        board = play(board, line[-1])
    return line


def detours(variant, seed, line, chance):
    """The line with a stretch of random play at some of its points, and more of them near its end."""
    for kept in [*range(60, len(line), 60), *range(len(line) - 32, len(line), 4)]:
        start = reduce(play, line[:kept], deal(variant, seed))
        yield kept, positions(start, random_line(start, 12, chance), chance)


def positions(board, line, chance):
    found = []
    for move in line:
        found.append(position(board, move, chance))
        board = play(board, move)
    return [*found, position(board, None, chance)]


def games(variant):
    """Three random games, and a won one. A detour leaves its game at the position with that number."""
    chance = random.Random(variant)
    for seed in (f"{chance.getrandbits(32):x}" for _ in range(3)):
        start = deal(variant, seed)
        line = random_line(start, 100, chance)
        yield {"variant": variant, "seed": seed, "positions": positions(start, line, chance), "detours": {}}
    seed = WON_SEEDS[variant]
    line = winning_line(variant, seed)
    yield {
        "variant": variant,
        "seed": seed,
        "positions": positions(deal(variant, seed), line, chance),
        "detours": dict(detours(variant, seed, line, chance)),
    }


def layout(board):
    """The board under the page's names for its fields."""
    fields = board._asdict()
    return {"baseRank": fields.pop("base_rank"), "faceDown": fields.pop("face_down"), **fields}


def contrived():
    """Boards that play seldom reaches, most of them endings where Finish must choose between copies."""
    rare = [boards.board(drawing, variant) for drawing in RARE_BOARDS for variant in VARIANTS]
    chance = random.Random(0)
    for board in [*rare, *map(taken_back, range(200))]:
        yield layout(board), position(board, None, chance)


def cases():
    return {
        "deals": [
            [seed, layout(deal(variant, seed))] for variant in VARIANTS for seed in ["1", "a.b_c-" * 10]
        ],
        "games": [game for variant in VARIANTS for game in games(variant)],
        "contrived": list(contrived()),
    }
