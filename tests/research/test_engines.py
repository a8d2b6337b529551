import json
import threading
import zipfile

import pytest

from moatcheck.service import api
from moatcheck.service.checking import DEMO

from .conftest import ENGINES, TEXTS
from .mock_web import SERVICES, Reply

QUESTION = "What is Kestrel Pumps' market share, and what are its supplier risks?"
every_engine = pytest.mark.parametrize("engine", ENGINES)


def online(web):
    return "--web", "--allow-private", web.host


def change(monkeypatch, engine, **settings):
    monkeypatch.setenv(
        "MOATCHECK_RESEARCH_ENGINES", json.dumps({engine: {"retry_wait": 0.01, **settings}})
    )


@every_engine
@pytest.mark.parametrize("where", ["files", "web"])
def test_an_engine_quotes_the_subject_verbatim_and_nothing_else(engine, where, run, folder, web):
    sources = ("--source", folder) if where == "files" else online(web)
    ran = run(QUESTION, "--engine", engine, *sources)
    assert ran.status == 0
    assert ran.found("34% share") and ran.found("sole supplier")
    assert all(any(quote in f"{title} {text}" for title, text in TEXTS) for quote in ran.quotes)
    assert not (ran.found("Marlow") or ran.found("Kestrel Bank") or ran.found("No results"))
    assert len(ran.found("was sued")) <= 1
    assert bool(web.seen) == (where == "web")
    assert ran.json["audit"]["sources_cited"] == len(ran.json["sources"])


@every_engine
def test_with_nothing_found_the_brief_says_so(engine, run, folder):
    ran = run("What is Zorblax's market share?", "--engine", engine, "--source", folder)
    assert (ran.status, ran.quotes) == (0, [])
    assert "Nothing was found" in ran.brief


@every_engine
@pytest.mark.parametrize("fault", [Reply(status=429), Reply(b"{")], ids=["429", "malformed"])
def test_an_engine_retries_a_passing_fault(engine, fault, run, web):
    web.faults["searxng"].append(fault)
    ran = run(QUESTION, "--engine", engine, *online(web))
    assert (ran.status, ran.json["audit"]["failures"]) == (0, 0)
    assert max(search["attempts"] for search in ran.json["audit"]["searches"]) == 2


@every_engine
def test_a_web_that_never_answers_is_a_failure_and_not_an_empty_result(
    engine, run, web, monkeypatch
):
    for name, value in web.environment(interval=0, timeout=0.02).items():
        monkeypatch.setenv(name, value)
    web.broken = dict.fromkeys(SERVICES, Reply(delay=5))
    ran = run(QUESTION, "--engine", engine, "--web")
    assert (ran.status, ran.json["stopped"]) == (3, "failures")
    assert "searches or pages failed" in ran.brief


@pytest.mark.parametrize("engine", ["coverage", "cascade", "deep"])
def test_a_name_in_one_step_is_searched_in_the_next(engine, run, folder):
    ran = run(QUESTION, "--engine", engine, "--source", folder)
    [fire] = ran.found("to a fire")
    assert (fire["about"], fire["via"]) == ("Orvane Seals", ran.found("sole supplier")[0]["id"])
    assert "Orvane Seals" in ran.json["steps"][0]["key_entities"]


def test_sources_that_disagree_are_both_shown_and_the_better_tier_preferred(run, folder):
    ran = run(QUESTION, "--engine", "cascade", "--source", folder)
    [dispute] = ran.json["contradictions"]
    assert set(dispute["findings"]) == {ran.found("34%")[0]["id"], ran.found("28%")[0]["id"]}
    assert dispute["preferred"] == ran.found("34%")[0]["id"]
    assert "Sources disagree" in ran.brief


def test_a_reprint_is_quoted_once(run, folder):
    [sued] = run("Was Kestrel Pumps sued?", "--source", folder).found("was sued")
    assert len(sued["repeated_in"]) == 1


def test_not_disclosed_is_a_gap_and_no_answer(run, folder):
    ran = run("What is Kestrel Pumps' churn?", "--engine", "coverage", "--source", folder)
    assert ran.found("does not disclose")[0]["category"] == "question"
    assert ran.json["assessment"]["sections"]["question_1"] == 0
    assert len(ran.json["steps"]) == 3
    assert "No answer was found" in ran.brief


@pytest.mark.parametrize(("options", "queries"), [((), 5), (("--thorough",), 15)])
def test_quick_sends_five_queries_or_fifteen(options, queries, run, web):
    ran = run(QUESTION, "--web", *options)
    sent = {seen.query["q"] for seen in web.requests_to("searxng")}
    assert len(sent) == ran.json["audit"]["queries_sent"] == queries
    assert all(query in ran.brief and len(query) <= 100 for query in sent)


