"""What each verdict means, and what it does to the claims that rest on the fact."""

from dataclasses import replace

import pytest

from moatcheck.pipeline.check_facts import check_facts
from moatcheck.pipeline.extract import extract_claims, extract_statement
from moatcheck.reading.formats import read_document
from moatcheck.schemas.claims import Advantage, Link
from moatcheck.schemas.scores import RuleEvaluation
from moatcheck.schemas.stages import RuledClaims
from moatcheck.settings import Settings

from .checking import company, expect, new_run, verify

TRUE = "Revenue was $4,812 million in 2024."
FALSE = "Net income was $701 million in 2024."
NEAR_MISS = "Revenue was $4,830 million in 2024."
UNDISCLOSED = "Customer retention was 93% in 2024."
RIVALS = "Marlow's revenue was $6.2 billion in 2024."
NOT_COVERED = "Revenue was $2,950 million in 2019."
FORECAST = "We expect revenue of $5.9 billion in 2026."
VAGUE = "It came to 37.5% in 2024."


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue was $4.8 billion in 2024.", "verified"),
        ("Revenue was $5 billion in 2024.", "verified"),
        ("Operating income was $0.87bn in 2024.", "verified"),
        ("Operating income was $0.86bn in 2024.", "verified"),
        ("Operating income was $0.88bn in 2024.", "contradicted"),
        ("Revenue was $4.9 billion in 2024.", "contradicted"),
        ("Revenue was $4.7 billion in 2024.", "contradicted"),
        ("Net income grew 25% in 2024.", "not_contradicted"),
        ("Net income grew 26% in 2024.", "verified"),
        ("Net income grew 27% in 2024.", "contradicted"),
        ("Net income was about $650 million in 2024.", "verified"),
        ("Net income was about $800 million in 2024.", "contradicted"),
        ("Revenue was over $4.5 billion in 2024.", "verified"),
        ("Revenue was over $5 billion in 2024.", "contradicted"),
        ("Long-term debt was under $1.5 billion at the end of 2024.", "verified"),
        ("Long-term debt was under $1.2 billion at the end of 2024.", "contradicted"),
        ("Revenue was €4,812 million in 2024.", "not_verified"),
        ("2024年の営業利益は8.6億ドル。", "verified"),
        ("2024年の営業利益は8億ドル。", "contradicted"),
        ("Revenue was just over $4.7 billion in 2024.", "verified"),
        ("Revenue was just over $3 billion in 2024.", "contradicted"),
        ("Revenue was over $2 billion in 2024.", "ambiguous"),
        ("2024年の売上高は30億ドル強。", "contradicted"),
        ("2024年の純利益は約6.5億ドル。", "verified"),
        ("2024年の売上高は45億ドル超。", "verified"),
        ("2024年の売上高は50億ドル超。", "contradicted"),
        ("2024年の売上高は48億円。", "not_verified"),
    ],
)
def test_a_value_must_agree_to_the_digits_typed_rounded_or_truncated(claim, expected):
    expect(verify(claim), expected)


@pytest.mark.parametrize(
    ("claim", "near"),
    [
        (NEAR_MISS, True),
        ("Revenue was $4,813 million in 2024.", True),
        ("Diluted EPS was $2.62 in 2024.", True),
        ("Gross margin was 42.4% in 2024.", True),
        ("2024年の売上高は48億2,700万ドル。", True),
        ("Revenue was $4,871 million in 2024.", False),
        ("R&D rose 3.3% in 2024.", False),
        ("Revenue was $4,812 billion in 2024.", False),
    ],
)
def test_a_miss_within_one_percent_is_contradicted_and_marked(claim, near):
    facts = verify(claim)
    expect(facts, "contradicted")
    assert facts[0].near_miss is near


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (UNDISCLOSED, "not_disclosed"),
        ("Larkspur had a 31% market share in 2024.", "not_disclosed"),
        ("Revenue in Brazil was $212 million in 2024.", "not_disclosed"),
        ("2024年の解約率は4.2%。", "not_disclosed"),
        (RIVALS, "other_company"),
        ("競合のMarlowの2024年の売上高は62億ドル。", "other_company"),
        (NOT_COVERED, "period_not_covered"),
        ("Revenue grew 8% in 2022.", "period_not_covered"),
        ("Q2 2023 revenue was $1,040 million.", "period_not_covered"),
        ("2019年の売上高は29.5億ドル。", "period_not_covered"),
        (FORECAST, "forecast"),
        ("2026年の売上高は59億ドルを見込む。", "forecast"),
        (VAGUE, "ambiguous"),
    ],
)
def test_an_unverifiable_fact_has_its_reason_and_says_what_would_settle_it(claim, reason):
    facts = verify(claim)
    expect(facts, reason)
    assert facts[0].what_would_verify
    assert (facts[0].filed_value, facts[0].diagnosis) == (None, None)


@pytest.mark.parametrize(
    ("claim", "named"),
    [
        (NOT_COVERED, ("10-K", "2019")),
        ("Q2 2023 revenue was $1,040 million.", ("10-Q", "Q2", "2023")),
        ("Revenue grew 8% in 2022.", ("10-K", "2021")),
        (RIVALS, ("Marlow",)),
    ],
)
def test_the_filing_that_would_say_is_named(claim, named):
    (fact,) = verify(claim)
    assert all(word in fact.what_would_verify for word in named), fact.what_would_verify


