"""Check another listed company's figures against that company's own facts on EDGAR."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from moatcheck.errors import OutsideServiceError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.engine import Engine
from moatcheck.pipeline.wording import wording
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.run import EDGAR, QuerySent
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.checking.runs import filings_used
from moatcheck.service.filings.fetching import Fetcher, Filer
from moatcheck.service.filings.stored import company_knowledge, known_companies, with_figures
from moatcheck.service.filings.tickers import labelled_tickers, short_name
from moatcheck.service.progress import OnProgress
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from moatcheck.kb.edgar import Edgar, ListedCompany

MOST_RIVALS = 10


def with_rivals(engine: Engine, settings: Settings, on_progress: OnProgress) -> Engine:
    """The engine itself, unless the user lets rivals be named to the SEC."""
    if not (settings.edgar_rivals and settings.edgar_identity):
        return engine
    return engine.after_facts(partial(_check_rivals, on_progress=on_progress))


def listed_as(
    written: str, sentence: str, companies: Sequence["ListedCompany"]
) -> "ListedCompany | None":
    """The one company that a name means beyond doubt.

    "Delta" could be several. Capitals alone make no ticker: BYD on the NYSE runs casinos.
    """
    from moatcheck.research.subject import same_company

    if not (name := _plain(written)):
        return None
    named = [(company, _plain(company.name)) for company in companies]
    if written.isupper():
        is_labelled = written in labelled_tickers(sentence)
        for company, full in named:
            initials = "".join(word[0] for word in full.split())
            if company.ticker == written and (is_labelled or initials == name):
                return company
    alike = [
        company
        for company, full in named
        if full.startswith(f"{name} ") or full.replace(" ", "") == name.replace(" ", "")
    ]
    # EDGAR lists the largest first. A small company's exact name may be a large one's short name.
    if alike and not _plain(alike[0].name).startswith(f"{name} "):
        return alike[0]
    is_only = len({company.cik for company in alike}) == 1
    return alike[0] if is_only and same_company(written, alike[0].name, ()) else None


def _plain(name: str) -> str:
    return short_name(re.sub("['’]", "", name))


def _check_rivals(
    claims: CheckedClaims, own: CompanyKnowledge, settings: Settings, on_progress: OnProgress
) -> CheckedClaims:
    if (run := claims.run) is None:
        return claims
    from moatcheck.kb.edgar import Edgar
    from moatcheck.pipeline.check_facts import recheck
    from moatcheck.pipeline.check_facts.node import with_verdicts

    edgar, facts = Edgar(settings), {fact.id: fact for fact in claims.facts}
    warnings, queries, used = list(run.warnings), list(run.queries), list(run.filings)
    try:
        rivals = _rivals(claims.facts, edgar, own)
    except OutsideServiceError as error:
        rivals = {}
        warnings.append(f"Other companies' figures were not checked. {error}")
    for rival, _ in Counter(rivals.values()).most_common(MOST_RIVALS):
        workspace = known_companies(settings)
        ticker = next((f.ticker for f in workspace.filings if f.cik == rival.cik), rival.ticker)
        if (ciks := {f.cik for f in workspace.of(ticker) if f.cik}) and rival.cik not in ciks:
            continue  # The workspace keeps another company under that ticker.
        fetcher = Fetcher(edgar, Filer(ticker, rival.name, (rival.cik,)), settings, on_progress)
        fetcher.company_facts(rival.cik)
        failed = fetcher.result.failed
        warnings += [f"{failure.name}: {failure.reason}" for failure in failed]
        filings = company_knowledge(ticker, settings, failed=[failure.name for failure in failed])
        queries.append(
            QuerySent(
                query=f"{rival.name} (CIK {int(rival.cik)})",
                source=EDGAR,
                status="failed" if failed else "found" if filings.filings else "empty",
            )
        )
        note = wording(run.language)("sources.rival", company=rival.name, ticker=ticker)
        for number in (number for number, company in rivals.items() if company == rival):
            checked = recheck(facts[number], with_figures(filings, settings), run, settings)
            # Company facts hold no segments, so their silence leaves the fact as it was.
            if checked.unverifiable_reason != "not_disclosed":
                facts[number] = checked.model_copy(update={"notes": [note, *checked.notes]})
        used += filings_used(filings)
    record = run.model_copy(update={"warnings": warnings, "queries": queries, "filings": used})
    return with_verdicts(claims, facts).model_copy(update={"run": record})


def _rivals(
    facts: Sequence[Fact], edgar: "Edgar", own: CompanyKnowledge
) -> dict[int, "ListedCompany"]:
    """By the fact's id."""
    ciks = {filing.cik for filing in own.filings}
    known: dict[tuple[str, bool], ListedCompany | None] = {}
    rivals = {}
    for fact in facts:
        written = fact.reading.subject if fact.reading else None
        if written and fact.unverifiable_reason == "other_company":
            key = (written, written in labelled_tickers(fact.claim))
            if key not in known:
                known[key] = listed_as(written, fact.claim, edgar.companies)
            if (rival := known[key]) and rival.cik not in ciks and rival.ticker != own.ticker:
                rivals[fact.id] = rival
    return rivals
