"""Notice a rulebook's signals in a claim, and keep the words that show each."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from moatcheck.kb.rulebook import cues
from moatcheck.kb.rulebook.model import Condition, Signal
from moatcheck.pipeline.judge.case import ArguedClaim
from moatcheck.pipeline.judge.names import mark_names

# The classifier's probability at which a hint counts, and at which no cue is needed.
LIKELY = 0.3
SURE = 0.7
# In bytes. A shorter clause says too little, so its whole sentence is quoted.
SHORTEST_QUOTE = 24
# One clause that starts from the last one's end is ordinary prose. This many make a chain.
RELAYS = 2

_NOT_A_FIGURE = re.compile(
    r"(?:fy|cy) ?[\d/]+|\d[qh]\d*|[qh][1-4]|(?<![\d,.$])(?:19|20)\d\d(?![\d,%]\d)s?|\d+月|10-[kq]"
    r"|^\W*\d+[.)\]]|\(\d\)|第\d|no\.? ?1|24/7|(?<=[a-z])(?<!usd)-?\d+"
    # Ranks, and the 1 of 1社あたり.
    r"|(?<![\d.,$])(?:\d(?:番|位|次元|つ)"
    r"|1(?![\d.,%割倍億万兆千]| ?(?:[bmx]n?|[bm]illion|in|percent)\b))"
)
_FIGURE = re.compile(
    r"\d|\b(?:half|twice|double|triple|(?:a|one|two|three|four)[ -](?:third|quarter|fifth)s?"
    r"|percent|in ten)\b|半分|[一二三四五六七八九数][割倍]"
)
# Emphasis, list numbers, indentation, and the gaps that a PDF leaves beside Japanese.
_LAYOUT = re.compile(
    r"\*\*|[①-⑳]|(?<=\s)\s+|(?<=[\u3001-\u9fff\uff01-\uff5e])\s+|\s+(?=[\u3041-\u9fff])"
)
# What a name owns is not compared in a later clause.
_RUNS_ON = re.compile(f"{cues.NAME_MARK}+の.*[てでりしく]、")
_CLAUSE_BREAK = re.compile(r"[,;:]\s|[、；：。]")


class _Sentence(NamedTuple):
    """As written, and in the two forms that cues are matched against."""

    text: str
    folded: str
    with_names_marked: str
    places: list[int]
    """Where each character of the other two stands in `text`."""

    @classmethod
    def of(cls, text: str, case: ArguedClaim) -> "_Sentence":
        dropped = {n for match in _LAYOUT.finditer(text) for n in range(*match.span())}
        places = [n for n in range(len(text)) if n not in dropped]
        flat = "".join(" " if text[n].isspace() else text[n] for n in places)
        return cls(text, cues.fold(flat), mark_names(flat, case.own_names, case.openers), places)

    def clause(self, start: int, end: int) -> str:
        """The clause around a cue, which tells a reader more than the cue alone."""
        breaks = list(_CLAUSE_BREAK.finditer(self.text))
        start, end = self.places[start], self.places[end - 1]
        first = max((b.end() for b in breaks if b.end() <= start), default=0)
        last = min((b.start() for b in breaks if b.start() > end), default=len(self.text))
        clause = self.text[first:last].strip()
        return clause if len(clause.encode()) >= SHORTEST_QUOTE else self.text.strip()

    def spans(self, wanted: tuple[str, ...]) -> list[tuple[int, int]]:
        named = cues.find_all(tuple(c for c in wanted if "@" in c), self.with_names_marked)
        others = cues.find_all(tuple(c for c in wanted if "@" not in c), self.folded)
        near = (span for span in named if not _RUNS_ON.match(self.with_names_marked, *span))
        return sorted([*near, *others])


def _relays(folded: str) -> bool:
    """Whether clauses keep starting from the last one's end: "ads win fans, fans buy seats"."""
    clauses = [re.findall(r"[a-z]{3,}", clause) for clause in _CLAUSE_BREAK.split(folded)]
    handed_on = [one for one, other in pairwise(clauses) if one and one[-1] in other[:3]]
    return len(handed_on) >= RELAYS


class Observation:
    """`signals` maps each signal that is present to its quote, which may be empty."""

    def __init__(
        self, case: ArguedClaim, signals: Sequence[Signal], learned: Mapping[str, float]
    ) -> None:
        texts = (case.statement, *case.support)
        self._sentences = [_Sentence.of(text, case) for text in texts]
        self.signals = dict.fromkeys(case.known, "")
        for sentence in self._sentences:
            plain = _NOT_A_FIGURE.sub(lambda match: " " * len(match.group()), sentence.folded)
            if figure := _FIGURE.search(plain):
                self.signals.setdefault("figures", sentence.clause(*figure.span()))
        if _relays(self._sentences[0].folded):
            self.signals["relayed_steps"] = case.statement
        for signal in signals:
            if quote := self._quote(signal.cues, signal):
                self.signals[signal.id] = quote
        certain = set(self.signals)
        for signal in signals:
            open_to_hints = certain.isdisjoint((signal.id, *signal.overruled_by))
            if open_to_hints and (quote := self._infer(signal, learned.get(signal.id))):
                self.signals[signal.id] = quote

    def meets(self, condition: Condition) -> str | None:
        """The quote that shows it, empty if it holds without one, or None if it does not hold."""
        if self.bars(condition) or not all(name in self.signals for name in condition.when):
            return None
        if condition.cues:
            return self._quote(condition.cues)
        return self.signals[condition.when[0]] if condition.when else ""

    def bars(self, condition: Condition) -> bool:
        return any(name in self.signals for name in condition.unless)

    def _infer(self, signal: Signal, probability: float | None) -> str | None:
        if probability is not None and probability < LIKELY:
            return None
        hinted = self._quote(signal.hints, signal, signal.at_least)
        if hinted or probability is None or probability < SURE:
            return hinted
        statement = self._sentences[0]
        return None if statement.spans(signal.exceptions) else statement.text

    def _quote(
        self, wanted: tuple[str, ...], signal: Signal | None = None, at_least: int = 1
    ) -> str | None:
        """From the sentence that holds most of the cues, if the sentences hold enough in all."""
        of_claim = signal is not None and signal.scope == "claim"
        found = [
            (spans, sentence)
            for sentence in self._sentences[: 1 if of_claim else None]
            if (spans := sentence.spans(wanted)[:at_least])
            and not (signal and sentence.spans(signal.exceptions))
        ]
        if sum(len(spans) for spans, _ in found) < at_least:
            return None
        spans, sentence = max(found, key=lambda pair: len(pair[0]))
        # What is said of the claim rests on all of it, and not on the clause that has the cue.
        return sentence.text.strip() if of_claim else sentence.clause(spans[0][0], spans[-1][1])
