"""The words by which a company goes, and the numbers that are names of its products."""

import re
from collections import Counter
from collections.abc import Sequence

from moatcheck.kb.filings.model import Filing
from moatcheck.reading.figures.glossary import glossary, stem
from moatcheck.reading.figures.tokens import Names

_LEGAL_FORMS = "inc corp corporation co company companies holdings group ltd plc lp llc the and"
_COMPOUND = re.compile(r"\b([A-Z][a-z]{2,})([A-Z][a-z]{2,})\b")
_GLOBAL = re.compile(r":(Global|Worldwide)([A-Z][a-z]+)(?:Segment)?Member")
_MODEL = re.compile(r"(\d{3})[A-Z]?(?:-\d+)?(?: Program| ?\(\d\))?\W*$")


def name_words(filings: Sequence[Filing]) -> list[str]:
    """Those of the company's name, in order, without its legal form."""
    words = re.findall(r"[a-z0-9]+", " ".join(filing.company for filing in filings).lower())
    return [word for word in dict.fromkeys(words) if word not in _LEGAL_FORMS.split()]


def global_segments(filings: Sequence[Filing]) -> list[tuple[str, str]]:
    """Those that only "Global", which elsewhere says nothing, tells from a kind of sales."""
    members = " ".join({member for f in filings for g in f.figures for _, member in g.dimensions})
    pairs = set(_GLOBAL.findall(members))
    return sorted(pair for pair in pairs if f":{pair[1].removesuffix('s')}" in members)


def own_names(
    ticker: str, filings: Sequence[Filing], uses: Counter[str], joined: Sequence[tuple[str, str]]
) -> Names:
    """`uses` counts each word of the filings, as it is written. Each of `joined` is one name."""
    words = name_words(filings)
    figures = [figure for filing in filings for figure in filing.figures]
    labels = {text for figure in figures for text in (figure.label, *figure.columns)}
    halves = {pair for label in labels for pair in _COMPOUND.findall(label)}
    pairs = [*joined, *((a, b) for a, b in sorted(halves) if uses[a + b] > uses[a] / 10)]
    both = {f.label for f in figures} & {header for f in figures for header in f.columns}
    parted = [*(f"{a}[ -]{b}" for a, b in pairs), *sorted(filter(_reads_as_a_verb, both))]
    return Names(
        compounds=re.compile(rf"\b(?:{'|'.join(parted)})\b", re.I) if parted else None,
        own=frozenset(map(stem, (ticker, *(word for word in words if _is_proper(word, uses))))),
        full_name=_full_name(words) if words[1:] else None,
        models=frozenset(match[1] for match in map(_MODEL.match, labels) if match),
        ticker=ticker.upper(),
        is_nameless=bool(filings) and not words,
        initial=(words or [ticker.lower()])[0][:1],
    )


def _reads_as_a_verb(label: str) -> bool:
    """As a segment called "Experiences" does, which would leave it with no name at all."""
    senses = glossary().phrases.read(label.lower()) if label.isalpha() else ()
    return any(sense.is_cue and sense.value == "verb" for sense in senses)


def _full_name(words: list[str]) -> re.Pattern[str]:
    """Its first two words, and as many of the rest as follow."""
    rest = "".join(f"(?:[ &-]+{word}" for word in words[2:]) + ")?" * len(words[2:])
    return re.compile(rf"\b{words[0]}[ &-]+{words[1]}{rest}\b", re.I)


def _is_proper(word: str, uses: Counter[str]) -> bool:
    """In "General Stores" neither word alone means the company."""
    sense = glossary().phrases.read(word)[0]
    is_ordinary = uses[word] * 4 > uses[word.title()] + uses[word.upper()]
    return not (sense.is_cue or is_ordinary or sense.value in glossary().known)
