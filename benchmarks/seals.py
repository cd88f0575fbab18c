"""Sealing a large day, while a player moves on the same worker.

The games are made up, with no legal moves or true hashes: sealing a day counts events, and folds none.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from sqlalchemy import insert, text

from app.daily.deals import DAILY, committed
from app.infrastructure.ids import new_id
from app.infrastructure.settings import read_settings
from app.infrastructure.store import events
from app.infrastructure.store.database import Database
from benchmarks import load
from benchmarks.databases import each_kind
from replay import Event, chain
from replay.proof.daily import starts_at
from tests.server.players import Remote
from tests.servers import Server

VARIANT = "triple-canfield"
DAYS = (("2020-01-01", 100_000, 5), ("2020-01-02", 1000, 600))
"""Each day's date, its wins, and the events of each."""
MOVES = """
WITH RECURSIVE later (version) AS (SELECT 2 UNION ALL SELECT version + 1 FROM later WHERE version < :length)
INSERT INTO events SELECT stream, later.version, 'moved', '{"move": "s"}', at + later.version, hash
FROM events, later WHERE type = 'dealt' AND at = :at ORDER BY 1, 2
"""


def fill(server: Server, date: str, wins: int, length: int) -> None:
    at, digest, name = starts_at(date), "0" * 64, f"{DAILY.prefix}{VARIANT}:{date}"
    rows = [
        events.row_for(stream, Event(1, kind, data, at, digest))
        for game in sorted(new_id() for _ in range(wins))
        for stream, kind, data in (
            (game, "dealt", {}),
            (f"receipt:{game}", "signed", {"hash": digest}),
            (f"attempt:{VARIANT}:{date}:{new_id()}", "entered", {"game": game}),
        )
    ]
    with closing(Database(read_settings(server.environment).database_url)) as database:
        with database.upkeep() as connection:
            events.append(connection, name, chain(name, [committed(VARIANT, date, "1", ["s"])], at))
            connection.execute(insert(events.events), rows)
            connection.execute(text(MOVES), {"length": length, "at": at})
            connection.exec_driver_sql("ANALYZE")
        database.checkpoint()


def some_draws(server: Server, player: Remote) -> list[float]:
    path = f"/games/{player.post('/games').json()['id']}/moves"
    script = [load.request(player, "POST", path, expected_version=n, moves=["s"]) for n in range(1, 101)]
    run = load.run(server.port, [script])
    assert not run.errors
    return run.ms


def in_words(ms: list[float]) -> str:
    run = load.Run(ms, 0, 0)
    return f"{len(ms):,} moves, median {run.median:.1f} ms, p99 {run.p99:.0f} ms, slowest {max(ms):.0f} ms"


def main() -> None:
    for kind, folder, new_url in each_kind():
        with Server(folder, 1, CANFIELD_DATABASE_URL=new_url()) as server, ThreadPoolExecutor(1) as other:
            player, reader = Remote(server), Remote(server)
            for date, wins, length in DAYS:
                fill(server, date, wins, length)
                before = [ms for _ in range(5) for ms in some_draws(server, player)]
                url, began = f"{server.url}/api/v1/daily/{VARIANT}/{date}/seal", time.perf_counter()
                asked, during = other.submit(reader.session.get, url, timeout=1800), []
                while not asked.done():
                    during += some_draws(server, player)
                seconds, file = time.perf_counter() - began, asked.result()
                assert len(file.json()["results"]) == wins
                print(
                    f"{kind}, {wins:,} wins of {length} events: sealed and sent within {seconds:.1f} s, "
                    f"{len(file.content) / 2**20:.1f} MiB\n"
                    f"  before: {in_words(before)}\n  meanwhile: {in_words(during)}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
