import importlib.util
import json
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from moatcheck.evaluation.intervals import Interval, mean_of, share_of
from moatcheck.evaluation.reports import labelled_reports, measure_reports
from moatcheck.service import api
from moatcheck.service.checking import DEMO
from moatcheck.service.cli import main

NOTE = """# Tarnwick Supply (TRNW)

14 May 2025

Net sales grew 10.3% in 2024 to **$1.84 billion**. Diluted EPS was $4.21 in 2024.

We forecast a revenue CAGR of 9% through 2028. The founder is a keen sailor.
"""
SALES = "Net sales grew 10.3% in 2024 to **$1.84 billion**"
LABELS = {
    "report": "note.md",
    "ticker": "TRNW",
    "filings": ["10-K.htm"],
    "facts": [
        {"quote": SALES, "figure": "10.3%", "status": "verified"},
        # Mislabelled, so that a right verdict counts as a false pass.
        {"quote": SALES, "figure": "$1.84 billion", "status": "contradicted"},
        {"start": NOTE.index("$4.21"), "figure": "$4.21", "status": "contradicted"},
        {"quote": "a keen sailor", "figure": "keen", "status": "unverifiable"},
    ],
    "forecasts": [{"quote": "CAGR of 9%", "figure": "9%"}],
}


@pytest.fixture
def folder(tmp_path):
    def write(**changes):
        (tmp_path / "note.md").write_text(NOTE)
        (tmp_path / "note.gold.json").write_text(json.dumps(LABELS | changes))
        return tmp_path

    return write


def run(capsys, *args):
    with pytest.raises(SystemExit) as end:
        main(["eval", "reports", *map(str, args)])
    return end.value.code, *capsys.readouterr()


def test_each_measure_counts_its_own_cases(folder, capsys):
    status, out, _ = run(capsys, folder(), "--filings", DEMO, "--json")
    result = json.loads(out)
    measured = {name: (m["value"], m["count"]) for name, m in result["measures"].items() if m}
    assert (status, result["facts"]) == (0, 4)
    assert measured == {
        "found": (75, 4),
        "right": (50, 4),
        "confirmed": (100, 1),
        "caught": (50, 2),
        "false_alarms": (0, 3),
        "false_passes": (25, 4),
    }
    assert [(miss["figure"], miss["got"]) for miss in result["misses"]] == [
        ("$1.84 billion", "verified"),
        ("keen", "missed"),
    ]


def test_the_table_has_intervals_and_lists_misses_on_request(folder, capsys):
    _, out, _ = run(capsys, folder(), "--filings", DEMO, "--misses")
    assert "note.md: keen is unverifiable, got missed: a keen sailor" in out
    assert "30.1 to 95.4" in next(line for line in out.splitlines() if line.startswith("found"))


def test_the_given_engine_is_measured_and_nothing_of_the_users_is_touched(folder, tmp_path):
    local, seen = api.local_engine(), []

    def check_facts(claims, filings, settings):
        seen.append(settings)
        return local.check_facts(claims, filings, settings)

    own = api.Settings(
        home=tmp_path / "own",
        database_url=f"sqlite:///{tmp_path}/own/team.db",
        edgar_identity="Example Capital analyst@example.com",
        edgar_url="not a mirror",
    )
    engine = replace(local, check_facts=check_facts)
    api.evaluate_reports(folder(), filings=DEMO, engine=engine, settings=own)
    assert [(used.edgar_identity, used.home.exists()) for used in seen] == [("", False)]
    assert not own.home.exists()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"filings": ["10-Q.htm"]}, "needs the filing 10-Q.htm"),
        ({"report": "gone.md"}, "gone.md"),
        ({"cagr": [{"quote": "Not in it"}]}, "does not have the labelled words 'Not in it'"),
        ({"forecasts": [{"quote": "CAGR of 9%", "figure": "8%"}]}, "'8%' in 'CAGR of 9%'"),
        ({"facts": [{"quote": SALES, "figure": "10.3%", "status": "true"}]}, "at facts.0.status"),
    ],
)
def test_a_bad_label_is_named_before_any_check(folder, capsys, changes, message):
    status, out, err = run(capsys, folder(**changes), "--filings", DEMO)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_folder_without_labels_is_refused(folder, capsys):
    status, _, err = run(capsys, folder(), "--filings", DEMO, "--only", "other")
    assert status == 2
    assert "holds no *.gold.json whose name has 'other'" in err


@pytest.fixture
def scored_demo(tmp_path):
    """The demo's check, with two of its advantages labelled, one that it lacks, and a link."""
    shutil.copy(DEMO / "report.md", tmp_path)
    labels = LABELS | {
        "report": "report.md",
        "facts": [
            {"quote": "margin of 7.8%", "figure": "7.8%", "status": "contradicted"},
            {"quote": "1,670 | 1,843", "figure": "1,843", "status": "verified"},
        ],
        "advantages": [
            {"quote": "It operated 312 branches", "score": 90},
            {"quote": "Multi-year maintenance contracts", "score": 30},
            {"quote": "All names and figures", "score": 50},
        ],
        "cagr": [{"quote": "Each new branch lowers the delivery cost"}],
    }
    (tmp_path / "demo.gold.json").write_text(json.dumps(labels))
    return labelled_reports(tmp_path, DEMO)[0], api.demo().claims, labels


def test_an_advantage_is_found_by_any_sentence_of_its_paragraph(scored_demo):
    report, claims, _ = scored_demo
    result = measure_reports([(report, claims)])
    assert result.measures["advantage_recall"].value == 66.7
    assert result.measures["advantage_precision"].count == len(claims.advantages)
    assert result.measures["score_error_of_50"].value == 30
    assert [m.quote for m in result.misses if m.expected == "advantage"] == [
        "All names and figures"
    ]


@pytest.mark.shared_data
def test_the_measures_are_those_of_the_reference_scorer(scored_demo, shared):
    spec = importlib.util.spec_from_file_location("scorer", shared / "tools" / "score_reports.py")
    scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    report, claims, labels = scored_demo
    counts = Counter(scorer.tally(report.text, labels, claims.model_dump(mode="json"), []))
    result = measure_reports([(report, claims)])
    ours = {name: measure.value for name, measure in result.measures.items()}
    theirs = scorer.summarise(counts)
    # These need labels of distinct advantages, which the sample lacks.
    del theirs["core_recall"], theirs["distinct_precision"]
    assert ours | {"facts": result.facts} == theirs


def test_none_of_twenty_is_not_certainty():
    assert share_of([False] * 20) == Interval(0, 0, 16.1, 20)
    assert share_of([True] * 81 + [False] * 182) == Interval(30.8, 25.5, 36.6, 263)
    assert share_of([]) is None


def test_a_means_interval_narrows_with_more_cases():
    few, many = mean_of([0, 20] * 5), mean_of([0, 20] * 50)
    assert few.low < many.low < many.value == 10 < many.high < few.high
