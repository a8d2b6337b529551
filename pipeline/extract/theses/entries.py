"""What kind of text a report is, and what in its dated entries is about another company."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from moatcheck.kb.rulebook import cues
from moatcheck.pipeline.extract.theses.cue_lists import has_cue
from moatcheck.pipeline.extract.theses.outline import place
from moatcheck.pipeline.judge.names import mark_names
from moatcheck.reading.document import Sentence
from moatcheck.reading.sentences import plain
from moatcheck.reading.sentences.reviews import opening_table

Genre = Literal["report", "running", "speech"]

# A report with a few reviews appended argues each advantage once. A note with this many dates
# has argued them again and again.
RUNNING_DATES = 10
# In sentences. So long a text with no section on advantages is mostly news.
# So is one with this many dates.
LONG, LOG_DATES = 150, 6
# A company's own remarks have its voice in this share of their sentences, and in at least so many.
OWN_VOICE, FEWEST_IN_OWN_VOICE = 0.06, 3
# In bytes. An entry's title is its date line, or a short line straight after that.
LONGEST_TITLE = 90
# A name in this many titles is the note's own company, however it is spelt there.
OWN_TITLES = 3

_DATE = re.compile(r"^[\W\d\s年月日]+(?:[AP]M\b)?\W*")
_TICKER = re.compile(r"\w ?\(([A-Z]{1,5}(?: [A-Z]{2})?|\d{4})\)")
_OPENING_NAME = re.compile(f"{cues.NAME_MARK}+")
_RANK = r"(?:競合|同業|ライバル|最大手|首位|\d ?位|当社と)(?:の|である)? ?"
_COMPARED = r"(?<=[A-Za-z ])(?:より|[とに]比|との差|を上回|に後れ)"
_OF_RIVALS = re.compile(f"{_RANK}|{_COMPARED}")
_RIVAL = re.compile(f"{_RANK}({cues.NAME_MARK}+)|({cues.NAME_MARK}+) {_COMPARED}")


def genre_of(sentences: Sequence[Sentence]) -> Genre:
    """A report's advantages are read off in order. The others' are gathered from much else."""
    dates = len({sentence.section_date for sentence in sentences} - {None})
    if dates >= RUNNING_DATES or opening_table(sentences) is not None:
        return "running"
    if any(place(sentence.headings)[0] == "moat" for sentence in sentences):
        return "report"
    if dates >= LOG_DATES:
        return "running"
    if _in_own_voice([sentence.text for sentence in sentences]):
        return "speech"
    return "running" if len(sentences) > LONG else "report"


def _in_own_voice(texts: Sequence[str]) -> bool:
    own = sum(has_cue("speech", "own_voice", text) for text in texts)
    is_much = own >= max(OWN_VOICE * len(texts), FEWEST_IN_OWN_VOICE)
    return is_much and not any(has_cue("speech", "analyst", text) for text in texts)


def about_others(sentences: Sequence[Sentence], own_names: Sequence[str]) -> set[int]:
    """The sentences of entries on a rival, supplier or target, where "the company" means that."""
    own = [*own_names, *plain(sentences[0].text).split()[:2]] if sentences else []
    named = [(entry, _other_name(entry, sentences, own)) for entry in _entries(sentences)]
    counts = Counter(name for _, name in named)
    return {n for entry, name in named if name and counts[name] < OWN_TITLES for n in entry}


def about_rivals(texts: Sequence[str], own_names: Sequence[str]) -> set[str]:
    """The Japanese sentences whose topic is a name that the note anywhere calls a rival's."""
    marked = {t: mark_names(t, own_names, frozenset()) for t in texts if _OF_RIVALS.search(t)}
    names = {
        text[slice(*named.span(named.lastindex or 0))]
        for text in marked
        for named in _RIVAL.finditer(marked[text])
    }
    # A word in katakana may be no name at all, as in 「競合のスコア」.
    anyone = "|".join(["[A-Z] ?社", *map(re.escape, filter(str.isascii, names))])
    return set(filter(re.compile(f"(?:{_RANK})?(?:{anyone}) ?社?[はも]").match, texts))


def _entries(sentences: Sequence[Sentence]) -> Iterator[list[int]]:
    for day, group in groupby(range(len(sentences)), lambda n: sentences[n].section_date):
        if day:
            yield list(group)


def _other_name(entry: list[int], sentences: Sequence[Sentence], own: Sequence[str]) -> str:
    titles = (_DATE.sub("", cues.narrow(plain(sentences[n].text))).strip() for n in entry[:2])
    title = next(filter(None, titles), "")
    if not title or len(title.encode()) > LONGEST_TITLE or title.endswith("。"):
        return ""
    if own and own[0] and re.search(rf"(?<![A-Z]){re.escape(own[0])}(?![A-Z])", title):
        return ""
    opening = _OPENING_NAME.match(mark_names(title, own, frozenset()))
    name, rest = (title[: opening.end()], title[opening.end() :]) if opening else ("", title)
    is_news = has_cue("entries", "not_held", rest) or has_cue("entries", "reports", rest.strip())
    if name and is_news and not has_cue("entries", "nobody", name):
        return name
    ticker = _TICKER.search(title)
    is_listed = ticker and not has_cue("entries", "nobody", ticker[1])
    return title.split("(")[0] if is_listed and not has_cue("entries", "visit", title) else ""
