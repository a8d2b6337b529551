"""A few of the report's own words to name a claim by."""

import re

from moatcheck.kb.rulebook import cues
from moatcheck.pipeline.extract.theses.lines import NUMBERED, Line, cue_list

LONGEST = {False: 64, True: 30}
_CLAUSES = re.compile(r"[,;:] | [-–—] | \(|[、；：。]")
_EDGES = " .,;:、。：・-–—*#)）】【"


def advantage_label(line: Line) -> str:
    title = NUMBERED.sub("", line.title[-1]).strip(_EDGES) if line.title else ""
    if title and line.in_item and not _holds("empty_subject", title):
        return _shortened(title)
    text = _without_opening(line.text)
    folded = cues.fold(text)
    if cues.has_japanese(text):
        # The noun that the sentence is about closes a clause, and its description precedes it.
        noun = cues.find(cue_list("labels", "head_noun"), folded)
        end = noun[1] if noun else len(text)
        clause = _CLAUSES.split(text[:end].rstrip(_EDGES))[-1]
        return _shortened(re.sub("(?:が|は|も|により|によって|を)$", "", clause), keep_end=True)
    verb = cues.find(cue_list("labels", "verb"), folded)
    subject, rest = (text[: verb[0]], text[verb[1] :]) if verb else (text, "")
    if rest and (len(subject.split()) < 2 or _holds("empty_subject", subject)):
        subject = _without_opening(rest.strip())
    return _shortened(_first_clause(subject)) or _shortened(line.text)


def link_label(line: Line) -> str:
    """The clause that names the effect on growth."""
    clauses = [clause for clause in _CLAUSES.split(_without_opening(line.text)) if clause.strip()]
    effects = [c for c in clauses if cues.find(cue_list("marks", "growth"), cues.fold(c))]
    return _shortened(_without_opening((effects or clauses or [line.text])[-1]))


def _holds(name: str, text: str) -> bool:
    return cues.find(cue_list("labels", name), cues.fold(text)) is not None


def _without_opening(text: str) -> str:
    text = NUMBERED.sub("", text).strip()
    while opening := cues.find(cue_list("labels", "opening"), cues.fold(text)):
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
    longest = LONGEST[japanese]
    if len(text) <= longest:
        return text
    if keep_end:
        return f"…{text[-longest:]}"
    return f"{text[:longest] if japanese else text[:longest].rsplit(' ', 1)[0]}…"