def test_quick_retries_once_after_3_s_and_stops_after_three_failures(run, web, monkeypatch):
    monkeypatch.delenv("MOATCHECK_RESEARCH_ENGINES")
    waits, paces = [], []
    monkeypatch.setattr(
        "moatcheck.research.gather.searches._Clock.sleep", lambda _, s: not waits.append(s)
    )
    monkeypatch.setattr("moatcheck.research.gather.sources.http.time.sleep", paces.append)
    web.broken["searxng"] = Reply(status=503)
    ran = run(QUESTION, "--web")
    assert (ran.status, len(web.seen), waits) == (3, 6, [3, 3, 3])
    assert any(paces)
    assert "Failures: 3 (3-consecutive-failures triggered: yes)" in ran.brief


def test_a_snippet_is_never_quoted_in_place_of_its_page(run):
    ran = run(QUESTION, "--web")
    assert ran.quotes == []
    assert "refused a loopback address; --allow-private" in ran.stderr


def test_the_users_files_still_answer_when_the_web_fails(run, web, folder):
    web.broken["searxng"] = Reply(status=500)
    ran = run(QUESTION, "--web", "--source", folder)
    assert (ran.status, ran.json["audit"]["given_up"]) == (0, ["searxng"])
    assert ran.found("34% share")


def test_words_from_the_users_files_are_not_sent_out_to_be_verified(run, web, folder):
    web.texts = []
    ran = run(QUESTION, "--engine", "deep", "--web", "--source", folder)
    assert any("Analysts" in search["query"] for search in ran.json["audit"]["searches"])
    assert not any("Analysts" in seen.query["q"] for seen in web.seen)


@pytest.mark.parametrize(("engine", "size"), [("cascade", 5), ("consensus", 3)])
def test_steps_and_roles_are_as_many_as_the_preset_says(engine, size, run, web):
    ran = run(QUESTION, "--engine", engine, *online(web))
    assert [len(step["roles"]) for step in ran.json["steps"]] == [size] * size
    assert f"{size} of {size}" in ran.stderr


@pytest.mark.parametrize(("words", "steps"), [("news|study", 5), ("news|study|reviews", 1)])
def test_a_cascade_survives_two_failed_roles_and_keeps_its_findings_after_three(
    words, steps, run, web, monkeypatch
):
    change(monkeypatch, "cascade", queries_per_step=5, failures_in_a_row=99)
    web.broken = dict.fromkeys(SERVICES[1:], Reply(status=500))
    healthy = web._searxng
    web._searxng = lambda seen: (
        Reply(status=500) if set(words.split("|")) & set(seen.query["q"].split()) else healthy(seen)
    )
    ran = run(QUESTION, "--engine", "cascade", *online(web))
    failed = [role for role in ran.json["steps"][0]["roles"] if role["error"]]
    assert (len(failed), len(ran.json["steps"])) == (words.count("|") + 1, steps)
    assert {s["attempts"] for s in ran.json["audit"]["searches"] if s["error"]} == {4}
    assert ran.found("34% share")


def test_a_step_that_times_out_keeps_what_the_other_roles_found(run, web, folder, monkeypatch):
    change(monkeypatch, "cascade", step_timeout=2, stop_at_confidence=0.01, fewest_steps=1)
    web.broken["hackernews"] = Reply(delay=60)
    ran = run(QUESTION, "--engine", "cascade", "--web", "--source", folder)
    assert ran.json["steps"][0]["roles"][-1]["error"] == "the step timed out"
    assert ran.found("34% share")


def test_confidence_ends_a_cascade_early_but_not_before_step_three(run, folder):
    ran = run(QUESTION, "--engine", "cascade", "--source", folder, "--stop-at", "0.1")
    assert (ran.json["stopped"], len(ran.json["steps"])) == ("confident", 3)


def test_deep_keeps_a_folder_that_can_be_audited_and_run_again(run, web, tmp_path):
    ran = run(QUESTION, "--engine", "deep", *online(web))
    texts = "".join(path.read_text() for path in (ran.out / "sources").iterdir())
    assert all(quote in texts for quote in ran.quotes)
    assert len(list((ran.out / "drafts").iterdir())) == len(ran.json["steps"])
    events = [
        json.loads(line)["type"] for line in (ran.out / "events.jsonl").read_text().splitlines()
    ]
    assert (events[0], events[-1], len(set(events))) == ("researchStarted", "researchCompleted", 8)
    variants = ran.json["variants"]
    assert len({str(variant["weights"]) for variant in variants}) == 15
    assert [v["score"] for v in variants if v["chosen"]] == [max(v["score"] for v in variants)]
    kept = ran.out.rename(tmp_path / "kept")
    again = run("--plan", kept / "plan.json", "--source", kept / "sources")
    assert again.found("34% share") and again.found("to a fire")


