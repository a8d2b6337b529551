"""Totals that no row prints. Each is the sum of one balance sheet's rows, each counted once."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from moatcheck.kb.figures.formulas import total
from moatcheck.kb.figures.lines import Kind, Line
from moatcheck.kb.figures.lookalikes import BALANCE_SHEET
from moatcheck.kb.figures.series import Filed, Series, Value, added
from moatcheck.kb.figures.table import FactTable
from moatcheck.kb.filings.model import COMPANY_FACTS, FiledUnit
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot

_DEBT = re.compile(
    r"\b(?:debt|borrowings?|commercial paper|(?:notes|loans)(?: and loans)? payable|term loans?"
    r"|(?:senior|convertible) (?:\w+ )?notes)\b(?! securities)",
    re.IGNORECASE,
)
_CASH = re.compile(r"^cash(?: and|,| &|$)", re.IGNORECASE)
_SECURITIES = re.compile(
    r"^(?!restricted|equity|other)[\w\- ]*(?:marketable|investment) securities|term investments"
    r"|^short-term [\w ]*investments|^(?:marketable |debt )?(?:securities|investments)\b",
    re.IGNORECASE,
)
_STATEMENT = re.compile(r"(?:condensed )?(?:consolidated )?balance sheets?$", re.IGNORECASE)
_SUBTOTAL = re.compile(r"^total|\bless\b", re.IGNORECASE)
# Company facts have no balance sheet. Of each tuple the first concept that is filed counts.
_DEBT_CONCEPTS = (
    ("LongTermDebtNoncurrent", "LongTermDebtAndCapitalLeaseObligations", "LongTermDebt"),
    ("DebtCurrent", "LongTermDebtCurrent", "LongTermDebtAndCapitalLeaseObligationsCurrent"),
    ("ShortTermBorrowings", "CommercialPaper"),
)
_CASH_CONCEPTS = (
    ("CashAndCashEquivalentsAtCarryingValue",),
    ("ShortTermInvestments", "MarketableSecuritiesCurrent"),
    ("MarketableSecuritiesNoncurrent", "LongTermInvestments"),
)
# A balance sheet may be printed on two pages. Each has one of these rows.
_ON_EVERY_PAGE = ("cash", "liabilities", "equity", "debt", "long-term debt")
_SLICES = ("SalesRevenueGoodsNet", "SalesRevenueServicesNet")


@dataclass(frozen=True, slots=True)
class Total:
    label: str
    unit: FiledUnit
    lines: Sequence[Line]
    by_date: dict[int, list[Value]]

    def printed(self, kind: Kind, slot: Slot) -> list[Value]:
        return []

    def levels(self, slot: Slot) -> list[Value]:
        return list(self.by_date.get(slot.ordinal, ()))


def totals(table: FactTable, metric: str) -> list[Series]:
    """Total debt; cash with current securities, and then with all; shares of all classes."""
    if metric == "share_count":
        return _all_classes(table)
    if metric not in ("debt", "cash"):
        return []
    sheets = _balance_sheets(table)
    if metric == "debt":
        return _total("total debt", [_debt(rows) for rows in sheets])
    cash = [_cash(rows) for rows in sheets]
    return [
        each
        for count in (2, 3)
        for each in _total("cash and securities", [r[:count] for r in cash if len(r) >= count])
    ]


def is_slice(value: Value, table: FactTable) -> bool:
    """Whether it rests on sales of goods or of services alone, where more than that was sold."""
    if not (value.line and value.slot and value.line.is_whole):
        return any(is_slice(each, table) for each in value.inputs)
    if value.line.concept not in _SLICES:
        return False
    wider = [line for line in table.called({"revenue"}) if line.is_whole and line.is_standard]
    return any(each.amount > value.amount + value.slack for each in Filed(wider).levels(value.slot))


def _total(label: str, sheets: list[list[Value]]) -> list[Series]:
    by_date: dict[int, list[Value]] = {}
    for rows in sheets:
        if rows and rows[0].slot:
            value = added([(1, row) for row in rows]) if len(rows) > 1 else rows[0]
            # Company facts do not show whether these are all the rows.
            is_settled = value.entries[0].filing.form != COMPANY_FACTS
            by_date.setdefault(rows[0].slot.ordinal, []).append(replace(value, settled=is_settled))
    lines = list(dict.fromkeys(row.line for rows in sheets for row in rows if row.line))
    return [Total(label, "money", lines, by_date)] if lines else []


def _balance_sheets(table: FactTable) -> list[list[Value]]:
    """The rows of each, at each of its dates, from the top down."""
    if "balance sheets" in table.memo:
        return list(table.memo["balance sheets"])
    with_assets = _places(table, "assets")
    found: dict[Hashable, list[Value]] = {}
    for line in table.lines_at(with_assets | _places(table, *_ON_EVERY_PAGE)):
        for e in line.entries if line.unit == "money" else ():
            if not (e.slot and e.figure) or e.slot.length or e.kind != "level":
                continue
            value = Value(e.value, e.step / 2, line.unit, e.slot, e, line)
            if e.filing.form == COMPANY_FACTS:
                found.setdefault((e.passage, e.slot), []).append(value)
            elif line.is_whole or line.source == "table":
                passage = e.filing.passages[e.passage]
                is_long = (e.filing.id, e.passage) in with_assets and len(passage.rows) > 20
                if is_long or BALANCE_SHEET.search(passage.title):
                    found.setdefault((e.filing.id, e.passage, e.slot), []).append(value)
    sheets = [sorted(rows, key=_row) for rows in found.values()]
    table.memo["balance sheets"] = sheets = [rows for rows in sheets if _is_sheet(rows)]
    return list(sheets)


def _places(table: FactTable, *metrics: str) -> set[tuple[str, int]]:
    lines = (line for each in metrics for line in table.called(glossary().terms(each)))
    return {(e.filing.id, e.passage) for line in lines for e in line.entries if e.figure}


def _is_sheet(rows: list[Value]) -> bool:
    """A note's table of "balance sheet details" is none."""
    entry = rows[0].entries[0]
    passage = entry.filing.passages[entry.passage]
    has_cash = any(_CASH.match(_label(row)) for row in rows[:3])
    return _is_facts(rows) or has_cash or bool(_STATEMENT.match(passage.title))


