"""The terms and cues of a text whose figures and periods have been taken out.

Japanese has no spaces, so a word that the glossary lacks ends where the script changes, or where
a known word begins.
"""

import re
from collections.abc import Iterator
from typing import Literal

from moatcheck.reading.figures.glossary import PIECE, Sense, glossary, stem
from moatcheck.reading.figures.tokens import Names, Token

_PUNCTUATION = {",": "comma", "、": "comma", "(": "open", ")": "close", "|": "break"}
_PUNCTUATION |= dict.fromkeys(";。—―!?", "break")
_VERB_ENDING = re.compile(r"^[a-z]{2,}(ing|ed|ly|(?<!s)s)$")
# No word is longer than this, and an unbounded run would be scanned again from each character.
_KATAKANA = re.compile(r"[ァ-ヺー]{1,40}")
_SCRIPT_RUN = re.compile(r"[ァ-ヺー]{1,40}|[一-鿿々]{1,40}|[ぁ-ゖ]{1,40}")
_FLOWS = ("operating_cash_flow", "investing_cash_flow", "financing_cash_flow")
_OF_STOCK = ("of", "option", "options", "award", "awards", "issued", "sold", "withheld")
_OUTFLOW = re.compile(r"used (?:in|by|for) ", re.IGNORECASE)
_INFLOW = re.compile(r"provided|generated|produced", re.IGNORECASE)
_CASH_ONLY = re.compile(r"(?:equivalents|同等物)$")
# A phrase of one kanji, just before its figure, as in 「薬は570億」.
_LONE_SUBJECT = re.compile(r"(?<![^ 、,(/・])[一-鿿][はがも]? *\0")
_PARTICLE = re.compile(r"^(?:での|では|への|とも|との|には|にも|でも|[はがものをにでへとや])")


def word_tokens(text: str, names: Names) -> Iterator[Token]:
    matches = list(PIECE.finditer(text))
    pieces = [match[0] for match in matches]
    phrases = glossary().phrases
    position = 0
    while position < len(pieces):
        start, piece = matches[position].start(), pieces[position]
        count, senses = phrases.longest(pieces, position)
        if count == 2 and senses == (Sense(True, "valuation"),) and _goes_on(pieces, position):
            count, senses = 1, ()
        if piece == "Core" and _names_a_business(pieces, position):
            count, senses = 0, ()
        # "After capex of $1bn" gives the capex, and not what is left.
        if piece.lower() == "after" and pieces[position + count :][:1] == ["of"]:
            count, senses = phrases.longest([piece], 0)
        if count and not piece.isascii():
            count *= _stands_alone(text, start, matches[position + count - 1].end())
        if count < 2 and (negated := _after_non(pieces, position)):
            count = 2
            yield Token("term", start, matches[position + 1].end(), f"non_{stem(negated)}")
        elif count:
            yield from _sensed(senses, start, matches[position + count - 1].end(), text)
        elif piece.isascii() and piece[0].isalnum():
            if len(piece) > 1 or piece.isupper():
                yield _unknown_english(matches[position], names)
        elif run := _SCRIPT_RUN.match(text, start):
            count = _unknown_length(run[0], pieces, position)
            yield from _unknown_japanese(run[0][:count], start, text)
        elif piece in _PUNCTUATION:
            yield Token("cue", start, start + 1, _PUNCTUATION[piece])
        position += count or 1


def _goes_on(pieces: list[str], position: int) -> bool:
    """ "The stock" has a price, but "the stock options" and "the shares of" are something else."""
    following = "".join(pieces[position + 2 : position + 3])
    is_phrase = glossary().phrases.longest(pieces, position + 1)[0] > 1
    return pieces[position].lower() == "the" and (is_phrase or following in _OF_STOCK)


def _names_a_business(pieces: list[str], position: int) -> bool:
    """ "Core Tools" is a name, where "Core EPS" and "Core Operating Margin" are adjusted."""
    following = "".join(pieces[position + 1 : position + 2])
    _, senses = glossary().phrases.longest(pieces, position + 1)
    words = glossary().metrics | glossary().light | glossary().bases
    return following.istitle() and not any(s.is_cue or s.value in words for s in senses)


