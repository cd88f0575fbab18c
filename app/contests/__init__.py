"""Contested wins, settled in the open, and the moderators who rule on them."""
