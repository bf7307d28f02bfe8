"""Charts are drawn in the kernel, as SVG: no network, no script, and a picture to keep."""

import hashlib
import re
from typing import Any
from xml.etree import ElementTree

import altair as alt
import vl_convert
from markupsafe import Markup

from fievre.charts.theme import CONFIG, Chart
from fievre.text.templates import asset

ElementTree.register_namespace("", "http://www.w3.org/2000/svg")


def as_svg(chart: Chart | dict[str, Any]) -> str:
    spec = chart if isinstance(chart, dict) else chart.to_dict(validate=False)
    return vl_convert.vegalite_to_svg(spec)


def as_html(svg: str, words: str) -> Markup:
    """An SVG to put in a page: with tooltips, and in the colours of the page's theme."""
    root = ElementTree.fromstring(svg)
    for mark in list(root.iter()):
        # Vega spells each mark's tooltip out as its label.
        is_guide = mark.get("aria-roledescription") in ("axis", "legend", "title", "subtitle")
        if mark.get("role") == "graphics-symbol" and not is_guide:
            title = ElementTree.SubElement(mark, "title")
            title.text = _tooltip(mark.attrib.pop("aria-label", ""))
        mark.attrib.pop("aria-roledescription", None)
        mark.attrib.pop("role", None)
    root.set("role", "img")
    root.set("aria-label", words)
    # Vega numbers its clip paths from 1 in each chart, and one page holds many charts.
    prefix = hashlib.sha256(svg.encode()).hexdigest()[:8]
    text = ElementTree.tostring(root, encoding="unicode")
    text = re.sub(r'( id="|="url\(#)', rf"\1c{prefix}", text)
    return Markup(f'<div class="fv-chart">{text}</div>')


def _tooltip(label: str) -> str:
    """Drop the parts that only repeat an axis: a tooltip's own fields come last."""
    parts = dict(part.partition(": ")[::2] for part in label.split("; "))
    return "\n".join(f"{name}: {value}" if value else name for name, value in parts.items())


def description(chart: Chart) -> str:
    return chart.description if isinstance(chart.description, str) else ""


def inline(chart: Chart) -> Markup:
    return as_html(as_svg(chart), description(chart))


def _render(spec: dict[str, Any]) -> dict[str, Any]:
    svg, words = as_svg(spec), spec.get("description", "")
    html = f"<style>{asset('charts/chart.css')}</style>{as_html(svg, words)}"
    return {"text/html": html, "image/svg+xml": svg, "text/plain": words or "A chart"}


def install() -> None:
    """Become Altair's renderer and theme, unless the user has chosen others."""
    alt.renderers.register("fievre", _render)
    if alt.renderers.active == "default":
        alt.renderers.enable("fievre")
    theme: Any = {"config": CONFIG}
    alt.theme.register("fievre", enable=alt.theme.active == "default")(lambda: theme)
