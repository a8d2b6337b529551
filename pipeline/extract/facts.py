"""A report's figures and checkable statements, each with its question for the filings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from moatcheck.kb.figures.frames import reading_of
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.extract.statements import statements
from moatcheck.pipeline.extract.table_rows import RowReader
from moatcheck.reading.document import Sentence
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.periods import TypedPeriod, find_periods
from moatcheck.reading.figures.reader import FigureReader
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.figures.tokens import Token, has_cue, has_metric, terms_in
from moatcheck.reading.fiscal import Slot
from moatcheck.reading.lines import FIGURE, ends_sentence, width
from moatcheck.reading.sentences import unwrapped
from moatcheck.schemas.figures import Reading

# In characters. A shorter line without a figure may give the unit of the table below.
LONGEST_CAPTION = 80
# In terms. A longer label says more than whose row it is.
LONGEST_ROW_NAME = 3
# In columns.
LONGEST_BARE_LINE = 60
OPENING_SENTENCES = 4
_INK = re.compile(r"[^\s>\\]")
_PAGE_NUMBER = re.compile(r"[-– ]*\d{1,3}(?: ?/ ?\d{1,3})?[-– ]*")
_QUARTERS_BACK = {"year_before": 4, "quarter_before": 1}
_BARE_NUMBER = re.compile(r"\D{0,4}\d[\d,.]*\D{0,9}")


@dataclass(frozen=True, slots=True)
class FoundFact:
    sentence: int
    stated: str | None
    stated_at: int | None
    reading: Reading


def find_facts(
    sentences: Sequence[Sentence], table: FactTable, as_of: date, written: date | None = None
) -> list[FoundFact]:
    """`written` is the report's own date. Without one it is checked as of today, however old."""
    vocabulary = table.vocabulary
    texts = [unwrapped(sentence.text) for sentence in sentences]
    names = vocabulary.names_in("\n".join(texts))
    opening = replace(table.timeline(as_of), is_dated=bool(written) or as_of != date.today())
    opening = _opening_timeline(sentences, opening)
    reader, rows = FigureReader(opening, names), RowReader(names)
    found: list[FoundFact] = []
    paragraph, caption = None, ""
    for position, (sentence, text) in enumerate(zip(sentences, texts, strict=True)):
        if sentence.paragraph != paragraph:
            paragraph = sentence.paragraph
            continues = sentence.kind == "row" or _continues(sentences, position)
            reader.begin_paragraph(sentence.headings, _timeline(sentence, opening), continues)
        if sentence.kind == "row":
            read = _read_row(sentence, caption, rows, reader, table)
            found += _facts(position, sentence, read, table)
            continue
        # Of "- 3 -", the first dash passes for a bullet.
        is_item = sentence.marker and not text.endswith(("-", "–"))
        if _PAGE_NUMBER.fullmatch(text) and sentence.cell is None and not is_item:
            continue
        tokens = tokenize(text, names)
        if _is_bare_line(sentences, position, tokens):
            reader.read_bare_line(text)
        read = [(figure, text) for figure in reader.read_tokens(tokens, text)]
        caption = sentence.text if len(sentence.text) < LONGEST_CAPTION and not read else ""
        for figure in statements(tokens, text, reader) if sentence.kind == "prose" else ():
            found.append(FoundFact(position, None, None, reading_of(figure, text, vocabulary)))
        found += _facts(position, sentence, read, table)
    return found


def _opening_timeline(sentences: Sequence[Sentence], timeline: Timeline) -> Timeline:
    """An undated text, as a transcript is, knows no more than the quarter that it opens with."""
    if timeline.is_dated:
        return timeline

    def named(text: str) -> list[TypedPeriod]:
        return [
            period for period in find_periods(fold(text)) if period.year and not period.estimate
        ]

    opening = (named(s.text) for s in sentences[:OPENING_SENTENCES] if not FIGURE.search(s.text))
    # Later sentences speak of the next call, or of the quarter to come.
    periods = next(filter(None, opening), [])
    periods += [period for s in sentences if s.kind == "heading" for period in named(s.text)]
    if not any(period.quarter for period in periods[:1]):
        return timeline
    slots = [timeline.resolve(period, [])[0] for period in periods]
    past = [slot for slot in slots if not timeline.is_future(slot)]
    reviewed = max(past, key=lambda slot: slot.ordinal, default=None)
    return replace(timeline, newest=reviewed or timeline.newest)


def _timeline(sentence: Sentence, opening: Timeline) -> Timeline:
    if not sentence.section_date:
        return opening
    written = min(sentence.section_date, opening.today)
    return Timeline(opening.calendar, written, is_dated=True, is_entry=True)


def _is_bare_line(sentences: Sequence[Sentence], position: int, tokens: list[Token]) -> bool:
    """It has a line to itself, and neither a figure nor a full stop."""
    sentence = sentences[position]
    if sentence.kind != "prose" or any(token.quantity for token in tokens):
        return False
    before, after = (
        sentences[max(0, position - 1) : position],
        sentences[position + 1 : position + 2],
    )
    is_alone = all(
        other.paragraph != sentence.paragraph or other.line != sentence.line
        for other in (*before, *after)
    )
    is_item = any(other.headings[:-1] == sentence.headings for other in after)
    is_short = width(sentence.text) <= LONGEST_BARE_LINE and not ends_sentence(sentence.text)
    is_said = has_cue(tokens, "verb", "inflection")
    is_said = is_said and not signpost("not_owned").search(fold(sentence.text))
    return is_alone and is_short and not is_item and not is_said


