"""The four kinds of token that a sentence is cut into.

A *quantity* is a figure and a *period* a time, both as typed. A *term* says what is measured, as
"revenue" and "Europe" do. A *cue* says how a figure is used, as "rose" and "versus" do.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.quantities import Quantity

WORLDWIDE = frozenset({"worldwid", "global", "全世界", "世界"})


@dataclass(frozen=True, slots=True)
class Token:
    kind: Literal["quantity", "period", "term", "cue"]
    start: int
    end: int
    value: str = ""
    """The term or the cue."""
    is_name: bool = False
    """Capitalised or in katakana, and not in the glossary."""
    ending: str = ""
    """`ing`, `ed`, `ly` or `s`, on a word that the glossary lacks and that may be a verb.

    Japanese た counts as `ed`."""
    quantity: Quantity | None = None
    period: TypedPeriod | None = None

    @property
    def is_participle(self) -> bool:
        return self.ending == "ing"

    @property
    def is_own_name(self) -> bool:
        """The company by name, and not as "we" or "the company"."""
        return self.is_cue("self") and self.is_name

    def is_cue(self, *cues: str) -> bool:
        return self.kind == "cue" and self.value in cues


@dataclass(frozen=True, slots=True)
class Names:
    """What a company's filings say about words."""

    own: frozenset[str] = frozenset()
    """Terms that name the company itself."""
    full_name: re.Pattern[str] | None = None
    compounds: re.Pattern[str] | None = None
    """Its names of the kind of "TrailPro", as speech and typists part them."""
    models: frozenset[str] = field(default_factory=frozenset)
    """Numbers that are names, such as an aircraft's."""
    is_stranger: Callable[[Token], bool] = field(default=lambda _: False, compare=False)
    """Whether a name is none of the company's own."""
    is_competitor: Callable[[Token], bool] = field(default=lambda _: False, compare=False)
    """Whether the filings name it mostly among their competitors."""
    is_familiar: Callable[[str], bool] = field(default=lambda _: False, compare=False)
    """Whether they use the term often, as they do a product's name or a kind of customer's."""
    segment_in: Callable[[Sequence[Token]], list[Token]] = field(
        default=lambda _: [], compare=False
    )
    """Those of the terms that name a segment, a product or a place."""
    ticker: str = ""
    is_nameless: bool = False
    initial: str = ""
    """The first letter of the company's name, which its nicknames keep."""
    defined: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The report's own abbreviations, with what they stand for."""


def terms_in(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.kind == "term"]


def has_cue(tokens: Iterable[Token], *cues: str) -> bool:
    return any(token.is_cue(*cues) for token in tokens)


def opens_with(tokens: Iterable[Token], *cues: str) -> bool:
    """Whether the first token that is no period is one of `cues`."""
    return next((token.is_cue(*cues) for token in tokens if not token.period), False)


def has_metric(tokens: Iterable[Token]) -> bool:
    return any(token.value in glossary().metrics for token in tokens)


def subject_terms(terms: Iterable[Token]) -> list[Token]:
    """Without those that say nothing of what is measured, such as "total" and "adjusted"."""
    words = glossary()
    return [t for t in terms if t.value not in words.bases and t.value not in words.light]


def metric_terms(terms: Iterable[Token]) -> list[str]:
    """What is measured, without whose or where."""
    places = glossary().places
    return [t.value for t in subject_terms(terms) if t.value not in places and not t.is_name]
