"""A game through time: its events, their fold, and what a player may ask of it."""
