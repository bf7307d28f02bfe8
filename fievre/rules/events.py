"""What the eleven events do."""

from fievre.rules.chance import HOLDUP_DICE
from fievre.rules.dice import throw, total_of
from fievre.rules.mayors import VEIN_NUGGETS, acquire, check_mayor, release
from fievre.rules.purse import CHEATED, DISCARDED, HELD_UP, ROBBED, WAITS, note, pay
from fievre.rules.saloons import GIRLS_TOLL, PLAIN_TOLL, close_saloon, oldest_saloon, open_saloon
from fievre.rules.state import (
    BANK,
    CARD_SHARK,
    CHOICE,
    DYNAMITE,
    EXPROPRIATION,
    GOVERNOR,
    MUSTANG,
    NEW_VEIN,
    NOBODY,
    NONE,
    ROLL,
    SALOON,
    SALOON_GIRLS,
    STAGECOACH,
    SUMS,
    TELEGRAPH,
    State,
    keep,
    left_of,
)
from fievre.rules.targets import A_SALOON, list_targets

SHARK_LOSS = 4
STAGECOACH_GOLD = 10


def take_event(s: State, seat: int, kind: int) -> None:
    """An event takes effect at once. If it needs a choice, `s.event` holds it until then."""
    if kind == STAGECOACH:
        pay(s, BANK, seat, STAGECOACH_GOLD, ROBBED, NONE)
    elif kind == CARD_SHARK:
        for places in range(1, s.players):
            pay(s, left_of(s, seat, places), BANK, SHARK_LOSS, CHEATED, NONE)
    elif kind == MUSTANG or kind == TELEGRAPH:
        keep(s, seat, kind)
    else:
        list_targets(s, seat, kind)
        if s.choice_count:
            s.event, s.phase = kind, CHOICE
        elif can_wait(kind):
            keep(s, seat, kind)
            note(s, WAITS, seat, NOBODY, 0, kind)
        else:
            note(s, DISCARDED, seat, NOBODY, 0, kind)


def can_wait(kind: int) -> bool:
    return kind == SALOON_GIRLS or kind == GOVERNOR or kind == NEW_VEIN


def choose_target(s: State, seat: int, target: int) -> None:
    if s.event == DYNAMITE:
        dynamite(s, target)
    elif s.event == SALOON:
        open_saloon(s, seat, target)
    elif s.event == SALOON_GIRLS:
        s.saloon_toll[oldest_saloon(s, seat, target, PLAIN_TOLL)] = GIRLS_TOLL
    elif s.event == GOVERNOR:
        s.governor[target] = 1
    elif s.event == NEW_VEIN:
        s.nuggets[target] += VEIN_NUGGETS
    elif s.event == EXPROPRIATION:
        acquire(s, seat, target)
    else:  # a Holdup, which still waits for its roll
        s.victim, s.demand, s.phase = target // SUMS, target % SUMS, ROLL
        return
    s.event = NONE


def dynamite(s: State, target: int) -> None:
    if target >= A_SALOON:
        close_saloon(s, target - A_SALOON)
    else:
        release(s, target)
        check_mayor(s, s.town[target])


def roll_holdup(s: State, seat: int, entered: int) -> None:
    """This roll produces nothing, collapses nothing, and the Telegraph can't change it."""
    throw(s, HOLDUP_DICE, entered)
    if total_of(s.dice) >= s.demand:
        pay(s, s.victim, seat, s.demand, HELD_UP, NONE)
    s.event = NONE
