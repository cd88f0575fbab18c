"""Sealing a round of real wins while a player moves on the same worker, and eight people ask for the seal."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from statistics import median, quantiles

import requests

from benchmarks import load
from benchmarks.databases import each_kind
from benchmarks.greedy import time_moves
from replay.history.decisions import make_moves
from replay.proof.daily import day_of
from tests.app.leagues.club import Club
from tests.app.site import Client, Site
from tests.clocks import Clock
from tests.server.players import Remote
from tests.servers import Server

VARIANT, ASKERS = "triple-canfield", 8
ROUNDS = (("league", 200), ("day", 1000))


def fill(site: Site, kind: str, wins: int) -> tuple[str, list[Client]]:
    """A round that closed long ago: its path, and its players."""
    seed, line = load.won_deal(0)
    if kind == "league":
        club = Club(site)
        path, players = club.set_round(VARIANT, seed, line), [club.member() for _ in range(wins)]
    else:
        site.publish_daily(VARIANT, day := day_of(site.clock()), seed, line)
        path, players = f"/daily/{VARIANT}/{day}", [site.player() for _ in range(wins)]
    for player in players:
        game_id = player.post(f"{path}/games").json["id"]
        site.parts.games.change(player.id, game_id, 1, partial(make_moves, moves=line))
    return path, players


def fetch(url: str, statuses: Counter[int], player: Client) -> int:
    """Asks until it has the seal, and gives the number of its results."""
    while True:
        answer = requests.get(url, headers={"Authorization": f"Bearer {player.token}"}, timeout=60)
        statuses[answer.status_code] += 1
        if answer.ok:
            return len(answer.json()["results"])
        time.sleep(int(answer.headers["Retry-After"]))


def main() -> None:
    for database, folder, new_url in each_kind():
        for kind, wins in ROUNDS:
            url, statuses, during = new_url(), Counter[int](), list[float]()
            with closing(Site(folder / kind, url, Clock("2020-01-01T12:00:00Z"))) as site:
                path, players = fill(site, kind, wins)
            with (
                Server(folder / kind, 1, CANFIELD_DATABASE_URL=url) as server,
                ThreadPoolExecutor(ASKERS) as pool,
            ):
                began, honest = time.perf_counter(), Remote(server)
                ask = partial(fetch, f"{server.url}/api/v1{path}/seal", statuses)
                asked = [pool.submit(ask, player) for player in players[:ASKERS]]
                while not all(each.done() for each in asked):
                    during += time_moves(honest, 1)
                seconds, idle = time.perf_counter() - began, median(time_moves(honest, 3))
            assert {each.result() for each in asked} == {wins}
            print(
                f"{database}, a {kind} of {wins:,} wins of {len(load.won_deal(0)[1])} moves: "
                f"all have the seal after {seconds:.0f} s, answers {dict(statuses)}; a move meanwhile "
                f"{median(during) / idle:.1f} x idle, p99 {quantiles(during, n=100)[98]:.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
