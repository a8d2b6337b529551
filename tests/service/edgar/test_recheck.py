import json

import pytest

from moatcheck.schemas.figures import Evidence, FiledPoint
from moatcheck.service import api
from moatcheck.service.coverage import figure_changes

NOTE = api.Upload(
    "note.md",
    b"# Acme Anvil (ACME)\n\n15 January 2025.\n\nRevenue was $100 million in 2023.\n\n"
    b"Revenue was $130 million in 2024.\n\nTotal assets were $900 million at the end of 2024.\n",
)
REFUSED = (404, b"<html>Not Found</html>", {})


@pytest.fixture
def newer(edgar):
    """The 10-K for 2024, which is filed after the note has been checked."""
    edgar.file("10-K", "2024-02-20", "2023-12-31")
    api.check(NOTE, ticker="ACME")
    main = edgar.report("10-K", "2024-12-31", 120)
    return edgar.file("10-K", "2025-02-20", "2024-12-31", main=main)


def test_only_what_a_new_filing_settles_is_listed_and_only_once(newer, moatcheck):
    outcome = moatcheck("recheck", "--strict", "--json")
    (company,) = json.loads(outcome.out)
    assert [(c["kind"], c["was"], c["stated"], c["filed"]) for c in company["changes"]] == [
        ("contradicted", "unverifiable", "$130 million", "$120 million"),
        ("verified", "unverifiable", "$900 million", "$900 million"),
    ]
    assert outcome.status == 1
    assert str(api.get_run(company["run"]).claims.run.as_of) == "2025-01-15"
    again = moatcheck("recheck", "acme", "--strict")
    assert (again.status, again.out, len(api.list_runs())) == (0, "Nothing has changed.\n", 2)
    assert "BETA: has no checked report" in moatcheck("recheck", "BETA").err


def test_edgars_failure_is_never_told_as_no_change(edgar, newer, moatcheck):
    edgar.faults[newer] = [REFUSED] * 10
    refused = moatcheck("recheck")
    assert (refused.status, refused.out, newer in refused.err) == (3, "", True)
    edgar.faults.clear()
    assert "$120 million" in moatcheck("recheck").out


def test_an_outcome_or_a_newer_value_is_news_only_the_first_time(checked_claims):
    earlier = checked_claims().facts[:3]
    outcome = Evidence(
        filing="10-K", quote="Sales | 9", value="$9", period="FY2025", role="outcome"
    )
    newer = FiledPoint(period="Q1 FY2026", end="2026-03-31", value="1500")
    news = [
        {"evidence": [outcome]},
        {"overtaken_by": newer},
        {"evidence": [outcome], "missed": True},
    ]
    later = [fact.model_copy(update=each) for fact, each in zip(earlier, news, strict=True)]
    assert [(change.kind, change.period) for change in figure_changes(earlier, later)] == [
        ("missed", "FY2025"),
        ("overtaken", "Q1 FY2026"),
        ("reported", "FY2025"),
    ]
    assert figure_changes(later, later) == []
