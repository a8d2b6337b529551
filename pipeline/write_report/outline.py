"""What the report holds and in what order, whatever its format."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from moatcheck.pipeline.wording import Wording, capitalised
from moatcheck.pipeline.write_report.chart import chart, stale_note
from moatcheck.pipeline.write_report.filed import Excerpt, in_japanese_units
from moatcheck.pipeline.write_report.quotes import shortened, without_markup
from moatcheck.schemas.claims import Advantage, Claim, Fact, Link
from moatcheck.schemas.figures import Evidence
from moatcheck.schemas.scores import RuleResult
from moatcheck.schemas.stages import Change, CheckedClaims

LONGEST_LABEL = 70
MOST_MISSING_FILINGS = 6
# What a reader can do something about comes first.
REASONS = (
    "source_failed",
    "ambiguous",
    "not_disclosed",
    "other_company",
    "period_not_covered",
    "forecast",
)


@dataclass(frozen=True)
class Group:
    """Figures that are folded away together."""

    status: str
    title: str
    explanation: str
    facts: list[Fact]


@dataclass(frozen=True)
class Outline:
    claims: CheckedClaims
    say: Wording

    @cached_property
    def by_id(self) -> dict[int, Advantage | Link | Fact]:
        return {claim.id: claim for claim in self.claims.claims}

    @property
    def title(self) -> str:
        ticker, company = self.claims.ticker, self.claims.company
        named = company + self.bracketed(ticker) if company else ticker
        return self.say("report.title", company=named)

    @property
    def warnings(self) -> list[str]:
        return self.claims.run.warnings if self.claims.run else []

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(fact.verification_status for fact in self.claims.facts)

    @cached_property
    def errors(self) -> list[Fact]:
        """Those that carry an argument first and near misses last, each in reading order."""
        wrong = [fact for fact in self.claims.facts if fact.verification_status == "contradicted"]
        return sorted(wrong, key=lambda fact: (not fact.affected_claims, fact.near_miss))

    @cached_property
    def scored(self) -> list[Advantage | Link]:
        """Each advantage with its links after it, then the links that follow from none."""
        ordered: dict[int, Advantage | Link] = {}
        links = self.claims.links
        for advantage in self.claims.advantages:
            ordered[advantage.id] = advantage
            ordered |= {link.id: link for link in links if link.source_advantage == advantage.id}
        ordered |= {link.id: link for link in links}
        return list(ordered.values())

    @cached_property
    def groups(self) -> list[Group]:
        say, facts = self.say, self.claims.facts
        verified = [fact for fact in facts if fact.verification_status == "verified"]
        groups = [Group("verified", say("verdict.verified"), say("group.verified"), verified)]
        for reason in (*REASONS, None):
            members = [
                fact
                for fact in facts
                if fact.verification_status == "unverifiable" and fact.unverifiable_reason == reason
            ]
            title = say("verdict.unverifiable")
            if reason:
                title += say("report.colon") + say(f"reason.{reason}")
            explanation = say(f"group.{reason or 'unverifiable'}")
            groups.append(Group("unverifiable", title, explanation, members))
        return [group for group in groups if group.facts]

    @cached_property
    def missing_filings(self) -> str:
        """The filings that would settle the most figures, with how many."""
        wanted = Counter(
            re.sub("^The ", "the ", fact.what_would_verify.rstrip(".。"))
            for fact in self.claims.facts
            if fact.unverifiable_reason == "period_not_covered" and fact.what_would_verify
        )
        named = [
            filing + self.bracketed(self.say("summary.missing_count", count=count))
            for filing, count in wanted.most_common(MOST_MISSING_FILINGS)
        ]
        if (others := len(wanted) - len(named)) > 0:
            named.append(self.say("summary.missing_others", count=others))
        return self.joined(*named)

    @property
    def judges(self) -> str:
        engine = self.claims.run.engine if self.claims.run else None
        named = dict.fromkeys(claim.rule_evaluation.judge or engine for claim in self.scored)
        return self.joined(*(self.say("scored.local") if n == "local" else n for n in named))

    def joined(self, *parts: str | None) -> str:
        return self.say("report.comma").join(part for part in parts if part)

    def bracketed(self, text: object) -> str:
        return self.say("report.bracketed", text=text) if text else ""

    def known(self, ids: list[int | None]) -> list[Advantage | Link | Fact]:
        return [self.by_id[number] for number in ids if number in self.by_id]

    def label(self, claim: Claim) -> str:
        label = without_markup(claim.descriptive_label or claim.claim)
        return capitalised(shortened(label, LONGEST_LABEL))

    def kind(self, claim: Advantage | Link) -> str:
        return self.say("scored.link" if isinstance(claim, Link) else "scored.advantage")

    def before(self, claim: Advantage | Link) -> int:
        return claim.rule_evaluation.confidence_before_facts or claim.rule_evaluation.confidence

    def rules(self, claim: Advantage | Link) -> list[RuleResult]:
        """Failures first and undecided rules last, with no reason or quote given twice."""
        order = {"fail": 0, "unknown": 2}
        said: set[str | None] = set()
        results = []
        for result in sorted(claim.rule_evaluation.results, key=lambda r: order.get(r.verdict, 1)):
            repeats = result.quote in said or (result.quote or "") in result.reasoning
            reasoning = "" if result.reasoning in said else result.reasoning
            said |= {result.quote, result.reasoning}
            quote = None if repeats else result.quote
            results.append(result.model_copy(update={"reasoning": reasoning, "quote": quote}))
        return results

    def changes(self, claim: Claim) -> list[Change]:
        """Node 4's corrections, less those that already show as a change to the score."""
        return [
            change
            for change in self.claims.changes
            if change.claim == claim.id and change.kind in ("missed_rule", "arithmetic")
        ]

    def subject(self, fact: Fact) -> str:
        """What the figure was taken to be."""
        if not ((read := fact.reading) and (read.metric or read.scope)):
            return self.label(fact)
        basis = read.basis.replace("_", " ") if read.basis else None
        period = read.period and read.period.replace(" end", self.say("fact.period_end"))
        return capitalised(self.joined(read.subject, read.scope, read.metric, basis, period))

    def right_value(self, fact: Fact) -> str:
        value = fact.filed_value or ""
        return value + self.bracketed(self.say.language == "ja" and in_japanese_units(value))

    def standing(self, fact: Fact) -> str:
        """In a word or two, and with the reason, since only some reasons lower a score."""
        if fact.unverifiable_reason:
            return self.say(f"brief_reason.{fact.unverifiable_reason}")
        return self.say(f"verdict.{fact.verification_status}")

    def caption(self, excerpt: Excerpt) -> str:
        parts = (" / ".join(excerpt.headers), excerpt.unit)
        return self.bracketed(" · ".join(filter(None, parts)))

    def chart(self, claim: Claim) -> Markup:
        return chart(claim, self.claims, self.say)

    def notes(self, fact: Fact) -> list[str]:
        return [note for note in (stale_note(fact, self.say), *fact.notes) if note]

    def place(self, claim: Claim) -> str:
        """Where the report makes the claim."""
        if not (source := claim.source):
            return ""
        position = None
        if source.page:
            position = self.say("report.page", number=source.page)
        elif source.line:
            position = self.say("report.line", number=source.line)
        section = shortened(without_markup(source.section or ""), LONGEST_LABEL)
        if claim.descriptive_label and section.endswith(claim.descriptive_label):
            section = ""
        later = self.say("scored.later") if source.later_review else None
        return self.joined(position, section, later)

    def citation(self, evidence: Evidence) -> str:
        page = self.say("report.page", number=evidence.page) if evidence.page else None
        return self.joined(evidence.filing, evidence.section, page, evidence.tier)
