"""Larkspur Tools, an invented company whose figures add up. Its year is the calendar's."""

from functools import cache

from .invented import filing, income, prose, quarterly, statement, table, tag, to_date, years

THREE_YEARS = years(2024, 2023, 2022)


@cache
def annual(tagged=True):
    """The 10-K for 2024."""
    facility = "7.4"
    if tagged:
        concept = "LineOfCreditFacilityMaximumBorrowingCapacity"
        facility = tag(facility, concept, "2024-12-31/0", scale=9)
    return filing(
        prose(
            "<b>Item 1. Business</b>",
            "Larkspur makes and sells tools for professional builders. Our batteries fit every "
            "tool that we make, so customers rarely change supplier.",
            "We operated 412 stores as of December 31, 2024, compared with 387 stores as of "
            "December 31, 2023.",
            "As of December 31, 2024, we had approximately 18,600 employees.",
            "Our loyalty program had 9.3 million members as of December 31, 2024.",
            "Our principal competitors are Marlow Industries and Kestrel.",
            "<b>Item 7. Management's Discussion and Analysis</b>",
            "Revenue increased 12% in 2024, or 14% on a constant currency basis.",
            f"As of December 31, 2024, our revolving credit facility was ${facility} billion, "
            "none of it secured.",
        ),
        table(
            "Revenue by Product",
            """
            | 2*Year Ended December 31, |
            | 2024 | 2023 | % Change
            Power tools | $2,958 | $2,571 | 15%
            Hand tools | 1,236 | 1,274 | (3)%
            Services | 618 | 451 | 37%
            Total revenue | $4,812 | $4,296 | 12%
            """,
            "(In millions)",
        ),
        statement(
            "Reconciliation of Non-GAAP Measures",
            years(2024, 2023),
            """
            Operating income | $867 | $717
            Restructuring charges | 58 | 52
            Adjusted operating income | $925 | $769
            Adjusted diluted earnings per share | $2.78 | $2.19
            """,
            tagged=False,
        ),
        prose("<b>Item 8. Financial Statements and Supplementary Data</b>"),
        income(
            THREE_YEARS,
            """
            Revenue | $4,812 | $4,296 | $3,905
            Cost of revenue | 2,786 | 2,539 | 2,347
            Gross profit | 2,026 | 1,757 | 1,558
            Research and development | 318 | 329 | 301
            Selling, general and administrative | 841 | 711 | 666
            Operating income | 867 | 717 | 591
            Interest expense | 46 | 53 | 38
            Income before income taxes | 821 | 664 | 553
            Provision for income taxes | 178 | 152 | 119
            Net income | $643 | $512 | $434
            Diluted earnings per share | $2.60 | $2.04 | $1.71
            """,
            tagged=tagged,
        ),
        statement(
            "Consolidated Balance Sheets",
            years(2024, 2023, months=0),
            """
            Cash and cash equivalents | $1,073 | $862
            Inventories | 739 | 794
            Total assets | 6,451 | 5,918
            Long-term debt | 1,492 | 1,637
            Total stockholders' equity | 3,164 | 2,831
            """,
            "(In millions)",
            tagged=tagged,
        ),
        statement(
            "Consolidated Statements of Cash Flows",
            THREE_YEARS,
            """
            Net cash provided by operating activities | $934 | $788 | $655
            Purchases of property and equipment | (216) | (193) | (171)
            Repurchases of common stock | (287) | (154) | (98)
            Dividends paid | (126) | (113) | (104)
            """,
            "(In millions)",
            tagged=tagged,
        ),
        statement(
            "Segment Information",
            THREE_YEARS,
            """
            Revenue:
            Americas | $2,743 | $2,518 | $2,331
            EMEA | 1,385 | 1,127 | 1,002
            Asia Pacific | 684 | 651 | 572
            Total revenue | $4,812 | $4,296 | $3,905
            Operating income:
            Americas | $561 | $473 | $398
            EMEA | 247 | 176 | 141
            Asia Pacific | 59 | 68 | 52
            Total operating income | $867 | $717 | $591
            """,
            "(In millions)",
            tagged=tagged,
        ),
    )


@cache
def third_quarter():
    """The 10-Q before the 10-K."""
    rows = """
        Revenue | $1,219 | $1,088 | $3,471 | $3,139
        Operating income | 224 | 181 | 615 | 519
        Net income | $166 | $131 | $454 | $373
        """
    return quarterly("2024-09-30", income(to_date("2024-09-30", (3, 9)), rows))


@cache
def second_quarter():
    """The newest filing: the 10-Q to June 2025."""
    columns = to_date("2025-06-30")
    return quarterly(
        "2025-06-30",
        income(
            columns,
            """
            Revenue | $1,263 | $1,148 | $2,437 | $2,252
            Cost of revenue | 716 | 669 | 1,396 | 1,314
            Gross profit | 547 | 479 | 1,041 | 938
            Operating income | 236 | 203 | 442 | 391
            Net income | $174 | $149 | $327 | $288
            Diluted earnings per share | $0.71 | $0.60 | $1.33 | $1.16
            """,
        ),
        statement(
            "Segment Information",
            columns,
            """
            Revenue:
            Americas | $731 | $659 | $1,391 | $1,288
            EMEA | 371 | 323 | 710 | 638
            Asia Pacific | 161 | 166 | 336 | 326
            Total revenue | $1,263 | $1,148 | $2,437 | $2,252
            """,
            "(In millions)",
        ),
    )


def filings():
    return [annual(), third_quarter(), second_quarter()]
