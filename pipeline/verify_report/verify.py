"""Both formats are read, since a reader sees only one of them."""

from moatcheck.kb.rulebook import Rulebook
from moatcheck.pipeline.verify_report.content import content_mismatches
from moatcheck.pipeline.verify_report.marks import marked_html, marked_markdown
from moatcheck.pipeline.verify_report.page import read_html, read_markdown
from moatcheck.pipeline.verify_report.tone import ToneReader
from moatcheck.pipeline.wording import wording_of
from moatcheck.schemas.stages import CheckedClaims, Mismatch, VerifiedReport, WrittenReport
from moatcheck.settings import Settings


def verify_report(
    claims: CheckedClaims, report: WrittenReport, rulebook: Rulebook, settings: Settings
) -> VerifiedReport:
    """The report as it was, or with each mismatch marked in the format that has it."""
    say = wording_of(claims)
    tone = ToneReader(claims, rulebook, settings, say)
    found: list[Mismatch] = []
    texts = []
    for text, read, mark, lists_all in (
        (report.markdown, read_markdown, marked_markdown, False),
        (report.html, read_html, marked_html, True),
    ):
        page = read(text, say("heading.form"))
        mismatches = [*content_mismatches(claims, page, say, lists_all), *tone.mismatches(page)]
        texts.append(mark(text, list(dict.fromkeys(mismatches)), say) if mismatches else text)
        found += mismatches
    return VerifiedReport(markdown=texts[0], html=texts[1], mismatches=list(dict.fromkeys(found)))
