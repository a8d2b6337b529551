import pytest
from lxml import html
from markdown_it import MarkdownIt

from moatcheck.pipeline.wording import wording
from moatcheck.pipeline.write_report import write_report

HOSTILE = "<img src=x onerror=alert(1)> ![a](http://x.test/a) **b** `c` | </details>\n# d {{ 7*7 }}"


def pages(report):
    rendered = MarkdownIt("commonmark").enable("table").render(report.markdown)
    return [html.document_fromstring(text).body for text in (rendered, report.html)]


def only_facts(*ids, **run):
    def edit(data):
        data["claims"] = [claim for claim in data["claims"] if claim["id"] in ids]
        data["run"] |= run

    return edit


def test_errors_come_first_and_those_that_carry_an_argument_lead(checked_claims):
    for page in pages(write_report(checked_claims())):
        numbers = [heading.text_content().split()[0] for heading in page.iter("h3")]
        assert numbers[:5] == ["#6", "#4", "#1", "#2", "#3"]


def test_an_error_shows_the_row_the_right_value_the_arithmetic_and_the_slip(checked_claims):
    for page in pages(write_report(checked_claims())):
        for expected in (
            "Services earned a margin of 7.8% in 2024.",
            "331,500",
            "in thousands",
            "22,400 ÷ 356,300 = 6.3%",
            "This is FY2023's figure.",
            "$96.0 million",
        ):
            assert expected in page.text_content()


@pytest.mark.parametrize(
    ("quote", "stated", "at", "before"),
    [
        ("Sales rose 15% and profit 5%.", "5%", None, "Sales rose 15% and profit "),
        ("Sales rose 5% and profit 5%.", "5%", 25, "Sales rose 5% and profit "),
        ("**売上高**は前年比▲5%と減った。", "▲5%", None, "売上高は前年比"),
        ("| Sales | **$5** | 4 |", "$5", None, "Sales | "),
    ],
)
def test_the_figure_in_question_is_the_one_marked(checked_claims, quote, stated, at, before):
    def edit(data):
        only_facts(4)(data)
        data["claims"][0] |= {"source": {"quote": quote}, "stated": stated, "stated_at": at}

    for page in pages(write_report(checked_claims(edit=edit))):
        (mark,) = page.xpath("(//h3/following::blockquote)[1]//*[not(self::p)]")
        assert (mark.getparent().text, mark.text) == (before, stated)


def test_undecided_figures_are_counted_in_markdown_and_listed_only_in_html(checked_claims):
    report = write_report(checked_claims())
    for page in pages(report):
        folds = {fold[0].text_content(): fold.text_content() for fold in page.iter("details")}
        assert "It operated 312 branches" in folds["Verified (1)"]
        assert "Unverifiable: forecast or valuation (1)" in page.text_content()
        assert "the 10-Q for the quarter ended March 2025" in page.text_content()
    assert "$125" in report.html and "$125" not in report.markdown


@pytest.mark.parametrize(
    ("edit", "cleared"),
    [
        (only_facts(7, 8), True),
        (only_facts(7, 5), False),
        (only_facts(7, warnings=["Page 3 is a scan, and was not read."]), False),
        (only_facts(5), False),
    ],
)
def test_a_thin_or_partly_unread_check_does_not_clear_the_report(checked_claims, edit, cleared):
    claims = checked_claims(edit=edit)
    for page in pages(write_report(claims)):
        assert ("not cleared" not in page.text_content()) is cleared
        assert all(warning in page.text_content() for warning in claims.run.warnings)


def test_users_text_stays_text(checked_claims):
    def edit(data):
        data |= {"company": HOSTILE, "report_source": HOSTILE, "thesis_warnings": [HOSTILE]}
        for claim in data["claims"]:
            claim |= {
                "descriptive_label": HOSTILE,
                "source": {"quote": HOSTILE, "section": HOSTILE},
            }
            for evidence in claim.get("evidence", ()):
                evidence |= {
                    "quote": f"<img src=x> {evidence['quote']}",
                    "link": "javascript:alert(1)",
                }
                evidence |= dict.fromkeys(("filing", "title", "headers", "unit"), HOSTILE)

    plain, hostile = write_report(checked_claims()), write_report(checked_claims(edit=edit))
    for expected, page in zip(pages(plain), pages(hostile), strict=True):
        for tag in ("img", "h1", "h3", "td", "code", "details", "script"):
            assert len(page.findall(f".//{tag}")) == len(expected.findall(f".//{tag}")), tag
        assert all(link.get("href").startswith("#") for link in page.iter("a"))
        assert " ".join(HOSTILE.split()) in " ".join(page.text_content().split())


def test_the_page_loads_nothing_from_elsewhere(checked_claims):
    page = html.document_fromstring(write_report(checked_claims()).html)
    assert not page.xpath("//*[@src]|//link")


def test_a_japanese_run_is_reported_in_japanese(checked_claims):
    english, japanese = (
        {key.removesuffix("_one") for key in wording(language).phrases} for language in ("en", "ja")
    )
    assert english == japanese
    for page in pages(write_report(checked_claims("ja"))):
        assert "$96.0 million（9,600万ドル）" in page.text_content()
        assert "2件の数値が開示資料と矛盾しています。" in page.text_content()
