import pytest

from moatcheck.research.write.diagrams import convert_diagrams
from tests.scripted_model import ScriptedModel, Turn

QUESTION = "What is Kestrel Pumps' market share?"
TRUE = "Kestrel Pumps had a 34% share of the pump market [1]."


def with_model(run, folder, *script, respond=lambda _: "Nothing.", engine="quick"):
    with ScriptedModel(*script, respond=respond) as model:
        return run(QUESTION, "--source", folder / "0.md", "--engine", engine, "--llm", model.spec())


@pytest.mark.parametrize(
    "invented",
    [
        "Kestrel Pumps leads the pump market.",
        "Kestrel Pumps leads the pump market [9].",
        "Kestrel Pumps held a 43% share of the pump market [1].",
        "Kestrel Pumps held $34 billion of the pump market [1].",
        'Kestrel Pumps "dominates" the industrial pump market [1].',
        "See https://made-up.example for the Kestrel Pumps market share [1].",
        "Kestrel Pumps shares the pump market with Marlow [1].",
        "Regulators plan to break the firm up [1].",
        "```mermaid\nflowchart LR\n    click n1 call x()\n```",
    ],
)
def test_what_the_quotes_do_not_bear_out_is_dropped(run, folder, invented):
    ran = with_model(run, folder, f"{TRUE}\n\n{invented}")
    assert ran.json["prose"]["summary"] == TRUE
    assert TRUE in ran.brief


@pytest.mark.parametrize("reported", [True, False])
def test_prose_that_was_cut_off_is_continued(run, folder, reported):
    start = Turn("Kestrel Pumps had a 34% share of the", cut_off=reported)
    assert with_model(run, folder, start, "pump market [1].").json["prose"]["summary"] == TRUE


def test_a_model_is_not_asked_to_write_about_nothing(run, folder):
    with ScriptedModel(respond=lambda _: "It is 34% [1].") as model:
        ran = run("What is Zorblax's market share?", "--source", folder, "--llm", model.spec())
    assert (model.requests, ran.json["prose"]) == ([], {})


def test_a_failed_model_leaves_the_extractive_brief(run, folder):
    ran = with_model(run, folder, respond=lambda _: Turn(status=401))
    assert ran.status == 3
    assert "34% share" in ran.brief
    assert "refused the key" in ran.stderr


def test_a_models_queries_are_used_but_guardrails_overrule_its_wish_to_stop(run, folder):
    opinion = {"coverage": 0.2, "should_continue": False, "queries": ["pump tender wins"]}
    ran = with_model(run, folder, opinion, opinion, engine="coverage")
    assert [step["assessment"]["guardrails"] for step in ran.json["steps"][:2]] == [[2, 4], [4]]
    assert "pump tender wins" in [search["query"] for search in ran.json["audit"]["searches"]]


def test_a_models_diagram_reaches_the_brief_as_mermaid(run, folder):
    ran = with_model(
        run, folder, f"{TRUE}\n\n```\n[Kestrel Pumps] --> [industrial pump market]\n```"
    )
    assert 'n1["Kestrel Pumps"] --> n2["industrial pump market"]' in ran.brief


@pytest.mark.parametrize(
    ("drawn", "converted"),
    [
        (
            "+---+---+\n| A | B |\n+---+---+\n| 1 | 2 |\n+---+---+",
            "| A | B |\n|---|---|\n| 1 | 2 |",
        ),
        ("```\n┌───┐\n│ A │\n└───┘\n  ↓\n┌───┐\n│ B │\n└───┘\n```", 'TD\n    n1["A"] --> n2["B"]'),
        ("┌───┐   ┌───┐\n│ A │──>│ B │\n└───┘   └───┘", 'LR\n    n1["A"] --> n2["B"]'),
        ("A\n├── B\n│   └── C\n└── D", 'n2 --> n3["C"]\n    n1 --> n4["D"]'),
    ],
)
def test_ascii_art_becomes_a_table_or_mermaid(drawn, converted):
    assert converted in convert_diagrams(drawn)


@pytest.mark.parametrize(
    "text", ["Margins went 20% → 25%.", "| A | B |\n|---|---|\n| 1 | 2 |", "```python\na -> b\n```"]
)
def test_prose_tables_and_code_are_left_alone(text):
    assert convert_diagrams(text) == text
