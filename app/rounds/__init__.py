"""Rounds: a secret deal played against a deadline, with one ranked attempt a player, and a leaderboard."""
