"""Small invented filings, written as compactly as the tests can read them."""

import re

import pytest

from moatcheck.kb.filings.parse import parse_filing

CONTEXTS = {
    "year": ("2024-01-01", "2024-12-31", ""),
    "last": ("2023-01-01", "2023-12-31", ""),
    "end": (None, "2024-12-31", ""),
    "east": ("2024-01-01", "2024-12-31", "ex:EastMember"),
}


class Writer:
    page_break = '<hr style="page-break-after:always"/>'

    def table(self, text):
        """Rows of cells parted by `|`. `2*Text` spans two columns; `>Text` is indented."""
        return "<table>" + "".join(map(self._row, text.strip("\n ").splitlines())) + "</table>"

    def _row(self, line):
        cells = []
        for cell in line.split("|"):
            span, indent, text = re.fullmatch(r"(?:(\d+)\*)?(>*)(.*)", cell.strip()).groups()
            style = f"padding-left:{10 * len(indent)}pt"
            cells.append(f'<td colspan="{span or 1}" style="{style}">{text}</td>')
        return f"<tr>{''.join(cells)}</tr>"

    def cover(self, form="10-K", ended="December 31, 2024"):
        kind, period = (
            ("ANNUAL", "fiscal year") if "K" in form else ("QUARTERLY", "quarterly period")
        )
        return (
            "<p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</p><p>Washington, D.C. 20549</p>"
            f"<p>FORM {form}</p><p>{kind} REPORT PURSUANT TO SECTION 13 OR 15(d) OF THE SECURITIES "
            f"EXCHANGE ACT OF 1934</p><p>For the {period} ended {ended}</p>"
            "<p>Larkspur Tools, Inc.</p>"
            "<p>(Exact name of registrant as specified in its charter)</p>"
            + self.table("Common Stock, $0.01 par value | LRKT | New York Stock Exchange")
            + "<p>Indicate by check mark if the registrant is a shell company.</p>"
        )

    def html(self, body, form="10-K", ended="December 31, 2024"):
        return f"<html><body>{self.cover(form, ended)}{body}</body></html>"

    def parse(self, body, form="10-K", ended="December 31, 2024"):
        return parse_filing("filing.htm", self.html(body, form, ended).encode())

    def quarter(self, body):
        year = "<p>See our annual report for the year ended December 31, 2024.</p>"
        return self.parse(year + body, "10-Q", "June 30, 2025")

    def header(self, contexts=CONTEXTS):
        parts = []
        for name, (start, end, member) in contexts.items():
            period = f"<xbrli:instant>{end}</xbrli:instant>"
            if start:
                period = f"<xbrli:startDate>{start}</xbrli:startDate>"
                period += f"<xbrli:endDate>{end}</xbrli:endDate>"
            axis = (
                f'<xbrldi:explicitMember dimension="ex:RegionAxis">{member}</xbrldi:explicitMember>'
            )
            parts.append(
                f'<xbrli:context id="{name}"><xbrli:entity>{axis if member else ""}</xbrli:entity>'
                f"<xbrli:period>{period}</xbrli:period></xbrli:context>"
            )
        units = {
            "usd": ["iso4217:USD"],
            "eur": ["iso4217:EUR"],
            "each": ["iso4217:USD", "xbrli:shares"],
            "pure": ["xbrli:pure"],
            "rate": ["utr:Rate"],
            "stores": ["ex:store"],
        }
        for name, measures in units.items():
            inner = "".join(f"<xbrli:measure>{measure}</xbrli:measure>" for measure in measures)
            parts.append(f'<xbrli:unit id="{name}">{inner}</xbrli:unit>')
        resources = f"<ix:header><ix:resources>{''.join(parts)}</ix:resources></ix:header>"
        return f'<div style="display:none">{resources}</div>'

    def fact(self, text, name="us-gaap:Revenues", context="year", unit="usd", **attributes):
        rest = "".join(f' {key}="{value}"' for key, value in attributes.items())
        return (
            f'<ix:nonFraction name="{name}" contextRef="{context}" unitRef="{unit}"{rest}>'
            f"{text}</ix:nonFraction>"
        )


@pytest.fixture(scope="session")
def write():
    return Writer()


@pytest.fixture(scope="session")
def cell():
    """The one figure printed this way."""

    def find(filing, printed):
        (figure,) = [figure for figure in filing.figures if figure.printed == printed]
        return figure

    return find


@pytest.fixture(scope="session")
def when(cell):
    """A figure's period as `2024-12-31/12`."""

    def find(filing, printed):
        period = cell(filing, printed).period
        return period and f"{period.end}/{period.months}"

    return find
