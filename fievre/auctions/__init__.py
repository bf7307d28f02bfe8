"""One round of the game, solved exactly, and the auctions of the textbooks."""

from fievre.auctions.class_bids import class_results, example_bids, read_bids
from fievre.auctions.formats import FORMATS, equilibrium_bid, expected_price, overestimate
from fievre.auctions.replies import expected_gain
from fievre.auctions.sealed import simulate
from fievre.auctions.solver import Solution, solve_round
from fievre.auctions.tree import Outcome

__all__ = [
    "FORMATS",
    "Outcome",
    "Solution",
    "class_results",
    "equilibrium_bid",
    "example_bids",
    "expected_gain",
    "expected_price",
    "overestimate",
    "read_bids",
    "simulate",
    "solve_round",
]
