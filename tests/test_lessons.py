"""nbval holds the stored outputs to the code. These tests hold the prose to the outputs."""

import re

import nbformat
import pytest

from tests.tools import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
NUMBER = r"\d+(?:[.,/]\d+)*%?"
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def numbers_printed(cell):
    texts = [out.get("text") or out.data["text/plain"] for out in cell.outputs]
    return set(re.findall(NUMBER, " ".join(texts)))


@each_lesson
def test_results_in_the_prose_were_printed_just_above(path):
    """A result is set in bold. Any other decimal or percentage must be in a cell above too."""
    printed, known = [], set()
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            printed.append(numbers_printed(cell))
            known |= printed[-1] | set(re.findall(NUMBER, cell.source))
            continue
        prose = re.sub(r"\$\$.*?\$\$|\$.*?\$|`.*?`", "", cell.source, flags=re.DOTALL)
        bold = re.findall(NUMBER, " ".join(re.findall(r"\*\*(.*?)\*\*", prose)))
        assert set(bold) <= set().union(*printed[-2:]), cell.source
        posed = re.sub(r"(\*Predict:\*|\*\*Exercise).*", "", prose)
        assert {n for n in re.findall(NUMBER, posed) if "." in n or "%" in n} - {"95%"} <= known


@each_lesson
def test_a_lesson_reads_without_a_kernel(path):
    text = path.read_text(encoding="utf-8")
    assert len(text.encode()) < 500_000
    assert "image/svg+xml" in text
    assert "widget-view" not in text
    assert not re.search(r"/tmp/|/home/|/root/|site-packages", text)
    cells = nbformat.read(path, 4).cells
    assert cells[0].source.splitlines()[0].endswith("?")
    assert int(re.search(r"(\d+) minutes", cells[0].source)[1]) <= 45
