"""Each error gets the right value and its likely slip. Direction and rank are computed."""

import pytest

from .checking import check_note, expect, verify


@pytest.mark.parametrize(
    ("claim", "slip", "right", "names"),
    [
        ("Revenue was $4,296 million in 2024.", "wrong_period", "$4,812 million", "2023"),
        ("Gross margin was 40.9% in 2024.", "wrong_period", "42.1%", "2023"),
        ("Q2 2025 net income was $327 million.", "wrong_period", "$174 million", "H1"),
        ("Larkspur had 387 stores at the end of 2024.", "wrong_period", "412", "2023"),
        ("Net income was $867 million in 2024.", "wrong_metric", "$643 million", "operating"),
        ("Operating margin was 42.1% in 2024.", "wrong_metric", "18.0%", "gross"),
        ("Free cash flow was $934 million in 2024.", "wrong_metric", "$718 million", "operating"),
        ("EMEA revenue was $2,743 million in 2024.", "wrong_segment", "$1,385 million", "Americas"),
        ("Americas revenue grew 22.9% in 2024.", "wrong_segment", "8.9%", "EMEA"),
        ("Hand tools revenue was $618 million in 2024.", "wrong_segment", "$1,236", "Services"),
        ("Revenue was $4,812 billion in 2024.", "wrong_scale", "$4,812 million", "1,000"),
        ("Revenue was $4.8 million in 2024.", "wrong_scale", "$4,812 million", "1,000"),
        ("R&D rose 3.3% in 2024.", "wrong_direction", "−3.3%", ""),
        ("Gross margin narrowed 120bp in 2024.", "wrong_direction", "+1.2", ""),
        ("Revenue was $4,182 million in 2024.", "transposed_digits", "$4,812 million", ""),
        ("Diluted EPS was $2.06 in 2024.", "transposed_digits", "$2.60", ""),
        ("Net income grew 31.4% in 2024.", "wrong_arithmetic", "25.6%", ""),
        ("Net income was $701 million in 2024.", "wrong_value", "$643 million", ""),
        ("2024年の売上高は42億9,600万ドル。", "wrong_period", "$4,812 million", "2023"),
        ("2024年の純利益は8.67億ドル。", "wrong_metric", "$643 million", "operating"),
        ("2024年の米州の売上高は13.85億ドル。", "wrong_segment", "$2,743 million", "EMEA"),
        ("2024年の売上高は481億ドル。", "wrong_scale", "$4,812 million", "10倍"),
        ("2024年の純利益は前年比▲25.6%。", "wrong_direction", "+25.6%", "逆"),
        ("2024年の粗利率は44.6%。", "wrong_arithmetic", "42.1%", "計算"),
        ("2024年の純利益は6億3,400万ドル。", "transposed_digits", "$643 million", "順序"),
    ],
)
def test_an_error_gets_its_slip_and_the_right_value(claim, slip, right, names):
    facts = verify(claim)
    expect(facts, slip)
    assert right in facts[0].filed_value
    assert names.lower() in facts[0].diagnosis.explanation.lower()
    assert facts[0].diagnosis.explanation.isascii() <= claim.isascii()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue rose in 2024.", "verified"),
        ("Revenue fell in 2024.", "wrong_direction"),
        ("R&D declined in 2024.", "verified"),
        ("Gross margin improved in 2024.", "verified"),
        ("Operating margin deteriorated in 2024.", "wrong_direction"),
        ("Asia Pacific revenue grew in Q2 2025.", "wrong_direction"),
        ("Operating margin has risen for two years.", "verified"),
        ("R&D has risen for two straight years.", "wrong_direction"),
        ("Operating margin has risen for five years.", "period_not_covered"),
        ("EMEA grew fastest in 2024.", "verified"),
        ("Asia Pacific grew fastest in 2024.", "contradicted"),
        ("Asia Pacific was the slowest-growing region in 2024.", "not_contradicted"),
        ("Americas was the largest segment in 2024.", "verified"),
        ("EMEA was the largest segment in 2024.", "contradicted"),
        ("2024年は増収となった。", "verified"),
        ("2024年の営業利益率は低下した。", "wrong_direction"),
        ("営業利益率は2年連続で上昇した。", "verified"),
        ("2024年はEMEAが最も伸びた。", "verified"),
        ("2024年はアジア太平洋が最も伸びた。", "contradicted"),
        ("2024年は米州が最大のセグメントだった。", "verified"),
    ],
)
def test_direction_and_rank_are_computed(claim, expected):
    facts = check_note(claim)
    expect(facts, expected)
    assert facts[0].stated is None
    assert facts[0].evidence


def test_a_wrong_rank_names_the_segment_that_holds_it():
    (fact,) = verify("Asia Pacific grew fastest in 2024.")
    assert "EMEA" in fact.filed_value


def test_other_statements_get_their_best_passages_and_a_verdict_only_where_it_is_safe():
    filed = "Our batteries fit every tool that we make, so customers rarely change supplier."
    facts = verify(f"Customers often change supplier. {filed}")
    expect(facts, "unverifiable verified")
    assert all(filed in fact.evidence[0].quote for fact in facts)
