"""Check a claim or a note against filings, and say what came of it in the contract's words."""

from datetime import UTC, date, datetime
from textwrap import dedent

from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts import check_facts
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.extract import extract_statement
from moatcheck.pipeline.extract.facts import find_facts
from moatcheck.pipeline.extract.node import numbered_fact
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import detect_language, sentences
from moatcheck.schemas.run import Run
from moatcheck.settings import Settings

from . import larkspur

TODAY = "2025-08-15"


def new_run(text, as_of=TODAY):
    return Run(
        id="test",
        started_at=datetime(2025, 8, 15, tzinfo=UTC),
        language=detect_language(text),
        as_of=date.fromisoformat(as_of),
        rulebook_version="test",
    )


def company(*filings, failed=()):
    """Larkspur's three filings, unless others are given."""
    filings = filings or larkspur.filings()
    return CompanyKnowledge(next(iter(filings[0].tickers), "LRKT"), filings, Settings(), failed)


def verify(claim, *filings, as_of=TODAY):
    """The facts of one claim, as `moatcheck verify` finds them."""
    knowledge, settings = company(*filings), Settings()
    found = extract_statement(claim, knowledge, new_run(claim, as_of), settings)
    return check_facts(found, knowledge, settings).facts


def check_note(note, *filings, as_of=TODAY):
    """The facts of a Markdown note, as `moatcheck check` finds them. No model is loaded."""
    data = note if isinstance(note, bytes) else dedent(note).encode()
    return check_document(read_document("note.md", data), *filings, as_of=as_of)


def check_document(document, *filings, as_of=TODAY):
    knowledge, run, read = company(*filings), new_run(document.text, as_of), sentences(document)
    checker = FactChecker(knowledge, run.as_of, run.language, Settings())
    found = find_facts(read, fact_table(knowledge.ticker, knowledge.filings), run.as_of)
    return checker.check_all([numbered_fact(n, fact, read) for n, fact in enumerate(found, 1)])


def outcome(fact):
    """`verified`, a contradiction's slip, or the reason why it is unverifiable."""
    if fact.verification_status == "contradicted":
        return fact.diagnosis.slip
    return fact.unverifiable_reason or fact.verification_status


def expect(facts, expected):
    """One word to a fact, in reading order: a status, a slip or a reason.

    `not_verified` and `not_contradicted` are for where the contract allows either other status.
    """
    words = expected.split()
    found = [outcome(fact) for fact in facts]
    for i, (fact, word) in enumerate(zip(facts, words, strict=False)):
        status = fact.verification_status
        ruled_out = {"not_verified": "verified", "not_contradicted": "contradicted"}.get(word)
        if word == status or ruled_out not in (None, status):
            found[i] = word
    assert found == words, "; ".join(map(describe, facts))


def describe(fact):
    read = fact.reading
    understood = " ".join(filter(None, (read.scope, read.basis, read.metric, read.period)))
    filed = f", filed {fact.filed_value}" if fact.filed_value else ""
    weighed = ", ".join(f"{each.meaning} {each.by_words:.2f}" for each in fact.weighed[:2])
    return f"{fact.stated} -> {outcome(fact)} ({understood}{filed}; {fact.decided_by}; {weighed})"
