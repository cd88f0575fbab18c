"""What a first visit fetches. benchmarks/visit.py times it."""

import struct
from urllib.parse import urljoin

import pytest

from tests.browser.served import paths_requested


@pytest.mark.parametrize("linked", [False, True], ids=["typed", "linked"])
def test_a_first_visit_takes_one_style_sheet_two_scripts_and_two_calls(seat, linked):
    requested = paths_requested(seat.page)

    if linked:
        seat.page.goto(f"data:text/html,<a href='{seat.origin}'>Canfield</a>")
        seat.page.get_by_role("link").click()
    else:
        seat.page.goto("/")
    seat.settle()

    assert [sum(path.endswith(suffix) for path in requested) for suffix in (".css", ".js")] == [1, 2]
    assert [path for path in requested if "/api/" in path][:2] == ["/api/v1/players", "/api/v1/games"]


def test_the_player_is_made_while_the_rest_of_the_table_is_on_its_way(seat):
    held = []
    seat.page.route("**/play/main.js", lambda route: held.append(route))
    seat.page.route("**/*.css", lambda route: held.append(route))

    with seat.page.expect_response("**/api/v1/players") as made:
        seat.page.goto("/", wait_until="commit")
    for route in held:
        route.continue_()

    assert seat.stored("/events")["items"][0]["data"]["player"] == made.value.json()["id"]


def test_the_manifest_is_sound_and_its_icons_have_their_sizes(seat):
    page = seat.visit().page

    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")

    assert manifest["errors"] == []
    answer = page.request.get(manifest["url"])
    assert answer.headers["content-type"].startswith("application/manifest+json")
    assert {icon["sizes"] for icon in answer.json()["icons"]} == {"192x192", "512x512"}
    for icon in answer.json()["icons"]:
        png = page.request.get(urljoin(manifest["url"], icon["src"])).body()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
