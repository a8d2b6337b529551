"""Text at its place on a page, as PDFs and fixed-width text give it. `y` grows downward."""

import re
from dataclasses import dataclass, replace

from moatcheck.kb.filings.tables.cells import fills_a_column, is_mark, is_number, is_year
from moatcheck.reading.formats.builder import Look, Word

_LEADERS = re.compile(r"\.{3,}$|…+$|^[.=_]+$|^-{4,}$")
_OPENER = re.compile(r"(?:US)?[$€£¥]\(?|\(")
_CLOSER = re.compile(r"\)?%?\)?|pts?\.?|bps?|points?")
# In ems. Justified text stretches a space to about this; columns stand further apart.
_WIDEST_SPACE = 0.85
# A smaller gap is kerning inside a word.
_NARROWEST_SPACE = 0.08


@dataclass(slots=True)
class Piece:
    """A word, or words with no wide gap between them."""

    text: str
    left: float
    right: float
    y: float
    size: float
    look: Look
    lead: str = ""
    symbol_left: float | None = None
    """Where its currency sign stands, which is often far from the number."""

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_number(self) -> bool:
        return is_number(self.text)


Row = list[Piece]


def in_rows(words: list[Word]) -> list[Row]:
    """Top to bottom, with each row's words joined into phrases and cells."""
    rows: list[Row] = []
    tallest: Piece | None = None
    for word in sorted((Piece(*word) for word in words), key=lambda word: word.y):
        if tallest and word.y - tallest.y <= 0.5 * max(word.size, tallest.size):
            rows[-1].append(word)
            tallest = word if word.size > tallest.size * 1.1 else tallest
        else:
            rows.append([word])
            tallest = word
    phrased = (_phrases(sorted(row, key=lambda word: word.left)) for row in rows)
    return [row for row in phrased if row]


def _is_raised_mark(word: Piece, before: Piece) -> bool:
    raised = word.size < 0.85 * before.size and word.y < before.y - 0.1 * before.size
    return raised and (is_mark(word.text) or bool(re.fullmatch(r"[\d,]{1,3}", word.text)))


def _phrases(words: Row) -> Row:
    pieces: Row = []
    for word in words:
        last = pieces[-1] if pieces else None
        if word.text[-1] in ".…=_-" and (
            word.text != "." or not last or word.left > last.right + 1
        ):
            word.text = _LEADERS.sub("", word.text)
        if not word.text or (last and _is_raised_mark(word, last)):
            continue
        if last is None:
            pieces.append(word)
        elif _OPENER.fullmatch(last.text) and fills_a_column(word.text):
            pieces[-1] = replace(word, text=last.text + word.text, symbol_left=last.left)
        elif _closes(last, word):
            last.text += " " * word.text[0].isalpha() + word.text
        elif _stands_apart(last, word):
            pieces.append(word)
        else:
            _append(last, word)
    return pieces


def _append(phrase: Piece, word: Piece) -> None:
    ours, theirs = phrase.look, word.look
    if ours.emphasised and not theirs.emphasised and not phrase.lead:
        phrase.lead = phrase.text
    phrase.look = Look(
        ours.bold and theirs.bold,
        ours.italic and theirs.italic,
        ours.underlined and theirs.underlined,
        ours.size,
    )
    phrase.text += " " * (word.left - phrase.right > _NARROWEST_SPACE * word.size) + word.text
    phrase.right = word.right


def _closes(last: Piece, word: Piece) -> bool:
    """Whether the word is the `)`, `%` or `bps` of the number before it."""
    if len(word.text) > 6 or not _CLOSER.fullmatch(word.text) or is_year(last.text):
        return False
    return word.left - last.right < 2 * word.size and fills_a_column(last.text)


def _stands_apart(last: Piece, word: Piece) -> bool:
    gap = (word.left - last.right) / max(word.size, last.size)
    if gap > _WIDEST_SPACE:
        return True
    # Figures in a tight table stand hardly further apart than words.
    opens = word.text[0] in "$(—0123456789" and (word.text == "$" or fills_a_column(word.text))
    return opens and (gap > 0.5 or (gap > 0.1 and fills_a_column(last.text)))
