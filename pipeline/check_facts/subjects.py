"""What a figure may be about: filed lines that share its words, and formulas over them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from operator import itemgetter

from moatcheck.kb.figures.formulas import ratio, total
from moatcheck.kb.figures.lines import NOTHING, Line, Name, Terms
from moatcheck.kb.figures.meanings import in_unit
from moatcheck.kb.figures.named import Named, amounts, named
from moatcheck.kb.figures.naming import make_name
from moatcheck.kb.figures.series import Filed, Series
from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import OKU, UNSTATED_SCALES, Typed
from moatcheck.pipeline.check_facts.words import Clues, Wording
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame

MOST_ROWS, MOST_SENTENCES, MOST_WORDINGS = 14, 10, 14
# In words that fit, behind the best.
FARTHEST_BEHIND = 4
# In quarters. A filed sentence often dates an event otherwise than a report does.
EVENT_REACH = 4
REVENUE: Terms = frozenset({"revenue"})
_PER_SHARE = frozenset({"net_income", "profit", "dividend"})
_UNITS = {
    "money": ("money", "per_share", "unknown"),
    "count": ("count", "shares", "unknown"),
    "years": ("count", "unknown"),
    "multiple": ("count", "unknown"),
}


@dataclass(frozen=True, slots=True, eq=False)
class Subject:
    series: Series
    name: Name
    clues: Clues
    settled: bool = True
    """False where analysts define it in several ways."""

    @property
    def lacks_a_word(self) -> bool:
        """The figure says something that this line does not."""
        return any(re.fullmatch(r"(modifier|aside)_\w+_lacking", clue) for clue in self.clues)


def subjects(frame: Frame, wording: Wording, table: FactTable) -> list[Subject]:
    """Found by words alone, so that finding the number proves nothing."""
    found = [*_worked_out(frame, wording, table), *_filed(frame, wording, table)]
    if "cue_difference" in frame.cues:
        found = [subject for subject in found if "formula_sum" in subject.clues]
    return sorted(found, key=lambda subject: -wording.rough_fit(subject.name))


def suits(series: Series, frame: Frame) -> bool:
    """The rule of units."""
    if frame.unit == "money" and any(line.currency != frame.currency for line in series.lines):
        return False
    # A dividend of $1.94 is a share's, and never the billions that were paid.
    is_per_share = frame.unit == "money" and frame.scale_stated and frame.size < 100
    if is_per_share and frame.terms == ["dividend"] and series.unit == "money":
        return all("per_share" in line.names[0].required for line in series.lines)
    said = set(frame.terms) - {"total"}
    is_counted = said in ({"employees"}, {"stores"}) and frame.unit in ("percent", "plain")
    if is_counted and frame.over is None and series.unit == "money":
        return False
    if series.unit == "shares" and "employees" in frame.terms and "share" not in frame.terms:
        return False
    if frame.measure not in ("level", "change") or frame.unit in ("percent", "plain"):
        return True
    return series.unit in _UNITS.get(frame.unit, ())


def printing(frame: Frame, table: FactTable, reach: int = EVENT_REACH) -> Iterator[Line]:
    """The lines that print its number within `reach` quarters, in any scale that is left open."""
    if not (frame.value and frame.periods):
        return
    typed = Typed.of(frame)
    powers = [-p for p in UNSTATED_SCALES] if typed.scale_stated else [*UNSTATED_SCALES, OKU]
    sizes = [typed.scaled(power) for power in ([0] if typed.is_rate else powers)]
    spans = [(t.size - t.width / 2, t.size + max(t.step, t.width / 2)) for t in sizes]
    now = as_slot(frame.periods[0]).ordinal
    quarters = {as_slot(period).ordinal for period in frame.periods}
    quarters |= {*range(now - reach + 1, now + reach)}
    yield from (line for line in table.holding(spans, quarters) if suits(Filed([line]), frame))


def _filed(frame: Frame, wording: Wording, table: FactTable) -> Iterator[Subject]:
    dates = {as_slot(period).ordinal for period in frame.periods}
    # A tagged line's other periods may add up to this one.
    fits = [
        (wording.rough_fit(name) + 0.01 * line.is_whole, line, name)
        for line, name in table.named(wording.keys)
        if not dates.isdisjoint(line.dates)
        or line.source == "tagged"
        or not line.dates
        or may_be_recalled(line, frame)
    ]
    fits.sort(key=itemgetter(0), reverse=True)
    room, seen = {True: MOST_SENTENCES, False: MOST_ROWS}, set[Line]()
    for fit, line, name in fits:
        if fit < fits[0][0] - FARTHEST_BEHIND or not any(room.values()):
            return
        in_prose = line.source == "prose"
        if not room[in_prose] or line in seen or not _may_give(line, frame):
            continue
        # "Revenue carloads" are no revenue.
        if line.unit == "count" and wording.own - name.required == REVENUE:
            continue
        if suits(series := Filed([line]), frame) and not wording.ruled_out(name):
            room[in_prose] -= 1
            seen.add(line)
            yield Subject(series, name, wording.clues(name, in_prose))


def may_be_recalled(line: Line, frame: Frame) -> bool:
    """A deal happens once and a count of users is told once, so a dateless claim may mean it."""
    is_once = line.source == "prose" and line.names[0].required.isdisjoint(glossary().metrics)
    if frame.period_origins[0] in ("unknown", "stated", "sentence"):
        return is_once and frame.period_origins[0] == "unknown"
    now = as_slot(frame.periods[0]).ordinal
    return is_once and frame.unit != "percent" and any(0 < now - day < 4 for day in line.dates)


def _may_give(line: Line, frame: Frame) -> bool:
    """A sentence has one kind of figure, where a row's changes can be worked out."""
    if line.source != "prose" or len(line.entries) > 2:
        return True
    is_rate = line.unit == "percent" or line.entries[0].kind in ("growth", "cagr")
    has_two = len(line.dates) > 1
    return has_two or frame.unit == "plain" or is_rate == (frame.unit in ("percent", "points"))


