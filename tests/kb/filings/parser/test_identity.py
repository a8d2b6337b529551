import io
from datetime import date

import pytest
from reportlab.pdfgen.canvas import Canvas

from moatcheck.errors import InputError
from moatcheck.kb.filings.parse import parse_filing, parse_parts
from moatcheck.reading.fiscal import FiscalCalendar, Period

RELEASE = (
    "<html><body><p><b>Larkspur Reports Third Quarter Results</b></p><p>DAYTON, Nov. 21, 2024 "
    "-- Larkspur Tools, Inc. (NYSE: LRKT) today announced results for the 13 weeks ended "
    "November 2, 2024. Sales in fiscal 2024 are ahead of fiscal 2023, which ended February 3, 2024."
    "</p></body></html>"
)


def tagged(write, body="", start="2024-01-29", end="2025-02-02", **fields):
    cover = "".join(
        f'<p><ix:nonNumeric name="dei:{name}" contextRef="own">{value}</ix:nonNumeric></p>'
        for name, values in fields.items()
        for value in values.split("|")
    )
    header = write.header({"own": (start, end, "")})
    return f"<html><body>{header}{cover}{body}</body></html>".encode()


def test_tags_give_the_identity_with_common_stock_first(write):
    data = tagged(
        write,
        DocumentType="10-K/A",
        EntityRegistrantName="Larkspur&#160;Tools",
        EntityCentralIndexKey="12345",
        DocumentFiscalYearFocus="2024",
        Security12bTitle="2.5% Notes due 2031|Common Stock",
        TradingSymbol="LRKT31|LRKT",
    )
    filing = parse_filing("a.htm", data)
    assert (filing.form, filing.company, filing.cik) == ("10-K/A", "Larkspur Tools", "0000012345")
    assert filing.tickers == ("LRKT", "LRKT31")
    assert filing.period == Period(date(2025, 2, 2), 12)
    assert filing.calendar == FiscalCalendar(date(2025, 2, 2), 2024)


@pytest.mark.parametrize(("tag", "written"), [(2025, 2024), (2024, 2025), (2025, 2025)])
def test_the_year_is_numbered_as_the_company_writes_it(write, tag, written):
    body = f"<p>Sales in fiscal {written} exceeded those of fiscal {written - 1}.</p>" * 5
    data = tagged(write, body, DocumentType="10-K", DocumentFiscalYearFocus=str(tag))
    assert parse_filing("a.htm", data).calendar.year == written


def test_a_quarterly_report_covers_three_months_and_knows_its_year_end(write):
    body = "<p>Our last year ended September 28, 2024.</p>"
    filing = parse_filing(
        "a.htm", tagged(write, body, "2024-09-29", "2025-06-28", DocumentType="10-Q")
    )
    assert filing.period == Period(date(2025, 6, 28), 3)
    assert filing.calendar == FiscalCalendar(date(2025, 9, 27), 2025)


def test_a_cover_and_a_signature_give_the_identity_without_tags(write):
    filing = write.parse(
        "<p>It has duly caused this report to be signed on the 3rd day of March, 2025.</p>"
    )
    assert (filing.form, filing.company, filing.tickers) == (
        "10-K",
        "Larkspur Tools, Inc.",
        ("LRKT",),
    )
    assert (filing.period, filing.filed) == (Period(date(2024, 12, 31), 12), date(2025, 3, 3))
    assert not filing.warnings


def test_an_earnings_release_is_known_by_its_headline():
    filing = parse_filing("ex99.htm", RELEASE.encode())
    assert (filing.form, filing.company) == ("earnings release", "Larkspur Tools, Inc.")
    assert (filing.tickers, filing.filed) == (("LRKT",), date(2024, 11, 21))
    assert filing.period == Period(date(2024, 11, 2), 3)
    assert filing.calendar == FiscalCalendar(date(2025, 2, 1), 2024)


def test_an_exhibit_of_statements_is_dated_by_them(write):
    body = "<p>Larkspur Tools, Inc.</p><p>Consolidated Statements of Income</p>" + write.table(
        "| Year ended December 31, 2024 | Year ended December 31, 2023\nSales | $9 | $8"
    )
    filing = parse_filing("ex13.htm", f"<html>{body}</html>".encode())
    assert (filing.form, filing.company) == ("exhibit", "Larkspur Tools, Inc.")
    assert filing.period == Period(date(2024, 12, 31), 12)


REFERS = (
    "<p><b>Item 8. Financial Statements and Supplementary Data</b></p>"
    "<p>See our Annual Report to Stockholders, which is incorporated by reference.</p>"
)


def test_statements_in_an_exhibit_are_warned_of(write):
    (warning,) = write.parse(REFERS).warnings
    assert "filing.htm" in warning and "Exhibit 13" in warning


def submission(form, *documents):
    header = (
        f"<SEC-HEADER>\nCONFORMED SUBMISSION TYPE:\t{form}\nFILED AS OF DATE:\t\t20250225\n"
        "\tCOMPANY CONFORMED NAME:\t\tLARKSPUR TOOLS INC\n"
        "\tCENTRAL INDEX KEY:\t0000012345\n</SEC-HEADER>"
    )
    parts = (
        f"<DOCUMENT>\n<TYPE>{kind}\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>"
        for kind, text in documents
    )
    return parse_filing("full.txt", "\n".join([header, *parts]).encode())


