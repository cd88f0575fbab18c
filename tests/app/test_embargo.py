"""What is refused while a daily deal is secret."""

import pytest

from tests.app.secret_deals import SEED, publish_secret_deals, secret_line
from tests.app.site import ok, problem


@pytest.fixture
def line(site):
    publish_secret_deals(site)
    return secret_line()


@pytest.mark.slow
def test_what_is_embargoed_says_when_it_opens_and_then_does(site, player, line):
    ranked = player.play_out(player.daily("triple-canfield"), line)
    practice, slug, other = player.daily("triple-canfield"), player.share(ranked), site.moderator()
    requests = [
        lambda: player.get(f"/games/{practice['id']}/record"),
        lambda: player.post(f"/games/{practice['id']}/fork"),
        lambda: player.get(f"/replays/{slug}/record"),
        lambda: player.post(f"/replays/{slug}/fork", at=1),
        lambda: player.post(f"/replays/{slug}/contests", reason="why"),
        lambda: player.ask(practice, "hint"),
        *(
            lambda read=read: other.get(f"/replays/{slug}{read}")
            for read in ("", "/events", "/frames", "/audit")
        ),
    ]
    site.clock.set("2027-03-11T00:59:59.999Z")
    for request in [*requests, lambda: player.ask(practice, "rescue")]:
        assert problem(request(), 403, "embargoed")["opens_at"] == "2027-03-11T01:00:00Z"
    assert ok(player.get(f"/replays/{slug}/frames"))["items"][0]["data"]["seed"] is None
    # The win copies the solver's line move for move, but a signal would give that line away.
    assert ok(player.get(f"/replays/{slug}/audit"))["signals"] == []
    assert SEED in site.run("export", ranked["id"]).stdout

    site.clock.advance(1)
    assert all(request().status_code in (200, 201) for request in requests)
    assert (
        player.get(f"/games/{ranked['id']}").json["seed"]
        == player.get("/games").json["items"][0]["seed"]
        == SEED
    )


def test_a_batch_cannot_be_used_to_peek(site, player, line):
    game = player.daily("triple-canfield")
    answers = [player.ask(game, "moves", moves=["s", f"w-t{pile}"]) for pile in range(1, 8)]

    assert len({str(problem(answer, 422, "invalid_request")) for answer in answers}) == 1
    for move in ("w-t1", "w-f", "t1-t2x2"):
        assert " of " not in problem(player.ask(game, "moves", moves=[move]), 422, "illegal_move")["detail"]
    assert player.move(game, [game["legal_moves"][0], "s", " S "])["version"] == 4
