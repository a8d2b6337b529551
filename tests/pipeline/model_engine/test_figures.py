"""The demo's 10-K for 2024, in millions: net sales 1,842.6 (1,670.4 in 2023), gross profit 703.9
(628.1), operating income 261.7, and 312 branches. No glossary knows the authors' words below.
"""

import json
from dataclasses import replace

import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.llm import connect
from moatcheck.pipeline.model_engine.checking import check_facts
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.service import api

UNDECIDED = {
    "verification_status": "unverifiable",
    "unverifiable_reason": "ambiguous",
    "confidence_impact": "none",
    "evidence": [],
    "notes": [],
    "filed_value": None,
    "diagnosis": None,
}


@pytest.fixture
def verify(model, settings):
    """Checks a claim as if the local engine had left it undecided, however good that becomes.

    The model chooses the lines of these labels.
    """

    def node(claims, filings, settings):
        local = api.local_engine().check_facts(claims, filings, settings)
        facts = [fact.model_copy(update=UNDECIDED) for fact in local.facts]
        asked = connect(model.server.spec(), settings)
        interview = Interview("check_facts", asked, starter_rulebook(), "en", settings)
        return check_facts(interview, local.model_copy(update={"claims": facts}), filings, settings)

    def run(claim, *labels, formula="as_filed"):
        def choose(data):
            offered = {line["label"]: n for n, line in reversed(data["lines"].items())}
            first, second = [*(offered[label] for label in labels), None][:2]
            return {"reasoning": "", "formula": formula, "line": first, "second_line": second}

        if labels:
            named = {"figures": [{"figure": 1, "names": list(labels)}]}
            model.replies |= {"name_figures": named, "bind_figure": choose}
        engine = replace(api.local_engine(), check_facts=node)
        checked = api.verify(
            claim, ticker="TRNW", as_of="2025-05-14", engine=engine, settings=settings
        )
        assert checked.run.warnings == []
        return checked.facts[0]

    return run


@pytest.mark.parametrize(
    ("claim", "labels", "formula", "value"),
    [
        ("The haul was $703.9m in 2024.", ["Gross profit"], "as_filed", "$703.9 million"),
        ("The haul grew 12.1% in 2024.", ["Gross profit"], "as_filed", "+12.1%"),
        ("The haul was 38.2% in 2024.", ["Gross profit", "Net sales"], "ratio", "38.2%"),
        ("The haul was $611m in 2024.", ["Inventories", "Accounts receivable, net"], "sum", "$611"),
    ],
)
def test_a_line_that_the_model_chose_is_compared_by_code(verify, claim, labels, formula, value):
    fact = verify(claim, *labels, formula=formula)
    assert (fact.verification_status, fact.confidence_impact) == ("verified", "none")
    assert fact.evidence[0].value.startswith(value)
    assert fact.notes[0].startswith("A language model (openai:scripted) chose")


def test_the_model_is_shown_no_value(verify, model):
    verify("The haul was $703.9m in 2024, against $628.1m before.", "Net sales")
    shown = json.dumps([model.asked["name_figures"], model.asked["bind_figure"]])
    assert "The haul was [X] in 2024" in shown
    assert [v for v in ("703", "628", "842", "670", "10.3") if v in shown] == []


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        pytest.param("The haul was $628.1m.", "Gross profit", id="another period"),
        pytest.param("The haul was $312 in 2024.", "Number of branches at year end", id="unit"),
        pytest.param("The haul was €703.9m in 2024.", "Gross profit", id="currency"),
        pytest.param("The Services haul was $703.9m in 2024.", "Gross profit", id="the whole"),
        pytest.param("The haul in Europe was $703.9m in 2024.", "Gross profit", id="place"),
        pytest.param("The adjusted haul was $703.9m in 2024.", "Gross profit", id="basis"),
        pytest.param("Backlog was $703.9m in 2024.", "Gross profit", id="metric"),
        pytest.param("The haul was $655.2m in 2024.", "Gross profit", id="a wrong line, maybe"),
    ],
)
def test_a_chosen_line_gives_no_verdict_where_code_cannot_vouch_for_it(verify, model, claim, label):
    fact = verify(claim, label)
    assert model.asked["bind_figure"]
    assert fact.verification_status == "unverifiable"


