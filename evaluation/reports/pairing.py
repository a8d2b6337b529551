"""Decide which of a check's claims answers each label, by where both stand in the report."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from moatcheck.evaluation.reports.labels import FigureLabel, Label
from moatcheck.schemas.claims import LONGEST_QUOTE, Claim, ExtractedFact

AnyLabel = TypeVar("AnyLabel", bound=Label)
AnyClaim = TypeVar("AnyClaim", bound=Claim)
AnyFact = TypeVar("AnyFact", bound=ExtractedFact)

_BREAK = re.compile(r"<br\s*/?>")


class LetterSpan(NamedTuple):
    """Counted in letters and digits, so that markup, width and wrapping do not matter."""

    first: int
    last: int

    def gap(self, other: "LetterSpan") -> int:
        return max(self.first - other.last, other.first - self.last, 0)


class Pairing:
    def __init__(self, text: str) -> None:
        self._text = text
        lines = [line for line in map(_letters, _BREAK.sub("\n", text).split("\n")) if line]
        self._letters = "".join(lines)
        self._line_ends = list(accumulate(map(len, lines)))

    def figures(
        self, labels: Sequence[FigureLabel], facts: Sequence[AnyFact]
    ) -> list[AnyFact | None]:
        """The fact must state the same figure, and its quote must hold the label's place."""
        return self._pair(
            labels,
            facts,
            lambda label, span, fact, quoted: (
                not span.gap(quoted) and _same_figure(label.figure, fact.stated or "")
            ),
        )

    def theses(self, labels: Sequence[Label], claims: Sequence[AnyClaim]) -> list[AnyClaim | None]:
        """A heading or a neighbouring line may stand for the labelled sentence."""
        return self._pair(
            labels,
            claims,
            lambda label, span, claim, quoted: self._lines(span).gap(self._lines(quoted)) <= 1,
        )

    def _pair(
        self,
        labels: Sequence[AnyLabel],
        claims: Sequence[AnyClaim],
        fits: Callable[[AnyLabel, LetterSpan, AnyClaim, LetterSpan], bool],
    ) -> list[AnyClaim | None]:
        """Nearest first, then in reading order. No claim answers two labels."""
        quotes = [(n, span) for n, claim in enumerate(claims) for span in self._quoted(claim)]
        options = []
        for position, label in enumerate(labels):
            span = self._labelled(label)
            options += [
                (span.gap(quoted), span, n, position)
                for n, quoted in quotes
                if fits(label, span, claims[n], quoted)
            ]
        answers: list[AnyClaim | None] = [None] * len(labels)
        unused = dict(enumerate(claims))
        for *_, n, position in sorted(options):
            if answers[position] is None:
                answers[position] = unused.pop(n, None)
        return answers

    def _labelled(self, label: Label) -> LetterSpan:
        first = len(_letters(self._text[: label.place_in(self._text)]))
        return LetterSpan(first, first + len(_letters(label.words)) - 1)

    def _quoted(self, claim: Claim) -> list[LetterSpan]:
        quote = _letters(claim.source.quote) if claim.source else ""
        if not 0 < len(quote) <= LONGEST_QUOTE:
            return []
        return [
            LetterSpan(m.start(), m.end() - 1) for m in re.finditer(re.escape(quote), self._letters)
        ]

    def _lines(self, span: LetterSpan) -> LetterSpan:
        return LetterSpan(*(bisect_right(self._line_ends, place) for place in span))


def _letters(text: str) -> str:
    folded = unicodedata.normalize("NFKC", _BREAK.sub("", text)).casefold()
    return re.sub(r"[\W_]+", "", folded)


def _same_figure(labelled: str, stated: str) -> bool:
    """By their digits. In words, "half" is the figure of "just over half"."""
    one, other = _letters(labelled), _letters(stated)
    digits = [re.findall(r"\d", figure) for figure in (one, other)]
    if any(digits):
        return digits[0] == digits[1]
    return bool(other) and (one in other or other in one)
