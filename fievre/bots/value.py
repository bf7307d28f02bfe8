"""The "value" bot bids while it would rather win at the price than see a rival win.

It foresees the picks for each possible winner, and counts its own share of a rival's price.
"""

from fievre.bots.mind import SEATS, Mind
from fievre.bots.outlook import gain, survey
from fievre.bots.picking import appraise, best_pick
from fievre.rules.cascade import share
from fievre.rules.state import PASS, State, right_of

_LARGE_PRICE = 4096  # so that rounding doesn't blur the shares


def price_round(s: State, m: Mind) -> None:
    """Once a round: what the picks would bring each seat, whoever wins."""
    if m.priced_round == s.round_number:
        return
    m.priced_round = s.round_number
    survey(s, m)
    appraise(s, m)
    for winner in range(s.players):
        best_pick(s, m, winner, winner)
        for seat in range(s.players):
            m.outcome[winner * SEATS + seat] = gain(s, m, seat)
    m.kept_share[0] = -1.0
    for place in range(1, s.players):
        m.kept_share[place] = share(s, _LARGE_PRICE, place) / _LARGE_PRICE


def per_ounce(s: State, m: Mind, winner: int, seat: int) -> float:
    """What each ounce of a winner's price does for a seat."""
    for place in range(s.players):
        m.change[right_of(s, winner, place)] = m.kept_share[place]
    return gain(s, m, seat)


def limit(s: State, m: Mind, seat: int) -> float:
    """The price at which a seat would as soon let one of the remaining rivals win."""
    price_round(s, m)
    losing = income = rivals = 0.0
    for rival in range(s.players):
        if rival != seat and not s.passed[rival] and (rival == s.leader or s.gold[rival] > s.bid):
            weight = m.leader_weight if rival == s.leader else 1.0
            losing += weight * m.outcome[rival * SEATS + seat]
            income += weight * per_ounce(s, m, rival, seat)
            rivals += weight
    if rivals == 0:  # nobody else can bid, so a pass leaves the first pick to the opener
        losing, rivals = m.outcome[s.opener * SEATS + seat], 1.0
    losing, income = losing / rivals, income / rivals
    need = m.cash * (s.rounds - s.round_number) / (s.gold[seat] + 5)
    cost = max(0.1, income - per_ounce(s, m, seat, seat) + need)
    return m.boldness * (m.outcome[seat * SEATS + seat] - losing + income) / cost


def bid_up_to(s: State, m: Mind, most: float) -> int:
    """The least raise, or a jump part of the way, if the limit and the purse allow."""
    gold = s.gold[s.to_move]
    if s.bid + 1 > min(most, float(gold)):
        return PASS
    return max(s.bid + 1, int(min(m.jump * most, float(gold))))


def value_bid(s: State, m: Mind) -> int:
    return bid_up_to(s, m, m.scale * limit(s, m, s.to_move))
