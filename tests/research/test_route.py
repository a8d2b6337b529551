import json

import pytest

from moatcheck.research.route import classify
from moatcheck.research.subject import Entity, find_subjects, same_company
from moatcheck.service.cli.research_intake import interview
from moatcheck.service.options import ResearchOptions


@pytest.mark.parametrize(
    ("question", "route", "recommended"),
    [
        ("What is the sentiment on Reddit about heat pumps?", "pulse", None),
        ("What’s happening with heat pumps?", "pulse", None),
        ("NIH R01 awards on sleep", "grants", None),
        ("A PICO meta-analysis of statins", "litreview", None),
        ("A reading list on auctions", "syllabus", None),
        ("Prior art for ceramic seals", "patent", None),
        ("Dossier on Kestrel Pumps", "dossier", None),
        ("Deep read this file", "deepread", None),
        ("Research FDA approval trends", "ask", "grants"),
        ("Kestrel's patents", "ask", "patent"),
        ("Research Microsoft", "fallback", None),
        ("The buzz about this patent", "fallback", None),
        ("John's technology for immigrants, after a picosecond", "fallback", None),
        ("セラミックシールの先行技術を調べて", "patent", None),
        ("ＮＩＨの助成金", "grants", None),
        ("ケストレルの評判", "ask", "pulse"),
        ("ケストレルのデューデリジェンス", "dossier", None),
    ],
)
def test_signals_decide_the_route(question, route, recommended):
    found = classify(question)
    assert (found.route, found.recommended) == (route, recommended)


def test_a_dry_run_gives_the_classifiers_answer_and_sends_nothing(run, web, monkeypatch):
    monkeypatch.delenv("MOATCHECK_USPTO_API_KEY")
    ran = run("Prior art for ceramic seals", "--web", "--dry-run", "--json")
    shown = json.loads(ran.stdout)
    assert (shown["route"], shown["recommended"], shown["signals"]) == (
        "patent",
        None,
        ["prior art"],
    )
    assert shown["plan"]["research_objective"]["keywords"] == ["ceramic", "seals"]
    assert not web.seen
    assert not ran.out.exists()


def test_a_script_takes_the_recommended_route_and_records_it(run, home):
    ran = run("Funding for industrial pump seals", "--web")
    assert "the default is grants" in ran.stderr
    logged = json.loads((home / "research-routes.jsonl").read_text())
    assert (logged["route"], logged["decided_by"]) == ("grants", "default")


def test_an_override_is_stated_and_logged(run, folder, home):
    ran = run("Dossier on Kestrel Pumps", "--route", "fallback", "--source", folder)
    assert "as you chose; the classifier's answer was dossier" in ran.stderr
    assert json.loads((home / "research-routes.jsonl").read_text())["decided_by"] == "user"


def test_a_specialist_without_a_source_is_skipped_and_says_so(run, web, monkeypatch):
    monkeypatch.delenv("MOATCHECK_USPTO_API_KEY")
    ran = run("Prior art for a valve", "--web")
    assert (ran.json["route"]["route"], ran.json["route"]["skipped"]) == ("fallback", "patent")
    assert "uspto needs MOATCHECK_USPTO_API_KEY" in ran.brief
    assert not web.requests_to("uspto")


def test_the_intake_asks_one_question_at_a_time(monkeypatch, capsys):
    answers = iter(["Research Kestrel", "funding", 1, 9, 7, 2])
    monkeypatch.setattr("typer.prompt", lambda *_, **__: next(answers))
    question, options = interview("", ResearchOptions(), ask_format=True)
    assert question == "Research Kestrel: funding"
    assert (options.format, options.route, options.thorough) == ("md", "fallback", True)
    assert "5. Grants (recommended)" in capsys.readouterr().err


def test_the_intake_skips_what_strong_signals_settle(monkeypatch):
    monkeypatch.setattr("typer.prompt", None)
    options = ResearchOptions()
    assert interview("Prior art for seals", options, ask_format=False)[1] == options


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("What is Kestrel Pumps' market share in Europe?", ["Kestrel Pumps"]),
        ("Kestrel market share", ["Kestrel"]),
        ("Compare Kestrel with Marlow Flow", ["Kestrel", "Marlow Flow"]),
        ("Who is the CEO of Kestrel?", ["Kestrel"]),
        ("Gauge the risks to pump demand", []),
        ("How does AI change EBITDA in FY2024?", []),
        ("ケストレルのシェアは？", ["ケストレル"]),
        ("山川工業の仕入先は？", ["山川工業"]),
    ],
)
def test_the_subject_is_found_in_the_question(question, names):
    assert [subject.name for subject in find_subjects(question, [])] == names


def test_a_name_matches_whole_words_and_not_a_namesake():
    assert not Entity(name="Mind").named_in("Remind them, and never mind Minders.")
    assert Entity(name="Kestrel Pumps, Inc.").named_in("Kestrel’s margin")
    assert not Entity(name="Kestrel Pumps").named_in("Kestrel Bank's margin")


@pytest.mark.parametrize(
    ("written", "same"),
    [
        ("Kestrel's", True),
        ("kstl", True),
        ("Kestrel Corp.", True),
        ("Kestrel Bank", False),
        ("K", False),
    ],
)
def test_a_company_is_known_by_its_name_or_ticker_only(written, same):
    assert same_company(written, "KESTREL TECHNOLOGIES INC /DE/", ["KSTL"]) is same
