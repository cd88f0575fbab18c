"""A player who wins one game of Triple Canfield in Chromium, with real input events on a phone's screen."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import accumulate
from shutil import which
from typing import Literal, NamedTuple, Self

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.load import won_deal
from replay import Board, deal, legal_moves, play, visible
from replay.rules.view import PileView
from tests.browser.conftest import QUIET
from tests.browser.seat import parts

VARIANT = "triple-canfield"
SEED, LINE = won_deal(3)
BOARDS = list(accumulate(LINE, play, initial=deal(VARIANT, SEED)))
OPEN_DEAL = f"/?variant={VARIANT}&seed={SEED}"

# The page takes a second tap within 400 ms and 24 pixels of the last for a double tap, and ignores it.
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.42, 30

_PROBE = """window.probe = {
  /** Where a run's deepest card will lie, even while it is in flight. */
  grip([name, size]) {
    const pile = document.querySelector(`[data-pile="${name}"]`);
    const [box, card] = [pile.getBoundingClientRect(), [...pile.querySelectorAll(".card")].at(-size)];
    if (!card?.offsetWidth) return [box.x + box.width / 2, box.y + 4];
    return [box.x + card.offsetLeft + card.offsetWidth / 2, box.y + card.offsetTop + 4];
  },
  compare: (piles, test) => Object.entries(piles).every(([name, pile]) =>
    test(document.querySelector(`[data-pile="${name}"]`), pile)),
  hasSizes: (piles) => probe.compare(piles, (shown, { size }) => +shown.dataset.size === size),
  shows: (piles) => probe.hasSizes(piles) && probe.compare(piles, (shown, { cards }) =>
    String([...shown.querySelectorAll("[data-card]")].map((card) => card.dataset.card)) === String(cards)),
  /** Notes what the first frame after an input event shows, and when that frame has been painted. */
  watch([type, piles]) {
    const { promise, resolve } = Promise.withResolvers();
    probe.frame = promise;
    addEventListener(type, ({ timeStamp }) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () =>
        resolve([performance.now() - timeStamp, probe.hasSizes(piles), probe.shows(piles)]);
      port2.postMessage(null);
    }), { once: true, capture: true });
  },
}"""


class Frame(NamedTuple):
    """The first one after an action."""

    ms: float
    moved: bool
    """Whether every card was in, or on its way to, its new pile."""
    complete: bool
    """Whether every face showed as well."""


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=which("chromium"), args=QUIET)


def piles_of(board: Board) -> dict[str, PileView]:
    view = visible(board)
    piles = {"s": view["stock"], "w": view["waste"], "r": view["reserve"]}
    piles |= {f"f{number}": pile for number, pile in enumerate(view["foundations"], 1)}
    return piles | {f"t{number}": pile for number, pile in enumerate(view["tableau"], 1)}


def is_tap(board: Board, move: str) -> bool:
    """Whether a tap makes this move: it draws, or takes its cards to their best place."""
    if move == "s":
        return True
    same_cards = (each for each in legal_moves(board) if each != "s" and parts(each)[::2] == parts(move)[::2])
    return next(same_cards) == move


class Player:
    def __init__(self, page: Page, origin: str) -> None:
        self.page, self.origin = page, origin
        self._last_lift = (0.0, 0.0, 0.0)

    @classmethod
    async def arrive(cls, browser: Browser, port: int, motion: Literal["reduce", "no-preference"]) -> Self:
        page = await browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion=motion)
        await page.add_init_script(_PROBE)
        return cls(page, f"http://127.0.0.1:{port}")

    async def visit(self, path: str) -> None:
        await self.page.goto(self.origin + path)
        await self.settle()

    async def settle(self) -> None:
        await self.page.wait_for_function("() => document.querySelector('#board[aria-busy=false]')")

    async def see(self, board: Board) -> None:
        await self.page.wait_for_function("(piles) => probe.shows(piles)", arg=piles_of(board))

    async def tap(self, move: str, after: Board) -> Frame:
        source, _, size = ("s", "w", 1) if move == "s" else parts(move)
        x, y = await self._grip(source, size)
        at, last_x, last_y = self._last_lift
        if move != "s" and max(abs(x - last_x), abs(y - last_y)) < DOUBLE_TAP_PIXELS:
            await asyncio.sleep(at + DOUBLE_TAP_SECONDS - time.monotonic())
        # The stock answers a press, and any other pile a lift.
        await self._watch("pointerdown" if move == "s" else "pointerup", after)
        await self.page.mouse.click(x, y)
        return await self._frame(x, y)

    async def make(self, move: str, after: Board) -> Frame:
        """Draws by a tap, and drags any other card."""
        if move == "s":
            return await self.tap(move, after)
        source, target, size = parts(move)
        start, end = await self._grip(source, size), await self._grip(target, 1)
        await self._watch("pointerup", after)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end)
        await self.page.mouse.up()
        return await self._frame(*end)

    async def press(self, key: str, after: Board) -> Frame:
        await self._watch("keydown", after)
        await self.page.keyboard.press(key)
        return Frame(*await self.page.evaluate("probe.frame"))

    async def confirm_win(self) -> None:
        """Waits until the page has sent everything, and then asks the server."""
        await self.settle()
        await self.page.wait_for_selector("#saving:not([data-state=saved])", state="detached")
        game = await self.page.evaluate("history.state.game")
        stored = await (await self.page.request.get(f"{self.origin}/api/v1/games/{game}")).json()
        assert stored["status"] == "won", stored

    async def _grip(self, pile: str, size: int) -> tuple[float, float]:
        x, y = await self.page.evaluate("(run) => probe.grip(run)", [pile, size])
        return x, y

    async def _watch(self, event: str, after: Board) -> None:
        await self.page.evaluate("(what) => probe.watch(what)", [event, piles_of(after)])

    async def _frame(self, x: float, y: float) -> Frame:
        self._last_lift = (time.monotonic(), x, y)
        return Frame(*await self.page.evaluate("probe.frame"))
