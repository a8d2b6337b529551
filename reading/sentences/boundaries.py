"""Where sentences end, in English and Japanese."""

# ruff: noqa: SIM905 - word lists read better as text than at one word a line.
import re
from bisect import bisect_right
from collections.abc import Iterator

from moatcheck.reading.limits import MAX_QUOTE_CHARACTERS
from moatcheck.reading.lines import JAPANESE, joint, trimmed

Span = tuple[int, int]

_STOP = re.compile(
    r"[。｡！？.!?．](?:(?<=[。｡！？])[。｡！？]*|[.!?．]*)"
    r"(?:[\"”’')）」』\]]|\*\*|\*(?=\s)|\[\^?\w{1,3}\](?!\())*"
)
_UNBROKEN = re.compile(r"[^\n•●▪◦]+")
# Most full stops, which need no closer look.
_PLAIN_STOP = re.compile(r"(?<=[a-z]{7})\. [A-Z]")
_NUMBERED_PART = re.compile(r"\b(?:Items?|ITEM|Note|NOTE) \d\d?[A-C]?$")
_INITIAL = re.compile(r"(?:^|[A-Z](?:\w+\.?|\.)\s)[A-Z]$")
# Conversion from PDF leaves a space after a decimal point.
_BROKEN_DECIMAL = re.compile(r"\d\. \d\d? ?(?:[億憶％]|%(?! [a-z]))")
_BRACKET = re.compile(r"[(（「『\[]|[)）」』\]]")
_WORD_BEFORE = re.compile(r"[A-Za-z][A-Za-z.]*$")
_NEXT_WORD = re.compile(r"\s*[\"“‘'(*_\[]*(\w+|\S)")
_JAPANESE = re.compile(f"[{JAPANESE}]")
# A bracket that is open for longer than this was never closed.
_LONGEST_ASIDE = 300

# Abbreviations that never end a sentence.
_NEVER_LAST = frozenset(
    """
    vs v cf e.g i.e eg ie viz mr mrs ms dr prof messrs st mt approx appx incl excl ca c
    """.split()
)
# Abbreviations that end one only where one of the _OPENERS follows.
_SOMETIMES_LAST = frozenset(
    """
    inc corp co cos ltd llc plc bros jr sr etc no nos fig figs p pp vol sec ch art est ests adj
    avg ex rev revs op ops oper mgmt govt intl int dept yr yrs qtr mo mos cons sq ft al resp pct
    jan feb mar apr jun jul aug sep sept oct nov dec
    """.split()
)
_OPENERS = frozenset(
    """
    A After All Also Although An And As At Because Both But By Despite Each Even For From He
    However I If In It Its Management Meanwhile Most Our Over She Since So Still That The Their
    There These They This Those We What When While With Yet
    """.split()
)
# After "in the U.S." a capital opens a sentence, unless it is one of these: "the U.S. Army".
_PLACE = re.compile(r"\b(?:in|outside|across|within|to|from|of)\s+the\s+U\.[SK]$")
_NAMES_AFTER_PLACE = frozenset(
    """
    Army Bankruptcy Census Congress Congressional Court Department District Dollar Federal
    Government Gulf Midwest Navy Patent Postal Securities Senate Supreme Tax Treasury
    """.split()
)
# Where a sentence too long to quote is cut, best first.
_CLAUSE_ENDS = tuple(
    re.compile(pattern)
    for pattern in (
        r"[;；]|\s[–—]\s",
        r",\s(?=(?:and|but|while|whereas|which|with|so)\b)|(?<=[がしりてめ])、",
        r"、|[,，](?!\d)|[:：](?!\d)",
        r"(?<![\d$])\s(?!\d)",
        r"[ぁ-ん]|\s",
    )
)


def sentence_spans(text: str) -> list[Span]:
    """The sentences of one line, each short enough to quote. The line may have been wrapped."""
    return [piece for span in _whole_sentences(text) for piece in _quotable(text, *span)]


def passage_spans(text: str) -> list[Span]:
    """The whole sentences of text that is not wrapped, so that a new line or a bullet ends one."""
    return [
        (line.start() + start, line.start() + end)
        for line in _UNBROKEN.finditer(text)
        for start, end in _whole_sentences(line[0])
        if end > start
    ]


