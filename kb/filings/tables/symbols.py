"""Carries `$` and `%` to the cells that a filer leaves bare.

They are printed on a list's first row only, and by some in its first column only.
"""

from collections import Counter, defaultdict

from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import Printed
from moatcheck.kb.filings.tables.shape import Column, LineItem
from moatcheck.kb.filings.tables.vocabulary import RATE, Cue
from moatcheck.kb.filings.tables.wording import is_period_label

Cells = list[tuple[LineItem, Printed]]

_NO_PERCENTAGE = Cue(
    r"per (?:\w+ )?share|\beps\b|\bdays\b|\byears\b|\b(?:life|term)\b|number of|\bshares\b"
)


class Symbols:
    def __init__(self, lines: list[LineItem]) -> None:
        columns: dict[Column, Cells] = defaultdict(list)
        for line in lines:
            for value in line.values:
                if value.printed:
                    columns[value.column].append((line, value.printed))
        kinds = {column: _kind(column) for column in columns}
        own = {
            c: next((p.currency for _, p in cells if p.currency), "")
            for c, cells in columns.items()
        }
        own |= {c: "USD" for c in columns if c.headers and c.headers[-1].endswith("($)")}
        percent_rows = {column: _percent_rows(cells) for column, cells in columns.items()}
        self.currency = dict(own)
        """The currency of each column that holds any."""
        self._percent_rows = dict(percent_rows)
        for column, cells in columns.items():
            if own[column] or percent_rows[column] or any(printed.suffix for _, printed in cells):
                continue
            # Columns that differ only in their period hold the same things.
            kin = [c for c in columns if kinds[c] == kinds[column] and c.headers != column.headers]
            self.currency[column] = next((own[c] for c in kin if own[c]), "")
            # One header may stand over an amount and its share, and then the row holds both.
            amounts = {line.row for c in kin if own[c] for line, _ in columns[c]}
            amounts -= set().union(*(percent_rows[c] for c in kin if own[c]))
            self._percent_rows[column] = set().union(*(percent_rows[c] for c in kin)) - amounts
        self.has_percent = any(percent_rows.values())
        self.has_money = any(own.values())
        decimals = Counter(
            printed.decimals
            for column, cells in columns.items()
            for line, printed in cells
            if not printed.suffix and not printed.dash and not self.is_percent(line, column)
        )
        self.usual_decimals = decimals.most_common(1)[0][0] if decimals else 0

    def is_percent(self, line: LineItem, column: Column) -> bool:
        return line.row in self._percent_rows.get(column, ())


def is_period_column(column: Column) -> bool:
    return not _kind(column)


def _kind(column: Column) -> tuple[str, ...]:
    """Its headers, without those that give only a period or a unit."""
    return tuple(
        text
        for text in column.headers
        if not is_period_label(text) and not is_caption(text) and "naudited" not in text
    )


def _percent_rows(cells: Cells) -> set[int]:
    """Those with a `%`, and the bare numbers under one that go on with its list."""
    rows = set()
    opener: tuple[LineItem, Printed] | None = None
    previous: LineItem | None = None
    starts_list = False
    mixed = any(p.currency or (abs(p.number) >= 1000 and not p.suffix) for _, p in cells)
    for line, printed in cells:
        if printed.suffix == "percent":
            rows.add(line.row)
            if not opener or not starts_list:
                starts_list = previous is None or previous.groups != line.groups
            opener = (line, printed)
        elif printed.currency or printed.suffix or abs(printed.number) >= 1000:
            opener = None
        elif opener and not _NO_PERCENTAGE.search(line.label):
            alike = printed.dash or opener[1].dash or printed.decimals == opener[1].decimals
            listed = starts_list and line.groups == opener[0].groups
            if (alike and (not mixed or listed or RATE.search(line.label))) or (
                not mixed and starts_list and not printed.decimals > 2
            ):
                rows.add(line.row)
        previous = line
    return rows
