"""`brief.md`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from moatcheck.reading.markdown import escaped, link, table
from moatcheck.research.assess.coverage import THIN_GUARDRAIL
from moatcheck.research.data import say
from moatcheck.research.plan.build import TRIED
from moatcheck.research.plan.shapes import LEADS, SUMMARY
from moatcheck.research.plan.validators import in_dependency_order
from moatcheck.research.results import CitedQuote, CitedSource, Research
from moatcheck.research.route import FALLBACK
from moatcheck.schemas.base import Language

AGREEMENTS_SHOWN = 3


def write_brief(research: Research) -> str:
    return "\n\n".join(_Brief(research).blocks()) + "\n"


def headline(research: Research) -> str:
    """How much was found, in a line."""
    language, assessment = research.language, research.assessment
    if not research.findings:
        has_failed = research.audit.failures or research.audit.unread
        return say(language, "nothing_read" if has_failed else "nothing_found")
    is_thin = THIN_GUARDRAIL in assessment.guardrails
    return say(
        language,
        "tally",
        findings=len(research.findings),
        sources=len(research.sources),
        coverage=assessment.coverage,
        level=say(language, "low_for_little_text" if is_thin else assessment.confidence_level),
    )


def quoted(finding: CitedQuote, language: Language) -> str:
    notes = [
        " ".join(filter(None, (finding.source.company, finding.source.period))),
        finding.table_head,
        finding.place,
        say(language, "page", page=finding.page) if finding.page else "",
        say(language, "disputed") if finding.category == "contradiction" else "",
    ]
    where = "; ".join(filter(None, notes))
    return f"{_cited(finding)} ({escaped(where)})" if where else _cited(finding)


def _cited(finding: CitedQuote) -> str:
    return f"“{escaped(finding.quote)}” [{finding.source.number}]"


class _Brief:
    def __init__(self, research: Research) -> None:
        self._research = research
        self._by_id = {finding.id: finding for finding in research.findings}
        self._sections = research.plan.structure_plan.sections
        if research.plan.quality_criteria.coherence_requirements.logical_flow:
            self._sections = in_dependency_order(self._sections)
        # Where these find nothing, only the audit names them.
        self._unasked = {s.section_id for s in self._sections if s.lens and s.priority == TRIED}

    def blocks(self) -> Iterator[str]:
        research = self._research
        route, day = research.route.route, research.started_at.date()
        yield f"# {escaped(research.question)}"
        yield f"## {self._say('answer')}"
        yield from self._answer()
        yield f"*{self._say('byline', date=day, route=route, engine=research.engine)}*"
        if route != FALLBACK:
            yield f"[Delegated to: research → {route}]"
        parts = {}
        if research.findings:
            parts = {"findings": self._findings(), "patterns": self._patterns()}
            parts |= {"quality": self._quality()} if research.variants else {}
            parts["sources"] = iter(["\n".join(map(self._source, research.sources))])
        for heading, blocks in {**parts, "audit": self._audit()}.items():
            yield f"## {self._say(heading)}"
            yield from blocks

    def _say(self, key: str, **values: object) -> str:
        return say(self._research.language, key, **values)

    def _list(self, findings: Sequence[CitedQuote]) -> str:
        language = self._research.language
        return "\n".join(f"- {self._whose(f)}{quoted(f, language)}" for f in findings)

    def _whose(self, finding: CitedQuote) -> str:
        """In a comparison, a row or a "we" does not say which side it is."""
        names = [subject.name for subject in self._research.plan.research_objective.subjects]
        return f"{escaped(finding.about)}: " if len(names) > 1 and finding.about in names else ""

    def _answer(self) -> Iterator[str]:
        """The best quote for each part of the question and each company, or that there is none."""
        research = self._research
        if not research.findings:
            yield headline(research)
            return
        asked = [s.section_id for s in self._sections if s.section_id not in self._unasked]
        best: dict[tuple[str, str], CitedQuote] = {}
        for finding in research.findings:
            if finding.section in asked:
                best.setdefault((finding.section, finding.about), finding)
        if prose := research.prose.get(SUMMARY):
            yield prose
        if best and all(finding.category == "question" for finding in best.values()):
            yield self._say("only_gaps")
        elif not any(finding.is_direct for finding in best.values()):
            yield self._say("only_near")
        for finding in best.values() or research.findings[:1]:
            yield f"> {self._whose(finding)}{quoted(finding, research.language)}"
        if any(
            finding.id in c.findings for c in research.contradictions for finding in best.values()
        ):
            yield self._say("see_dispute")
        if research.prose and research.model:
            yield self._say("by_model", model=escaped(research.model.name))

    def _findings(self) -> Iterator[str]:
        findings = self._research.findings
        for section in self._sections:
            own = [finding for finding in findings if finding.section == section.section_id]
            if not own and section.section_id in self._unasked:
                continue
            yield f"### {escaped(section.title)}"
            if prose := self._research.prose.get(section.section_id):
                yield prose
            yield self._list(own) if own else self._say("limited")
        if of_leads := [finding for finding in findings if finding.section == LEADS]:
            yield f"### {self._say('leads')}"
            yield from self._leads(of_leads)

    def _leads(self, findings: Sequence[CitedQuote]) -> Iterator[str]:
        for (name, via), group in groupby(findings, lambda finding: (finding.about, finding.via)):
            origin = f" ({self._say('brought_up', citation=self._citation(via))})" if via else ""
            yield f"**{escaped(name)}**{origin}"
            yield self._list(list(group))

    def _citation(self, finding: int) -> str:
        return f"[{self._by_id[finding].source.number}]"

    def _patterns(self) -> Iterator[str]:
        research = self._research
        for contradiction in research.contradictions:
            verdict = self._say("unresolved")
            if contradiction.preferred:
                citation = self._citation(contradiction.preferred)
                verdict = self._say(
                    "prefer", citation=citation, resolution=contradiction.resolution
                )
            dispute = self._say("dispute", description=escaped(contradiction.description))
            yield f"{dispute} {verdict}"
            yield "\n".join(f"- {_cited(self._by_id[side])}" for side in contradiction.findings)
        checked = research.plan.quality_criteria.coherence_requirements.contradiction_detection
        if checked and not research.contradictions:
            yield self._say("no_dispute")
        # A company's next filing repeats its last, which confirms nothing.
        agreed = [f for f in research.findings if f.repeated_in and not f.source.company]
        for finding in agreed[:AGREEMENTS_SHOWN]:
            yield f"{self._say('agreement', count=len(finding.repeated_in))} {_cited(finding)}"
        titles = {section.section_id: section.title for section in self._sections}
        open_ = [gap.section for gap in research.assessment.gaps]
        if gaps := [titles[name] for name in open_ if name not in self._unasked]:
            yield self._say("gaps", sections=escaped("; ".join(gaps)))

    def _quality(self) -> Iterator[str]:
        variants = self._research.variants
        best = max(variant.score for variant in variants)
        yield self._say("evolved", count=len(variants), score=best, first=variants[0].score)
        yield table(
            self._say("quality_columns").split(" | "),
            (
                (m.name, f"{m.value:.3g}", f"{m.threshold:g}", self._say("yes" if m.met else "no"))
                for m in self._research.quality
            ),
        )

    def _source(self, source: CitedSource) -> str:
        details = [f"{name} {value}" for name, value in source.details.items()]
        facts = [self._say(source.tier), source.domain, str(source.published or ""), *details]
        about = escaped(", ".join(filter(None, facts)))
        return f"{source.number}. {link(source.title, source.url)} — {about}"

    def _audit(self) -> Iterator[str]:
        research, audit = self._research, self._research.audit
        sent, received, cited = audit.queries_sent, audit.sources_received, audit.sources_cited
        triggered = self._say("yes" if audit.given_up else "no")
        outside = [search for search in audit.searches if search.left_the_machine]
        lines = [
            *([headline(research)] if research.findings else []),
            self._say("counts", sent=sent, received=received, cited=cited),
            self._say("failures", count=audit.failures, triggered=triggered),
            self._say("decision", statement=research.route.statement),
            self._say("sub_questions", list="; ".join(s.title for s in self._sections)),
            *research.warnings,
            *([] if outside else [self._say("nothing_left")]),
        ]
        yield "\n".join(f"- {escaped(line)}" for line in lines)
        if len(research.steps) > 1:
            yield table(
                self._say("step_columns").split(" | "),
                (
                    (
                        step.number,
                        step.focus,
                        sum(role.queries for role in step.roles),
                        step.new_findings,
                        f"{step.assessment.coverage:.0%}",
                        f"{step.confidence:.2f}",
                    )
                    for step in research.steps
                ),
            )
        if outside:
            rows = ((s.query, s.source, s.error or s.results) for s in outside)
            yield table(self._say("search_columns").split(" | "), rows)