def _worked_out(frame: Frame, wording: Wording, table: FactTable) -> Iterator[Subject]:
    seen: set[tuple[object, ...]] = set()
    for terms in list(dict.fromkeys(_wordings(frame, wording)))[:MOST_WORDINGS]:
        for (series, settled), said, how in formulas_for(frame, terms, table):
            key = (series.label, *series.lines, *map(type, getattr(series, "operands", ())))
            is_one_line = isinstance(series, Filed) and len(series.lines) == 1 and how == "named"
            is_found = is_one_line and terms >= wording.metrics & series.lines[0].names[0].required
            is_found = is_found and bool(wording.keys & series.lines[0].names[0].required)
            if key in seen or is_found or not suits(series, frame):
                continue
            seen.add(key)
            name = make_name(said, table.vocabulary.scope_in(said))
            name = replace(name, nearby=series.lines[0].names[0].nearby)
            if not wording.ruled_out(name):
                kind = "pooled" if isinstance(series, Filed) else how
                clues = wording.clues(name, False) | {f"formula_{kind}": 1.0}
                yield Subject(series, name, clues, settled)


def _wordings(frame: Frame, wording: Wording) -> Iterator[Terms]:
    """Its words, with and without the stray ones, and with each metric and segment in hand."""
    words, own = glossary(), wording.terms
    firm = own & (wording.scope | words.bases | words.metrics | words.light | {"per_share"})
    close = firm | frozenset(t for t in own & wording.modifiers if wording.stray(t) == "label")
    unsaid = [NOTHING]
    if not own & words.metrics and "per_share" in own:
        unsaid = [frozenset({"net_income"}), frozenset({"dividend"})]
    elif not own & words.metrics:
        implied = (frozenset(each) - {"loss"} for each in frame.implied[:2])
        unsaid += [*implied, REVENUE, frozenset(frame.sentence) & words.metrics]
        counted = (t for t in frame.sentence if t in words.known - words.light - words.places)
        unsaid += [frozenset({term}) for term in counted if own <= wording.scope][:2]
    elif own & _PER_SHARE and frame.unit == "money" and frame.size < 1000:
        unsaid += [frozenset({"per_share"})]
    scopes = [NOTHING, *(frozenset(scope) for scope in frame.scopes[:2])]
    bases = [NOTHING, *([frozenset(frame.bases)] if frame.bases and not own & words.bases else [])]
    for basis, scope, metric, said in product(bases, scopes, unsaid, (own, close, firm)):
        terms = in_unit(said | metric | scope | basis, frame.unit)
        if terms - words.light - words.bases:
            yield terms


