"""The same arithmetic, against a rival's own filings."""

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.reading.figures.tokenizer import label_tokens
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Frame
from moatcheck.schemas.run import Run
from moatcheck.settings import Settings


def recheck(fact: Fact, filings: CompanyKnowledge, run: Run, settings: Settings) -> Fact:
    """Check a rival's figure against that rival's filings."""
    if not (fact.reading and fact.reading.question):
        return fact
    question = _about(fact.reading.question, f"{fact.reading.subject or ''} {filings.company}")
    reading = fact.reading.model_copy(update={"question": question, "subject": None})
    checked = FactChecker(filings, run.as_of, run.language, settings).check(
        fact.model_copy(update={"reading": reading})
    )
    return checked.model_copy(update={"reading": fact.reading})


def _about(question: Frame, company: str) -> Frame:
    """Without the company's name, which its own filings leave unsaid."""
    name = {token.value for token in label_tokens(company) if token.is_name}
    return question.model_copy(
        update={
            "terms": [term for term in question.terms if term not in name],
            "names": [term for term in question.names if term not in name],
            "context": [],
            "modifiers": [term for term in question.modifiers if term not in name],
            "scopes": [],
            "surely_rival": False,
            "cautions": [caution for caution in question.cautions if caution != "company"],
            "cues": [cue for cue in question.cues if "rival" not in cue and "stranger" not in cue],
        }
    )