def split_passage(text: str) -> list[str]:
    return [text[start:end] for start, end in passage_spans(text)]


def _whole_sentences(text: str) -> Iterator[Span]:
    asides = _asides(text)
    opens = [start for start, _ in asides]
    start = 0
    for stop in _STOP.finditer(text):
        aside = bisect_right(opens, stop.start()) - 1
        if (aside < 0 or stop.end() >= asides[aside][1]) and _ends_here(text, stop):
            yield trimmed(text, start, stop.end())
            start = stop.end()
    yield trimmed(text, start, len(text))


def _asides(text: str) -> list[Span]:
    """The outermost pairs of brackets, in order."""
    opened: list[int] = []
    pairs: list[Span] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "(（「『[":
            opened.append(bracket.start())
        elif opened and bracket.end() - (start := opened.pop()) <= _LONGEST_ASIDE:
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, bracket.end()))
    return pairs


def _ends_here(text: str, stop: re.Match[str]) -> bool:
    if _PLAIN_STOP.match(text, stop.start()):
        return True
    if stop.start() and _BROKEN_DECIMAL.match(text, stop.start() - 1):
        return False
    before = text[max(0, stop.start() - 30) : stop.start()]
    after = text[stop.end() : stop.end() + 60]
    following = _NEXT_WORD.match(after)
    if not following:
        return True
    word, mark = following[1], stop[0][0]
    if mark in "。｡！？":
        # 「…だ。」と述べた, and （…。）が
        return stop[0][-1] not in "」』）)" or not re.match("[ぁ-ん、]", after)
    if mark == "．":
        return not (before[-1:].isdigit() and word[0].isdigit()) and not before[-1:].isupper()
    if after[0] in "\r\n" and not joint(before + stop[0], word):
        # A Japanese line can be wrapped inside a decimal.
        return not (before[-1:].isdigit() and word[0].isdigit())
    if not after[0].isspace():
        # Converters drop the space between two paragraphs.
        fused = (
            word in _OPENERS and len(word) > 1 and after[0] == word[0] and not before[-1:].isupper()
        )
        return fused or bool(_JAPANESE.match(before[-1:]) and not word[0].isdigit())
    if mark == ".":
        return _full_stop(before, word, stop[0])
    return not _is_lower_case(word) and not before.endswith("Yahoo")


def _is_lower_case(word: str) -> bool:
    """Wholly so: "iPhone" and "eBay" open sentences."""
    return word.islower() and word[0].isalpha()


def _full_stop(before: str, word: str, stop: str) -> bool:
    """Whether a dot between `before` and `word` ends a sentence."""
    found = _WORD_BEFORE.search(before)
    # "$5.2bn." and "2Q." end in letters, but are no abbreviations.
    last = found[0] if found and not before[: found.start()][-1:].isdigit() else ""
    lower = _is_lower_case(word)
    if stop.startswith(".."):
        return not lower
    if last.lower() in _NEVER_LAST and not (last.isupper() and last != "VS"):
        return False
    if _NUMBERED_PART.search(before):
        return word in _OPENERS and word != "Management"
    if _PLACE.search(before):
        is_acronym = word[1:] != word[1:].lower() and len(word) < 5
        return word[0].isupper() and not is_acronym and word not in _NAMES_AFTER_PLACE
    dotted = bool(re.fullmatch(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]", last))
    initial = _INITIAL.search(before)
    if dotted or initial or last.lower() in _SOMETIMES_LAST:
        return word in _OPENERS
    # A lower-case name such as "adidas" can open a sentence, but not after a short abbreviation.
    return not lower or not last or len(last) > (3 if word.title() in _OPENERS else 5)


def _quotable(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > MAX_QUOTE_CHARACTERS:
        earliest, latest = start + MAX_QUOTE_CHARACTERS // 4, start + MAX_QUOTE_CHARACTERS
        window = text[earliest : latest + 10]
        cuts = (
            earliest + found.end()
            for pattern in _CLAUSE_ENDS
            for found in reversed(list(pattern.finditer(window)))
        )
        cut = next((cut for cut in cuts if cut <= latest), latest)
        yield trimmed(text, start, cut)
        start = cut
        while text[start].isspace():
            start += 1
    if end > start:
        yield start, end
