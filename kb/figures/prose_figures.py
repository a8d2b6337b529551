"""The figures in a filing's sentences, which are read as a report's are.

This is most of the work of a fact table. It depends on the company's other filings only through
`Names`, so a paragraph is read again only if they now answer one of its questions otherwise.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cache
from typing import NamedTuple

from moatcheck.kb.figures.lines import Entry, Kind
from moatcheck.kb.filings.model import FiledUnit, Filing, Passage
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.quantities.worded import worded_quantities
from moatcheck.reading.figures.reader import FigureReader
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.figures.tokens import Names, Token
from moatcheck.reading.fiscal import FiscalCalendar, Slot, distinct_slots
from moatcheck.reading.sentences.boundaries import passage_spans

_HAS_FIGURE = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|half|doubled|third)\b", re.I
)
_DIGIT = re.compile(r"\d")
# Most digits in a filing's prose are these, and tokenizing to find that out is slow.
_NO_QUANTITY = re.compile(
    r"\b(?:[Ff]iscal|[A-Z][a-z]{2,8} \d\d?,) (?:19|20)\d\d\b|\b(?:Item|Note|Form) \d\d?\b"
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
_FOOTNOTE_MARK = re.compile(r"\d{1,2} (?=[A-Z][a-z])")
LONGEST_SENTENCE = 1500

Words = tuple[str, ...]
Question = tuple[str, Words]
"""One of the functions of `Names`, and the terms that it was given."""


class ProseFigure(NamedTuple):
    """With its terms as written, before the company's vocabulary expands them."""

    label: str
    unit: FiledUnit
    currency: str
    entries: list[Entry]
    terms: Words
    context: Words
    sentence_terms: Words
    carried_scope: Words
    implied: list[list[str]]
    is_per: bool
    is_the_companys: bool
    is_part: bool


class ReadParagraph(NamedTuple):
    sentences: list[list[ProseFigure]]
    answers: dict[Question, Words]
    """Of the terms asked about, those of which `Names` said yes."""


Prose = Mapping[int, ReadParagraph]
"""By passage."""


class ProseReader:
    def __init__(self, names: Names, calendar: FiscalCalendar) -> None:
        self._calendar, self._given = calendar, names
        self.premises = [calendar, *(getattr(names, f.name) for f in fields(names) if f.compare)]
        """What every paragraph's reading rests on."""
        self._answer = cache(self._work_out)
        self._asked: dict[Question, Words] = {}
        self._names = replace(
            names,
            is_stranger=lambda token: bool(self._ask("is_stranger", [token])),
            is_competitor=lambda token: bool(self._ask("is_competitor", [token])),
            segment_in=lambda tokens: self._ask("segment_in", tokens),
        )

    def read(self, filing: Filing, earlier: Prose) -> Prose:
        """`earlier` is a reading of the same filing on the same `premises`, or empty."""
        numbers = earlier or [p.id for p in filing.passages if _may_hold_figures(p)]
        holding = {n: each for n, each in earlier.items() if self._holds(each)}
        unscaled = _omits_scales(filing)
        return {n: holding.get(n) or self._paragraph(filing, n, unscaled) for n in numbers}

    def _holds(self, paragraph: ReadParagraph) -> bool:
        return all(self._answer(asked) == then for asked, then in paragraph.answers.items())

    def _ask(self, function: str, tokens: Sequence[Token]) -> list[Token]:
        question = function, tuple(token.value for token in tokens)
        answer = self._asked[question] = self._answer(question)
        return [token for token in tokens if token.value in answer]

    def _work_out(self, question: Question) -> Words:
        function, terms = question
        tokens = [Token("term", 0, 0, term) for term in terms]
        if function == "segment_in":
            return tuple(token.value for token in self._given.segment_in(tokens))
        return terms if getattr(self._given, function)(*tokens) else ()

    def _paragraph(self, filing: Filing, number: int, unscaled: bool) -> ReadParagraph:
        self._asked = {}
        sentences = self._sentences(filing, filing.passages[number], unscaled)
        return ReadParagraph(list(filter(None, sentences)), self._asked)

    def _sentences(
        self, filing: Filing, passage: Passage, unscaled: bool
    ) -> Iterator[list[ProseFigure]]:
        mark, calendar = _FOOTNOTE_MARK.match(passage.text), self._calendar
        spans = [
            (max(start, mark.end()) if mark else start, end)
            for start, end in passage_spans(passage.text)
        ]
        # Sentences without a figure matter only to the figures after them.
        while spans and not _has_quantity(passage.text[slice(*spans[-1])], self._names):
            spans.pop()
        if not (spans and filing.period):
            return
        own = calendar.nearest(filing.period.end, 1)
        annual = filing.period.months == 12
        defaults = [own.lasting(4)] if annual else distinct_slots((own, own.lasting(own.quarter)))
        written = filing.filed or calendar.end_of(own.shifted(1))
        reader = FigureReader(Timeline(calendar, written, own), self._names, defaults)
        reader.begin_paragraph(passage.headings[-2:])
        for start, end in spans:
            text, found = passage.text[start:end], []
            for figure in reader.read(text) if len(text) <= LONGEST_SENTENCE else ():
                if figure.mention.quantity.high is None and not _looks_ahead(figure, own):
                    entry = _entry(figure, filing, passage, (start, end), unscaled)
                    found.append(_stated(figure, text, _in_each_period(entry, figure, defaults)))
            yield found


