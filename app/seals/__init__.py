"""Seals: the signed results of each round that has closed, in one hash chain."""
