import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app.cli import main
from replay import deal
from tests.replay.solver.endgames import wins

MANY_SEEDS = [str(seed) for seed in range(5_000)]


def canfield_solve(*arguments):
    return CliRunner().invoke(main, ["solve", *arguments])


def started(*arguments):
    command = [sys.executable, "-c", "from app.cli import main; main()", "solve", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True)


def test_json_has_a_line_for_each_seed_in_the_order_given():
    result = canfield_solve("klondike", "open-3", "open-1", "--json", "--seconds", "60")
    lost, won = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 0
    assert lost == {"seed": "open-3", "verdict": "lost", "moves": None, "seconds": lost["seconds"]}
    assert (won["seed"], won["verdict"]) == ("open-1", "winnable")
    assert wins(deal("klondike", "open-1"), won["moves"])
    assert "2 of 2" in result.stderr


def test_text_has_the_verdict_and_then_the_moves():
    verdict, moves = canfield_solve(" Triple  Canfield", " AB ", "--seconds", "60").stdout.splitlines()
    assert verdict.startswith(f"ab: winnable in {len(moves.split())} moves")
    assert wins(deal("triple-canfield", "ab"), moves.split())


def test_too_little_time_is_unknown():
    assert canfield_solve("canfield", "1", "--seconds", "0.0001").stdout.startswith("1: unknown")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["spider", "1"], "Choose one of triple-canfield"),
        (["canfield"], "Missing argument 'SEED...'"),
        (["canfield", "1", "a/b"], "'a/b' isn't a seed"),
        *((["canfield", "1", "--seconds", time], "above 0") for time in ("0", "-1", "nan", "inf")),
    ],
)
def test_bad_input_is_refused_before_any_search(arguments, complaint):
    result = canfield_solve(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


@pytest.mark.parametrize("name", ["deal.json", "Deal", "./my deal.json"])
def test_a_seed_that_names_a_file_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("{}")
    result = canfield_solve("klondike", "1", name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{name!r} names a file" in result.stderr


def test_a_seed_may_look_like_a_file_or_name_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "7").mkdir()
    lines = canfield_solve("canfield", "v1.2", "7", "--seconds", "0.0001").stdout.splitlines()
    assert [line.split(":")[0] for line in lines] == ["v1.2", "7"]


def test_ctrl_c_stops_every_search_without_a_traceback():
    with started("triple-canfield", *MANY_SEEDS) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when the workers have gone too.
        output, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "Traceback" not in errors
    assert "\n4999:" not in output


def test_a_closed_pipe_stops_it_quietly():
    with started("triple-canfield", *MANY_SEEDS) as process:
        process.stdout.readline()
        process.stdout.close()
        errors = process.stderr.read()
    assert "Error" not in errors
    assert "5,000 of" not in errors
