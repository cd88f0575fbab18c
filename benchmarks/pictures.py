"""What a link's picture costs: the whole request in this process, as processor time."""

import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from replay import VARIANTS
from tests.app.site import Site

PICTURES = 40


def cost(site: Site, path: str) -> tuple[float, int]:
    """Milliseconds, and bytes."""
    began = time.process_time()
    answer = site.app.test_client().get(path)
    assert answer.mimetype == "image/png", answer.text
    return (time.process_time() - began) * 1000, len(answer.data)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        player = site.player()
        for variant in VARIANTS:
            game = player.win(variant, "2" if variant == "klondike" else "1")
            path = f"/r/{player.share(game)}/image.png"
            paths = [f"{path}?at={game['version'] * step // PICTURES}" for step in range(1, PICTURES + 1)]
            times, sizes = zip(*(cost(site, each) for each in paths), strict=True)
            again = median(cost(site, each)[0] for each in paths)
            print(
                f"{variant}: median {median(times):.0f} ms, p90 {quantiles(times, n=10)[-1]:.0f} ms, "
                f"the first {times[0]:.0f} ms; cached {again:.1f} ms; {median(sizes) / 1000:.0f} kB"
            )
