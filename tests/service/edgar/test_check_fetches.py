import pytest

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.edgar import ListedCompany
from moatcheck.kb.figures.table import FactTable, table_memory
from moatcheck.service import api
from moatcheck.service.checking.rivals import listed_as
from moatcheck.settings import Settings

NOTE = api.Upload("note.md", b"# Acme Anvil (ACME)\n\nRevenue was $120 million in 2024.\n")
REFUSED = (403, b"", {})
BLOCKED = (403, b"<html>Request Rate Threshold Exceeded</html>", {})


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
    assert edgar.asked_for("Archives") == 2


def test_a_later_process_does_not_read_the_fetched_filings_again(edgar, newer, monkeypatch):
    claim = "Revenue was $120 million in 2024."
    table_memory.clear()
    first = api.verify(claim, ticker="ACME")
    table_memory.clear()
    monkeypatch.delattr(FactTable, "read_lines")
    assert api.verify(claim, ticker="ACME").facts == first.facts


def test_no_table_stays_in_memory_once_a_fetch_has_outdated_it(edgar, newer):
    table_memory.clear()
    api.verify("Revenue was $100 million in 2023.", ticker="ACME")
    assert [len(table.filings) for table in table_memory.values()] == [2]


def test_the_date_of_the_check_chooses_the_filings(edgar, newer):
    api.verify("Revenue was $100 million in 2023.", ticker="ACME", as_of="2024-06-30")
    assert (edgar.asked_for("Archives"), edgar.asked_for(newer)) == (1, 0)


@pytest.mark.parametrize("refused", ["tickers", "submissions"])
def test_a_check_goes_on_without_filings_and_says_when_to_try_again(edgar, newer, refused):
    edgar.faults[refused] = [BLOCKED]
    result = api.check(NOTE, ticker="ACME")
    assert [fact.unverifiable_reason for fact in result.claims.facts] == ["source_failed"]
    assert result.run.warnings[0].startswith("No figure was checked")
    assert "ten minutes" in result.run.warnings[1]
    with pytest.raises(OutsideServiceError, match="ten minutes"):
        api.verify("Revenue was $120 million in 2024.", ticker="ACME")


def statuses(claims):
    return [fact.unverifiable_reason or fact.verification_status for fact in claims.facts]


def test_a_document_that_fails_hides_nothing_that_company_facts_settle(edgar, newer):
    edgar.facts({2014: 61, 2015: 72, 2024: 120})
    edgar.faults[newer] = [REFUSED] * 2
    for figure, verdict in (("72", "verified"), ("79", "contradicted")):
        checked = api.verify(f"Revenue was ${figure} million in 2015.", ticker="ACME")
        assert statuses(checked) == [verdict]
        assert newer in checked.run.warnings[0]


def release(year, quarter, adjusted):
    end = {"First": "March 31", "Second": "June 30"}[quarter]
    return (
        f"<html><body><p>Acme Anvil Corp Reports {quarter} Quarter {year} Results</p>"
        f"<p>(in millions)</p><table><tr><td></td><td>Three months ended {end}, {year}</td></tr>"
        f"<tr><td>Adjusted operating income</td><td>${adjusted}</td></tr></table></body></html>"
    )


def test_documents_are_fetched_only_for_what_company_facts_lack(edgar):
    edgar.facts({year: year - 1950 for year in range(2014, 2025)})
    reports, releases = {}, {}
    for year in range(2014, 2025):
        reports[year] = edgar.file("10-K", f"{year + 1}-02-20", f"{year}-12-31")
        edgar.file("10-Q", f"{year}-08-01", f"{year}-06-30")
        for quarter, filed in (("First", f"{year}-04-20"), ("Second", f"{year}-07-20")):
            exhibits = [("EX-99.1", "release.htm", release(year, quarter, 17.3))]
            releases[year, quarter] = edgar.file(
                "8-K", filed, filed, "2.02", "<p>8-K</p>", exhibits
            )
    note = (
        b"# Acme Anvil (ACME)\n\nRevenue was $65 million in 2015.\n\n"
        b"Adjusted operating income was $17.3 million in Q2 2017.\n"
    )
    result = api.check(api.Upload("note.md", note))
    assert statuses(result.claims) == ["verified", "verified"]
    asked = {row[0] for row in edgar.rows if edgar.asked_for(row[0])}
    assert asked == {reports[2024], releases[2017, "Second"]}


