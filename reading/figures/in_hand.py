"""What earlier sentences leave in hand: a segment, a basis, a rival, the outlook."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise, takewhile, zip_longest
from typing import Generic, TypeVar

from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.headings import Setting
from moatcheck.reading.figures.mentions import Figure, Mention
from moatcheck.reading.figures.outlook import FORECAST_CUES
from moatcheck.reading.figures.rivals import Rival, Rivals
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.figures.tokens import (
    Names,
    Token,
    has_cue,
    has_metric,
    subject_terms,
    terms_in,
)
from moatcheck.schemas.figures import Origin

T = TypeVar("T")

# In sentences: how long a forecast or a suspected rival forbids an accusation, and how long
# anything is remembered in one unbroken paragraph, as a transcript is.
CAUTION_LASTS, MEMORY_LASTS = 4, 16
# In tokens. A segment named later in a sentence is only mentioned.
SUBJECT_REACH = 4
# A text that says "we" in this share of its sentences, and this often, is the company's own.
OWN_VOICE, FEWEST_WE = 0.35, 5


@dataclass(frozen=True, slots=True)
class Said:
    """One sentence."""

    number: int
    tokens: Sequence[Token]
    text: str
    """Folded."""
    figures: Sequence[Figure]
    is_past: bool


@dataclass(frozen=True, slots=True)
class Held(Generic[T]):
    value: T
    since: int
    """The number of the sentence that last named it."""


def how_far(sentences: int) -> str:
    return (
        "next" if sentences < 2 else "near" if sentences < 4 else "far" if sentences < 9 else "old"
    )


class InHand:
    """Its fields are replaced and never changed, so a shallow copy can read on without a trace."""

    def __init__(self, names: Names, rivals: Rivals) -> None:
        self._names, self._rivals = names, rivals
        self._declared: frozenset[str] = frozenset()
        """The basis of all that follows."""
        self._declared_in_entry = self._seen_adjusted = False
        self._we = self._turned_at = 0
        self.end_paragraph()

    def end_entry(self) -> None:
        self._declared = frozenset() if self._declared_in_entry else self._declared

    def end_paragraph(self) -> None:
        self._opened: Held[tuple[Token, ...]] | None = None
        """The segment that a sentence turned to."""
        self._last: Held[tuple[Token, ...]] | None = None
        """That of the last figure which named one, filed or not."""
        self._basis: Held[frozenset[str]] | None = None
        self._rival: Held[Rival] | None = None
        self._outlook: Held[None] | None = None
        self._is_whole = False
        """The line has turned to the whole company, whatever its heading."""

    def end_line(self) -> None:
        """In a list, the next item goes on about the period, and about little else."""
        self._opened = self._last = self._outlook = None
        self._rival = self._rival if self._rival and self._rival.value.sure else None
        self._is_whole = False

    def read(self, said: Said, setting: Setting, in_entry: bool) -> None:
        """Give the sentence's figures what is in hand, and take what it leaves for the next."""
        self._read_company(said, setting)
        self._read_scope(said, setting)
        self._read_basis(said, setting, in_entry)
        self._read_outlook(said, setting)

    def _read_company(self, said: Said, setting: Setting) -> None:
        subject = self._rivals.subject(said.tokens, said.text)
        own_name = [token for token in said.tokens if token.is_own_name]
        says_we = bool(signpost("we").search(said.text))
        self._we += says_we
        is_own_voice = self._we >= max(FEWEST_WE, OWN_VOICE * said.number)
        is_passing = is_own_voice and self._rival and not self._rival.value.sure
        if own_name or says_we or is_passing or self._is_stale(self._rival, said):
            self._rival = None
        if not (subject or said.figures or own_name) and signpost("of_peers").match(said.text):
            self._rival = Held(Rival("", sure=True), said.number)
        elif subject:
            self._rival = Held(subject, said.number)
        for figure in said.figures:
            mention = figure.mention
            figure.cues |= {"own_voice"} if is_own_voice else set()
            figure.cues |= {"in_a_meeting"} if setting.is_meeting else set()
            named = self._rivals.among(mention.terms, said.tokens, said.text)
            is_own = any(token in mention.clause.tokens for token in own_name)
            part = {t.value for t in self._names.segment_in(mention.terms)} - glossary().places
            if part and not subject and self._rival and self._rival.since < said.number:
                self._rival = None
            figure.cues |= {"among_rivals"} if setting.about_rivals else set()
            figure.cues |= {"under_a_name"} if setting.has_name else set()
            if "rival" in mention.cues and not (is_own or "self" in mention.cues):
                figure.cautions.add("company")
                is_subject = signpost("peers").match(said.text, mention.clause.tokens[0].start)
                figure.cues |= {"peers"} if is_subject else set()
            if named and not is_own:
                _give_to(figure, named, "stated", is_firm=named.sure and "self" not in mention.cues)
                figure.cautions |= {"company"} if named == subject else set()
                if named.sure and not mention.compared and mention.clause.opener != "open":
                    self._rival = Held(named, said.number)
            elif is_own or (mention.compared and "self" in mention.cues):
                figure.origins["company"] = "stated"
                self._rival = None
            elif setting.rival and not own_name:
                _give_to(figure, setting.rival, "heading", is_firm=setting.rival.sure)
                figure.cautions.add("company")
            elif held := self._rival:
                far = said.number - held.since
                # In "Marlow, a rival, earned $5m" the verb goes back to the subject.
                resumes = figure is said.figures[0] and has_cue(mention.clause.tokens[:1], "verb")
                is_firm = resumes and held.value == subject and held.value.sure
                _give_to(figure, held.value, "carried" if far else "sentence", is_firm)
                figure.cues.add(f"rival_{how_far(far)}")
                if held.value.sure or (far <= CAUTION_LASTS and held.value.name.isascii()):
                    figure.cautions.add("company")

    def _read_scope(self, said: Said, setting: Setting) -> None:
        is_whole = bool(signpost("whole").search(said.text))
        turns = bool(signpost("turn").search(said.text))
        opening = said.tokens if turns else said.tokens[:SUBJECT_REACH]
        opening = [t for t in opening if not said.figures or t.start < _start(said.figures[0])]
        is_handed_over = bool(signpost("hand_over").search(said.text))
        # "Kestrel Web Services" is none of this company's Services.
        words = terms_in(opening)
        is_anothers = words[1:] and not words[0].ending
        is_anothers = is_anothers and self._rivals.is_stranger(words[0], said.text)
        words = list(dropwhile(lambda token: token.is_name, words)) if is_anothers else words
        named = () if is_handed_over else self._part_in(words, turns and not said.figures)
        if is_whole or is_handed_over or (turns and not said.figures and not named):
            self._opened = self._last = None
        self._is_whole = is_whole or (self._is_whole and not named)
        if named and not is_whole:
            is_within = self._opened and not turns and {t.value for t in named} <= glossary().places
            is_topic = said.tokens[0].is_cue("in", "on") or not said.figures
            if turns or (is_topic and not is_within):
                self._opened = Held(named, said.number)
            self._turned_at = said.number if turns else self._turned_at
            self._last = Held(named, said.number)
        for figure in said.figures:
            mention = figure.mention
            if own := self._part_in(mention.terms, proper=True):
                figure.origins["scope"] = "stated"
            if is_whole:
                figure.cues.add("whole_company")
                figure.origins.setdefault("scope", "sentence")
            else:
                self._lend_scopes(figure, said, setting, has_own=bool(own))
            if not (own or named or is_whole) and (subject := _subject_before_with(said)):
                figure.scopes.insert(0, subject)
                figure.origins["scope"] = "sentence"
                figure.cues.add("unfiled_scope_last_here")
            if own and not mention.compared and mention.clause.opener not in ("open", "reason"):
                is_place = {token.value for token in own} <= glossary().places
                if self._last and is_place and not self._opened:
                    self._opened = self._last
                self._last = Held(own, said.number)

    def _lend_scopes(self, figure: Figure, said: Said, setting: Setting, has_own: bool) -> None:
        if self._last and said.number - self._last.since >= CAUTION_LASTS:
            # A country or a product that a figure named in passing is soon left behind.
            filed = {t.value for t in self._names.segment_in(self._last.value)}
            self._last = self._last if filed - glossary().places else None
        for kind, held in (("last", self._last), ("opened", self._opened)):
            if held and not self._is_stale(held, said) and held.value not in figure.scopes:
                far = said.number - held.since
                known = "" if self._names.segment_in(held.value) else "unfiled_"
                figure.scopes.append(held.value)
                figure.origins.setdefault("scope", "carried" if far else "sentence")
                figure.cues.add(f"{known}scope_{kind}_{how_far(far) if far else 'here'}")
        if setting.scope and not self._is_whole:
            place = 0 if setting.only_scope and not figure.scopes else len(figure.scopes)
            figure.scopes.insert(place, setting.scope)
            figure.origins.setdefault("scope", "heading")
            figure.cues.add("scope_headed" if setting.only_scope else "scope_in_heading")
        # "Moving to Europe." is a spoken heading, as far as the next sentence.
        is_fresh = self._opened and said.number - 1 <= self._opened.since == self._turned_at
        is_turned = is_fresh and figure.scopes and self._names.segment_in(figure.scopes[0])
        is_headed = is_turned or (setting.scope and setting.only_scope and not self._is_whole)
        is_wide = any(token.value in glossary().company_wide for token in figure.mention.terms)
        if is_headed and not (has_own or is_wide or "self" in figure.mention.cues):
            figure.cautions.add("scope")

    def _part_in(self, terms: Sequence[Token], proper: bool) -> tuple[Token, ...]:
        """A filed segment or, with `proper`, any proper name: the filings may not have it."""
        names = [t for t in subject_terms(terms) if proper and t.is_name and t.start > 2]
        # Initials are more often a measure's than a business's.
        names = [token for token in names if token.end - token.start > 3]
        return tuple(self._names.segment_in(terms) or names)

    def _read_basis(self, said: Said, setting: Setting, in_entry: bool) -> None:
        named = _bases_in(said.tokens) - {"gaap"}
        if named and not said.figures and signpost("throughout").search(said.text):
            self._declared, self._declared_in_entry = self._declared | named, in_entry
        taken = {token for figure in said.figures for token in figure.mention.terms}
        spare = [token for token in said.tokens if token not in taken]
        for figure, following in zip_longest(said.figures, said.figures[1:]):
            mention, own = figure.mention, _bases_in(figure.mention.terms)
            held = None if self._is_stale(self._basis, said) else self._basis
            # 「非GAAPでは」 may open a sentence, and be no figure's own word.
            if opening := _bases_in([t for t in spare if t.end < _start(figure)]):
                held = Held(opening, said.number)
            if held and following and _is_restated_on(held.value, following.mention):
                held = None
            figure.cues |= {"adjusts_elsewhere"} if self._seen_adjusted else set()
            if own:
                # "Rose 13%, or 15% in constant currency" shows that a bare rate is as reported.
                first = said.figures[0]
                is_bare = not (first.bases or _bases_in(first.mention.terms) - {"gaap"})
                is_aside = is_bare and figure is not first and _is_restated_on(own, mention)
                figure.origins["basis"] = "stated"
                self._basis = None if is_aside else Held(own, said.number)
                continue
            if throughout := _fitting((setting.basis or self._declared) - {"gaap"}, mention):
                figure.bases |= throughout
                figure.origins["basis"] = "heading" if setting.basis else "earlier"
                figure.cues |= {f"declared_{basis}" for basis in throughout}
                figure.cautions.add("basis")
            if held and (carried := _fitting(held.value, mention)):
                far = said.number - held.since
                figure.bases |= carried
                figure.origins.setdefault("basis", "carried" if far else "sentence")
                figure.cues |= {f"{b}_{how_far(far) if far else 'here'}" for b in carried}
        if named and not said.figures:
            self._basis = Held(named, said.number)
        self._seen_adjusted |= "adjusted" in named

    def _read_outlook(self, said: Said, setting: Setting) -> None:
        looks_back = said.is_past or bool(
            not has_cue(said.tokens, "forecast") and signpost("results").match(said.text.strip())
        )
        if looks_back or self._is_stale(self._outlook, said):
            self._outlook = None
        for figure in said.figures:
            mention = figure.mention
            is_result = looks_back or mention.is_past or "past_period" in figure.cues
            figure.cautions |= {"part"} if "excluding" in mention.cues else set()
            figure.cautions |= {"outlook"} if "becomes" in mention.cues and not is_result else set()
            if mention.forecast:
                figure.origins["outlook"] = "stated"
            elif "forecast" in mention.doubts:
                figure.origins["outlook"] = "sentence"
                figure.cautions |= set() if is_result else {"outlook"}
            elif setting.outlook:
                figure.cues.add(f"headed_{setting.outlook}")
                if setting.outlook == "forecast" and not is_result:
                    figure.origins["outlook"] = "heading"
                    figure.cautions.add("outlook")
            if self._outlook:
                far = said.number - self._outlook.since
                figure.cues.add(f"outlook_{how_far(far)}")
                if far <= CAUTION_LASTS and not is_result:
                    figure.origins.setdefault("outlook", "carried")
                    figure.cautions.add("outlook")
        main = [f for f in said.figures if f.mention.clause.opener not in ("open", "versus")]
        if main and main[-1].cues & {"past_period", "past_tense"} and not main[-1].mention.forecast:
            self._outlook = None
        elif not looks_back and _opens_outlook(said, main):
            self._outlook = Held(None, said.number)

    def _is_stale(self, held: "Held[T] | None", said: Said) -> bool:
        return held is not None and said.number - held.since > MEMORY_LASTS


