"""Read a text's figures in order, carrying period, metric and subject from line to line."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import timedelta

from moatcheck.reading.figures.clauses import Clause
from moatcheck.reading.figures.ellipsis import metric_terms, read_mentions, subject_terms
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.outlook import FORECAST_CUES, in_past_tense, mark_forecasts
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokens import Names, Token, tokenize
from moatcheck.reading.fiscal import Slot

_JAPANESE = re.compile(r"[ぁ-ゖァ-ヺ一-鿿]")
_COMPANY = re.compile(r"\b(?:Inc|Corp|Corporation|Industries|Holdings|Ltd|plc)\b|^[A-Z]{3,5}$")
REMEMBERED_PERIODS = 6
LONGEST_LEAD_IN = 30
LONGEST_NAME = 3
_EARLIER = ("year_before", "quarter_before")


@dataclass(slots=True, eq=False)
class Figure:
    """A mention with everything that its surroundings add."""

    mention: Mention
    context: set[str]
    periods: list[Slot] = field(default_factory=list)
    period_stated: bool = False
    year_stated: bool = False
    other_periods: list[Slot] = field(default_factory=list)
    spare_periods: list[Slot] = field(default_factory=list)
    base: Slot | None = None
    rival: str | None = None
    rival_terms: tuple[str, ...] = ()
    surely_rival: bool = False
    sentence_terms: frozenset[str] = frozenset()
    referents: tuple[str, ...] = ()
    """The earlier terms, in order, among which "the segment" finds its meaning."""
    streak: int = 1


@dataclass(frozen=True, slots=True)
class Setting:
    """What the headings above a sentence say."""

    terms: tuple[Token, ...] = ()
    periods: tuple[Slot, ...] = ()
    title_periods: tuple[Slot, ...] = ()
    """A title names the latest quarter, but the text under it ranges freely."""
    looks_ahead: bool = False
    about_rivals: bool = False


def is_japanese(text: str) -> bool:
    return bool(_JAPANESE.search(text))


class FigureReader:
    def __init__(self, timeline: Timeline, names: Names, defaults: Sequence[Slot] = ()) -> None:
        """`defaults` are meant where no period is named: else the latest year and quarter."""
        self.timeline = timeline
        self._names = names
        self._defaults = list(defaults)
        self._setting = Setting()
        self._headings: tuple[str, ...] = ()
        self._recent: list[Slot] = []
        self._paragraph: list[Slot] = []
        self._paragraph_terms: list[Token] = []
        self._last: Figure | None = None
        self._last_in_paragraph = False
        self._topic = ""
        self._in_a_month = False
        self._said_last_year = False
        self._shared: dict[TypedPeriod, Figure] = {}

    def begin_paragraph(
        self, headings: tuple[str, ...], timeline: Timeline | None = None, continues: bool = False
    ) -> None:
        """A paragraph that `continues` the last, as a list's items do, keeps its period."""
        if timeline and timeline != self.timeline:
            self.timeline, self._recent, self._headings = timeline, [], ()
        if headings != self._headings:
            self._headings, self._last, continues = headings, None, False
            self._setting, self._topic = self._read_headings(headings), ""
            self._recent = [*self._setting.periods, *self._recent]
        if not continues or self._setting.periods:
            self._paragraph, self._in_a_month = [], False
        self._paragraph_terms, self._last_in_paragraph, self._said_last_year = [], False, False

    def read_cell(self, tokens: Sequence[Token], text: str) -> list[Figure]:
        """Read without leaving anything for later sentences to carry."""
        return copy(self).read_tokens(tokens, text)

    def read(self, text: str) -> list[Figure]:
        return self.read_tokens(tokenize(text, self._names), text)

    def read_tokens(self, tokens: Sequence[Token], text: str) -> list[Figure]:
        japanese = is_japanese(text)
        clauses, mentions = read_mentions(tokens, japanese)
        mark_forecasts(mentions, clauses, japanese)
        terms = [token for token in tokens if token.kind == "term"]
        context = {token.value for token in (*self._paragraph_terms, *self._setting.terms)}
        said = frozenset(token.value for token in terms)
        figures = [
            Figure(mention, context | _said_by(mention, terms), sentence_terms=said)
            for mention in mentions
        ]
        self._date(figures, clauses, japanese)
        if not figures:
            self._read_lead_in(tokens, text)
        is_past = in_past_tense(tokens, text, japanese)
        for figure in figures:
            self._carry_subject(figure, figure is figures[0], text)
            self._carry_outlook(figure, is_past)
            figure.referents = self._referents(figure.mention, terms)
            if not figure.mention.compared and figure.mention.clause.opener != "open":
                self._last, self._last_in_paragraph = figure, True
        self._paragraph_terms = [*self._paragraph_terms[-40:], *terms]
        return figures

    def _referents(self, mention: Mention, terms: list[Token]) -> tuple[str, ...]:
        if "that_part" not in mention.cues:
            is_bare = not (mention.terms or "self" in mention.cues or mention.quantity.counter)
            is_titled = len(self._setting.terms) <= LONGEST_NAME and not self._paragraph_terms
            return tuple(token.value for token in self._setting.terms if is_bare and is_titled)
        earlier = [token for token in terms if token.start < mention.quantity.start]
        return tuple(t.value for t in (*self._setting.terms, *self._paragraph_terms, *earlier))

    def _read_lead_in(self, tokens: Sequence[Token], text: str) -> None:
        """A short line without a figure may act as a heading, or name what a list measures."""
        first = tokens[0].period if tokens else None
        if (
            first
            and _names_results(first)
            and not first.relative
            and len(text) < LONGEST_LEAD_IN
            and not self._paragraph_terms
        ):
            self._setting = replace(self._setting, periods=tuple(self.timeline.resolve(first, [])))
        metrics = [token for token in tokens if token.value in glossary().metrics]
        if len({token.value for token in metrics}) == 1:
            self._topic = metrics[0].value

    def _read_headings(self, headings: tuple[str, ...]) -> Setting:
        terms, periods, title = list[Token](), list[Slot](), list[Slot]()
        looks_ahead = about_rivals = False
        for depth, heading in enumerate(headings):
            tokens = tokenize(heading, self._names)
            is_title = depth == 0 and any(token.is_cue("self") for token in tokens)
            typed = [
                token.period for token in tokens if token.period and _names_results(token.period)
            ]
            slots = self.timeline.resolve(typed[0], periods) if typed else []
            if slots and slots[0][1:] == (4, 1):
                # A review of the fourth quarter is also a review of the year.
                slots = _distinct([*slots, slots[0].lasting(4)])
            if is_title:
                title = slots
                continue
            terms += [token for token in tokens if token.kind == "term"]
            periods = slots or periods
            looks_ahead = any(token.is_cue(*FORECAST_CUES) for token in tokens) or (
                looks_ahead and not slots
            )
            # A dated review, or a whole sentence, only mentions rivals.
            is_wider = any(t.period or t.is_cue("negation", "inflection") for t in tokens)
            about_rivals &= depth > 1 and not any(token.is_cue("self") for token in tokens)
            about_rivals |= (any(token.is_cue("rival") for token in tokens) and not is_wider) or (
                bool(_COMPANY.search(heading))
                and not any(token.is_cue("self") for token in tokens)
                and any(token.is_name and self._names.is_stranger(token) for token in tokens)
            )
        return Setting(tuple(terms), tuple(periods), tuple(title), looks_ahead, about_rivals)

    def _date(self, figures: list[Figure], clauses: list[Clause], japanese: bool) -> None:
        main = [f for f in figures if not f.mention.compared]
        loose = _loose_periods(clauses)
        self._shared = {}
        for figure in main:
            self._date_main(figure, main, loose, japanese)
        for figure in figures:
            if figure.mention.compared:
                self._date_comparison(figure, main)
            elif before := self._compared_before(figure, figures):
                figure.periods, figure.period_stated = before.periods, before.period_stated
            base = figure.mention.base
            if base and _is_a_year_back(base) and figure.mention.measure != "cagr":
                # As a distance, it follows the figure to whichever period that proves to be.
                figure.mention.quarters_back = 4
            elif base:
                figure.base = self.timeline.resolve(base, figure.periods, compared=True)[0]
                if (
                    not base.year
                    and figure.periods[:1]
                    and figure.base.ordinal >= figure.periods[0].ordinal
                ):
                    figure.base = figure.base.shifted(-4)
            elif figure.mention.measure in ("cagr", "multiple"):
                figure.base = _start_of_span(figure, figures)
        for typed in loose[:1] if not main else []:
            # Under a quarter's heading, "it comes back in 2H" does not change the subject.
            in_passing = self._setting.periods and not typed.year
            if _names_results(typed) and typed.relative not in _EARLIER and not in_passing:
                self._remember(self.timeline.resolve(typed, self._recent))

    def _date_main(
        self, figure: Figure, main: list[Figure], loose: list[TypedPeriod], japanese: bool
    ) -> None:
        mention = figure.mention
        typed = mention.period
        if not typed and "now" not in mention.cues:
            typed = _shared_period(figure, main, loose, japanese)
        is_aside = mention.clause.opener == "open" or not subject_terms(mention.clause.terms)
        looks_back = bool(typed and typed is mention.period and figure is not main[0] and is_aside)
        unnamed = self._paragraph or [*self._setting.periods] or [self.timeline.year]
        self._set_periods(figure, typed, looks_back)
        if typed and (first := self._shared.setdefault(typed, figure)) is not figure:
            # "Last year" must not be counted again from the year that it has just named.
            figure.periods = first.periods
        if typed:
            self._in_a_month = self._is_one_month(typed, figure)
        if self._in_a_month and mention.measure in ("growth", "points"):
            mention.doubts.add("period")
            figure.periods = []
        named = {id(each) for each in (*loose, *(f.mention.period for f in main)) if each}
        if typed and not mention.period and len(named) > 1:
            figure.period_stated = any(
                other.mention.clause is mention.clause and other.mention.period for other in main
            )
        if typed and _is_a_later_subjects(typed, figure, main):
            figure.period_stated = figure.year_stated = False
            figure.other_periods = _distinct(unnamed, but=figure.periods)
        moves_on = typed and not looks_back and typed.relative not in _EARLIER
        is_contrast = figure is not main[0] and self._is_long_past(figure.periods)
        if moves_on and figure.periods and mention.clause.opener != "reason" and not is_contrast:
            self._remember(figure.periods)

    def _is_one_month(self, typed: TypedPeriod, figure: Figure) -> bool:
        if _names_results(typed) or not typed.month or not figure.periods:
            return False
        end = self.timeline.calendar.end_of(figure.periods[0])
        return typed.month not in ((end - timedelta(days=9)).month, (end + timedelta(days=6)).month)

    def _set_periods(self, figure: Figure, typed: TypedPeriod | None, looks_back: bool) -> None:
        defaults = self._defaults or [self.timeline.year, self.timeline.quarter]
        is_now = "now" in figure.mention.cues and not typed and self._is_long_past(self._paragraph)
        near = (not is_now and self._paragraph) or list(self._setting.periods)
        if typed:
            vague = not (typed.year or typed.month or typed.quarter) and typed.relative is None
            recent = [*near, *self._recent]
            if typed.relative or (vague and (typed.at_end or typed.length == 4)):
                recent = near
            elif typed.quarter and not typed.year and not near:
                # A year that an earlier paragraph only compared with is not this quarter's.
                recent = [slot for slot in recent[:1] if slot.year >= self.timeline.quarter.year]
            figure.periods = self.timeline.resolve(typed, recent or self._defaults, looks_back)
            figure.period_stated, figure.year_stated = True, bool(typed.year)
            if vague and not self._setting.periods and self._is_long_past(figure.periods):
                figure.other_periods = [self.timeline.year]
            if typed.relative == "last_year" and not looks_back:
                earlier = [slot.shifted(-4) for slot in near[:1]]
                # Unless it was itself called "last year", the year in hand may be "this" one.
                figure.other_periods = [] if self._said_last_year else earlier
                self._said_last_year = True
        elif near:
            figure.periods = near
            if near != list(self._setting.periods):
                figure.other_periods = _distinct([*self._setting.periods, *defaults], but=near)
            figure.spare_periods = _distinct(defaults, but=near)
        else:
            last = [] if is_now else self._recent[:1]
            figure.periods = _distinct([*last, *self._setting.title_periods, *defaults])
        if figure.periods and all(self.timeline.is_future(slot) for slot in figure.periods):
            figure.mention.forecast = True

    def _is_long_past(self, slots: list[Slot]) -> bool:
        return all(slot.ordinal < self.timeline.year.ordinal for slot in slots)

    def _compared_before(self, figure: Figure, figures: list[Figure]) -> Figure | None:
        """In "against $80m a year ago, or $2 a share" the last figure is last year's too."""
        position = figures.index(figure)
        restates = (
            figure.mention.clause.opener in ("break", "open")
            and figure.mention.clause.tokens[0].quantity
        )
        if (
            not position
            or not restates
            or figure.mention.period
            or figure.mention.measure != "level"
        ):
            return None
        before = figures[position - 1]
        return (
            before
            if before.mention.quantity.end + 70 > figure.mention.quantity.start
            and not before.mention.forecast
            else None
        )

    def _date_comparison(self, figure: Figure, main: list[Figure]) -> None:
        mention = figure.mention
        start = mention.quantity.start
        anchor = min(
            main,
            key=lambda f: (
                f.mention.clause is not mention.clause,
                f.mention.quantity.start > start,
                abs(f.mention.quantity.start - start),
            ),
            default=None,
        )
        if anchor is None:
            self._set_periods(figure, mention.period, looks_back=True)
            mention.doubts.add("period")
            return
        figure.period_stated = anchor.period_stated
        figure.year_stated = anchor.year_stated or bool(mention.period and mention.period.year)
        own_subject = [t for t in subject_terms(mention.terms) if t not in anchor.mention.terms]
        if mention.period:
            readings = (
                self.timeline.resolve(mention.period, [slot], True) for slot in anchor.periods
            )
            figure.periods = _distinct(slot for slots in readings for slot in slots)
            if (
                figure.periods
                and mention.period.year
                and anchor.mention.measure in ("growth", "change", "points", "multiple")
                and anchor.mention.clause is mention.clause
            ):
                anchor.base = figure.periods[0]
        elif (own_subject or "self" in mention.cues) and "from" not in mention.cues:
            figure.periods = anchor.periods
        else:
            back = anchor.mention.quarters_back
            figure.periods = [slot.shifted(-(back or 4)) for slot in anchor.periods]
            if not back:
                within_year = [slot for slot in anchor.periods if slot.length < 2]
                figure.periods += [slot.shifted(-1) for slot in within_year]
                figure.periods += [Slot(slot.year - 1, 4, 0) for slot in within_year]
            mention.doubts |= set() if "from" in mention.cues else {"period"}

    def _remember(self, slots: list[Slot]) -> None:
        if not self.timeline.is_future(slots[0]):
            # A balance's date says which period is being spoken of, but not its length.
            known = {slot.ordinal: slot for slot in (*self._recent[::-1], *self._paragraph)}
            slots = [
                s if s.length else known.get(s.ordinal, s.lasting(4 if s.quarter == 4 else 1))
                for s in slots
            ]
            self._paragraph = slots
            self._recent = _distinct([*slots[:1], *self._recent])[:REMEMBERED_PERIODS]

    def _carry_subject(self, figure: Figure, is_first: bool, text: str) -> None:
        mention, last, words = figure.mention, self._last, glossary()
        speaks_of_self = "self" in mention.cues
        names = [token for token in mention.terms if token.is_name and token.start < len(text)]
        carries = last and self._last_in_paragraph and last.rival and not speaks_of_self
        if last and carries and not names:
            goes_on = not is_first and mention.clause.opener != "break"
            if goes_on or "pronoun" in mention.cues or not subject_terms(mention.terms):
                figure.rival, figure.rival_terms = last.rival, last.rival_terms
            mention.doubts.add("rival")
        elif "rival" in mention.cues or (self._setting.about_rivals and not speaks_of_self):
            mention.doubts.add("rival")
        # Two capitals are more often the writer's shorthand than a ticker.
        strangers = [t for t in names if self._names.is_stranger(t) and t.end - t.start > 2]
        if strangers:
            figure.rival = " ".join(text[token.start : token.end] for token in strangers[:3])
            figure.rival_terms = tuple(token.value for token in strangers)
            owns = any(self._names.is_another_company(token, text) for token in strangers)
            figure.surely_rival = not speaks_of_self and (owns or "rival" in mention.cues)
        if last and is_first and self._last_in_paragraph and not subject_terms(mention.terms):
            if "pronoun" in mention.cues and mention.measure == "growth":
                mention.terms += [replace(token, start=0, end=0) for token in last.mention.terms]
                mention.implied += last.mention.implied
            elif "pronoun" in mention.cues or mention.measure != "level":
                mention.implied += [[token.value for token in last.mention.terms]]
        if not any(token.value in words.metrics for token in mention.terms):
            said = [t.value for t in self._setting.terms if t.value in words.metrics][-1:]
            earlier = metric_terms(last.mention.terms) if last else []
            earlier = [term for term in earlier if term in words.metrics] or earlier
            mention.implied += [
                terms for terms in (said, earlier, [self._topic]) if terms and all(terms)
            ]
        else:
            self._topic = ""
        if last and "pronoun" in mention.cues:
            figure.context |= {token.value for token in last.mention.terms}
        adjusted = words.bases - {"gaap"}
        if any(token.value in adjusted for token in self._setting.terms):
            mention.doubts.add("basis")

    def _carry_outlook(self, figure: Figure, is_past: bool) -> None:
        mention, last = figure.mention, self._last
        dated = figure.period_stated and not any(map(self.timeline.is_future, figure.periods))
        if dated and mention.period and not mention.forecast and "modal" not in mention.cues:
            mention.doubts.discard("forecast")
        after_forecast = bool(last and self._last_in_paragraph and last.mention.forecast)
        if not (dated or is_past) and (self._setting.looks_ahead or after_forecast):
            mention.doubts.add("forecast")
        if any(map(self.timeline.is_future, figure.periods)):
            mention.doubts.add("forecast")


