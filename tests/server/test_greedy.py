"""A real worker under a cap on its memory."""

import resource
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.server.players import Remote
from tests.servers import Server

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")]


def test_under_a_memory_cap_large_uploads_are_busy_and_play_goes_on(tmp_path):
    body = ("{" + f'"a":"{"x" * 22}",' * 1_000_000 + '"a":1}').encode()
    with Server(tmp_path, workers=1) as server, ThreadPoolExecutor(4) as pool:
        player, (worker,) = Remote(server), server.worker_ids()
        game, cap = player.post("/games").json(), (server.megabytes("VmData") + 150) * 2**20
        resource.prlimit(worker, resource.RLIMIT_DATA, (cap, cap))

        def upload(_):
            url = f"{server.url}/api/v1/audits"
            return requests.post(url, body, headers={"Content-Type": "application/json"}, timeout=60)

        assert [answer.json()["code"] for answer in pool.map(upload, range(4))] == ["busy"] * 4
        assert player.move(game, ["s"]).ok
        assert (server.worker_ids(), "ran out of memory" in server.log) == ([worker], False)
