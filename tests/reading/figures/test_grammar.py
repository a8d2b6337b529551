"""What ordinary sentences say of each figure, in a review of Q2 2025 and with no filing."""

from datetime import date

import pytest

from moatcheck.reading.figures.reader import FigureReader
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokens import Names
from moatcheck.reading.fiscal import FiscalCalendar

WAYS = {"up": "+", "down": "-"}


def period(slot):
    part = {0: "end ", 1: f"Q{slot.quarter} ", 2: "H1 "}.get(slot.length, "")
    return f"{part}{slot.year}"


def framed(figure):
    """As "revenue growth+ of Q2 2025 since Q1 2025", without what is as expected."""
    mention, when = figure.mention, period(figure.periods[0])
    said = [*sorted({token.value for token in mention.terms})]
    said += [f"/{token.value}" for token in mention.over or ()]
    said += [mention.measure + WAYS.get(mention.direction, "")] * (mention.measure != "level")
    said += [f"of {when}"] * (when != "Q2 2025")
    if mention.measure != "level" and (figure.base or mention.quarters_back == 1):
        said.append(f"since {period(figure.base or figure.periods[0].shifted(-1))}")
    said += ["part"] * ("part" in mention.doubts) + ["forecast"] * mention.forecast
    return " ".join([*said, *filter(None, [mention.quantity.hedge])])


def read(*sentences):
    timeline = Timeline(FiscalCalendar(date(2024, 12, 31), 2024), date(2025, 8, 1))
    reader = FigureReader(timeline, Names())
    reader.read("Turning to the second quarter of 2025.")
    return "; ".join(framed(figure) for each in sentences for figure in reader.read(each))


@pytest.mark.parametrize(
    ("sentence", "frames"),
    [
        ("Sales grew 6% versus last year to $903m.", "revenue growth+; revenue"),
        (
            "Sales grew 6% on top of 9% growth last year.",
            "revenue growth+; revenue growth+ of Q2 2024",
        ),
        (
            "Sales were $9m against $8m last quarter, up 12%.",
            "revenue; revenue of Q1 2025; revenue growth+ since Q1 2025",
        ),
        ("Sales rose 3% to $9m sequentially.", "revenue growth+ since Q1 2025; revenue"),
        (
            "Debt rose $8m, or 1%, from Q1, and cash fell 2%.",
            "debt change+ since Q1 2025; debt growth+ since Q1 2025; cash growth-",
        ),
        (
            "Compared to Q1, sales rose 6% and debt fell 2%.",
            "revenue growth+ since Q1 2025; debt growth- since Q1 2025",
        ),
        (
            "Sales growth accelerated to 6% from 4% in Q1.",
            "revenue growth; revenue growth of Q1 2025",
        ),
        (
            "Sales rose $8m, or 6%, to $133m in 2022.",
            "revenue change+ of 2022; revenue growth+ of 2022; revenue of 2022",
        ),
        ("Sales rose to $9m from $8m, or 12%.", "revenue; revenue of Q2 2024; revenue growth+"),
        ("We swung to a profit of $2m from a loss of $4m.", "profit; loss of Q2 2024"),
        (
            "Backlog is $41bn, of which $9bn is due in the next 12 months.",
            "backlog; due of 2026 part forecast",
        ),
        ("売上は前年同期(82億ドル)から6%増。", "revenue of Q2 2024; revenue growth+"),
        ("売上は+6%と1Q(+4%)から加速した。", "revenue growth+; revenue growth+ of Q1 2025"),
        (
            "売上+4%(1Q+2%)、配当+9%(同+7%)",
            "revenue growth+; revenue growth+ of Q1 2025; "
            "dividend growth+; dividend growth+ of Q1 2025",
        ),
        (
            "売上87億(前年82億)、営業利益21億(同+12%)",
            "revenue; revenue of Q2 2024; operating_income; operating_income growth+",
        ),
        ("粗利率は41%と前年の40%を上回った。", "gross_margin; gross_margin of Q2 2024"),
        ("売上は会社計画85億ドルに対し87億ドル。", "revenue forecast; revenue"),
        ("19年比で売上は+70%。", "revenue growth+ since Q2 2019"),
    ],
)
def test_a_comparison_gives_each_figure_its_own_period(sentence, frames):
    assert read(sentence) == frames


