"""Read a text's figures in order, as a person does: what was last named stays in hand."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import pairwise

from moatcheck.reading.figures.dating import Dater
from moatcheck.reading.figures.ellipsis import read_mentions
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.headings import Headings
from moatcheck.reading.figures.in_hand import InHand, Said
from moatcheck.reading.figures.lead_ins import lead_in
from moatcheck.reading.figures.mentions import Figure, Mention
from moatcheck.reading.figures.outlook import has_happened, in_past_tense, mark_forecasts
from moatcheck.reading.figures.rivals import Rivals
from moatcheck.reading.figures.signposts import signpost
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
# A paragraph's earlier terms are context for a few sentences only.
REMEMBERED_TERMS = 30
# In sentences: its date, its title, and the first under them.
ENTRY_OPENING = 3
# In sentences: the title, and the lines that belong to it.
BYLINES = 3
# In sentences. So early, nothing that went unnoticed can be in hand.
TEXT_OPENING = 12
# In characters.
FAR_BACK = 60


def is_japanese(text: str) -> bool:
    return bool(_JAPANESE.search(text))


class FigureReader:
    def __init__(self, timeline: Timeline, names: Names, defaults: Sequence[Slot] = ()) -> None:
        """`defaults` are meant where no period is named: else the latest year and quarter."""
        self._names, self._rivals = names, (rivals := Rivals(names))
        self._dater = Dater(timeline, defaults)
        self._headings = Headings(names, rivals)
        self._in_hand = InHand(names, rivals)
        self._sentences = self._entry_start = self._bare_line_at = 0
        self._is_set_tight = True
        """No blank line follows the last bare line."""
        self._paragraph_terms: list[Token] = []
        self._last: Figure | None = None
        """The last figure under these headings that was neither a comparison nor an aside."""
        self._last_in_paragraph: Figure | None = None
        self._topic = ""
        """The metric of a line such as "Sales by region:", which its list goes on about."""
        self._led_by: frozenset[str] = frozenset()
        self._opens_a_run = True
        """No figure has come since the last remark, or in this paragraph."""

    @property
    def timeline(self) -> Timeline:
        return self._dater.timeline

    def begin_paragraph(
        self, headings: tuple[str, ...], timeline: Timeline | None = None, continues: bool = False
    ) -> None:
        """A paragraph that `continues` the last, as a list's items do, keeps its period."""
        is_new_entry = timeline is not None and timeline != self.timeline
        if timeline and is_new_entry:
            self._dater.begin_entry(timeline)
            self._in_hand.end_entry()
            self._entry_start = self._sentences
        before = self._headings.setting
        if self._headings.enter(headings, self.timeline, is_new_entry):
            setting = self._headings.setting
            # A list's label or parent is no new section.
            if is_new_entry or not continues or setting.periods != before.periods:
                self._last, self._topic, continues = None, "", False
                self._dater.begin_section(setting, self._sentences)
        if not continues and 0 < self._bare_line_at < self._sentences and self._is_set_tight:
            self._headings.end_run()
            self._dater.begin_section(self._headings.setting, self._sentences)
        if self._bare_line_at == self._sentences:
            self._is_set_tight = continues
        self._dater.begin_paragraph(continues)
        if continues:
            self._in_hand.end_line()
        else:
            self._in_hand.end_paragraph()
            self._led_by, self._opens_a_run = frozenset(), True
        self._paragraph_terms, self._last_in_paragraph = [], None

    def read_bare_line(self, text: str) -> None:
        """A short line without a figure or a full stop heads the lines that follow."""
        self._headings.read_bare_line(text, self.timeline, self._sentences < BYLINES)
        self._dater.begin_section(self._headings.setting, self._sentences)
        self._in_hand.end_line()
        self._bare_line_at, self._is_set_tight = self._sentences + 1, True

    def read(self, text: str) -> list[Figure]:
        return self.read_tokens(tokenize(text, self._names), text)

    def read_aside(self, tokens: Sequence[Token], text: str) -> list[Figure]:
        """Read, as a table's cell is, without leaving anything for later sentences to carry."""
        scratch = copy(self)
        scratch._dater, scratch._in_hand = copy(self._dater), copy(self._in_hand)
        return scratch.read_tokens(tokens, text)

    def read_tokens(self, tokens: Sequence[Token], text: str) -> list[Figure]:
        self._sentences += 1
        if self.timeline.is_entry and self._sentences - self._entry_start <= ENTRY_OPENING:
            self._headings.name_the_entry()
        japanese, setting = is_japanese(text), self._headings.setting
        clauses, mentions = read_mentions(tokens, japanese)
        for mention in () if japanese else mentions:
            mention.is_past = has_happened(mention, tokens, text)
        mark_forecasts(mentions, clauses, text, japanese)
        terms = terms_in(tokens)
        context = {token.value for token in (*self._paragraph_terms, *setting.terms)}
        figures = [Figure(m, _said_by(m, terms), set(context)) for m in mentions]
        said = Said(
            self._sentences, tokens, fold(text), figures, in_past_tense(tokens, text, japanese)
        )
        self._dater.date(said, clauses, japanese)
        metrics = {token.value for token in terms} & glossary().metrics
        if not figures and len(metrics) == 1:
            (self._topic,) = metrics
        self._follow_lead_in(said)
        sentence_cues = _of_the_sentence(said)
        supposed = signpost("what_if").search(said.text) if figures else None
        for figure in figures:
            # Japanese states its condition after the figures in it.
            is_supposed = supposed and (
                japanese or supposed.start() < figure.mention.quantity.start
            )
            figure.cues |= {"what_if"} if is_supposed else set()
            self._carry_metric(figure, figure is figures[0])
            figure.undated = not self.timeline.is_dated
            figure.cues |= sentence_cues | _of_the_way_back(figure.mention, tokens)
            if self.timeline.is_entry or self._sentences <= TEXT_OPENING:
                figure.cues.add("in_an_entry" if self.timeline.is_entry else "opens_the_text")
            figure.cues |= {"past_tense"} if figure.mention.is_past else set()
            if not (figure.mention.compared or figure.mention.clause.in_brackets):
                self._last = self._last_in_paragraph = figure
        self._in_hand.read(said, setting, self.timeline.is_entry)
        self._paragraph_terms = [*self._paragraph_terms, *terms][-REMEMBERED_TERMS:]
        return figures

    def _follow_lead_in(self, said: Said) -> None:
        """A run is the figures from one lead-in to the next. The company's own name ends one."""
        turns = lead_in(said, self._rivals)
        is_named = any(token.is_own_name for token in said.tokens)
        is_over = is_named or (turns and not self._opens_a_run)
        self._led_by = turns if is_over else self._led_by | turns
        for figure in said.figures:
            figure.cues |= self._led_by
        if said.figures and (turns or self._opens_a_run):
            said.figures[0].cues.add("opens_a_run")
        self._opens_a_run = not said.figures

    def _carry_metric(self, figure: Figure, is_first: bool) -> None:
        mention, last = figure.mention, self._last_in_paragraph
        if last and is_first and not subject_terms(mention.terms):
            if "pronoun" in mention.cues and mention.measure == "growth":
                mention.terms += [replace(token, start=0, end=0) for token in last.mention.terms]
                mention.implied += last.mention.implied
                figure.origins["metric"] = "carried"
            elif "pronoun" in mention.cues or mention.measure != "level":
                mention.implied += [[token.value for token in last.mention.terms]]
        if has_metric(mention.terms):
            self._topic = ""
            is_own = has_metric(t for t in mention.terms if t in mention.clause.tokens)
            figure.origins.setdefault("metric", "stated" if is_own else "sentence")
            return
        figure.origins.setdefault("metric", "sentence" if mention.implied else "carried")
        figure.cues |= {"metric_in_sentence"} if mention.implied and not is_first else set()
        mention.implied += self._metrics_in_hand()
        if not mention.implied:
            figure.origins["metric"] = "stated" if mention.terms else "unknown"

    def _metrics_in_hand(self) -> list[list[str]]:
        """The heading's, the last figure's and the lead-in's."""
        metrics = glossary().metrics
        headed = [t.value for t in self._headings.setting.terms if t.value in metrics][-1:]
        earlier = metric_terms(self._last.mention.terms) if self._last else []
        earlier = [term for term in earlier if term in metrics] or earlier
        return [terms for terms in (headed, earlier, [self._topic]) if terms and all(terms)]


