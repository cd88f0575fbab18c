"""What the solver does for players: hints, the coach, rescue, reviews and winnable deals."""
