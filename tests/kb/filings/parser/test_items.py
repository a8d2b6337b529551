"""Where a citation says that a passage stands, in filings whose order is not the form's."""

from moatcheck.kb.filings.parse import parse_filing

AUDIT = (
    "<p><b>Report of Independent Registered Public Accounting Firm</b></p>"
    "<p>We have audited the accompanying balance sheets.</p>"
)
LAST_ITEM = "<p><b>Item 16. Form 10-K Summary</b></p><p>None.</p>"


def bold(*titles):
    return "".join(f"<p><b>{title}</b></p>" for title in titles)


def statement(write, title, label, amount):
    table = write.table(f"(in millions) | 2024 | 2023\n{label} | ${amount} | $1")
    return write.page_break + bold(title) + table


def sections(filing, *words):
    return [next(p.section for p in filing.passages if word in p.text) for word in words]


def test_statements_after_the_last_item_are_item_8_and_a_citation_names_the_note(write):
    filing = write.parse(
        LAST_ITEM
        + AUDIT
        + statement(write, "Consolidated Balance Sheets", "Inventory", 90)
        + bold("Note 6. Debt", "SENIOR NOTES")
        + "<p><i>Covenants</i></p><p>We complied.</p><p><u>Waivers.</u> We needed none.</p>"
        + statement(write, "Schedule II - Valuation Accounts", "Allowance", 4)
        + bold("SIGNATURES")
        + "<p>Signed on its behalf.</p>"
    )
    assert sections(filing, "None.", "audited", "Inventory", "needed", "Allowance", "Signed") == [
        "Item 16",
        "Item 8 › Report of Independent Registered Public Accounting Firm",
        "Item 8 › Consolidated Balance Sheets",
        "Item 8 › Note 6. Debt › Covenants › Waivers",
        "Item 15 › Schedule II - Valuation Accounts",
        "SIGNATURES",
    ]


def test_a_list_of_the_statements_stays_in_item_15(write):
    filing = write.parse(
        bold("Item 15. Exhibits")
        + "<p>Report of Independent Registered Public Accounting Firm</p>"
        + "<p>Consolidated Balance Sheets</p><p>These are filed herewith.</p>"
    )
    assert filing.passages[-1].item == "Item 15"


def test_an_investees_statements_are_not_item_8(write):
    filing = write.parse(
        bold("Item 8. Financial Statements")
        + AUDIT
        + bold("Item 15. Exhibits")
        + statement(write, "Consolidated Balance Sheets", "Inventory", 90)
    )
    assert filing.passages[-1].item == "Item 15"


def test_exhibit_13_is_cited_by_the_items_that_it_answers(write):
    exhibit = (
        bold("Management’s Discussion and Analysis")
        + "<p>Deposits grew.</p>" * 6
        + bold("Consolidated Balance Sheet")
        + write.table("| 2024 | 2023\nLoans | $70 | $60")
        + statement(write, "Consolidated Statement of Income", "Interest income", 9)
    )
    documents = {"10-K": write.html(LAST_ITEM), "EX-13": f"<html>{exhibit}</html>"}
    text = "".join(
        f"<DOCUMENT>\n<TYPE>{kind}\n<TEXT>{content}</TEXT></DOCUMENT>"
        for kind, content in documents.items()
    )
    filing = parse_filing("full.txt", text.encode())
    assert [passage.item for passage in filing.passages[-3:]] == ["Item 7", "Item 7", "Item 8"]


def test_a_quarterly_report_that_opens_with_its_statements_has_an_item_1(write):
    filing = write.quarter(statement(write, "Condensed Balance Sheets", "Inventory", 90))
    assert sections(filing, "Inventory") == ["Item 1 › Condensed Balance Sheets"]


def test_an_item_with_a_temporary_letter_is_an_item(write):
    filing = write.parse(bold("Item 9A(T). Controls and Procedures") + "<p>They work.</p>")
    assert sections(filing, "They work") == ["Item 9A"]


def test_a_heading_that_mentions_a_statement_does_not_end_its_note(write):
    title = "Effect of Hedges on Consolidated Statements of Operations"
    filing = write.parse(bold("Note 7. Hedges") + f"<p>We hedge.</p>{bold(title)}<p>Small.</p>")
    assert filing.passages[-1].headings == ("Note 7. Hedges", title)


def test_a_parent_companys_own_statements_are_told_from_the_groups(write, cell):
    filing = write.parse(
        statement(write, "Consolidated Balance Sheets", "Total assets", 900)
        + bold("Note 20. Parent Company Only Financial Statements")
        + statement(write, "Condensed Balance Sheets", "Total assets", 120)
        + statement(write, "Condensed Statements of Income", "Total income", 14)
        + statement(write, "Note 21. Segments", "Total assets", 700)
    )
    assert [cell(filing, amount).columns for amount in ("$900", "$120", "$14", "$700")] == [
        ("2024",),
        ("Parent company", "2024"),
        ("Parent company", "2024"),
        ("2024",),
    ]
