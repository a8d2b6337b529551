import json
import time
from datetime import date
from decimal import Decimal
from types import SimpleNamespace

import pytest

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.edgar import transport
from moatcheck.service import api
from moatcheck.service.cli import main
from moatcheck.service.filings.stored import company_knowledge
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.files import get_file

UNDECLARED = b"<html><h1>Your Request Originates from an Undeclared Automated Tool</h1></html>"
BLOCKED = b"<html><title>SEC.gov | Request Rate Threshold Exceeded</title></html>"
RELEASE = (
    "<html><body><p>Acme Anvil Corp Reports First Quarter 2025 Results</p><table><tr><td></td>"
    "<td>2025</td></tr><tr><td>Revenue</td><td>$31</td></tr></table></body></html>"
)
NOTICE = "<html><body><p>Acme Anvil Corp announced its results and a dividend.</p></body></html>"


def annual(edgar, year, **options):
    return edgar.file("10-K", f"{year + 1}-02-20", f"{year}-12-31", **options)


def stored():
    return sorted(filing.name for filing in api.list_filings())


def fetch(ticker="ACME", **options):
    (result,) = api.fetch_filings(ticker, **options)
    return result


def test_it_fetches_two_annual_reports_and_what_bears_on_figures_since(edgar):
    annual(edgar, 2022), annual(edgar, 2023), annual(edgar, 2024)
    edgar.file("10-Q", "2023-11-01", "2023-09-30")
    edgar.file("10-Q", "2025-05-01", "2025-03-31")
    edgar.file("10-K/A", "2025-04-10", "2024-12-31")
    edgar.file(
        "8-K", "2025-04-20", "2025-04-20", "2.02,9.01", NOTICE, [("EX-99.1", "a.htm", RELEASE)]
    )
    edgar.file("8-K", "2025-06-01", "2025-06-01", "5.02", NOTICE)
    edgar.file("4", "2025-06-02", "", main=NOTICE)
    assert not fetch("acme us").failed
    assert stored() == [
        "ACME-10-K-2024-02-20.txt",
        "ACME-10-K-2025-02-20.txt",
        "ACME-10-K-A-2025-04-10.txt",
        "ACME-10-Q-2025-05-01.txt",
        "ACME-8-K-2025-04-20.txt",
    ]
    forms = {filing.form for filing in api.list_filings()}
    assert forms == {"10-K", "10-K/A", "10-Q", "earnings release"}
    assert not edgar.asked_for(".txt")
    assert {agent for _, agent, _ in edgar.requests} == {"Test Capital analyst@example.com"}


def test_a_fetched_filing_keeps_its_date_and_link_and_is_not_fetched_twice(edgar):
    accession = annual(edgar, 2024)
    fetch()
    again = fetch()
    assert (again.added, len(again.already_had), edgar.asked_for(accession)) == ([], 1, 1)
    (filing,) = company_knowledge("ACME", Settings()).filings
    assert filing.filed == date(2025, 2, 20)
    assert filing.url == "https://www.sec.gov/Archives/edgar/data/42/000000004225000001/main.htm"


def test_share_classes_are_one_company(edgar):
    annual(edgar, 2024)
    assert [result.ticker for result in api.fetch_filings(["acme.b", "ACME"])] == ["ACME-B"]


def test_older_pages_of_the_list_are_read_only_as_far_as_needed(edgar):
    edgar.page_size = 1
    for year in range(2015, 2025):
        annual(edgar, year)
    fetch(years=2, as_of="2023-06-30")
    assert stored() == ["ACME-10-K-2022-02-20.txt", "ACME-10-K-2023-02-20.txt"]
    assert edgar.asked_for("/submissions/") == 4


def test_a_company_with_no_annual_report_yet_gets_its_quarters(edgar):
    edgar.file("10-Q", "2025-05-01", "2025-03-31")
    assert len(fetch().added) == 1


