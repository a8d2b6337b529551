"""What a cell's number counts, and in what scale."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from moatcheck.kb.filings.model import FiledUnit
from moatcheck.kb.filings.tables.captions import Caption, read_caption
from moatcheck.kb.filings.tables.cells import Printed
from moatcheck.kb.filings.tables.shape import Column, Line, Value


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


_PER_SHARE = _words(
    r"\bper[- ](?:[\w-]+ ){0,4}(?:share|unit|ads)\b|\beps\b|/ ?share"
    r"|\b(?:exercise|share|stock) price"
    r"|grant[- ]date fair value"
)
_SHARE_COUNT = _words(
    r"\bshares\b|\bshare count|\b(?:options|rsus|psus|warrants|stock units) outstanding"
    r"|number of (?:\w+ ){0,3}(?:options|rsus|units|warrants|awards)|\bdilutive\b|\bantidilutive"
)
_COUNTS_SHARES = _words(
    r"weighted.average|number of|outstanding|shares used|used (?:in|to|for)"
    r"|^(?:basic |diluted )?shares\b"
    r"|dilutive|share count|average (?:\w+ ){0,3}shares"
)
_FOR_PER_SHARE = _words(
    r"\b(?:used (?:in|to|for)|for (?:basic|diluted)|numerator|denominator|in comput)"
)
_PERCENT = _words(r"%|\bpercent(?:ages?)?\b")
_PERCENT_LABEL = _words(
    r"\(%\)|\(in (?:%|percent)|^\W*(?:as a )?(?:%|percent(?:age)?)(?: |$)|\D %$|as a (?:%|percent)"
)
_RATE = _words(r"\b(?:margins?|rates?|yields?|ratios?|return on|growth|volatility|mix|occupancy)\b")
_POINTS = _words(r"\b(?:basis points?|bps)\b|\b(?P<points>(?:percentage )?points|pts)\b")
_COUNT = _words(
    r"\bnumber of\b|\bno\. of\b|# of|\bcount\b|\bheadcount|\bsquare f(?:ee|oo)t(?:age)?\b"
    r"|\bsq\.? ?f"
    r"|\b(?:employees|stores|warehouses|restaurants|locations|branches|members|memberships"
    r"|subscribers"
    r"|customers|users|cardholders|transactions|deliveries|carloads|units|vehicles|miles|tons"
    r"|tonnes"
    r"|barrels|gallons|acres|homes|rooms|beds|policies|people|clubs|shops|facilities|wells"
    r"|cubic feet)\b"
)
_MONEY = _words(
    r"\b(?:sales|revenues?|income|expenses?|costs?|profit|loss(?:es)?|earnings|assets?|liabilit\w+"
    r"|cash|debt|fees?|payables?|receivables?|payments?|due|deposits?|value|amounts?|ebitda?|equity"
    r"|tax(?:es)?|loans?|advances|investments?|purchases?|proceeds|compensation|price|dollars"
    r"|amortization|depreciation|capital|charges|inventor\w+|obligations?|credit)\b|\$"
)
_PER_SOMETHING = _words(
    r"\bper\b(?! (?:day|month|year|annum))|\baverage (?:\w+ ){0,2}(?:price|ticket|check)"
    r"|\$ ?/ ?\w|\barp[uma]\b"
)
_NEITHER = _words(
    r"\bratio\b|\((?:in )?(?:years|months|days)\)|\bin years\b|\bdays\b(?! past| or)"
    r"|\bturnover\b|\b(?:life|lives|term)$|\bmultiple\b"
)


class Measure(NamedTuple):
    unit: FiledUnit
    power: int = 0
    scale_known: bool = True
    currency: str = "USD"


_UNKNOWN = Measure("unknown", 0, False)


class UnitReader:
    """The cell's own signs come first, then its row and column, then the table's caption."""

    def __init__(self, lines: list[Line], caption: Caption | None, title: str) -> None:
        self._caption = caption
        self._title = title
        self._columns: dict[Column, list[tuple[Line, Printed]]] = defaultdict(list)
        for line in lines:
            for value in line.values:
                if value.printed:
                    self._columns[value.column].append((line, value.printed))
        self._signed = {
            column: next((p.currency for _, p in cells if p.currency), "")
            for column, cells in self._columns.items()
        }
        self._has_money = any(self._signed.values())
        self._percent_runs = {
            (column, row) for column, cells in self._columns.items() for row in _percent_rows(cells)
        }
        decimals = Counter(
            printed.decimals
            for cells in self._columns.values()
            for _, printed in cells
            if not printed.suffix and not printed.dash
        )
        self._usual_decimals = decimals.most_common(1)[0][0] if decimals else 0

    def measure(
        self, line: Line, value: Value, printed: Printed, *, as_amount: bool = False
    ) -> Measure:
        label = value.label or line.label
        headers = " ".join(value.column.headers)
        currency = printed.currency or self._signed.get(value.column, "")
        if printed.suffix:
            return _BY_SUFFIX[printed.suffix]
        if (
            not printed.currency
            and not as_amount
            and (found := self._proportion(line, value, printed))
        ):
            return found
        nearest = (label, headers, *reversed(line.groups))
        caption = next(filter(None, map(read_caption, nearest)), None)
        own_caption = caption is not None and (not caption.exceptions or caption.text in label)
        caption = caption or read_caption(" ".join(value.column.band.corner)) or self._caption
        currency = (caption.currency if caption else "") or currency or "USD"
        label, headers, *groups = (_without(caption, text) for text in nearest)
        unit = self._unit(label, headers, groups, value, printed)
        if printed.power is not None:
            return Measure(unit, printed.power, True, currency)
        if unit == "per_share":
            return Measure(unit, 0, True, currency)
        if unit == "money":
            return self._money(label, headers, groups, printed, caption, own_caption)._replace(
                currency=currency
            )
        if unit == "shares":
            power = caption.shares if caption else None
            # Tables in thousands often give shares in full without saying so.
            if power is None or abs(printed.number).scaleb(power) > _MOST_SHARES:
                return Measure(unit, 0, abs(printed.number) >= 10**7)
            return Measure(unit, power)
        return self._count(unit, label, caption, own_caption)

    def _proportion(self, line: Line, value: Value, printed: Printed) -> Measure | None:
        headers = [text for text in value.column.headers if "except" not in text.lower()]
        last = headers[-1] if headers else ""
        for text in (last, line.label):
            if (points := _POINTS.search(text)) and not re.search(r"\d", text):
                return Measure("points", 0 if points["points"] else -2)
        if (value.column, line.row) in self._percent_runs or _PERCENT_LABEL.search(line.label):
            return Measure("percent")
        signed = self._signed.get(value.column)
        if not signed and any(_PERCENT.search(h) and not re.search(r"\d ?%", h) for h in headers):
            return None if re.search(r"\$|amount|dollar", last, re.I) else Measure("percent")
        if printed.dash and any(v.printed and v.printed.suffix == "percent" for v in line.values):
            others = [v.printed for v in line.values if v.printed and not v.printed.dash]
            if all(other.suffix == "percent" for other in others):
                return Measure("percent")
        if abs(printed.number) < 1000 and any(map(_PERCENT_LABEL.search, line.groups[-1:])):
            return Measure("percent")
        corner = " ".join(value.column.band.corner)
        if not self._has_money and not self._caption and _PERCENT_LABEL.search(corner):
            return Measure("percent")
        return None

    def _unit(
        self, label: str, headers: str, groups: list[str], value: Value, printed: Printed
    ) -> FiledUnit:
        signed = bool(printed.currency)
        fractional = printed.decimals >= 2
        for text in (headers, label, *groups[:2]):
            near = text is label or text is headers
            shares = _SHARE_COUNT.search(text) and _COUNTS_SHARES.search(text)
            if _PER_SHARE.search(text) and not _FOR_PER_SHARE.search(text):
                if fractional or (printed.dash and near):
                    return "per_share"
                if near and not shares and self._usual_decimals >= 2:
                    return "per_share"
            if signed:
                continue
            if (
                text is headers
                and re.search(r"\bshares\b", text, re.I)
                and not self._signed[value.column]
            ):
                return "shares"
            if shares and not (
                text is label
                and re.search(r"\d{3}|par value|^(?:re)?purchase|^payment", text, re.I)
            ):
                return "shares"
            if near and _NEITHER.search(text) and (text is label or not self._signed[value.column]):
                return "unknown"
            counted = _COUNT.search(text)
            if counted and (
                not _MONEY.search(text) or re.match(r"(?:total )?number of", text, re.I)
            ):
                if not self._signed[value.column] or self._counts_among_money(text, near, label):
                    return "count"
        if signed:
            return "money"
        if _RATE.search(label) and printed.decimals > self._usual_decimals:
            return "unknown"
        if self._signed[value.column]:
            return "money"
        if self._has_money:
            in_money_row = _MONEY.search(headers) or (
                not _COUNT.search(label) and _MONEY.search(label)
            )
            return "money" if in_money_row else "unknown"
        return self._unit_of_plain_table(label, groups, value)

    def _counts_among_money(self, text: str, near: bool, label: str) -> bool:
        """In a column of money, "Stores" may be a line of revenue; "Number of stores" is not."""
        explicit = re.search(
            r"number of|no\. of|# of|count\b|square f|sq\.? ?f|\bat (?:the )?(?:end|year|period)"
            r"|end of|\bopen(?:ed)?\b|\bemployees$|\bpaid\b|\bthousands|\bmillions|\baverage\b",
            text,
            re.I,
        )
        return bool(explicit) and (near or not _MONEY.search(label))

    def _unit_of_plain_table(self, label: str, groups: list[str], value: Value) -> FiledUnit:
        corner = " ".join(value.column.band.corner)
        caption = read_caption(corner) or self._caption
        around = _without(caption, f"{corner} {self._title}")
        if caption and caption.names_money:
            return "money"
        if _MONEY.search(" ".join((label, *groups))) and caption:
            return "money"
        if _SHARE_COUNT.search(around) or (caption and caption.money is None):
            return "shares"
        if _COUNT.search(around) and not _MONEY.search(f"{around} {label}"):
            return "count"
        return "money" if caption and _MONEY.search(around) else "unknown"

    def _money(
        self,
        label: str,
        headers: str,
        groups: list[str],
        printed: Printed,
        caption: Caption | None,
        own_caption: bool,
    ) -> Measure:
        power = caption.money if caption else None
        if own_caption and power is not None and caption and not _PER_SOMETHING.search(label):
            return Measure("money", power)
        texts = (label, headers, *groups[:1])
        if any(_PER_SOMETHING.search(t) and not _PER_SHARE.search(t) for t in texts):
            return Measure("money", (power or 0) if own_caption and printed.decimals < 2 else 0)
        if printed.decimals >= 2 and (self._usual_decimals < 2 or (power or 0) < 9):
            # Cents among whole millions are a price of some kind.
            return Measure("money", 0, False)
        return Measure("money", power or 0, power is not None)

    def _count(
        self, unit: FiledUnit, label: str, caption: Caption | None, own_caption: bool
    ) -> Measure:
        if caption is None:
            return Measure(unit, 0, unit == "count")
        if own_caption and caption.other is not None and not _NEITHER.search(label):
            return Measure(unit, caption.other)
        if unit == "unknown" and _NEITHER.search(label):
            return Measure(unit)
        stems = {word[:5] for word in re.findall(r"[a-z]{4,}", label.lower())}
        if caption.other is None or any(stem in caption.exceptions for stem in stems):
            return Measure(unit, 0, unit == "count")
        return _UNKNOWN._replace(unit=unit) if self._has_money else Measure(unit, caption.other)


_BY_SUFFIX = {
    "percent": Measure("percent"),
    "points": Measure("points"),
    "basis points": Measure("points", -2),
    "cents": Measure("money", -2),
    "other": Measure("unknown"),
}
_MOST_SHARES = 5 * 10**10


def _without(caption: Caption | None, text: str) -> str:
    """The words "except per share" in a caption must not make its rows per-share ones."""
    if caption and caption.exceptions:
        return text.replace(caption.text, "")
    return text


def _percent_rows(cells: list[tuple[Line, Printed]]) -> list[int]:
    """Filers print `%` on a list's first row only, as they do `$`."""
    rows = []
    opener: tuple[Line, Printed] | None = None
    previous: tuple[Line, Printed] | None = None
    mixed = any(
        printed.currency or (abs(printed.number) >= 1000 and not printed.suffix)
        for _, printed in cells
    )
    for line, printed in cells:
        if printed.suffix == "percent":
            starts_list = previous is None or previous[0].groups != line.groups
            if not mixed or starts_list:
                opener = (line, printed)
        elif printed.currency or printed.suffix or abs(printed.number) >= 1000:
            opener = None
        elif opener and not _PER_SHARE.search(line.label) and not _NEITHER.search(line.label):
            alike = printed.dash or opener[1].dash or printed.decimals == opener[1].decimals
            if (alike or not mixed) and (not mixed or line.groups == opener[0].groups):
                rows.append(line.row)
        previous = (line, printed)
    return rows