def _debt(rows: list[Value]) -> list[Value]:
    if not _is_facts(rows):
        return [r for r in rows if _DEBT.search(_label(r)) and not _SUBTOTAL.search(_label(r))]
    found = _by_concept(rows, _DEBT_CONCEPTS)
    concepts = [row.line.concept if row.line else "" for row in found]
    if not set(concepts) & set(_DEBT_CONCEPTS[0]):
        return []
    # One concept includes the current part, and another the short-term borrowings.
    twice: tuple[str, ...] = _DEBT_CONCEPTS[1] if "LongTermDebt" in concepts else ()
    twice = _DEBT_CONCEPTS[2] if "DebtCurrent" in concepts and not twice else twice
    return [row for row, concept in zip(found, concepts, strict=True) if concept not in twice]


def _cash(rows: list[Value]) -> list[Value]:
    if _is_facts(rows):
        found = _by_concept(rows, _CASH_CONCEPTS)
        return found if _by_concept(rows, _CASH_CONCEPTS[:1]) else []
    cash = [row for row in rows if _CASH.match(_label(row))][:1]
    parts = (row for row in rows if row not in cash and not _SUBTOTAL.search(_label(row)))
    return cash and [*cash, *(row for row in parts if _SECURITIES.search(_label(row)))]


def _by_concept(rows: list[Value], groups: Sequence[Sequence[str]]) -> list[Value]:
    filed = {row.line.concept: row for row in rows if row.line}
    firsts = (next((filed[name] for name in group if name in filed), None) for group in groups)
    return [row for row in firsts if row]


def _all_classes(table: FactTable) -> list[Series]:
    classes = [table.called({"share_count", f"class_{letter}"}) for letter in "abc"]
    parts = [Filed(lines[:1]) for lines in classes if lines]
    return [total("shares of all classes", parts, [1] * len(parts))] if len(parts) > 1 else []


def _is_facts(rows: list[Value]) -> bool:
    return rows[0].entries[0].filing.form == COMPANY_FACTS


def _label(row: Value) -> str:
    return row.entry.figure.label if row.entry and row.entry.figure else ""


def _row(row: Value) -> int:
    return (row.entry.figure.row or 0) if row.entry and row.entry.figure else 0
