"""Widgets for Jupyter. They draw and listen: the rules and the formulas live elsewhere."""

from fievre.widgets.bench import auction
from fievre.widgets.cascade_ring import cascade
from fievre.widgets.explorer import explore
from fievre.widgets.portfolio_builder import portfolio
from fievre.widgets.saleroom import sealed
from fievre.widgets.tables import review, table

__all__ = ["auction", "cascade", "explore", "portfolio", "review", "sealed", "table"]
