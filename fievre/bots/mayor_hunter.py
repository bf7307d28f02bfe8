"""The "mayor_hunter" plays as "value" does, but thinks an office worth four times as much."""

OFFICE_WEIGHT = 4.0
