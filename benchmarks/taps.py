"""From a tap to the card moving, over a whole game, with animations on and Chromium's processor slowed.

The time runs from the input event's own stamp until the first frame after it has been painted, and the cards
have left their pile in that frame. The few moves that no tap makes are dragged, and aren't timed.
"""

import asyncio
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks import release
from benchmarks.page_player import BOARDS, LINE, OPEN_DEAL, Player, chromium, is_tap
from tests.servers import Server

SLOWDOWN = 4


async def whole_game(port: int) -> list[float]:
    async with chromium() as browser:
        player = await Player.arrive(browser, port, "no-preference")
        await player.visit(OPEN_DEAL)
        await player.page.wait_for_function("() => document.getAnimations().length === 0")
        devtools = await player.page.context.new_cdp_session(player.page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        ms = []
        for move, before, after in zip(LINE, BOARDS, BOARDS[1:], strict=False):
            if is_tap(before, move):
                frame = await player.tap(move, after)
                assert frame.moved, f"{move} moved nothing"
                ms.append(frame.ms)
            else:
                await player.make(move, after)
            await player.settle()
        await player.confirm_win()
    return ms


def main() -> None:
    for name, command in release.ours_and_latest().items():
        with TemporaryDirectory() as folder, Server(folder, 1, (command, "serve")) as server:
            ms = asyncio.run(whole_game(server.port))
        p50, p99 = median(ms), quantiles(ms, n=100)[98]
        print(f"{name}: {len(ms)} taps, median {p50:.0f} ms, p99 {p99:.0f} ms, slowest {max(ms):.0f} ms")


if __name__ == "__main__":
    main()
