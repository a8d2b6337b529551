"""Give each figure its periods. One that names none takes the last that the text spoke of."""

from collections.abc import Sequence
from datetime import timedelta

from moatcheck.reading.figures.clauses import Clause
from moatcheck.reading.figures.headings import Setting
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.sentence_periods import (
    is_a_later_subjects,
    loose_periods,
    restated_figure,
    shared_period,
    start_of_span,
)
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokens import subject_terms
from moatcheck.reading.fiscal import Slot, distinct_slots

REMEMBERED_PERIODS = 6


class Dater:
    """Its lists are replaced and never changed, so a shallow copy can read on without a trace."""

    def __init__(self, timeline: Timeline, defaults: Sequence[Slot]) -> None:
        self.timeline = timeline
        self.setting = Setting()
        self._defaults = list(defaults)
        self._recent: list[Slot] = []
        """The periods last spoken of, in any paragraph, latest first."""
        self._paragraph: list[Slot] = []
        """The readings of the last period that this paragraph named."""
        self._in_a_month = False
        """That period was one month, whose changes no filing gives."""
        self._said_last_year = False

    def begin_timeline(self, timeline: Timeline) -> None:
        self.timeline, self._recent = timeline, []

    def begin_section(self, setting: Setting) -> None:
        self.setting, self._recent = setting, [*setting.periods, *self._recent]

    def begin_paragraph(self, continues: bool) -> None:
        if not continues or self.setting.periods:
            self._paragraph, self._in_a_month = [], False
        self._said_last_year = False

    def date(self, figures: list[Figure], clauses: list[Clause], japanese: bool) -> None:
        """`figures` are one sentence's. Those that are only compared with are dated last."""
        main = [figure for figure in figures if not figure.mention.compared]
        loose = loose_periods(clauses)
        first_to_take: dict[TypedPeriod, Figure] = {}
        for figure in main:
            self._date_main(figure, main, loose, japanese, first_to_take)
        for figure in figures:
            if figure.mention.compared:
                self._date_comparison(figure, main)
            elif before := restated_figure(figure, figures):
                figure.periods, figure.period_stated = before.periods, before.period_stated
            self._date_base(figure, figures)
        for typed in loose[:1] if not main else []:
            # Under a quarter's heading, "it comes back in 2H" does not change the subject.
            in_passing = self.setting.periods and not typed.year
            if not typed.is_earlier and not in_passing:
                self._remember(self.timeline.resolve(typed, self._recent))

    def _date_base(self, figure: Figure, figures: list[Figure]) -> None:
        mention = figure.mention
        if mention.base and _is_a_year_back(mention.base) and mention.measure != "cagr":
            # As a distance, it follows the figure to whichever period that proves to be.
            mention.quarters_back = 4
        elif mention.base:
            base = self.timeline.resolve(mention.base, figure.periods, compared=True)[0]
            is_late = any(base.ordinal >= slot.ordinal for slot in figure.periods[:1])
            figure.base = base.shifted(-4) if is_late and not mention.base.year else base
        elif mention.measure in ("cagr", "multiple"):
            figure.base = start_of_span(figure, figures)

    def _date_main(
        self,
        figure: Figure,
        main: list[Figure],
        loose: list[TypedPeriod],
        japanese: bool,
        first_to_take: dict[TypedPeriod, Figure],
    ) -> None:
        mention = figure.mention
        typed = mention.period
        if not typed and "now" not in mention.cues:
            typed = shared_period(figure, main, loose, japanese)
        is_aside = mention.clause.opener == "open" or not subject_terms(mention.clause.terms)
        looks_back = bool(typed and typed is mention.period and figure is not main[0] and is_aside)
        unnamed = self._paragraph or [*self.setting.periods] or [self.timeline.year]
        self._set_periods(figure, typed, looks_back)
        if typed and (first := first_to_take.setdefault(typed, figure)) is not figure:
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
        if typed and is_a_later_subjects(typed, figure, main):
            figure.period_stated = figure.year_stated = False
            figure.other_periods = distinct_slots(unnamed, but=figure.periods)
        moves_on = typed and not looks_back and not typed.is_earlier
        is_contrast = figure is not main[0] and self._is_long_past(figure.periods)
        if moves_on and figure.periods and mention.clause.opener != "reason" and not is_contrast:
            self._remember(figure.periods)

    def _is_one_month(self, typed: TypedPeriod, figure: Figure) -> bool:
        """Whether it names a month in which no quarter ends."""
        if typed.names_results or not typed.month or not figure.periods:
            return False
        end = self.timeline.calendar.end_of(figure.periods[0])
        # A quarter of whole weeks may end in either of two months.
        return typed.month not in ((end - timedelta(days=9)).month, (end + timedelta(days=6)).month)

    def _set_periods(self, figure: Figure, typed: TypedPeriod | None, looks_back: bool) -> None:
        defaults = self._defaults or [self.timeline.year, self.timeline.quarter]
        headed = list(self.setting.periods)
        is_now = "now" in figure.mention.cues and not typed and self._is_long_past(self._paragraph)
        near = (not is_now and self._paragraph) or headed
        if typed:
            self._set_stated_periods(figure, typed, near, looks_back)
        elif near:
            figure.periods = near
            if near != headed:
                figure.other_periods = distinct_slots([*headed, *defaults], but=near)
            figure.spare_periods = distinct_slots(defaults, but=near)
        else:
            last = [] if is_now else self._recent[:1]
            figure.periods = distinct_slots([*last, *self.setting.title_periods, *defaults])
        if figure.periods and all(self.timeline.is_future(slot) for slot in figure.periods):
            figure.mention.forecast = True

    def _set_stated_periods(
        self, figure: Figure, typed: TypedPeriod, near: list[Slot], looks_back: bool
    ) -> None:
        """`near`: the paragraph's period, else the heading's."""
        vague = not (typed.year or typed.month or typed.quarter) and typed.relative is None
        recent = [*near, *self._recent]
        if typed.relative or (vague and (typed.at_end or typed.length == 4)):
            recent = near
        elif typed.quarter and not typed.year and not near:
            # A year that an earlier paragraph only compared with is not this quarter's.
            recent = [slot for slot in recent[:1] if slot.year >= self.timeline.quarter.year]
        figure.periods = self.timeline.resolve(typed, recent or self._defaults, looks_back)
        figure.period_stated, figure.year_stated = True, bool(typed.year)
        if vague and not self.setting.periods and self._is_long_past(figure.periods):
            figure.other_periods = [self.timeline.year]
        if typed.relative == "last_year" and not looks_back:
            earlier = [slot.shifted(-4) for slot in near[:1]]
            # Unless it was itself called "last year", the year in hand may be "this" one.
            figure.other_periods = [] if self._said_last_year else earlier
            self._said_last_year = True

    def _is_long_past(self, slots: list[Slot]) -> bool:
        return all(slot.ordinal < self.timeline.year.ordinal for slot in slots)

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
        anchored = {token.value for token in anchor.mention.terms}
        own_subject = [t for t in subject_terms(mention.terms) if t.value not in anchored]
        if mention.period:
            readings = (
                self.timeline.resolve(mention.period, [slot], True) for slot in anchor.periods
            )
            figure.periods = distinct_slots(slot for slots in readings for slot in slots)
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
            self._recent = distinct_slots([*slots[:1], *self._recent])[:REMEMBERED_PERIODS]


def _is_a_year_back(typed: TypedPeriod) -> bool:
    is_relative = typed.relative in ("year_before", "last_year")
    return (
        is_relative
        and (typed.years_back or 1) == 1
        and not (typed.year or typed.quarter or typed.month or typed.at_end)
    )
