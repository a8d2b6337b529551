from datetime import date
from decimal import Decimal

import pytest

from moatcheck.reading.fiscal import Period


def facts(write, body):
    return write.parse(write.header() + body).figures


def test_a_tag_in_prose_is_scaled_once_and_keeps_the_words_after_it(write):
    amount = write.fact("7.4", "us-gaap:LongTermDebt", "end", scale=9, id="f-1")
    filing = write.parse(f"{write.header()}<p>Debt was ${amount} billion, none of it secured.</p>")

    (figure,) = filing.figures
    text = filing.passages[figure.passage].text
    assert text == "Debt was $7.4 billion, none of it secured."
    assert text[figure.offset :].startswith(figure.printed)
    assert (figure.value, figure.step) == (7_400_000_000, 100_000_000)
    assert (figure.period, figure.anchor) == (Period(date(2024, 12, 31), 0), "f-1")


@pytest.mark.parametrize(
    ("text", "attributes", "value", "unit"),
    [
        ("1.2", {"scale": 12}, "1.2e12", "money"),
        ("33.4", {"scale": -2, "unit": "pure"}, "33.4", "percent"),
        ("5.25", {"scale": -2, "unit": "rate"}, "5.25", "percent"),
        ("0.21", {"name": "ex:TaxRate", "unit": "pure"}, "21", "percent"),
        ("0.92", {"name": "ex:EuroExchangeRate", "unit": "pure"}, "0.92", "unknown"),
        ("1", {"name": "ex:CorporateSegments", "unit": "pure"}, "1", "unknown"),
        ("190", {"scale": -4, "unit": "pure"}, "1.9", "points"),
        ("2.41", {"unit": "each"}, "2.41", "per_share"),
        ("—", {"format": "ixt:fixed-zero", "scale": 6}, "0", "money"),
        ("no", {"format": "ixt-sec:numwordsen"}, "0", "money"),
        ("twenty-three", {"format": "ixt-sec:numwordsen", "unit": "stores"}, "23", "count"),
        ("two million five hundred", {"format": "ixt-sec:numwordsen"}, "2000500", "money"),
        ("1.234,5", {"format": "ixt:num-comma-decimal"}, "1234.5", "money"),
        ("1 234,5", {"format": "ixt:numspacecomma"}, "1234.5", "money"),
        ("1.234", {"format": "ixt:numdotcomma"}, "1234", "money"),
        ("1,234", {"format": "ixt:numcommadot"}, "1234", "money"),
        ("1&#8239;234.5", {"format": "ixt:num-dot-decimal"}, "1234.5", "money"),
        ("1’234,5", {"format": "ixt:num-comma-decimal-apos"}, "1234.5", "money"),
        ("12,34,567.5", {"format": "ixt:numdotdecimalin"}, "1234567.5", "money"),
        ("5 dollars 7 cents", {"format": "ixt:num-unit-decimal"}, "5.07", "money"),
        ("–", {"format": "ixt:zerodash", "sign": "-"}, "0", "money"),
        ("Nil", {"format": "ixt-sec:numwordsen"}, "0", "money"),
        ("12", {"sign": "-", "scale": 3}, "-12000", "money"),
    ],
)
def test_scales_signs_dashes_and_words_are_values(write, text, attributes, value, unit):
    (figure,) = facts(write, f"<p>It was {write.fact(text, **attributes)} in all.</p>")
    assert (figure.value, figure.unit) == (Decimal(value), unit)


def test_a_filing_with_decimal_commas_is_read_so_in_prose_and_untagged_cells(write, cell):
    comma = {"format": "ixt:num-comma-decimal", "scale": 6}
    nested = write.fact(write.fact("2.150", **comma), "ex:Sales", **comma)
    filing = write.parse(
        f"{write.header()}<p>On March 3, 2024 sales were ${nested} million, up 4,5%.</p>"
        + write.table("(in millions) | 2024 | 2023\nOrders | $1.310 | $1.207,5\nTax | $9,5 | $8")
    )
    assert [f.value for f in filing.figures if f.concept] == [2_150_000_000] * 2
    assert any(
        "March 3, 2024 sales were $2,150 million, up 4.5%" in p.text for p in filing.passages
    )
    assert cell(filing, "$1,310").value == 1_310_000_000
    assert cell(filing, "$9.5").value == 9_500_000


def test_the_sign_is_the_tags_and_not_the_brackets(write):
    cost = write.fact("40", "us-gaap:CostOfRevenue", scale=6)
    (figure,) = facts(write, write.table(f"| 2*2024\nCost of sales | ({cost} | )"))
    assert (figure.value, figure.printed, figure.label) == (40_000_000, "(40)", "Cost of sales")


def test_nested_tags_are_each_a_fact_and_their_repeats_are_one(write):
    inner = write.fact("18", "ex:Orders", "east")
    repeated = write.fact(write.fact(inner, "ex:Orders", "east"), "ex:Orders", "last")
    figures = facts(write, f"<p>Orders were ${repeated} in both years.</p>")
    assert [(f.concept, f.period.end.year, f.dimensions) for f in figures] == [
        ("ex:Orders", 2023, ()),
        ("ex:Orders", 2024, (("ex:RegionAxis", "ex:EastMember"),)),
    ]


def test_duplicates_each_carry_their_own_precision(write):
    rough, exact = write.fact("4.2", scale=9), write.fact("4,213", scale=6)
    figures = facts(write, f"<p>Sales were ${rough} billion, or ${exact} million.</p>")
    assert [figure.step for figure in figures] == [10**8, 10**6]


def test_another_currency_is_named(write):
    (figure,) = facts(write, f"<p>We issued €{write.fact('500', unit='eur')} of notes.</p>")
    assert figure.currency == "EUR"


def test_a_tag_inside_a_label_is_kept(write):
    allowance = write.fact("31", "us-gaap:Allowance", "end")
    table = write.table(f"| 2024\nReceivables, net of ${allowance} | $900\nInventory | 400")
    assert [f.value for f in facts(write, table) if f.concept] == [31]


def test_an_unreadable_tag_is_reported_and_not_guessed(write):
    filing = write.parse(f"{write.header()}<p>Sales were {write.fact('many')}.</p>")
    assert not filing.figures
    assert "no readable number" in filing.warnings[0]


def test_an_exhibit_whose_contexts_are_in_another_file_is_read_as_untagged(write, when):
    table = write.table(f"(in millions) | 2023\nRevenue | ${write.fact('950', scale=6)}")
    filing = write.parse(table)
    assert (when(filing, "$950"), filing.figures[0].concept) == ("2023-12-31/12", "")


def test_an_untagged_table_learns_its_scale_from_tagged_twins(write, cell):
    new, old = write.fact("48,215", scale=3), write.fact("41,907", context="last", scale=3)
    filing = write.parse(
        write.header()
        + write.table(f"| 2024 | 2023\nRevenue | {new} | {old}")
        + "<p>Sales by region were as follows:</p>"
        + write.table("| 2024 | 2023\nEast | $30,100 | $25,000\nTotal | $48,215 | $41,907")
    )
    assert (cell(filing, "$30,100").value, cell(filing, "$30,100").scale_known) == (
        30_100_000,
        True,
    )
