"""The demo's 10-K for 2024, in millions: net sales 1,842.6 (1,670.4 in 2023), gross profit 703.9
(628.1), operating income 261.7, and 312 branches. No glossary knows the authors' words below.
"""

import json

import pytest

from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.service import api

WRONG = "The company spent $69 million on share repurchases in 2024."


@pytest.fixture
def verify(model, settings):
    def run(claim):
        chosen = settings.model_copy(update={"llm": model.server.spec()})
        checked = api.verify(claim, ticker="TRNW", as_of="2025-05-14", settings=chosen)
        return checked.facts[0]

    return run


@pytest.fixture
def undecided(monkeypatch):
    """As if the local engine had left every figure undecided, however good that becomes."""
    monkeypatch.setattr(
        FactChecker, "check_all", lambda self, facts: [self.check_as(f, None) for f in facts]
    )


@pytest.mark.parametrize(
    ("claim", "name", "more", "value"),
    [
        ("The haul was $703.9m in 2024.", "gross profit", {}, "$703.9 million"),
        ("The haul was $628.1m back then.", "gross profit", {"period": "FY2023"}, "$628.1"),
        ("The haul grew 12.1% in 2024.", "gross profit", {"measure": "growth"}, "+12.1%"),
        ("The haul was 38.2% in 2024.", "gross profit", {"over": "net sales"}, "38.2%"),
        ("The haul was $611m in 2024.", "inventories + accounts receivable", {}, "$611"),
        ("That side swelled by 7.48%.", "Services net sales", {"measure": "growth"}, "+7.5%"),
    ],
)
def test_the_models_reading_settles_an_undecided_figure(
    verify, model, undecided, claim, name, more, value
):
    model.reads(name, **more)
    fact = verify(claim)
    assert (fact.verification_status, fact.confidence_impact) == ("verified", "none")
    assert fact.evidence[0].value.startswith(value)
    assert fact.notes[0].startswith(f"openai:scripted read this as “{name}")


def test_the_model_is_shown_no_filed_value_and_no_verdict(verify, model):
    model.reads("share repurchases")
    verify(WRONG)
    assert model.asked["lines"][0]["lines"]
    shown = json.dumps([model.asked["frames"], model.asked["lines"]])
    assert [word for word in ("96", "contradict") if word in shown] == []


@pytest.mark.parametrize(
    ("claim", "more"),
    [
        pytest.param("The haul was $628.1m in 2024.", {"period": "FY2023"}, id="period"),
        pytest.param("The haul was €703.9m in 2024.", {}, id="currency"),
        pytest.param("The Services haul was $703.9m in 2024.", {}, id="segment"),
        pytest.param("The haul in Europe was $703.9m in 2024.", {}, id="place"),
        pytest.param("The adjusted haul was $703.9m in 2024.", {}, id="basis"),
        pytest.param("Backlog was $703.9m in 2024.", {}, id="metric"),
        pytest.param("Operating income was $703.9m in 2024.", {}, id="another line"),
        pytest.param("The haul fell 12.1%.", {"measure": "growth", "direction": "up"}, id="sign"),
    ],
)
def test_no_reading_confirms_a_figure_against_the_authors_own_words(
    verify, model, undecided, claim, more
):
    model.reads("gross profit", "Gross profit", **more)
    fact = verify(claim)
    assert model.asked["frames"]
    assert fact.verification_status != "verified"


@pytest.mark.parametrize(("sure", "status"), [(True, "contradicted"), (False, "unverifiable")])
def test_an_undecided_figure_is_accused_only_if_the_model_is_sure(
    verify, model, undecided, sure, status
):
    model.reads("gross profit", sure=sure)
    fact = verify("The haul was $628.1m in 2024.")
    assert (fact.verification_status, fact.evidence[0].value) == (status, "$703.9 million")


def test_an_accusation_stands_if_the_model_names_the_same_line_or_says_nothing(verify, model):
    assert verify(WRONG).verification_status == "contradicted"
    model.reads("share repurchases")
    assert verify(f"{WRONG} So it did.").verification_status == "contradicted"


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ({"sure": False}, "ambiguous"),
        ({"line": "No such line"}, "ambiguous"),
        ({"kind": "forecast"}, "forecast"),
        ({"kind": "other_company"}, "other_company"),
        ({"kind": "other_company", "sure": False}, "ambiguous"),
    ],
)
def test_the_models_doubt_withdraws_an_accusation_and_the_reader_is_told(
    verify, model, said, reason
):
    model.reads("share repurchases", **said)
    fact = verify(WRONG)
    assert (fact.unverifiable_reason, fact.filed_value) == (reason, None)
    assert "had called it contradicted (filed: $96" in fact.notes[1]
    assert {each.role for each in fact.evidence} == {"candidate"}


def test_an_accusation_is_never_turned_into_a_confirmation(check, model):
    note = "## FY2024\n\nNet sales were $1,842.6m. Gross profit was $628.1m."
    assert [fact.stated for fact in check(note, llm=None).contradicted] == ["$628.1m"]
    model.reads("gross profit", period="FY2023")
    assert check(note).claims.facts[1].verification_status == "unverifiable"


def test_the_model_is_not_asked_about_a_firm_confirmation_or_a_stated_forecast(verify, model):
    verify("Net sales were $1,842.6m in 2024. We expect a haul of $703.9m in 2026.")
    assert model.server.requests == []


@pytest.mark.parametrize("line", [0, -1, 99])
def test_a_line_that_was_not_offered_is_ignored(verify, model, undecided, line):
    model.reads("gross profit")
    model.replies["lines"] = {"figures": [{"figure": 1, "line": line, "sure": True}]}
    assert verify("The haul was $703.9m in 2024.").verification_status == "unverifiable"


def test_the_model_reads_a_figure_with_the_sentences_that_lead_to_it(check, model, undecided):
    check("Now to the other side of the house.\n\nIt had a good year. The haul was $703.9m.")
    text = " ".join(model.asked["frames"][0]["text"])
    assert "other side of the house. It had a good year. The haul was ⟦1⟧$703.9m." in text


def test_an_undated_quarter_is_checked_as_undated(model, settings, undecided, monkeypatch):
    older = "moatcheck.pipeline.check_facts.doubts.when._may_be_older"
    monkeypatch.setattr(older, lambda accusation: accusation.frame.undated)
    model.reads("gross profit")
    chosen = settings.model_copy(update={"llm": model.server.spec()})
    statuses = [
        api.verify("The haul was $628.1m.", ticker="TRNW", as_of=day, settings=chosen)
        .facts[0]
        .verification_status
        for day in ("2025-05-14", None)
    ]
    assert statuses == ["contradicted", "unverifiable"]
