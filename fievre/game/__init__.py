"""A game by name: checked moves, the public view, the ledger, saved games and score sheets."""