@pytest.mark.parametrize(
    ("kind", "separately"), [("EX-13", True), ("EX-99.1", True), ("EX-13", False)]
)
def test_the_exhibit_that_holds_the_statements_is_read_as_part_of_the_10k(edgar, kind, separately):
    exhibits = [
        ("EX-10.1", "pay.htm", NOTICE),
        (kind, "annual.htm", f"<html><body>{edgar.statements('Total', 777)}</body></html>"),
        ("GRAPHIC", "logo.jpg", "begin 644 logo.jpg"),
    ]
    main = edgar.report("10-K", "2024-12-31", statements=False)
    accession = annual(edgar, 2024, main=main, exhibits=exhibits, separately=separately)
    fetch()
    (filing,) = company_knowledge("ACME", Settings()).filings
    (revenue,) = (figure for figure in filing.figures if figure.concept == "us-gaap:Revenues")
    assert (revenue.value, revenue.unit) == (Decimal(777_000_000), "money")
    assert (revenue.period.end, revenue.period.months) == (date(2024, 12, 31), 12)
    assert filing.url.endswith(f"/{accession}-index.htm")
    with snapshot(Settings()) as connection:
        assert get_file(connection, filing.id).count(b"<DOCUMENT>") == 2
    assert (edgar.asked_for("pay.htm"), edgar.asked_for(".txt")) == (0, not separately)


@pytest.mark.parametrize(
    ("exhibits", "name"),
    [
        ([("EX-99.1", "a.htm", NOTICE), ("EX-99.2", "b.htm", RELEASE)], "b.htm"),
        ([("EX-99.1", "a.pdf", "begin 644"), ("EX-99", "b.htm", NOTICE)], "b.htm"),
        ([("EX-99.1", "a.htm", '<html><img src="page1.jpg"></html>')], "main.htm"),
        ([], "main.htm"),
    ],
)
def test_the_release_is_found_wherever_the_8k_has_it(edgar, exhibits, name):
    edgar.file("8-K", "2025-04-20", "2025-04-20", "2.02", NOTICE, exhibits)
    (added,) = fetch().added
    assert added.filing.url.endswith(f"/{name}")


@pytest.mark.parametrize(("statements", "downloads"), [(True, 0), (False, 1)])
def test_a_10k_added_by_hand_is_fetched_only_if_it_lacks_its_statements(
    edgar, statements, downloads
):
    accession = annual(edgar, 2024)
    saved = edgar.report("10-K", "2024-12-31", statements=statements) + "<!-- saved -->"
    api.add_filings(api.Upload("mine.htm", saved.encode()), index=False)
    fetch()
    assert edgar.asked_for(accession) == downloads


@pytest.mark.parametrize(
    ("fault", "attempts", "reason"),
    [
        ((403, b"", {}), 1, "HTTP 403"),
        ((503, b"", {}), 3, "HTTP 503"),
        ((200, b"<html>This page is temporarily unavailable.</html>", {}), 3, "another page"),
        ((200, b"", {}), 3, "another page"),
        ((200, b"<html><body><p>Revenue", {}), 3, "only a part"),
        ((200, b"<html></html>", {}), 3, "another page"),
        ((200, b"<html>", {"Content-Length": "9999"}), 3, "connection broke"),
        ("hang up", 3, "connection broke"),
    ],
)
def test_a_refused_download_is_named_not_stored_and_tried_again_next_run(
    edgar, fault, attempts, reason, capsys
):
    annual(edgar, 2023)
    newer = annual(edgar, 2024)
    edgar.faults[newer] = [fault] * attempts
    (failure,) = fetch().failed
    assert failure.name == f"10-K filed 2025-02-20 ({newer})"
    assert reason in failure.reason
    assert edgar.asked_for(newer) == attempts
    assert stored() == ["ACME-10-K-2024-02-20.txt"]
    assert capsys.readouterr().out == ""
    assert [item.filing.name for item in fetch().added] == ["ACME-10-K-2025-02-20.txt"]


