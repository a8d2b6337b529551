"""Give each figure its periods, and say where each comes from."""

from collections.abc import Sequence
from datetime import timedelta

from moatcheck.reading.figures.clauses import Clause
from moatcheck.reading.figures.headings import Setting
from moatcheck.reading.figures.in_hand import Held, Said, how_far
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.sentence_periods import (
    date_base,
    date_comparison,
    is_a_later_subjects,
    loose_periods,
    restated_figure,
    shared_period,
)
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.figures.spans import start_of_years, take_span
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokens import has_cue, subject_terms
from moatcheck.reading.fiscal import Slot, distinct_slots
from moatcheck.schemas.figures import Origin

REMEMBERED_PERIODS = 6
# In sentences. After a glance at an earlier period, the text goes back to the one under review.
LOOK_BACK_LASTS, SPAN_LASTS = 3, 2


class Dater:
    """Its lists are replaced and never changed, so a shallow copy can read on without a trace."""

    def __init__(self, timeline: Timeline, defaults: Sequence[Slot]) -> None:
        self.timeline = timeline
        self._defaults = list(defaults)
        self._headed: list[Slot] = []
        self._titled: list[Slot] = []
        self._recent: list[Slot] = []
        """The periods last spoken of, in any paragraph of the entry, latest first."""
        self._paragraph: list[Slot] = []
        """The readings of the last period that this paragraph named."""
        self._current: list[Slot] = []
        """Those of the last that was no look back."""
        self._named_at = self._headed_at = 0
        """The numbers of the sentence that named it, and of the last before the heading."""
        self._named_how: set[str] = set()
        self._span: Held[Slot] | None = None
        """Where the last comparison over several years began."""
        self._in_a_month = False
        """That period was one month, whose changes no filing gives."""

    def begin_entry(self, timeline: Timeline) -> None:
        self.timeline, self._recent = timeline, []

    def begin_section(self, setting: Setting, sentence: int) -> None:
        if list(setting.periods) != self._headed:
            self._paragraph, self._headed_at = [], sentence
        self._headed, self._titled = list(setting.periods), list(setting.title_periods)
        self._recent = distinct_slots([*setting.reviewed, *self._recent])

    def begin_paragraph(self, continues: bool) -> None:
        if not continues or self._headed:
            self._paragraph, self._current, self._in_a_month = [], [], False
            self._span = None

    def date(self, said: Said, clauses: list[Clause], japanese: bool) -> None:
        """Figures that are only compared with are dated last."""
        figures = list(said.figures)
        main = [figure for figure in figures if not figure.mention.compared]
        loose = loose_periods(clauses)
        first_to_take: dict[TypedPeriod, Figure] = {}
        for figure in main:
            typed = figure.mention.period
            if not typed and "now" not in figure.mention.cues:
                typed = shared_period(figure, main, loose, japanese)
            self._date_main(figure, typed, main, said)
            if typed and (first := first_to_take.setdefault(typed, figure)) is not figure:
                # "Last year" must not be counted again from the year that it has just named.
                figure.periods = first.periods
        for figure in figures:
            if figure.mention.compared and main:
                date_comparison(figure, main, self.timeline)
            elif figure.mention.compared:
                self._set_periods(figure, figure.mention.period, said, looks_back=True)
                figure.mention.doubts.add("period")
            elif before := restated_figure(figure, figures):
                figure.periods, figure.other_periods = before.periods, before.other_periods
                figure.origins["period"] = before.origins["period"]
            date_base(figure, figures, self.timeline)
            self._tell_past_from_future(figure, said)
        self._follow_the_span(said)
        self._note_the_others(figures, clauses)
        # A period that the text turned to waits for its figures.
        self._named_at += not figures and "carried_turned_to" in self._named_how
        if loose and not (main or has_cue(said.tokens, "forecast")):
            self._follow_a_remark(loose[0], said, clauses, japanese)

    def _follow_a_remark(
        self, typed: TypedPeriod, said: Said, clauses: list[Clause], japanese: bool
    ) -> None:
        turns = bool(signpost("turn").search(said.text)) or said.tokens[0].period is typed
        # "Markets that were weak in Q1 improved" and "it will ship in Q4" stay in the present.
        own = next(c for c in clauses if any(token.period is typed for token in c.tokens))
        is_main = not own.has("modal") and (own is clauses[0] or own.opener != "break")
        # Under a quarter's heading, "it comes back in 2H" does not change the subject.
        is_open = typed.year or not self._headed
        if is_open and (turns or is_main or japanese) and not typed.is_earlier:
            slots = self._resolve(typed, self._layers(skip_carried=False), False, said)
            self._remember(slots, typed, said, "turned_to" if turns else "in_passing")

    def _follow_the_span(self, said: Said) -> None:
        held = self._span if self._span and said.number - self._span.since <= SPAN_LASTS else None
        take_span(said, held.value if held else None)
        if start := start_of_years(said.figures):
            self._span = Held(start, said.number)

    def _note_the_others(self, figures: list[Figure], clauses: list[Clause]) -> None:
        """In a long sentence, grammar can give the periods to the wrong figures."""
        if len(figures) < 3:
            return
        named = [slot for figure in figures for slot in figure.periods[:1]]
        idle = (t.period for c in clauses if not c.quantities for t in c.tokens if t.period)
        named += [self.timeline.resolve(p, named)[0] for p in idle if p.year]
        for figure in figures:
            figure.sentence_periods = distinct_slots(named, but=figure.periods[:1])

    def _date_main(
        self, figure: Figure, typed: TypedPeriod | None, main: list[Figure], said: Said
    ) -> None:
        mention = figure.mention
        is_aside = mention.clause.opener == "open" or not subject_terms(mention.clause.terms)
        # In a quarter's review, "this compares with 22% last year" gives that quarter's.
        is_yearly = typed and typed.relative == "last_year" and has_cue(said.tokens, "pronoun")
        in_a_quarter = [slot.length for slot in (self._paragraph or self._headed)[:1]] == [1]
        goes_on = figure is not main[0] or (is_yearly and in_a_quarter)
        looks_back = bool(typed and typed is mention.period and goes_on and is_aside)
        # Beside a forecast, "last year" is the last that was reported.
        is_latest = typed and typed.relative == "last_year" and main[0].mention.forecast
        self._set_periods(figure, typed, said, looks_back and not is_latest)
        if looks_back and typed and typed.relative in ("year_before", "quarter_before"):
            # It is counted from the figure before, in whichever period that proves to be.
            date_comparison(figure, main[: main.index(figure)], self.timeline)
        if typed:
            self._in_a_month = self._is_one_month(typed, figure)
            figure.cues |= {"period_later"} if is_a_later_subjects(typed, figure, main) else set()
        if self._in_a_month:
            figure.cues.add("one_month")
            is_rate = mention.measure != "level" or mention.quantity.unit == "percent"
            # What happened on one day is an event, and no month's result.
            if typed and is_rate and not (typed.day and typed.year):
                figure.periods, figure.other_periods = [], {}
        # A series of years, such as 22/23/24, leaves its last in hand.
        is_later = all(
            a.ordinal > b.ordinal for a in figure.periods[:1] for b in main[0].periods[:1]
        )
        moves_on = (
            typed and (is_later or not looks_back) and not typed.is_earlier and figure.periods
        )
        is_contrast = figure is not main[0] and self._is_long_past(figure.periods) and not is_later
        is_glance = "period_later" in figure.cues and self._is_long_past(figure.periods)
        is_result = not mention.forecast and "forecast" not in mention.doubts
        if (
            typed
            and moves_on
            and is_result
            and mention.clause.opener != "reason"
            and not (is_contrast or mention.is_of_it or is_glance)
            and (typed.names_results or typed.year or not self._paragraph)
        ):
            # "For the year, sales…" turns to the year. "…and 9% for the year" only glances at it.
            before, is_late = self._current, typed.start > main[0].mention.quantity.start
            self._remember(figure.periods, typed, said, "of_a_figure")
            ends_alike = [s.ordinal for s in before[:1]] == [s.ordinal for s in self._current[:1]]
            self._current = before if is_late and ends_alike else self._current

    def _set_periods(
        self, figure: Figure, typed: TypedPeriod | None, said: Said, looks_back: bool
    ) -> None:
        is_now = "now" in figure.mention.cues and self._is_long_past(self._paragraph)
        is_left = said.number - self._named_at > LOOK_BACK_LASTS and self._looks_back(
            self._paragraph
        )
        is_glance = [s.ordinal for s in self._current] == [s.ordinal for s in self._paragraph]
        if is_left or (is_glance and said.number > self._named_at + 1):
            self._paragraph = self._current
        layers = self._layers(skip_carried=is_now and not typed)
        if typed:
            figure.periods = self._resolve(typed, layers, looks_back, said)
            is_own = typed is figure.mention.period or any(
                token.period is typed for token in figure.mention.clause.tokens
            )
            figure.origins["period"] = "stated" if is_own else "sentence"
            figure.cues.add(f"period_{_how_named(typed)}")
            # A period in another clause may be that clause's alone.
            layers = [] if is_own and not typed.relative else layers
        else:
            (figure.origins["period"], figure.periods), *layers = layers
            if has_cue(said.tokens, "qoq"):
                figure.periods = distinct_slots(slot.lasting(1) for slot in figure.periods)
            if figure.origins["period"] == "carried":
                far = how_far(said.number - self._named_at)
                figure.cues |= {f"period_carried_{far}", *self._named_how}
            elif figure.origins["period"] == "heading":
                figure.cues.add(f"period_headed_{how_far((said.number - self._headed_at) // 3)}")
        for origin, slots in layers:
            for slot in distinct_slots(slots, but=figure.periods):
                figure.other_periods.setdefault(slot, origin)

    def _layers(self, skip_carried: bool) -> list[tuple[Origin, list[Slot]]]:
        """The periods in hand, nearest first. The last are mere guesses."""
        timeline = self.timeline
        quarter, year = timeline.quarter, timeline.year
        entry = [quarter, *([year] if quarter.quarter == 4 else [])] if timeline.is_entry else []
        earlier = [] if skip_carried else distinct_slots(self._recent, but=self._paragraph)[:1]
        # A year that an earlier paragraph looked back to is no likelier than the latest.
        passed, earlier = (earlier, []) if self._is_long_past(earlier) else ([], earlier)
        to_date = quarter.lasting(quarter.quarter)
        guesses = [year, quarter, to_date] if timeline.has_a_year else [quarter, to_date, year]
        layers: list[tuple[Origin, list[Slot]]] = [
            ("carried", [] if skip_carried else self._paragraph),
            ("heading", self._headed),
            ("entry_date", entry),
            ("earlier", earlier),
            ("title", self._titled),
            ("unknown", self._defaults or distinct_slots(guesses[:2])),
            ("unknown", [] if self._defaults else guesses[2:]),
            ("earlier", passed),
        ]
        return [(origin, slots) for origin, slots in layers if slots]

    def _resolve(
        self,
        typed: TypedPeriod,
        layers: list[tuple[Origin, list[Slot]]],
        looks_back: bool,
        said: Said,
    ) -> list[Slot]:
        """A period without a year is near the one in hand, or else the latest."""
        timeline, (origin, slots) = self.timeline, layers[0]
        is_in_hand = origin in ("carried", "heading", "entry_date")
        near = slots if is_in_hand or (origin, typed.relative) == ("earlier", "year_before") else []
        is_yearless = not (typed.year or typed.month or typed.relative)
        if not is_yearless or looks_back:
            recent = near if typed.relative else [*near, *self._recent]
            return timeline.resolve(typed, recent or self._defaults, looks_back)
        by_hand = timeline.resolve(typed, near or self._defaults)
        if origin == "carried" and self._looks_back(near):
            under_review = timeline.resolve(typed, self._headed or self._defaults)
            is_fresh = said.number - self._named_at < 2 and "carried_of_a_figure" in self._named_how
            is_same = is_fresh and not typed.quarter
            return by_hand if is_same else distinct_slots([*under_review, *by_hand])
        # In a review of the second quarter, "the third quarter" is the one to come.
        coming = timeline.quarter.shifted(1)
        is_coming = typed.quarter == coming.quarter and typed.length == 1 and not said.is_past
        is_reviewed = timeline.is_entry or bool(near and near[0] == timeline.quarter)
        return [coming] if is_coming and is_reviewed and not self._defaults else by_hand

    def _tell_past_from_future(self, figure: Figure, said: Said) -> None:
        timeline, mention = self.timeline, figure.mention
        if self._means_so_far(figure, said):
            quarter = timeline.quarter
            figure.periods = distinct_slots([quarter.lasting(quarter.quarter), quarter])
            figure.base = figure.base and figure.periods[0]._replace(year=figure.base.year)
            figure.cautions.add("outlook")
        ended = [slot for slot in figure.periods if not timeline.is_future(slot)]
        # "There were 3m shares on 14 February" has happened, though its quarter has not ended.
        typed = mention.period
        has_happened = typed and typed.month and (said.is_past or self._has_passed(typed))
        if figure.periods and not (ended or has_happened):
            mention.forecast = True
            figure.cues.add("period_to_come")
        elif ended and said.is_past:
            figure.periods = ended
        elif ended != figure.periods:
            figure.cues.add("period_may_be_future")
        if figure.periods and all(
            slot.ordinal > timeline.quarter.ordinal for slot in figure.periods
        ):
            figure.cues.add("period_after_the_latest")
            mention.doubts |= set() if said.is_past or timeline.is_dated else {"forecast"}
        elif mention.base and mention.base.years_back and not mention.forecast:
            figure.cues.add("past_period")
        elif typed and ended == figure.periods and not mention.forecast:
            # "The full year" and "the first quarter" may as well be the ones to come.
            is_past = typed.year or typed.is_earlier or typed.relative == "last_year"
            figure.cues |= {"past_period"} if is_past else set()

    def _means_so_far(self, figure: Figure, said: Said) -> bool:
        """What has happened "in 2024", or "from 2023 to 2024", while that year is under way."""
        timeline, mention = self.timeline, figure.mention
        year = timeline.year.shifted(4)
        if figure.periods != [year] or not timeline.is_future(year) or timeline.quarter.quarter > 3:
            return False
        is_told = said.is_past or (mention.base and mention.base.year and "verb" in mention.cues)
        looks_ahead = mention.forecast or "forecast" in mention.doubts
        return bool(is_told) and said.text.isascii() and not looks_ahead

    def _has_passed(self, typed: TypedPeriod) -> bool:
        today = self.timeline.today
        day = (typed.year or today.year + 1, typed.month or 12, typed.day or 31)
        return not typed.names_results and day <= (today.year, today.month, today.day)

    def _is_one_month(self, typed: TypedPeriod, figure: Figure) -> bool:
        """Whether it names a month in which no quarter ends."""
        if typed.names_results or not typed.month or not figure.periods:
            return False
        end = self.timeline.calendar.end_of(figure.periods[0])
        # A quarter of whole weeks may end in either of two months.
        return typed.month not in ((end - timedelta(days=9)).month, (end + timedelta(days=6)).month)

    def _is_long_past(self, slots: list[Slot]) -> bool:
        return all(slot.ordinal < self.timeline.year.ordinal for slot in slots)

    def _looks_back(self, slots: list[Slot]) -> bool:
        latest = {slot.ordinal for slot in self._headed or [self.timeline.quarter]}
        return any(slot.ordinal not in latest and slot != self.timeline.year for slot in slots[:1])

    def _remember(self, slots: list[Slot], typed: TypedPeriod, said: Said, how: str) -> None:
        # "We set our plan for 2026" is in the past tense too, so only a result shows a later one.
        is_result = said.is_past and how == "of_a_figure"
        is_ahead = slots[0].ordinal > self.timeline.quarter.ordinal and not is_result
        if self.timeline.is_future(slots[0]) or (is_ahead and not self.timeline.is_dated):
            return
        # A balance's date says which period is being spoken of, but not its length.
        known = {slot.ordinal: slot for slot in (*self._recent[::-1], *self._paragraph)}
        self._paragraph = [
            s if s.length else known.get(s.ordinal, s.lasting(4 if s.quarter == 4 else 1))
            for s in slots
        ]
        self._recent = distinct_slots([self._paragraph[0], *self._recent])[:REMEMBERED_PERIODS]
        self._current = self._current if self._looks_back(slots) else self._paragraph
        self._named_at = said.number
        self._named_how = {f"carried_{how}", f"carried_{_how_named(typed)}"}


def _how_named(typed: TypedPeriod) -> str:
    if typed.at_end or not typed.names_results:
        return "date"
    return "year" if typed.year else "relative" if typed.relative else "yearless"
