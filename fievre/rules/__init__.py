"""The rules, written once: functions over a `State` that run plain or compiled by numba."""
