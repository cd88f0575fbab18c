"""Each fraud is staged on a ranked win, and found by its audit."""

import random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from sqlalchemy import event

from app.games.receipts import sign_ending
from app.infrastructure.ids import new_id
from replay import chain, deal, dealt, moved, play, read_record, verify
from replay.finish import finishing_line
from replay.proof.daily import commitment, terms
from replay.safe import safe_moves
from replay.solver import solve
from tests.amateur import padded, winning_lines
from tests.app.seals.day import DAY, LINE, failures
from tests.app.site import ok
from tests.raw_events import rewrite
from tests.vectors import winning_line


@pytest.fixture
def won(site, player):
    site.stage_daily()
    game = player.play_out(player.daily(), LINE)
    site.clock.advance(DAY)
    ok(player.get("/daily/canfield/2027-03-10/seal"))
    return {**game, "slug": player.share(game)}


def audit(site, slug):
    return ok(site.visitor().get(f"/replays/{slug}/audit"))


def failed(site, slug):
    return failures(audit(site, slug))


def signals(site, slug):
    return {signal["name"]: signal["detail"] for signal in audit(site, slug)["signals"]}


def test_an_honest_win_passes_every_check_here_and_offline(site, won):
    names = ["chain", "rules", "receipt", "commitment", "in_time", "first_attempt", "seal", "score"]
    record = site.visitor().get(f"/replays/{won['slug']}/record").data
    offline = verify(read_record(record), won["receipt"]["key"])
    uploaded = site.visitor().send("POST", "/audits", data=record, content_type="application/json").json

    assert [(check["name"], check["ok"]) for check in uploaded["checks"]] == [(name, True) for name in names]
    assert uploaded == audit(site, won["slug"])
    assert (offline.valid, [check.name for check in offline.checks]) == (True, names[:5])
    assert site.run("check").exit_code == 0


def test_an_event_edited_in_the_database(site, won):
    with site.without_triggers():
        site.sql("UPDATE events SET at = at - 1 WHERE stream = :id AND version = 40", id=won["id"])

    assert "version 40." in failed(site, won["slug"])["chain"]
    assert site.run("check").stdout.startswith(f"{won['id']}: The chain breaks at version 40.")


