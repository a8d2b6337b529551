"""Node 6: the model reads each scored claim as rendered, beside the local verifier."""

from itertools import takewhile

from moatcheck.kb.rulebook import Rulebook, RulebookIndex
from moatcheck.pipeline.model_engine.grounding import grounded, verbatim
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.replies import ProposedProblems
from moatcheck.pipeline.model_engine.writing import open_claims, record_of
from moatcheck.pipeline.verify_report.marks import marked_html, marked_markdown
from moatcheck.pipeline.verify_report.page import Entry, read_markdown
from moatcheck.pipeline.verify_report.prose import strings_in
from moatcheck.pipeline.wording import wording_of
from moatcheck.schemas.stages import CheckedClaims, Mismatch, VerifiedReport, WrittenReport
from moatcheck.settings import Settings

MOST_PROBLEMS = 3


def verify_report(
    interview: Interview,
    claims: CheckedClaims,
    report: WrittenReport,
    local: VerifiedReport,
    rulebook: Rulebook,
    settings: Settings,
) -> VerifiedReport:
    say = wording_of(claims)
    entries = read_markdown(report.markdown, say("heading.form")).entries
    scored = [claim for claim in open_claims(claims) if claim.id in entries]
    if not scored:
        return local
    index, queries = RulebookIndex(rulebook, settings), [claim.claim for claim in scored]
    rules = index.search_many("rules", queries, settings.rules_top_k, say.language)
    patterns = index.search_many("patterns", queries, settings.patterns_top_k, say.language)

    def read(place: int) -> list[Mismatch]:
        claim = scored[place]
        lines, record = _in_view(entries[claim.id]), record_of(claim, claims)
        passages = [hit.chunk.text for hit in (*rules[place], *patterns[place])]
        data = {"record": record, "text": lines}
        reply = interview.ask("verify_report", data, ProposedProblems, passages)
        return [
            Mismatch(
                claim=claim.id,
                kind=each.kind,
                problem=interview.say("mismatch", quote=quote, problem=problem),
            )
            for each in reply.problems[:MOST_PROBLEMS]
            if (quote := verbatim(each.quote, lines))
            and (problem := grounded(each.problem, [*lines, *strings_in(record)]))
        ]

    found = [each for some in interview.each(range(len(scored)), read) for each in some or ()]
    if not found:
        return local
    mismatches = list(dict.fromkeys([*local.mismatches, *found]))
    return VerifiedReport(
        markdown=marked_markdown(report.markdown, mismatches, say),
        html=marked_html(report.html, mismatches, say),
        mismatches=mismatches,
    )


def _in_view(entry: Entry) -> list[str]:
    """The report's own words above the fold, without the author's."""
    unfolded = takewhile(lambda line: line.tag != "summary", entry.lines[1:])
    return [line.text for line in unfolded if not line.quoted]
