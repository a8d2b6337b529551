"""A report's table row, read cell by cell as if each were a short sentence."""

import re
from collections.abc import Iterator
from dataclasses import replace

from moatcheck.reading.document import Sentence
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.quantities import SCALES, Quantity
from moatcheck.reading.figures.tokens import Names, Token, tokenize

_SCALE = "|".join(sorted(SCALES, key=len, reverse=True))
_CAPTION = re.compile(
    rf"(?:(?P<dollar>US\$|\$|USD) ?(?:in )?|\bin "
    rf"|\(|単位:? ?|(?=(?:{_SCALE})(?:米?ドル|人|株|件|台)))(?P<scale>{_SCALE})(?![A-Za-z])"
    rf"(?P<after>米?ドル| USD|\$|人|株|件|台)?"
    r"|(?P<plain_dollar>US\$|\$|USD|米?ドル)|\( ?(?P<percent>%) ?\)|[, ](?P<bare_percent>%) *$",
    re.IGNORECASE,
)
_EXCEPT = re.compile(r",? ?(?:except|ex\.?|excl\.?) [^)|]*|[、,(][^、,(]*を除く", re.IGNORECASE)
_OR_LOSS = re.compile(r"/? ?\((?:loss(?:es)?|[▲△]?は?損失)\)|/ ?loss", re.IGNORECASE)
_NEGATIVE = re.compile(r"^ *\( ?\$?[\d.,]+ ?(?:%|m|bn)? ?\) *$")
_CHANGES = ("yoy", "qoq", "growth", "change", "cagr")


