"""Notice a rulebook's signals in a claim, and keep the words that show each."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from moatcheck.kb.rulebook import cues
from moatcheck.kb.rulebook.model import Condition, Signal
from moatcheck.pipeline.judge.case import Case
from moatcheck.pipeline.judge.names import mark_names

# The head's probability at which a hint counts, and at which no cue is needed.
LIKELY = 0.4
SURE = 0.7
SHORTEST_QUOTE = 24

_NOT_A_FIGURE = re.compile(
    r"(?:fy|cy) ?[\d/]+|\d[qh]\d*|[qh][1-4]|(?<![\d,.$])(?:19|20)\d\d(?![\d,%]\d)s?|\d+月|10-[kq]"
    r"|^\W*\d+[.)]|第\d|no\.? ?1|24/7|(?<=[a-z])(?<!usd)-?\d+"
)
_FIGURE = re.compile(
    r"\d|\b(?:half|twice|double|triple|(?:a|one|two|three|four)[ -](?:third|quarter|fifth)s?"
    r"|percent|in ten)\b|半分|[一二三四五六七八九数][割倍]"
)
_CLAUSE_BREAK = re.compile(r"[,;:] |[、；：。]")


class Observation:
    """`signals` maps each signal that is present to its quote, which may be empty."""

    def __init__(self, case: Case, signals: Sequence[Signal], learned: Mapping[str, float]) -> None:
        self._sentences = [
            (text, cues.fold(text), mark_names(text, case.own_names))
            for text in (case.statement, *case.support)
        ]
        self.signals = dict.fromkeys(case.known, "")
        for text, folded, _ in self._sentences:
            plain = _NOT_A_FIGURE.sub(lambda match: " " * len(match.group()), folded)
            if figure := _FIGURE.search(plain):
                self.signals.setdefault("figures", _clause(text, figure.span()))
        for signal in signals:
            if quote := self._notice(signal, learned.get(signal.id)):
                self.signals[signal.id] = quote

    def meets(self, condition: Condition) -> str | None:
        """The quote that shows it, empty if it holds without one, or None if it does not hold."""
        if self.bars(condition) or not all(name in self.signals for name in condition.when):
            return None
        if condition.cues:
            return self._quote(condition.cues, len(self._sentences))
        return self.signals[condition.when[0]] if condition.when else ""

    def bars(self, condition: Condition) -> bool:
        return any(name in self.signals for name in condition.unless)

    def _notice(self, signal: Signal, probability: float | None) -> str | None:
        reach = 1 if signal.scope == "claim" else len(self._sentences)
        if quote := self._quote(signal.cues, reach, signal.exceptions, signal.at_least):
            return quote
        if probability is not None and probability < LIKELY:
            return None
        hinted = self._quote(signal.hints, reach, signal.exceptions)
        if hinted or probability is None or probability < SURE:
            return hinted
        return None if self._quote(signal.exceptions, 1) else self._sentences[0][0]

    def _quote(
        self, wanted: tuple[str, ...], reach: int, barred: tuple[str, ...] = (), at_least: int = 1
    ) -> str | None:
        for text, folded, marked in self._sentences[:reach]:
            spans = _spans(wanted, folded, marked, at_least)
            if len(spans) >= at_least and not _spans(barred, folded, marked, 1):
                return _clause(text, (spans[0][0], spans[at_least - 1][1]))
        return None


def _spans(wanted: tuple[str, ...], folded: str, marked: str, most: int) -> list[tuple[int, int]]:
    with_names = tuple(cue for cue in wanted if "@" in cue)
    without = tuple(cue for cue in wanted if "@" not in cue)
    found = [*islice(cues.find_all(with_names, marked), most)]
    return sorted([*found, *islice(cues.find_all(without, folded), most)])


def _clause(text: str, span: tuple[int, int]) -> str:
    """The clause around a cue, which tells a reader more than the cue alone."""
    breaks = list(_CLAUSE_BREAK.finditer(text))
    start = max((b.end() for b in breaks if b.end() <= span[0]), default=0)
    end = min((b.start() for b in breaks if b.start() >= span[1]), default=len(text))
    clause = text[start:end].strip()
    return clause if len(clause.encode()) >= SHORTEST_QUOTE else text.strip()
