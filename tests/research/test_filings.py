"""What a brief quotes from a filing, which has some sentence for every word."""

import pytest

from moatcheck.research.subject import Entity, find_subjects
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
    options = api.ResearchOptions(sources=[DEMO / "10-K.htm", rival])
    result = api.research("Compare Tarnwick and Corvane's net income", options)
    found = result.research.findings
    assert {finding.about.split()[0] for finding in found[:2]} == {"Tarnwick", "Corvane"}
    assert all(f"- {finding.about}: “" in result.brief for finding in found[:2])


def test_a_place_alone_answers_nothing():
    assert findings("What is Tarnwick's zeppelin fleet in the United States?") == []


def test_a_hyphen_that_the_filed_name_lacks_is_still_the_company():
    company = Entity.company("ORVANE SEALS CO", ["ORV"])
    assert company.removed_from("Orvane-Seals's margin").split() == ["margin"]


def test_a_company_in_katakana_is_matched_by_sound():
    known = [Entity(name="Marlow"), Entity(name="Kestrel")]
    assert [subject.name for subject in find_subjects("ケストレルの売上は?", known)] == ["Kestrel"]
    assert [subject.name for subject in find_subjects("パナソニックの売上は?", known)] == [
        "パナソニック"
    ]


def filing_with(tmp_path, *paragraphs):
    """The demo's 10-K, with more paragraphs at the end of its Human Capital section."""
    page = (DEMO / "10-K.htm").read_text("utf-8")
    last = "5,400 employees.</p>"
    added = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    (tmp_path / "10-K.htm").write_text(page.replace(last, last + added), "utf-8")
    return tmp_path / "10-K.htm"


@pytest.mark.parametrize("more", ["", " and how many branches does it have"])
def test_a_lists_items_answer_what_its_lead_in_names(tmp_path, more):
    items = ["• wholesalers such as Orvane and Kestrel Parts;", "• makers such as Marlow Cooling."]
    filing = filing_with(tmp_path, "Our competitors include:", *items, "We like Dunmore Freight.")
    quotes = [f.quote for f in findings(f"Who are Tarnwick's competitors{more}?", filing)]
    assert set(items) <= set(quotes[:3])
    assert not any("Dunmore" in quote for quote in quotes)


def test_taking_advantage_is_no_competitive_advantage(tmp_path):
    perk, edge = "Staff take advantage of our gym.", "Our night routes are a lasting advantage."
    found = findings("How durable is Tarnwick's moat?", filing_with(tmp_path, perk, edge))
    quotes = [finding.quote for finding in found]
    assert edge in quotes and perk not in quotes


def test_a_brief_has_no_heading_or_gap_for_what_nobody_asked(tmp_path):
    filing = filing_with(tmp_path, "Our night routes are a lasting advantage.")
    options = api.ResearchOptions(sources=filing)
    brief = api.research("How durable is Tarnwick's moat?", options).brief
    assert "night routes" in brief
    assert "### Why" not in brief and "No finding mentions" not in brief
    assert "Sub-questions: Competitive advantage; Why" in brief


def sections_of(question, filing):
    return {finding.quote: finding.section for finding in findings(question, filing)}


def test_a_word_that_only_shares_a_cues_stem_is_no_cue(tmp_path):
    pay, rivals = "Our rewards are competitive and fair.", "We compete with regional wholesalers."
    placed = sections_of("Research Tarnwick", filing_with(tmp_path, pay, rivals))
    assert (placed.get(pay), placed[rivals]) == (None, "competition")


def test_one_cue_counts_only_where_the_filing_treats_the_topic(tmp_path):
    edge = "Contractors ask for our own brand by name."
    passing = "We registered a second domain for our brand."
    argued = "Our brand and exclusive lines keep contractors with us."
    risks = ("<b>Item 1A. Risk Factors</b>", passing, argued)
    placed = sections_of("How durable is Tarnwick's moat?", filing_with(tmp_path, edge, *risks))
    assert [placed.get(quote) for quote in (edge, passing, argued)] == ["moat", None, "moat"]


def test_a_side_section_keeps_to_the_rest_of_the_question(tmp_path):
    asked = "A strike at a supplier is a risk to our deliveries."
    other = "A lawsuit over our pension plan is a risk to our earnings."
    placed = sections_of("What are Tarnwick's supplier risks?", filing_with(tmp_path, asked, other))
    assert asked in placed and other not in placed


def test_a_count_gets_no_why_or_who_and_is_covered_without_them(tmp_path):
    filing = filing_with(tmp_path, "Our branches close early in winter because of snow.")
    options = api.ResearchOptions(sources=filing)
    research = api.research("How many branches does Tarnwick have?", options).research
    assert {finding.section for finding in research.findings} == {"question_1"}
    assert research.assessment.confidence_level == "high"


def test_an_empty_brief_says_when_the_companys_own_filings_are_missing():
    options = api.ResearchOptions(sources=DEMO / "10-K.htm")
    [warning] = api.research("What is Corvane's zeppelin fleet?", options).research.warnings
    assert "none of them is by Corvane" in warning
    assert api.research("What is Tarnwick's zeppelin fleet?", options).research.warnings == []


@pytest.mark.parametrize(
    ("question", "place", "words"),
    [
        ("What are Tarnwick's risks?", "Item 1A", "Skilled technicians are scarce"),
        ("What were Tarnwick's risks in 2024?", "Item 1A", "Skilled technicians are scarce"),
        ("Tarnwickの主なリスクは？", "Item 1A", "Equipment makers may restrict"),
        ("Who does Tarnwick compete with?", "Item 1 › Competition", "local distributors"),
        ("Tell me about Tarnwick's staff", "Item 1 › Human Capital", "5,400"),
    ],
)
def test_a_broad_question_is_answered_from_the_filings_own_section(question, place, words):
    found = findings(question)
    assert {(finding.place, finding.is_direct) for finding in found} == {(place, True)}
    assert any(words in finding.quote for finding in found)


def test_risks_with_headings_are_each_quoted_by_their_opening_in_the_filings_order(tmp_path):
    openings = {
        "Weather": "A cool summer means fewer repairs.",
        "Fuel": "Our night routes burn diesel, whose price we do not hedge.",
        "Systems": "All orders pass through one computer system.",
    }
    risks = [
        paragraph
        for title, opening in openings.items()
        for paragraph in (f"<b>{title}</b>", f"{opening} Such a risk could harm the business.")
    ]
    filing = filing_with(tmp_path, "<b>Item 1A. Risk Factors</b>", *risks)
    quotes = [finding.quote for finding in findings("What are Tarnwick's risks?", filing)]
    assert quotes == list(openings.values())
