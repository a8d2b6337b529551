"""What rows say about time: dated labels, opening and closing balances, and what is held."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from moatcheck.kb.filings.tables.shape import Column, LineItem
from moatcheck.kb.filings.tables.vocabulary import Cue
from moatcheck.kb.filings.tables.wording import NEVER, When, is_period_label, read_when
from moatcheck.reading.dates import MONTH, MONTH_DAYS, day_of, month_number, months_in
from moatcheck.reading.fiscal import Period

OPENING = Cue(
    r"\b(?:beginning|start) of (?:the )?(?:fiscal )?(?:year|period|quarter)"
    r"|^(?:beginning|opening)\b|\bbalances?\W+(?:at )?beginning|\bbeginning balance"
)
CLOSING = Cue(
    r"\bend of (?:the )?(?:fiscal )?(?:year|period|quarter)|^(?:ending|closing) "
    r"|(?:period|year|quarter)[- ]end\b|\bbalances?\W+(?:at )?end|\bending balance"
    r"|\bmay (?:yet be|be (?:re)?purchased)\b|\bavailable under\b.*\bprograms?\b"
)
LEFT_OVER = Cue(r"\b(?:yet (?:to )?be|remain\w*|available|balance|outstanding)\b")
_MONTH = re.compile(rf"\b{MONTH}\b", re.I)
_DATED_ROW = re.compile(
    rf"\b(?:balances?|ended|as of|during|for (?:the|fiscal))\b|(?:\bat|[,–—-]) ?{MONTH}\b", re.I
)
_NOT_ITS_DATE = re.compile(
    r"\b(?:due|matur|expir|issued|notes|dated|effective|payable on|acquired|included in|portion of"
    r"|allowance of)|\$",
    re.I,
)
# Years that sort the rows, and are not when the figures were true.
_COHORTS = Cue(
    r"vintage|origination|year (?:opened|built|acquired|of)|(?:accident|policy) year|maturi|expir"
)
_FLOW = Cue(
    r"\b(?:revenues?|sales|income|earnings|expenses?|expenditures?|costs?|profit|loss(?:es)?|gains?"
    r"|amortization|depreciation|additions|payments?|paid|purchases?|proceeds|provided|used"
    r"|changes?|ebit(?:d?a)?"
    r"|activity|provision|average|returns?|contributions?|increases?|decreases?|opened|openings)\b"
)
_HELD = Cue(
    r"\b(?:assets|liabilit(?:y|ies)|inventor(?:y|ies)|receivables?|payables?|debt|borrowings"
    r"|goodwill"
    r"|backlog|equity$|accrued|accumulated|prepaid|carrying|property|cash equivalents|notes due"
    r"|deferred (?:revenue|tax)|unearned|working capital|marketable securities|intangible)\b"
)
_HELD_DESPITE_FLOW_WORDS = Cue(
    r"deferred (?:income )?tax (?:assets|liabilities)|accumulated (?:depreciation|amortization)"
    r"|accrued (?:expenses|liabilities)|balance sheets?|deferred revenue$"
)
# One header over balances and flows alike, as banks' summaries have.
AT_OR_FOR = Cue(r"\b(?:at|as of)(?: (?:and|or|and/or) |/)for\b")
_ALWAYS_HELD = re.compile(
    r"(?:total|identifiable|segment|long-lived) (?:\w+ )?assets|(?:total|net|adjusted) debt$"
    r"|property\b.*\bequipment\W+net$",
    re.I,
)
_BANK_BALANCE = re.compile(r"(?:total |net |gross )*(?:deposits|loans)\b", re.I)


def row_whens(lines: list[LineItem]) -> dict[int, When]:
    """What each row's label, groups and banner say about time, by row."""
    whens = {}
    for line in lines:
        corner = " ".join(line.values[0].column.band.corner)
        if _COHORTS.search(" ".join((corner, *line.groups))):
            whens[line.row] = _label_when(line.banner)
            continue
        when = _label_when(line.label)
        for group in (*reversed(line.groups), line.banner):
            when = when.filled_from(_label_when(group))
        whens[line.row] = when
    # Bare dates around undated rows are the balances of a roll-forward.
    dated = [n for n, line in enumerate(lines) if is_period_label(line.label)]
    if len(dated) > 1 and dated[-1] - dated[0] >= len(dated):
        for n in dated:
            own = read_when(lines[n].label)
            if own.day and own.months is None:
                whens[lines[n].row] = whens[lines[n].row]._replace(months=0)
    return whens