def scored(*evidence, start=70, failed=(), **settings):
    """An advantage that rests on the evidence, and a link of its own that cites none."""
    text, knowledge, settings = " ".join(evidence), company(failed=failed), Settings(**settings)
    found = extract_statement(text, knowledge, new_run(text), settings)
    evaluation = RuleEvaluation(
        applied_rules=[],
        results=[],
        confidence=start,
        confidence_adjustments=[],
        overall_reasoning="",
    )
    both = {"claim": "Its batteries lock customers in.", "rule_evaluation": evaluation}
    cited = [fact.id for fact in found.claims]
    resting = [
        Advantage(id=90, claim_type="competitive_advantage", supported_by_facts=cited, **both),
        Link(id=91, claim_type="cagr_connection", source_advantage=90, **both),
        Link(id=92, claim_type="cagr_connection", supported_by_facts=cited, **both),
    ]
    claims = found.model_copy(update={"claims": [*found.claims, *resting]})
    return check_facts(claims, knowledge, settings)


@pytest.mark.parametrize(
    ("evidence", "start", "adjustments"),
    [
        ([TRUE], 70, []),
        ([FALSE], 70, [("contradicted", -60)]),
        ([TRUE, FALSE], 90, [("contradicted", -80)]),
        ([NEAR_MISS], 70, [("contradicted", -60)]),
        ([UNDISCLOSED], 70, [("unverifiable", -10)]),
        ([RIVALS], 70, [("unverifiable", -10)]),
        ([UNDISCLOSED, RIVALS], 70, [("unverifiable", -20)]),
        ([UNDISCLOSED, UNDISCLOSED.replace("93", "91"), RIVALS], 70, [("unverifiable", -20)]),
        ([UNDISCLOSED, RIVALS], 20, [("unverifiable", -10)]),
        ([FALSE, UNDISCLOSED], 70, [("unverifiable", -10), ("contradicted", -50)]),
        ([NOT_COVERED], 70, []),
        ([FORECAST], 70, []),
        ([VAGUE], 70, []),
    ],
)
def test_only_the_claims_that_cite_a_fact_feel_its_verdict(evidence, start, adjustments):
    checked = scored(*evidence, start=start)
    (advantage,), (bystander, citing) = checked.advantages, checked.links
    for evaluation in (advantage.rule_evaluation, citing.rule_evaluation):
        assert [(a.source, a.delta) for a in evaluation.confidence_adjustments] == adjustments
        assert evaluation.confidence == start + sum(delta for _, delta in adjustments)
        assert evaluation.confidence_before_facts == start
    assert bystander.rule_evaluation.confidence == start


@pytest.mark.parametrize(("claim", "score"), [(NEAR_MISS, 70), (FALSE, 10)])
def test_a_team_may_spare_near_misses_and_nothing_else(claim, score):
    checked = scored(claim, spare_near_misses=True)
    expect(checked.facts, "contradicted")
    assert checked.advantages[0].rule_evaluation.confidence == score


def test_a_source_that_failed_is_named_and_costs_the_author_nothing():
    checked = scored(TRUE, UNDISCLOSED, NOT_COVERED, failed=["10-K of 2020-02-20"])
    expect(checked.facts, "verified source_failed source_failed")
    assert "10-K of 2020-02-20" in checked.facts[1].what_would_verify
    assert checked.advantages[0].rule_evaluation.confidence == 70


@pytest.mark.parametrize(
    ("scanned", "expected"),
    [({2}, "wrong_value verified ambiguous"), ({1, 2}, "ambiguous verified ambiguous")],
)
def test_a_figure_on_a_scanned_page_is_never_contradicted(scanned, expected):
    text = f"{FALSE}\n\n{TRUE} Operating income was $887 million in 2024."
    report = replace(
        read_document("note.txt", text.encode()),
        page_turns=((0, 1), (text.index(TRUE), 2)),
        scanned_pages=frozenset(scanned),
    )
    knowledge, settings = company(), Settings()
    found = extract_claims(report, knowledge, new_run(text), settings)
    facts = check_facts(RuledClaims(**dict(found)), knowledge, settings).facts
    expect(facts, expected)
    assert facts[-1].confidence_impact == "none"
    assert "867" in facts[-1].evidence[0].quote


def test_each_figure_is_a_fact_as_typed_with_its_reading_and_its_filed_row():
    claim = "In 2024 EMEA revenue rose ２２．９％ to $1,385m from $1,127m."
    facts = verify(claim)
    expect(facts, "verified verified verified")
    assert [fact.stated for fact in facts] == ["２２．９％", "$1,385m", "$1,127m"]
    assert all(fact.source.quote == claim for fact in facts)
    assert all(claim.startswith(fact.stated, fact.stated_at) for fact in facts)

    reading, evidence = facts[1].reading, facts[1].evidence[0]
    assert (reading.scope, reading.period, reading.value) == ("EMEA", "FY2024", "1385000000")
    assert "revenue" in reading.metric.lower()
    assert (evidence.filing, evidence.value) == ("10-K-2024-12-31.htm", "$1,385 million")
    assert evidence.quote == "EMEA | 1,385 | 1,127 | 1,002"
    assert "Item 8" in evidence.section
    assert "2024" in evidence.headers
    assert "millions" in evidence.unit
