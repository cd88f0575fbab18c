"""A move over HTTP, beside the floor. The two take turns, and each figure is the median of the rounds."""

import sys
from collections.abc import Callable
from statistics import median

from benchmarks import load
from benchmarks.databases import each_kind
from tests.servers import Server

FLOOR = (sys.executable, "-m", "benchmarks.floor")
ROUNDS = 9
CLIENTS, MOVES_EACH = 32, 120


def compare(kind: str, floor: Server, ours: Server) -> None:
    alone: dict[Server, list[load.Run]] = {floor: [], ours: []}
    crowd: dict[Server, list[load.Run]] = {floor: [], ours: []}
    for _ in range(ROUNDS):
        for server in (floor, ours):
            alone[server].append(load.run(server.port, [load.whole_game(server) + load.whole_game(server)]))
            # Each starts at its own point of the game, so that late moves count as much as early ones.
            scripts = [
                load.whole_game(server, number / CLIENTS * 0.7)[:MOVES_EACH] for number in range(CLIENTS)
            ]
            crowd[server].append(load.run(server.port, scripts))

    def figure(runs: dict[Server, list[load.Run]], of: Callable[[load.Run], float]) -> tuple[float, float]:
        return median(map(of, runs[ours])), median(map(of, runs[floor]))

    (ms, floor_ms), (rate, floor_rate) = (
        figure(alone, lambda run: run.median),
        figure(crowd, lambda run: run.rate),
    )
    (p50, _), (p99, _) = figure(crowd, lambda run: run.median), figure(crowd, lambda run: run.p99)
    errors = sum(run.errors for run in alone[ours] + crowd[ours])
    print(f"On {kind}:")
    print(f"one client: {ms:.2f} ms, floor {floor_ms:.2f} ms: {ms / floor_ms:.2f} x")
    print(f"32 clients: {rate:,.0f} a second, floor {floor_rate:,.0f}: {rate / floor_rate:.2f} x")
    print(f"32 clients: p99 {p99:.0f} ms, median {p50:.0f} ms: {p99 / p50:.1f} x, {errors} errors")


def main() -> None:
    for kind, folder, new_url in each_kind():
        with (
            Server(folder / "floor", program=FLOOR, CANFIELD_DATABASE_URL=new_url()) as floor,
            Server(folder / "ours", CANFIELD_DATABASE_URL=new_url(), CANFIELD_RATE_LIMITS="on") as ours,
        ):
            compare(kind, floor, ours)


if __name__ == "__main__":
    main()
