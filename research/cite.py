"""Number the draft's findings and sources, for the brief and for `research.json`."""

from moatcheck.research.conflicts import Conflict
from moatcheck.research.data import say
from moatcheck.research.evidence import Evidence
from moatcheck.research.extract import Candidate, Key
from moatcheck.research.results import Category, CitedSource, Contradiction, Finding
from moatcheck.research.sources.page import credibility, host_of
from moatcheck.research.words import word_list
from moatcheck.schemas.base import Language

# Each other source that says the same removes this share of the doubt that is left.
REPEAT_WORTH = 0.25


def cite(evidence: Evidence, language: Language) -> tuple[list[Finding], list[Contradiction]]:
    ids = {candidate.key: n for n, candidate in enumerate(evidence.draft.findings, 1)}
    doubted = {
        side.key
        for conflict in evidence.conflicts
        for side in (conflict.first, conflict.second)
        if side is not conflict.preferred
    }
    sources: dict[str, CitedSource] = {}
    findings = []
    for number, candidate in enumerate(evidence.draft.findings, 1):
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
            details=page.details,
        )
        doubt = (1 - source.credibility) * (1 - REPEAT_WORTH) ** len(candidate.repeats)
        step, role = evidence.first_read[page.key]
        findings.append(
            Finding(
                id=number,
                quote=candidate.quote,
                table_head=candidate.quotable.table_head,
                source=sources.setdefault(page.url, source),
                place=page.section,
                page=page.page,
                section=candidate.section,
                about=candidate.about,
                via=ids.get(candidate.lead.origin.key) if candidate.lead else None,
                category="contradiction" if candidate.key in doubted else _category(candidate),
                confidence=round((1 - doubt) / (2 if candidate.key in doubted else 1), 3),
                repeated_in=[repeat.url for repeat in candidate.repeats],
                step=step,
                role=role,
            )
        )
    return findings, [_contradiction(conflict, ids, language) for conflict in evidence.conflicts]


def _category(candidate: Candidate) -> Category:
    if candidate.admits_gap:
        return "question"
    if word_list("opinion").found_in(candidate.quote):
        return "opinion"
    return "analysis" if word_list("analysis").found_in(candidate.quote) else "fact"


def _contradiction(conflict: Conflict, ids: dict[Key, int], language: Language) -> Contradiction:
    preferred = conflict.preferred
    one, other = conflict.stated or ("", "")
    return Contradiction(
        findings=(ids[conflict.first.key], ids[conflict.second.key]),
        description=say(language, "figures_differ" if one else "opposed", one=one, other=other),
        resolved=preferred is not None,
        preferred=ids[preferred.key] if preferred else None,
        resolution=say(language, f"settled_by_{conflict.ground}") if preferred else None,
    )
