"""What a cell's number counts, and in what scale."""

import re
from functools import lru_cache
from typing import NamedTuple

from moatcheck.kb.filings.model import FiledUnit
from moatcheck.kb.filings.tables import vocabulary as words
from moatcheck.kb.filings.tables.captions import Caption, read_caption
from moatcheck.kb.filings.tables.cells import Printed
from moatcheck.kb.filings.tables.shape import Column, LineItem, NumberCell
from moatcheck.kb.filings.tables.symbols import Symbols, is_period_column

# No company has more, so a caption that would give more does not apply.
_MOST_SHARES = 5 * 10**10
_MOST_MONEY = 5 * 10**13
# Billions, or the second footnote.
_SCALE_OR_MARK = re.compile(r"\([KMB]\)$")
_A_NUMBER = re.compile(r"\b(?:count|number)\b", re.I)


class Measure(NamedTuple):
    unit: FiledUnit
    power: int = 0
    scale_known: bool = True
    currency: str = "USD"


_BY_SUFFIX = {
    "percent": Measure("percent"),
    "points": Measure("points"),
    "basis points": Measure("points", -2),
    "cents": Measure("money", -2),
    "other": Measure("unknown"),
}


class _Wording(NamedTuple):
    """Without captions, whose "except per share" must not make their rows per-share ones."""

    label: str
    headers: str
    groups: tuple[str, ...]
    """Innermost first, and then the corner cell."""
    caption: Caption | None
    own_caption: bool
    """The caption is that of this row, column or group, and makes no exceptions."""


