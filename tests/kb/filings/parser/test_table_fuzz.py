"""A random table, printed in any style and format, reads back as what it was made from."""

import io
import random
from datetime import date
from decimal import Decimal

import pytest
from reportlab.pdfgen.canvas import Canvas

from moatcheck.kb.filings.parse import parse_filing, parse_parts
from moatcheck.reading.fiscal import Period

LABELS = ["Net sales", "Cost of sales", "Interest expense", "Other income, net", "Income taxes"]
OPENING = "Sales for the six months ended June 30, 2025 and the year ended December 31, 2024."


class Statement:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        word, power = chance.choice([("thousands", 3), ("millions", 6)])
        self.caption = chance.choice(["(In {}, except per share data)", "(Dollars in {})"]).format(
            word
        )
        self.lengths = chance.sample([("Three", 3), ("Six", 6)], chance.randint(1, 2))
        self.years = chance.sample([2025, 2024], 2)
        decimals = chance.randint(0, 1)
        self.rows, self.truth = [], []
        for label in [*chance.sample(LABELS, chance.randint(2, 5)), "Diluted earnings per share"]:
            per_share = label.endswith("share")
            cells = []
            for _, months in self.lengths:
                for year in self.years:
                    digits = chance.choice([1, -1]) * chance.randint(1, 10 ** chance.randint(1, 5))
                    number = Decimal(digits).scaleb(-2 if per_share else -decimals)
                    text = f"({-number:,})" if number < 0 else f"{number:,}"
                    cells.append(("$" if per_share or not self.rows else "", text))
                    value = number if per_share else number * 10**power
                    self.truth.append((label, Period(date(year, 6, 30), months), value))
            self.rows.append((label, cells))
        self.spans = [f"{word} Months Ended June 30," for word, _ in self.lengths]
        self.leaves = [str(year) for _ in self.lengths for year in self.years]

    def html(self, write):
        split = self.chance.random() < 0.5
        lines = [
            " | ".join(["", *(f"6*{span}" for span in self.spans)]),
            " | ".join(["", *(f"3*{leaf}" for leaf in self.leaves)]),
        ]
        for label, cells in self.rows:
            printed = [
                f"{sign} | {text.rstrip(')')} | {')' * text.endswith(')')}"
                if split
                else f"3*{sign}{text}"
                for sign, text in cells
            ]
            lines.append(" | ".join([label, *printed]))
        return write.quarter(f"<p>{self.caption}</p>" + write.table("\n".join(lines)))

    def markdown(self, _write):
        rows = [self.spans, self.leaves]
        for label, cells in self.rows:
            pieces = [label]
            for sign, text in cells:
                pieces += ["\u200b"] * self.chance.randint(0, 2) + [sign] * bool(sign) + [text]
            rows.append(pieces)
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return parse_parts("10-Q", [OPENING, self.caption, table])

    def pdf(self, _write):
        file = io.BytesIO()
        canvas = Canvas(file)
        canvas.setFont("Helvetica", self.chance.choice([7, 8, 9]))
        pitch = self.chance.randint(66, 85)
        canvas.drawString(40, 780, OPENING)
        canvas.drawString(40, 750, self.caption)
        for n, span in enumerate(self.spans):
            canvas.drawCentredString(225 + (2 * n + 1) * pitch, 725, span)
        for n, leaf in enumerate(self.leaves):
            canvas.drawCentredString(225 + (n + 0.5) * pitch, 713, leaf)
        for line, (label, cells) in enumerate(self.rows):
            canvas.drawString(40, 699 - 13 * line, label)
            for n, (sign, text) in enumerate(cells):
                canvas.drawString(230 + n * pitch, 699 - 13 * line, sign)
                canvas.drawRightString(220 + (n + 1) * pitch, 699 - 13 * line, text)
        canvas.save()
        return parse_filing("10-Q.pdf", file.getvalue())

    def text(self, _write):
        lines = [OPENING, "", self.caption, ""]
        lines.append(" " * 32 + "".join(span.center(32) for span in self.spans))
        lines.append(" " * 32 + "".join(leaf.center(16) for leaf in self.leaves))
        for label, cells in self.rows:
            lines.append(f"{label:.<30}  " + "".join(f"  {s:1}{text:>11}  " for s, text in cells))
        return parse_filing("10-Q.txt", "\n".join(lines).encode())


@pytest.mark.parametrize("form", ["html", "markdown", "pdf", "text"])
def test_every_cell_keeps_its_label_period_sign_and_scale(write, form):
    for seed in range(100):
        statement = Statement(seed)
        filing = getattr(statement, form)(write)
        read = [(figure.label, figure.period, figure.value) for figure in filing.figures]
        assert read == statement.truth, f"seed {seed}"


SCRAPS = [
    *[
        "",
        "",
        "",
        "$",
        "(",
        ")",
        "%",
        ")%",
        "—",
        "N/A",
        "*",
        "(1)",
        "(a)",
        "0",
        "0.0",
        "12",
        "1,234",
    ],
    *[
        "(56.7",
        "9.99",
        "3%",
        "40 bps",
        "$5",
        "2024",
        "2023",
        "1999",
        "Q4",
        "YTD",
        "Change",
        "Total",
    ],
    *["February 30, 2024", "December 31,", "13/45/2024", "99 weeks", "0 months", "2024 vs. 2023"],
    *["Three Months Ended", "Balance at January 1", "(in millions)", "per share", "Shares", "of"],
    *[
        "Beginning of year",
        "Item 7.",
        "•",
        "Sales:",
        "<sup>1</sup>",
        "2*",
        "3*2024",
        ">Parts",
        "....",
    ],
]


def test_any_jumble_of_cells_is_read_and_each_figure_points_at_its_cell(write):
    read = 0
    for seed in range(300):
        chance = random.Random(seed)
        tables = [
            [chance.choices(SCRAPS, k=chance.randint(1, 7)) for _ in range(chance.randint(1, 7))]
            for _ in range(2)
        ]
        html = write.page_break.join(
            write.table("\n".join(map("|".join, t)) or "x") for t in tables
        )
        parts = ["\n".join(f"| {' | '.join(row)} |" for row in table) for table in tables]
        typed = "\n".join("   ".join(f"{c:>9}" for c in row) for table in tables for row in table)
        filings = [
            write.parse(html),
            parse_parts("10-K", [OPENING, *parts]),
            parse_filing("10-K.txt", f"{OPENING}\n\n{typed}".encode()),
        ]
        for filing in filings:
            for figure in filing.figures:
                rows = filing.passages[figure.passage].rows
                assert rows[figure.row][figure.cell] == figure.printed, f"seed {seed}"
                read += 1
    assert read > 1000
