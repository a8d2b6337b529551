"""A fact with no figure: the model finds the filed sentence that settles it."""

from collections.abc import Sequence

from moatcheck.kb.figures.evidence import passage_evidence
from moatcheck.kb.figures.prose import sentence_spans
from moatcheck.kb.filings.knowledge import CompanyKnowledge, PassageHit
from moatcheck.pipeline.model_engine.grounding import locate, numbers
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import Confirmation, ProposedReading
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Evidence

PASSAGES = 4
# No filing says this. A model that finds it there agrees to anything.
CONTROL = "The company has moved its head office to the Moon."


def settle_statements(
    interview: Interview, facts: Sequence[Fact], filings: CompanyKnowledge
) -> list[Fact]:
    """Those that the model's reading added something to. None of them is contradicted by it."""
    statements = [fact for fact in facts if _is_open_statement(fact)]
    found = filings.search_many([fact.claim for fact in statements], PASSAGES) if statements else []
    offers = [(fact, hits) for fact, hits in zip(statements, found, strict=True) if hits]
    return [fact for fact in interview.each(offers, lambda offer: _read(interview, *offer)) if fact]


def _is_open_statement(fact: Fact) -> bool:
    """A direction or a rank is arithmetic, and so stays with code."""
    question = fact.reading.question if fact.reading else None
    is_prose = not fact.stated and (question is None or question.measure == "text")
    return is_prose and fact.unverifiable_reason == "ambiguous" and not gives_orders(fact.claim)


def _read(interview: Interview, fact: Fact, hits: list[PassageHit]) -> Fact | None:
    numbered = {number: hit.text for number, hit in enumerate(hits, start=1)}
    data = {"statement": fact.claim, "passages": numbered}
    reply = interview.ask("find_statement", data, ProposedReading)
    evidence = None if reply.verdict == "silent" else _quoted(reply, hits)
    if not evidence:
        return None
    if reply.verdict == "conflicts":
        notes = [*fact.notes, interview.say("conflicts")]
        return fact.model_copy(update={"evidence": [evidence, *fact.evidence], "notes": notes})
    if not numbers(fact.claim) <= numbers(evidence.quote):
        return None
    data = {"filed": evidence.quote, "first": fact.claim, "second": CONTROL}
    confirmation = interview.ask("confirm_statement", data, Confirmation)
    if confirmation.second_follows or not confirmation.first_follows:
        return None
    return fact.model_copy(
        update={
            "verification_status": "verified",
            "unverifiable_reason": None,
            "what_would_verify": None,
            "evidence": [evidence.model_copy(update={"role": "decides"})],
            "notes": [*fact.notes, interview.say("supports")],
        }
    )


def _quoted(reply: ProposedReading, hits: Sequence[PassageHit]) -> Evidence | None:
    """In whole sentences, so that no quote can leave out a "not"."""
    for _, hit in sorted(enumerate(hits, start=1), key=lambda pair: pair[0] != reply.passage):
        text = hit.passage.text
        if not hit.passage.rows and (span := locate(reply.quote, text)):
            around = [s for s in sentence_spans(text) if s[0] < span[1] and span[0] < s[1]]
            quote = text[around[0][0] : around[-1][1]] if around else ""
            if quote and not gives_orders(quote):
                return passage_evidence(hit).model_copy(update={"quote": quote})
    return None
