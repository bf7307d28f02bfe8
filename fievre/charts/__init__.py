"""Altair charts in one theme. Each draws offline, and `chart.save("a.png")` keeps it."""

from fievre.charts import drawing
from fievre.charts.concessions import concession_values, danger, income, mayoralty, overtaking
from fievre.charts.dice import dice_grid, dice_odds, first_hits, holdup, never_due, roll_counts
from fievre.charts.payments import (
    cascade,
    cascade_growth,
    cascade_readings,
    cascade_rounding,
    seat_balance,
)

drawing.install()

__all__ = [
    "cascade",
    "cascade_growth",
    "cascade_readings",
    "cascade_rounding",
    "concession_values",
    "danger",
    "dice_grid",
    "dice_odds",
    "first_hits",
    "holdup",
    "income",
    "mayoralty",
    "never_due",
    "overtaking",
    "roll_counts",
    "seat_balance",
]
