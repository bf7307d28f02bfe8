"""Importing this first takes seconds off the import of Altair, and of nbformat.

Both import jsonschema, which imports rfc3987_syntax wherever Jupyter has installed it. That builds
dozens of parsers for international web addresses, of which a chart or a notebook has none.
"""

import importlib
import sys
from importlib.util import find_spec
from types import SimpleNamespace
from typing import Any

_SLOW = "rfc3987_syntax"


def _is_valid_syntax(term: str, value: str) -> Any:
    return importlib.import_module(_SLOW).is_valid_syntax(term, value)


# jsonschema gets a stand-in, which loads the real module if an address is ever checked.
if _SLOW not in sys.modules and find_spec(_SLOW):
    sys.modules[_SLOW] = SimpleNamespace(is_valid_syntax=_is_valid_syntax)  # type: ignore[assignment]
    try:
        importlib.import_module("jsonschema")
    finally:
        del sys.modules[_SLOW]
