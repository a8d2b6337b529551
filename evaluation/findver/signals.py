"""What speaks for and against a claim, as a few numbers."""

from collections.abc import Sequence

from moatcheck.evaluation.findver.lines import YEAR, Evidence
from moatcheck.evaluation.findver.support import figure_support
from moatcheck.evaluation.findver.wording import Wording
from moatcheck.evaluation.findver.words import words_of
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Question


def signals_of(
    claim: str, facts: Sequence[Fact], passages: Sequence[Passage], filing: Filing
) -> dict[str, float]:
    words, evidence = words_of(claim), Evidence(filing, passages)
    wording = Wording(words, evidence)
    figures = [
        (fact, question)
        for fact in facts
        if (question := fact.reading and fact.reading.question)
        and question.value is not None
        and not _is_name(fact, question)
    ]
    supports = []
    for fact, question in figures:
        place = max(claim.find(fact.source.quote if fact.source else ""), 0) + (fact.stated_at or 0)
        others = [other for _, other in figures if other is not question]
        supports.append(figure_support(question, others, evidence, evidence.focus(words, place)))
    return {
        "unsupported": min(supports, default=1) < 0,
        "opposed": wording.opposed(),
        "sweeping": wording.sweeping(),
        "contradicted": any(fact.verification_status == "contradicted" for fact in facts),
    }


def _is_name(fact: Fact, question: Question) -> bool:
    """A small bare number is as often part of a name, such as "Series 1" or "Rule 13a-14"."""
    stated = (fact.stated or "").lstrip("-")
    is_bare = question.unit in ("plain", "count") and stated.isdigit()
    is_label = len(stated) == 1 or stated != fact.stated or bool(YEAR.fullmatch(stated))
    return question.in_words or (is_bare and is_label)
