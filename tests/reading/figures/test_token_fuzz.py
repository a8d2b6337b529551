"""Any text can be cut into tokens, and any period in it placed in a calendar."""

from datetime import date
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.fiscal import FiscalCalendar, Slot

PIECES = [
    *"0123456789０９²①½٣,.-−~/()$€%+▲△ 　'＠\n",
    *(
        "00",
        "13",
        "31",
        "2024",
        "1,000",
        "bn",
        "m",
        "bp",
        "x",
        "億",
        "万",
        "兆",
        "割",
        "分の",
        "ドル",
    ),
    *(
        "FY",
        "Q",
        "H",
        "M",
        "E",
        "年",
        "月",
        "日",
        "期",
        "末",
        "第",
        "四半期",
        "カ月",
        "前期",
        "LTM",
    ),
    *("Feb ", " weeks ended ", " months ", " years", "past ", "last year", "two ", "third", " to "),
]
TIMELINE = Timeline(FiscalCalendar(date(2025, 2, 2), 2024), today=date(2025, 8, 15))
seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


@settings(seeded, max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=30))
@example("February 31, 2024")
@example("2024年13月0日")
@example("the 99 months ended June 30, 2024")
def test_tokens_lie_within_the_text_and_figures_never_overlap(text):
    tokens = tokenize(text)
    assert all(0 <= token.start < token.end <= len(text) for token in tokens)
    figures = [token for token in tokens if token.quantity or token.period]
    assert all(one.end <= other.start for one, other in pairwise(figures))
    for token in figures:
        if token.quantity:
            assert token.quantity.value.is_finite()
            assert token.quantity.step > 0
            continue
        for recent in ([], [Slot(2024, 2, 1)]):
            slots = TIMELINE.resolve(token.period, recent)
            assert slots
            assert all(1 <= slot.quarter <= 4 and 0 <= slot.length <= 4 for slot in slots)


@settings(seeded, max_examples=200)
@given(
    digits=st.integers(1, 10**7),
    places=st.integers(0, 3),
    sign=st.sampled_from(["", "+", "-", "−", "▲", "△"]),
    notation=st.sampled_from(
        [
            ("${}", 0),
            ("${}m", 6),
            ("USD{} billion", 9),
            ("{} 億ドル", 8),
            ("{}万人", 4),
            ("{}％", 0),
        ]
    ),
)
def test_a_written_number_is_read_back_exactly(digits, places, sign, notation):
    number, (template, power) = Decimal(digits).scaleb(-places), notation
    text = sign + template.format(f"{number:,f}")
    (quantity,) = [token.quantity for token in tokenize(text) if token.quantity]
    assert quantity.value == number.scaleb(power) * (1 if sign in ("", "+") else -1)
    assert quantity.step == Decimal(1).scaleb(power - places)


@pytest.mark.parametrize(
    "text",
    [
        "the fırst quarter",
        "sıx percent",
        "$5 mıllion",
        "$5 BİLLİON",
        "ſix months",
    ],
)
def test_letters_that_match_ascii_only_when_case_is_ignored_do_no_harm(text):
    assert all(token.end <= len(text) for token in tokenize(text))
