"""`check --research`."""

import json

import pytest

from moatcheck.service import api
from moatcheck.service.checking import DEMO
from moatcheck.service.cli import main

from .mock_web import Reply

REPORT = """# Tarnwick, 1 March 2025

## Competitive advantages

Tarnwick's scale is a durable competitive advantage, because no rival can match its costs.
Marlow's revenue was $420 million in 2024.
"""
RIGHT = "Marlow's revenue was $420 million in 2024."
WRONG = "Marlow's revenue was $530 million in 2024."


@pytest.fixture
def check(tmp_path):
    def checked(text=REPORT, **documents):
        folder = tmp_path / "sources"
        folder.mkdir(exist_ok=True)
        (folder / "note.md").write_text(text)
        for name, content in documents.items():
            (folder / f"{name}.txt").write_text(content)
        options = api.ResearchOptions(sources=folder)
        return api.check(folder / "note.md", filings=DEMO / "10-K.htm", research=options)

    return checked


def command(tmp_path, capsys, text, *arguments):
    (tmp_path / "note.md").write_text(text)
    with pytest.raises(SystemExit) as end:
        main(["check", *map(str, (tmp_path / "note.md", *arguments, "--out", tmp_path, "--json"))])
    assert not end.value.code
    return json.loads(capsys.readouterr().out)


def verdicts(claims):
    facts = [claim for claim in claims["claims"] if claim["claim_type"] == "factual_claim"]
    return [fact["unverifiable_reason"] or fact["verification_status"] for fact in facts]


@pytest.mark.parametrize(
    ("documents", "status", "shown", "score_changes"),
    [
        ({}, "unverifiable", [], ["unverifiable"]),
        ({"survey": RIGHT}, "verified", ["secondary"], []),
        ({"forum": RIGHT}, "unverifiable", ["tertiary"], ["unverifiable"]),
        ({"survey": WRONG}, "unverifiable", ["secondary"], ["unverifiable"]),
        ({"transcript": WRONG}, "contradicted", ["primary"], ["contradicted"]),
        ({"transcript": WRONG.replace(" in 2024", "")}, "unverifiable", [], ["unverifiable"]),
        ({"transcript": WRONG.replace("2024", "2023")}, "unverifiable", [], ["unverifiable"]),
        (
            {"transcript": WRONG, "survey": RIGHT},
            "unverifiable",
            ["secondary", "primary"],
            ["unverifiable"],
        ),
        (
            {"survey": "Orvane passed Marlow with revenue of $420 million in 2024."},
            "unverifiable",
            [],
            ["unverifiable"],
        ),
    ],
    ids=["itself", "agrees", "forum", "estimate", "refuted", "undated", "year", "split", "whose"],
)
def test_a_sources_tier_decides_what_it_can_settle(check, documents, status, shown, score_changes):
    result = check(**documents)
    [fact], [advantage] = result.claims.facts, result.claims.advantages
    assert (fact.verification_status, [e.tier for e in fact.evidence]) == (status, shown)
    assert fact.filed_value == ("$530 million" if status == "contradicted" else None)
    changes = [change.source for change in advantage.rule_evaluation.confidence_adjustments]
    assert [source for source in changes if source != "pattern"] == score_changes
    assert all(tier in result.report.markdown for tier in shown)
    assert (result.report.mismatches, result.run.queries) == ([], [])


CALL = "Welcome to Tarnwick Supply's {} earnings call. {}"


@pytest.mark.parametrize(
    ("quarter", "said", "status"),
    [
        ("first quarter 2025", "Net sales were $347.2 million.", "verified"),
        ("second quarter 2025", "Net sales were $347.2 million.", "unverifiable"),
        ("first quarter 2025", "Net sales were $98.1 million.", "unverifiable"),
        ("first quarter 2025", "We are on track for net sales of $347.2 million.", "unverifiable"),
        ("fourth quarter 2024", "We see net sales of $347.2 million in Q1 2025.", "unverifiable"),
    ],
    ids=["result", "later", "maybe a segment", "plan", "guidance"],
)
def test_a_quarter_that_is_not_loaded_is_verified_only_by_its_result(check, quarter, said, status):
    report = "# Tarnwick, 1 September 2025\n\nNet sales were $347.2 million in Q1 2025."
    [fact] = check(report, transcript=CALL.format(quarter, said)).claims.facts
    assert fact.verification_status == status
    assert (
        fact.decided_by
        if status == "verified"
        else fact.unverifiable_reason == "period_not_covered"
    )


def test_a_source_never_overrules_a_filing(check):
    wrong = "Net sales were $1.48 billion in 2024."
    [fact] = check(f"# Tarnwick\n\n{wrong}", transcript=wrong).claims.facts
    assert fact.verification_status == "contradicted"
    assert not any(evidence.tier for evidence in fact.evidence)


def test_only_short_queries_leave_and_the_run_lists_them(tmp_path, capsys, web):
    web.texts = [("Marlow's year", RIGHT)]
    online = ("--research", "--web", "--allow-private", web.host)
    claims = command(tmp_path, capsys, REPORT, "--filing", DEMO / "10-K.htm", *online)
    sent = {seen.query["q"] for seen in web.requests_to("searxng")}
    assert sent == {query["query"] for query in claims["run"]["queries"]}
    assert {word for query in sent for word in query.split()} == {"Marlow", "revenue", "2024"}
    assert "Query sent: Marlow revenue 2024" in (tmp_path / "report.md").read_text()
    assert claims["claims"][-1]["evidence"][0]["quote"] == RIGHT


def test_a_web_that_fails_is_a_warning_and_changes_no_verdict(tmp_path, capsys, web):
    web.broken["searxng"] = Reply(status=429)
    claims = command(tmp_path, capsys, REPORT, "--filing", DEMO / "10-K.htm", "--research", "--web")
    assert verdicts(claims) == ["other_company"]
    assert "HTTP 429" in " ".join(claims["run"]["warnings"])


def test_the_web_needs_research(capsys, web):
    with pytest.raises(SystemExit) as end:
        main(["check", str(DEMO / "report.md"), "--web"])
    assert (end.value.code, web.seen) == (2, [])
    assert "Add --research" in capsys.readouterr().err


def test_a_rivals_figure_is_checked_against_its_own_filing(tmp_path, capsys):
    page = (DEMO / "10-K.htm").read_bytes().replace(b"Tarnwick Supply", b"Corvane")
    page = page.replace(b"TRNW", b"CRVN").replace(b"9999901", b"9999902")
    # Its own buybacks differ, so a verdict from the wrong company's filing would show.
    (tmp_path / "rival.htm").write_bytes(page.replace(b"96,000", b"47,000"))
    api.add_filings([DEMO / "10-K.htm", tmp_path / "rival.htm"], index=False)
    report = (
        "# Tarnwick (TRNW)\n\nCorvane spent $47 million on share repurchases in 2024.\n\n"
        "Corvane spent $74 million on share repurchases in 2024."
    )
    assert verdicts(command(tmp_path, capsys, report)) == ["ambiguous"] * 2
    assert verdicts(command(tmp_path, capsys, report, "--research")) == ["verified", "contradicted"]
