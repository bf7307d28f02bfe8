"""Tune the weights of "value" in self-play: `python -m tests.bench.tune_value [GENERATIONS]`.

An evolution strategy. Each generation tries pairs of opposite changes in one seat, against the
current weights and on the same deals, then steps towards the changes that won more. It prints
the mean of the later generations, to be copied into bots/mind.py.
"""

import sys
from dataclasses import fields

import numpy as np

from fievre import Rules
from fievre.bots.engine import play_games
from fievre.bots.mind import Mind
from fievre.rules.options import new_state

NAMES = [f.name for f in fields(Mind) if f.type is float and f.name not in ("scale", "mayors")]
PAIRS, GAMES, SPREAD, STEP = 18, 1200, 0.25, 1.6


def mind(logs):
    return Mind(**dict(zip(NAMES, np.exp(logs).tolist(), strict=True)))


def success(challenger, champion, players, seed):
    minds = [mind(challenger)] + [mind(champion)] * (players - 1)
    scores = play_games(new_state(Rules(), players), minds, seed, range(GAMES)).scores
    lead = scores[:, 0] - scores[:, 1:].max(axis=1)
    return np.mean(1 / (1 + np.exp(-lead / 3)))  # a near miss counts for something: less noise


def main(generations=150):
    rng = np.random.default_rng(1)
    path = [np.log([getattr(Mind(), name) for name in NAMES])]
    for _ in range(generations):
        now, slope = path[-1], 0
        for pair in range(PAIRS):
            change, table = rng.normal(size=len(now)), (3 + pair % 3, int(rng.integers(2**31)))
            up, down = (success(now + sign * SPREAD * change, now, *table) for sign in (1, -1))
            slope += change * (up - down) / (2 * SPREAD * PAIRS)
        path.append(now + STEP * slope)
    for name, weight in zip(NAMES, np.exp(np.mean(path[-generations // 4 :], axis=0)), strict=True):
        print(f"{name} = {weight:.3g}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