class UnitReader:
    """The cell's own signs come first, then its row and column, then the table's caption."""

    def __init__(self, lines: list[LineItem], caption: Caption | None, title: str) -> None:
        self._caption = caption
        self._title = _bare(title)
        self._symbols = Symbols(lines)

    def measure(self, line: LineItem, value: NumberCell, printed: Printed) -> Measure:
        if printed.suffix:
            return _BY_SUFFIX[printed.suffix]
        column = value.column
        if not printed.currency and (proportion := self._proportion(line, column, printed)):
            return proportion
        wording = self._wording(value.label or line.label, line, column)
        unit = self._named_unit(wording, column, printed) or self._implied_unit(
            wording, column, printed
        )
        if printed.power is not None or unit == "per_share":
            measure = Measure(unit, printed.power or 0)
        elif unit == "money":
            measure = self._money(wording, printed)
        elif unit == "shares":
            measure = _shares(wording.caption, printed)
        else:
            measure = self._count(unit, wording)
        named = wording.caption.currency if wording.caption else ""
        signed = printed.currency or self._symbols.currency.get(column)
        return measure._replace(currency=(named if signed in ("USD", "") else signed) or "USD")

    def _wording(self, label: str, line: LineItem, column: Column) -> _Wording:
        texts = (label, " ".join(column.headers), *reversed(line.groups))
        corner = " ".join(column.band.corner)
        near = next(filter(None, map(read_caption, texts)), None)
        caption = near or read_caption(corner) or self._caption
        own = near is not None and (not near.exceptions or near.text in label)
        label, headers, *groups = map(_bare, (*texts, corner))
        return _Wording(
            label, headers, tuple(groups), caption and caption.completed_by(self._caption), own
        )

    def _proportion(self, line: LineItem, column: Column, printed: Printed) -> Measure | None:
        """Percent or points, for a cell that prints neither. None if it is no proportion."""
        headers = [_bare(text) for text in column.headers]
        last = headers[-1] if headers else ""
        for text in (last, line.label):
            if (points := words.POINTS.search(text)) and not re.search(r"\d", text):
                return Measure("points", 0 if points["points"] else -2)
        small = abs(printed.number) < 1000
        if self._symbols.is_percent(line, column) or (
            small and words.PERCENT_LABEL.search(line.label)
        ):
            return Measure("percent")
        headed = any(words.PERCENT.search(h) and not re.search(r"\d ?%", h) for h in headers)
        if headed and not self._symbols.currency.get(column):
            return None if re.search(r"\$|amount|dollar", last, re.I) else Measure("percent")
        others = [v.printed for v in line.values if v.printed and not v.printed.dash]
        if printed.dash and others and all(other.suffix == "percent" for other in others):
            return Measure("percent")
        rates_only = self._symbols.has_percent and not self._symbols.has_money
        if rates_only and small and printed.decimals and words.RATE.search(line.label):
            return Measure("percent")
        around = [*line.groups[-1:]]
        if not self._symbols.has_money and not self._caption:
            around += [*column.band.corner, self._title]
        return (
            Measure("percent") if small and any(map(words.PERCENT_LABEL.search, around)) else None
        )

    def _named_unit(self, wording: _Wording, column: Column, printed: Printed) -> FiledUnit | None:
        """The unit that the nearest words name: the headers, the label, and then the groups."""
        in_money = bool(self._symbols.currency.get(column))
        if not printed.currency and words.NEVER_MONEY.search(wording.label):
            return "count"
        if in_money and printed.decimals < 2 and _is_equity_column(column, wording):
            return "money"
        for place, text in enumerate((wording.headers, wording.label, *wording.groups)):
            is_header, near = place == 0, place < 2
            if self._is_per_share(text, near, printed):
                return "per_share"
            if printed.currency:
                continue
            if _counts_shares(text, is_header, wording, in_money):
                return "shares"
            if near and words.NO_UNIT.search(text) and not (is_header and in_money):
                return "unknown"
            if place == 2 and words.IN_YEARS.search(text):
                return "unknown"
            if self._is_count(text, near, wording, in_money):
                return "count"
        return None

    def _is_per_share(self, text: str, near: bool, printed: Printed) -> bool:
        if words.SHARE_PRICE.search(text) and near and not words.SHARES_AS_MONEY.search(text):
            return printed.decimals >= 2 or not re.search(r"total|aggregate", text, re.I)
        if not words.PER_SHARE.search(text) or words.FOR_PER_SHARE.search(text):
            return False
        return printed.decimals >= 2 or (printed.dash and near and not re.search(r"\d", text))

    def _is_count(self, text: str, near: bool, wording: _Wording, in_money: bool) -> bool:
        """In a column of money, "Stores" may be a line of revenue; "Number of stores" is not."""
        if not words.COUNT.search(text):
            return False
        if words.MONEY.search(text) and not re.match(r"(?:total )?number of", text, re.I):
            return False
        if not near and words.MONEY.search(wording.label):
            return False
        if in_money or (wording.caption and wording.caption.names_money):
            return bool(words.SURELY_COUNT.search(text)) or (
                not in_money and text is wording.headers
            )
        return True

    def _implied_unit(self, wording: _Wording, column: Column, printed: Printed) -> FiledUnit:
        """Where no word names a unit: from the decimals, the other cells' signs and the caption."""
        symbols, caption = self._symbols, wording.caption
        if (
            printed.decimals >= 2 > symbols.usual_decimals
            and caption
            and "share" in caption.exceptions
        ):
            priced = any(map(words.PER_SOMETHING.search, (wording.label, *wording.groups)))
            if printed.currency and not priced:
                return "per_share"
        if printed.currency:
            return "money"
        if printed.decimals > symbols.usual_decimals and not words.PER_SOMETHING.search(
            wording.label
        ):
            return "unknown"
        if caption and caption.money is None and (wording.own_caption or not symbols.has_money):
            return "count" if caption.shares is None else "shares"
        if symbols.currency.get(column):
            return "money"
        if symbols.has_money:
            headed = words.MONEY.search(wording.headers) or re.search(
                r"Total$|Level \d", wording.headers
            )
            headed = headed or (caption and words.MONEY.search(wording.label))
            return "money" if headed or (caption and caption.names_money) else "unknown"
        return self._unit_by_title(wording)

    def _unit_by_title(self, wording: _Wording) -> FiledUnit:
        """For a table with no currency sign at all."""
        caption = wording.caption
        if re.search(r"\bnumber of\b", self._title, re.I) and not words.MONEY.search(self._title):
            return "shares" if re.search("shares|stock", self._title, re.I) else "count"
        if caption and any(map(words.MONEY.search, (wording.label, *wording.groups))):
            return "money"
        if words.SHARES.search(self._title) and not words.MONEY.search(self._title):
            return "shares"
        if words.COUNT.search(self._title) and not words.MONEY.search(
            f"{self._title} {wording.label}"
        ):
            return "count"
        monetary = caption and (caption.names_money or words.MONEY.search(self._title))
        return "money" if monetary else "unknown"

    def _money(self, wording: _Wording, printed: Printed) -> Measure:
        power = wording.caption.money if wording.caption else None
        cents = printed.decimals >= 2
        for text in (wording.label, wording.headers, wording.groups[0]):
            if words.PER_SOMETHING.search(text) and not words.PER_SHARE.search(text):
                if wording.own_caption and not cents:
                    return Measure("money", power or 0)
                # "Sales per store" may be in the table's thousands, or in dollars.
                return Measure("money", 0, cents or not power or _is_excepted(wording))
        if power is None:
            return Measure("money", 0, abs(printed.number) >= 10**9)
        odd_cents = (
            cents and not wording.own_caption and (self._symbols.usual_decimals < 2 or power < 9)
        )
        if odd_cents or abs(printed.number).scaleb(power) > _MOST_MONEY:
            return Measure("money", 0, False)
        return Measure("money", power)

    def _count(self, unit: FiledUnit, wording: _Wording) -> Measure:
        caption = wording.caption
        is_bare = words.NO_UNIT.search(wording.label) or words.IN_YEARS.search(wording.groups[0])
        if unit == "unknown" and is_bare:
            return Measure(unit)
        if caption is None and _SCALE_OR_MARK.search(wording.label):
            return Measure(unit, 0, False)
        if caption is None or caption.other is None or _is_excepted(wording):
            return Measure(unit, 0, unit == "count")
        if wording.own_caption:
            return Measure(unit, caption.other)
        if re.search(r"square|sq\b", caption.text, re.I) and _A_NUMBER.search(wording.headers):
            return Measure(unit)
        if self._symbols.has_money and words.NEVER_SCALED.search(wording.label):
            return Measure(unit, 0, not re.search(r"square|sq\b", wording.label, re.I))
        # A caption that lists what it leaves out covers the rest.
        if not self._symbols.has_money or (unit == "count" and "percent" in caption.exceptions):
            return Measure(unit, caption.other)
        return Measure(unit, 0, False)


