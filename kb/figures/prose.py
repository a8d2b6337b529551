"""Lines from the figures in a filing's sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from moatcheck.kb.figures.lines import NOTHING, PART, Line, Name, Terms
from moatcheck.kb.figures.meanings import in_unit
from moatcheck.kb.figures.naming import Namer, make_name
from moatcheck.kb.figures.prose_figures import Prose, ProseFigure
from moatcheck.kb.filings.model import FiledUnit, Filing, Passage
from moatcheck.reading.figures.glossary import glossary


def prose_lines(filing: Filing, prose: Prose, namer: Namer) -> Iterator[Line]:
    for number, paragraph in prose.items():
        for figures in paragraph.sentences:
            lines = (_line(figure, filing.passages[number], namer) for figure in figures)
            yield from _merged(line for line in lines if line.names)


def _line(figure: ProseFigure, passage: Passage, namer: Namer) -> Line:
    line = Line("prose", figure.label, figure.unit, [], [*figure.entries], currency=figure.currency)
    for name in _names(figure, passage, namer):
        line.add_name(name)
    line.is_rate = any(name.required & glossary().rates for name in line.names[:1])
    return line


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


def _names(figure: ProseFigure, passage: Passage, namer: Namer) -> Iterator[Name]:
    words, vocabulary = glossary(), namer.vocabulary
    said = in_unit(vocabulary.expand(figure.terms), figure.unit)
    said |= {"per"} if figure.is_per else NOTHING
    sentence = vocabulary.expand(figure.sentence_terms) | namer.all_terms(passage.headings[-1:])
    scope = said & vocabulary.segment_terms
    outer = namer.heading_scope(passage)
    # A sentence that names its own segment may stand under another's heading.
    implied = outer if figure.is_the_companys or (scope and scope <= words.places) else NOTHING
    nearby = vocabulary.expand((*figure.context, *figure.carried_scope)) | outer
    scope = scope if scope or figure.is_the_companys else outer
    said |= {PART} if figure.is_part else NOTHING
    yield replace(make_name(said or frozenset({PART}), scope, implied, nearby), sentence=sentence)
    if not said & words.metrics:
        for terms in figure.implied:
            yield make_name(said | vocabulary.expand(terms), scope, implied, nearby)
