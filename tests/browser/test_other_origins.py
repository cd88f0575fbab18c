"""Pages on other loopback ports. To a browser they are the server's own site, so they can send its cookie."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app.site import Client, ok
from tests.browser.other_site import OtherSite
from tests.browser.served import ServedSite, press
from tests.vectors import winning_line

EXAMPLE = Path(__file__).parents[2] / "examples" / "play.html"
FETCH = """([url, options]) => fetch(url, options).then(
    async (response) => ({ status: response.status, body: await response.json().catch(() => null) }),
    () => "blocked",
)"""


@pytest.fixture
def friend():
    with OtherSite() as running:
        yield running


@pytest.fixture
def server(tmp_path, friend):
    with ServedSite(tmp_path, CANFIELD_ALLOWED_ORIGINS=f"http://127.0.0.1:{friend.server_port}") as running:
        yield running


def open_page(page, site, markup="<title>Blank</title>", query=""):
    page.goto(site.publish(markup).replace("localhost", "127.0.0.1") + query)


def fetch(page, server, route, token=None, **options):
    method, path = route.split()
    headers = options.pop("headers", {}) | ({"Authorization": f"Bearer {token}"} if token else {})
    return page.evaluate(
        FETCH, [f"{server.url}/api/v1{path}", {"method": method, "headers": headers, **options}]
    )


def test_the_example_plays_undoes_wins_and_shares_and_its_origin_reads_the_replay(server, friend, page):
    line, status = winning_line("canfield"), page.get_by_role("status")
    open_page(page, friend, EXAMPLE.read_text(), f"?server={server.url}/&variant=canfield&seed=1")
    expect(status).to_have_text("Version 1: playing")
    dealt = page.locator("#board").text_content()

    press(page, "s")
    expect(status).to_have_text("Version 2: playing")
    assert page.locator("#board").text_content() != dealt
    press(page, "Undo")
    expect(status).to_have_text("Version 3: playing")
    assert page.locator("#board").text_content() == dealt
    for move in line:
        page.locator(f"#controls:enabled button:text-is('{move}')").dispatch_event("click")
    expect(status).to_have_text(f"Version {len(line) + 3}: won")
    press(page, "Share")
    expect(page.get_by_role("link")).to_contain_text(f"{server.url}/r/")

    slug = page.get_by_role("link").text_content().rpartition("/")[2]
    frames = fetch(page, server, f"GET /replays/{slug}/frames?limit=1000")["body"]["items"]
    assert [frame["type"] for frame in frames] == ["dealt", "moved", "rewound", *["moved"] * len(line)]
    assert page.context.cookies() == []


def test_an_allowed_page_can_neither_use_nor_set_the_cookie(server, friend, page, expected_errors):
    expected_errors.extend(["CORS policy", "ERR_FAILED", "401", "403"])
    visitor, sent = server.player(), []
    server.sign_in(page, visitor)
    cookies, answer = page.context.cookies(), server.app.wsgi_app
    server.app.wsgi_app = lambda environ, start: (
        sent.append(environ.get("HTTP_COOKIE")) or answer(environ, start)
    )
    open_page(page, friend)

    assert fetch(page, server, "GET /players/me")["status"] == 401
    assert fetch(page, server, "GET /players/me", credentials="include") == "blocked"
    assert visitor.token in sent[-1]
    assert fetch(page, server, "GET /players/me", cache="force-cache")["status"] == 401
    token = fetch(page, server, "POST /players", headers={"Idempotency-Key": "a-key-of-sixteen"})["body"][
        "token"
    ]
    assert fetch(page, server, "POST /players/me/cookie", token)["status"] == 403
    assert fetch(page, server, "POST /players/me/cookie", token, credentials="include") == "blocked"
    for route in ("POST /games", "POST /players"):
        assert fetch(page, server, route, credentials="include", mode="no-cors")["status"] == 0

    assert page.context.cookies() == cookies
    assert ok(visitor.get("/games"))["items"] == []
    page.context.clear_cookies()
    assert fetch(page, server, "POST /players", credentials="include", mode="no-cors")["status"] == 0
    assert page.context.cookies() == []
    assert fetch(page, server, "DELETE /players/me", token)["status"] == 204
    assert Client(server, token=token).get("/players/me").status_code == 401


def test_any_other_page_reads_what_is_public_and_is_told_why_it_cannot_play(server, page, expected_errors):
    expected_errors.extend(["CORS policy", "ERR_FAILED", "403"])
    with OtherSite() as stranger:
        open_page(page, stranger, EXAMPLE.read_text(), f"?server={server.url}")

        expect(page.get_by_role("status")).to_contain_text("CANFIELD_ALLOWED_ORIGINS")
        assert fetch(page, server, "GET /variants")["body"]["items"][0]["id"] == "triple-canfield"
        assert fetch(page, server, "GET /players/me", server.player().token) == "blocked"
