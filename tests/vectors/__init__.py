import json
from pathlib import Path

FOLDER = Path(__file__).parent
RECORD_PATH = FOLDER / "record.json"
GAMES = [json.loads(line) for line in (FOLDER / "games.jsonl").read_text().splitlines()]


def winning_line(variant="triple-canfield", seed="1"):
    if variant == "klondike-draw-1":
        return json.loads((FOLDER / "draw-1-lines.json").read_text())[seed].split()
    (game,) = (
        game for game in GAMES if (game["variant"], game["seed"], game["won"]) == (variant, seed, True)
    )
    return game["moves"].split()


def record_document():
    return json.loads(RECORD_PATH.read_text())
