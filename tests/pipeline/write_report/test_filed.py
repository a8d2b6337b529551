import pytest

from moatcheck.pipeline.write_report.filed import arithmetic, excerpts, in_japanese_units
from moatcheck.schemas.figures import Evidence


def evidence(quote, value, **fields):
    return Evidence(filing="10-K", quote=quote, value=value, **fields)


@pytest.mark.parametrize(
    ("quote", "value", "cell", "marks"),
    [
        ("Income | $10,417,614 | $6,954,003", "$10,417.6 million", None, ["", "$10,417,614", ""]),
        ("Sales | (1.8)% | (3.2)%", "−1.8%", None, ["", "(1.8)%", ""]),
        ("Margin | 27% | 27%", "27%", 2, ["", "", "27%"]),
        ("Margin | 27% | 27%", "27%", None, ["", "", ""]),
    ],
)
def test_the_filed_figure_is_marked_only_where_it_is_certain(quote, value, cell, marks):
    (excerpt,) = excerpts([evidence(quote, value, cell=cell)])
    assert [each.words.figure for each in excerpt.cells] == marks


def test_a_row_that_gives_both_inputs_is_shown_once_with_both_headers():
    row = "Sales | 110 | 100"
    inputs = [evidence(row, "$110", headers="2024"), evidence(row, "$100", headers="2023")]
    (excerpt,) = excerpts([evidence(row, "10%", formula="110 ÷ 100 − 1 = 10%", inputs=inputs)])
    assert [(c.header, c.words.figure) for c in excerpt.cells[1:]] == [
        ("2024", "110"),
        ("2023", "100"),
    ]


def test_arithmetic_gives_each_step_before_the_one_that_uses_it():
    margins = [evidence("a", "", formula=step) for step in ("3 ÷ 10 = 30%", "2 ÷ 8 = 25%")]
    change = evidence("a", "", formula="30% − 25% = 5 pt", inputs=margins)
    assert arithmetic([change]) == ["3 ÷ 10 = 30%", "2 ÷ 8 = 25%", "30% − 25% = 5 pt"]


@pytest.mark.parametrize(
    ("value", "japanese"),
    [("$3,485 million", "34.85億ドル"), ("−$160 billion", "−1,600億ドル"), ("$89.31", "")],
)
def test_dollars_are_also_given_in_japanese_units(value, japanese):
    assert in_japanese_units(value) == japanese
