"""Figures that Larkspur's filings do not print, and that follow from those they do."""

import pytest

from .checking import expect, verify


def leaves(evidence):
    return [leaf for each in evidence.inputs for leaf in leaves(each)] or [evidence]


@pytest.mark.parametrize(
    ("claim", "inputs"),
    [
        ("Net income grew 25.6% in 2024.", "643 512"),
        ("R&D fell 3.3% in 2024.", "318 329"),
        ("Operating income rose by $150 million in 2024.", "867 717"),
        ("Gross margin was 42.1% in 2024.", "2,026 4,812"),
        ("Operating margin was 18.0% in 2024.", "867 4,812"),
        ("EMEA operating margin was 17.8% in 2024.", "247 1,385"),
        ("The effective tax rate was 21.7% in 2024.", "178 821"),
        ("Gross margin widened 120bp in 2024.", "2,026 4,812 1,757 4,296"),
        ("Operating margin rose 1.3 points in 2024.", "867 4,812 717 4,296"),
        ("EMEA accounted for 28.8% of revenue in 2024.", "1,385 4,812"),
        ("R&D was 6.6% of revenue in 2024.", "318 4,812"),
        ("Revenue per store was $11.7 million in 2024.", "4,812 412"),
        ("Revenue per employee was about $259,000 in 2024.", "4,812 18,600"),
        ("Revenue grew at an 11.0% CAGR from 2022 to 2024.", "4,812 3,905"),
        ("Free cash flow was $718 million in 2024.", "934 216"),
        ("Buybacks and dividends totalled $413 million in 2024.", "287 126"),
        ("EMEA and Asia Pacific revenue together was $2,069 million in 2024.", "1,385 684"),
        ("Q4 2024 revenue was $1,341 million.", "4,812 3,471"),
        ("Q4 2024 revenue grew 15.9% y/y.", "4,812 3,471 4,296 3,139"),
        ("Q1 2025 revenue was $1,174 million.", "2,437 1,263"),
        ("Q2 2025 revenue rose 7.6% q/q.", "1,263 2,437"),
        ("LTM revenue was $4,997 million.", "4,812 2,437 2,252"),
        ("Net income for the twelve months to June 2025 was $682 million.", "643 327 288"),
        ("2024年の純利益は前年比25.6%増。", "643 512"),
        ("2024年の営業利益は1億5,000万ドル増加した。", "867 717"),
        ("2024年の粗利率は42.1%。", "2,026 4,812"),
        ("2024年の営業利益率は1.3pt改善した。", "867 4,812 717 4,296"),
        ("2024年の売上高に占めるEMEAの比率は28.8%。", "1,385 4,812"),
        ("2024年の1店舗当たり売上高は1,168万ドル。", "4,812 412"),
        ("2022年から2024年の売上高CAGRは11.0%。", "4,812 3,905"),
        ("2024年のフリーキャッシュフローは7億1,800万ドル。", "934 216"),
        ("2024年の自社株買いと配当の合計は4.13億ドル。", "287 126"),
        ("2024年第4四半期の売上高は13.41億ドル。", "4,812 3,471"),
        ("25/1Qの売上高は11.74億ドル。", "2,437 1,263"),
        ("直近12カ月の売上高は49.97億ドル。", "4,812 2,437 2,252"),
    ],
)
def test_a_derived_figure_is_verified_and_shown_with_its_inputs(claim, inputs):
    facts = verify(claim)
    expect(facts, "verified")
    evidence = facts[0].evidence[0]
    quoted = " ".join(leaf.quote for leaf in leaves(evidence))
    assert evidence.formula
    assert [number for number in inputs.split() if number not in quoted] == []


@pytest.mark.parametrize(
    ("claim", "right"),
    [
        ("Net income grew 31.4% in 2024.", "25.6%"),
        ("Operating income rose by $170 million in 2024.", "$150 million"),
        ("Gross margin was 44.6% in 2024.", "42.1%"),
        ("Gross margin widened 220bp in 2024.", "1.2 pt"),
        ("EMEA accounted for 33.5% of revenue in 2024.", "28.8%"),
        ("Revenue grew at a 15.5% CAGR from 2022 to 2024.", "11.0%"),
        ("Free cash flow was $768 million in 2024.", "$718 million"),
        ("Buybacks and dividends totalled $463 million in 2024.", "$413 million"),
        ("Q4 2024 revenue was $1,441 million.", "$1,341 million"),
        ("Q1 2025 revenue was $1,274 million.", "$1,174 million"),
        ("LTM revenue was $5,297 million.", "$4,997 million"),
        ("2024年の純利益は前年比31.4%増。", "25.6%"),
        ("2024年の営業利益率は3.6pt改善した。", "1.3 pt"),
        ("2024年のフリーキャッシュフローは7億6,800万ドル。", "$718 million"),
        ("2024年第4四半期の売上高は14.41億ドル。", "$1,341 million"),
    ],
)
def test_a_wrong_result_is_contradicted_with_the_right_one(claim, right):
    facts = verify(claim)
    expect(facts, "contradicted")
    assert right in facts[0].filed_value
    assert right in facts[0].evidence[0].formula


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Adjusted operating income was $925 million in 2024.", "verified"),
        ("Non-GAAP EPS was $2.78 in 2024.", "verified"),
        ("Adjusted operating margin was 19.2% in 2024.", "verified"),
        ("GAAP operating income was $925 million in 2024.", "wrong_metric"),
        ("Adjusted EPS was $2.60 in 2024.", "wrong_metric"),
        ("Adjusted net income was $690 million in 2024.", "unverifiable"),
        ("Adjusted net income was $643 million in 2024.", "not_verified"),
        ("Revenue grew 14% in constant currency in 2024.", "verified"),
        ("2024 revenue +14% cc.", "verified"),
        ("Revenue grew 12% in constant currency in 2024.", "contradicted"),
        ("Reported revenue grew 14% in 2024.", "contradicted"),
        ("EMEA revenue grew 25% in constant currency in 2024.", "unverifiable"),
        ("Organic revenue growth was 9% in 2024.", "unverifiable"),
        ("Organic revenue growth was 12% in 2024.", "not_verified"),
        ("2024年の調整後営業利益は9.25億ドル。", "verified"),
        ("2024年の調整後EPSは2.60ドル。", "wrong_metric"),
        ("2024年の売上高は為替調整後で14%増。", "verified"),
        ("2024年の売上高は為替調整後で12%増。", "contradicted"),
    ],
)
def test_one_basis_is_never_taken_for_another(claim, expected):
    expect(verify(claim), expected)