def _said_by(mention: Mention, terms: list[Token]) -> set[str]:
    """The sentence's terms, but for the places and names of its later clauses."""
    end, places = max(token.end for token in mention.clause.tokens), glossary().places
    return {t.value for t in terms if t.start < end or not (t.is_name or t.value in places)}


def _is_a_later_subjects(typed: TypedPeriod, figure: Figure, main: list[Figure]) -> bool:
    """In "sales rose 5% and debt was $2bn in June" the date may be the debt's alone."""
    mention = figure.mention
    return typed.start > mention.quantity.start and any(
        other.period is typed and other.clause is not mention.clause and other.clause.terms
        for other in (each.mention for each in main)
    )


def _is_a_year_back(typed: TypedPeriod) -> bool:
    is_relative = typed.relative in ("year_before", "last_year")
    return (
        is_relative
        and (typed.years_back or 1) == 1
        and not (typed.year or typed.quarter or typed.month or typed.at_end)
    )


def _names_results(typed: TypedPeriod) -> bool:
    """A heading's `3Q21` is the period reviewed. Its `11/20/24` is the day of writing."""
    is_date = bool(typed.month) and not (typed.length or typed.names_year_end or typed.at_end)
    return not is_date and not typed.years_back


def _start_of_span(figure: Figure, figures: list[Figure]) -> Slot | None:
    """In "from $5bn in 2021 to $8bn in 2024, 17% a year" the rate starts in 2021."""
    dated = [other.periods[0] for other in figures if other.mention.period and other.periods]
    earlier = {
        slot for slot in dated if figure.periods and slot.ordinal < figure.periods[0].ordinal
    }
    return earlier.pop() if len(earlier) == 1 else None


