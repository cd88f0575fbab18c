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
    """Today's and tomorrow's."""
    site.publish_daily(VARIANT, "2027-03-10", SEED, secret_line())
    site.publish_daily(VARIANT, "2027-03-11", TOMORROWS_SEED, secret_line())
