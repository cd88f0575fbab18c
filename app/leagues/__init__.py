"""Leagues: rounds that only a roster may enter. To anyone but its members, a league doesn't exist."""
