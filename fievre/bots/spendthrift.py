"""The "spendthrift" must have the first pick: it raises by 1 for as long as its gold lasts."""

from fievre.rules.state import State


def spendthrift_bid(s: State) -> int:
    return s.bid + 1
