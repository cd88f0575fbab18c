"""Who may rule, what reaches the queue, and what the people concerned are told."""

import pytest

from tests.app.site import ok, problem
from tests.vectors import winning_line


@pytest.fixture
def rival(site, player):
    """A moderator who came second to `player` on a day that has closed."""
    site.stage_daily()
    moderator = site.moderator()
    for winner, pace in ((player, 1000), (moderator, 2000)):
        winner.play_out(winner.daily(), winning_line("canfield"), pace)
    site.clock.advance(86_400_000)
    return moderator


@pytest.fixture
def contests(player, rival):
    """The path at which `player`'s win is contested."""
    return f"/replays/{player.get('/daily/canfield').json['items'][1]['replay']}/contests"


def rule(moderator, contest, decision):
    return moderator.post(f"/contests/{contest['id']}/rulings", decision=decision, reason="So.")


def test_nobody_rules_on_their_own_complaint(rival, contests):
    contest = ok(rival.post(contests, reason="Too good."), 201)

    assert (contest["may_rule"], "statement" in contest["recused"]) == (False, True)
    assert problem(rule(rival, contest, "void"), 403, "forbidden")["detail"] == contest["recused"]


def test_a_ruling_by_someone_who_played_the_round_says_so(site, rival, contests):
    contest = ok(site.player().post(contests, reason="Why?"), 201)
    assert (contest["may_rule"], rival.get(f"/contests/{contest['id']}").json["may_rule"]) == (False, True)
    rule(rival, contest, "void")

    assert [ruling["played"] for ruling in rule(site.moderator(), contest, "stands").json["rulings"]] == [
        True,
        False,
    ]


def test_a_winners_answer_after_a_ruling_is_in_the_queue_until_the_next(site, player, rival, contests):
    def queue():
        return [
            (each["status"], each["awaits_ruling"])
            for each in rival.get("/contests", status="open").json["items"]
        ]

    contest = site.player().post(contests, reason="Why?").json
    rule(rival, contest, "void")
    site.player().post(contests, reason="Quite.")
    assert queue() == []
    assert ok(player.post(contests, reason="I practised."))["saved"]
    assert (queue(), site.run("check").exit_code) == ([("void", True)], 0)
    assert not ok(player.post(contests, reason="And another thing."))["saved"]
    rule(rival, contest, "void")
    assert queue() == []


def test_a_contested_win_is_marked_wherever_it_shows(site, player, rival, contests):
    contest = site.player().post(contests, reason="Why?").json
    rule(rival, contest, "void")
    (listed,) = player.get("/games").json["items"]
    record = player.get(f"/games/{listed['id']}/record").json

    assert [
        shown["contest"]
        for shown in (
            listed,
            player.get(f"/games/{listed['id']}").json,
            player.get("/daily/canfield").json["items"][1]["game"],
            site.visitor().send("POST", "/audits", json=record).json,
        )
    ] == [{"id": contest["id"], "status": "void"}] * 4


def test_a_reset_name_is_told_and_cannot_be_taken_again(site):
    player = site.player("Rude Näme")
    assert player.get("/players/me").json["name_reset_at"] is None
    site.moderator().delete(f"/players/{player.id}/name")

    assert player.get("/players/me").json["name_reset_at"] == "2027-03-10T12:00:00Z"
    for name in ("Rude Näme", " rude_NAME! "):
        refusal = player.send("PATCH", "/players/me", json={"name": name})
        assert "has reset that name" in problem(refusal, 422, "invalid_request")["detail"]
    ok(player.send("PATCH", "/players/me", json={"name": "Polite"}))
    player.delete("/players/me")
    assert site.sql("SELECT * FROM refused_names") == []
