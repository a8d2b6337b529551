"""Invented filings, written as compactly as a test can show them."""

import re
from datetime import date, timedelta

from moatcheck.kb.filings.parse import parse_filing

MILLIONS = "(In millions, except per share amounts)"
CONCEPTS = {
    "Revenue": "Revenues",
    "Total revenue": "Revenues",
    "Net operating revenues": "Revenues",
    "Net sales": "RevenueFromContractWithCustomerExcludingAssessedTax",
    "Cost of revenue": "CostOfRevenue",
    "Gross profit": "GrossProfit",
    "Research and development": "ResearchAndDevelopmentExpense",
    "Selling, general and administrative": "SellingGeneralAndAdministrativeExpense",
    "Operating income": "OperatingIncomeLoss",
    "Total operating income": "OperatingIncomeLoss",
    "Interest expense": "InterestExpense",
    "Income before income taxes": "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
    "ExtraordinaryItemsNoncontrollingInterest",
    "Provision for income taxes": "IncomeTaxExpenseBenefit",
    "Net earnings": "ProfitLoss",
    "Net income": "NetIncomeLoss",
    "Net income (loss)": "NetIncomeLoss",
    "Diluted earnings per share": "EarningsPerShareDiluted",
    "Net cash provided by operating activities": "NetCashProvidedByUsedInOperatingActivities",
    "Purchases of property and equipment": "PaymentsToAcquirePropertyPlantAndEquipment",
    "Repurchases of common stock": "PaymentsForRepurchaseOfCommonStock",
    "Dividends paid": "PaymentsOfDividends",
    "Cash and cash equivalents": "CashAndCashEquivalentsAtCarryingValue",
    "Inventories": "InventoryNet",
    "Total assets": "Assets",
    "Long-term debt": "LongTermDebtNoncurrent",
    "Total stockholders' equity": "StockholdersEquity",
}
SEGMENTS = ("Americas", "EMEA", "Asia Pacific")
LENGTHS = {3: "Three Months", 6: "Six Months", 9: "Nine Months", 12: "Year"}
UNITS = (
    '<xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit>'
    '<xbrli:unit id="each"><xbrli:divide><xbrli:unitNumerator><xbrli:measure>iso4217:USD'
    "</xbrli:measure></xbrli:unitNumerator><xbrli:unitDenominator><xbrli:measure>xbrli:shares"
    "</xbrli:measure></xbrli:unitDenominator></xbrli:divide></xbrli:unit>"
)


def years(*numbers, months=12):
    """Columns for calendar years, or with `months=0` for balances at their ends."""
    return [f"{year}-12-31/{months}" for year in numbers]


def to_date(end, order=(3, 6)):
    """A 10-Q's columns: each length for this year, then for the last."""
    year = int(end[:4])
    return [f"{y}{end[4:]}/{months}" for months in order for y in (year, year - 1)]


def spoken(day):
    """With non-breaking spaces, as filers write dates."""
    return f"{day:%B}&#160;{day.day},&#160;{day.year}"


def _dates(column):
    """`2024-12-31/12` is twelve months to that day; `2025-02-02/53w` is 53 weeks."""
    end, length = column.split("/")
    end = date.fromisoformat(end)
    if length.endswith("w"):
        weeks = int(length[:-1])
        return end - timedelta(days=weeks * 7 - 1), end, round(weeks / 13) * 3
    year, month = divmod(end.year * 12 + end.month - int(length), 12)
    return date(year, month + 1, 1) if int(length) else None, end, int(length)


def context(column, member=""):
    return f"c_{column.replace('/', '_')}_{member.replace(' ', '')}"


def tag(text, concept, column, member="", scale=6, **attributes):
    unit, scale = ("each", 0) if "PerShare" in concept else ("usd", scale)
    places = len(text.partition(".")[2]) if text[0].isdigit() else 0
    attributes = {"decimals": places - scale, "format": "ixt:num-dot-decimal"} | attributes
    rest = "".join(f' {key}="{value}"' for key, value in attributes.items())
    name = concept if ":" in concept else f"us-gaap:{concept}"
    return (
        f'<ix:nonFraction name="{name}" contextRef="{context(column, member)}" unitRef="{unit}" '
        f'scale="{scale}"{rest}>{text}</ix:nonFraction>'
    )


def table(title, rows, caption=MILLIONS):
    """Rows of cells parted by `|`. `2*Text` spans two columns."""
    lines = []
    for row in rows.strip().splitlines():
        cells = [re.fullmatch(r"(?:(\d)\*)?(.*)", cell.strip()).groups() for cell in row.split("|")]
        lines.append("".join(f'<td colspan="{span or 1}">{text}</td>' for span, text in cells))
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f"<p><b>{title}</b></p>{caption and f'<p>{caption}</p>'}<table>{body}</table>"


