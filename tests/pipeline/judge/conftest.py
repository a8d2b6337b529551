from datetime import UTC, date, datetime

import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.apply_rules import apply_rules
from moatcheck.pipeline.verify_claims import verify_claims
from moatcheck.schemas.claims import ExtractedAdvantage, ExtractedLink, Source
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import CheckedClaims, ExtractedClaims
from moatcheck.settings import Settings


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    """One workspace for all, so that the knowledge bases are embedded once."""
    return Settings(home=tmp_path_factory.mktemp("judge"))


@pytest.fixture
def ruled(settings):
    """One claim about the invented Tessel, after node 2."""

    def rule(text, evidence="", *, link=False, rulebook=None, **source):
        shared = {"id": 1, "claim": text, "source": Source(quote=text, **source)}
        claim = (
            ExtractedLink(claim_type="cagr_connection", **shared)
            if link
            else ExtractedAdvantage(
                claim_type="competitive_advantage", evidence_from_report=evidence, **shared
            )
        )
        run = Run(
            id="test",
            started_at=datetime(2025, 1, 1, tzinfo=UTC),
            language="en" if text.isascii() else "ja",
            as_of=date(2025, 1, 1),
            rulebook_version="test",
        )
        claims = ExtractedClaims(
            ticker="TSL", company="Tessel Inc.", report_source="note.md", run=run, claims=[claim]
        )
        return CheckedClaims(**dict(apply_rules(claims, rulebook or starter_rulebook(), settings)))

    return rule


@pytest.fixture
def judged(ruled, settings):
    """Its evaluation after node 4."""

    def judge(*texts, rulebook=None, **options):
        claims = ruled(*texts, rulebook=rulebook, **options)
        verified = verify_claims(claims, rulebook or starter_rulebook(), settings)
        return verified.claims[0].rule_evaluation

    return judge
