"""The rules: cards, variants, the deal, and what a move does to a board."""
