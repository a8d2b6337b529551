"""What the report holds and in what order, whatever its format."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from moatcheck.pipeline.wording import SCALE, Phrasebook, capitalised
from moatcheck.pipeline.write_report.chart import chart, stale_note
from moatcheck.pipeline.write_report.filed import Excerpt, in_japanese_units
from moatcheck.pipeline.write_report.quotes import shortened, without_markup
from moatcheck.pipeline.write_report.thesis import Thesis
from moatcheck.schemas.claims import Advantage, Claim, Fact, Link
from moatcheck.schemas.figures import Evidence
from moatcheck.schemas.inconsistencies import Inconsistency
from moatcheck.schemas.scores import RuleResult
from moatcheck.schemas.source import Source
from moatcheck.schemas.stages import Change, CheckedClaims

LONGEST_LABEL = 70
MOST_MISSING_FILINGS = 6
MOST_REASONS = 2
LONGEST_GIST = {"en": 130, "ja": 70}
LONGEST_ARGUMENT = 700
# How many of each the first page holds. The rest are under Detail.
ROOM = {"errors": 10, "slips": 5, "advantages": 12, "assumptions": 5, "warnings": 3}
# Markdown counts more verified figures than this, and does not list them.
ROOM["verified"] = 40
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
    say: Phrasebook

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
    def distinct_errors(self) -> list[Fact]:
        """An entry that was pasted twice has its errors once."""
        once: dict[object, Fact] = {}
        for fact in self.errors:
            once.setdefault((fact.claim, fact.stated, fact.stated_at, fact.filed_value), fact)
        return list(once.values())

    @property
    def slips(self) -> list[Inconsistency]:
        return self.claims.inconsistencies

    @cached_property
    def thesis(self) -> Thesis:
        return Thesis(self.claims, self.say)

    @cached_property
    def scored(self) -> list[Advantage | Link]:
        """Each advantage with its links after it, then the links that follow from none."""
        ordered: dict[int, Advantage | Link] = {}
        links = self.claims.links
        for advantage in self.thesis.ranked:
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
            explanation = say(f"group.{reason or 'unverifiable'}")
            groups.append(Group("unverifiable", say.unverifiable(reason), explanation, members))
        return [group for group in groups if group.facts]

    @cached_property
    def wanted_filings(self) -> list[str]:
        """Each with how many figures it would settle, the most useful first."""
        wanted = Counter(
            re.sub("^The ", "the ", fact.what_would_verify.rstrip(".。"))
            for fact in self.claims.facts
            if fact.unverifiable_reason == "period_not_covered" and fact.what_would_verify
        )
        return [
            filing + self.bracketed(self.say("summary.missing_count", count=count))
            for filing, count in wanted.most_common()
        ]

    @property
    def missing_filings(self) -> str:
        named = self.wanted_filings[:MOST_MISSING_FILINGS]
        if others := len(self.wanted_filings) - len(named):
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

    def named(self, claim: Claim) -> str:
        return f"#{claim.id}{self.bracketed(self.label(claim))}"

    def kind(self, claim: Advantage | Link) -> str:
        return self.say("scored.link" if isinstance(claim, Link) else "scored.advantage")

    def before(self, claim: Advantage | Link) -> int:
        return claim.rule_evaluation.confidence_before_facts or claim.rule_evaluation.confidence

    def given(self, claim: Advantage | Link) -> str:
        """The score in the terms of the scale, for where the reviewer is asked for their own."""
        score = self.before(claim)
        low, high = max(s for s in SCALE if s <= score), min(s for s in SCALE if s >= score)
        shown = score if low == high else self.say("form.between", low=low, high=high)
        moved = score != claim.rule_evaluation.confidence
        return self.say("form.scored_before" if moved else "form.scored", score=shown)

    def reasons(self, claim: Advantage) -> Iterator[tuple[str, str]]:
        """Titles of rules that it meets, the rare ones if any, then of some that it fails."""
        others = [advantage for advantage in self.claims.advantages if advantage is not claim]
        met = Counter(
            r.rule for each in others for r in each.rule_evaluation.results if r.verdict == "pass"
        )
        results = [result for result in claim.rule_evaluation.results if result.title]
        # A rule counts as met only in words that the detail can show.
        passed = [r for r in results if r.verdict == "pass" and r.quote]
        rare = [result for result in passed if met[result.rule] * 2 <= len(others)]
        for verdict, chosen in (
            ("pass", rare or passed[:1]),
            ("fail", [result for result in results if result.verdict == "fail"]),
        ):
            # Words that show two rules are given once.
            once = {result.quote or result.rule: result for result in reversed(chosen)}
            cited = (
                self._cited(r, claim) for r in chosen if verdict == "fail" or r in once.values()
            )
            if titles := [*filter(None, cited)][:MOST_REASONS]:
                yield verdict, self.say("report.semicolon").join(titles)

    def _cited(self, result: RuleResult, claim: Advantage) -> str | None:
        """A rule that rests on another sentence comes with its words, if there is room for them."""
        words = without_markup(result.quote or "")
        if words in without_markup(claim.claim):
            return result.title
        fits = len(words) <= LONGEST_GIST[self.say.language] / 2
        return f"{result.title}{self.bracketed(f'“{words}”')}" if fits else None

    def gist(self, claim: Claim) -> str:
        return shortened(without_markup(claim.claim), LONGEST_GIST[self.say.language])

    def argument(self, advantage: Advantage) -> str:
        """The other sentences that it was scored on, so that no reason rests on unseen words."""
        rest = without_markup(advantage.evidence_from_report.replace(advantage.claim, "", 1))
        return shortened(rest, LONGEST_ARGUMENT)

    def filed_views(self, advantage: Advantage) -> list[tuple[str, list[Evidence]]]:
        """What the filings say for and against it or, failing that, on its subject."""
        sides = (("filing_for", advantage.filing_for), ("filing_against", advantage.filing_against))
        views = [(side, passages) for side, passages in sides if passages]
        return views or [("context", advantage.filing_context)] * bool(advantage.filing_context)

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

    def position(self, source: Source | None) -> str:
        """Its page or line, and the date of its entry."""
        return self.joined(self._page(source), str((source and source.section_date) or ""))

    def positions(self, sources: list[Source]) -> str:
        return " · ".join(dict.fromkeys(map(self.position, sources)))

    def _page(self, source: Source | None) -> str:
        if source and source.page:
            return self.say("report.page", number=source.page)
        return self.say("report.line", number=source.line) if source and source.line else ""

    def place(self, claim: Claim) -> str:
        """Where the report makes the claim."""
        if not (source := claim.source):
            return ""
        section = shortened(without_markup(source.section or ""), LONGEST_LABEL)
        if claim.descriptive_label and section.endswith(claim.descriptive_label):
            section = ""
        later = self.say("scored.later") if source.later_review else None
        return self.joined(self._page(source), section, later)

    def citation(self, evidence: Evidence) -> str:
        page = self.say("report.page", number=evidence.page) if evidence.page else None
        return self.joined(evidence.filing, evidence.section, page, evidence.tier)