def _read_row(
    row: Sentence, caption: str, rows: RowReader, reader: FigureReader, table: FactTable
) -> list[tuple[Figure, str]]:
    """Each figure, with the text that its offsets point into."""
    read = [
        (figure, text)
        for tokens, text in rows.cells(row, caption)
        for figure in reader.read_aside(tokens, text)
    ]
    figures, label = [figure for figure, _ in read], rows.label(row)
    _give_subject(figures, label, table)
    _count_back(figures)
    if has_cue(label, "forecast", "valuation"):
        _mark_as_outlook(figures, len(row.text))
    if not any(header.strip() for header in row.columns[1:]):
        _doubt_columns(row, figures)
    return read


def _count_back(figures: list[Figure]) -> None:
    """Columns called "Year ago" and "Prior quarter" look back from the latest one before them."""
    latest: list[Slot] = []
    for figure in figures:
        typed = figure.mention.period
        is_relative = typed and not (typed.year or typed.years_back)
        back = _QUARTERS_BACK.get(typed.relative or "") if typed and is_relative else None
        if back and latest:
            figure.periods, figure.other_periods = [slot.shifted(-back) for slot in latest], {}
        elif figure.periods and not (back or figure.mention.forecast):
            latest = max(figure.periods, latest or figure.periods, key=lambda each: each[0].ordinal)


def _doubt_columns(row: Sentence, figures: list[Figure]) -> None:
    """In "Revenue | 120 | 104" under no header, nothing says which cell is which period's."""
    cells = {cell.text.strip() for cell in row.cells if _BARE_NUMBER.fullmatch(cell.text.strip())}
    bare = [
        (figure, quantity.unit)
        for figure, quantity in ((figure, figure.mention.quantity) for figure in figures)
        if any(row.text[quantity.start : quantity.end] in cell for cell in cells)
    ]
    units = Counter(unit for _, unit in bare)
    for figure, unit in bare:
        if units[unit] > 1:
            figure.cautions.add("column")


def _give_subject(figures: list[Figure], label: list[Token], table: FactTable) -> None:
    """A comment in the row of a segment or a rival is about it, unless it names another."""
    segments = table.vocabulary.segment_terms

    def says_whose(token: Token) -> bool:
        return token.kind == "term" and bool(table.vocabulary.expand([token.value]) & segments)

    terms = terms_in(label)
    if len(terms) > LONGEST_ROW_NAME or has_metric(terms):
        return
    if not any(says_whose(t) or (t.is_name and t.end - t.start > 2) for t in terms):
        return
    for mention in (figure.mention for figure in figures):
        said = {token.value for token in mention.terms}
        if "self" not in mention.cues and not any(map(says_whose, mention.terms)):
            mention.terms += [token for token in terms if token.value not in said]


def _mark_as_outlook(figures: list[Figure], row_length: int) -> None:
    """A long row about the outlook may also recall results."""
    for figure in figures:
        figure.cautions.add("outlook")
        figure.mention.forecast |= row_length < LONGEST_CAPTION and "past_period" not in figure.cues


def _continues(sentences: Sequence[Sentence], position: int) -> bool:
    """Short lines one after another are a list, and a list goes on about one period."""
    is_after_prose = position > 0 and sentences[position - 1].kind == "prose"
    return is_after_prose and not sentences[position].after_gap


def _facts(
    position: int, sentence: Sentence, read: list[tuple[Figure, str]], table: FactTable
) -> Iterator[FoundFact]:
    for figure, text in read:
        quantity = figure.mention.quantity
        if _is_figure(figure, table):
            start, end = (
                _in_quote(sentence.text, text, place)
                for place in (quantity.start, quantity.end - 1)
            )
            reading = reading_of(figure, text, table.vocabulary, in_table=sentence.kind == "row")
            yield FoundFact(position, sentence.text[start : end + 1], start, reading)


def _in_quote(quote: str, text: str, place: int) -> int:
    """Where a character of the unwrapped text stands in the quote as it was wrapped."""
    if text.startswith(quote):
        return place
    count = len(_INK.findall(text, 0, place))
    return next(islice(_INK.finditer(quote), count, None)).start()


def _is_figure(figure: Figure, table: FactTable) -> bool:
    """ "Three reasons" is no claim. "Six gateways" is, if the company's filings count them."""
    mention, quantity = figure.mention, figure.mention.quantity
    if quantity.is_ordinal:
        return any(token.value == "consecut" for token in mention.terms)
    if quantity.unit == "count" and quantity.in_words and not quantity.scaled:
        after = [token.value for token in mention.terms if token.start > quantity.start]
        return any(line.unit == "count" for line, _ in table.named(after[:3][-1:]))
    is_streak = quantity.value < 6 and any(token.value == "consecut" for token in mention.terms)
    return not (quantity.unit == "years" and (quantity.in_words or is_streak))
