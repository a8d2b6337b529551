"""Cells and rows of a filing that could be taken for the line that a claim means."""

from moatcheck.kb.filings.parse import parse_filing

from .checking import expect, verify
from .invented import filing, income, prose, table, tag, years

INCOME = income(years(2024, 2023), "Revenue | $4,812 | $4,296")
YEAR = "2024-12-31/12"
BY_YEAR_OPENED = """
Year Opened | 3*Average Sales Per Store
2024 | | | $15.1
2023 | | $14.2 | 16.3
Totals | 19.2 | 21.7 | 24.5
"""


def test_years_under_the_figures_date_them():
    annual = filing(INCOME, table("Stores", BY_YEAR_OPENED + "| 2022 | 2023 | 2024"))
    claim = "Average sales per store were ${} million in {}."

    expect(verify(claim.format(24.5, 2024), annual), "verified")
    expect(verify(claim.format(21.7, 2023), annual), "verified")
    expect(verify(claim.format(21.7, 2024), annual), "not_verified")


def test_years_under_the_figures_of_a_typed_page_date_them():
    page = """Larkspur Tools reports revenue for the year ended December 31, 2024

                     Stores      Stores      Stores
    Americas            412         431         455
    Europe              120         133         141
                       2022        2023        2024
    """
    figures = parse_filing("release.txt", page.encode()).figures

    assert {f.printed: f.period.end.year for f in figures if f.label == "Europe"} == {
        "120": 2022,
        "133": 2023,
        "141": 2024,
    }


def test_cells_that_no_header_tells_apart_decide_nothing():
    annual = filing(INCOME, table("Stores", BY_YEAR_OPENED))
    claim = "Average sales per store were ${} million in 2024."

    expect(verify(claim.format(21.7), annual), "not_verified")
    expect(verify(claim.format(28.3), annual), "not_contradicted")


def test_the_last_months_purchases_are_not_the_quarters():
    rows = """
    For the month ended | Number of shares purchased
    October 31, 2024 | 2,614,000
    November 30, 2024 | 912,000
    December 31, 2024 | 5,631,000
    Total | 9,157,000
    """
    annual = filing(INCOME, table("Share Purchases in the Fourth Quarter of 2024", rows, ""))
    claim = "The number of shares purchased was {} in Q4 2024."

    expect(verify(claim.format("9,157,000"), annual), "verified")
    expect(verify(claim.format("5,631,000"), annual), "not_verified")


def test_a_column_named_like_the_company_is_not_its_total():
    rows = """
    | 3*December 31, 2024
    | Larkspur | Finance | Total
    Backlog | $2,140 | $615 | $2,755
    """
    annual = filing(INCOME, table("Orders", rows))
    claim = "Backlog was ${} million at the end of 2024."

    expect(verify(claim.format("2,755"), annual), "verified")
    expect(verify(claim.format("2,140"), annual), "not_verified")
    expect(verify("Larkspur's backlog was $2,140m at the end of 2024.", annual), "not_contradicted")


def test_a_segment_whose_name_reads_as_a_verb_keeps_it():
    annual = filing(
        INCOME,
        table(
            "Segments", "| 3*2024\n| Experiences | Tools | Total\nRevenue | $913 | 3,899 | 4,812"
        ),
        table("Employees", "| 2024\nExperiences | 310\nTools | 920", ""),
    )

    expect(verify("Experiences revenue was $913 million in 2024.", annual), "verified")
    expect(verify("Revenue was $913 million in 2024.", annual), "not_verified")


def test_a_total_is_of_what_its_title_says():
    rows = "| December 31, 2024\nDue in one year | $855\nDue later | 4,275\nTotal | $5,130"
    title = "The following table summarizes available-for-sale debt securities:"
    annual = filing(INCOME, table(title, rows))

    expect(verify("Debt was $1,900 million at the end of 2024.", annual), "not_contradicted")


def test_a_product_of_several_segments_is_named_by_its_segment():
    def segment(name, amount):
        rows = f"| 2024\nRevenue by product:\nSaws | {amount}\nDrills | 77"
        return prose(f"<b>{name}</b>") + table("Results were as follows:", rows)

    tagged = "".join(
        f"{name} | {tag('9', 'Revenues', YEAR, name)}\n" for name in ("Saws", "Retail", "Trade")
    ).replace(">9<", ">1,930<", 1)
    annual = filing(
        INCOME,
        table("Revenue", f"| 2024\n{tagged}"),
        segment("Retail", "$1,210"),
        segment("Trade", "$720"),
    )

    expect(verify("Trade saws revenue was $720 million in 2024.", annual), "verified")
    expect(verify("Saws revenue was $720 million in 2024.", annual), "not_verified")


def test_a_global_segment_is_not_the_kind_of_revenue_with_its_name():
    rows = (
        f"| 2024\nSales of services | {tag('1,362', 'Revenues', YEAR, 'Service')}\n"
        f"Global Services | {tag('2,081', 'Revenues', YEAR, 'Global Services')}"
    )
    annual = filing(INCOME, table("Revenues", rows))
    claim = "{} revenue was ${} million in 2024."

    expect(verify(claim.format("Global Services", "2,081"), annual), "verified")
    expect(verify(claim.format("Global Services", "1,362"), annual), "not_verified")
    expect(verify(claim.format("Services", "2,081"), annual), "not_contradicted")


def test_lists_side_by_side_keep_their_own_labels():
    rows = "State | Stores | State | Stores\nAlabama | 128 | Ohio | 170\nAlaska | 17 | Utah | 122"
    annual = filing(INCOME, table("Stores as of December 31, 2024", rows, ""))

    expect(verify("There were 170 stores in Ohio at the end of 2024.", annual), "verified")
    expect(verify("There were 170 stores in Alabama at the end of 2024.", annual), "not_verified")