def _may_hold_figures(passage: Passage) -> bool:
    """A number that stands alone is a page's."""
    return not (passage.rows or passage.text.isdigit()) and bool(_HAS_FIGURE.search(passage.text))


def _has_quantity(text: str, names: Names) -> bool:
    if not (_DIGIT.search(_NO_QUANTITY.sub("", text)) or any(worded_quantities(fold(text)))):
        return False
    return any(token.quantity for token in tokenize(text, names))


def _stated(figure: Figure, text: str, entries: list[Entry]) -> ProseFigure:
    mention = figure.mention
    # Every margin is one of sales, so saying so names nothing more.
    is_margin = any(token.value.endswith("_margin") for token in mention.terms)
    over = [t for t in mention.over or () if not (is_margin and t.value == "revenue")]
    return ProseFigure(
        label=" ".join(dict.fromkeys(text[t.start : t.end] for t in mention.terms)),
        unit=_unit(figure, text),
        currency=mention.quantity.currency,
        entries=entries,
        terms=tuple(token.value for token in (*mention.terms, *over)),
        context=tuple(figure.context),
        sentence_terms=tuple(figure.sentence_terms),
        carried_scope=tuple(token.value for scope in figure.scopes[:1] for token in scope),
        implied=mention.implied[:2],
        is_per=bool(mention.over) and "per" in mention.cues,
        is_the_companys="self" in mention.cues,
        # "$2 billion of higher fuel costs" is a part of something, never the line itself.
        is_part="part" in mention.doubts or mention.clause.opener == "reason",
    )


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


def _unit(figure: Figure, text: str) -> FiledUnit:
    mention = figure.mention
    if mention.measure in ("growth", "multiple", "cagr"):
        return "unknown"
    is_shares = text.startswith(" shares", mention.quantity.end)
    return _UNITS.get(mention.quantity.unit, "shares" if is_shares else "count")


def _entry(
    figure: Figure, filing: Filing, passage: Passage, sentence: tuple[int, int], unscaled: bool
) -> Entry:
    mention, quantity = figure.mention, figure.mention.quantity
    terms = {token.value for token in mention.terms}
    lower_is_better = bool(terms & glossary().lower_is_better)
    falls = mention.direction in ("down", "better" if lower_is_better else "worse")
    falls |= mention.measure == "level" and "loss" in terms and bool(terms & glossary().signed)
    # A rate of accidents that "improved" went down.
    is_judged = mention.direction in ("better", "worse") and not lower_is_better
    is_signed = bool(mention.direction) and not (is_judged and terms.isdisjoint(glossary().metrics))
    is_bare = not quantity.scaled and quantity.step == 1 and quantity.value < 10**6
    is_as_in_tables = unscaled or (quantity.value > 1000 and bool(quantity.value % 10))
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
        scale_given=not (is_as_in_tables and quantity.unit == "money" and is_bare),
        quarters_back=back,
        dated=figure.period_stated,
        hedge=quantity.hedge,
        signed=is_signed or mention.measure in ("level", "share"),
    )
