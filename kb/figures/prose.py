"""Lines from a filing's sentences, which are read as a report's are."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from moatcheck.kb.figures.lines import NOTHING, PART, Entry, Kind, Line, Name, Terms
from moatcheck.kb.figures.meanings import in_unit
from moatcheck.kb.figures.naming import Namer, make_name
from moatcheck.kb.filings.model import FiledUnit, Filing, Passage
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.quantities.worded import worded_quantities
from moatcheck.reading.figures.reader import FigureReader
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.fiscal import FiscalCalendar, Slot, distinct_slots
from moatcheck.reading.sentences.boundaries import passage_spans

_HAS_FIGURE = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|half|doubled|third)\b", re.I
)
_DIGIT = re.compile(r"\d")
_KINDS: dict[str, Kind] = {
    "growth": "growth",
    "change": "change",
    "points": "change",
    "multiple": "multiple",
    "cagr": "cagr",
}
_UNITS: dict[str, FiledUnit] = {"money": "money", "percent": "percent", "points": "percent"}
_SCALE_NOTE = re.compile(r"(?:amounts|dollars) in (?:millions|thousands)", re.IGNORECASE)
LONGEST_SENTENCE = 1500


def prose_lines(filing: Filing, namer: Namer, calendar: FiscalCalendar) -> Iterator[Line]:
    unscaled = _omits_scales(filing)
    for passage in filing.passages:
        yield from _passage_lines(filing, passage, namer, calendar, unscaled)


def _passage_lines(
    filing: Filing, passage: Passage, namer: Namer, calendar: FiscalCalendar, unscaled: bool
) -> Iterator[Line]:
    if passage.rows or not filing.period or not _HAS_FIGURE.search(passage.text):
        return
    spans = list(passage_spans(passage.text))
    # Sentences without a figure matter only to the figures after them.
    while spans and not _has_quantity(passage.text[slice(*spans[-1])], namer):
        spans.pop()
    if not spans:
        return
    own = calendar.nearest(filing.period.end, 1)
    annual = filing.period.months == 12
    defaults = [own.lasting(4)] if annual else distinct_slots((own, own.lasting(own.quarter)))
    written = filing.filed or calendar.end_of(own.shifted(1))
    reader = FigureReader(Timeline(calendar, written, own), namer.vocabulary.names, defaults)
    reader.begin_paragraph(passage.headings[-2:])
    for start, end in spans:
        text, lines = passage.text[start:end], []
        for figure in reader.read(text) if len(text) <= LONGEST_SENTENCE else ():
            if figure.mention.quantity.high is None and not _looks_ahead(figure, own):
                entry = _entry(figure, filing, passage, (start, end), unscaled)
                lines.append(line := _line(figure, text, passage, namer))
                line.entries = _in_each_period(entry, figure, defaults)
        yield from _merged(line for line in lines if line.names)


def _has_quantity(text: str, namer: Namer) -> bool:
    if not (_DIGIT.search(text) or any(worded_quantities(fold(text)))):
        return False
    return any(token.quantity for token in tokenize(text, namer.vocabulary.names))


def _line(figure: Figure, text: str, passage: Passage, namer: Namer) -> Line:
    label = " ".join(dict.fromkeys(text[t.start : t.end] for t in figure.mention.terms))
    line = Line("prose", label, _unit(figure), currency=figure.mention.quantity.currency)
    for name in _names(figure, passage, namer, line.unit):
        line.add_name(name)
    line.is_rate = any(name.required & glossary().rates for name in line.names[:1])
    return line


def _in_each_period(entry: Entry, figure: Figure, reported: list[Slot]) -> list[Entry]:
    slots = figure.periods
    # What happened since the period ended is still this filing's news.
    is_late = any(slot.ordinal > reported[0].ordinal for slot in slots)
    also = reported if is_late else []
    if "one_month" in figure.cues and not is_late:
        # What happened on a day also happened in its year.
        also = [reported[-1] if slots[0].year == reported[-1].year else Slot(slots[0].year, 4, 4)]
    sure = len(slots) == 1 and not figure.mention.doubts - {"metric"}
    return [replace(entry, slot=slot, sure=sure and slot in slots) for slot in (*slots, *also)]


def _merged(lines: Iterable[Line]) -> list[Line]:
    """ "69,700 and 79,100 employees, respectively" is one line in two periods."""
    first_so_named: dict[tuple[FiledUnit, Terms], Line] = {}
    kept = []
    for line in lines:
        first = first_so_named.setdefault((line.unit, line.names[0].required), line)
        taken = {(entry.kind, entry.slot) for entry in first.entries}
        if any((entry.kind, entry.slot) in taken for entry in line.entries):
            kept.append(line)
        else:
            first.entries += line.entries
    return kept


def _omits_scales(filing: Filing) -> bool:
    """Some filers say "amounts in millions" once, and then write $9,230 in their sentences."""
    return any(
        _SCALE_NOTE.search(" ".join((*p.headings, "" if p.rows else p.text[:200])))
        for p in filing.passages
    )


def _looks_ahead(figure: Figure, own: Slot) -> bool:
    mention = figure.mention
    return (
        not figure.periods
        or "forecast" in mention.cues
        or (mention.forecast and all(s.ordinal > own.ordinal for s in figure.periods))
        or (mention.forecast and not figure.period_stated and "sentence_forecast" in figure.cues)
    )


def _unit(figure: Figure) -> FiledUnit:
    mention = figure.mention
    if mention.measure in ("growth", "multiple", "cagr"):
        return "unknown"
    return _UNITS.get(mention.quantity.unit, "count")


def _names(figure: Figure, passage: Passage, namer: Namer, unit: str) -> Iterator[Name]:
    words, vocabulary, mention = glossary(), namer.vocabulary, figure.mention
    said = vocabulary.expand(token.value for token in (*mention.terms, *(mention.over or ())))
    said = in_unit(said, unit) | (mention.cues & {"per"} if mention.over else NOTHING)
    nearby = vocabulary.expand(figure.context)
    sentence = vocabulary.expand(figure.sentence_terms) | namer.all_terms(passage.headings[-1:])
    scope = said & vocabulary.segment_terms
    outer = namer.heading_scope(passage)
    # A sentence that names its own segment may stand under another's heading.
    implied = outer if "self" in mention.cues or (scope and scope <= words.places) else NOTHING
    carried = NOTHING.union(*(vocabulary.expand(t.value for t in s) for s in figure.scopes[:1]))
    nearby |= outer | carried
    scope = scope if scope or "self" in mention.cues else outer
    if mention.doubts & {"part"} or mention.clause.opener == "reason":
        # "$2 billion of higher fuel costs" is a part of something, never the line itself.
        said |= {PART}
    yield replace(make_name(said or frozenset({PART}), scope, implied, nearby), sentence=sentence)
    if not said & words.metrics:
        for terms in mention.implied[:2]:
            yield make_name(said | vocabulary.expand(terms), scope, implied, nearby)


def _entry(
    figure: Figure, filing: Filing, passage: Passage, sentence: tuple[int, int], unscaled: bool
) -> Entry:
    mention, quantity = figure.mention, figure.mention.quantity
    terms = {token.value for token in mention.terms}
    lower_is_better = bool(terms & glossary().lower_is_better)
    falls = mention.direction in ("down", "better" if lower_is_better else "worse")
    falls |= mention.measure == "level" and "loss" in terms and bool(terms & glossary().signed)
    is_bare = not quantity.scaled and quantity.step == 1 and quantity.value < 10**6
    back = mention.quarters_back
    if figure.base and figure.periods:
        back = figure.periods[0].ordinal - figure.base.ordinal
    return Entry(
        kind=_KINDS.get(mention.measure, "level"),
        slot=None,
        value=-abs(quantity.value) if falls else quantity.value,
        step=quantity.step,
        filing=filing,
        passage=passage.id,
        sentence=sentence,
        scale_given=not (unscaled and quantity.unit == "money" and is_bare),
        quarters_back=back,
        dated=figure.period_stated,
        hedge=quantity.hedge,
        signed=mention.direction is not None or mention.measure in ("level", "share"),
    )