def test_a_passing_fault_is_retried_after_the_pause_that_edgar_asks_for(edgar):
    accession = annual(edgar, 2024)
    edgar.faults["tickers"] = [(200, b"<html>Down for maintenance</html>", {})]
    edgar.faults["submissions"] = [(200, {"unexpected": "shape"}, {}), (500, b"", {})]
    edgar.faults[accession] = [(503, b"", {"Retry-After": "1"})]
    assert len(fetch().added) == 1
    assert edgar.requests[-1][2] - edgar.requests[-2][2] >= 1


def test_a_silent_server_is_given_up_on(edgar):
    edgar.faults["tickers"] = ["silence"] * 3
    with pytest.raises(OutsideServiceError, match=r"did not answer within 0\.1 s"):
        fetch(settings=Settings(edgar_timeout=0.1))


def test_a_reply_past_the_size_limit_is_refused(edgar, monkeypatch):
    annual(edgar, 2024)
    monkeypatch.setattr(transport, "MAX_BYTES", 600)
    assert "sent more than" in fetch().failed[0].reason


@pytest.mark.parametrize("block", [(403, BLOCKED, {}), (200, BLOCKED, {}), (429, b"", {})])
def test_a_block_ends_every_request_for_ten_minutes(edgar, block, monkeypatch):
    for year in range(2019, 2025):
        annual(edgar, year)
    edgar.companies.append([43, "Bolt Corp", "BOLT", "NYSE"])
    edgar.faults["Archives"] = [block]
    acme, bolt = api.fetch_filings(["ACME", "BOLT"], years=6)
    assert (len(acme.failed), len(bolt.failed)) == (6, 2)
    assert "Try again in ten minutes, at " in acme.failed[0].reason
    with pytest.raises(OutsideServiceError, match="ten minutes"):
        fetch()
    assert edgar.asked_for("Archives") == 1
    assert "Archives" in edgar.requests[-1][0]

    later = time.time() + 601
    monkeypatch.setattr("moatcheck.kb.edgar.block.time", SimpleNamespace(time=lambda: later))
    assert len(fetch().added) == 2


def test_a_refused_identity_is_not_sent_again(edgar):
    annual(edgar, 2023), annual(edgar, 2024)
    edgar.faults["Archives"] = [(403, UNDECLARED, {})]
    assert ["did not accept the identity" in f.reason for f in fetch().failed] == [True, True]
    assert edgar.asked_for("Archives") == 1


def test_company_facts_are_fetched_again_only_after_a_new_report(edgar):
    annual(edgar, 2023), edgar.facts({2023: 100})
    fetch(), fetch()
    assert edgar.asked_for("companyfacts") == 1
    annual(edgar, 2024), edgar.facts({2023: 100, 2024: 120})
    fetch()
    facts = [filing for filing in api.list_filings() if filing.form == "company facts"]
    assert [filing.period_end for filing in facts] == [date(2024, 12, 31)]


@pytest.mark.parametrize("cause", ["cut off", "empty", "another company"])
def test_bad_company_facts_are_named_and_the_stored_ones_stay(edgar, cause):
    annual(edgar, 2023), edgar.facts({2023: 100})
    before = fetch().added[0].filing.id
    annual(edgar, 2024)
    good, other = edgar.facts({2023: 100, 2024: 120}), edgar.facts({2024: 7}, 43, "Bolt Corp")
    reply = {"cut off": good[:-20], "empty": b"", "another company": other}[cause]
    edgar.faults["companyfacts"] = [(200, reply, {})]
    (failure,) = fetch().failed
    assert cause in failure.reason
    assert [f.id for f in api.list_filings() if f.form == "company facts"] == [before]


def test_a_foreign_filers_annual_report_is_fetched(edgar):
    edgar.file("20-F", "2025-04-02", "2024-12-31")
    assert [item.filing.form for item in fetch().added] == ["20-F"]


