"""What lets anyone verify a game: the hash chain, receipts, records and their checks."""
