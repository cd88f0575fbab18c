"""A Python client, generated from the OpenAPI document as docs/api.md says, plays against a real server."""

import datetime
import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.test_docs import blocks
from tests.vectors import winning_line

pytestmark = pytest.mark.slow
BIN = Path(sys.executable).parent


@pytest.fixture(scope="module")
def generated(server, tmp_path_factory):
    """The folder that holds the package `canfield_client`. Any warning fails."""
    folder = tmp_path_factory.mktemp("generated")
    command = [BIN / "openapi-python-client", "generate", "--url", f"{server.url}/api/v1/openapi.json"]
    command += ["--meta", "none", "--fail-on-warning"]
    environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}  # it formats with ruff
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout + run.stderr
    return folder


def test_a_generated_client_wins_a_game_and_has_it_audited(server, generated, monkeypatch):
    monkeypatch.syspath_prepend(generated)
    package, models = import_module("canfield_client"), import_module("canfield_client.models")

    def call(operation, *path, **arguments):
        return import_module(f"canfield_client.api.{operation}").sync(*path, client=client, **arguments)

    with package.Client(server.url, timeout=60) as client:
        token = call("players.create_player", body=models.Naming("Generated")).token
    with package.AuthenticatedClient(server.url, token, timeout=60) as client:
        game = call("games.deal_game", body=models.NewGame(models.VariantId.CANFIELD, seed=1))
        line = winning_line("canfield")
        refused = call("games.make_moves", game.id, body=models.Moves(game.version + 1, line))
        won = call("games.make_moves", game.id, body=models.Moves(game.version, line))
        dealt, moved = call("games.list_events", game.id, limit=2).items
        summary = call("games.list_games", status=won.status, variant=won.variant).items[0]
        exported = [json.loads(text)["game"] for text in call("games.export_records").splitlines()]
        replay = call("replays.get_replay", call("replays.share_game", game.id).slug)
        audit = call("audits.audit_upload", body=call("games.get_record", game.id))

    assert (refused.code, refused.current_version) == (models.ProblemCode.VERSION_CONFLICT, 1)
    assert won.status is summary.status is replay.status is audit.status is models.GameStatus.WON
    assert (dealt.type_, dealt.data.seed, moved.data.move) == (models.EventType.DEALT, "1", line[0])
    assert exported == [game.id]
    assert won.dealt_at.utcoffset() == datetime.timedelta(0)
    assert (audit.valid, audit.trusted, replay.player.name) == (True, True, "Generated")


def test_the_example_in_the_docs_prints_what_it_says(server, generated):
    example = blocks("api.md", "python").replace("http://127.0.0.1:8000", server.url)
    run = subprocess.run([sys.executable, "-c", example], cwd=generated, capture_output=True, text=True)

    assert run.stdout.splitlines() == re.findall(r"  # (.*)", example) != [], run.stderr
