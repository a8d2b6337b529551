"""Read a text's figures in order, carrying period, metric and subject from line to line."""

import re
from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import replace

from moatcheck.reading.figures.clauses import Clause
from moatcheck.reading.figures.dating import Dater
from moatcheck.reading.figures.ellipsis import read_mentions
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.headings import Setting, read_headings, years_reviewed
from moatcheck.reading.figures.mentions import Figure, Mention
from moatcheck.reading.figures.outlook import in_past_tense, mark_forecasts
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.figures.tokens import (
    Names,
    Token,
    has_metric,
    metric_terms,
    subject_terms,
    terms_in,
)
from moatcheck.reading.fiscal import Slot

_JAPANESE = re.compile(r"[ぁ-ゖァ-ヺ一-鿿]")
# In characters. A longer line that opens with a period is a sentence, not a heading.
LONGEST_LEAD_IN = 30
# In terms. A longer heading or name says more than whose figure it is.
LONGEST_NAME = 3
# A paragraph's earlier terms are context for a few sentences only.
REMEMBERED_TERMS = 40


def is_japanese(text: str) -> bool:
    return bool(_JAPANESE.search(text))


class FigureReader:
    def __init__(self, timeline: Timeline, names: Names, defaults: Sequence[Slot] = ()) -> None:
        """`defaults` are meant where no period is named: else the latest year and quarter."""
        self._names = names
        self._dater = Dater(timeline, defaults)
        self._headings: tuple[str, ...] = ()
        self._years: frozenset[Slot] = frozenset()
        self._paragraph_terms: list[Token] = []
        self._last: Figure | None = None
        """The last figure under these headings that was neither a comparison nor an aside."""
        self._last_in_paragraph: Figure | None = None
        self._topic = ""
        """The metric of a line such as "Sales by region:", which its list goes on about."""

    @property
    def timeline(self) -> Timeline:
        return self._dater.timeline

    @property
    def _setting(self) -> Setting:
        return self._dater.setting

    def preview(
        self, outline: Collection[tuple[str, ...]], is_filed: Callable[[Slot], bool]
    ) -> None:
        """Note the years whose fourth quarter is both filed and reviewed apart from the year.

        `outline` has the headings above each sentence of the whole text.
        """
        sections = {headings[-1] for headings in outline if headings}
        # A heading with sections under it, as a title has, may cover the quarter too.
        sections -= {heading for headings in outline for heading in headings[:-1]}
        years = years_reviewed(sections, self.timeline, self._names)
        self._years = frozenset(year for year in years if is_filed(year.lasting(1)))

    def begin_paragraph(
        self, headings: tuple[str, ...], timeline: Timeline | None = None, continues: bool = False
    ) -> None:
        """A paragraph that `continues` the last, as a list's items do, keeps its period."""
        if timeline and timeline != self.timeline:
            self._dater.begin_timeline(timeline)
            self._headings = ()
        if headings != self._headings:
            self._headings, self._last, self._topic, continues = headings, None, "", False
            self._dater.begin_section(
                read_headings(headings, self.timeline, self._names, self._years)
            )
        self._dater.begin_paragraph(continues)
        self._paragraph_terms, self._last_in_paragraph = [], None

    def read(self, text: str) -> list[Figure]:
        return self.read_tokens(tokenize(text, self._names), text)

    def read_aside(self, tokens: Sequence[Token], text: str) -> list[Figure]:
        """Read, as a table's cell is, without leaving anything for later sentences to carry."""
        scratch = copy(self)
        scratch._dater = copy(self._dater)
        return scratch.read_tokens(tokens, text)

    def read_tokens(self, tokens: Sequence[Token], text: str) -> list[Figure]:
        japanese = is_japanese(text)
        clauses, mentions = read_mentions(tokens, japanese)
        mark_forecasts(mentions, clauses, japanese)
        terms = terms_in(tokens)
        context = {token.value for token in (*self._paragraph_terms, *self._setting.terms)}
        said = frozenset(token.value for token in terms)
        figures = [
            Figure(mention, context | _said_by(mention, terms), sentence_terms=said)
            for mention in mentions
        ]
        self._dater.date(figures, clauses, japanese)
        if not figures:
            self._read_lead_in(tokens, text)
        is_past = in_past_tense(tokens, text, japanese)
        has_forecast = any(mention.forecast for mention in mentions)
        for figure in figures:
            self._carry_rival(figure, figure is figures[0], clauses, text)
            self._carry_subject(figure, figure is figures[0])
            self._carry_outlook(figure, is_past)
            if figure.mention.period and figure.mention.period.relative and has_forecast:
                # Beside a forecast, "last year" is counted from a year that has not ended.
                figure.mention.doubts.add("period")
            figure.referents = self._referents(figure.mention, terms)
            if not figure.mention.compared and figure.mention.clause.opener != "open":
                self._last = self._last_in_paragraph = figure
        self._paragraph_terms = [*self._paragraph_terms[-REMEMBERED_TERMS:], *terms]
        return figures

    def _read_lead_in(self, tokens: Sequence[Token], text: str) -> None:
        """A short line without a figure may act as a heading, or name what a list measures."""
        first = tokens[0].period if tokens else None
        is_heading = len(text) < LONGEST_LEAD_IN and not self._paragraph_terms
        if is_heading and first and first.names_results and not first.relative:
            periods = tuple(self.timeline.resolve(first, []))
            self._dater.setting = replace(self._setting, periods=periods)
        metrics = {token.value for token in tokens} & glossary().metrics
        if len(metrics) == 1:
            (self._topic,) = metrics

    def _carry_rival(
        self, figure: Figure, is_first: bool, clauses: list[Clause], text: str
    ) -> None:
        mention, last = figure.mention, self._last_in_paragraph
        speaks_of_self = "self" in mention.cues
        among_rivals = self._setting.about_rivals or self._follows_a_stranger(
            mention, clauses, text
        )
        names = [token for token in mention.terms if token.is_name and token.start < len(text)]
        if last and last.rival and not speaks_of_self and not names:
            goes_on = not is_first and mention.clause.opener != "break"
            if goes_on or "pronoun" in mention.cues or not subject_terms(mention.terms):
                figure.rival, figure.rival_terms = last.rival, last.rival_terms
            mention.doubts.add("rival")
        elif "rival" in mention.cues or (among_rivals and not speaks_of_self):
            mention.doubts.add("rival")
        # Two capitals are more often the writer's shorthand than a ticker.
        strangers = [t for t in names if self._names.is_stranger(t) and t.end - t.start > 2]
        if strangers:
            figure.rival = " ".join(text[t.start : t.end] for t in strangers[:LONGEST_NAME])
            figure.rival_terms = tuple(token.value for token in strangers)
            owns = any(self._names.is_another_company(token, text) for token in strangers)
            figure.surely_rival = not speaks_of_self and (owns or "rival" in mention.cues)

    def _follows_a_stranger(self, mention: Mention, clauses: list[Clause], text: str) -> bool:
        """As in "Kestrel did worse, with sales down 9%" and "behind Kestrel's drill ($2bn)"."""
        place = next(i for i, clause in enumerate(clauses) if clause is mention.clause)
        opener, opens_with_verb = mention.clause.opener, mention.clause.tokens[0].is_cue("verb")
        resumes = opener == "comma" and opens_with_verb
        before = clauses[max(0, place - 1 - resumes)]
        is_attached = resumes or opener in ("with", "open")
        if not (place and is_attached) or before.quantities or before.has("self"):
            return False
        return any(
            token.is_name
            and self._names.is_stranger(token)
            and (token is before.tokens[0] or self._names.is_another_company(token, text))
            for token in before.terms
        )

    def _carry_subject(self, figure: Figure, is_first: bool) -> None:
        mention, last = figure.mention, self._last_in_paragraph
        if last and is_first and not subject_terms(mention.terms):
            if "pronoun" in mention.cues and mention.measure == "growth":
                mention.terms += [replace(token, start=0, end=0) for token in last.mention.terms]
                mention.implied += last.mention.implied
            elif "pronoun" in mention.cues or mention.measure != "level":
                mention.implied += [[token.value for token in last.mention.terms]]
        if has_metric(mention.terms):
            self._topic = ""
        else:
            mention.implied += self._metrics_in_hand()
        if self._last and "pronoun" in mention.cues:
            figure.context |= {token.value for token in self._last.mention.terms}
        if any(token.value in glossary().bases - {"gaap"} for token in self._setting.terms):
            mention.doubts.add("basis")

    def _metrics_in_hand(self) -> list[list[str]]:
        """The heading's, the last figure's and the lead-in's."""
        metrics = glossary().metrics
        headed = [token.value for token in self._setting.terms if token.value in metrics][-1:]
        earlier = metric_terms(self._last.mention.terms) if self._last else []
        earlier = [term for term in earlier if term in metrics] or earlier
        return [terms for terms in (headed, earlier, [self._topic]) if terms and all(terms)]

    def _carry_outlook(self, figure: Figure, is_past: bool) -> None:
        mention, last = figure.mention, self._last_in_paragraph
        ended = [slot for slot in figure.periods if not self.timeline.is_future(slot)]
        if is_past and ended:
            figure.periods = ended
        is_future = figure.periods != ended
        dated = figure.period_stated and not is_future
        if dated and mention.period and not mention.forecast and "modal" not in mention.cues:
            mention.doubts.discard("forecast")
        looks_ahead = self._setting.looks_ahead or (last and last.mention.forecast)
        if is_future or (looks_ahead and not (dated or is_past)):
            mention.doubts.add("forecast")

    def _referents(self, mention: Mention, terms: list[Token]) -> tuple[str, ...]:
        if "that_part" not in mention.cues:
            is_bare = not (mention.terms or "self" in mention.cues or mention.quantity.counter)
            is_titled = len(self._setting.terms) <= LONGEST_NAME and not self._paragraph_terms
            return tuple(token.value for token in self._setting.terms if is_bare and is_titled)
        earlier = [token for token in terms if token.start < mention.quantity.start]
        return tuple(t.value for t in (*self._setting.terms, *self._paragraph_terms, *earlier))


def _said_by(mention: Mention, terms: list[Token]) -> set[str]:
    """The sentence's terms, but for the places and names of its later clauses."""
    end, places = max(token.end for token in mention.clause.tokens), glossary().places
    return {t.value for t in terms if t.start < end or not (t.is_name or t.value in places)}
