"""How many events an address may store in batches and forks. They can never be deleted."""

from contextlib import AbstractContextManager, nullcontext

from app.infrastructure.http.limits import RateLimit, spending

BY_HAND_EVENTS = 10
"""About what a person plays in a few seconds. Larger batches can't use up the allowance of these."""
SMALL_BATCHES = RateLimit("moves in small batches", by_address="200000/hour")
BULK_EVENTS = RateLimit("moves in batches and forks", by_address="200000/hour")


def budget_for(event_count: int) -> AbstractContextManager[None]:
    """What to hold while a batch is stored. Its first event is free, so a single move is never refused."""
    if event_count <= 1:
        return nullcontext()
    return spending(BULK_EVENTS if event_count > BY_HAND_EVENTS else SMALL_BATCHES, event_count - 1)
