"""Importing `charts` spoils none of the user's own charts, and Altair's settings none of ours."""

import subprocess
import sys
from datetime import date
from importlib.util import find_spec

import altair as alt
import polars as pl
import pytest

from fievre import charts
from fievre.charts import renderer
from fievre.charts.drawing import pictures
from tests.charts.gallery import tooltips
from tests.tools import ROOT

TABLE = pl.DataFrame({"name": ["a", "b", "c"], "gold": [1000.5, 2000, 3000]})
BARS = alt.Chart(TABLE).mark_bar().encode(x="name:N", y="gold:Q")
TIPS = ["name: a\ngold: 1000.5", "name: b\ngold: 2000", "name: c\ngold: 3000"]


def page(chart):
    return chart._repr_mimebundle_()["text/html"]


def test_a_chart_is_drawn_offline_with_its_own_fields_as_tooltips():
    assert tooltips(page(BARS)) == TIPS
    assert tooltips(page(BARS.mark_line())) == []  # rather than the first point's, all along it


@pytest.mark.parametrize("names", [["a", None, "c"], [date(2026, 1, day) for day in (1, 2, 3)]])
def test_a_widget_draws_a_chart_as_its_own_cell_would(names):
    chart = BARS.properties(data=TABLE.with_columns(name=pl.Series(names)))
    assert pictures(chart)[1]["image/svg+xml"] == chart._repr_mimebundle_()["image/svg+xml"]


def test_long_labels_still_stand_on_end():
    assert "rotate(270)" in page(BARS) and "rotate(270)" not in page(charts.holdup())


def test_embed_options_are_taken():
    with alt.renderers.set_embed_options(actions=False, format_locale="de-DE"):
        assert ">2.000<" in page(BARS)
    with alt.renderers.set_embed_options(actions=False):
        assert tooltips(page(BARS)) == TIPS and tooltips(page(charts.holdup()))


def test_embed_options_from_before_the_import_are_kept():
    with alt.renderers.enable("default", embed_options={"actions": False}):
        renderer.install()
        assert alt.renderers.active == "fievre"
        assert '"actions": false' in page(BARS.interactive())


@pytest.mark.parametrize("transformer", ["json", "csv"])
def test_data_that_altair_moves_to_a_file_is_still_drawn(transformer):
    ours = tooltips(page(charts.first_hits()))
    with alt.data_transformers.enable(transformer):
        assert tooltips(page(BARS)) == tooltips(pictures(BARS)[0]) == TIPS
        assert tooltips(page(charts.first_hits())) == ours
        assert alt.data_transformers.active == transformer


@pytest.mark.parametrize(
    "chart",
    [
        BARS.interactive(),
        BARS.add_params(alt.param(value=1, bind=alt.binding_range(min=0, max=2))),
        BARS | BARS.properties(data=alt.UrlData("elsewhere.json")),
        BARS.properties(width="container"),
    ],
    ids=["zoom", "slider", "data from elsewhere", "the page's width"],
)
def test_what_a_picture_would_spoil_is_left_to_altair(chart):
    assert "vegaEmbed" in page(chart)


def test_a_large_file_is_left_to_altair_and_a_column_may_be_named_url():
    with alt.data_transformers.enable("json"):
        assert "vegaEmbed" in page(BARS.properties(data=pl.concat([TABLE] * 10_000)))
    assert tooltips(page(BARS.properties(data=TABLE.with_columns(url=1, select=2)))) == TIPS


def test_the_slow_address_parser_loads_only_when_an_address_is_checked():
    if not find_spec("rfc3987_syntax"):
        pytest.skip("this Jupyter does not install it")
    script = """
import sys
from fievre import charts
charts.holdup().to_dict()
print("lark" in sys.modules)
from jsonschema import FormatChecker
print(*(FormatChecker().conforms(text, "iri") for text in ["http://fièvre.example", "a b"]))
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert said.split() == ["False", "True", "False"]
