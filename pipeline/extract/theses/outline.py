"""What a sentence's headings say about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from moatcheck.pipeline.extract.theses.cue_lists import data, has_cue
from moatcheck.reading.document import Sentence
from moatcheck.reading.sentences import plain

NUMBERED = re.compile(
    r"^\W*?(?:[①-⑳]|[△×✕] (?=[^\d\s])|[一二三四五六七八九]、"
    r"|[(（\[]?(?:[0-9０-９]{1,2}|[a-h])[)）.．\]](?!\d)|#\d{1,2}[:.)]?(?= ))"
)
# A parent item is known by this many of its first characters.
PARENT_KEY = 16
# In bytes: the title of an item, one that ends in a full stop, and the name of a section.
LONGEST_TITLE, LONGEST_STOPPED_TITLE, LONGEST_SECTION = 80, 40, 24

_LISTED = re.compile("[・／/、,]")
DATE = re.compile(r"\d+ ?[/年.-] ?\d+ ?[/月.-] ?\d|\b(?:[1-4]Q|Q[1-4])")


def body(sentences: Sequence[Sentence]) -> list[tuple[int, Sentence]]:
    """All but the headings, each with its index, and without the report's own title over it."""
    kept = list(_without_parents(sentences))
    outermost = {sentence.headings[:1] for _, sentence in kept}
    if len(outermost) != 1 or _is_section(outermost.pop()):
        return kept
    return [(index, replace(s, headings=s.headings[1:])) for index, s in kept]


def _is_section(heading: tuple[str, ...]) -> bool:
    """Alone, "Strengths" is a section. "Tessel: a wide moat at a fair price" is a title."""
    return place(heading)[0] == "moat" and len(heading[0].encode()) <= LONGEST_SECTION


def _without_parents(sentences: Sequence[Sentence]) -> Iterator[tuple[int, Sentence]]:
    """A sub-item has its parent item's text for a heading.

    A parent that is a title is left out. Any other takes its sub-items into its paragraph.
    """
    parents: dict[str, Sentence] = {}
    for index, sentence in enumerate(sentences):
        text = plain(sentence.text).strip()
        # The first cell of a row heads the others, above the name of their column.
        below = [h for after in sentences[index + 1 : index + 2] for h in after.headings[-2:]]
        heads = any(_bare(h) == _bare(text) for h in below if h not in sentence.headings)
        if sentence.kind == "heading" or (heads and _could_be_title(text)):
            continue
        if sentence.headings and (parent := parents.get(sentence.headings[-1][:PARENT_KEY])):
            sentence = replace(sentence, paragraph=parent.paragraph, headings=parent.headings)
        if sentence.kind == "prose" and len(text) >= PARENT_KEY and not DATE.match(text):
            parents[text[:PARENT_KEY]] = sentence
        yield index, sentence


def _could_be_title(text: str) -> bool:
    is_stopped = text.endswith((".", "。"))
    longest = LONGEST_STOPPED_TITLE if is_stopped else LONGEST_TITLE
    is_a_claim = is_stopped and has_cue("marks", "adopts", text)
    return len(text.encode()) < longest and not re.search(r"\d", text) and not is_a_claim


def _bare(title: str) -> str:
    return NUMBERED.sub("", title).strip(" 【】")


def _zone(heading: str) -> str | None:
    """None for a heading that only lists the parts below it, as "ESG, moat and CAGR" does."""
    zones = [
        next((zone for zone in data()["zones"] if has_cue("zones", zone, part)), None)
        for part in (heading, *_LISTED.split(heading))
    ]
    return None if len(set(zones[1:]) - {None}) > 2 else zones[0]


@lru_cache(1_000)
def place(headings: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    """The zone that these headings open, and those down to the title of one item, if any."""
    zone, depth = None, 0
    for level, heading in enumerate(headings, start=1):
        named = _zone(_bare(heading))
        # Under "Advantages", an item called "Growth" or "Margins" is still an advantage.
        leaves = named in ("risk", "rivals") and not NUMBERED.match(heading)
        is_item = zone == "moat" and not (leaves or has_cue("titles", "section", _bare(heading)))
        if is_item and has_cue("titles", "link", heading):
            zone, depth = "growth", level
        elif named and not is_item:
            zone, depth = named, level
    titles = [
        level
        for level, heading in enumerate(headings[depth:], start=depth + 1)
        if re.search(r"[^\W\d年月日]{2}", heading)
        and not DATE.search(heading)
        and not has_cue("titles", "part", heading)
    ]
    if zone == "moat" and not titles and NUMBERED.match(headings[depth - 1]):
        titles = [depth]
    # "Evidence" and "Example" may have titles of their own, under that of one advantage.
    own = (level for level in titles if zone == "moat" and names_one(headings[level - 1]))
    return zone, headings[: next(own, titles[-1])] if titles else ()


def names_the_list(title: str) -> bool:
    """Such as 【当社の強み】, which no one advantage is called."""
    return has_cue("titles", "section", _bare(title)) and _zone(title) == "moat"


def names_one(title: str) -> bool:
    """Whether a title plainly names one advantage, and not a section of them."""
    is_section = has_cue("titles", "section", _bare(title)) or has_cue("marks", "introduces", title)
    return bool(NUMBERED.match(title) or has_cue("marks", "asset", title)) and not is_section
