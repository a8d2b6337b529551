"""A whole noun phrase to name a claim by, in the report's own words where they give one."""

import re
from collections.abc import Iterator

from moatcheck.kb.rulebook import cues
from moatcheck.pipeline.extract.theses import english, japanese
from moatcheck.pipeline.extract.theses.arguments import Argument
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.cue_lists import data, find_cue, has_cue
from moatcheck.pipeline.extract.theses.outline import DATE, NUMBERED
from moatcheck.pipeline.wording import capitalised
from moatcheck.reading.sentences import plain

# In bytes: about a line of a table, and a title that opens an item.
LONGEST, LONGEST_TITLE = 150, 66

_BULLET = re.compile(r"^(?:[n²] |[a-h]\. |[◎○〇●△×■◆▼・]|[A-Z][.:：] ?(?=\W|[^\x00-\x7f]))\s*")
_TITLED = re.compile(r"([^:：。、,＝\u3000]{2,30})[:：＝\u3000]\s*(?=.)|【([^】]+)】(?=.)")
_CLAUSES = re.compile(r"[,;:] | [-–—] | \(|[、；：。]")
_EDGES = " .,;:、。：・-–—*#【】"


def advantage_label(argument: Argument) -> str:
    """Its title, else the thing that it is said to be, else its first clause as a noun."""
    statement = argument.statement
    grammar = japanese if cues.has_japanese(statement.text) else english
    text = _bare(statement.text)
    names = (
        *(title for title in _titles(argument) if grammar.is_noun_phrase(title)),
        *(english.unmatched(text) if "outdoes" in statement.marks else ()),
        *grammar.noun_phrases(text),
        *grammar.clause_names(_bare(argument.lines[0].text) if statement.is_listed else text),
        *grammar.clause_names(text),
        *grammar.nouns(text),
    )
    return capitalised(next(filter(_can_name, names), text))


def link_label(line: Candidate) -> str:
    """The clause that names the effect on growth."""
    clauses = [clause for clause in _CLAUSES.split(_bare(line.text)) if clause.strip()]
    acts = [c for c in clauses if any(has_cue("effects", name, c) for name in data()["effects"])]
    effects = [c for c in clauses if has_cue("marks", "growth", c)] or acts
    # A Japanese clause that only leads on to the next cannot stand alone.
    if (
        effects
        and re.search("[いきしちりみれえけせてでくず]$", effects[-1])
        and effects[-1] != clauses[-1]
    ):
        effects = ["、".join(clauses[clauses.index(effects[-1]) :])]
    return capitalised(_bare((effects or clauses or [line.text])[-1]))


def _titles(argument: Argument) -> Iterator[str]:
    """The heading over it, and the few words that open its passage."""
    statement, first = argument.statement, argument.lines[0]
    titles = list(statement.item[-1:])
    # In an entry, what stands before a colon is mostly the speaker.
    own = () if statement.sentence.later_review else (statement,)
    for line in (first, statement) if statement.is_listed else own:
        if titled := _TITLED.match(_without_marker(plain(line.sentence.text))):
            titles.append(titled[1] or titled[2])
        if line is not statement:
            titles.append(line.text)
    yield from (bare for title in titles if len((bare := _bare(title)).encode()) <= LONGEST_TITLE)


def _can_name(phrase: str) -> bool:
    fits = len(phrase) > 1 and len(phrase.encode()) <= LONGEST
    paired = sum(map(phrase.count, "(（「")) == sum(map(phrase.count, ")）」"))
    is_empty = has_cue("labels", "empty_subject", phrase) or DATE.match(phrase)
    return fits and paired and not is_empty


def _without_marker(text: str) -> str:
    return NUMBERED.sub("", _BULLET.sub("", text)).strip()


def _bare(text: str) -> str:
    """Without its number, its stop, and the words that only lead in."""
    text = _without_marker(text).strip(_EDGES)
    while opening := find_cue("labels", "opening", text):
        if not (rest := _without_marker(text[opening[1] :].lstrip(_EDGES))):
            break
        text = rest
    return text
