"""Lines from a filing's sentences, which are read as a report's are."""

import re
from collections.abc import Iterator
from dataclasses import replace

from moatcheck.kb.figures.lines import Entry, Kind, Line, Name
from moatcheck.kb.figures.naming import NOTHING, Namer, in_unit, make_name
from moatcheck.kb.filings.model import FiledUnit, Filing, Passage
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.reader import Figure, FigureReader
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.fiscal import FiscalCalendar, Slot

_SENTENCE_END = re.compile(
    r"(?<![A-Z]\.[A-Z]\.)(?<!\b[A-Z]\.)(?<!Inc\.)(?<!vs\.)(?<!No\.)(?<=[.!?])[”\"]? +(?=[A-Z“\"•])"
    r"|\n| ?[•●▪◦] ?"
)
_HAS_FIGURE = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|half|doubled|third)\b", re.I
)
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


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for match in _SENTENCE_END.finditer(text):
        if match.start() > start:
            yield start, match.start()
        start = match.end()
    if start < len(text):
        yield start, len(text)


def prose_lines(filing: Filing, namer: Namer, calendar: FiscalCalendar) -> Iterator[Line]:
    unscaled = _omits_scales(filing)
    for passage in filing.passages:
        yield from _passage_lines(filing, passage, namer, calendar, unscaled)


def _passage_lines(
    filing: Filing, passage: Passage, namer: Namer, calendar: FiscalCalendar, unscaled: bool
) -> Iterator[Line]:
    if passage.rows or not filing.period or not _HAS_FIGURE.search(passage.text):
        return
    own = calendar.nearest(filing.period.end, 1)
    annual = filing.period.months == 12
    defaults = [own.lasting(4)] if annual else list(dict.fromkeys((own, own.lasting(own.quarter))))
    written = filing.filed or calendar.end_of(own.shifted(1))
    reader = FigureReader(Timeline(calendar, written, own), namer.vocabulary.names, defaults)
    reader.begin_paragraph(passage.headings[-2:])
    lines: dict[tuple[object, ...], Line] = {}
    for start, end in sentence_spans(passage.text):
        text = passage.text[start:end]
        if len(text) > LONGEST_SENTENCE:
            continue
        for figure in reader.read(text):
            quantity = figure.mention.quantity
            if quantity.high is not None or _looks_ahead(figure, own):
                continue
            line = Line(
                "prose",
                " ".join(dict.fromkeys(text[t.start : t.end] for t in figure.mention.terms)),
                _unit(figure),
                currency=quantity.currency,
            )
            for name in _names(figure, passage, namer, line.unit):
                line.add_name(name)
            entry = _entry(figure, filing, passage, (start, end), text)
            is_bare = not quantity.scaled and quantity.step == 1 and quantity.value < 10**6
            if unscaled and quantity.unit == "money" and is_bare:
                entry = replace(entry, scale_given=False)
            slots = figure.periods
            # What happened since the period ended is still this filing's news.
            late = [slot for slot in defaults if any(s.ordinal > own.ordinal for s in slots)]
            sure = len(slots) == 1 and not figure.mention.doubts - {"metric"}
            line.entries = [
                replace(entry, slot=slot, sure=sure and slot in slots) for slot in (*slots, *late)
            ]
            line.is_rate = bool(line.names) and bool(line.names[0].required & glossary().rates)
            # "69,700 and 79,100 employees, respectively" is one line in two periods.
            key = (start, line.unit, *(name.required for name in line.names[:1]))
            known = lines.setdefault(key, line)
            if known is not line and {(e.kind, e.slot) for e in known.entries} & {
                (e.kind, e.slot) for e in line.entries
            }:
                lines[(*key, quantity.start)] = line
            elif known is not line:
                known.entries += line.entries
    yield from (line for line in lines.values() if line.names)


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
    nearby |= outer
    scope = scope if scope or "self" in mention.cues else outer
    if mention.doubts & {"part"} or mention.clause.opener == "reason":
        # "$2 billion of higher fuel costs" is a part of something, never the line itself.
        said |= {"part"}
    yield replace(make_name(said or frozenset({"part"}), scope, implied, nearby), sentence=sentence)
    if not said & words.metrics:
        for terms in mention.implied[:2]:
            yield make_name(said | vocabulary.expand(terms), scope, implied, nearby)


def _entry(
    figure: Figure, filing: Filing, passage: Passage, sentence: tuple[int, int], text: str
) -> Entry:
    mention, quantity = figure.mention, figure.mention.quantity
    terms = {token.value for token in mention.terms}
    lower_is_better = bool(terms & glossary().lower_is_better)
    falls = mention.direction in ("down", "better" if lower_is_better else "worse")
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
        printed=text[quantity.start : quantity.end],
        quarters_back=back,
        dated=figure.period_stated,
        hedge=quantity.hedge,
        signed=mention.direction is not None or mention.measure in ("level", "share"),
    )
