"""A player's own profile: their name, statistics and notices, and erasing them."""
