"""Moves in 5,000 games in turn, beside moves in 32, on one server. Each game is half played."""

from itertools import chain
from statistics import median

from benchmarks import load
from benchmarks.databases import each_kind
from benchmarks.scale import peak_mb
from tests.server.players import Remote
from tests.servers import Server

CLIENTS, GAMES_EACH, DEALS = 32, 157, 100
ROUNDS = 3


def script(server: Server, client: int) -> list[bytes]:
    """Requests that play the first half of each of its games at once, and then a move in each."""
    player, games = Remote(server), []
    for number in range(GAMES_EACH):
        seed, line = load.won_deal((client * GAMES_EACH + number) % DEALS)
        path, half = f"/games/{player.post('/games', seed=seed).json()['id']}/moves", len(line) // 2
        batches = [(0, half), (half, half + 1)]
        games.append(
            [load.request(player, "POST", path, expected_version=a + 1, moves=line[a:b]) for a, b in batches]
        )
    return list(chain(*zip(*games, strict=True)))


def main() -> None:
    for kind, folder, new_url in each_kind():
        with Server(folder, CANFIELD_DATABASE_URL=new_url()) as server:
            scripts = [script(server, client) for client in range(CLIENTS)]
            with load.Clients(server.port, scripts) as clients:
                for _ in range(GAMES_EACH):  # in step, or a connection that ends early is closed as idle
                    assert clients.run(1).errors == 0
                few, many = [], []
                for _ in range(ROUNDS):
                    many.append(clients.run(GAMES_EACH // ROUNDS))
                    games = [load.whole_game(server, 0.4) for _ in range(CLIENTS)]
                    with load.Clients(server.port, games) as others:
                        others.run(1)
                        few.append(others.run(GAMES_EACH // ROUNDS))
            rate, few_rate = median(run.rate for run in many), median(run.rate for run in few)
            peak = max(map(peak_mb, server.worker_ids()))
            print(
                f"On {kind}, with {sum(run.errors for run in few + many)} errors: "
                f"{CLIENTS * GAMES_EACH:,} games {rate:,.0f} moves a second; {CLIENTS} games {few_rate:,.0f} "
                f"({rate / few_rate:.2f} x); a worker peaks at {peak:.0f} MB"
            )


if __name__ == "__main__":
    main()
