"""Daily deals whose seeds can be searched for in an answer."""

from functools import cache

from tests.amateur import winning_lines

VARIANT = "triple-canfield"
SEED = "c0ffee5eedc0ffee5eedc0ffee5eed01"
TOMORROWS_SEED = "5eed0f70a0aa0b5eed0f70a0aa0b5eed"


@cache
def secret_line():
    return winning_lines(VARIANT, SEED, 1)[0]


def publish_secret_deals(site):
    """Today's and tomorrow's. Of two deals for one day, the first stands."""
    for day, seed in (("2027-03-11", TOMORROWS_SEED), ("2027-03-10", SEED)):
        site.clock.set(f"{day}T12:00:00Z")
        site.stage_daily(VARIANT, seed, secret_line())
