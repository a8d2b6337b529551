import pytest

from moatcheck.errors import InputError
from moatcheck.kb.filings.parse import parse_filing

COVER = "<p>SECURITIES AND EXCHANGE COMMISSION Washington, D.C. 20549</p><p>FORM {}</p>"
TABLE = (
    "<p>{}</p><table><tr><td></td><td>Year ended December 31, 2024</td></tr>"
    "<tr><td>{}</td><td>{}</td></tr></table>"
)


def parse(*parts):
    return parse_filing("a.htm", f"<html><body>{''.join(parts)}</body></html>".encode())


@pytest.mark.parametrize("form", ["20-F", "40-F", "20-F/A"])
def test_a_foreign_annual_report_has_its_form_and_year(form):
    filing = parse(COVER.format(form), TABLE.format("(in millions)", "Revenue", "$5"))
    assert (filing.form, filing.period.months, filing.calendar.year) == (form, 12, 2024)


def test_a_bare_dollar_is_the_dollar_of_the_statements():
    filing = parse(
        COVER.format("40-F"),
        "<p>Amounts are in Canadian dollars unless we say otherwise.</p>",
        TABLE.format("(in millions)", "Revenue", "$512"),
        "<p>Our debt is owed abroad, in the United States.</p>",
        TABLE.format("(in millions)", "Notes, in US$", "$300"),
    )
    assert [figure.currency for figure in filing.figures] == ["CAD", "USD"]


@pytest.mark.parametrize("form", ["8-K", "6-K"])
def test_a_current_report_that_mentions_a_10k_is_none(form):
    body = "<p>Revenue in our Annual Report on Form 10-K is recast.</p>"
    assert parse(COVER.format(form), body).form == "other"
    header = f"<SEC-HEADER>\nCONFORMED SUBMISSION TYPE:\t{form}\n</SEC-HEADER>"
    document = f"<DOCUMENT>\n<TYPE>{form}\n<TEXT>{COVER.format('')}{body}</TEXT></DOCUMENT>"
    assert parse_filing("a.txt", f"{header}{document}".encode()).form == "other"


@pytest.mark.parametrize(
    "data",
    [
        b'<html xmlns:jpcrp="http://disclosure.edinet-fsa.go.jp/taxonomy/jpcrp/2024"><p>Sales</p>',
        b"PK\x03\x04\x14\0XBRL/PublicDoc/0101010_honbun.htm",
        "【表紙】\n【提出書類】有価証券報告書\n売上高 (Net sales) 1,200百万円".encode("cp932"),
    ],
)
def test_a_japanese_filing_is_refused_as_what_it_is(data):
    with pytest.raises(InputError, match=r"EDINET.*only English filings with the SEC"):
        parse_filing("a.htm", data)
