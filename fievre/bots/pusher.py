"""The "pusher" bids up its left neighbour, who would pay it. Sometimes it is left with the bill."""

from fievre.bots.mind import Mind
from fievre.bots.value import limit, value_bid
from fievre.rules.state import State, left_of


def pusher_bid(s: State, m: Mind) -> int:
    payer, bid = left_of(s, s.to_move, 1), s.bid + 1
    if s.leader == payer and bid < s.gold[payer] and bid < limit(s, m, payer) + 1:
        return bid
    return value_bid(s, m)
