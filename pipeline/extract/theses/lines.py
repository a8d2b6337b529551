"""Each sentence with what its words, its headings and the trained head say about its role."""

import math
import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from moatcheck.kb.rulebook import cues, starter_rulebook
from moatcheck.kb.search import Embedder, shared_embedder
from moatcheck.pipeline.judge.head import Head
from moatcheck.pipeline.judge.names import mark_names
from moatcheck.pipeline.judge.vocabulary import read_data
from moatcheck.reading.document import Sentence
from moatcheck.reading.sentences import plain
from moatcheck.settings import Settings

# Embedding is the slow step, so in a long note only the likeliest sentences get it.
MOST_EMBEDDED = 140
UNREAD = 0.03
PARENT_KEY = 16
# Lengths in bytes, which run about equal for the same sentence in English and Japanese.
SHORT, BRIEF, LONG = 30, 56, 120

NUMBERED = re.compile(r"^\W*?(?:[①-⑳]|[(（]?[0-9０-９a-h]{1,2}[)）.．](?!\d))")
_WRAP = re.compile(r"(?<=[^\x00-\x7f])[\r\n]\s*")
_DATE = re.compile(r"\d+[/年.-]\d+[/月.-]\d|\b(?:[1-4]Q|Q[1-4])")
_DATED = re.compile(r"^[【\[][^】\]]{1,24}[】\]]\s*")


@dataclass(slots=True)
class Line:
    index: int
    sentence: Sentence
    text: str
    """Without markup."""
    zone: str | None
    """What its section is about: `moat`, `growth`, `risk`, `results` or `valuation`."""
    title: tuple[str, ...]
    """Its headings, if the innermost is the title of one item and not of a whole section."""
    marks: frozenset[str]
    """The names of the cue lists that it matches, and of its other traits."""
    roles: dict[str, float] = field(default_factory=dict)

    @property
    def in_item(self) -> bool:
        """Under a title of its own, in a section of advantages."""
        return self.zone == "moat" and bool(self.title)

    def odds(self, role: str) -> float:
        """The log-odds of being an `advantage` or a `link`."""
        weights = data()["weights"][role]
        chance = min(max(self.roles.get(role, UNREAD), UNREAD), 1 - UNREAD)
        learned = float(weights["head"]) * math.log(chance / (1 - chance))
        return learned + self.prior(role)

    def prior(self, role: str) -> float:
        weights = data()["weights"][role]
        return float(weights["start"] + sum(weights.get(mark, 0) for mark in sorted(self.marks)))


def data() -> Any:
    return read_data(Path(__file__).with_name("cues.yaml"))


@cache
def cue_list(group: str, name: str) -> tuple[str, ...]:
    return tuple(map(cues.checked, data()[group][name]))


def read_lines(sentences: Sequence[Sentence], facts: Set[int], settings: Settings) -> list[Line]:
    """Every sentence that is not a heading."""
    body = [(index, s) for index, s in enumerate(_flattened(sentences)) if s.kind != "heading"]
    # The report's own title stands over everything, and says nothing about any one section.
    outermost = {s.headings[:1] for _, s in body}
    skipped = int(len(outermost) == 1 and any(len(s.headings) > 1 for _, s in body))
    lines: list[Line] = []
    for index, sentence in body:
        text = " ".join(_WRAP.sub("", plain(sentence.text)).split())
        zone, title = _place(sentence.headings[skipped:])
        folded, length = cues.fold(text), len(text.encode())
        marks = {name for name in data()["marks"] if cues.find(cue_list("marks", name), folded)}
        traits = {
            f"in_{zone}": zone is not None,
            "fact": index in facts,
            "rival": _names_rival(text),
            "numbered": NUMBERED.match(_DATED.sub("", text)) is not None,
            "row": sentence.kind == "row",
            "later_review": sentence.later_review,
            "opens": not lines or lines[-1].sentence.paragraph != sentence.paragraph,
            "short": length < SHORT,
            "brief": length < BRIEF,
            "long": length > LONG,
        }
        marks |= {trait for trait, holds in traits.items() if holds}
        lines.append(Line(index, sentence, text, zone, title, frozenset(marks)))
    likeliest = sorted(lines, key=lambda line: -max(line.prior("advantage"), line.prior("link")))
    chosen = likeliest[:MOST_EMBEDDED]
    if chosen:
        chances = _head(settings).probabilities([line.text for line in chosen])
        for line, roles in zip(chosen, chances, strict=True):
            line.roles = roles
    _mark_context(lines)
    return lines