class RowReader:
    """Remembers the row above, which a row called only "YoY" is about."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._above: list[Token] = []

    def cells(self, row: Sentence, caption: str) -> Iterator[tuple[list[Token], str]]:
        """Tokens for each cell, with the text that their offsets point into."""
        headers = [*row.columns, *[""] * len(row.cells)]
        texts = [cell.text for cell in row.cells]
        label_count = next(
            (i for i, text in enumerate(texts) if self._holds_figure(text, i)), len(texts)
        )
        label = " ".join(texts[:label_count])
        corner = " ".join(headers[:label_count])
        left: list[Token] = []
        for position in range(label_count, len(texts)):
            cell, header = row.cells[position], headers[position]
            text, offset = row.text, cell.start - row.start
            own = [_moved(token, offset) for token in tokenize(cell.text, self._names)]
            if not any(token.quantity for token in own):
                continue
            parts = []
            for words in (corner, label, header):
                parts.append([_moved(t, len(text) + 1) for t in self._words(words)])
                text += " " + words
            corner_tokens, label_tokens, header_tokens = parts
            if self._is_remark(own):
                yield [*(t for t in label_tokens if t.period), *own], text
                continue
            if any(token.period for token in header_tokens):
                left = _later(left, header_tokens, headers[position - 1], self._names)
            elif not any(token.period for token in label_tokens):
                header_tokens = [*(left if _is_change(header_tokens) else ()), *header_tokens]
            lead = [
                *_from_corner(corner_tokens, [*label_tokens, *header_tokens]),
                *self._subject(label_tokens),
                *header_tokens,
            ]
            captions = (label, header, corner, caption)
            figures = [_in_caption_unit(token, captions, lead, cell.text) for token in own]
            topic = Token("cue", offset, offset, "topic")
            yield [*_without_boundaries(lead), topic, *figures], text
        named = [token for token in self._words(label) if token.kind == "term"]
        if any(token.value not in ("margin", *glossary().bases) for token in named):
            self._above = [replace(token, start=0, end=0) for token in named]

    def label(self, row: Sentence) -> list[Token]:
        return tokenize(row.cells[0].text, self._names) if row.cells else []

    def _holds_figure(self, text: str, position: int) -> bool:
        tokens = tokenize(text, self._names)
        figures = [token for token in tokens if token.quantity]
        return bool(figures) and (
            position > 0 or (len(figures) == len(tokens) and not text.strip().isdigit())
        )

    def _words(self, text: str) -> list[Token]:
        plain = fold(text)
        for pattern in (_EXCEPT, _OR_LOSS, _CAPTION):
            plain = pattern.sub(lambda match: " " * len(match[0]), plain)
        tokens = tokenize(plain, self._names)
        return [
            Token("term", t.start, t.end, plain[t.start : t.end].lower()) if t.quantity else t
            for t in tokens
        ]

    def _subject(self, label: list[Token]) -> list[Token]:
        terms = {token.value for token in label if token.kind == "term"} - glossary().bases
        says_how = any(token.is_cue(*_CHANGES, "share", "of_revenue") for token in label)
        if terms == {"margin"} and self._above:
            over = Token("cue", 0, 0, "of_revenue")
            return [*self._above, *(token for token in label if token.value != "margin"), over]
        if says_how and (not terms or (terms == {"revenue"} and label[0].kind == "cue")):
            return [*self._above, *label]
        return label

    def _is_remark(self, tokens: list[Token]) -> bool:
        """A comment cell names its own metric."""
        return any(token.value in glossary().metrics for token in tokens if token.kind == "term")


def _moved(token: Token, offset: int) -> Token:
    def shifted(item: Quantity) -> Quantity:
        return replace(item, start=item.start + offset, end=item.end + offset)

    return replace(
        token,
        start=token.start + offset,
        end=token.end + offset,
        quantity=token.quantity and shifted(token.quantity),
    )


def _is_change(header: list[Token]) -> bool:
    return any(
        token.is_cue(*_CHANGES, "share", "of_revenue") or token.value in glossary().bases
        for token in header
    ) or any(t.kind == "term" for t in header)


def _later(left: list[Token], header: list[Token], previous: str, names: Names) -> list[Token]:
    """A change column is about the later of the two periods before it."""
    periods = [token for token in header if token.period]
    follows_period = any(token.period for token in tokenize(previous, names))
    if left and follows_period and left[0].period and periods[0].period:
        old, new = left[0].period, periods[0].period
        is_older = new.relative in ("year_before", "last_year", "quarter_before") or (
            old.year
            and new.year
            and (new.year, new.quarter or 4) < (old.year, old.quarter or 4)
            and new.length == old.length
        )
        if is_older:
            return left
    return periods[:1] + [token for token in header if token.is_cue("forecast")]


def _from_corner(corner: list[Token], rest: list[Token]) -> list[Token]:
    """The corner cell may give the period or the metric that the row and the column do not."""
    metrics = glossary().metrics
    has_metric = any(token.value in metrics for token in rest)
    has_period = any(token.period for token in rest)
    return [
        token
        for token in corner
        if (token.period and not has_period)
        or (token.value in metrics and not has_metric)
        or token.value in glossary().bases
    ]


def _without_boundaries(tokens: list[Token]) -> list[Token]:
    return [
        t
        for t in tokens
        if not t.is_cue("open", "close", "comma", "break", "with", "reason", "topic")
    ]


def _in_caption_unit(
    token: Token, captions: tuple[str, ...], lead: list[Token], cell: str
) -> Token:
    quantity = token.quantity
    if not quantity:
        return token
    if _NEGATIVE.match(fold(cell)):
        quantity = replace(quantity, value=-abs(quantity.value), signed=True)
    if quantity.scaled or quantity.unit not in ("plain", "money"):
        return replace(token, quantity=quantity)
    terms = {t.value for t in lead if t.kind == "term"}
    per_unit = "per_share" in terms or any(t.is_cue("per") for t in lead)
    for position, caption in enumerate(captions):
        match = _CAPTION.search(_EXCEPT.sub("", fold(caption)))
        if not match:
            continue
        if match["percent"] or match["bare_percent"]:
            return replace(token, quantity=replace(quantity, unit="percent"))
        shared = position > 1
        power = 0 if per_unit and shared else SCALES.get((match["scale"] or "").lower(), 0)
        in_dollars = match["dollar"] or match["plain_dollar"] or "ドル" in (match["after"] or "")
        # A caption for the whole table may not be meant for its rows of counts and ratios.
        is_money = quantity.unit == "money" or per_unit or not shared or terms & _money_metrics()
        if not is_money:
            break
        value, step = quantity.value.scaleb(power), quantity.step.scaleb(power)
        unit = "money" if in_dollars else quantity.unit
        return replace(
            token, quantity=replace(quantity, value=value, step=step, unit=unit, scaled=True)
        )
    return replace(token, quantity=quantity)


def _money_metrics() -> frozenset[str]:
    counted = {
        "employees",
        "stores",
        "volume",
        "share_count",
        "comparable_sales",
        "roe",
        "roa",
        "roic",
    }
    return frozenset(
        m for m in glossary().metrics - counted if not m.endswith(("margin", "ratio", "rate"))
    )
