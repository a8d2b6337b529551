"""A report's table row, read cell by cell as if each were a short sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from moatcheck.pipeline.extract.table_units import in_caption_unit, without_units
from moatcheck.reading.document import Sentence
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.figures.tokens import Names, Token, has_cue, has_metric, terms_in

_CHANGES = ("yoy", "qoq", "growth", "change", "cagr")
# What a spreadsheet or a program leaves where it has no number.
_NO_NUMBER = re.compile(r"#(?:N/A|[A-Z/0]+[!?]|#+)|n[./]?[am]\.?|nan|null|tbd", re.IGNORECASE)


class RowReader:
    """Remembers the row above, which a row called only "YoY" is about."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._above: list[Token] = []
        self._spanning = ""
        self._columns: Sequence[str] = ()

    def cells(self, row: Sentence, caption: str) -> Iterator[tuple[list[Token], str]]:
        """Tokens for each cell, with the text that their offsets point into."""
        headers = [*row.columns, *[""] * len(row.cells)]
        texts = [cell.text for cell in row.cells]
        label_count = next(
            (i for i, text in enumerate(texts) if self._holds_figure(text, i)), len(texts)
        )
        # A name that spans several rows stands only in the first.
        is_spanned = label_count > 1 and not texts[0].strip() and row.columns == self._columns
        texts[:1] = [self._spanning] if is_spanned else texts[:1]
        self._spanning, self._columns = "".join(texts[:1]), row.columns
        label = " ".join(
            text
            for text, header in zip(texts[:label_count], headers, strict=False)
            if not (_NO_NUMBER.fullmatch(text.strip()) and self._names_period(header))
        )
        corner = " ".join(headers[:label_count])
        left: list[Token] = []
        measured: list[Token] = []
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
            if has_cue(own[1:], "open"):
                corner_tokens, header_tokens = map(_but_bracketed_year, parts[::2])
            if terms_in(measured) and (before := _year_before(header_tokens, measured)):
                header_tokens = [*measured, before]
            elif has_metric(measured) and _says_only_change(header_tokens):
                header_tokens = [*terms_in(measured), *header_tokens]
            measured = [token for token in header_tokens if not token.period]
            if has_metric(own):
                # A comment cell names its own metric.
                yield [*(t for t in label_tokens if t.period), *own], text
                continue
            is_dated = any(token.period for token in header_tokens)
            if is_dated and not has_cue(header_tokens[:1], "versus", "from"):
                left = _later(left, header_tokens, headers[position - 1], self._names)
            elif not (is_dated or any(token.period for token in label_tokens)):
                header_tokens = [*(left if _is_change(header_tokens) else ()), *header_tokens]
            lead = [
                *_from_corner(corner_tokens, [*label_tokens, *header_tokens]),
                *self._subject(label_tokens),
                *header_tokens,
            ]
            captions = (label, header, corner, caption)
            figures = [in_caption_unit(token, captions, lead, cell.text) for token in own]
            topic = Token("cue", offset, offset, "topic")
            yield [*_without_boundaries(lead), topic, *figures], text
        named = [token for token in self._words(label) if token.kind == "term"]
        is_new = any(token.value not in ("margin", *glossary().bases) for token in named)
        if is_new and not _is_a_part(self._words(label)):
            self._above = [replace(token, start=0, end=0) for token in named]

    def label(self, row: Sentence) -> list[Token]:
        return tokenize(row.cells[0].text, self._names) if row.cells else []

    def _holds_figure(self, text: str, position: int) -> bool:
        tokens = tokenize(text, self._names)
        figures = [token for token in tokens if token.quantity]
        return bool(figures) and (
            position > 0 or (len(figures) == len(tokens) and not text.strip().isdigit())
        )

    def _names_period(self, header: str) -> bool:
        return any(token.period for token in tokenize(header, self._names))

    def _words(self, text: str) -> list[Token]:
        """Those of a label or a header, in which a number is part of a name."""
        plain = without_units(text)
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
        if _is_a_part(label) and not has_metric(label):
            return [*(token for token in self._above if has_metric([token])), *label[1:]]
        if says_how and (not terms or (terms == {"revenue"} and label[0].kind == "cue")):
            return [*self._above, *label]
        return label


def _is_a_part(label: list[Token]) -> bool:
    """A row called "of which Europe" is a part of the last row that is not."""
    return has_cue(label[:1], "of_which", "among")


def _moved(token: Token, offset: int) -> Token:
    quantity = token.quantity
    moved = quantity and replace(quantity, start=quantity.start + offset, end=quantity.end + offset)
    return replace(token, start=token.start + offset, end=token.end + offset, quantity=moved)


def _year_before(header: list[Token], measured: list[Token]) -> Token | None:
    """A column headed "Last year" measures what the last one does, a year before it."""
    repeated = {token.value for token in measured}
    repeated |= {"margin", "profit"} if has_metric(measured) else set()
    repeated |= {"of", "pronoun", "and"}
    header = [token for token in header if token.period or token.value not in repeated]
    period = header[0].period if len(header) == 1 else None
    if not period or period.relative not in ("year_before", "last_year"):
        return None
    return replace(header[0], period=replace(period, relative="year_before"))


def _but_bracketed_year(header: list[Token]) -> list[Token]:
    """Under "Sales (2023)", that year is the one of the figures in brackets."""
    outside = list(takewhile(lambda token: not token.is_cue("open"), header))
    return [token for token in header if token in outside or not token.period]


def _says_only_change(header: list[Token]) -> bool:
    """Such a column is the change in the one before it."""
    return has_cue(header, *_CHANGES) and not terms_in(header)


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
    periods = [token.period for token in rest if token.period]
    # "Three months to June" stands over columns that give only the year.
    is_a_year = all(
        each.year and not (each.month or each.quarter or each.length) for each in periods
    )
    return [
        token
        for token in corner
        if (token.period and (not periods or (is_a_year and not token.period.year)))
        or (token.value in metrics and not has_metric)
        or token.value in glossary().bases
    ]


def _without_boundaries(tokens: list[Token]) -> list[Token]:
    joints = ("open", "close", "comma", "break", "when", "with", "reason", "topic")
    return [token for token in tokens if not token.is_cue(*joints)]
