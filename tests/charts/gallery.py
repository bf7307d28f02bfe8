"""One example of each chart."""

from fievre import charts, odds

GALLERY = {
    "cascade": charts.cascade,
    "cascade_growth": charts.cascade_growth,
    "cascade_readings": charts.cascade_readings,
    "cascade_rounding": charts.cascade_rounding,
    "concession_values": charts.concession_values,
    "danger": charts.danger,
    "dice_grid": charts.dice_grid,
    "dice_odds": charts.dice_odds,
    "first_hits": charts.first_hits,
    "holdup": charts.holdup,
    "income": lambda: charts.income(["Dry Gulch 7", "Cold Mountain 6"]),
    "mayoralty": charts.mayoralty,
    "never_due": lambda: charts.never_due(odds.sample_rolls(5000, seed=1)),
    "overtaking": lambda: charts.overtaking("Coyote City 7", "Cactus Junction 12"),
    "roll_counts": lambda: charts.roll_counts(odds.recorded_rolls()),
    "seat_balance": charts.seat_balance,
}
