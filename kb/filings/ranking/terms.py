"""The terms by which a query meets a filing: words, word pairs, and figures in any scale."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from moatcheck.kb.search.lexical import tokenize
from moatcheck.reading.phrases import load_phrases

# Against 1 for a word. Chosen with `benchmarks/evidence_recall.py`, as are the ranking's weights.
PAIR_WEIGHT = 0.7
FIGURE_WEIGHT = 1.5
DATE_PART_WEIGHT = 0.7
DIGITS_WEIGHT = 0.5

_DIGITS_MARK = "#"
_FIGURE = re.compile(
    r"(?<![A-Za-z\d.])(\d{1,12}(?:,\d{3}(?!\d)){0,6}(?:\.\d{1,9})?)"
    r"( ?(?:thousand|million|[bt]r?illion|[mb]n?\b|[百千万億兆]))?"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_DATE_PART = re.compile(r"(?:19|20)\d\d|[12]?\d|3[01]")
# Cells and headings lose the space between them in some layouts: "Months EndedMarch".
_FUSED_WORDS = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_SHORT_WORD = re.compile(r"[A-Za-z][A-Za-z\d&]*")
_NAME = re.compile(r"(?<![\w-])(?:[A-Z][\w&-]{0,30}\.?(?:,? (?=[A-Z])| & )?){1,8}(['’]s)?")
_NAME_WORD = re.compile(r"[a-z\d]+")
_LEGAL_FORMS = frozenset({"inc", "incorporated", "corp", "corporation", "co", "ltd", "llc", "plc"})
_NO_NAME = _LEGAL_FORMS | {"the", "company", "holdings", "group"}


class _Words(NamedTuple):
    argument: frozenset[str]
    synonyms: dict[str, str]
    shorthand: dict[str, str]


def filing_terms(text: str) -> list[str]:
    """A figure also goes by its roundings, so that "$4.2 billion" finds 4,213 in a table."""
    terms = _tokens(text)
    for digits in _significant_digits(text):
        terms.append(_DIGITS_MARK + digits)
        for kept in range(2, min(len(digits), 5)):
            rounded = (int(digits[: kept + 1]) + 5) // 10
            terms.append(_DIGITS_MARK + str(rounded).rstrip("0"))
    return terms


def query_terms(query: str) -> dict[str, float]:
    """Each term with its weight."""
    words = _words()
    query = unicodedata.normalize("NFKC", query)
    spelled_out = [words.shorthand.get(word.lower(), "") for word in _SHORT_WORD.findall(query)]
    terms = _tokens("; ".join([query, *spelled_out]))
    weights = {term: _weight(term) for term in terms if term not in words.argument}
    return weights | {_DIGITS_MARK + d: DIGITS_WEIGHT for d in _significant_digits(query)}


def is_compound(term: str) -> bool:
    """True for a term that only repeats others: a word pair, or a figure's digits."""
    return " " in term or term.startswith(_DIGITS_MARK)


def is_figure(term: str) -> bool:
    """A number that is no year, day or small count."""
    return term[0].isdigit() and not _DATE_PART.fullmatch(term)


def without_filer(query: str, companies: Sequence[str]) -> str:
    """Every passage is about the filer, so its name would only find covers and signatures."""
    filers = [_name_words(company) - _NO_NAME for company in set(companies) if company]

    def unless_filer(name: re.Match[str]) -> str:
        typed = _name_words(name[0].removesuffix(name[1] or ""))
        words, is_legal = typed - _NO_NAME, bool(typed & _LEGAL_FORMS)
        # One word of a longer name is a name only in the possessive: "Home prices" is not.
        is_name = is_legal or name[1] or len(words) > 1
        is_filer = (is_legal and not filers) or any(
            words == filer or (is_name and words <= filer) or (is_legal and filer <= words)
            for filer in filers
        )
        return ";" if is_filer else name[0]

    rest = _NAME.sub(unless_filer, query)
    return rest if query_terms(rest) else query


def _name_words(name: str) -> set[str]:
    """Without a word such as "Despite", which has a capital only for opening its sentence."""
    return {word for word in _NAME_WORD.findall(name.lower()) if query_terms(word)}


def _tokens(text: str) -> list[str]:
    return tokenize(_FUSED_WORDS.sub(" ", text), _words().synonyms)


def _weight(term: str) -> float:
    if " " in term:
        return PAIR_WEIGHT
    if is_figure(term):
        return FIGURE_WEIGHT
    return DATE_PART_WEIGHT if term[0].isdigit() else 1.0


def _significant_digits(text: str) -> Iterator[str]:
    """Of amounts, not of years or small counts: 6,084,000 and $6.084 million both give 6084."""
    for number, scale in _FIGURE.findall(text):
        digits = number.replace(",", "").replace(".", "").strip("0")
        shortest = 2 if scale or "," in number else 3
        if len(digits) >= shortest and not _YEAR.fullmatch(number):
            yield digits


@cache
def _words() -> _Words:
    data = load_phrases(__file__, "search_words.toml")
    groups = [[tokenize(word)[0] for word in line.split()] for line in data["synonyms"]]
    return _Words(
        frozenset(stem for word in data["argument"].split() for stem in tokenize(word)),
        {stem: group[0] for group in groups for stem in group},
        {short.lower(): words for short, words in data["shorthand"].items()},
    )
