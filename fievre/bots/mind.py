"""A bot's settings, its tables of odds and its scratch paper."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from fievre import odds
from fievre.odds.concessions import lifetime
from fievre.rules.state import MAX_CARDS, MAX_PLAYERS, MAX_TOWNS, MIN_PLAYERS, NONE, SUMS

RANDOM, VALUE, PASSER, SPENDTHRIFT, MAYOR_HUNTER, PUSHER, SEARCH = range(7)
SEATS = MAX_PLAYERS
_ROLLS = range(MAX_CARDS // MIN_PLAYERS + 2)


@cache
def _table(name: str) -> tuple[float, ...]:
    if name in ("roll", "holdup_chance"):
        return (0.0, 0.0, *(float(getattr(odds, name)(total)) for total in range(2, SUMS)))
    return tuple(float((lifetime if name == "lifetime" else odds.survival)(r)) for r in _ROLLS)


def _odds(name: str) -> Any:
    return field(default_factory=lambda: _table(name))


def _blank(zero: float, length: int, *inner: int) -> list[Any]:
    return [_blank(zero, *inner) for _row in range(length)] if inner else [zero] * length


def _scratch(*shape: int, zero: float = 0.0) -> Any:
    return field(default_factory=lambda: _blank(zero, *shape), compare=False, init=False)


@dataclass(slots=True)
class Mind:
    style: int = VALUE

    # Settings that users may change.
    scale: float = 1.0  # multiplies the highest bid
    mayors: float = 1.0  # multiplies what an office is worth

    # Weights, tuned by tests/bench/tune_value.py. They are what wins, not true points.
    spite: float = 1.31  # a rival's point against one's own
    focus: float = 7.29  # the gap, a root of a roll left, at which a rival is half a threat
    yields: float = 0.469  # gold produced, against nuggets at the end
    office: float = 3.61  # a Mayor card
    fees: float = 6.31  # an office's fees, for each concession to come in its town
    grip: float = 9.17  # how much one more concession helps to win an office
    settled: float = 0.108  # the concessions as good as to come, once a town has none
    incumbency: float = 0.0635  # how much holding the office helps to keep it
    trade: float = 0.0747  # a saloon's hits a roll, for each concession to come
    governor: float = 1.93
    dynamite: float = 0.728  # its best target, against the richest concession
    expropriation: float = 1.45
    waiting: float = 0.101  # an event that can't be attached yet, a roll left
    mustang: float = 8.35
    mustang_patience: float = 2.36  # the gain, a root of a round left, that is worth riding for
    telegraph: float = 32.3
    telegraph_rolls: float = 6.84  # the rolls left at which it is worth half of that
    telegraph_patience: float = 8.63
    boldness: float = 0.89  # the share of the break-even price that it will bid
    cash: float = 0.218  # what an ounce is worth beyond its point, to a short purse
    leader_weight: float = 0.0384  # the leader against each other rival, as the likely winner
    jump: float = 0.169  # the share of its limit that it bids at once

    # Floats made from `odds`, by sum or by rolls left.
    chance: tuple[float, ...] = _odds("roll")
    chance_or_more: tuple[float, ...] = _odds("holdup_chance")
    lifetime: tuple[float, ...] = _odds("lifetime")
    survival: tuple[float, ...] = _odds("survival")

    # Scratch. It saves work and nothing more: a fresh mind makes the same move.
    counted_rolls: int = NONE
    to_come: list[int] = _scratch(MAX_TOWNS, zero=0)  # face-down concessions
    hits: list[float] = _scratch(MAX_CARDS)  # how often a concession can expect to produce
    per_nugget: list[float] = _scratch(MAX_CARDS)  # the points that each of its nuggets brings
    outlook: list[float] = _scratch(SEATS + 1)  # expected final score; the last is nobody's
    threat: list[float] = _scratch(SEATS)
    rivalry: list[float] = _scratch(SEATS)  # spite over the sum of a seat's rivals' threats
    selfish: list[float] = _scratch(SEATS)  # the weight of a seat's own points: see `gain_from`
    inspected: int = 0
    traffic: list[list[float]] = _scratch(MAX_TOWNS, SEATS)  # each seat's hits in each town
    richest: list[int] = _scratch(SEATS, zero=0)  # each seat's best concession
    richest_worth: list[float] = _scratch(SEATS)
    powers: list[float] = _scratch(SUMS)
    step: list[float] = _scratch(MAX_TOWNS)  # what one more concession multiplies a grip by
    grips: list[list[float]] = _scratch(MAX_TOWNS, SEATS)  # relative chances of each office
    all_grips: list[float] = _scratch(MAX_TOWNS)
    change: list[float] = _scratch(SEATS)  # to each seat's points, from the move being weighed
    effect: list[list[list[float]]] = _scratch(SEATS, SEATS, SEATS)  # [taker][place][seat]
    stirs: list[list[float]] = _scratch(SEATS, SEATS)  # [taker][place]
    liking: list[list[int]] = _scratch(SEATS, SEATS, zero=0)  # [taker][place]
    order: list[int] = _scratch(SEATS, zero=0)  # who has yet to pick
    taken: list[int] = _scratch(SEATS, zero=0)  # the places last foreseen to go, in that order
    priced_round: int = 0
    kept_share: list[float] = _scratch(SEATS)  # of a price, by place
    outcome: list[list[float]] = _scratch(SEATS, SEATS)  # [winner][seat], of the picks
    per_ounce: list[list[float]] = _scratch(SEATS, SEATS)  # [winner][seat], of the price


def appraiser() -> Mind:
    """A mind whose weights are plain guesses at true points, for reporting what cards are worth."""
    return Mind(
        yields=1.0,
        office=5.0,
        fees=1.5,
        grip=4.0,
        settled=0.2,
        incumbency=0.5,
        trade=0.04,
        governor=0.6,
        dynamite=1.0,
        expropriation=1.0,
        waiting=0.1,
        mustang=2.0,
        telegraph=8.0,
    )


def forget(m: Mind) -> None:
    """Before another game."""
    m.counted_rolls, m.priced_round = NONE, 0
    m.kept_share[0] = 0.0
