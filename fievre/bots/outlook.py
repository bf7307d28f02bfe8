"""How a bot sees the table: who is ahead, and who is likely to be mayor where.

A move's effect is a change to each seat's expected points, written in `m.change`. Loops run over
all five SEATS, with zeros for the empty ones, because a fixed loop compiles to far less work.
"""

import math

from fievre.bots.mind import SEATS, Mind
from fievre.rules.score import MAYOR_POINTS
from fievre.rules.state import CONCESSION, NOBODY, NONE, SUMS, State, owned_in


def count_cards(s: State, m: Mind) -> None:
    """Once a round: what is still to come, and what each concession can expect."""
    m.counted_rolls = s.rolls_left
    for town in range(s.towns):
        m.to_come[town] = 0
    for place in range(s.dealt, s.cards):  # a count, so the order of the deck can't show
        card = s.deck[place]
        m.to_come[s.town[card]] += s.kind[card] == CONCESSION
    rolls, lifetime, survival = (
        float(s.rolls_left),
        m.lifetime[s.rolls_left],
        m.survival[s.rolls_left],
    )
    for card in range(s.concessions):
        hits = m.chance[s.number[card]] * (lifetime if s.dangerous[card] else rolls)
        m.hits[card] = hits
        m.per_nugget[card] = m.yields * hits + (survival if s.dangerous[card] else 1.0)


def survey(s: State, m: Mind) -> None:
    """Look the table over, before weighing any move."""
    if m.counted_rolls != s.rolls_left:
        count_cards(s, m)
    for seat in range(SEATS):
        m.outlook[seat] = float(s.gold[seat])
    for card in range(s.concessions):
        m.outlook[s.owner[card]] += s.nuggets[card] * m.per_nugget[card]
    for town in range(s.towns):
        m.outlook[s.mayor[town]] += MAYOR_POINTS
        m.all_grips[town] = 0.0  # worked out when first needed
    m.inspected = 0

    best = total = 0.0
    for seat in range(SEATS):
        best = max(best, m.outlook[seat])
    reach = m.focus * m.focus * max(1, s.rolls_left)
    for seat in range(SEATS):
        gap = best - m.outlook[seat]
        m.threat[seat] = reach / (reach + gap * gap) * (seat < s.players)
        total += m.threat[seat]
    for seat in range(SEATS):
        m.rivalry[seat] = m.spite / (total - m.threat[seat] + 1e-9)
        m.selfish[seat] = 1.0 + m.rivalry[seat] * m.threat[seat]


def inspect_mines(s: State, m: Mind) -> None:
    """The closer look that Dynamite and saloons need."""
    if m.inspected:
        return
    m.inspected = 1
    for town in range(s.towns):
        for seat in range(SEATS):
            m.traffic[town][seat] = 0.0
    for seat in range(SEATS):
        m.richest[seat], m.richest_worth[seat] = NONE, 0.0
    for card in range(s.concessions):
        owner, worth = s.owner[card], s.nuggets[card] * m.per_nugget[card]
        if owner != NOBODY:
            m.traffic[s.town[card]][owner] += m.hits[card]
            if worth > m.richest_worth[owner]:
                m.richest[owner], m.richest_worth[owner] = card, worth


def clear(m: Mind) -> None:
    for seat in range(SEATS):
        m.change[seat] = 0.0


def stir(m: Mind) -> float:
    """Everyone's points in `m.change`, with the leaders' counting most."""
    total = 0.0
    for seat in range(SEATS):
        total += m.threat[seat] * m.change[seat]
    return total


def gain_from(m: Mind, seat: int, points: float, stirred: float) -> float:
    """A seat's own points, less its rivals'. `selfish` adds back its own part of the stir."""
    return m.selfish[seat] * points - m.rivalry[seat] * stirred


def gain(m: Mind, seat: int) -> float:
    """What `m.change` does for a seat."""
    return gain_from(m, seat, m.change[seat], stir(m))


def weigh_grips(s: State, m: Mind, town: int) -> None:
    step = 1.0 + m.grip / (m.to_come[town] + m.settled)  # the fewer to come, the more each decides
    power, total = 1.0, 0.0
    for owned in range(SUMS):
        m.powers[owned] = power
        power *= step
    for seat in range(SEATS):
        grip = m.powers[owned_in(s, seat, town)] * (seat < s.players)
        grip *= 1.0 + m.incumbency * (step - 1.0) * (s.mayor[town] == seat)
        m.grips[town][seat] = grip
        total += grip
    m.step[town], m.all_grips[town] = step, total


def shift_office(s: State, m: Mind, town: int, gainer: int, loser: int) -> None:
    """Add how the race for an office moves when one seat gains a concession or one loses it."""
    if m.all_grips[town] == 0.0:
        weigh_grips(s, m, town)
    grips, step, before = m.grips[town], m.step[town], m.all_grips[town]
    more = 0.0 if gainer == NOBODY else grips[gainer] * (step - 1.0)
    less = 0.0 if loser == NOBODY else grips[loser] * (1.0 - 1.0 / step)
    prize = m.mayors * (m.office + m.fees * m.to_come[town])
    after = prize / (before + more - less)
    dilution = after - prize / before
    for seat in range(SEATS):
        m.change[seat] += grips[seat] * dilution
    m.change[gainer] += more * after
    m.change[loser] -= less * after


def patience(weight: float, chances_left: int) -> float:
    """The gain to hold out for, with so many more chances to use a kept card."""
    return weight * math.sqrt(chances_left)
