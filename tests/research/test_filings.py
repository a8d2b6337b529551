"""What a brief quotes from a filing, which has some sentence for every word."""

import pytest

from moatcheck.research.subject import Subject, find_subjects
from moatcheck.service import api
from moatcheck.service.checking import DEMO


def findings(question, *filings):
    options = api.ResearchOptions(sources=filings or DEMO / "10-K.htm")
    return api.research(question, options).research.findings


@pytest.mark.parametrize(
    ("question", "label"),
    [
        ("What was Tarnwick's net income in 2024?", "Net income |"),
        ("Tarnwickの2024年の純利益は？", "Net income |"),
    ],
)
def test_a_question_for_a_figure_gets_the_row_of_that_name_first(question, label):
    first = findings(question)[0]
    assert first.quote.startswith(label)
    assert "2024" in first.table_head


def test_a_comparison_quotes_each_company_in_turn(tmp_path):
    page = (DEMO / "10-K.htm").read_bytes().replace(b"Tarnwick", b"Corvane")
    rival = tmp_path / "rival.htm"
    rival.write_bytes(page.replace(b"TRNW", b"CRVN").replace(b"9999901", b"9999902"))
    found = findings("Compare Tarnwick and Corvane's net income", DEMO / "10-K.htm", rival)
    assert {finding.about.split()[0] for finding in found[:2]} == {"Tarnwick", "Corvane"}


def test_a_place_alone_answers_nothing():
    assert findings("What is Tarnwick's zeppelin fleet in the United States?") == []


def test_a_hyphen_that_the_filed_name_lacks_is_still_the_company():
    company = Subject.company("ORVANE SEALS CO", ["ORV"])
    assert company.removed_from("Orvane-Seals's margin").split() == ["margin"]


def test_a_company_in_katakana_is_matched_by_sound():
    known = [Subject(name="Marlow"), Subject(name="Kestrel")]
    assert [subject.name for subject in find_subjects("ケストレルの売上は?", known)] == ["Kestrel"]
    assert [subject.name for subject in find_subjects("パナソニックの売上は?", known)] == [
        "パナソニック"
    ]
