"""The same arithmetic, against a rival's own filings or one sentence from another source."""

from datetime import date
from typing import Literal

from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.reading.figures.tokenizer import label_tokens
from moatcheck.reading.fiscal import FiscalCalendar, Period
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


def judge_quote(fact: Fact, quote: str, company: str) -> Literal["agrees", "conflicts", "silent"]:
    """Whether a sentence about `company` states the fact's figure. It is read as a filing's is."""
    if not (
        fact.reading and fact.reading.question and fact.reading.question.periods and fact.stated
    ):
        return "silent"
    question = _about(fact.reading.question, f"{fact.reading.subject or ''} {company}")
    slot = as_slot(question.periods[0])
    calendar = FiscalCalendar(date(slot.year, 12, 31), slot.year)
    period = Period(calendar.end_of(slot), 12 if slot.quarter == 4 else 3)
    passage = Passage(0, quote)
    source = Filing(
        quote,
        "",
        "other",
        (passage,),
        (),
        fact.reading.subject or company,
        period=period,
        calendar=calendar,
    )
    settings = Settings()
    checker = FactChecker(CompanyKnowledge(company, [source], settings), period.end, "en", settings)
    reading = fact.reading.model_copy(update={"question": question, "subject": None})
    status = checker.check(fact.model_copy(update={"reading": reading})).verification_status
    return (
        "agrees" if status == "verified" else "conflicts" if status == "contradicted" else "silent"
    )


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
