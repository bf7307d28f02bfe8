from pathlib import Path
from xml.etree import ElementTree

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
