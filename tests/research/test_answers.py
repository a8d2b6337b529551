"""Plain questions over calls, which say "we" and name their company and quarter once."""

import pytest

from moatcheck.research.plan.question import read_question
from moatcheck.research.subject import Entity
from moatcheck.service import api

CALLS = {
    "KSTL_a": (
        "Welcome to Kestrel Pumps' fourth quarter and full year 2024 earnings call. "
        "For the full year, revenue was $880 million. In the quarter, revenue was $230 million. "
        "Gross margin fell to 39%. This was due to dearer steel. "
        "We expect revenue of $950 million in 2025."
    ),
    "KSTL_b": (
        "Good morning and welcome to the Kestrel Pumps second quarter 2025 conference call. "
        "I am joined by Dana Whitlock. Thank you, Dana. Revenue was $260 million. "
        "Gross margin declined to 36%, driven by freight surcharges. "
        "Capital expenditures were $14 million. We now partner with Orvane Seals."
    ),
    "MRLW_2025_Q2": (
        "Today's call is being recorded. Thanks for your interest in Marlow. "
        "Revenue was $75 million. Gross margin fell to 22% because of a warranty charge."
    ),
}


@pytest.fixture
def ask(tmp_path):
    for name, text in CALLS.items():
        (tmp_path / f"{name}.txt").write_text(text)
    files = list(tmp_path.glob("*.txt"))
    return lambda question, **more: api.research(
        question, api.ResearchOptions(sources=files, **more)
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Why did Kestrel's gross margin fall in the latest quarter?", "freight surcharges"),
        ("Why did Kestrel's gross margin fall in Q4 FY2024?", "39%. This was due to dearer steel"),
        ("Why did Marlow's gross margin fall?", "warranty charge"),
        ("Did Marlow's gross margin fall, and why?", "warranty charge"),
        ("What was Kestrel's revenue in FY2024?", "$880 million"),
        ("What is KSTL's most recent revenue?", "$260 million"),
        ("What is Kestrel's revenue guidance for 2025?", "$950 million"),
        ("How much was Kestrel's capex?", "$14 million"),
        ("ケストレルの直近の粗利益率が低下した理由は？", "freight surcharges"),
        ("ケストレルの設備投資はいくらか？", "$14 million"),
    ],
)
def test_the_brief_opens_with_the_answer_of_that_company_and_period(ask, question, answer):
    result = ask(question)
    assert answer in result.research.findings[0].quote
    assert answer in result.brief.split("\n\n")[2]


@pytest.mark.parametrize(
    "question",
    [
        "What was Kestrel's revenue in FY2019?",
        "What did Kestrel say about cryptocurrency?",
        "What was Zorblax's gross margin?",
    ],
)
def test_a_question_with_no_answer_gets_none(ask, question):
    result = ask(question)
    assert result.research.findings == []
    assert result.brief.split("\n\n")[2].startswith("Nothing was found")


def test_a_finding_carries_its_documents_company_and_period(ask):
    source = ask("What was Marlow's revenue?").research.findings[0].source
    assert (source.company, source.period) == ("Marlow", "Q2 FY2025")


@pytest.mark.parametrize("engine", ["coverage", "cascade", "consensus", "deep"])
def test_a_deeper_engine_stops_once_the_files_have_answered(ask, engine):
    research = ask("What was Kestrel's gross margin?", engine=engine).research
    assert "36%" in research.findings[0].quote
    assert (len(research.steps), research.contradictions) == (1, [])


def test_a_partner_is_followed_up_and_a_person_is_not(ask):
    question = "Who joined Kestrel's call, and who is its partner?"
    steps = ask(question, engine="cascade").research.steps
    assert [name for step in steps for name in step.key_entities] == ["Orvane Seals"]


def test_a_why_that_leans_on_the_first_part_is_no_question_of_its_own():
    plan = api.propose_research("Did Acme's margin fall, and why did it fall? Who is its CEO?").plan
    assert [s.title for s in plan.structure_plan.sections if not s.lens] == [
        "Did Acme's margin fall, and why did it fall?",
        "Who is its CEO?",
    ]


def test_the_company_and_the_period_are_no_part_of_the_topic():
    asked = read_question("Why did Acme's margin fall in Q2 FY2025?", [Entity(name="Acme")])
    assert (asked.topic, asked.year, asked.quarter) == ("Why did margin fall?", 2025, 2)
