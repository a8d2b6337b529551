"""The local engine, with the model's review after each of its first three nodes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.rulebook import Rulebook
from moatcheck.llm import LanguageModel
from moatcheck.pipeline.apply_rules import apply_rules
from moatcheck.pipeline.check_facts import check_facts
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.check_facts.node import with_verdicts
from moatcheck.pipeline.engine import Engine, local_engine
from moatcheck.pipeline.extract import extract_claims
from moatcheck.pipeline.extract.theses import MOST_ADVANTAGES, Theses
from moatcheck.pipeline.model_engine.claims import claims_task, review_claims
from moatcheck.pipeline.model_engine.figures import most_for_lines, review_figures
from moatcheck.pipeline.model_engine.frames import frames_task, is_open
from moatcheck.pipeline.model_engine.interview import Estimate, Interview, OnRequest, total
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.scores import most_for_scores, review_scores
from moatcheck.reading.document import Document, Sentence
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import CheckedClaims, ExtractedClaims, RuledClaims
from moatcheck.settings import Settings

NAME = "llm"
MOST_PLACES_NAMED = 5


def model_engine(model: LanguageModel, on_request: OnRequest) -> Engine:
    nodes, local = _Nodes(model, on_request), local_engine()
    return replace(
        local,
        name=NAME,
        extract_claims=nodes.extract_claims,
        apply_rules=nodes.apply_rules,
        check_facts=nodes.check_facts,
        models={NAME: model.name},
        fallback=local,
    )


def estimate(
    model: LanguageModel,
    report: Document,
    filings: CompanyKnowledge,
    rulebook: Rulebook,
    run: Run,
    settings: Settings,
) -> Estimate:
    """The most that a check would send if nothing were cached or asked twice. Nothing is sent."""
    interview, company = Interview(model, run.language), _company(filings)
    reviewed: list[tuple[Sequence[Sentence], Theses]] = []

    def remember(read: Sequence[Sentence], local: Theses) -> Theses:
        reviewed.append((read, local))
        return local

    found = extract_claims(report, filings, run, settings, remember)
    facts = check_facts(apply_rules(found, rulebook, settings), filings, settings).facts
    (read, local), table = reviewed[0], FactChecker(filings, run.as_of, "en", settings).table
    # Filings that EDGAR has yet to give may bear on any figure.
    figures = [fact for fact in facts if settings.edgar_identity or is_open(fact, table)]
    return total(
        [
            interview.estimate(claims_task(read, local, company), range(len(read))),
            most_for_scores(interview, rulebook, 2 * MOST_ADVANTAGES),
            interview.estimate(frames_task(read, company, run.as_of, table), figures),
            most_for_lines(interview, len(figures)),
        ]
    )


@dataclass(frozen=True)
class _Nodes:
    model: LanguageModel
    on_request: OnRequest
    reports: dict[str, Sequence[Sentence]] = field(default_factory=dict)
    """By run, from node 1 until node 3, which is given the claims but not what is between them."""

    def extract_claims(
        self, report: Document, filings: CompanyKnowledge, run: Run, settings: Settings
    ) -> ExtractedClaims:
        interview = self._interview(run, settings)

        def review(read: Sequence[Sentence], local: Theses) -> Theses:
            self.reports[run.id] = read
            orders = [(s.page, s.line or 1) for s in read if gives_orders(s.text)]
            places = [interview.say("page" if p else "line", number=p or n) for p, n in orders]
            if named := list(dict.fromkeys(places)):
                more = "…" * (len(named) > MOST_PLACES_NAMED)
                interview.warn("withheld", places=", ".join(named[:MOST_PLACES_NAMED]) + more)
            return review_claims(interview, read, local, _company(filings))

        return interview.closed(extract_claims(report, filings, run, settings, review))

    def apply_rules(
        self, claims: ExtractedClaims, rulebook: Rulebook, settings: Settings
    ) -> RuledClaims:
        interview = self._interview(claims.run, settings)
        local = apply_rules(claims, rulebook, settings)
        return interview.closed(review_scores(interview, claims, local, rulebook, settings))

    def check_facts(
        self, claims: RuledClaims, filings: CompanyKnowledge, settings: Settings
    ) -> CheckedClaims:
        run, local = claims.run, check_facts(claims, filings, settings)
        interview, day = self._interview(run, settings), run.as_of if run else date.today()
        read = self.reports.pop(run.id if run else "", None) or _quoted(local.facts)
        checker = FactChecker(filings, day, interview.language, settings)
        facts = {fact.id: fact for fact in local.facts}
        reviewed = review_figures(
            interview,
            frames_task(read, _company(filings), day, checker.table),
            [fact for fact in local.facts if is_open(fact, checker.table)],
            checker,
            # One order that was recognised makes others likely.
            may_verify=not any(gives_orders(sentence.text) for sentence in read),
        )
        return interview.closed(with_verdicts(local, facts | {f.id: f for f in reviewed}))

    def _interview(self, run: Run | None, settings: Settings) -> Interview:
        language = run.language if run else "en"
        return Interview(self.model, language, settings.llm_parallel, self.on_request)


def _company(filings: CompanyKnowledge) -> str:
    return filings.company or filings.ticker


def _quoted(facts: Sequence[Fact]) -> list[Sentence]:
    """A lone statement is all in its facts."""
    sources = {fact.source.offset or 0: fact.source for fact in facts if fact.source}
    return [
        Sentence("prose", source.quote, start, 0, 0, section_date=source.section_date)
        for start, source in sorted(sources.items())
    ]