def _of_the_sentence(said: Said) -> set[str]:
    telling = ("forecast", "modal", "valuation", "consensus", "rival", "cagr", "respectively")
    cues = {f"sentence_{token.value}" for token in said.tokens if token.is_cue(*telling)}
    cues |= {"past_tense"} if said.is_past else set()
    cues |= {"sentence_loss" for token in said.tokens if token.value in ("loss", "used")}
    amounts = (figure.mention.quantity for figure in said.figures)
    cues |= {f"sentence_in_{each.currency}" for each in amounts if each.unit == "money"}
    cues |= {f"sentence_of_{count}" for count in (2, 4, 6) if len(said.figures) >= count}
    return cues | ({"latest"} if signpost("latest").search(said.text) else set())


def _of_the_way_back(mention: Mention, tokens: Sequence[Token]) -> set[str]:
    """Words that are taken from far off, or from beyond another subject, may be the wrong ones."""
    start = mention.quantity.start
    taken = [t.end for t in mention.terms if 0 < t.end <= start and t not in mention.clause.tokens]
    between = [token for token in tokens if taken and max(taken) <= token.start < start]
    passed = subject_terms(token for token in terms_in(between) if token not in mention.terms)
    opening = [token for joint, token in pairwise(between) if joint.is_cue("and", "break")]
    found = {
        "inherits_from_afar": taken and start - max(taken) > FAR_BACK,
        "passes_over_words": passed,
        "passes_over_a_subject": any(t in passed and t.value in glossary().known for t in opening),
    }
    return {cue for cue, is_so in found.items() if is_so}


def _said_by(mention: Mention, terms: list[Token]) -> frozenset[str]:
    """The sentence's terms, but for the places and names of its later clauses."""
    end, places = max(token.end for token in mention.clause.tokens), glossary().places
    return frozenset(
        t.value for t in terms if t.start < end or not (t.is_name or t.value in places)
    )