def _label_when(label: str) -> When:
    when = read_when(label)
    if not when or is_period_label(label):
        return when
    if edge := re.search(r"\b(end|beginning) of (?:fiscal )?(?:year )?\d{4}$", label, re.I):
        year = when.year and when.year - (edge[1].lower() == "beginning")
        return When(months=0, quarter=4, year=year, fiscal=True, years=when.years)
    if re.search(r"balance sheet (?:data|information)", label, re.I):
        return When(months=0)
    if not (when.day or when.year) or not _DATED_ROW.search(label) or _NOT_ITS_DATE.search(label):
        return NEVER
    if len(when.years) > 1 and not when.compares:
        return NEVER
    is_balance = (
        when.months is None and "ended" not in label and (when.day or "balance" in label.lower())
    )
    return when._replace(months=0) if is_balance else when


def months_of(lines: list[LineItem]) -> dict[int, int]:
    """Where rows are named by one month after another, each row's month."""
    labels = {line.row: line.label for line in lines if names_a_month(line.label)}
    months = {row: month_number(_MONTH.findall(label)[-1]) for row, label in labels.items()}
    steps = {(later - earlier) % 12 for earlier, later in pairwise(months.values())}
    # A year of 52 or 53 weeks ends now in one month, and now in the next.
    is_yearly = (
        len(set(months.values())) < 3 and len(read_when(" ".join(labels.values())).years) > 1
    )
    return months if steps - {0} in ({1}, {11}) and not is_yearly else {}


def names_a_month(label: str) -> bool:
    """With or without its days and year, and nothing else."""
    return bool(_MONTH.search(label)) and is_period_label(f"{label} year ended")


def totalled(lines: list[LineItem], whens: dict[int, When]) -> dict[int, list[LineItem]]:
    """For each total that names no year, the dated rows that it stands under."""
    totals = {}
    parts: list[LineItem] = []
    for line in lines:
        label = line.label.lower()
        is_total = not label or (label.startswith("total") and is_period_label(f"{label} ytd"))
        if is_total and not whens[line.row].year:
            totals[line.row], parts = parts, []
        else:
            parts = [*parts, line] if whens[line.row] or names_a_month(label) else []
    return totals


def spanned(periods: set[Period]) -> Period | None:
    """The period of up to a year that several make up, if each starts where another ends."""
    ordered = sorted((period for period in periods if period.months), key=lambda p: p.end)
    if len(ordered) < 2 or any(
        abs((later.end - earlier.end).days / MONTH_DAYS - (later.months or 0)) > 0.5
        for earlier, later in pairwise(ordered)
    ):
        return None
    months = sum(period.months or 0 for period in ordered)
    return Period(ordered[-1].end, months) if months <= 12 else None


def between_balances(lines: list[LineItem], whens: dict[int, When]) -> dict[int, Period]:
    """In a roll-forward, the rows between two dated balances cover the time between them."""
    periods: dict[int, Period] = {}
    opened: date | None = None
    waiting: list[int] = []
    for line in lines:
        when = whens[line.row]
        if not when.days or when.months != 0 or not read_when(line.label).days:
            waiting += [] if when else [line.row]
            continue
        closed = day_of(*when.days[0])
        if opened and closed > opened:
            months = months_in((closed - opened).days)
            periods |= dict.fromkeys(waiting, Period(closed, months))
        opened, waiting = closed, []
    return periods


def movements(lines: list[LineItem]) -> set[int]:
    """The rows between an opening and a closing balance."""
    return {lines[index].row for index in _between_edges([line.label for line in lines])}


def moving_columns(lines: list[LineItem]) -> set[Column]:
    """The columns between an opening and a closing balance."""
    columns: set[Column] = set()
    for line in lines:
        headers = [" ".join(value.column.headers) for value in line.values]
        columns |= {line.values[index].column for index in _between_edges(headers)}
    return columns


def _between_edges(names: list[str]) -> Iterator[int]:
    opened = None
    for index, name in enumerate(names):
        if OPENING.search(name):
            opened = index
        elif opened is not None and CLOSING.search(name):
            yield from range(opened + 1, index)
            opened = None


def names_a_flow(label: str) -> bool:
    return bool(_FLOW.search(label)) and not _HELD_DESPITE_FLOW_WORDS.search(label)


def names_a_balance(label: str) -> bool:
    return bool(_HELD.search(label)) and not names_a_flow(label)


def is_plainly_held(line: LineItem) -> bool:
    """By its own label, whatever the table is about."""
    if any(map(names_a_flow, (line.label, *line.groups))):
        return False
    return bool(_HELD.search(line.label) or _BANK_BALANCE.match(line.label))


def is_held(line: LineItem, column: Column, title: str) -> bool:
    """Whether a cell under a bare year is a balance, as inventory is and sales are not."""
    own = (line.label, *line.groups)
    if any(map(_HELD_DESPITE_FLOW_WORDS.search, (*own, title))):
        return not re.search(r"\b(?:change|increase|decrease)", " ".join(line.groups), re.I)
    if any(map(names_a_flow, own)):
        return False
    if _ALWAYS_HELD.match(line.label):
        return True
    headers = " ".join(column.headers)
    return names_a_balance(headers) or (names_a_balance(title) and not names_a_flow(headers))
