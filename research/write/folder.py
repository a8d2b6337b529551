"""The files of a run."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from moatcheck.reading.markdown import escaped, link
from moatcheck.research.gather.sources.page import Page
from moatcheck.research.loop import RunOutcome
from moatcheck.research.results import CitedQuote
from moatcheck.research.write.brief import quoted, write_brief
from moatcheck.schemas.base import Language

BRIEF, DOCX, RESULTS = "brief.md", "brief.docx", "research.json"


def run_files(outcome: RunOutcome, *, docx: bool, audit: bool) -> dict[str, str | bytes]:
    """By name. With `audit`, also the plan, the events, each draft and every text that was read."""
    research = outcome.research
    brief = write_brief(research)
    files: dict[str, str | bytes] = {BRIEF: brief}
    if docx:
        from moatcheck.research.write.word import write_docx

        files[DOCX] = write_docx(brief)
    if audit:
        files["plan.json"] = research.plan.model_dump_json(indent=2) + "\n"
        files["events.jsonl"] = "".join(event.model_dump_json() + "\n" for event in outcome.events)
        for number, draft in enumerate(outcome.drafts, 1):
            files[f"drafts/step-{number:02}.md"] = _draft(draft, research.language)
        pages = sorted(outcome.pages, key=lambda page: page.key)
        for number, (_, same) in enumerate(groupby(pages, lambda page: page.url), 1):
            files[f"sources/text-{number:03}.md"] = _text_read(list(same))
    return {**files, RESULTS: research.model_dump_json(indent=2) + "\n"}


def _draft(findings: Sequence[CitedQuote], language: Language) -> str:
    blocks, by_section = [], attrgetter("section")
    for section, group in groupby(sorted(findings, key=by_section), by_section):
        blocks += [f"## {escaped(section)}", "\n".join(f"- {quoted(f, language)}" for f in group)]
    sources = {finding.source.number: finding.source for finding in findings}
    blocks.append("\n".join(f"{n}. {link(s.title, s.url)}" for n, s in sources.items()))
    return "\n\n".join(blocks) + "\n"


def _text_read(passages: Sequence[Page]) -> str:
    """Verbatim, so that a quote can be searched for in it."""
    paragraphs = [
        " ".join(quotable.text for quotable in group)
        for passage in passages
        for _, group in groupby(passage.quotables, lambda quotable: quotable.paragraph)
    ]
    return "\n\n".join([f"# {passages[0].title}", passages[0].url, *paragraphs]) + "\n"
