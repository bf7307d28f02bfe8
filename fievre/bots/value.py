"""The "value" bot bids while it would rather win at the price than see a rival win.

It foresees the picks for each possible winner, and counts its own share of a rival's price.
"""

from fievre.bots.mind import SEATS, Mind
from fievre.bots.outlook import gain_from, stir, survey
from fievre.bots.picking import appraise, weigh_picks
from fievre.rules.cascade import share
from fievre.rules.state import PASS, State, right_of

_LARGE_PRICE = 4096  # so that rounding doesn't blur the shares


def price_round(s: State, m: Mind) -> None:
    """Once a round: what the picks and each ounce of the price bring each seat, whoever wins."""
    m.priced_round = s.round_number
    survey(s, m)
    appraise(s, m)
    if m.kept_share[0] == 0.0:
        m.kept_share[0] = -1.0
        for place in range(1, s.players):
            m.kept_share[place] = share(s, _LARGE_PRICE, place) / _LARGE_PRICE
    for winner in range(s.players):
        weigh_picks(s, m, winner, winner)
        stirred = stir(m)
        for seat in range(SEATS):
            m.outcome[winner][seat] = gain_from(m, seat, m.change[seat], stirred)
        for place in range(s.players):
            m.change[right_of(s, winner, place)] = m.kept_share[place]
        stirred = stir(m)
        for seat in range(SEATS):
            m.per_ounce[winner][seat] = gain_from(m, seat, m.change[seat], stirred)


def limit(s: State, m: Mind, seat: int) -> float:
    """The price at which a seat would as soon let one of the remaining rivals win.

    The round must have been priced.
    """
    losing = income = rivals = 0.0
    for rival in range(s.players):
        if rival != seat and not s.passed[rival] and (rival == s.leader or s.gold[rival] > s.bid):
            weight = m.leader_weight if rival == s.leader else 1.0
            losing += weight * m.outcome[rival][seat]
            income += weight * m.per_ounce[rival][seat]
            rivals += weight
    if rivals == 0:  # nobody else can bid, so a pass leaves the first pick to the opener
        losing, rivals = m.outcome[s.opener][seat], 1.0
    losing, income = losing / rivals, income / rivals
    need = m.cash * (s.rounds - s.round_number) / (s.gold[seat] + 5)
    cost = max(0.1, income - m.per_ounce[seat][seat] + need)
    return m.boldness * (m.outcome[seat][seat] - losing + income) / cost


def bid_up_to(s: State, m: Mind, most: float) -> int:
    """The least raise, or a jump part of the way, if the limit and the purse allow."""
    gold = s.gold[s.to_move]
    if s.bid + 1 > min(most, float(gold)):
        return PASS
    return max(s.bid + 1, int(min(m.jump * most, float(gold))))


def value_bid(s: State, m: Mind) -> int:
    return bid_up_to(s, m, m.scale * limit(s, m, s.to_move))
