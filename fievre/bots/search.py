"""The "search" bot tries a few moves, and plays each out many times with "value" in every seat.

The face-down cards are shuffled afresh for each rollout, and every move meets the same
shuffles and dice. The worse half of the moves is dropped at each stage.
"""

import math
from typing import Any

import numpy as np

from fievre.bots.effects import weigh_target
from fievre.bots.engine import play_games
from fievre.bots.mind import Mind
from fievre.bots.outlook import survey
from fievre.bots.picking import weigh_roll
from fievre.bots.playout import choose
from fievre.bots.value import limit
from fievre.rules import state
from fievre.rules.chance import whim
from fievre.rules.dice import total_of
from fievre.rules.state import PASS, State
from fievre.rules.turn import count_moves, nth_move

MOST_OPTIONS = 5
_SOFTNESS = 6.0  # points: a near miss counts for something, which steadies the average


def options(s: State) -> list[int]:
    """A handful of the legal moves, with the "value" bot's own first."""
    m = Mind()
    first, seat = choose(s, m), s.to_move
    moves = [nth_move(s, n) for n in range(count_moves(s))]
    if s.phase == state.AUCTION and len(moves) > 1:
        most = limit(s, m, seat)
        bids = [s.bid + 1, round(most), s.bid + 2, round(0.7 * most), s.bid + 4]
        moves = [PASS, *(bid for bid in bids if s.bid < bid <= s.gold[seat])]
    elif s.phase == state.PICK:  # like events are one option
        names = [(s.kind[card], card * (s.kind[card] == state.CONCESSION)) for card in s.offer]
        first, moves = names.index(names[first]), [names.index(names[place]) for place in moves]
    elif s.phase == state.CHOICE:
        survey(s, m)
        moves.sort(key=lambda target: -weigh_target(s, m, seat, s.event, target))
    elif s.phase == state.TELEGRAPH_OFFER:
        survey(s, m)
        by_sum = {total_of(dice): dice for dice in (*moves[1:], first) if dice != PASS}
        moves = [PASS, *(by_sum[n] for n in sorted(by_sum, key=lambda n: -weigh_roll(s, m, n)))]
    return list(dict.fromkeys([first, *moves]))[:MOST_OPTIONS]


def search_move(s: State, rollouts: int) -> int:
    """The best move found with about so many rollouts. `s` must have its secrets wiped."""
    moves, seed = options(s), whim(s, 2**31)
    minds = [Mind()] * s.players
    stages = math.ceil(math.log2(len(moves)))
    totals, done = dict.fromkeys(moves, 0.0), 0
    while len(moves) > 1:
        numbers = range(done, done + max(1, rollouts // (stages * len(moves))))
        for move in moves:
            totals[move] += _soft_wins(play_games(s, minds, seed, numbers, move).scores, s.to_move)
        moves = sorted(moves, key=lambda move: -totals[move])[: (len(moves) + 1) // 2]
        done = numbers.stop
    return moves[0]


def _soft_wins(scores: Any, seat: int) -> float:
    lead = scores[:, seat] - np.delete(scores, seat, axis=1).max(axis=1)
    return math.fsum(lead / np.sqrt(lead * lead + _SOFTNESS**2))
