"""Widgets for Jupyter. They draw and listen: the rules and the formulas live elsewhere."""

from fievre.widgets.cascade_ring import cascade
from fievre.widgets.explorer import explore
from fievre.widgets.game_table import table
from fievre.widgets.portfolio_builder import portfolio

__all__ = ["cascade", "explore", "portfolio", "table"]
