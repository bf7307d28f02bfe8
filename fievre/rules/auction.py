"""Bidding for the first pick."""

from fievre.rules.cascade import pay_price
from fievre.rules.purse import WON, note
from fievre.rules.state import NOBODY, NONE, PASS, PICK, State, left_of


def bid_or_pass(s: State, amount: int) -> None:
    """A pass is final. The auction ends when a bid stands alone, or when all have passed."""
    if amount == PASS:
        s.passed[s.to_move] = 1
        s.passes += 1
    else:
        s.bid, s.leader = amount, s.to_move
    if s.passes == s.players:
        win_auction(s, s.opener, 0)
    elif s.passes == s.players - 1 and s.leader != NOBODY:
        win_auction(s, s.leader, s.bid)
    else:
        seat = left_of(s, s.to_move, 1)
        while s.passed[seat]:
            seat = left_of(s, seat, 1)
        s.to_move = seat


def win_auction(s: State, winner: int, price: int) -> None:
    note(s, WON, winner, NOBODY, price, NONE)
    s.leader = s.to_move = winner
    s.bid = price
    s.phase = PICK
    pay_price(s, winner, price)
