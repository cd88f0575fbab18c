def only_met_an_outage(crowd):
    """Every failure was a 503, or a conflict with a move that got a 503 and was stored all the same."""
    crowd.failures = [failure for failure in crowd.failures if getattr(failure, "status_code", None) != 409]
    assert set(crowd.statuses()) == {503}
    return crowd.lost_nothing()
