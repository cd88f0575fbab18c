"""examples/daily_winners.py follows a server. tests/browser/test_other_origins.py runs the other example."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.app.leagues.club import Club
from tests.browser.served import ServedSite
from tests.servers import wait_until
from tests.vectors import winning_line

SCRIPT = Path(__file__).parent.parent / "examples" / "daily_winners.py"
DAY = 86_400_000


@pytest.mark.slow
def test_each_day_is_announced_once_as_it_is_sealed_and_no_league_is(tmp_path):
    output, moves = tmp_path / "output", len(winning_line("canfield"))
    with ServedSite(tmp_path) as site, output.open("w") as printed:
        site.stage_daily()
        Club(site).set_round()
        second, first = site.ranked_win(site.player("Second"), undos=1), site.ranked_win(site.player("First"))
        site.clock.advance(DAY)
        command = [sys.executable, "-I", SCRIPT, f"{site.url}/", "--every", "0.1"]
        with subprocess.Popen(command, stdout=printed, stderr=printed) as bot:
            try:
                wait_until(lambda: second in output.read_text())
                site.clock.advance(DAY)
                wait_until(lambda: "Nobody won.\n" in output.read_text())
            finally:
                bot.kill()

    assert output.read_text().splitlines() == [
        "Seal 2: canfield, 2027-03-10",
        f"  1. First, in {moves} moves: {site.url}/r/{first}",
        f"  2. Second, in {moves + 1} moves: {site.url}/r/{second}",
        "Seal 3: canfield, 2027-03-11",
        "  Nobody won.",
    ]