def _loose_periods(clauses: list[Clause]) -> list[TypedPeriod]:
    """Those in clauses without a figure, apart from what a change is measured from."""
    return [
        token.period
        for clause in clauses
        if not clause.quantities and clause.opener != "reason"
        for before, token in zip([None, *clause.tokens], clause.tokens, strict=False)
        if token.period and _names_results(token.period)
        if not (before and before.is_cue("from", "versus", "since"))
    ]


def _shared_period(
    figure: Figure, main: list[Figure], loose: list[TypedPeriod], japanese: bool
) -> TypedPeriod | None:
    """The period of its own clause, else the nearest before it, else the nearest after it."""
    mention, start = figure.mention, figure.mention.quantity.start
    others = [f.mention for f in main if f is not figure and f.mention.period]
    usable = [
        m
        for m in others
        if m.period and m.period.relative not in _EARLIER
        if m.clause is mention.clause or m.clause.opener not in ("open", "reason")
    ]
    same_clause = [m.period for m in usable if m.clause is mention.clause and m.period]
    periods = sorted((p for p in (*(m.period for m in usable), *loose) if p), key=lambda p: p.start)
    periods = [p for p in periods if p.relative not in _EARLIER]
    before = [p for p in periods if p.start < start]
    after = [
        p
        for p in periods
        if p.start > start and not p.estimate and p.relative not in ("last_year", "next")
    ]
    # In "EPS was $1, and $3 for the year" the later period is there to differ.
    contrasting = [
        m.period for m in usable if not subject_terms(m.clause.terms) or m.clause.opener == "break"
    ]
    after = [] if japanese else [period for period in after if period not in contrasting]
    return next(iter(same_clause or before[-1:] or after), None)


def _distinct(slots: Iterable[Slot], but: Sequence[Slot] = ()) -> list[Slot]:
    return [slot for slot in dict.fromkeys(slots) if slot not in but]