def test_downloads_stop_at_the_limit_and_the_next_check_goes_on(edgar, newer, monkeypatch):
    monkeypatch.setattr("moatcheck.service.checking.from_edgar.MOST_BYTES", 1_000)
    claim = "Revenue was $100 million in 2023."
    assert "Check again" in api.verify(claim, ticker="ACME").run.warnings[0]
    assert statuses(api.verify(claim, ticker="ACME")) == ["verified"]


def test_another_companys_facts_are_refused(edgar, newer):
    facts = api.Upload("acme.json", edgar.facts({2024: 7}, 43, "Acme Airlines"))
    with pytest.raises(InputError, match=r"Acme Airlines \(CIK 0000000043\), not of ACME"):
        api.check(NOTE, ticker="ACME", filings=facts)
    assert not api.list_filings()


RIVAL = api.Upload(
    "note.md",
    b"# Acme Anvil (ACME)\n\nRival Boltworks reported revenue of $310 million in 2023.\n\n"
    b"Rival Boltworks reported revenue of $390 million in 2024.\n",
)


def test_a_rival_is_named_to_the_sec_only_if_the_user_allows_it(edgar, newer):
    edgar.companies.append([43, "BOLTWORKS INC /DE/", "BLTW", "NYSE"])
    edgar.facts({2023: 310, 2024: 342}, 43, "Boltworks Inc")
    result = api.check(RIVAL)
    assert statuses(result.claims) == ["other_company", "other_company"]
    assert not edgar.asked_for("CIK0000000043")
    assert "Figures of other companies (Boltworks) were not checked" in result.report.markdown

    result = api.check(RIVAL, settings=Settings(edgar_rivals=True))
    assert statuses(result.claims) == ["verified", "contradicted"]
    assert [query.query for query in result.run.queries] == ["BOLTWORKS INC /DE/ (CIK 43)"]
    assert "Figures of other companies" not in result.report.markdown


@pytest.mark.parametrize(
    ("written", "sentence", "ticker"),
    [
        ("Bolt's", "", "BLT"),
        ("Orchard", "", "ORC"),
        ("AMT", "", "AMT"),
        ("ZAP", "A rival (NYSE: ZAP) grew.", "ZAP"),
        ("ZAP", "ZAP grew.", None),
        ("Delta", "", None),
        ("Zebra", "", None),
        ("Nobody", "", None),
    ],
)
def test_a_rival_must_be_named_beyond_doubt(written, sentence, ticker):
    names = {"BLT": "BOLTS COMPANIES INC", "ORC": "Orchard Wholesale Corp"}
    names |= {"AMT": "Advanced Metal Tools Inc", "ZAP": "Zebra Casinos Corp"}
    names |= {"DLA": "Delta Systems Inc", "DLB": "Delta Holdings Ltd"}
    companies = [ListedCompany(symbol, name, symbol) for symbol, name in names.items()]
    found = listed_as(written, sentence, companies)
    assert (found and found.ticker) == ticker


def test_nothing_is_fetched_without_an_identity_or_for_filings_given_without_a_ticker(edgar, newer):
    filing = api.Upload("10-K.htm", edgar.report("10-K", "2024-12-31", 120).encode())
    api.check(NOTE, filings=filing)
    api.check(NOTE, ticker="ACME", settings=Settings(edgar_identity=""))
    assert not edgar.requests