def _flattened(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """A sub-item has its parent's text for a heading. Here it joins its parent's paragraph."""
    parents: dict[str, Sentence] = {}
    for sentence in sentences:
        innermost = sentence.headings[-1][:PARENT_KEY] if sentence.headings else ""
        if parent := parents.get(innermost):
            sentence = replace(sentence, paragraph=parent.paragraph, headings=parent.headings)
        if sentence.kind == "prose" and len(text := plain(sentence.text)) >= PARENT_KEY:
            parents[text[:PARENT_KEY]] = sentence
        yield sentence


def _mark_context(lines: Sequence[Line]) -> None:
    """An argument runs from a claim, through its figures, to what it means for growth."""
    for _, group in groupby(lines, lambda line: line.sentence.paragraph):
        paragraph = list(group)
        links = [line.odds("link") > 0 for line in paragraph]
        for place, line in enumerate(paragraph):
            following = paragraph[place + 1 : place + 2]
            claims = not links[place] and "fact" not in line.marks
            traits = {
                "before_fact": claims and any("fact" in after.marks for after in following),
                "before_link": claims and any(links[place + 1 : place + 6]),
                "after_link": place and links[place - 1] and not links[place],
            }
            line.marks |= {trait for trait, holds in traits.items() if holds}


def _names_rival(text: str) -> bool:
    signals = starter_rulebook().signals
    wanted = next(signal.cues for signal in signals if signal.id == "named_rival")
    marked = mark_names(text, ())
    return cues.NAME_MARK in marked and cues.find(wanted, marked) is not None


@lru_cache(1_000)
def _place(headings: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    zone, depth = None, 0
    for level, heading in enumerate(headings, start=1):
        folded = cues.fold(heading)
        named = next((z for z in data()["zones"] if cues.find(cue_list("zones", z), folded)), None)
        # Under "Advantages", an item called "Growth" or "Margins" is still an advantage.
        is_item = zone == "moat" and (named != "risk" or NUMBERED.match(heading))
        if is_item and cues.find(cue_list("titles", "link"), folded):
            zone, depth = "growth", level
        elif named and not is_item:
            zone, depth = named, level
    parts = cue_list("titles", "part")
    titles = [
        level
        for level, heading in enumerate(headings[depth:], start=depth + 1)
        if re.search(r"[^\W\d年月日]{2}", heading)
        and not _DATE.search(heading)
        and not cues.find(parts, cues.fold(heading))
    ]
    if zone == "moat" and not titles and NUMBERED.match(headings[depth - 1]):
        titles = [depth]
    return zone, headings[: titles[-1]] if titles else ()


_heads: dict[Embedder, Head] = {}


def _head(settings: Settings) -> Head:
    embedder = shared_embedder(settings)
    if embedder not in _heads:
        _heads[embedder] = Head(_examples(), settings)
    return _heads[embedder]


def _examples() -> dict[str, list[str]]:
    rulebook, written = starter_rulebook(), read_data(Path(__file__).with_name("roles.yaml"))
    roles = {role: list(texts) for role, texts in written.items()}
    roles["advantage"] = [text for texts in rulebook.practice.values() for text in texts]
    for example in rulebook.examples:
        for role, text in (("advantage", example.claim), ("link", example.link)):
            roles[role] += (text.en, text.ja) if text else ()
    return roles
