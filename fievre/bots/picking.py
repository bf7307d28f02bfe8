"""Every decision but a bid: cards, targets, the Mustang and the Telegraph."""

from fievre.bots.effects import best_target, own, transfer, weigh_card
from fievre.bots.mind import SEATS, Mind
from fievre.bots.outlook import clear, gain, patience, survey
from fievre.rules.dice import total_of
from fievre.rules.production import collapses
from fievre.rules.state import (
    CHOICE,
    MAX_TOWNS,
    MUSTANG_OFFER,
    NOBODY,
    NONE,
    PASS,
    PICK,
    State,
    left_of,
)


def appraise(s: State, m: Mind) -> None:
    """Weigh each card on offer for each seat that has yet to pick."""
    for taker in range(s.players):
        if not s.picked[taker]:
            for place in range(s.on_offer):
                m.liking[taker * SEATS + place] = weigh_card(s, m, taker, s.offer[place])
                for seat in range(SEATS):
                    m.effect[(taker * SEATS + place) * SEATS + seat] = m.change[seat]


def favourite(s: State, m: Mind, taker: int, gone: int) -> int:
    """The place of the card that a seat likes best. `gone` has a bit for each card taken."""
    best, most = 0, -1e18
    for place in range(s.on_offer):
        if not gone >> place & 1 and m.liking[taker * SEATS + place] > most:
            best, most = place, m.liking[taker * SEATS + place]
    return best


def foresee(s: State, m: Mind, first: int, place: int, start: int) -> None:
    """Fill `m.change` for a round of picks: `first` takes the card at `place`, then the others
    take their favourites, leftwards from `start`."""
    for seat in range(SEATS):
        m.change[seat] = m.effect[(first * SEATS + place) * SEATS + seat]
    gone = 1 << place
    for places in range(s.players):
        taker = left_of(s, start, places)
        if taker != first and not s.picked[taker]:
            place = favourite(s, m, taker, gone)
            gone |= 1 << place
            for seat in range(SEATS):
                m.change[seat] += m.effect[(taker * SEATS + place) * SEATS + seat]


def best_pick(s: State, m: Mind, seat: int, start: int) -> int:
    """The card to take, counting what it leaves to the others. Its outcome stays in `m.change`."""
    best, most = 0, -1e18
    for place in range(s.on_offer):
        foresee(s, m, seat, place, start)
        points = gain(s, m, seat)
        if points > most:
            best, most = place, points
    foresee(s, m, seat, best, start)
    return best


def wants_mustang(s: State, m: Mind) -> bool:
    next_anyway = left_of(s, s.leader, 1)
    best_pick(s, m, next_anyway, s.leader)
    waiting = gain(s, m, s.to_move)
    best_pick(s, m, s.to_move, s.leader)
    return gain(s, m, s.to_move) - waiting > patience(m.mustang_patience, s.rounds - s.round_number)


def weigh_roll(s: State, m: Mind, number: int) -> float:
    clear(s, m)
    for town in range(s.towns):
        card = s.concession_at[number * MAX_TOWNS + town]
        if card != NONE and s.owner[card] != NOBODY:
            m.change[s.owner[card]] += s.nuggets[card]
            for saloon in range(s.saloons):
                if s.saloon_town[saloon] == town:
                    transfer(m, s.owner[card], s.saloon_owner[saloon], float(s.saloon_toll[saloon]))
    if collapses(number):
        for card in range(s.concessions):
            if s.dangerous[card] and s.owner[card] != NOBODY:
                own(s, m, s.owner[card], card, -1.0)
    return gain(s, m, s.to_move)


def best_dice(s: State, m: Mind) -> int:
    best = PASS
    most = weigh_roll(s, m, total_of(s.dice)) + patience(m.telegraph_patience, s.rolls_left - 1)
    for n in range(s.choice_count):
        points = weigh_roll(s, m, total_of(s.choices[n]))
        if points > most:
            best, most = s.choices[n], points
    return best


def decide(s: State, m: Mind) -> int:
    """The move to make in any phase but the auction and the roll."""
    if s.phase == PICK and s.on_offer == 1:
        return 0
    survey(s, m)
    if s.phase == CHOICE:
        return best_target(s, m, s.to_move, s.event)
    if s.phase == PICK or s.phase == MUSTANG_OFFER:
        appraise(s, m)
        return best_pick(s, m, s.to_move, s.leader) if s.phase == PICK else int(wants_mustang(s, m))
    return best_dice(s, m)