def faster(history):
    return [event._replace(at=history[0].at + (event.at - history[0].at) // 2) for event in history]


def test_events_edited_with_new_hashes_and_a_leaderboard_to_match(site, won):
    rewrite(site, won["id"], faster)
    assert (site.run("rebuild").exit_code, site.sql("SELECT elapsed_ms FROM entries")) == (1, [(165_000,)])
    site.sql(
        "UPDATE entries SET elapsed_ms = elapsed_ms / 2, last_played_at = last_played_at - elapsed_ms / 2"
    )

    assert list(failed(site, won["slug"])) == ["receipt", "seal"]
    assert site.run("check").exit_code == 1


def test_a_rewritten_game_signed_again_with_another_key(site, won):
    rewrite(site, won["id"], faster)
    with site.without_triggers():
        site.sql("DELETE FROM events WHERE type = 'signed'")
    site.restart()
    site.parts.store.change(*sign_ending(Ed25519PrivateKey.generate(), site.parts.games.find(won["id"])))

    assert "not this server's key" in failed(site, won["slug"])["receipt"]


def test_a_deleted_tail(site, won):
    rewrite(site, won["id"], lambda history: history[:-3])

    assert list(failed(site, won["slug"])) == ["receipt", "seal", "score"]


@pytest.mark.parametrize("recommit", [False, True])
def test_a_swapped_seed_with_a_line_that_wins_it(site, won, recommit):
    def swap(history):
        first = history[0]
        promise = {"commitment": commitment("canfield", "2027-03-10", "2")} if recommit else {}
        first = first._replace(data={**first.data, "seed": "2", "daily": {**first.data["daily"], **promise}})
        return [first, *chain("", map(moved, winning_line("canfield", "2")), history[-1].at)]

    rewrite(site, won["id"], swap)

    assert list(failed(site, won["slug"])) == ["receipt", "commitment", "seal", "score"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit",
    [
        "moves = 99",
        "elapsed_ms = 1",
        "rewinds = 1",
        "player = 'someone'",
        "replay = 'another'",
        "void = true",
    ],
)
def test_an_edited_leaderboard_row(site, won, edit):
    site.sql(f"UPDATE entries SET {edit}")

    assert list(failed(site, won["slug"])) == ["score"]
    assert [site.run(command).exit_code for command in ("check", "rebuild", "check")] == [1, 0, 0]


def test_a_win_after_the_close_put_on_the_board(site, player):
    site.stage_daily()
    game = player.daily()
    site.clock.advance(DAY)
    player.move(game, LINE)
    row = "id, variant, daily, player, 'x', moves, 1, 0, dealt_at, false, true, 52, 1, NULL, NULL"
    site.sql(f"INSERT INTO entries SELECT {row} FROM games")

    assert list(failed(site, player.share(game))) == ["score"]


def test_an_honest_win_after_the_close_is_sound_and_has_no_place(site, player):
    site.stage_daily()
    game = player.daily()
    site.clock.advance(DAY)
    report = audit(site, player.share(player.move(game, LINE)))
    details = {check["name"]: check["detail"] for check in report["checks"]}

    assert report["valid"] is True
    assert "Time ran out" in details["in_time"]
    assert "no place" in details["score"]


def test_a_second_attempt_marked_as_ranked(site, player):
    site.stage_daily()
    player.act(player.daily(), "resign")
    facts = [dealt("canfield", "1", player.id, daily=terms("canfield", "2027-03-10", "1", ranked=True))]
    forged = site.parts.games.start(new_id(), facts)
    second = player.play_out({"id": forged.id, "version": 1}, LINE)
    site.clock.advance(DAY)
    ok(player.get("/daily/canfield/2027-03-10/seal"))

    assert list(failed(site, player.share(second))) == ["first_attempt", "seal"]


def test_a_scripted_pace_is_a_signal_and_no_more(site, player):
    site.stage_daily()
    slug = player.share(player.play_out(player.daily(), LINE, ms_a_move=20))
    site.clock.advance(DAY)

    assert "pace" in signals(site, slug)
    assert failed(site, slug) == {}
    (entry,) = player.get("/daily/canfield/2027-03-10/leaderboard").json["items"]
    assert set(entry) == {"rank", "player", "moves", "elapsed_ms", "rewinds", "contest", "replay"}


def at_human_pace(player, variant, line, chance):
    """Thinks over its choices, drums on the stock, has safe cards played for it, and takes Finish."""
    game, board = player.daily(variant), deal(variant, "1")
    for move in line:
        if game["can_finish"]:
            assert finishing_line(board)
            return player.act(game, "finish")
        thought = 70 if move == "s" else 5 if move in safe_moves(board) else chance.lognormvariate(6.5, 0.6)
        player.site.clock.advance(round(thought))
        game, board = player.move(game, move), play(board, move)
    return game


@pytest.mark.slow
def test_honest_lines_raise_no_signal_and_copies_do(site):
    variant, chance = "triple-canfield", random.Random(1)
    solvers = solve(deal(variant, "1"), seconds=60, positions=5000).moves
    site.stage_daily(variant, line=solvers)
    lines = winning_lines(variant, "1", 3)
    honest = [(player := site.player()).share(at_human_pace(player, variant, line, chance)) for line in lines]
    copies = [
        (player := site.player()).share(
            player.play_out(player.daily(variant), padded(variant, "1", line, chance))
        )
        for line in (lines[1], solvers)
    ]
    site.clock.advance(DAY)

    for _ in ("as written", "as rebuilt"):
        assert [signals(site, slug) for slug in honest] == [{}, {}, {}]
        assert f"/r/{honest[1]}" in signals(site, copies[0])["copied_line"]
        assert "the solver's line" in signals(site, copies[1])["copied_line"]
        site.run("rebuild")


@pytest.mark.slow
def test_an_audit_reads_no_more_when_the_day_has_more_wins(site):
    site.stage_daily()
    slugs = [(player := site.player()).share(player.play_out(player.daily(), LINE)) for _ in range(6)]
    site.clock.advance(DAY)
    audit(site, slugs[0])  # the first request seals the day
    statements = []
    event.listen(site.database.engine, "before_execute", lambda *_: statements.append(1))

    def cost(slug):
        statements.clear()
        audit(site, slug)
        return len(statements)

    assert cost(slugs[5]) == cost(slugs[1])