def _is_equity_column(column: Column, wording: _Wording) -> bool:
    """In a statement of equity, each column keeps its unit whatever the row is about."""
    return (
        not is_period_column(column)
        and bool(re.search(r"equity|capital|earnings|deficit|stock$|amount", wording.headers, re.I))
        and not words.SHARES.search(column.headers[-1])
    )


def _counts_shares(text: str, is_header: bool, wording: _Wording, in_money: bool) -> bool:
    """ "Shares repurchased" may be what they cost; "Weighted-average shares" is their number."""
    if not words.SHARES.search(text):
        return False
    counted = words.SHARES_AS_NUMBER.search(text) and not words.SHARES_AS_MONEY.search(text)
    if counted and not (is_header and in_money):
        return True
    priced = not is_header and wording.caption and wording.caption.names_money
    return not in_money and not priced and not words.MONEY.search(text)


def _is_excepted(wording: _Wording) -> bool:
    """Whether the caption's "except ..." names this row."""
    exceptions = wording.caption.exceptions if wording.caption else ""
    if not words.PER_SOMETHING.search(wording.label):
        exceptions = re.sub(r"(?:\w+ )?per[- ]\w+", "", exceptions)
    return any(word[:5] in exceptions for word in re.findall(r"[a-z]{4,}", wording.label.lower()))


def _shares(caption: Caption | None, printed: Printed) -> Measure:
    power = caption.shares if caption else None
    if power is None:
        return Measure("shares", 0, abs(printed.number) >= (10**7 if caption else 10**5))
    if abs(printed.number).scaleb(power) > _MOST_SHARES:
        return Measure("shares", 0, abs(printed.number) >= 10**7)
    return Measure("shares", power)


@lru_cache(maxsize=8192)
def _bare(text: str) -> str:
    return re.sub(r"\bexcept\b[^)]*", "", text, flags=re.I)
