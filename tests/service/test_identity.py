import pytest

from moatcheck.errors import InputError
from moatcheck.kb.filings.model import Filing
from moatcheck.reading.formats import read_document
from moatcheck.service.filings.identity import Companies
from moatcheck.service.filings.tickers import has_company


def filing(name="new.htm", **identity):
    return Filing(id=name, name=name, form="10-K", passages=(), figures=(), **identity)


def report(text, name="note.md"):
    return read_document(name, text.encode())


@pytest.fixture
def companies():
    known = Companies([])
    known.admit(filing("a", company="The Acme Tool Co.", tickers=("ACME", "ACM"), cik="07"), "ACME")
    known.admit(filing("b", company="Bolt Holdings", tickers=("BLTB",), cik="8"), "BLT-B")
    known.admit(filing("z", company="Zenith Inc.", tickers=("Z",), cik="9"), "Z")
    return known


@pytest.mark.parametrize(
    ("typed", "kept"), [("acm", "ACME"), ("BLTB", "BLT-B"), ("blt.b us", "BLT-B"), ("new", "NEW")]
)
def test_any_of_a_companys_tickers_finds_it(companies, typed, kept):
    assert companies.resolve(typed) == kept


@pytest.mark.parametrize(
    "identity",
    [
        {},
        {"company": "Acme"},
        {"tickers": ("ACME",)},
        {"cik": "7"},
        {"tickers": ("OLD",), "cik": "7"},
    ],
)
def test_a_filing_is_admitted_by_ticker_by_cik_or_for_want_of_either(companies, identity):
    assert companies.admit(filing(**identity), "ACME").ticker == "ACME"


@pytest.mark.parametrize(
    ("identity", "ticker"),
    [
        ({"tickers": ("NEW",)}, "ACME"),
        ({"cik": "55"}, "ACME"),
        ({"cik": "8"}, "NEW"),
        ({"tickers": ("ACME",)}, "NEW"),
    ],
)
def test_a_filing_of_another_company_is_refused(companies, identity, ticker):
    with pytest.raises(InputError, match=rf"new\.htm: is a filing of .*not of {ticker}\."):
        companies.admit(filing(**identity), ticker)


def test_a_filing_that_gives_only_a_name_goes_to_the_company_of_that_name(companies):
    assert companies.owner(filing(company="ACME TOOL COMPANY")) == "ACME"
    assert companies.owner(filing(company="Acme Foods")) is None


@pytest.mark.parametrize(
    ("text", "ticker"),
    [
        ("# Newco (NEW): initiating at Buy", "NEW"),
        ("# アクメ（ＡＣＭＥ）投資メモ", "ACME"),
        ("# Z（Zenith）", "Z"),
        ("# A week with Acme Tool's filings", "ACME"),
        ("# Acme Tool (DRAFT)", "ACME"),
        ("# Acme Tool and the home (DIY) market", "ACME"),
        ("# Initiation\n\n**Ticker:** BLT.B | Buy", "BLT-B"),
        ("# Initiation\n\nWe start Newco (Nasdaq: NEW) at Buy.", "NEW"),
        ("Broker Research\n\nZenith Inc.\n\nWe like it.", "Z"),
        ("ACME US Equity - model update", "ACME"),
        ("# Newco (NEW) gains on Acme Tool", "NEW"),
        ("# Acme Tool against Zenith", None),
        ("# Sales are at their zenith", None),
        ("# Plan Z for growth (AI)", None),
        ("# Outlook\n\nSales rose, unlike at Zenith.", None),
        ("# Outlook\n\n" + "Sales rose. " * 20 + "Its rival Zenith (Z) shrank.", None),
    ],
)
def test_a_report_names_its_company_in_its_title_or_by_a_label(companies, text, ticker):
    assert companies.subject(report(text)) == ticker


def test_a_filing_taken_on_trust_under_another_name_is_doubted(companies):
    companies.admit(filing("ours.pdf", company="Acme Tool"), "ACME")
    companies.admit(filing("theirs.pdf", company="Newco"), "ACME")
    assert companies.doubts("ACME") == [
        "theirs.pdf: was taken as a filing of ACME, but names Newco."
    ]


@pytest.mark.parametrize(
    ("company", "title", "found"),
    [
        ("TARGET CORP", "Price Target Raised", False),
        ("TARGET CORP", "Target's Margins", True),
        ("BANK OF THE PLAINS & CO/MN", "Notes on Bank of The Plains", True),
        ("Smith & Smith, Inc.", "Smith and Smithの決算", True),
    ],
)
def test_a_name_is_told_from_ordinary_words(company, title, found):
    assert has_company(title, company) is found


def test_the_file_name_is_the_last_resort(companies):
    assert companies.subject(report("# Outlook", "2025_acme-q2.md")) == "ACME"
    assert companies.subject(report("# Outlook", "margins-at-their-acme.md")) is None
    assert companies.subject(report("# Zenith", "acme.md")) == "Z"


def test_a_report_is_on_another_company_only_if_its_title_leaves_ours_out(companies):
    assert companies.other_subject(report("# Zenith (Z)\n\nIt beats Acme Tool."), "ACME") == "Z"
    assert companies.other_subject(report("# Zenith (Z) trails Acme Tool"), "ACME") is None
    assert companies.other_subject(report("# 投資メモ"), "ACME") is None
