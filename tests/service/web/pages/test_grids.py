from moatcheck.kb.filings.parse import parse_filing
from moatcheck.service.web.pages.review.grids import grids


def laid_out(rows):
    """A row that could not be put in columns is one string."""
    opening = "Tarnwick (NYSE: TRNW) today reported net sales and earnings per share, in millions:"
    page = f"<html><body><p>{opening}</p><table>{rows}</table></body></html>"
    filing = parse_filing("release.htm", page.encode())
    (grid,) = grids(filing, filing.passages).values()
    return [
        [cell.text for cell in row.cells for _ in range(cell.span)]
        if row.aligned
        else " | ".join(cell.text for cell in row.cells)
        for row in grid
    ]


def row(*cells):
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def test_headers_span_their_columns_and_a_lone_figure_stays_under_its_year():
    periods = '<tr><td></td><td colspan="2">Three Months</td><td colspan="2">Six Months</td></tr>'
    assert laid_out(
        periods
        + row("", 2025, 2024, 2025, 2024)
        + row("Net sales", 110, 100, 215, 190)
        + row("Impairment", "", "", "", 7)
    ) == [
        ["", "Three Months", "Three Months", "Six Months", "Six Months"],
        ["", "2025", "2024", "2025", "2024"],
        ["Net sales", "110", "100", "215", "190"],
        ["Impairment", "", "", "", "7"],
    ]


def test_figures_are_not_put_under_a_header_by_counting_when_every_row_has_a_blank():
    grid = laid_out(
        row("", 2025, 2024, 2023)
        + row("Gains", 11, 12, "")
        + row("Fees", 31, 32, "")
        + row("Losses", "", 22, 23)
    )
    assert grid[-1] == "Losses | 22 | 23"
