"""The build fails when accuracy falls, on a quick sample of companies that the fit has not seen."""

import json
import re
import unicodedata
from collections import Counter
from datetime import date
from functools import cache
from pathlib import Path

import pytest

from moatcheck.evaluation.files import read_json
from moatcheck.evaluation.reports.labels import Labels
from moatcheck.evaluation.reports.pairing import Pairing
from moatcheck.kb.filings.parse import parse_filing
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date

from .checking import check_document, check_note

pytestmark = pytest.mark.shared_data

SETS = Path(__file__).parents[3] / "evaluation" / "sets"
SAMPLE = ("CSCO", "DHR", "LOW", "MDLZ")
# The least that are right and caught, and the most false alarms and false passes, in percent.
FLOORS = {
    "held-out-calls": (84, None, 1.6, 1.6),
    "held-out-notes": (87, 66, 1.2, 0.7),
    "held-out-reports": (83, 70, 1.6, 1.8),
}
# Many of these errors double or treble the figure, and so are taken for another subject.
LEAST_CAUGHT_IN_CALLS = 28


@cache
def parsed(path):
    return parse_filing(path.name, path.read_bytes())


def labelled(shared, name):
    for gold in sorted((SETS / name).glob("*.gold.json")):
        labels = read_json(gold, Labels)
        folder = shared / "data" / "calls" if name.endswith("calls") else gold.parent
        if labels.ticker in SAMPLE:
            filings = [parsed(shared / "data" / "filings" / each) for each in labels.filings]
            yield labels, (folder / labels.report).read_text("utf-8"), filings


def statuses(labels, text, filings):
    day = report_date(read_document("note.md", text.encode())) or date.today()
    facts = check_note(text.encode(), *filings, as_of=day.isoformat())
    paired = Pairing(text).figures(labels, facts)
    return [fact and fact.verification_status for fact in paired]


@pytest.mark.parametrize("name", FLOORS)
def test_labelled_writing_is_decided_no_worse(shared, name):
    count = Counter()
    for labels, text, filings in labelled(shared, name):
        wanted = [label.status for label in labels.facts] + ["forecast"] * len(labels.forecasts)
        found = statuses([*labels.facts, *labels.forecasts], text, filings)
        count.update(zip(wanted, found, strict=True))

    def share(hit, among):
        chosen = [(want, got, n) for (want, got), n in count.items() if among(want)]
        return (
            100 * sum(n for want, got, n in chosen if hit(want, got)) / sum(n for *_, n in chosen)
        )

    right, caught, false_alarms, false_passes = FLOORS[name]
    assert share(lambda want, got: want == got, lambda want: want != "forecast") >= right
    assert (
        share(lambda _, got: got == "contradicted", lambda w: w != "contradicted") <= false_alarms
    )
    assert share(lambda _, got: got == "verified", lambda want: want != "verified") <= false_passes
    if caught is not None:
        assert share(lambda want, got: want == got, lambda want: want == "contradicted") >= caught


def test_confirmed_figures_of_real_calls_are_caught_when_made_wrong(shared):
    after = Counter()
    for labels, text, filings in labelled(shared, "held-out-calls"):
        found = zip(labels.facts, statuses(labels.facts, text, filings), strict=True)
        confirmed = [label for label, status in found if status == "verified"]
        for half in (confirmed[::2], confirmed[1::2]):
            spoiled = [label.model_copy(update={"figure": wrong(label.figure)}) for label in half]
            copy = text
            for each in spoiled:
                copy = copy[: each.start] + each.figure + copy[each.start + len(each.figure) :]
            after.update(statuses(spoiled, copy, filings))
    assert 100 * after["contradicted"] / after.total() >= LEAST_CAUGHT_IN_CALLS
    assert after["verified"] <= after.total() / 10


def test_every_known_fault_stays_mended(shared):
    cases = sorted((shared / "data" / "faults").glob("*/case.json"))
    assert cases
    for path in cases:
        case = json.loads(path.read_text("utf-8"))
        report = path.with_name(case["report"])
        document = read_document(report.name, report.read_bytes())
        filings = [parsed(path.parent / name) for name in case["filings"]]
        day = report_date(document) or date.today()
        facts = check_document(document, *filings, as_of=day.isoformat())
        for each in case["expect"]:
            found = {
                f.verification_status for f in facts if digits(f.stated) == digits(each["stated"])
            }
            assert (found or {"absent"}) <= set(each["status"]), (path.parent.name, each)


def test_cash_with_only_its_long_securities_is_not_cash_and_securities(shared):
    filing = parsed(shared / "data" / "filings" / "AAPL-10K-2024-11-01.htm")
    note = "We ended fiscal 2024 with $121.4 billion in cash and marketable securities."

    (fact,) = check_note(note, filing)

    assert fact.filed_value == "$156,650 million"


def digits(stated):
    return re.sub(r"[^\d.]", "", unicodedata.normalize("NFKC", stated or ""))


def wrong(figure):
    """Its first digit moved by two."""
    return re.sub("[1-9]", lambda d: str(int(d[0]) + (2 if d[0] < "8" else -2)), figure, count=1)