def moved(edgar, name="Acme Anvil Corp"):
    annual(edgar, 2023), edgar.facts({2023: 100})
    edgar.cik = 43
    edgar.companies = [[43, name, "ACME", "NYSE"], [44, "Bolt Corp", "BOLT", "NYSE"]]
    edgar.file("8-K12B", "2024-10-01", "2024-10-01", main=NOTICE)
    annual(edgar, 2024), edgar.facts({2024: 120})


def test_a_move_to_a_new_cik_is_told_and_the_earlier_one_can_be_added(edgar):
    moved(edgar)
    (warning,) = fetch().warnings
    assert "place on 2024-10-01" in warning
    assert "fetch ACME --cik" in warning
    with pytest.raises(InputError, match="listed in its own right"):
        fetch(cik=44)
    assert {item.filing.cik for item in fetch(cik="CIK 42").added} == {"0000000042"}
    assert (len(stored()), fetch().warnings) == (4, [])


def test_filings_stored_before_a_move_are_joined_by_the_new_ones(edgar):
    api.add_filings(api.Upload("a.json", edgar.facts({2023: 100})), ticker="ACME", index=False)
    moved(edgar)
    assert "has moved from CIK 42 to 43" in fetch().warnings[0]
    assert len(stored()) == 4


def test_no_more_than_ten_requests_go_out_in_a_second(edgar):
    edgar.page_size = 1
    for day in range(1, 23):
        edgar.file("4", f"2025-01-{day:02}", "", main=NOTICE)
    fetch()
    times = [time for _, _, time in edgar.requests]
    assert len(times) == 24
    assert times[-1] - times[0] >= 1.5


@pytest.mark.parametrize(
    "identity", ["", "Test Capital", "a@example.com", "投資 a@example.com", "A\nB a@example.com"]
)
def test_nothing_is_sent_without_a_name_and_an_email_address(edgar, identity):
    with pytest.raises(InputError, match="MOATCHECK_EDGAR_IDENTITY"):
        fetch(settings=Settings(edgar_identity=identity))
    assert not edgar.requests


def test_one_unknown_ticker_stores_nothing(edgar):
    annual(edgar, 2024)
    with pytest.raises(InputError, match="no company with the ticker NOPE"):
        api.fetch_filings(["ACME", "NOPE"])
    assert not stored()


def test_a_ticker_that_now_belongs_to_another_company_is_refused(edgar):
    annual(edgar, 2024)
    fetch()
    edgar.companies[0][:2] = 43, "Acme Airlines"
    with pytest.raises(InputError, match="ACME is another company"):
        fetch()


def run(*arguments):
    with pytest.raises(SystemExit) as end:
        main(arguments)
    return end.value.code


def test_the_command_exits_with_3_until_everything_is_fetched(edgar, capsys):
    annual(edgar, 2023)
    newer = annual(edgar, 2024)
    edgar.faults[newer] = [(403, b"", {})]
    assert run("filings", "fetch", "ACME") == 3
    output = capsys.readouterr()
    assert "Added ACME 10-K to 2023-12-31" in output.out
    assert newer in output.err
    assert run("filings", "fetch", "ACME", "--json") == 0
    (result,) = json.loads(capsys.readouterr().out)
    assert (len(result["added"]), len(result["already_had"]), result["failed"]) == (1, 1, [])


@pytest.mark.shared_data
def test_edgars_real_ticker_list_and_submission_are_read(edgar, shared):
    real = shared / "data" / "edgar"
    listed = json.loads((real / "company_tickers.json").read_bytes()).values()
    edgar.companies = [[c["cik_str"], c["title"], c["ticker"], "NYSE"] for c in listed]
    edgar.cik = 1847360
    accession = edgar.file("8-K", "2024-12-27", "2024-12-20", "2.02", NOTICE, separately=False)
    submission = (real / "full-submission-8K.txt").read_bytes()
    edgar.files[f"{edgar.folder(accession)}/{accession}.txt"] = submission
    (added,) = fetch("bcow").added
    assert "1895 BANCORP" in added.filing.company.upper()
    assert added.filing.url.endswith("/form8k_122024.htm")
