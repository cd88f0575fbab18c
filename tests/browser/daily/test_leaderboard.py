from playwright.sync_api import expect

from tests.browser.served import CLOSE, DAY, HTML, assert_fit_for_everyone

PAGE = f"/daily/canfield/{DAY}"


def test_wins_rank_by_moves_or_by_time_and_with_or_without_undo(server, page):
    server.ranked_win(server.player("Careful"), seconds=900)
    server.ranked_win(server.player("Hasty"), seconds=100, undos=3)
    names = page.locator("#entries bdi")
    page.goto(PAGE)
    expect(names).to_have_text(["Careful", "Hasty"])
    expect(page.locator("#entries tr").last.get_by_role("cell")).to_have_text(["2", "168", "1:40", "3"])

    page.get_by_label("By time").check()
    expect(names).to_have_text(["Hasty", "Careful"])
    page.get_by_label("No undo only").check()
    expect(names).to_have_text(["Careful"])

    page.reload()
    expect(names).to_have_text(["Careful"])
    expect(page.get_by_label("By time")).to_be_checked()


def test_a_players_own_place_shows_on_every_page(server, page):
    players = [server.player() for _ in range(21)]
    for seconds, player in enumerate(players, 100):
        server.ranked_win(player, seconds)
    server.sign_in(page, players[-1])
    page.goto(PAGE)
    expect(page.locator("#entries tr")).to_have_count(20)
    expect(page.locator("#own-place .place")).to_have_text("21")

    page.get_by_role("button", name="Next").click()
    expect(page.locator("#entries [aria-current] .place")).to_have_text("21")
    expect(page.locator("#own-place")).to_be_empty()
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    page.get_by_role("button", name="Previous").click()
    expect(page.locator("#page-ranks")).to_have_text("Places 1 to 20")


def test_names_stay_text_beside_a_short_id_and_a_deleted_player_has_none(server, page, axe):
    players = [server.player(HTML), server.player("W" * 32), server.player("Gone")]
    for seconds, player in enumerate(players, 100):
        server.ranked_win(player, seconds)
    players[2].delete("/players/me")
    server.clock.set(CLOSE)
    page.goto(PAGE)

    names = [HTML, "W" * 32, "Deleted player"]
    expect(page.locator("#entries .name-tag")).to_have_text(
        [f"{name} {player.id[:6]}" for name, player in zip(names, players, strict=True)]
    )
    expect(page.locator("#results")).to_be_visible()
    expect(page.get_by_role("button", name="Reset name")).to_have_count(0)
    assert_fit_for_everyone(page, axe)


def test_other_players_games_are_linked_only_after_the_close_and_show_no_signal(server, page):
    player = server.player()
    own, other = server.ranked_win(player, seconds=100), server.ranked_win(server.player(), seconds=200)
    server.sign_in(page, player)

    def links():
        expect(page.locator("#entries tr")).to_have_count(2)
        return [link.get_attribute("href") for link in page.locator("#entries a").all()]

    page.goto(PAGE)
    assert links() == [f"/r/{own}", f"/r/{own}/audit"]
    expect(page.locator("#embargo")).to_contain_text("open at the close")

    server.clock.set(CLOSE)
    page.reload()
    assert links() == [f"/r/{own}", f"/r/{own}/audit", f"/r/{other}", f"/r/{other}/audit"]
    assert player.get(f"/replays/{other}/audit").json["signals"]
    expect(page.locator("#leaderboard")).not_to_contain_text("signal", ignore_case=True)


def test_a_moderator_resets_a_name_after_confirming_but_not_their_own(server, page):
    moderator = server.moderator()
    server.ranked_win(server.player("Rude"), seconds=100)
    server.ranked_win(moderator, seconds=200)
    server.sign_in(page, moderator)
    page.goto(PAGE)
    reset = page.locator("#entries").get_by_role("button", name="Reset name")

    reset.click()
    page.get_by_role("button", name="Cancel").click()
    reset.click()
    expect(page.locator("#entries bdi").first).to_have_text("Rude")
    page.get_by_role("dialog").get_by_role("button", name="Reset name").click()
    expect(page.locator("#entries bdi").first).not_to_have_text("Rude")


def test_a_void_win_leaves_the_leaderboard_and_its_player_sees_why(server, page):
    player = server.player()
    slug = server.ranked_win(player, seconds=100)
    server.ranked_win(server.player("Second"), seconds=200)
    server.clock.set(CLOSE)
    contest = server.contest(slug)
    server.rule(contest, "void", HTML)
    server.sign_in(page, player)
    page.goto(PAGE)

    expect(page.locator("#entries bdi")).to_have_text(["Second"])
    expect(page.locator("#entries .place")).to_have_text(["1"])
    expect(page.locator("#void-reason")).to_have_text(HTML)
    expect(page.get_by_role("link", name="See the contest")).to_have_attribute("href", f"/contests/{contest}")
    expect(page.get_by_role("button", name="Copy result")).to_be_hidden()
