"""The API's reference page. Anything that its Content-Security-Policy blocks is a console error."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.served import PHONE

PATIENCE_MS = 300_000  # Swagger UI takes seconds of CPU to open a route

# The first group has a route of each method. axe would take many seconds over the rest.
HIDE_MOST_ROUTES = """document.querySelectorAll(".opblock:not(.is-open, [id^=operations-players-])")
    .forEach((route) => (route.hidden = true))"""


@pytest.fixture
def page(page):
    page.set_default_timeout(PATIENCE_MS)
    return page


def execute(page, operation):
    """Opens a route, sends its request as the page offers it, and gives the answer."""
    route = page.locator(f"#operations-{operation}")
    route.locator(".opblock-summary-control").click()
    expect(route.get_by_label("Request body")).to_have_value(re.compile("{"), timeout=PATIENCE_MS)
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text(
        str(answer.value.status), timeout=PATIENCE_MS
    )
    return answer.value


def test_every_route_is_listed_and_no_other_host_is_asked(server, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    paths = page.request.get("/api/v1/openapi.json").json()["paths"]
    names = [
        each["operationId"] for item in paths.values() for key, each in item.items() if key != "parameters"
    ]

    page.goto("/docs")

    shown = page.locator(".opblock-summary-operation-id")
    expect(shown).to_have_count(len(names), timeout=PATIENCE_MS)
    assert sorted(shown.all_text_contents()) == sorted(names)
    assert all(url.startswith(server.url) for url in asked)


def test_requests_act_for_the_player_made_on_the_page_and_never_for_the_visitors_own(page, expected_errors):
    expected_errors.append("401")
    own = page.request.post("/api/v1/players").json()
    page.goto("/docs")

    assert execute(page, "players-create_token").status == 401
    made = execute(page, "players-create_player").json()
    assert {cookie["value"] for cookie in page.context.cookies()} == {own["token"]} != {made["token"]}
    game = execute(page, "games-deal_game").json()

    theirs = page.request.get("/api/v1/games", headers={"Authorization": f"Bearer {made['token']}"}).json()
    assert [each["id"] for each in theirs["items"]] == [game["id"]]
    profile = page.request.get("/api/v1/players/me").json()
    assert (profile["id"], profile["games"]) == (own["id"], 0)


def test_a_link_opens_its_route_which_fits_a_phone_in_both_themes(page, axe, expected_errors):
    expected_errors.append("deep link whitespace")  # Swagger UI once wrote a space as `_`
    page.set_viewport_size(PHONE)
    page.goto("/docs#/games/make_moves")
    route = page.locator(".opblock.is-open")
    for words in ("game_id", "expected_version", "legal_moves", "version_conflict"):
        expect(route).to_contain_text(words, timeout=PATIENCE_MS)

    page.evaluate(HIDE_MOST_ROUTES)
    for scheme, dark_pages in (("light", 0), ("dark", 1)):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html.dark-mode")).to_have_count(dark_pages, timeout=PATIENCE_MS)
        assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
