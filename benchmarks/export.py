"""Downloading 10,000 games from a server, and verifying them: time, and the most memory. Linux only."""

import os
import re
import subprocess
import time
from contextlib import closing
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from app.games.stream import GAME
from app.games.summaries import SUMMARIES, games
from app.infrastructure.ids import new_id
from app.infrastructure.store.projections import States
from replay import chain, dealt, fold, moved
from tests.app.site import Site
from tests.raw_events import append
from tests.servers import CANFIELD, Server
from tests.vectors import winning_line

GAMES, EVENTS_EACH = 10_000, 50


def fill(folder: Path) -> str:
    """Real games with real hashes, which share a deal. Gives their player's token."""
    with closing(Site(folder)) as site:
        player = site.player()
        facts = [dealt("canfield", 1, player.id), *map(moved, winning_line("canfield")[: EVENTS_EACH - 1])]
        game = fold(chain("any", facts, site.clock()))
        with site.database.writing() as connection:
            for game_id in (new_id() for _ in range(GAMES)):
                append(connection, game_id, chain(game_id, facts, game.at))
                SUMMARIES.put(connection, games, SUMMARIES.rows(States.on(connection, game_id, {GAME: game})))
        return str(player.token)


def download(server: Server, token: str, file: Path) -> str:
    """Gives the most memory that the worker has had so far."""
    asked = Request(f"{server.url}/api/v1/players/me/records", headers={"Authorization": f"Bearer {token}"})
    with urlopen(asked) as answer, file.open("wb") as saved:
        copyfileobj(answer, saved)
    return peak(server)


def peak(server: Server) -> str:
    statuses = "".join(Path(f"/proc/{worker}/status").read_text() for worker in server.worker_ids())
    return f"{max(map(int, re.findall(r'VmHWM:.*?([0-9]+)', statuses))) / 1000:.0f} MB"


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        token, file = fill(Path(name)), Path(name) / "games.jsonl"
        with Server(Path(name), workers=1) as server:
            before, began = peak(server), time.perf_counter()
            after = download(server, token, file)
            print(
                f"download: {GAMES:,} games of {EVENTS_EACH} events, {file.stat().st_size / 1e6:.0f} MB, in "
                f"{time.perf_counter() - began:.1f} s; the worker's peak goes from {before} to {after}",
                flush=True,
            )
        verifier = subprocess.Popen([CANFIELD, "verify", file])
        usage = os.wait4(verifier.pid, 0)[2]
        print(
            f"verify: {usage.ru_utime + usage.ru_stime:.0f} s of CPU, {usage.ru_maxrss / 1000:.0f} MB at most"
        )
