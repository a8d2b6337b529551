"""Text as research compares it: stems, phrases on word boundaries, and proper names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from moatcheck.kb.search.lexical import tokenize
from moatcheck.reading.figures.glossary import glossary
from moatcheck.research.data import listed, load

_KANJI = "\u3005\u3400-\u9fff"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_LATIN = "A-Za-z\u00c0-\u024f"
_WORD = re.compile(rf"[{_LATIN}\d]+(?:[&.][{_LATIN}\d]+)*|[{_KANJI}]+|[{_KATAKANA}]{{2,}}")
_CAPITALISED = rf"(?:[A-Z\u00c0-\u00de]|[a-z](?=[A-Z]))[{_LATIN}\d]*(?:[&.-][A-Z][{_LATIN}\d]*)*"
_NAME = re.compile(
    rf"(?<![{_LATIN}\d]){_CAPITALISED}(?:(?: | & ){_CAPITALISED})*"
    rf"|(?<=株式会社)[{_KATAKANA}{_KANJI}]{{2,}}"
    rf"|[{_KATAKANA}{_KANJI}]{{2,}}?(?:(?=株式会社|(?<![会当同他各本自両])社(?![{_KANJI}]))"
    "|工業|電機|電子|製作所|商事|化学|製薬|精機|精工|重工|銀行|自動車(?=[はがのを]))"
    rf"|(?<![{_KATAKANA}])[{_KATAKANA}]{{4,}}(?=[はが]|から)"
)
_PERIOD_OR_CODE = re.compile(r"(?:FY|CY|[QH])\d+\w*|\w")


@lru_cache(20_000)
def plain(text: str) -> str:
    """One width, one apostrophe and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


@lru_cache(20_000)
def stems(text: str) -> frozenset[str]:
    """Word stems, numbers and Japanese bigrams."""
    return frozenset(token for token in tokenize(text) if " " not in token)


def bounded(phrase: str) -> str:
    """A pattern for the phrase that cannot start or end inside a Latin word."""
    edge = rf"[{_LATIN}\d]"
    before = f"(?<!{edge})" if re.match(edge, phrase[0]) else ""
    after = f"(?!{edge})" if re.match(edge, phrase[-1]) else ""
    return before + re.escape(phrase) + after


class Cues:
    """Words in any inflection; phrases, signs and Japanese as they are written."""

    def __init__(self, cues: Iterable[str], *, derived: bool = True) -> None:
        """With `derived`, any word of the same stem will do: "competitive" for "competition"."""
        self._stems: set[str] = set()
        self._inflections: list[frozenset[str]] = []
        patterns = []
        for cue in filter(None, map(plain, cues)):
            if not (cue.isascii() and cue.isalpha() and stems(cue)):
                patterns.append(_phrase(cue))
            elif derived:
                self._stems |= stems(cue)
            else:
                self._inflections.append(_inflections(cue.lower()))
        self._phrases = re.compile("|".join(patterns), re.IGNORECASE) if patterns else None

    def count(self, text: str) -> int:
        phrases = set(self._phrases.findall(plain(text))) if self._phrases else ()
        return len(self._stems & stems(text)) + self._count_inflected(text) + len(phrases)

    def found_in(self, text: str) -> bool:
        if not self._stems.isdisjoint(stems(text)) or self._count_inflected(text):
            return True
        return bool(self._phrases and self._phrases.search(plain(text)))

    def _count_inflected(self, text: str) -> int:
        return sum(not forms.isdisjoint(_latin_words(text)) for forms in self._inflections)


@lru_cache(20_000)
def _latin_words(text: str) -> frozenset[str]:
    return frozenset(re.findall("[a-z]+", plain(text).lower()))


def _inflections(word: str) -> frozenset[str]:
    """Regular plurals and tenses. A past stays as it is: "founded" is no form of "found"."""
    if word.endswith("ed"):
        return frozenset([word])
    base = re.sub("(?<![su])s$", "", re.sub("ies$", "y", word))
    root = base.removesuffix("e")
    forms = {word, base, f"{base}s", f"{root}es", f"{root}ed", f"{root}ing"}
    return frozenset(forms | {re.sub("y$", ending, base) for ending in ("ies", "ied")})


def _phrase(cue: str) -> str:
    """`*` stands for up to four words, and a last word may be a plural or a past."""
    if cue == "n't":
        return cue
    words = re.escape(cue).replace(r"\ \*\ ", r"\ (?:[\w'.&-]+\ ){0,4}")
    ending = "(?:e?s|e?d)?" if cue[-1].isascii() and cue[-1].isalpha() else ""
    return bounded(cue).replace(re.escape(cue), words + ending, 1)


