"""A few of the report's own words to name a claim by."""

import re

from moatcheck.kb.rulebook import cues
from moatcheck.pipeline.extract.theses.cue_lists import find_cue, has_cue
from moatcheck.pipeline.extract.theses.lines import Line
from moatcheck.pipeline.extract.theses.outline import NUMBERED
from moatcheck.pipeline.wording import capitalised

# In characters: about a line of a table.
LONGEST_ENGLISH, LONGEST_JAPANESE = 66, 36
# A shorter phrase is a bare noun, such as ブランド, which tells no advantage from another.
SHORTEST_JAPANESE = 8

_CLAUSES = re.compile(r"[,;:] | [-–—] | \(|[、；：。]")
_PARTICLE = re.compile("(?:が|は|も|により|によって|です|である|で|あり|だ|を[有持備])$")
_TOPIC = re.compile("(?<![にでとて])(?:[がはも]|こそ)")
_SET_OFF_TOPIC = re.compile("(?<![にでとて])[はも]、")
# "...and this too is a strength" names nothing.
_REMARK = re.compile("[こそ]れ")
_DANGLING = re.compile(r"(?: (?:a|an|the|and|or|of|to|in|into|on|at|by|for|as|with|that|its))+$")
_EDGES = " .,;:、。：・-–—*#)）】【"


def advantage_label(line: Line) -> str:
    return capitalised(_subject(line))


def _subject(line: Line) -> str:
    title = NUMBERED.sub("", line.title[-1]).strip(_EDGES) if line.title else ""
    if title and line.in_item and not has_cue("labels", "empty_subject", title):
        return _shortened(title)
    text = _without_opening(line.text)
    if "short" in line.marks:
        return _shortened(text)
    if cues.has_japanese(text):
        return _japanese_subject(text)
    verb = find_cue("labels", "verb", text)
    subject, rest = (text[: verb[0]], text[verb[1] :]) if verb else (text, "")
    if subject.rstrip().endswith((" to", " that", " which", " it")):
        subject = text
    elif rest and (len(subject.split()) < 2 or has_cue("labels", "empty_subject", subject)):
        subject = _without_opening(rest.strip())
    return _shortened(_first_clause(subject)) or _shortened(line.text)


def link_label(line: Line) -> str:
    """The clause that names the effect on growth."""
    clauses = [clause for clause in _CLAUSES.split(_without_opening(line.text)) if clause.strip()]
    effects = [c for c in clauses if has_cue("marks", "growth", c)]
    effect = (effects or clauses or [line.text])[-1]
    return capitalised(_shortened(_without_opening(effect), keep_end=cues.has_japanese(effect)))


def _japanese_subject(text: str) -> str:
    """The noun that the sentence is about ends a phrase, and its description comes before it."""
    praise = find_cue("marks", "named", text)
    if noun := find_cue("labels", "head_noun", text):
        text = _PARTICLE.sub("", text[: noun[1]].rstrip(_EDGES))
    elif praise and (topics := list(_TOPIC.finditer(text, 0, praise[0]))):
        text = text[: topics[-1].start()]
    elif (topic := _SET_OFF_TOPIC.search(text)) and topic.start() >= SHORTEST_JAPANESE:
        text = text[: topic.start()]
    clauses = [clause for clause in _CLAUSES.split(text) if clause]
    while len(clauses) > 1 and _REMARK.match(clauses[-1]):
        clauses.pop()
    label = clauses.pop() if clauses else text
    while clauses and len(label) < SHORTEST_JAPANESE:
        label = f"{clauses.pop()}、{label}"
    return _shortened(label, keep_end=True)


def _without_opening(text: str) -> str:
    text = NUMBERED.sub("", text).strip()
    while opening := find_cue("labels", "opening", text):
        if not (rest := text[opening[1] :].lstrip(_EDGES)):
            break
        text = rest
    return text


def _first_clause(text: str) -> str:
    """With the next, if the first is only the start of a list."""
    ends = [match.start() for match in _CLAUSES.finditer(text)]
    return text[: next((end for end in ends if len(text[:end].split()) > 2), len(text))]


def _shortened(text: str, *, keep_end: bool = False) -> str:
    text = " ".join(text.strip(_EDGES).split())
    japanese = cues.has_japanese(text)
    longest = LONGEST_JAPANESE if japanese else LONGEST_ENGLISH
    if len(text) <= longest:
        return text
    if keep_end:
        return f"…{text[-longest:]}"
    kept = text[:longest] if japanese else _DANGLING.sub("", text[:longest].rsplit(" ", 1)[0])
    return f"{kept}…"
