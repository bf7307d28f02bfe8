"""What each event may be played on.

A target is a card, a town, `A_SALOON` plus a saloon, or for a Holdup `victim * SUMS + sum`.
"""

from fievre.rules.saloons import GIRLS_TOLL, PLAIN_TOLL, SALOONS_A_TOWN, oldest_saloon, saloons_in
from fievre.rules.state import (
    DYNAMITE,
    EXPROPRIATION,
    GOVERNOR,
    HOLDUP,
    MAX_CARDS,
    NEW_VEIN,
    NOBODY,
    NONE,
    SALOON,
    SUMS,
    State,
    add_choice,
    owned_in,
)

A_SALOON = MAX_CARDS


def is_card_target(s: State, seat: int, kind: int, card: int) -> bool:
    """May the event be played on this card, which somebody owns?"""
    owner = s.owner[card]
    if kind == NEW_VEIN:
        return owner == seat
    return owner != seat and (kind == DYNAMITE or owned_in(s, seat, s.town[card]) > 0)


def is_town_target(s: State, seat: int, kind: int, town: int) -> bool:
    if kind == SALOON:
        return saloons_in(s, town) < SALOONS_A_TOWN
    if kind == GOVERNOR:
        return s.mayor[town] == seat and s.governor[town] == 0
    return oldest_saloon(s, seat, town, PLAIN_TOLL) != NONE


def list_targets(s: State, seat: int, kind: int) -> None:
    """Fill `s.choices` for an event that has a choice."""
    s.choice_count = 0
    if kind == HOLDUP:
        for victim in range(s.players):
            if victim != seat:
                for demand in range(2, SUMS):
                    add_choice(s, victim * SUMS + demand)
    elif kind == DYNAMITE or kind == EXPROPRIATION or kind == NEW_VEIN:
        for card in range(s.concessions):
            if s.owner[card] != NOBODY and is_card_target(s, seat, kind, card):
                add_choice(s, card)
    else:
        for town in range(s.towns):
            if is_town_target(s, seat, kind, town):
                add_choice(s, town)
    if kind == DYNAMITE:
        for saloon in range(s.saloons):
            owner, town = s.saloon_owner[saloon], s.saloon_town[saloon]
            if owner != seat and saloon == oldest_saloon(s, owner, town, GIRLS_TOLL):
                add_choice(s, A_SALOON + saloon)