def statement(title, columns, rows, caption=MILLIONS, scale=6, tagged=True):
    """A table under dated headers. A segment's row takes the concept of the `Group:` above it."""
    periods = [_dates(column) for column in columns]
    lengths = [f"{LENGTHS[months]} Ended" if months else "As of" for _, _, months in periods]
    lines = [
        "|".join(["", *(f"{lengths.count(each)}*{each}" for each in dict.fromkeys(lengths))]),
        "|".join(["", *(spoken(end) for _, end, _ in periods)]),
    ]
    group = ""
    for row in rows.strip().splitlines():
        label, *cells = (cell.strip() for cell in row.split("|"))
        group = label[:-1] if label.endswith(":") else group
        member = label if label in SEGMENTS else ""
        concept = CONCEPTS.get(group if member else label) if tagged else None
        if concept and cells:
            pairs = zip(cells, columns, strict=True)
            cells = [_tagged(cell, concept, column, member, scale) for cell, column in pairs]
        lines.append("|".join([label, *(cells or [""] * len(columns))]))
    return table(title, "\n".join(lines), caption)


def _tagged(cell, concept, column, member, scale):
    if cell == "—":
        return tag(cell, concept, column, member, scale, format="ixt:fixed-zero")
    # A payment is printed in brackets and tagged as positive.
    sign = {"sign": "-"} if "(" in cell and not concept.startswith("Payments") else {}
    return re.sub(r"[\d,.]+", lambda m: tag(m[0], concept, column, member, scale, **sign), cell)


def _header(html):
    contexts = []
    for name in dict.fromkeys(re.findall(r'contextRef="([^"]+)"', html)):
        _, day, length, member = name.split("_")
        start, end, _ = _dates(f"{day}/{length}")
        period = f"<xbrli:instant>{end}</xbrli:instant>"
        if start:
            period = f"<xbrli:startDate>{start}</xbrli:startDate>"
            period += f"<xbrli:endDate>{end}</xbrli:endDate>"
        segment = member and (
            '<xbrli:segment><xbrldi:explicitMember dimension="us-gaap:StatementBusinessSegments'
            f'Axis">lrkt:{member}Member</xbrldi:explicitMember></xbrli:segment>'
        )
        contexts.append(
            f'<xbrli:context id="{name}"><xbrli:entity>{segment}</xbrli:entity>'
            f"<xbrli:period>{period}</xbrli:period></xbrli:context>"
        )
    resources = f"<ix:header><ix:resources>{''.join(contexts)}{UNITS}</ix:resources></ix:header>"
    return f'<div style="display:none">{resources}</div>' if contexts else ""


def prose(*paragraphs):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def html(*parts, form="10-K", period="2024-12-31/12", fiscal_year=None, signed=None):
    _, end, _ = _dates(period)
    kind, span = ("ANNUAL", "fiscal year") if "K" in form else ("QUARTERLY", "quarterly period")
    body = "".join(parts)
    fields = {"DocumentType": form, "DocumentFiscalYearFocus": fiscal_year or end.year}
    identity = "".join(
        f'<ix:nonNumeric name="dei:{name}" contextRef="{context(period)}">{value}</ix:nonNumeric>'
        for name, value in fields.items()
    )
    signed = date.fromisoformat(signed) if signed else end + timedelta(50 if "K" in form else 30)
    text = (
        (f'<div style="display:none">{identity}</div>' if "<ix:" in body else "")
        + prose(
            "UNITED STATES SECURITIES AND EXCHANGE COMMISSION",
            f"FORM {form}",
            f"{kind} REPORT PURSUANT TO SECTION 13 OR 15(d) OF THE SECURITIES EXCHANGE ACT OF 1934",
            f"For the {span} ended {spoken(end)}",
            "Larkspur Tools, Inc.",
            "(Exact name of registrant as specified in its charter)",
            "Indicate by check mark if the registrant is a shell company.",
        )
        + body
        + prose(
            "<b>SIGNATURES</b>",
            "Pursuant to the requirements of the Securities Exchange Act of 1934, the registrant "
            "has duly caused this report to be signed on its behalf by the undersigned, "
            f"thereunto duly authorized. Date: {spoken(signed)}",
        )
    )
    return f"<html><body>{_header(text)}{text}</body></html>".encode()


def filing(*parts, form="10-K", period="2024-12-31/12", **cover):
    name = f"{form.replace('/', '')}-{period[:10]}.htm"
    return parse_filing(name, html(*parts, form=form, period=period, **cover))


def quarterly(end, *parts):
    """A 10-Q of a company whose year is the calendar's."""
    year = prose(f"See our annual report for the year ended December 31, {int(end[:4]) - 1}.")
    return filing(year, *parts, form="10-Q", period=f"{end}/{int(end[5:7])}")


def income(columns, rows, *more, **options):
    return statement("Consolidated Statements of Income", columns, rows, *more, **options)
