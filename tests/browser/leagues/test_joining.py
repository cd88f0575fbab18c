import re

from playwright.sync_api import expect

from tests.app.leagues.club import HOUR, LINE, Club
from tests.browser.other_site import OtherSite
from tests.browser.seat import Seat
from tests.browser.served import HTML, assert_fit_for_everyone, press


def test_a_visitor_makes_a_league_and_another_joins_it_and_plays(server, visit):
    maker = visit(None, "/leagues")
    maker.get_by_label("Name of the league").fill("Third floor")
    maker.get_by_label("Your name").fill("Maker")
    press(maker, "Make the league")
    press(maker, "Set rounds")
    press(maker, "Set the round")
    expect(maker.locator("#open-rounds")).to_contain_text("Round 1 Triple Canfield")
    press(maker, "Invite")
    maker.get_by_label("Who is it for?").fill("Guest")
    press(maker, "Make links")

    guest = visit(None, maker.get_by_label("Link: Guest").input_value())
    expect(guest.get_by_role("heading", level=1)).to_have_text("Third floor")
    guest.get_by_label("Your name").fill("Guest")
    press(guest, "Join the league")
    expect(guest.locator("#roster bdi")).to_have_text(["Maker", "Guest"])
    guest.locator("#open-rounds").get_by_role("link", name="Play").click()
    press(guest, "Start the clock")

    assert Seat(guest, server.url).stored()["round"]["number"] == 1


def test_looking_at_an_invitation_makes_no_player_and_a_refused_name_uses_no_invitation(
    server, club, visit, axe, expected_errors
):
    expected_errors.append("422")
    page = visit(None, f"/join#{club.invite().upper()}.")
    expect(page.get_by_role("heading", level=1)).to_have_text(HTML)
    assert_fit_for_everyone(page, axe)
    assert server.sql("SELECT count(*) FROM players") == [(1,)]

    page.get_by_label("Your name").fill("W" * 100)
    press(page, "Join the league")
    expect(page.locator("#join-refusal")).to_contain_text("32")
    page.get_by_label("Your name").fill(HTML)
    press(page, "Join the league")
    expect(page.locator("#roster bdi")).to_have_text(["Organiser", HTML])


def test_a_used_link_leads_its_user_to_the_league_and_tells_anyone_else(server, club, visit, expected_errors):
    expected_errors.append("404")
    code, member = club.invite(), server.player()
    late = visit(None, f"/join#{code}")
    expect(late.get_by_role("heading", level=1)).to_have_text(HTML)
    member.post("/memberships", code=code)

    late.get_by_label("Your name").fill("Late")
    press(late, "Join the league")
    expect(late.locator("#join-refusal")).to_contain_text("has been used")
    late.reload()
    expect(late.get_by_role("heading", level=1)).to_have_text("This invitation no longer works")
    late.goto("/join")
    expect(late.get_by_role("heading", level=1)).to_have_text("This link is incomplete")
    expect(visit(member, f"/join#{code}")).to_have_url(server.url + club.path)


def test_an_organiser_who_tries_a_link_leaves_it_unused(server, club, visit):
    code = club.invite()
    page = visit(club.organiser, f"/join#{code}")

    expect(page.locator("#offer-title")).to_have_text("You are a member already")
    assert server.player().post("/memberships", code=code).status_code == 201


def test_a_seat_that_is_handed_over_keeps_its_points_and_gets_no_second_game(server, club, visit):
    lost, first, second = club.member("Lost"), club.set_round(), club.set_round(hours=3)
    for path in (first, second):
        club.play(lost, path, LINE[:3])
    server.clock.advance(HOUR)
    organiser = visit(club.organiser, club.path)
    press(organiser, "Manage Lost")
    press(organiser, "Hand over the seat")
    press(organiser, "Make the link")

    heir = visit(None, organiser.get_by_label("Hand-over link").input_value())
    expect(heir.get_by_label("Your name")).to_have_value("Lost")
    press(heir, "Take the seat")

    expect(heir.locator("#own-standing")).to_have_text("You are in place 1, with 1 point.")
    expect(heir.locator("#changes li").first).to_contain_text(
        f"in place of Lost {lost.id[:6]}", use_inner_text=True
    )
    heir.get_by_role("link", name="Watch").click()
    expect(heir.locator("#attempt-title")).to_have_text("Your seat has played")
    expect(heir.locator("#attempt-actions")).to_be_empty()


def test_a_league_that_is_joined_after_its_name_was_erased_is_still_listed(server, club, visit):
    member, path = server.player(), club.set_round()
    for each in (club, Club(server)):
        code = each.invite()
        each.organiser.delete("/players/me")
        member.post("/memberships", code=code)

    page = visit(member, "/me")
    expect(page.locator(".banner").first).to_contain_text("Round 1 of A league with no name")
    page.goto("/leagues")
    expect(page.locator("#your-leagues h2")).to_have_text(["A league with no name"] * 2)
    for address in (club.path, path):
        page.goto(address)
        expect(page).to_have_title(re.compile("A league with no name"))


def test_the_pages_tell_an_outsider_nothing(server, club, visit, axe, expected_errors):
    expected_errors.append("404")
    round_path = club.set_round()
    for outsider, path in [(None, club.path), (server.player(), club.path), (server.player(), round_path)]:
        page = visit(outsider, path)
        expect(page.get_by_role("heading", level=1)).to_have_text("Only a league's members can see it")
        assert "onerror" not in page.content()
    assert_fit_for_everyone(page, axe)


def test_a_members_links_from_a_chat_arrive_though_they_bring_no_cookie(server, club, visit, expected_errors):
    expected_errors.extend(["404", "403"])
    member, path = club.member(), club.set_round()
    club.play(club.organiser, path)
    slug = club.leaderboard(path)[0]["replay"]
    page = visit(member, "/audit")

    def follow(address):
        page.goto(chat.publish(f'<a href="{server.url}{address}">Look</a>'))
        page.get_by_role("link").click()

    with OtherSite() as chat:
        follow(f"/r/{slug}")
        expect(page.get_by_role("heading", level=1)).to_have_text("Face down for now")
        server.clock.advance(HOUR)
        contest = server.contest(slug, by=member)
        for address, shown in [
            (club.path, "#roster li"),
            (path, "#entries tr"),
            (f"/r/{slug}", "#board [data-card]"),
            (f"/r/{slug}/audit", "main .name-tag"),
            (f"/contests/{contest}", "main .name-tag"),
        ]:
            follow(address)
            expect(page.locator(shown).first).to_be_visible()
            expect(page).to_have_url(re.compile(re.escape(address)))
