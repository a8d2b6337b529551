import pytest

from moatcheck.errors import OutsideServiceError
from moatcheck.service import api
from moatcheck.settings import Settings

NOTE = api.Upload("note.md", b"# Acme Anvil (ACME)\n\nRevenue was $120 million in 2024.\n")
REFUSED = (403, b"<html>Request Rate Threshold Exceeded</html>", {})


@pytest.fixture
def newer(edgar):
    edgar.file("10-K", "2024-02-20", "2023-12-31")
    return edgar.file(
        "10-K", "2025-02-20", "2024-12-31", main=edgar.report("10-K", "2024-12-31", 120)
    )


def test_a_refused_10k_is_source_failed_and_the_next_check_fetches_it(edgar, newer):
    edgar.faults[newer] = [REFUSED]
    first = api.check(NOTE, ticker="ACME")
    assert [fact.unverifiable_reason for fact in first.claims.facts] == ["source_failed"]
    assert any(newer in warning for warning in first.run.warnings)

    second = api.check(NOTE, ticker="ACME")
    assert [fact.verification_status for fact in second.claims.facts] == ["verified"]
    assert edgar.asked_for("Archives") == 3


def test_the_date_of_the_check_chooses_the_filings(edgar, newer):
    api.verify("Revenue was $100 million in 2023.", ticker="ACME", as_of="2024-06-30")
    assert (edgar.asked_for("Archives"), edgar.asked_for(newer)) == (1, 0)


@pytest.mark.parametrize("refused", ["tickers", "submissions"])
def test_edgars_failure_stops_a_check_only_if_there_is_no_filing(edgar, newer, refused):
    edgar.faults[refused] = [REFUSED]
    with pytest.raises(OutsideServiceError, match="ten minutes"):
        api.check(NOTE, ticker="ACME")
    api.fetch_filings("ACME")
    edgar.faults[refused] = [REFUSED]
    result = api.check(NOTE, ticker="ACME")
    assert [fact.verification_status for fact in result.claims.facts] == ["verified"]
    assert any("ten minutes" in warning for warning in result.run.warnings)


def test_nothing_is_fetched_without_an_identity_or_for_filings_given_without_a_ticker(edgar, newer):
    filing = api.Upload("10-K.htm", edgar.report("10-K", "2024-12-31", 120).encode())
    api.check(NOTE, filings=filing)
    api.check(NOTE, ticker="ACME", settings=Settings(edgar_identity=""))
    assert not edgar.requests
