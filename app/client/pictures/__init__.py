"""The picture that a replay's link unfurls with."""