def test_a_segments_line_verifies_only_a_claim_about_that_segment(verify, model):
    def services(data):
        (number, *_) = (n for n, line in data["lines"].items() if "Services" in line["label"])
        return {"reasoning": "", "formula": "as_filed", "line": number, "second_line": None}

    named = {"figures": [{"figure": 1, "names": ["Services net sales"]}]}
    model.replies |= {"name_figures": named, "bind_figure": services}
    assert verify("The Services haul swelled by 7.48% in 2024.").verification_status == "verified"
    assert verify("The haul swelled by 7.48% in 2024.").verification_status == "unverifiable"


def test_a_slip_within_the_chosen_line_is_contradicted(verify):
    fact = verify("The haul was $628.1m in 2024.", "Gross profit")
    assert (fact.verification_status, fact.filed_value) == ("contradicted", "$703.9 million")
    assert fact.diagnosis.slip == "wrong_period"
    assert "language model" in fact.notes[0]


def test_no_other_line_may_stand_in_for_the_one_that_the_author_names(verify, model):
    assert verify("Operating income was $703.9m in 2024.", "Gross profit").notes == []
    assert model.server.requests == []


def test_the_model_is_not_asked_about_a_figure_that_would_agree_by_chance(verify, model):
    assert verify("The haul was $0.7bn in 2024.", "Gross profit").notes == []
    assert model.server.requests == []


def test_the_model_is_not_asked_about_a_decided_figure_or_a_forecast(model, settings):
    claim = "Net sales were $1,842.6m in 2024. We expect a haul of $703.9m in 2026."
    engine = api.model_engine(model.server.spec(), settings=settings)
    facts = api.verify(claim, ticker="TRNW", engine=engine, settings=settings).facts
    assert [fact.unverifiable_reason for fact in facts] == [None, "forecast"]
    assert model.server.requests == []


@pytest.mark.parametrize("lines", [(0, None), (-1, None), (99, None), (1, 1), (1, None)])
def test_a_line_that_was_not_offered_is_ignored(verify, model, lines):
    model.replies["name_figures"] = {"figures": [{"figure": 1, "names": ["Gross profit"]}]}
    formula = "sum" if lines[0] == 1 else "as_filed"
    model.replies["bind_figure"] = dict(
        zip(("line", "second_line"), lines, strict=True), reasoning="", formula=formula
    )
    fact = verify("The haul was $703.9m in 2024.")
    assert (fact.verification_status, fact.notes) == ("unverifiable", [])


class TestProse:
    CLAIM = "Tarnwick competes in a fragmented market."

    @pytest.fixture(autouse=True)
    def careful(self, model):
        model.replies["confirm_statement"] = {"first_follows": True, "second_follows": False}

    def reads(self, model, verdict, quote="market is fragmented"):
        model.replies["find_statement"] = {"quote": quote, "passage": 1, "verdict": verdict}

    def test_it_is_verified_by_a_whole_filed_sentence(self, verify, model):
        self.reads(model, "supports")
        fact = verify(self.CLAIM)
        assert fact.verification_status == "verified"
        assert [each.quote for each in fact.evidence] == ["Our market is fragmented."]
        assert "language model" in fact.notes[0]

    def test_an_invented_quote_verifies_nothing(self, verify, model):
        self.reads(model, "supports", "Our market is highly fragmented.")
        assert verify(self.CLAIM).verification_status == "unverifiable"

    def test_a_model_that_agrees_to_anything_verifies_nothing(self, verify, model):
        self.reads(model, "supports")
        model.replies["confirm_statement"] = {"first_follows": True, "second_follows": True}
        assert verify(self.CLAIM).verification_status == "unverifiable"

    def test_a_conflict_is_shown_but_contradicts_nothing(self, verify, model):
        self.reads(model, "conflicts")
        fact = verify("Tarnwick competes in a concentrated market.")
        assert (fact.verification_status, fact.confidence_impact) == ("unverifiable", "none")
        assert fact.evidence[0].quote == "Our market is fragmented."
        assert "conflicting" in fact.notes[0]
