"""A seeded run over the readers of feedback: each form is read or refused, and none crashes."""

import random

import pytest

from moatcheck.errors import InputError
from moatcheck.service.feedback.forms import read_form
from moatcheck.service.feedback.typed import FormEntry, read_answer

VALUES = [
    *("70", "７０", "0.7", "0,7", "²", "٧٠", "1e9", "9" * 30, "%", "点", "/100", "Sound", "or"),
    *("[x]", "[ ]", "[70]", "(x)", "☑", "□", "[", "]", "**", "\\", '"', "'="),
    *("verified", "矛盾", "not", "partly", "İ", "#", "-", "?", ".", ",", ":", " ", " ", "\0"),
]
LINES = [
    *("### Feedback on #1", "### Corrected verdicts", "## Feedback", "- Run:", "- Reviewer:"),
    *("- Your score:", "- Your answer:", "- Note:", "- #6 (Contradicted):", "- #", "6:", "  ", ""),
    *("- Fit with your thinking:", "- Number of the best claim:", "- Comment:"),
]


def typed(choose):
    return "".join(choose.choices(VALUES, k=choose.randint(0, 4)))


def markdown(choose):
    return "\n".join(["## Feedback", *(f"{s} {typed(choose)}" for s in choose.choices(LINES, k=6))])


def table(choose):
    rows = (";".join(typed(choose) for _ in range(5)) for _ in range(3))
    return "\n".join(["claim;score;verdict;fit;comment", *rows])


@pytest.mark.parametrize(("name", "write"), [("report.md", markdown), ("feedback.csv", table)])
def test_random_forms_are_read_or_refused(name, write):
    choose, outcomes = random.Random(7), set()
    for _ in range(1500):
        try:
            entries = read_form(name, write(choose).encode()).entries
        except InputError:
            continue
        for answer, problems in map(read_answer, entries):
            assert answer.score is None or 10 <= answer.score <= 90
            assert all(problem.startswith("cannot read") for _, problem in problems)
            outcomes |= {"scored"} if answer.score else {"named"} if problems else set()
    assert outcomes == {"scored", "named"}


@pytest.mark.parametrize("field", ["claim", "score", "verdict", "fit", "note"])
def test_a_huge_field_is_refused_before_a_pattern_can_run_away_on_it(field):
    _, [(_, problem)] = read_answer(FormEntry(1, {field: f"70{' -' * 200_000}x"}))
    assert "Keep it under" in problem
