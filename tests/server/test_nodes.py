from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from threading import Barrier

import pytest
import requests

from tests.server.players import Remote
from tests.servers import Server
from tests.vectors import winning_line


@pytest.fixture
def nodes(tmp_path, database_url):
    """Two, started at once on an empty database. With PostgreSQL they share nothing but it and the secret."""
    shared = {
        "CANFIELD_DATABASE_URL": database_url or f"sqlite:///{tmp_path}/shared.db",
        "CANFIELD_SECRET_KEY": "the same on every node",
    }
    with ExitStack() as running:
        launched = [Server(tmp_path / name, **shared).launch() for name in "ab"]
        for node in launched:
            running.callback(node.stop)
        yield [node.ready() for node in launched]


@pytest.mark.slow
def test_one_game_is_played_through_two_nodes_in_turn(nodes):
    player, turns = Remote(nodes[0]), cycle(nodes)
    game = player.post("/games", next(turns), variant="canfield", seed="1").json()
    for move in winning_line("canfield"):
        game = player.move(game, [move], next(turns)).json()
        if game["version"] % 50 == 0:
            for action in ("undo", "redo"):
                game = player.post(
                    f"/games/{game['id']}/{action}", next(turns), expected_version=game["version"]
                ).json()
    slug = player.post(f"/games/{game['id']}/share").json()["slug"]

    assert (game["status"], game["rewinds"]) == ("won", 6)
    assert [player.get(f"/replays/{slug}/audit", node).json()["trusted"] for node in nodes] == [True, True]
    assert len(player.get("/keys").json()["items"]) == 1
    assert nodes[1].run("check").returncode == 0


def race(nodes, count, request):
    start = Barrier(count)

    def run(number):
        start.wait()
        return request(nodes[number % 2])

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


@pytest.mark.slow
def test_of_16_requests_racing_on_one_version_across_processes_exactly_one_is_stored(nodes):
    player = Remote(nodes[0])
    path, headers = f"/api/v1/games/{player.post('/games').json()['id']}/moves", player.session.headers
    for version in range(1, 11):
        body = {"expected_version": version, "moves": ["s"]}
        answers = race(
            nodes, 16, lambda node, body=body: requests.post(node.url + path, json=body, headers=headers)
        )

        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 15
        assert {answer.json()["current_version"] for answer in answers if not answer.ok} == {version + 1}
    assert player.get("/games").json()["items"][0]["version"] == 11


@pytest.mark.slow
def test_workers_racing_on_a_days_first_request_make_one_deal_and_one_ranked_game(nodes):
    headers = Remote(nodes[0]).session.headers
    path = "/api/v1/daily/triple-canfield/today/games"
    games = [
        answer.json()
        for answer in race(nodes, 6, lambda node: requests.post(node.url + path, headers=headers))
    ]

    # By date, in case midnight falls within the test.
    assert len({game["id"] for game in games if game["ranked"]}) <= len({game["daily"] for game in games})
    assert len({(game["daily"], str(game["board"])) for game in games}) == len(
        {game["daily"] for game in games}
    )
    assert any(game["ranked"] for game in games)
