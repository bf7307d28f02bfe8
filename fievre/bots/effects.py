"""What each card and each target would do to everyone's expected points."""

from fievre.bots.mind import SEATS, Mind
from fievre.bots.outlook import clear, gain, inspect_mines, shift_office
from fievre.odds import holdup_take
from fievre.rules.events import SHARK_LOSS, STAGECOACH_GOLD, can_wait
from fievre.rules.mayors import VEIN_NUGGETS, fee
from fievre.rules.saloons import PLAIN_TOLL
from fievre.rules.state import (
    CARD_SHARK,
    CONCESSION,
    DYNAMITE,
    EXPROPRIATION,
    GOVERNOR,
    HOLDUP,
    MUSTANG,
    NEW_VEIN,
    NOBODY,
    NONE,
    STAGECOACH,
    SUMS,
    TELEGRAPH,
    State,
    add_choice,
    holds,
    owned_in,
)
from fievre.rules.targets import A_SALOON, list_targets

BEST_DEMAND = max(range(2, SUMS), key=holdup_take)


def transfer(m: Mind, payer: int, payee: int, points: float) -> None:
    m.change[payer] -= points
    m.change[payee] += points


def own(s: State, m: Mind, seat: int, card: int, sign: float) -> None:
    """Add (or with sign -1 remove) a concession's production, nuggets and tolls."""
    m.change[seat] += sign * s.nuggets[card] * m.per_nugget[card]
    for saloon in range(s.saloons):
        if s.saloon_town[saloon] == s.town[card]:
            tolls = sign * s.saloon_toll[saloon] * m.hits[card]
            transfer(m, seat, s.saloon_owner[saloon], tolls)


def acquiring(s: State, m: Mind, seat: int, card: int) -> None:
    town, owner = s.town[card], s.owner[card]
    own(s, m, seat, card, 1.0)
    if owner != NOBODY:
        own(s, m, owner, card, -1.0)
    if holds(s, seat, NEW_VEIN):
        m.change[seat] += VEIN_NUGGETS * m.per_nugget[card]
    due = fee(s, seat, town)
    if due:
        transfer(m, seat, s.mayor[town], float(min(due, s.gold[seat])))
    shift_office(s, m, town, seat, owner)


def charging(s: State, m: Mind, seat: int, town: int, toll: float) -> None:
    """Add a toll on a town's concessions, owned and to come."""
    inspect_mines(s, m)
    to_come = m.trade * m.to_come[town] * s.rolls_left / s.players
    for payer in range(s.players):
        transfer(m, payer, seat, toll * (m.traffic[town][payer] + to_come))


def weigh_target(s: State, m: Mind, seat: int, kind: int, target: int) -> float:
    clear(m)
    if kind == HOLDUP:
        victim, demand = target // SUMS, target % SUMS
        transfer(m, victim, seat, m.chance_or_more[demand] * min(demand, s.gold[victim]))
    elif kind == EXPROPRIATION:
        acquiring(s, m, seat, target)
    elif kind == NEW_VEIN:
        m.change[seat] += VEIN_NUGGETS * m.per_nugget[target]
    elif kind == GOVERNOR:
        m.change[seat] += m.governor * owned_in(s, seat, target) * m.to_come[target]
    elif kind != DYNAMITE:  # a Saloon, or Saloon Girls, who add as much again
        charging(s, m, seat, target, float(PLAIN_TOLL))
    elif target >= A_SALOON:
        saloon = target - A_SALOON
        charging(s, m, s.saloon_owner[saloon], s.saloon_town[saloon], -1.0 * s.saloon_toll[saloon])
    else:
        own(s, m, s.owner[target], target, -1.0)
        shift_office(s, m, s.town[target], NOBODY, s.owner[target])
    return gain(m, seat)


def best_target(s: State, m: Mind, seat: int, kind: int) -> int:
    """The best of `s.choices`, or NONE."""
    best, most = NONE, -1e18
    for n in range(s.choice_count):
        points = weigh_target(s, m, seat, kind, s.choices[n])
        if points > most:
            best, most = s.choices[n], points
    return best


def shortlist(s: State, m: Mind, seat: int, kind: int) -> None:
    """Fill `s.choices` with the targets worth a look before the card is even taken."""
    if kind != DYNAMITE and kind != HOLDUP:
        list_targets(s, seat, kind)
        return
    inspect_mines(s, m)
    s.choice_count = 0
    for rival in range(s.players):
        if rival != seat and kind == HOLDUP:
            add_choice(s, rival * SUMS + max(2, min(s.gold[rival], BEST_DEMAND)))
        elif rival != seat and m.richest[rival] != NONE:
            add_choice(s, m.richest[rival])


def weigh_card(s: State, m: Mind, seat: int, card: int) -> None:
    """Fill `m.change` for a seat that takes a card."""
    clear(m)
    if s.kind[card] == CONCESSION:
        acquiring(s, m, seat, card)
    else:
        weigh_event(s, m, seat, s.kind[card])


def weigh_event(s: State, m: Mind, seat: int, kind: int) -> None:
    if kind == STAGECOACH:
        m.change[seat] += STAGECOACH_GOLD
    elif kind == CARD_SHARK:
        for rival in range(s.players):
            m.change[rival] -= min(SHARK_LOSS, s.gold[rival]) * (rival != seat)
    elif kind == MUSTANG:
        later = s.rounds - s.round_number
        m.change[seat] += m.mustang * later / (later + 2)
    elif kind == TELEGRAPH:
        m.change[seat] += m.telegraph * s.rolls_left / (s.rolls_left + m.telegraph_rolls)
    else:
        shortlist(s, m, seat, kind)
        if s.choice_count:
            weigh_target(s, m, seat, kind, best_target(s, m, seat, kind))
        elif can_wait(kind):
            m.change[seat] += m.waiting * s.rolls_left
        if kind == DYNAMITE or kind == EXPROPRIATION:
            for each in range(SEATS):
                m.change[each] *= m.dynamite if kind == DYNAMITE else m.expropriation
