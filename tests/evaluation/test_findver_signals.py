from datetime import UTC, date, datetime

import pytest

from moatcheck.evaluation.findver.signals import signals_of
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.parse import parse_parts
from moatcheck.pipeline.check_facts import check_facts
from moatcheck.pipeline.extract import extract_statement
from moatcheck.schemas.run import Run
from moatcheck.settings import Settings

FILING = parse_parts(
    "TRNW-10-K.json",
    [
        "Annual report on Form 10-K for the fiscal year ended December 31, 2023.",
        "Consolidated Statements of Income (in thousands)\n"
        "| | Year ended December 31, 2023 | Year ended December 31, 2022 |\n|---|---|---|\n"
        "| Net sales | $ 184,250 | $ 167,040 |\n| Net income | 21,340 | 23,910 |",
        "Net sales increased 10.3% in 2023. Our auditor has served since 2008.",
        "We recorded a non-cash impairment charge. The term loan is unsecured. We do not pay "
        "dividends. We depend on shipyards. The grant is used solely for training apprentices.",
    ],
)
RUN = Run(
    id="test",
    started_at=datetime.now(UTC),
    language="en",
    as_of=date(2024, 2, 20),
    rulebook_version="",
)


def raised(claim):
    settings = Settings()
    knowledge = CompanyKnowledge("TRNW", [FILING], settings)
    facts = []
    if any(mark in claim for mark in "$%"):
        found = extract_statement(claim, knowledge, RUN, settings)
        facts = check_facts(found, knowledge, settings).facts
    signals = signals_of(claim, facts, FILING.passages, FILING)
    return {name for name, value in signals.items() if value > 0.5}


@pytest.mark.parametrize(
    ("signal", "true", "false"),
    [
        ("unsupported", "Net sales grew 10.30% in 2023.", "Net sales grew 10.31% in 2023."),
        ("unsupported", "Net income was 11.58% of net sales.", "Net income was 11.85% of sales."),
        (
            "contradicted",
            "Net income was $21,340 in 2023.",
            "Net income was $21.3 billion in 2023.",
        ),
        ("stray_label", "The auditor has served since 2008.", "The auditor has served since 2012."),
        ("opposed", "Net income fell.", "Net income rose."),
        ("opposed", "The term loan is not secured.", "Net sales decreased."),
        ("negated", "The term loan is unsecured.", "The term loan is secured."),
        ("negated", "It took a non-cash impairment charge.", "It took a cash impairment charge."),
        ("negated", "It does not pay dividends.", "It pays dividends."),
        ("denying", "It pays no dividends.", "It does not depend on shipyards."),
        ("sweeping", "The grant is solely for training.", "It depends entirely on shipyards."),
    ],
)
def test_a_signal_tells_a_false_claim_from_a_true_one(signal, true, false):
    assert raised(true) <= {"supported"}
    assert signal in raised(false)


@pytest.mark.parametrize("figure", ["$0", "0%", "$0.0000001", f"${'9' * 40}", "-100%", "1e9%"])
def test_an_extreme_figure_is_never_supported(figure):
    assert "supported" not in raised(f"Net income was {figure} in 2023.")
