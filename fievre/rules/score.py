"""The count."""

from fievre.rules.state import State

MAYOR_POINTS = 5


def score(s: State, seat: int) -> int:
    """1 an ounce of gold, 1 a nugget, 5 a Mayor card."""
    points = s.gold[seat]
    for card in range(s.concessions):
        if s.owner[card] == seat:
            points += s.nuggets[card]
    for town in range(s.towns):
        if s.mayor[town] == seat:
            points += MAYOR_POINTS
    return points