def _after_non(pieces: list[str], position: int) -> str:
    """The word that "non-" turns into another thing, if that is what stands here."""
    following = "".join(pieces[position + 1 : position + 2])
    return following if pieces[position].lower() == "non" and following.isalpha() else ""


def _unknown_english(match: re.Match[str], names: Names) -> Token:
    word, term = match[0], stem(match[0])
    ending = None if term in glossary().known else _VERB_ENDING.search(word)
    is_name, suffix = not word.islower(), ending[1] if ending else ""
    if term in names.own:
        return Token("cue", *match.span(), "self", is_name=True)
    return Token("term", *match.span(), term, is_name, suffix)


def _sensed(senses: tuple[Sense, ...], start: int, end: int, text: str) -> Iterator[Token]:
    for sense in senses:
        if sense == (True, "and") and text[start] == "・" and not text[:start].strip():
            continue
        if sense != (True, "noise"):
            is_verb = sense.value == "deliveri" and not text.endswith(("y", "ies"), start, end)
            kind: Literal["cue", "term"] = "cue" if sense.is_cue else "term"
            yield Token(kind, start, end, sense.value, ending="ed" if is_verb else "")
        if sense.value in _FLOWS and _OUTFLOW.search(text, max(0, start - 10), end):
            yield Token("cue", start, end, "loss")
        elif sense.value in _FLOWS and _INFLOW.search(text, max(0, start - 14), end + 11):
            yield Token("cue", start, end, "inflow")
        if sense.value == "equity" and "deficit" in text[start:end].lower():
            yield Token("cue", start, end, "loss")
        if sense.value == "cash" and _CASH_ONLY.search(text, start, end):
            yield Token("cue", start, end, "cash_only")


def _stands_alone(text: str, start: int, end: int) -> bool:
    """A known word must not be a mere part of a katakana word, nor a particle part of a verb."""
    word = text[start:end]
    if _KATAKANA.fullmatch(word) and (rest := _KATAKANA.match(text, end)):
        return len(rest[0]) > 2 and rest[0][0] not in "ーッンャュョァィゥェォ"
    if len(word) == 1 and "ぁ" <= word <= "ゖ":
        return start == 0 or not "ぁ" <= text[start - 1] <= "ゖ" or word in "はの"
    if len(word) == 1 and "一" <= word <= "鿿":
        # Two kanji alone are one word: 高齢 is not 高 and 齢.
        run = _SCRIPT_RUN.match(text, start)
        pieces = list(run[0]) if run else []
        opens_run = start == 0 or not "一" <= text[start - 1] <= "鿿"
        return not (opens_run and len(pieces) == 2) or bool(
            glossary().phrases.longest(pieces, 1)[0]
        )
    return True


def _unknown_length(run: str, pieces: list[str], position: int) -> int:
    """Up to the next known word in the same run of one script."""
    phrases = glossary().phrases
    katakana = bool(_KATAKANA.match(run))
    for offset in range(3 if katakana else 1, len(run)):
        count = phrases.longest(pieces, position + offset)[0]
        if katakana and count > 3 and offset + count == len(run):
            return offset
        if not katakana and (count > 1 or (count and (offset > 1 or run[0] <= "ゖ"))):
            return offset
    return len(run)


def _unknown_japanese(word: str, start: int, text: str) -> Iterator[Token]:
    end = start + len(word)
    if word[0] <= "ゖ":
        if word == "と":
            yield Token("cue", start, end, "to_particle")
        elif not _PARTICLE.fullmatch(word):
            yield Token("cue", start, end, "inflection", ending="ed" if word[-1] == "た" else "")
    elif len(word) > 1 or word in "非未無" or _LONE_SUBJECT.match(text, start):
        # One kanji is otherwise the stem of a verb, or an affix.
        yield Token("term", start, end, word, is_name=bool(_KATAKANA.match(word)))
