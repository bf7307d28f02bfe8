import re
from decimal import Decimal
from fractions import Fraction

import nbformat
import numpy as np
import pytest

from fievre import exercises
from tests.tools import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize(
    "answer",
    [1 / 6, Fraction(1, 6), 0.1667, 0.167, 0.1666, np.float32(1 / 6), Decimal("0.167"),
     "1/6", "6 / 36", "16.7%", "16,67 %", ".167", "1 in 6"],
)  # fmt: skip
def test_any_usual_form_is_right(answer):
    assert exercises.check("due", answer)


@pytest.mark.parametrize(
    "answer",
    [0.17, 0.1669, 16.7, 0, True, "1/0", "1/7", "a sixth", "17%", [1 / 6], {}, float("nan"),
     float("inf"), "1e999", Fraction(167, 1000), 10**400],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_nothing_else_is(answer):
    assert exercises.check("due", answer).message.startswith("✗")


def test_thousands_margins_and_bare_percentages():
    for name, answer in [
        ("more-games", "6,400"),
        ("more-games", "6 400"),
        ("rollout-margin", "±4%"),
    ]:
        assert exercises.check(name, answer)
    assert not exercises.check("more-games", "6.400")
    for name, answer in [("due", 16.7), ("confounder", [34, 16])]:
        assert "If that is a percentage" in exercises.check(name, answer).message


def test_too_few_figures_are_told_so():
    assert "three significant figures" in exercises.check("due", 0.17).message


@pytest.mark.parametrize("name", exercises.names())
def test_the_printed_solution_passes(name, capsys):
    exercises.solution(name)
    printed = capsys.readouterr().out.split("\n\n", 1)[1]
    if printed.startswith("Answer: "):
        answer = printed.removeprefix("Answer: ").replace("'", "").strip()
    else:
        exec(printed, names := {"Fraction": Fraction})
        answer = names[re.match(r"def (\w+)", printed)[1]]
    exercises.require(name, answer)


@pytest.mark.parametrize("name", exercises.names())
def test_each_usual_mistake_fails_with_its_own_hint(name):
    exercise = exercises._ALL[name]
    assert exercise.mistakes
    for wrong, hint in [
        *exercise.mistakes,
        ((lambda *_: -77) if exercise.cases else -77, exercise.hint),
    ]:
        result = exercises.check(name, wrong)
        assert not result
        assert hint and hint in result.message
    assert exercises.check(name, ...).message.startswith("Not answered")


def test_a_function_is_shown_the_input_that_fails():
    message = exercises.check("at-least-once", lambda p, rolls: p * rolls).message
    assert "at_least_once(1/6, 2) gave 1/3, not 11/36" in message
    message = exercises.check("at-least-once", lambda p, rolls: p / rolls).message
    assert "at_least_once(1/2, 0) raised ZeroDivisionError" in message
    assert "function itself" in exercises.check("at-least-once", 0.5).message


def test_require_raises_the_hint_and_answers_stay_text():
    with pytest.raises(AssertionError, match="not equally likely"):
        exercises.require("nine", 1 / 11)
    assert "<img" not in exercises.check("nine", "<img src=x>")._repr_html_()
    with pytest.raises(ValueError, match="Did you mean 'nine'"):
        exercises.check("nien", 1)


def test_each_lesson_has_four_exercises_and_each_exercise_a_lesson():
    used = []
    for path in LESSONS:
        code = "".join(
            cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"
        )
        found = re.findall(r'exercises\.check\(\s*"([^"]+)"', code)
        assert len(found) >= 4, path.name
        used += found
    assert used == exercises.names()
