"""What speaks for and against a claim, as a few numbers."""

import math
import re
from collections.abc import Iterator, Sequence

from moatcheck.evaluation.findver.lines import DATE, YEAR, Evidence
from moatcheck.evaluation.findver.support import figure_support
from moatcheck.evaluation.findver.wording import Wording
from moatcheck.evaluation.findver.words import Word, words_of
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Evidence as Citation
from moatcheck.schemas.figures import Question

# A year or the number of a section or rule: it is never worked out, so the evidence must print it.
_LABEL = re.compile(r"(?<![\d$,.])\d{2,4}(?![\d%]|[,.]\d| (?:[mb]illion|thousand|percent|basis))")


def signals_of(
    claim: str, facts: Sequence[Fact], passages: Sequence[Passage], filing: Filing
) -> dict[str, float]:
    """Each from 0 to 1."""
    words, evidence = words_of(claim), Evidence(filing, passages)
    wording = Wording(words, evidence)
    weakest = min(_supports(claim, words, facts, evidence), default=None)
    doubt = 0.0 if weakest is None else (1 - math.tanh(weakest / 2)) / 2
    text = " ".join(passage.text for passage in passages)
    return {
        "supported": 0.0 if weakest is None else 1 - doubt,
        "unsupported": doubt,
        "contradicted": any(map(_is_refuted, facts)),
        "stray_label": any(label not in text for label in _LABEL.findall(DATE.sub(" ", claim))),
        "opposed": wording.opposed(),
        "negated": wording.negated(),
        "denying": wording.denying(),
        "sweeping": wording.sweeping(),
    }


def _supports(
    claim: str, words: Sequence[Word], facts: Sequence[Fact], evidence: Evidence
) -> Iterator[float]:
    figures = [
        (fact, question)
        for fact in facts
        if (question := fact.reading and fact.reading.question)
        and question.value is not None
        and not _is_name(fact, question)
    ]
    for fact, question in figures:
        place = max(claim.find(fact.source.quote if fact.source else ""), 0) + (fact.stated_at or 0)
        others = [other for _, other in figures if other is not question]
        quotes = {citation.quote for citation in citations(fact)}
        yield figure_support(question, others, evidence, evidence.focus(words, place), quotes)


def citations(fact: Fact) -> Iterator[Citation]:
    """The rows and sentences on which a verdict rests."""
    pending = [citation for citation in fact.evidence if citation.role == "decides"]
    while pending:
        citation = pending.pop()
        pending += citation.inputs
        yield citation


def _is_refuted(fact: Fact) -> bool:
    """FinDVer lets a claim quote a table's number without the table's "in thousands"."""
    is_bare = bool(fact.stated and fact.stated.rstrip(")")[-1:].isdigit())
    is_unscaled = is_bare and fact.diagnosis is not None and fact.diagnosis.slip == "wrong_scale"
    return fact.verification_status == "contradicted" and not is_unscaled


def _is_name(fact: Fact, question: Question) -> bool:
    """A small bare number is as often part of a name, such as "Series 1" or "Rule 13a-14"."""
    stated = (fact.stated or "").lstrip("-")
    is_bare = question.unit in ("plain", "count") and stated.isdigit()
    is_label = len(stated) == 1 or stated != fact.stated or bool(YEAR.fullmatch(stated))
    return question.in_words or (is_bare and is_label)
