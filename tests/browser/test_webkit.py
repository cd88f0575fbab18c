"""The main path in WebKit, the engine of every browser on an iPhone. Selenium drives its GTK port."""

import os
import shutil
import subprocess

import pytest
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKService
from selenium.webdriver.common.by import By

from tests.servers import Server, wait_until

# Selenium's own driver for WebKitGTK causes the warning.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

DEAL = "/?variant=canfield&seed=1"
ASK = "return fetch(arguments[0]).then((answer) => answer.json())"


@pytest.fixture
def webkit():
    driver, xvfb = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (driver and xvfb):
        pytest.skip(
            "WebKitWebDriver or Xvfb isn't on PATH. On Debian: apt-get install webkit2gtk-driver xvfb"
        )
    with subprocess.Popen([xvfb, "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
            }
            with WebKitGTK(service=WebKitGTKService(driver, env=environment)) as browser:
                browser.implicitly_wait(30)
                yield browser
        finally:
            screen.terminate()


def find(webkit, selector):
    return webkit.find_element(By.CSS_SELECTOR, selector)


def game_on_table(webkit):
    """Its id, once the cards lie still."""
    find(webkit, "#board[aria-busy=false]")
    wait_until(
        lambda: webkit.execute_script(
            "return !document.querySelector('#board').getAnimations({subtree: true}).length"
        )
    )
    return webkit.execute_script("return history.state.game")


def tap(webkit, pile):
    game_on_table(webkit)
    ActionChains(webkit, duration=0).click(find(webkit, f"[data-pile={pile}] .card:last-of-type")).perform()


def stored_steps(webkit):
    """Each move, and the type of any other event, once the page has sent them all."""
    webkit.execute_script("dispatchEvent(new Event('blur'))")
    find(webkit, "#saving[data-state=saved]")
    events = webkit.execute_script(ASK, f"/api/v1/games/{game_on_table(webkit)}/events")["items"]
    return [event["data"].get("move", event["type"]) for event in events[1:]]


def test_a_game_is_dealt_played_undone_reloaded_and_stored(webkit, server):
    webkit.get(server.url + DEAL)
    game = game_on_table(webkit)
    for pile in ("s", "s", "w", "s"):
        tap(webkit, pile)
    find(webkit, "#undo").click()
    find(webkit, "[data-pile=w][data-size='5']")

    webkit.refresh()

    assert game_on_table(webkit) == game
    find(webkit, "[data-pile=w][data-size='5']")
    assert stored_steps(webkit) == ["s", "s", "w-f2", "s", "rewound"]


def test_a_game_goes_on_without_the_server_and_is_stored_when_that_returns(webkit, tmp_path):
    with Server(tmp_path, workers=1) as server:
        webkit.get(server.url + DEAL)
        game = game_on_table(webkit)
        tap(webkit, "s")
        assert stored_steps(webkit) == ["s"]
        webkit.execute_script("return navigator.serviceWorker.ready.then(() => null)")
        wait_until(lambda: webkit.execute_script("return caches.match('/').then(Boolean)"))
        webkit.get("about:blank")
        server.kill()

        webkit.get(server.url)
        assert game_on_table(webkit) == game
        tap(webkit, "s")
        tap(webkit, "w")
        find(webkit, "[data-pile=f2][data-size='1']")
        find(webkit, "#saving[data-state=offline]")

        server.start()
        assert stored_steps(webkit) == ["s", "s", "w-f2"]
