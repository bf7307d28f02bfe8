from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from fievre import Rules, charts, odds
from tests.charts.gallery import GALLERY
from tests.tools import deck_text


def rows(chart):
    return next(iter(chart.to_dict()["datasets"].values()))


def test_the_gallery_has_every_chart():
    assert sorted(GALLERY) == sorted(charts.__all__)


@pytest.mark.parametrize("name", GALLERY)
def test_a_chart_has_its_words_tooltips_and_picture(name):
    chart = GALLERY[name]()
    spec, bundle = chart.to_dict(), chart._repr_mimebundle_()
    assert spec["title"]["text"] and spec["description"] == bundle["text/plain"]
    assert "'tooltip'" in str(spec)
    assert "<title>" in bundle["text/html"] and "<script" not in bundle["text/html"]
    assert len(ElementTree.fromstring(bundle["image/svg+xml"]).findall(".//{*}path")) > 3


def test_a_chart_saves_for_slides():
    charts.cascade(9, players=5).save("a.png")
    charts.cascade(9, players=5).save("a.svg")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "right neighbour" in Path("a.svg").read_text(encoding="utf-8")


def test_the_core_charts_draw_the_exact_figures():
    assert [row["chance"] for row in rows(charts.dice_odds())] == [
        n / 36 for n in (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
    ]
    assert [row["gold"] for row in rows(charts.cascade(9, players=5))] == [5, 2, 1, 1]
    assert [row["gold"] for row in rows(charts.cascade(10, 3, Rules.boomtown()))] == [5, 3, 2]
    totals = {row["card"]: row["total"] for row in rows(charts.concession_values(rolls=12))}
    assert (len(totals), totals["Dry Gulch 7"]) == (45, 6)
    assert totals["Cold Mountain 6 (!)"] == float(odds.concession_value("Cold Mountain 6", 12))
    assert len(rows(charts.concession_values(3, town="dry gulch"))) == 2 * 9


def test_a_towns_name_stays_text():
    rules = Rules(deck=deck_text().replace(b"Dry Gulch", b"<b>Zo</b> & 'Co'"))
    html = charts.concession_values(rules=rules)._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;Zo&lt;/b&gt; &amp; 'Co' 7" in html and "<b>" not in html


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
COLOUR_BLINDNESS = {
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
}


def lab_as_seen(colour, matrix):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    to_xyz = np.array(
        [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
    )
    x, y, z = np.cbrt(to_xyz @ np.clip(matrix @ linear, 0, 1) / to_xyz.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_the_towns_differ_for_the_colour_blind(kind):
    """A distance of 2 in CIELAB is just noticeable, and 25 is plain at a glance."""
    colours = charts.concession_values().to_dict()["encoding"]["color"]["scale"]["range"]
    table = Rules().deck["Dry Gulch 7"]._repr_html_()
    assert len(colours) == 5 and all(f"--town: {colour}" in table for colour in colours)
    seen = [lab_as_seen(colour, COLOUR_BLINDNESS[kind]) for colour in colours]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 25
