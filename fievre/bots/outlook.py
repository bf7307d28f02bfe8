"""How a bot sees the table: who is ahead, and who is likely to be mayor where.

A move's effect is a change to each seat's expected points, written in `m.change`.
"""

import math

from fievre.bots.mind import SEATS, Mind
from fievre.rules.score import MAYOR_POINTS
from fievre.rules.state import CONCESSION, NOBODY, State, owned_in


def hits(s: State, m: Mind, card: int) -> float:
    """How often a concession can expect to produce."""
    rolls = m.lifetime[s.rolls_left] if s.dangerous[card] else float(s.rolls_left)
    return m.chance[s.number[card]] * rolls


def per_nugget(s: State, m: Mind, card: int) -> float:
    return hits(s, m, card) + (m.survival[s.rolls_left] if s.dangerous[card] else 1.0)


def survey(s: State, m: Mind) -> None:
    """Look the table over, before weighing any move."""
    for town in range(s.towns):
        m.to_come[town] = 0
    for place in range(s.dealt, s.cards):  # a count, so the order of the deck can't show
        card = s.deck[place]
        m.to_come[s.town[card]] += s.kind[card] == CONCESSION
    for seat in range(s.players):
        m.outlook[seat] = float(s.gold[seat])
    for card in range(s.concessions):
        m.outlook[s.owner[card]] += s.nuggets[card] * per_nugget(s, m, card)
    for town in range(s.towns):
        m.outlook[s.mayor[town]] += MAYOR_POINTS
        m.grips[town * SEATS] = -1.0  # worked out when first needed

    best = total = 0.0
    for seat in range(s.players):
        best = max(best, m.outlook[seat])
    reach = m.focus * m.focus * s.rolls_left
    for seat in range(s.players):
        gap = best - m.outlook[seat]
        m.threat[seat] = reach / (reach + gap * gap)
        total += m.threat[seat]
    for seat in range(s.players):
        m.rivalry[seat] = m.spite / (total - m.threat[seat] + 1e-9)


def clear(s: State, m: Mind) -> None:
    for seat in range(SEATS):
        m.change[seat] = 0.0


def gain(s: State, m: Mind, seat: int) -> float:
    """What `m.change` does for a seat: its own points, less its rivals', the leaders' most."""
    theirs = 0.0
    for rival in range(s.players):
        theirs += m.threat[rival] * m.change[rival]
    return m.change[seat] - m.rivalry[seat] * (theirs - m.threat[seat] * m.change[seat])


def shift_office(s: State, m: Mind, town: int, gainer: int, loser: int) -> None:
    """Add how the race for an office moves when one seat gains a concession or one loses it."""
    step = 1.0 + m.grip / (m.to_come[town] + 0.2)  # the fewer to come, the more each decides
    first = town * SEATS
    if m.grips[first] < 0:
        for seat in range(s.players):
            grip = 1.0 + m.incumbency * (step - 1.0) * (s.mayor[town] == seat)
            for _card in range(owned_in(s, seat, town)):
                grip *= step
            m.grips[first + seat] = grip
    before = 0.0
    for seat in range(s.players):
        before += m.grips[first + seat]
    more = 0.0 if gainer == NOBODY else m.grips[first + gainer] * (step - 1.0)
    less = 0.0 if loser == NOBODY else m.grips[first + loser] * (1.0 - 1.0 / step)
    prize = m.mayors * (m.office + m.fees * m.to_come[town])
    after = prize / (before + more - less)
    dilution = after - prize / before
    for seat in range(s.players):
        m.change[seat] += m.grips[first + seat] * dilution
    if gainer != NOBODY:
        m.change[gainer] += more * after
    if loser != NOBODY:
        m.change[loser] -= less * after


def patience(weight: float, chances_left: int) -> float:
    """The gain to hold out for, with so many more chances to use a kept card."""
    return weight * math.sqrt(chances_left)
