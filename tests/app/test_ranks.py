"""A rank is added up from counts that the database keeps, and is the entry's place when sorted."""

import random

import pytest
from sqlalchemy import insert

from app.rounds.leaderboard import ORDERS, entries
from app.rounds.rankings import Ranking
from app.rounds.win_counts import miscounted_days
from tests.vectors import winning_line


def test_every_rank_is_right_after_wins_come_change_and_go(site):
    deal, chance = site.stage_daily(), random.Random(1)
    rows = [
        {"game": f"g{n}", "player": f"p{n}", "replay": f"r{n}", "won": True, "home": 52, "version": 1}
        | {"variant": chance.choice(["canfield"] * 5 + ["klondike"]), "date": deal.terms.name}
        | {"moves": chance.randint(99, 102), "elapsed_ms": chance.choice([0, 59_999, 60_000, 60_001, 10**7])}
        | {"rewinds": chance.choice([0, 0, 2]), "won_at": chance.randint(1, 2), "void": chance.random() < 0.2}
        for n in range(60)
    ]
    with site.database.writing() as connection:
        connection.execute(insert(entries), rows)
    site.sql("UPDATE entries SET void = NOT void WHERE game LIKE 'g1_'")
    site.sql("UPDATE entries SET moves = 101, rewinds = 0, elapsed_ms = 7 WHERE game LIKE 'g2_'")
    site.sql("DELETE FROM entries WHERE game LIKE 'g_3'")
    wins = site.sql("SELECT * FROM entries WHERE variant = 'canfield' AND NOT void")

    with site.database.reading() as connection:
        assert miscounted_days(connection) == []
        for by, order in ORDERS.items():
            for clean in (False, True):
                listed = [win for win in wins if not (clean and win.rewinds)]
                listed.sort(key=lambda win: [win._mapping[column] for column in order])
                ranks = [Ranking(deal, by, clean)._rank(connection, win) for win in listed]
                assert ranks == list(range(1, len(listed) + 1))


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit",
    [
        "DELETE FROM win_counts",
        "UPDATE win_counts SET clean_wins = 7",
        "INSERT INTO win_counts SELECT variant, date, figure, -1, 5, 5 FROM win_counts",
    ],
)
def test_check_notices_wrong_counts_and_rebuild_corrects_them(site, player, edit):
    site.stage_daily()
    player.play_out(player.daily(), winning_line("canfield"))
    counts = "SELECT * FROM win_counts"
    live = sorted(site.sql(counts))
    site.sql(edit)

    assert "The table win_counts" in site.run("check").stdout
    assert [site.run(command).exit_code for command in ("check", "rebuild", "check")] == [1, 0, 0]
    assert sorted(site.sql(counts)) == live


def test_check_notices_a_trigger_that_no_longer_counts_wins(site):
    site.sql("DROP TRIGGER count_wins_on_insert" + ("" if site.database.embedded else " ON entries"))
    checked = site.run("check")
    assert (checked.exit_code, "count_wins_on_insert is missing" in checked.stdout) == (1, True)