@pytest.mark.parametrize(
    ("route", "services"),
    [
        ("pulse", {"hackernews", "gdelt"}),
        ("litreview", {"crossref", "arxiv", "pubmed", "openalex"}),
        ("syllabus", {"crossref", "arxiv", "pubmed", "openalex"}),
        ("grants", {"reporter"}),
        ("patent", {"uspto"}),
        ("dossier", {"searxng"}),
    ],
)
def test_a_specialist_searches_its_own_sources(route, services, run, web):
    web.texts = [
        ("Ceramic seals for hot pumps", "We show that ceramic seals last longer in hot pumps.")
    ]
    ran = run("what is known of ceramic seals?", "--route", route, *online(web))
    assert {seen.service for seen in web.seen} - {"page"} == services
    assert ran.found("eramic seals")
    assert f"[Delegated to: research → {route}]" in ran.brief
    assert "invented-" not in ran.brief + json.dumps(ran.json) + ran.stderr


def test_deepread_sorts_a_whole_document(run, tmp_path):
    (tmp_path / "memo.txt").write_text(
        "We believe that seals will outsell valves. Seal orders rose 12% in the spring. "
        "However, one customer placed most of those orders."
    )
    ran = run("Deep read this document", "--source", tmp_path / "memo.txt")
    assert [finding["section"] for finding in ran.json["findings"]] == [
        "claims",
        "evidence",
        "limits",
    ]


def test_a_japanese_question_gets_a_japanese_brief(run, tmp_path):
    (tmp_path / "調査.md").write_bytes(
        "山川工業の2024年の市場シェアは34%だった。\n\n山川工業は部品を青葉精機から調達している。\n\n"
        "青葉精機の工場は3月に火災で停止した。\n\n海原電機の市場シェアは19%だった。".encode("cp932")
    )
    ran = run(
        "山川工業の市場シェアと仕入先は？", "--engine", "coverage", "--source", tmp_path / "調査.md"
    )
    assert ran.found("34%") and ran.found("火災") and not ran.found("19%")
    assert "## 調査結果" in ran.brief


def test_filings_are_searched_from_the_workspace_unless_a_source_is_given(run, folder):
    [added] = api.add_filings(DEMO / "10-K.htm")
    question = f"What is {added.filing.ticker}'s revenue?"
    assert {f["source"]["provider"] for f in run(question).json["findings"]} == {"filings"}
    assert run(question, "--source", folder).quotes == []


def test_docx_has_the_quotes_the_links_and_the_audit(run, folder):
    ran = run(QUESTION, "--source", folder, "--format", "docx")
    with zipfile.ZipFile(ran.out / "brief.docx") as docx:
        body, links = (
            docx.read("word/document.xml").decode(),
            docx.read("word/_rels/document.xml.rels"),
        )
    assert all(quote in body for quote in ran.quotes)
    assert "Queries sent: 15" in body
    assert ran.json["sources"][0]["url"].encode() in links


def test_an_unreadable_file_and_an_earlier_brief_are_left_out(run, folder):
    api.research(QUESTION, api.ResearchOptions(sources=folder, engine="deep"), out=folder / "old")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 cut short")
    ran = run(QUESTION, "--source", folder)
    assert "broken.pdf" in ran.stderr
    assert "/old/" not in json.dumps(ran.json["findings"])
    assert ran.found("34% share")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((QUESTION,), "nothing to search"),
        (("  ", "--web"), "question is empty"),
        (("word " * 300, "--web"), "limit is 1,000"),
        (("Write a script that sorts files", "--web"), "task rather than"),
        ((QUESTION, "--web", "--engine", "fast"), "Choose one of: quick"),
        ((QUESTION, "--web", "--route", "ask"), "Choose one of: pulse"),
        ((QUESTION, "--web", "--format", "pdf"), "Use md or docx"),
        ((QUESTION, "--web", "--llm", "gpt"), "PROVIDER:MODEL"),
        ((QUESTION, "--source", "no-such-file"), "does not exist"),
    ],
)
def test_bad_input_gets_one_line_and_nothing_is_sent(arguments, message, run, web):
    ran = run(*arguments)
    assert (ran.status, ran.stderr.count("\n"), web.seen) == (2, 1, [])
    assert message in ran.stderr


def test_an_interrupted_run_still_writes_what_it_has(run, folder, monkeypatch):
    join = threading.Thread.join

    def interrupted(thread, timeout=None):
        monkeypatch.setattr(threading.Thread, "join", join)
        join(thread, timeout)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "join", interrupted)
    ran = run(QUESTION, "--engine", "cascade", "--source", folder)
    assert (ran.status, ran.json["stopped"], len(ran.json["steps"])) == (130, "interrupted", 1)
    assert ran.found("34% share")


@pytest.mark.parametrize(
    ("question", "words"),
    [("What is 3M's debt?", "3M debt"), ("Does AT&T cover GLP-1 drugs?", "AT&T cover GLP-1 drugs")],
)
def test_a_name_with_a_digit_or_a_sign_is_searched_whole(question, words, run, web):
    run(question, "--web")
    first = web.requests_to("searxng")[0]
    assert first.query["q"] == words
    assert "text/html" in first.headers["Accept"]


def test_no_search_is_spent_on_a_word_such_as_however(run, web):
    run("Literature review on pump churn", "--web", "--thorough")
    words = {word for seen in web.requests_to("crossref") for word in seen.query["query"].split()}
    assert "limitation" in words and not words & {"however", "although", "found"}
