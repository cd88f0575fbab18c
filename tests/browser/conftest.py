"""Real Chromium against a real server. A test fails if any of its pages reports an error."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.seat import NOT_LOOPBACK, Seat

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# The headless shell has no window to build for each test, which halves the cost of a short one.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 30_000
DESKTOP = {"width": 1280, "height": 800}
# Halfway between the light and the dark theme, a button's colours have no contrast.
SETTLE = """document.getAnimations()
    .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
    .forEach((animation) => animation.finish())"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    executable = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not executable:
        pytest.skip("Chromium isn't on PATH. On Debian: apt-get install chromium-headless-shell")
    with sync_playwright() as playwright:
        arguments = [*QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {NOT_LOOPBACK} 127.0.0.1"]
        chromium = playwright.chromium.launch(executable_path=executable, args=arguments)
        yield chromium
        chromium.close()


@pytest.fixture
def expected_errors():
    """Patterns of console errors that the test provokes: Chromium logs every refused request."""
    return []


@pytest.fixture
def new_page(browser, server, expected_errors):
    """Opens a page in a browser profile of its own. Takes the options of Playwright's `new_context`."""
    contexts, errors = [], []

    def open_page(**options):
        # Playwright can't hold or fail a request that a service worker makes.
        defaults = {"base_url": server.url, "viewport": DESKTOP, "service_workers": "block"}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert [error for error in errors if not any(re.search(each, error) for each in expected_errors)] == []


@pytest.fixture
def page(new_page):
    """Without animation, which a test would only wait for."""
    return new_page(reduced_motion="reduce")


@pytest.fixture
def seat(page, server):
    return Seat(page, server.url)


@pytest.fixture
def axe():
    """A function that lists what axe finds serious or critical on a page."""
    if not AXE.exists():
        pytest.skip("axe-core isn't installed. Run: npm ci")

    def serious_violations(page):
        page.evaluate(AXE.read_text())
        page.evaluate(SETTLE)
        violations = page.evaluate("axe.run().then((results) => results.violations)")
        return [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]

    return serious_violations