@cache
def word_list(name: str) -> Cues:
    return Cues(listed(load("words")[name]))


@cache
def exact_list(name: str) -> frozenset[str]:
    return frozenset(word.casefold() for word in listed(load("words")[name]))


@lru_cache(2_000)
def synonyms(word: str) -> tuple[str, ...]:
    """The word, then the others for the same idea."""
    if group := _synonym_groups().get(stems(word)):
        return tuple(dict.fromkeys([word, *group]))
    return (word,) if word.isascii() else (word, *_in_english(word))


@cache
def _synonym_groups() -> dict[frozenset[str], list[str]]:
    """A word's group is the first that has it."""
    groups = [listed(group) for group in reversed(load("words")["synonyms"])]
    return {stems(word): group for group in groups for word in group if "%" not in word}


def _in_english(word: str) -> list[str]:
    """By the glossary that figures are read with, if it knows every part of the word."""
    known = glossary()
    terms = [sense.value for sense in known.phrases.read(word) if not sense.is_cue]
    english = " ".join(term for term in terms if term not in known.light).replace("_", " ")
    return [english] if english and english.isascii() else []


def idea_of(word: str) -> frozenset[str]:
    """The same for a word, its inflections and its synonyms."""
    return stems(" ".join(synonyms(word)))


def content_words(text: str) -> list[str]:
    """In order, once each, without fillers."""
    found: dict[frozenset[str], str] = {}
    for run in _terms().findall(plain(text)):
        for word in _parts_of_compound(run):
            if word.casefold() not in exact_list("filler") and stems(word) and len(word) > 1:
                found.setdefault(stems(word), word)
    return list(found.values())


@cache
def _terms() -> re.Pattern[str]:
    """A word, or a phrase that heads a line of synonyms: "market share" is one idea, not two."""
    heads = [listed(group)[0] for group in load("words")["synonyms"]]
    phrases = [bounded(head) for head in (*heads, *listed(load("words")["places"])) if " " in head]
    return re.compile("|".join([*phrases, _WORD.pattern]), re.IGNORECASE)


def _parts_of_compound(run: str) -> list[str]:
    """Japanese joins its nouns: 広告売上 is 広告 and 売上. A metric such as 純利益 stays whole."""
    if run.isascii():
        return [run]
    terms = glossary().terms(run)
    is_metric = len(terms) == 1 and "_" in min(terms) and terms <= glossary().metrics
    return [run] if is_metric else [part for part in _known_nouns().split(run) if part]


@cache
def _known_nouns() -> re.Pattern[str]:
    nouns = [w for group in load("words")["synonyms"] for w in listed(group) if not w.isascii()]
    return re.compile(f"({'|'.join(sorted(nouns, key=len, reverse=True))})")


def is_place(name: str) -> bool:
    return name.casefold() in exact_list("places") or f"{name.casefold()}." in exact_list("places")


@lru_cache(20_000)
def names(text: str) -> tuple[tuple[int, str], ...]:
    """Proper names, with where each starts in `plain(text)`. Places are among them.

    A lone word that opens the text is included, though it may be capitalised only for that.
    """
    found = []
    for match in _NAME.finditer(plain(text)):
        words, start = match[0].split(" "), match.start()
        while words and _is_common(words[0]):
            start += len(words.pop(0)) + 1
        while words and _is_common(words[-1]):
            words.pop()
        name = " ".join(words)
        if name and (name.isascii() or not _known_nouns().fullmatch(name)):
            found.append((start, name))
    return tuple(found)


def _is_common(word: str) -> bool:
    folded = word.casefold()
    return (
        not stems(word)
        or folded in exact_list("not_names")
        or (folded in exact_list("filler") and not is_place(word))
        or _PERIOD_OR_CODE.fullmatch(word) is not None
    )


def core_name(name: str) -> str:
    """`Acme Holdings, Inc.` is `Acme`."""
    name = re.sub(r"^株式会社|株式会社$|(?<=..)社$|\s*/\w+/?$|'s$|\.com\b", "", plain(name))
    words = [word for word in re.split(r"[\s,]+", name) if word]
    dropped = exact_list("legal_suffixes") | {"&", "and"}
    while len(words) > 1 and words[-1].replace(".", "").casefold() in dropped:
        words.pop()
    return " ".join(words[1:] if len(words) > 1 and words[0].casefold() == "the" else words)
