"""Company facts as a file, and a check with no filing. EDGAR only writes the files here."""

import gzip

import pytest
from lxml import html

from moatcheck.errors import InputError
from moatcheck.service import api, jobs
from moatcheck.service.batches.folder import folder_rows


@pytest.fixture
def facts(edgar, monkeypatch):
    monkeypatch.delenv("MOATCHECK_EDGAR_IDENTITY")
    return lambda *args: api.Upload("facts.json.gz", gzip.compress(edgar.facts(*args)))


def add(upload, ticker="ACME", **options):
    return api.add_filings(upload, ticker=ticker, index=False, **options)[0]


def years():
    return [filing.period_end.year for filing in api.list_filings()]


def test_newer_facts_replace_older_ones_and_never_the_reverse(facts):
    older, newer = facts({2023: 100}), facts({2023: 100, 2024: 120})
    add(older), add(newer, ticker=None)
    assert years() == [2024]
    assert not add(older).new
    assert years() == [2024]


def test_facts_that_lack_some_of_the_stored_years_replace_nothing(facts):
    add(facts({2022: 90, 2023: 100})), add(facts({2023: 100, 2024: 120}))
    assert years() == [2023, 2024]


def test_a_refused_file_leaves_the_stored_facts(facts):
    add(facts({2023: 100}))
    with pytest.raises(InputError, match="cut off"):
        add([facts({2023: 100, 2024: 120}), api.Upload("b.json", b'{"cik": 4')])
    with pytest.raises(InputError, match="Acme Airlines"):
        add(facts({2024: 7}, 43, "Acme Airlines"))
    assert years() == [2023]


def test_facts_whose_name_is_nothing_like_the_ticker_need_their_cik(facts):
    with pytest.raises(InputError, match="--ticker ZIP --cik 42"):
        add(facts({2023: 100}), "ZIP")
    assert add(facts({2023: 100}), "ZIP", cik=42).new


def test_or_a_title_that_names_the_company(facts):
    claim = "Acme Anvil had revenue of $100 million in 2023."
    checked = api.verify(claim, ticker="ZIP", filings=facts({2023: 100}))
    assert [fact.verification_status for fact in checked.facts] == ["verified"]


def test_with_no_filing_a_report_is_scored_and_says_that_no_figure_was_checked(demo_report):
    result = api.check(demo_report, language="ja")
    assert result.claims.advantages
    assert {fact.verification_status for fact in result.claims.facts} == {"unverifiable"}
    assert "数値は1件も照合していません" in result.report.markdown
    assert not any(a.rule_evaluation.confidence_adjustments for a in result.claims.advantages)


def test_in_a_folder_of_reports_company_facts_are_a_filing(edgar, tmp_path):
    folder = tmp_path / "notes" / "ACME"
    folder.mkdir(parents=True)
    (folder / "note.md").write_text("Revenue was $100 million in 2023.")
    (folder / "facts.json").write_bytes(edgar.facts({2023: 100}))
    (folder / "settings.json").write_text("{}")
    found = folder_rows(folder.parent, tmp_path / "out")
    assert ([path.name for path, _ in found.filings], len(found.rows)) == (["facts.json"], 1)


def test_a_fall_is_drawn_below_zero(facts):
    note = api.Upload("note.md", b"# Acme Anvil (ACME)\n\nRevenue fell 26.5% in fiscal 2023.\n")
    result = api.check(note, filings=facts({2020: 70, 2021: 84, 2022: 100, 2023: 80, 2024: 91}))
    (svg,) = html.document_fromstring(result.report.html).xpath("//figure/svg")
    (bar,) = svg.xpath("rect[@class='cited']")
    assert bar.findtext("title") == "FY2023 −20.0%"
    assert float(svg.find("circle").get("cy")) > float(bar.get("y")) + float(bar.get("height"))


def test_the_service_queues_compressed_facts_as_a_filing_and_not_as_a_report(facts):
    upload = facts({2023: 100})
    job = jobs.submit_check(api.Upload("note.md", b"Revenue rose."), filings=[upload])
    assert job.status == "queued"
    with pytest.raises(InputError, match="compressed archive"):
        jobs.submit_check(upload)
