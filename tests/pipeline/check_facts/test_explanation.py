"""Every verdict says what decided it, and what the filed series adds."""

import pytest

from moatcheck.kb.figures.history import look_up, yearly
from moatcheck.pipeline.check_facts.doubts import DOUBTS
from moatcheck.pipeline.explanation import explanation

from . import larkspur
from .checking import check_note, verify
from .invented import filing, income, years


def test_each_part_of_the_frame_says_where_it_came_from():
    (fact,) = check_note("# Larkspur\n\n## FY2024\n\n### EMEA\n\nRevenue was $1,385m.")
    why = explanation(fact, "en")
    assert [tuple(part) for part in why.frame[:3]] == [
        ("Metric", "Revenue", "stated"),
        ("Period", "FY2024", "from a heading"),
        ("Segment", "EMEA", "from a heading"),
    ]
    assert why.decided_by.startswith("a probability of 0.9")
    assert why.readings[0].meaning.endswith("FY2024: $1,385 million (agrees)")


@pytest.mark.parametrize(
    ("note", "rule"),
    [
        ("We expect revenue of $5.9bn in 2026.", "forecast"),
        ("Marlow's revenue was $6.2bn in 2024.", "other company"),
        ("Revenue was $2,950m in 2019.", "period not covered"),
    ],
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_rule_that_decided_is_named(note, rule, language):
    (fact,) = verify(note)
    assert fact.decided_by == f"rule: {rule}"
    assert len(explanation(fact, language).decided_by) > len(rule)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_rule_that_can_decide_is_put_in_words(language):
    (fact,) = verify("Revenue was $4,812m in 2024.")
    bars = ("plain words", "exact name", "negation", "direction", "period", "scope", "part")
    for rule in (*bars, *(f"{doubt} in doubt" for doubt in DOUBTS)):
        decided = fact.model_copy(update={"decided_by": f"rule: {rule}"})
        assert explanation(decided, language).decided_by != rule


@pytest.mark.parametrize(
    "claim", ["Revenue was $310m in 1984.", "It came to 37.5%.", "Backlog was $9m in 2024."]
)
def test_no_filing_is_asked_for_that_is_loaded_or_cannot_exist(claim):
    assert verify(claim)[0].unverifiable_reason != "period_not_covered"


def test_a_fourth_quarter_asks_for_the_release_when_the_year_is_loaded():
    (fact,) = verify("Q4 2024 revenue was $1,271m.", larkspur.annual())
    assert fact.what_would_verify == "The earnings release for Q4 FY2024."


def test_an_error_comes_with_the_filed_series():
    (fact,) = verify("Revenue was $4,396m in 2023.", larkspur.annual())
    assert [(point.period, point.value) for point in fact.history] == [
        ("FY2022", "3905000000"),
        ("FY2023", "4296000000"),
        ("FY2024", "4812000000"),
    ]


def test_a_figure_called_the_latest_is_overtaken_by_a_newer_filing():
    (fact,) = check_note("# Larkspur\n\n## 2024/8/2\n\nRevenue in the latest quarter was $1,148m.")
    assert (fact.verification_status, fact.overtaken_by.period) == ("verified", "Q2 FY2025")


@pytest.mark.parametrize(("forecast", "missed"), [("$5.6bn", True), ("$4.8bn", False)])
def test_a_forecast_whose_period_is_filed_gets_its_outcome(forecast, missed):
    (fact,) = check_note(f"# Larkspur\n\n## 2024/3/1\n\nWe expect revenue of {forecast} in 2024.")
    assert (fact.unverifiable_reason, fact.missed) == ("forecast", missed)
    assert [(each.role, each.value) for each in fact.evidence] == [("outcome", "$4,812 million")]


def test_earnings_per_share_over_the_years_stand_on_one_share_count():
    before = income(years(2023, 2022), "Diluted earnings per share | $4.00 | $3.10")
    after = income(years(2024, 2023), "Diluted earnings per share | $0.50 | $0.40")
    first = income(years(2022, 2021), "Diluted earnings per share | $3.10 | $2.70")
    filings = [filing(first, period="2022-12-31/12"), filing(before, period="2023-12-31/12")]
    assert [
        (year, float(eps)) for year, eps in yearly("LRKT", [*filings, filing(after)], "eps")
    ] == [
        (2021, 0.27),
        (2022, 0.31),
        (2023, 0.4),
        (2024, 0.5),
    ]


@pytest.mark.parametrize(
    ("metric", "period", "values"),
    [
        ("EMEA revenue", "FY2023", ["$1,127 million"]),
        ("operating margin", None, ["18.0%"]),
        ("revenue", "some day", []),
    ],
)
def test_a_figure_is_looked_up_by_name(metric, period, values):
    assert [each.value for each in look_up("LRKT", larkspur.filings(), metric, period)] == values
