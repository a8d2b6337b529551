"""A simulated reviewer, whose taste is not the rulebook's, reviews one company at a time."""

from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

import pytest
import yaml

from moatcheck.pipeline.apply_rules import apply_rules
from moatcheck.pipeline.verify_claims import verify_claims
from moatcheck.pipeline.write_report import write_report
from moatcheck.schemas.stages import CheckedClaims, ExtractedClaims
from moatcheck.service import api
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.settings import Settings

SAMPLE = Path(__file__).parents[2] / "samples" / "advantages-by-kind.yaml"
NOTES = yaml.safe_load(SAMPLE.read_text("utf-8"))
REVIEWED, UNSEEN = list(NOTES)[:5], list(NOTES)[5:]
TASTE = {"brand": 90, "lock-in": 70, "scale": 10, "patents": 10, "culture": 70}


@pytest.fixture
def judged(checked_claims):
    def judge(company):
        settings = Settings()
        rulebook = current_rulebook(settings)
        claims = [
            {
                "id": id,
                "claim_type": "competitive_advantage",
                "claim": text,
                "source": {"quote": text},
            }
            for id, text in enumerate(NOTES[company].values(), 1)
        ]
        run = checked_claims().run.model_copy(update={"id": company})
        extracted = ExtractedClaims(
            ticker=company[:4].upper(),
            company=company,
            report_source="a.md",
            run=run,
            claims=claims,
        )
        ruled = apply_rules(extracted, rulebook, settings)
        return verify_claims(CheckedClaims(**dict(ruled)), rulebook, settings)

    return judge


@pytest.fixture
def review(judged, keep_run):
    def approve_scores(company):
        keep_run(judged(company))
        for id, kind in enumerate(NOTES[company], 1):
            api.submit_feedback(company, id, reviewer="simulated", score=TASTE[kind])
        api.approve_feedback(None, by="simulated")

    return approve_scores


def test_the_error_on_unseen_companies_falls_as_feedback_is_approved(judged, review):
    def error():
        return mean(
            abs(advantage.rule_evaluation.confidence - TASTE[kind])
            for company in UNSEEN
            for advantage, kind in zip(judged(company).advantages, NOTES[company], strict=True)
        )

    errors = [error()]
    for company in REVIEWED:
        review(company)
        errors.append(error())
    print("Mean absolute error after each company:", [round(each, 1) for each in errors])
    assert errors[0] > errors[1] > errors[3] >= errors[5]
    assert errors[5] < errors[0] / 2

    agreement = api.feedback_agreement()
    first, last = agreement.points[:5], agreement.points[-5:]
    assert all(point.with_feedback == point.rules_alone for point in first)
    assert (
        sum(abs(p.with_feedback - p.reviewer) - abs(p.rules_alone - p.reviewer) for p in last) < 0
    )
    lines = ElementTree.fromstring(agreement.svg).findall("{*}polyline")
    assert [len(line.get("points").split()) for line in lines] == [25, 25, 25]

    api.revoke_feedback([entry.id for entry in api.list_feedback()], by="simulated")
    assert error() == errors[0]


def test_themes_appear_at_five_tickers_and_reach_reports_once_confirmed(judged, review):
    for company in REVIEWED:
        assert api.feedback_themes().themes == []
        review(company)
    kind_of = {text: kind for note in NOTES.values() for kind, text in note.items()}
    themes = api.feedback_themes().themes
    kinds = [{kind_of[member.quote] for member in theme.members} for theme in themes]
    assert sorted(map(sorted, kinds)) == [[kind] for kind in sorted(TASTE)]
    assert not any(advantage.category for advantage in judged(UNSEEN[0]).advantages)

    patents = themes[kinds.index({"patents"})]
    api.confirm_theme(patents.number, name="Legal shield")
    claims = judged(UNSEEN[0])
    assert {kind_of[a.claim]: a.category for a in claims.advantages if a.category} == {
        "patents": "Legal shield"
    }
    assert "Legal shield" in write_report(claims).markdown
    assert [t.name for t in api.feedback_themes().themes if t.confirmed] == ["Legal shield"]

    api.remove_category("Legal shield")
    assert not any(advantage.category for advantage in judged(UNSEEN[0]).advantages)