def test_a_full_submission_is_read_with_the_exhibit_that_holds_its_statements(write):
    sales = write.fact("950", scale=6)
    table = write.table(f"| 2024\nSales | {sales}\nNet cash provided by operating activities | 120")
    filing = submission(
        "10-K",
        ("10-K", write.html(write.header() + REFERS)),
        ("EX-10.1", "<html><p>A lease.</p></html>"),
        ("EX-13", f"<html>{table}</html>"),
    )
    assert (filing.cik, filing.filed, filing.warnings) == ("0000012345", date(2025, 2, 25), ())
    assert (filing.figures[0].concept, filing.figures[0].value) == ("us-gaap:Revenues", 950_000_000)
    assert not any("lease" in passage.text for passage in filing.passages)


def test_a_full_submission_of_an_8k_is_read_as_its_release():
    filing = submission(
        "8-K", ("8-K", "<html><p>See the exhibit.</p></html>"), ("EX-99.1", RELEASE)
    )
    assert (filing.form, filing.period.end) == ("earnings release", date(2024, 11, 2))


def pdf(text, **options):
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, **options)
    canvas.drawString(40, 700, text)
    canvas.save()
    return file.getvalue()


BAD_FILES = {
    "is empty": b" \n",
    "no text": b"<html><body></body></html>",
    "error page": b"<html><h1>Request from an Undeclared Automated Tool</h1></html>",
    "does not look like": b"Whisk two eggs and fold in the flour.",
    "JSON": b'{"cik": 1, "facts": {"revenue": 1}}',
    "archive": b"PK\x03\x04....",
    "picture": b"\x89PNG\r\n",
    "not text": bytes(range(32)) * 50,
    "damaged": pdf("Net sales rose.")[:300],
    "password": pdf("Net sales rose.", encrypt="secret"),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_what_is_no_filing_is_refused_in_one_line(cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse_filing("10-K.htm", BAD_FILES[cause])
    assert str(refusal.value).startswith("10-K.htm") and "\n" not in str(refusal.value)


def test_a_download_that_was_cut_short_is_refused(write):
    with pytest.raises(InputError, match="cut short"):
        parse_filing("a.htm", tagged(write, "<p>Sales rose.</p>", DocumentType="10-K")[:-20])


def test_parts_without_text_are_refused():
    with pytest.raises(InputError, match="no text"):
        parse_parts("a.json", ["", " "])


def test_an_entity_does_not_read_another_file(write, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("private words")
    doctype = f'<?xml version="1.0"?><!DOCTYPE html [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
    filing = parse_filing("a.htm", (doctype + write.html("<p>Sales &other; rose.</p>")).encode())
    assert "rose" in filing.passages[-1].text
    assert not any("private" in passage.text for passage in filing.passages)


def test_tags_that_are_never_closed_lose_no_text(write):
    filing = write.parse("".join(f"<div><font>Sales rose in week {n}." for n in range(900)))
    assert "week 899." in filing.passages[-1].text


def test_a_report_filed_with_subsidiaries_is_the_parents(write):
    year = ("2024-01-01", "2024-12-31")
    header = write.header({"sub": (*year, "ex:PowerMember"), "own": (*year, "")})
    facts = "".join(
        f'<p><ix:nonNumeric name="dei:{name}" contextRef="{context}">{value}</ix:nonNumeric></p>'
        for context, company, cik in (("sub", "Larkspur Power", 2), ("own", "Larkspur Energy", 1))
        for name, value in (("EntityRegistrantName", company), ("EntityCentralIndexKey", cik))
    )
    text = f"<html>{header.replace('ex:RegionAxis', 'dei:LegalEntityAxis')}{facts}</html>"
    filing = parse_filing("a.htm", text.encode())
    assert (filing.company, filing.cik) == ("Larkspur Energy", "0000000001")


def test_units_and_warrants_are_not_the_common_stock_that_they_give(write):
    data = tagged(
        write,
        Security12bTitle="Units of one share of common stock|Warrants for common stock"
        "|Class A common stock, with attached rights",
        TradingSymbol="LRKTU|LRKTW|LRKT",
    )
    assert parse_filing("a.htm", data).tickers == ("LRKT", "LRKTU", "LRKTW")


def test_an_amendment_may_be_flagged_in_capitals(write):
    data = tagged(write, DocumentType="10-K", AmendmentFlag="TRUE")
    assert parse_filing("a.htm", data).form == "10-K/A"


def test_a_transition_period_is_warned_of(write):
    data = tagged(write, "", "2024-07-01", "2024-12-31", DocumentType="10-KT")
    assert "only 6 months" in parse_filing("a.htm", data).warnings[0]


def test_a_calendar_year_whose_quarters_end_on_fridays_ends_in_december(write):
    filing = write.parse("<p>The year ended December 31, 2024.</p>", "10-Q", "June 27, 2025")
    assert filing.calendar == FiscalCalendar(date(2025, 12, 31), 2025)