def formulas_for(
    frame: Frame, terms: Terms, table: FactTable
) -> Iterator[tuple[Named, Terms, str]]:
    """Each series with the terms that it goes by, and how it is made."""
    words = glossary()
    over = None if frame.over is None else in_unit(frozenset(frame.over), "") - words.light
    is_ratio = frame.unit in ("percent", "points") and frame.measure != "growth"
    if over and not is_ratio:
        scope = table.vocabulary.scope_in(terms)
        is_multiple = frame.measure == "multiple" or frame.unit == "multiple"
        whole = over if over & words.metrics or not is_multiple else over | terms & words.metrics
        for bottom in (whole | scope, whole, whole | scope | {"averag"}):
            for found in ratios(table, terms, bottom, percent=False):
                yield found, terms | over, "per_unit"
        return
    if over is None and frame.measure != "share":
        known = named(table, terms)
        yield from ((found, terms, "named") for found in known)
        # "Cash and securities" has its own definitions, and one row of each kind is none of them.
        if "cue_difference" in frame.cues or all(isinstance(each.series, Filed) for each in known):
            yield from ((found, terms, "sum") for found in _sums(frame, terms, table))
    if is_ratio:
        for top, bottom in _fractions(terms, over or NOTHING, table):
            how = "share" if top > bottom else "ratio"
            for found in ratios(table, top, bottom, percent=True):
                yield found, top | (over or NOTHING), how
    elif "per_share" in terms and terms & words.metrics - _PER_SHARE:
        shares = frozenset({"share_count"})
        for found in ratios(table, terms - {"per_share"}, shares, percent=False):
            yield found, terms, "per_unit"


def _fractions(terms: Terms, over: Terms, table: FactTable) -> list[tuple[Terms, Terms]]:
    """What stands above and below the line, with the words that the two share filled in."""
    words = glossary()
    metric, scope = terms & words.metrics, table.vocabulary.scope_in(terms)
    if not over and metric > REVENUE:
        # 「販管費率」 names both.
        return [(terms - REVENUE, REVENUE | scope)]
    if not over:
        wholes = [terms - scope, metric, REVENUE | scope if metric - REVENUE else NOTHING]
        itself = terms - words.bases - words.light
        return [
            (terms, w) for w in dict.fromkeys(wholes) if w - words.light not in (NOTHING, itself)
        ]
    if not over & words.metrics:
        return [(terms | over, over), (terms | over, over | metric), (terms, over)]
    if metric and metric != over & words.metrics:
        return list(dict.fromkeys([(terms | (over - words.metrics), over | scope), (terms, over)]))
    return [(terms | over, over), (terms, over)]


def ratios(table: FactTable, top: Terms, bottom: Terms, percent: bool) -> list[Named]:
    key = (top, bottom, percent)
    if key not in table.memo:
        tops = amounts(table, top)
        table.memo[key] = [
            Named(
                ratio(f"{one.label} ÷ {other.label}", one, other, percent),
                one_settled and other_settled and percent,
            )
            for (one, one_settled), (other, other_settled) in product(
                tops, amounts(table, bottom) if tops else ()
            )
            if set(one.lines) != set(other.lines)
            and (not percent or len({one.unit, other.unit} - {"unknown"}) < 2)
        ]
    return list(table.memo[key])


def _sums(frame: Frame, terms: Terms, table: FactTable) -> Iterator[Named]:
    """As in "dividends and buybacks came to $9bn", and "the difference between" them."""
    metrics = glossary().metrics
    parts = [frozenset(part) for part in frame.parts]
    found = [amounts(table, p if p & metrics else p | terms & metrics)[:2] for p in parts]
    for chosen in product(*found) if parts else ():
        series = [each.series for each in chosen]
        lines = [line for each in series for line in each.lines]
        is_plain = all(isinstance(each, Filed) for each in series) and len(set(lines)) == len(lines)
        if is_plain and len({each.unit for each in series}) == 1:
            sign = -1 if "cue_difference" in frame.cues else 1
            label = (" + " if sign > 0 else " − ").join(each.label for each in series)
            yield Named(total(label, series, [1, *[sign] * len(series[1:])]), settled=False)
