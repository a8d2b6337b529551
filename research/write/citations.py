"""Number the draft's findings and sources, for the brief and for `research.json`."""

from moatcheck.research.assess.candidate import Key, RankedQuote
from moatcheck.research.assess.disputes import Dispute
from moatcheck.research.assess.evidence import EvidencePool
from moatcheck.research.data import say
from moatcheck.research.gather.sources.page import credibility, host_of
from moatcheck.research.results import Category, CitedQuote, CitedSource, Contradiction
from moatcheck.research.words import word_list
from moatcheck.schemas.base import Language

# Each other source that says the same removes this share of the doubt that is left.
REPEAT_WORTH = 0.25


def cite(
    evidence: EvidencePool, language: Language
) -> tuple[list[CitedQuote], list[Contradiction]]:
    ids = {candidate.key: n for n, candidate in enumerate(evidence.draft, 1)}
    doubted = {
        side.key
        for dispute in evidence.disputes
        for side in (dispute.first, dispute.second)
        if side is not dispute.preferred
    }
    sources: dict[str, CitedSource] = {}
    findings = []
    for number, candidate in enumerate(evidence.draft, 1):
        page = candidate.page
        source = CitedSource(
            number=len(sources) + 1,
            url=page.url,
            title=page.title,
            tier=page.tier,
            credibility=credibility(page.tier),
            provider=page.provider,
            domain=host_of(page.url),
            published=page.published,
            company=page.owner.name if page.owner else "",
            period=f"Q{page.period.quarter} FY{page.period.year}" if page.period else "",
            details=page.details,
        )
        doubt = (1 - source.credibility) * (1 - REPEAT_WORTH) ** len(candidate.repeats)
        step, role = evidence.first_read[page.key]
        findings.append(
            CitedQuote(
                id=number,
                quote=candidate.quote,
                table_head=candidate.quotable.table_head,
                source=sources.setdefault(page.url, source),
                place=page.section,
                page=page.page,
                section=candidate.section,
                is_direct=candidate.is_direct and not candidate.admits_gap,
                about=candidate.about,
                via=ids.get(candidate.lead.origin.key) if candidate.lead else None,
                category="contradiction" if candidate.key in doubted else _category(candidate),
                confidence=round((1 - doubt) / (2 if candidate.key in doubted else 1), 3),
                repeated_in=[repeat.url for repeat in candidate.repeats],
                step=step,
                role=role,
            )
        )
    return findings, [_contradiction(dispute, ids, language) for dispute in evidence.disputes]


def _category(candidate: RankedQuote) -> Category:
    if candidate.admits_gap:
        return "question"
    if word_list("opinion").found_in(candidate.quote):
        return "opinion"
    return "analysis" if word_list("analysis").found_in(candidate.quote) else "fact"


def _contradiction(dispute: Dispute, ids: dict[Key, int], language: Language) -> Contradiction:
    preferred = dispute.preferred
    one, other = dispute.stated or ("", "")
    return Contradiction(
        findings=(ids[dispute.first.key], ids[dispute.second.key]),
        description=say(language, "figures_differ" if one else "opposed", one=one, other=other),
        resolved=preferred is not None,
        preferred=ids[preferred.key] if preferred else None,
        resolution=say(language, f"settled_by_{dispute.ground}") if preferred else None,
    )
