"""What headings and bare lines put in hand for the text under them."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.rivals import Rival, Rivals
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.figures.tokens import Names, Token, has_cue, subject_terms, terms_in
from moatcheck.reading.fiscal import Slot

# In terms. A heading with more besides a segment's name, or a word for forecasts, only mentions it.
MOST_OTHER_TERMS = 2


@dataclass(frozen=True, slots=True)
class Setting:
    terms: tuple[Token, ...] = ()
    periods: tuple[Slot, ...] = ()
    reviewed: tuple[Slot, ...] = ()
    """The periods of results, to which the text returns after its outlook."""
    title_periods: tuple[Slot, ...] = ()
    """A title names the latest quarter, but the text under it ranges freely."""
    scope: tuple[Token, ...] = ()
    only_scope: bool = False
    """The heading is that segment's name, and little else."""
    basis: frozenset[str] = frozenset()
    outlook: Literal["forecast", "mixed"] | None = None
    rival: Rival | None = None
    about_rivals: bool = False
    is_meeting: bool = False
    """Notes of a talk with someone, whose figures may be their own."""
    has_name: bool = False
    """A heading has a proper name that is no filed segment: perhaps a product's or a rival's."""


class Headings:
    """The settings from the outermost heading inward. A bare line holds until the next."""

    def __init__(self, names: Names, rivals: Rivals) -> None:
        self._names, self._rivals = names, rivals
        self._path: tuple[str, ...] = ()
        self._title = ""
        self._headed = self._lined = [Setting()]
        """At each depth, without and with its last bare line."""
        self._entry_rival: Rival | None = None

    @property
    def setting(self) -> Setting:
        setting = self._lined[-1]
        is_its_own = setting.rival or not self._entry_rival
        return setting if is_its_own else replace(setting, rival=self._entry_rival)

    def name_the_entry(self) -> None:
        """A rival that an entry opens with is the subject of all of it."""
        self._entry_rival = self.setting.rival

    def end_run(self) -> None:
        """A blank line ends the segment or the outlook of a bare line that was set tight."""
        outer, last = self._headed[-1], self._lined[-1]
        kept = replace(outer, periods=last.reviewed, reviewed=last.reviewed, basis=last.basis)
        self._lined = [*self._lined[:-1], kept] if last is not outer else self._lined

    def enter(self, headings: tuple[str, ...], timeline: Timeline, is_new_entry: bool) -> bool:
        """Whether the setting may have changed."""
        if headings == self._path and not is_new_entry:
            return False
        same = takewhile(lambda pair: pair[0] == pair[1], zip(headings, self._path, strict=False))
        kept = 0 if is_new_entry else len(list(same))
        self._entry_rival = None if is_new_entry else self._entry_rival
        self._headed = self._headed[: kept + 1]
        self._lined = self._headed[:1] if is_new_entry else self._lined[: kept + 1]
        self._title = self._title or "".join(headings[:1])
        for depth in range(kept, len(headings)):
            setting = self._under(self._lined[-1], headings[depth], timeline, is_title=not depth)
            is_title = not depth and headings[0] == self._title
            rival = setting.rival if is_title and not setting.about_rivals else None
            if rival and not (rival.sure and rival.name.isascii()):
                # A title's nickname or katakana, which no filing has, is this company's.
                setting = Setting(title_periods=setting.periods)
            self._headed, self._lined = [*self._headed, setting], [*self._lined, setting]
        self._path = headings
        return True

    def read_bare_line(self, text: str, timeline: Timeline, is_early: bool) -> None:
        """It ends the last one's segment and outlook. Period and basis last until replaced."""
        self.end_run()
        outer = self._lined[-1]
        setting = self._under(outer, text, timeline, is_title=False)
        if is_early and self._path == (self._title,) and not (setting.rival and setting.rival.sure):
            # Just under the title stand a desk, a sector and a rating, which head nothing.
            setting = replace(outer, periods=setting.periods, basis=setting.basis)
        self._lined = [*self._lined[:-1], setting]

    def _under(self, outer: Setting, heading: str, timeline: Timeline, is_title: bool) -> Setting:
        # A list's parent is a heading too, as far as its first figure.
        everything = tokenize(heading, self._names)
        tokens = list(takewhile(lambda token: not token.quantity, everything))
        text = fold(heading)[: everything[len(tokens)].start if tokens != everything else None]
        typed = next((t.period for t in tokens if t.period and t.period.names_results), None)
        slots = tuple(timeline.resolve(typed, list(outer.reviewed))) if typed else ()
        if not slots and timeline.is_entry and signpost("annual").search(fold(heading)):
            slots = (timeline.year,)
        names_self = any(token.is_own_name for token in tokens)
        if is_title and names_self:
            return Setting(title_periods=slots)
        terms = terms_in(tokens)
        outlook = self._outlook(outer, tokens, text, slots, timeline)
        if typed and not typed.year and outlook == "forecast":
            # The outlook for "2Q" is for the one to come.
            slots = tuple(s.shifted(4 * (s.ordinal <= timeline.quarter.ordinal)) for s in slots)
        scope = () if names_self else tuple(self._names.segment_in(terms))
        others = [t for t in subject_terms(terms) if t.value not in glossary().metrics]
        ends_scope = bool(signpost("whole").search(text))
        rival = self._rivals.of_heading(everything, fold(heading)) if len(tokens) < 12 else None
        rival = (
            rival
            if names_self and rival and rival.sure
            else None
            if names_self
            else rival or outer.rival
        )
        is_of_rivals = has_cue(tokens, "rival") and not has_cue(tokens, "with")
        names = (self._rivals.is_stranger(t, fold(heading)) for t in terms if t not in scope)
        return Setting(
            terms=(*outer.terms, *terms),
            periods=slots or outer.periods,
            reviewed=slots if slots and outlook != "forecast" else outer.reviewed,
            title_periods=outer.title_periods,
            scope=scope or (() if ends_scope else outer.scope),
            only_scope=len(others) <= len(scope) if scope else outer.only_scope and not ends_scope,
            basis=frozenset(t.value for t in terms) & glossary().bases or outer.basis,
            outlook=outlook,
            rival=rival,
            about_rivals=(is_of_rivals or outer.about_rivals) and not names_self,
            is_meeting=outer.is_meeting or bool(signpost("meeting").search(text)),
            has_name=(outer.has_name or any(names)) and not (names_self or ends_scope),
        )

    def _outlook(
        self,
        outer: Setting,
        tokens: list[Token],
        text: str,
        slots: tuple[Slot, ...],
        timeline: Timeline,
    ) -> Literal["forecast", "mixed"] | None:
        has_results = bool(signpost("results").search(text))
        if slots and timeline.is_future(slots[0]) and not (has_results and slots[1:]):
            return "forecast"
        if not has_cue(tokens, "forecast", "consensus", "valuation", "cagr"):
            return None if has_results or slots else outer.outlook
        # A note's CAGR is its forecast, unless the heading looks back.
        if has_cue(tokens, "cagr") and not (has_results or any(token.period for token in tokens)):
            return "forecast"
        is_wide = len(subject_terms(terms_in(tokens))) > MOST_OTHER_TERMS
        is_one_of_several = has_cue(tokens, "and", "to_particle", "comma", "verb")
        is_plain = has_cue(tokens, "forecast") or len(tokens) == 1
        return (
            "mixed" if has_results or is_wide or is_one_of_several or not is_plain else "forecast"
        )
