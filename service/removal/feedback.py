"""Erase feedback, with its words in every rulebook version and in the checks that cite it."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection

from moatcheck.kb.rulebook import FeedbackExample
from moatcheck.pipeline.corrections.identity import citation
from moatcheck.pipeline.corrections.likeness import gist_of
from moatcheck.pipeline.corrections.scores import LONGEST_CITED_LABEL
from moatcheck.pipeline.wording import wording_of
from moatcheck.service.feedback.in_force import example_id
from moatcheck.service.feedback.lessons import LONGEST_NAME
from moatcheck.service.knowledge.rulebook import add_version, rulebook_to_change
from moatcheck.store import erasure, runs
from moatcheck.store.feedback import StoredFeedback

GAP = "…"
# Between two words, Markdown and HTML escape the marks in their own ways.
_MARKS = r"(?:&#?\w+;|[\W_])*?"


def erase_feedback(connection: Connection, entries: Sequence[StoredFeedback]) -> None:
    examples = [_example(entry) for entry in entries if entry.subject]
    before = rulebook_to_change(connection)
    # A category takes the name of a claim, unless the reviewer gives it another.
    names = {" ".join((e.label or e.quote)[:LONGEST_NAME].split()) for e in examples}
    unquoted = partial(
        _without, ids={e.id for e in examples}, gists=set(map(gist_of, examples)), names=names
    )
    erasure.rewrite_rulebooks(connection, unquoted, partial(_blanked, words=names))
    note = f"Feedback {', '.join(str(entry.id) for entry in entries)} removed"
    add_version(connection, before, rulebook_to_change(connection), note)
    erasure.erase_feedback(connection, [entry.id for entry in entries])
    if decided := [decision.decided_at for entry in entries for decision in entry.decisions]:
        for run in runs.list_runs(connection):
            if run.started_at >= min(decided):
                _erase_citations(connection, run.id, examples, names)


def _example(entry: StoredFeedback) -> FeedbackExample:
    answer = entry.answer.answer or entry.answer.note
    return FeedbackExample(
        **entry.subject or {}, id=example_id(entry), answer=answer, reviewer=entry.reviewer
    )


def _without(
    rulebook: dict[str, Any], ids: Collection[str], gists: Collection[str], names: Collection[str]
) -> dict[str, Any]:
    categories = [
        {**category, "members": [m for m in category.get("members", ()) if m not in gists]}
        for category in rulebook.get("categories", ())
        if category["name"] not in names
    ]
    feedback = [example for example in rulebook.get("feedback", ()) if example["id"] not in ids]
    return {**rulebook, "feedback": feedback, "categories": categories}


def _erase_citations(
    connection: Connection, run_id: str, examples: Sequence[FeedbackExample], names: set[str]
) -> None:
    """Its scores stay as they were given. Only the quoted words go."""
    if not (claims := runs.get_claims(connection, run_id)):
        return
    say = wording_of(claims)
    categories = [advantage.category for advantage in claims.advantages if advantage.category]
    # A name that the report itself uses is its own.
    own = claims.model_dump_json(include={"claims": {"__all__": {"claim", "descriptive_label"}}})
    quoted = {name: names for name in categories if name in names and name not in own}
    for change in claims.changes:
        if cited := [e for e in examples if citation(e, say) in change.reasoning]:
            labels = {(e.label or e.quote).replace("*", "")[:LONGEST_CITED_LABEL] for e in cited}
            quoted[change.reasoning] = labels | {example.answer for example in cited}
    if quoted:
        erasure.rewrite_result(connection, run_id, partial(_rewritten, quoted=quoted))


def _rewritten(value: Any, quoted: dict[str, set[str]]) -> Any:
    """`quoted` gives, for each passage, the words to take out of it wherever it stands."""
    if isinstance(value, dict):
        return {key: _rewritten(item, quoted) for key, item in value.items()}
    if isinstance(value, list):
        return [_rewritten(item, quoted) for item in value]
    if isinstance(value, str):
        # Longest first, since one may hold another.
        for passage, words in sorted(quoted.items(), key=lambda each: -len(each[0])):
            for found in set(re.findall(_however_escaped(passage), value)):
                value = value.replace(found, _blanked(found, words))
    return value


def _blanked(text: str, words: Iterable[str]) -> str:
    for each in sorted(words, key=len, reverse=True):
        text = re.sub(_however_escaped(each), GAP, text)
    return text


def _however_escaped(text: str) -> str:
    return _MARKS.join(re.findall(r"[^\W_]+", text)) or "(?!)"