@pytest.mark.parametrize(
    ("sentence", "frames"),
    [
        (
            "Sales for 2024, 2023, and 2022 were $3m, $2m, and $1m, respectively.",
            "revenue of 2024; revenue of 2023; revenue of 2022",
        ),
        (
            "Europe, Asia, and Japan grew 5%, 7%, and 9%.",
            "europe growth+; asia growth+; japan growth+",
        ),
        (
            "Sales were $5m and debt $2m, up 4% and 9%.",
            "revenue; debt; revenue growth+; debt growth+",
        ),
        (
            "Sales were $5m in Q2 and $9m in the first half, up 5% and 7%.",
            "revenue; revenue of H1 2025; revenue growth+; revenue growth+ of H1 2025",
        ),
        ("GAAP and non-GAAP sales were $5m and $6m.", "gaap revenue; adjusted revenue"),
        ("Europe (+9%) and Asia (+12%) led.", "europe growth+; asia growth+"),
        (
            "米州、欧州、アジアはそれぞれ+4%、+9%、▲2%。",
            "americas growth+; europe growth+; asia growth-",
        ),
        ("4Q/通期の売上は+6%/+5%。", "revenue growth+ of Q4 2024; revenue growth+ of 2024"),
    ],
)
def test_lists_are_matched_in_order(sentence, frames):
    assert read(sentence) == frames


@pytest.mark.parametrize(
    ("sentence", "frames"),
    [
        ("We grew sales 8% and operating profit 12%.", "revenue growth+; operating_income growth+"),
        ("Sales grew 8% and operating margin 24%.", "revenue growth+; operating_margin"),
        (
            "Sales fell 3% sequentially and 6% from a year ago.",
            "revenue growth- since Q1 2025; revenue growth-",
        ),
        ("At $2bn, backlog was a record.", "backlog"),
        ("Free cash flow, which includes a $4m dividend, was $9m.", "dividend; free_cash_flow"),
        ("Capex took 19% of sales of $12bn.", "capex /revenue share; revenue"),
        ("Net debt is $6bn, or 0.8x EBITDA.", "net_debt; net_debt /ebitda multiple"),
        ("The week contributed $2m in sales and $1m of profit.", "revenue part; profit part"),
        ("Debt before leases was $9m.", "debt leas part"),
        ("Growth was led by Europe, up 9%.", "europe growth+"),
        ("we had sales of 9 billion debt of 2 billion", "revenue; debt"),
        ("Sales grew six and a half percent.", "revenue growth+"),
        ("在庫は+5%と売上の伸び(+6%)の範囲内。", "inventory growth+; revenue growth+"),
        ("粗利率は+80bpの41.2%。", "gross_margin points+; gross_margin"),
        ("設備投資は売上比7%の6億ドル。", "capex /revenue share; capex"),
        ("配当2.3b+自社株3.0b", "dividend; buybacks"),
    ],
)
def test_words_that_are_left_out_come_from_the_right_place(sentence, frames):
    assert read(sentence) == frames


@pytest.mark.parametrize(
    "remark",
    ["Margin was below Q1.", "We have grown since our listing in 2012.", "Call (555) 010-4477."],
)
def test_a_passing_remark_leaves_the_period_in_hand(remark):
    assert read(remark, "Sales were $5m.") == "revenue"


def test_last_year_is_the_same_quarter_where_a_sentence_only_goes_on():
    frames = read("Sales were $9m.", "This compares with $8m last year.", "Debt was $2m.")
    assert frames == "revenue; of Q2 2024; debt"
