"""The main path in Firefox. Playwright drives only its own build of it, so this speaks Marionette."""

import re
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import StaleElementException
from marionette_driver.marionette import Marionette

from tests.browser.other_site import OtherSite

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    executable = shutil.which("firefox-esr") or shutil.which("firefox")
    if not executable:
        pytest.skip("Firefox isn't on PATH. On Debian: apt-get install firefox-esr")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=executable, port=port, headless=True, workspace=str(folder), gecko_log=str(folder / "log")
    )
    try:
        driver.start_session()
        driver.timeout.implicit = 30
        yield driver
    finally:
        driver.cleanup()


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def expect_text(firefox, selector, text):
    """Waits until it shows. A page may fill an element before it shows it, or replace it."""
    Wait(firefox, timeout=30, ignored_exceptions=StaleElementException).until(
        lambda _: re.search(rf"\b{text}\b", find(firefox, selector).text), message=f"{selector} lacks {text}"
    )


def game_on_table(firefox):
    """Its id, once the server has answered everything."""
    find(firefox, "#board[aria-busy=false]")
    return firefox.execute_script("return window.history.state.game", sandbox=None)


def test_a_game_is_played_shared_watched_and_listed(firefox, server):
    firefox.navigate(f"{server.url}/?variant=canfield&seed=1")
    game_on_table(firefox)
    find(firefox, "[data-pile=s]").click()
    expect_text(firefox, "#moves", "1")
    game_on_table(firefox)
    assert find(firefox, "body").value_of_css_property("background-color") == "rgb(13, 59, 44)"

    find(firefox, "#share").click()
    link = find(firefox, "dialog[open] #share-link")
    firefox.navigate(Wait(firefox, timeout=30).until(lambda _: link.get_property("value")))
    expect_text(firefox, "#moment", "Move 1 of 1")

    firefox.navigate(f"{server.url}/me")
    expect_text(firefox, "#games li", "1 move")
    firefox.navigate(f"{server.url}/daily/canfield")
    expect_text(firefox, "#attempt-title", "One ranked attempt")


@pytest.mark.parametrize("clicked", [True, False], ids=["on another site", "from another program"])
def test_a_link_that_redirects_here_keeps_the_player_without_local_storage(firefox, server, clicked):
    """Firefox holds the cookie back after such a redirect, so the page can't tell that there is one."""
    firefox.navigate(server.url)
    game = game_on_table(firefox)
    firefox.execute_script("window.localStorage.clear()", sandbox=None)

    with OtherSite() as chat:
        link = chat.shorten(f"{server.url}/")
        firefox.navigate(chat.publish(f'<a href="{link}">Play</a>') if clicked else link)
        if clicked:
            find(firefox, "a").click()

        assert game_on_table(firefox) == game