def _subject_before_with(said: Said) -> tuple[Token, ...]:
    """In "Coal was the surprise, with revenue up 38%" the revenue is coal's."""
    subject = list(takewhile(lambda t: t.kind == "term" or t.is_cue("and"), said.tokens))
    is_with = said.figures[0].mention.clause.opener == "with" and len(subject) < SUBJECT_REACH
    return tuple(subject_terms(terms_in(subject))) if is_with and not has_metric(subject) else ()


def _bases_in(tokens: Sequence[Token]) -> frozenset[str]:
    """Sales that are "core" or "underlying" are organic."""
    said = [token.value for token in tokens]
    is_organic = ("adjusted", "revenue") in pairwise(said)
    return glossary().bases.intersection([*said, *["organic"] * is_organic])


def _is_restated_on(bases: frozenset[str], following: Mention) -> bool:
    """In "rose 13%, and 15% in constant currency" the first figure is not."""
    said = following.clause.terms
    return bool(bases & _bases_in(said)) and not subject_terms(said)


def _fitting(bases: frozenset[str], mention: Mention) -> frozenset[str]:
    """Profits are adjusted, and growth is organic or in constant currency. Debt is neither."""
    words = glossary()
    metrics = {token.value for token in mention.terms} & words.metrics
    metrics = metrics or {term for terms in mention.implied[:1] for term in terms} & words.metrics
    is_rate = mention.quantity.unit in ("percent", "points")
    is_growth = mention.measure in ("growth", "cagr")
    is_growth |= is_rate and mention.measure != "share" and not metrics
    is_per_share = any(token.value == "per_share" for token in mention.terms)
    is_adjustable = bool(metrics & words.adjustable) or (is_per_share and not metrics)
    fits = {"adjusted": is_adjustable, "gaap": True}
    return frozenset(basis for basis in bases if fits.get(basis, is_growth))


def _opens_outlook(said: Said, main: Sequence[Figure]) -> bool:
    if not main:
        is_next = any(t.period and t.period.relative == "next" for t in said.tokens)
        return is_next or has_cue(said.tokens, "forecast")
    last = main[-1].mention
    only_compares = last.cues & {*FORECAST_CUES} and "forecast" not in last.cues
    return (last.forecast or "forecast" in last.doubts) and not only_compares


def _give_to(figure: Figure, rival: Rival, origin: Origin, is_firm: bool) -> None:
    figure.rival, figure.surely_rival = rival.name, is_firm
    figure.origins["company"] = origin
    figure.cues.add(f"{'rival' if rival.sure else 'stranger'}_{origin}")
    figure.cues |= {"stranger_title"} if rival.is_title else set()
    figure.cues |= {"stranger_familiar"} if rival.is_familiar else set()
    if not rival.name.isascii() or rival.name.isupper():
        figure.cues.add("stranger_in_capitals" if rival.name.isascii() else "stranger_in_katakana")


def _start(figure: Figure) -> int:
    return figure.mention.quantity.start
