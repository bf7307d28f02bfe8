"""The "pusher" bids up its left neighbour, who would pay it. Sometimes it is left with the bill."""

from fievre.bots.mind import Mind
from fievre.bots.value import limit
from fievre.rules.state import State, left_of


def wants_to_push(s: State, m: Mind) -> bool:
    """Should it raise by 1? If not, it bids as "value" does."""
    payer, bid = left_of(s, s.to_move, 1), s.bid + 1
    return s.leader == payer and bid < s.gold[payer] and bid < limit(s, m, payer) + 1
