"""The pages over finished checks, without a browser."""

import shutil

import lxml.html
import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.schemas.trace import NODES
from moatcheck.service import api, jobs
from moatcheck.service.checking import DEMO
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.service.results import drafts
from moatcheck.service.results.stored import StoredResult, get_result
from moatcheck.service.web.pages import checks
from moatcheck.settings import Settings

FIRST = (DEMO / "report.md").read_text("utf-8").replace("| 1,843 |", "| 1,483 |")
FIRST = FIRST.replace("$171 million", "$117 million").replace("| 4.12 |", "| 4.21 |")
SECOND = (
    FIRST.replace("$69 million", "$96 million")
    .replace("14.2%", "12.4%")
    .replace(" Free cash flow was $117 million.", "")
    .replace("| 1,483 |", "| 1,843 |")
)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("checked"))
    for id, text in {"first": FIRST, "second": SECOND}.items():
        report = api.Upload(f"{id}.md", text.encode())
        api.check(report, filings=[DEMO / "10-K.htm"], run_id=id, settings=settings)
    return settings.home


@pytest.fixture
def visitor(workspace, home, visit):
    """On its own copy of a workspace that has two drafts checked."""
    shutil.copytree(workspace, home)
    return visit()


def texts(reply, path):
    found = lxml.html.fromstring(reply.text).xpath(path)
    return [" ".join(each.text_content().split()) for each in found]


def claim_stating(figure, run="first"):
    return next(fact.id for fact in api.get_run(run).claims.facts if fact.stated == figure)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_claim_is_marked_once_and_opens(visitor, language):
    visitor.headers["Accept-Language"] = language
    ids = [claim.id for claim in api.get_run("first").claims.claims]
    page = lxml.html.fromstring(visitor.get("/checks/first").text)
    assert sorted(map(int, page.xpath("//article//a/@data-opens"))) == ids
    assert {visitor.get(f"/checks/first/claims/{id}").status_code for id in ids} == {200}


def test_the_marks_add_nothing_to_the_reports_own_words(visitor):
    written = next(line for line in FIRST.splitlines() if line.startswith("**Branch density"))
    assert written.replace("**", "") in texts(visitor.get("/checks/first"), "//article/p")


def test_a_derived_figure_shows_its_arithmetic_and_each_cell_that_went_into_it(visitor):
    panel = visitor.get(f"/checks/first/claims/{claim_stating('7.8%')}")
    assert "6.3%" in texts(panel, "//code")[0]
    assert texts(panel, "//td/mark[@class='decides']") == ["356,300", "22,400"]
    assert texts(panel, "//td/mark[@class='explains']") == ["331,500", "25,900"]


def test_evidence_is_still_quoted_once_its_filing_is_removed(visitor):
    (filing,) = api.list_filings()
    assert "No filing has been added" in visitor.submit(f"/filings/TRNW/{filing.id}/remove").text
    panel = visitor.get(f"/checks/first/claims/{claim_stating('7.8%')}")
    assert "22,400" in texts(panel, "//figure//mark")
    assert visitor.get(f"/filings/{filing.id}").status_code == 404


def test_a_second_draft_shows_what_was_fixed_and_what_is_new(visitor):
    page = visitor.get("/checks/second/changes")
    outcomes = ("new", "remaining", "fixed", "removed")
    assert {name: texts(page, f"//section[@id='{name}']//mark") for name in outcomes} == {
        "new": ["14.2%", "12.4%"],
        "remaining": ["4.21", "4.21", "7.8%", "7.8%"],
        "fixed": ["$69 million", "$96 million", "1,483", "1,843"],
        "removed": ["$117 million"],
    }
    assert "Fixed 2" in texts(visitor.get("/checks/second"), "//p[@class='draft']")[0]
    assert "first check" in visitor.get("/checks/first/changes").text


def test_an_error_that_a_reviewer_overruled_is_not_called_fixed(visitor):
    answer = {"claim": claim_stating("7.8%"), "verdict": "verified", "reviewer": "Desk"}
    visitor.submit("/checks/first/feedback", approve="yes", **answer)
    api.check(api.Upload("first.md", FIRST.encode()), run_id="third")
    page = visitor.get("/checks/third/changes?since=first")
    assert texts(page, "//section[@id='rejudged']//mark") == ["7.8%", "7.8%"]
    assert texts(page, "//section[@id='fixed']") == []


WRONG = "Operating income was $226 million in 2024."


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        (WRONG, "In 2024, operating income came to $226m.", "remaining"),
        (WRONG, "Management is proud of the $226 million that the machine threw off.", "kept"),
        (WRONG, "The dividend is safe.", "removed"),
        (
            "Net sales were $1,843 million in 2023.",
            "Net sales were $1,843 million in 2024.",
            "fixed",
        ),
        ("Gross margin was 14.2% in 2024.", "Operating margin was 14.2% in 2024.", "fixed"),
    ],
)
def test_an_error_is_followed_through_a_rewording(visitor, first, second, outcome):
    for id, text in {"was": first, "now": second}.items():
        api.check(
            api.Upload("note.md", f"14 May 2025\n\n{text}".encode()), ticker="TRNW", run_id=id
        )
    page = lxml.html.fromstring(visitor.get("/checks/now/changes?since=was").text)
    assert page.xpath("//section/@id") == [outcome]


def test_a_wrong_number_that_is_no_longer_read_as_a_claim_is_not_called_removed(visitor):
    first, second = (get_result(id, Settings()) for id in ("first", "second"))
    read = [claim for claim in second.claims.facts if claim.stated != "7.8%"]
    blind = StoredResult(second.run, second.claims.model_copy(update={"claims": read}))
    errors = drafts.compare(first, blind, Settings()).errors
    assert [(old.stated, new) for old, new in errors["kept"]] == [("7.8%", None)]


@pytest.mark.parametrize(
    ("text", "ticker", "queued"),
    [
        ("# Second thoughts\n" + FIRST.partition("\n")[2], "TRNW", True),
        ("# Tarnwick Supply, rewritten\n\nAll new.", "TRNW", True),
        ("# Orchard (ORCH)\n" + FIRST.partition("\n")[2], "TRNW", False),
        ("# Thoughts on Orchard\n\nUnlike Tarnwick Supply, it sells fruit.", "trnw", False),
        ("# Thoughts on Orchard\n\nIt sells fruit.", "ORCH", True),
    ],
    ids=["same words", "same name", "another ticker", "only mentioned", "ticker changed"],
)
def test_a_new_draft_must_be_on_the_same_company(visitor, text, ticker, queued):
    page = visitor.submit("/checks", {"report": ("new.md", text)}, draft="first", ticker=ticker)
    assert ("Waiting for a worker" in page.text) == queued
    assert ("does not look like a draft" in page.text) != queued


def test_a_figures_panel_says_how_it_was_decided(visitor):
    panel = visitor.get(f"/checks/first/claims/{claim_stating('312')}")
    (why,) = texts(panel, "//details[@class='explanation']")
    assert all(part in why for part in ("a probability of", "Period", "312 (agrees)"))


def test_a_sentence_that_decides_is_marked_in_its_filing(visitor):
    panel = visitor.get(f"/checks/first/claims/{claim_stating('312')}")
    link = lxml.html.fromstring(panel.text).xpath("//figcaption/a/@href")[0]
    (marked,) = texts(visitor.get(link), "//mark[@id='marked']")
    assert "312" in marked


def test_approving_what_a_page_showed_as_pending_leaves_later_decisions_alone(visitor):
    one, other = (claim.id for claim in api.get_run("first").claims.advantages[:2])
    for claim in (one, other):
        visitor.submit("/checks/first/feedback", claim=claim, score=90, reviewer="Desk")
    (shown,) = lxml.html.fromstring(visitor.get("/feedback").text).xpath("//*[@name='pending']")
    visitor.submit("/checks/first/feedback", claim=one, score=30, reviewer="PM", approve="yes")
    api.revoke_feedback([2], by="PM")
    page = visitor.submit("/feedback/decide", pending=shown.get("value"), reviewer="Desk")
    assert [entry.status for entry in api.list_feedback()] == ["pending", "revoked", "approved"]
    assert texts(page, "//span[contains(@class, 'standing')]") == ["In force", "Replaced by 3"]

    for query, numbers in {
        "status=in_force": [3],
        "status=pending": [],
        "by=Desk&ticker=TRNW": [2, 1],
        "ticker=NONE": [],
        "q=BRANCH+density&by=Desk": [1],
        "about=1": [3, 1],
    }.items():
        listed = texts(visitor.get(f"/feedback?{query}"), "//li//a[contains(@href, 'about')]")
        assert listed == [f"Feedback {number}" for number in numbers], query


def test_another_note_on_the_company_is_not_taken_for_a_draft(visitor, note):
    text = note().replace(b"Net sales grew", b"Revenue was up by")
    api.check(api.Upload("first.md", text), run_id="other")
    assert "No earlier check looks like" in visitor.get("/checks/other/changes").text


def test_each_nodes_input_output_and_time_can_be_read(visitor):
    page = visitor.get("/checks/first/steps")
    assert texts(page, "//section//code") == list(NODES)
    assert "first.md" in texts(page, "//pre")[0]
    assert visitor.get("/checks/first/steps/check_facts").json()["output"]["ticker"] == "TRNW"


def test_the_results_and_the_original_download(visitor):
    links = lxml.html.fromstring(visitor.get("/checks/first").text).xpath("//a[@download]/@href")
    html, markdown, claims, original = (visitor.get(link) for link in links)
    stored = api.get_run("first").report
    assert (html.text, markdown.text, original.text) == (stored.html, stored.markdown, FIRST)
    assert claims.json()["run"]["id"] == "first"


def test_the_table_across_tickers_has_each_ones_latest_check(visitor, note, rival_filing):
    text = note().replace(b"Tarnwick Supply (TRNW)", b"Corvane")
    api.check(api.Upload("=rival.md", text), filings=[rival_filing])
    by_name, by_errors = (
        [cell.split()[0] for cell in texts(visitor.get(f"/coverage{query}"), "//td[1]")]
        for query in ("", "?sort=contradicted")
    )
    assert (by_name[1], by_errors) == ("TRNW", by_name[::-1])
    table = visitor.get("/coverage/comparison.csv").text
    assert "second.md" in table and "first.md" not in table and "'=rival.md" in table


def test_history_turns_its_pages(visitor, monkeypatch):
    monkeypatch.setattr(checks, "PER_PAGE", 1)
    names = [texts(visitor.get(f"/checks?page={n}"), "//li//a") for n in (1, 2, 3)]
    assert names == [["second.md"], ["first.md"], []]


@pytest.mark.parametrize(
    ("address", "path", "found"),
    [
        ("/knowledge?base=rules&q=plan+strategy+management", "//article//h2", "Rule 8"),
        ("/knowledge?q=rule+9", "//article[1]//h2", "Rule 9"),
        ("/knowledge?q=ルール１２", "//article[1]//h2", "Rule 12"),
        ("/knowledge?q=are+the+facts+right", "//article[1]//h2", "Rule 9"),
        ("/knowledge?base=patterns&q=pattern+iv", "//article[1]/h2", "Pattern IV"),
        ("/knowledge?base=patterns", "//article/h2", "Pattern IV"),
        ("/knowledge?base=examples&q=auto+parts", "//article[1]/h2", "ORLY"),
        ("/filings?ticker=TRNW&q=how+many+branches", "//article/p", "312"),
    ],
)
def test_the_four_knowledge_bases_can_be_browsed_and_searched(visitor, address, path, found):
    assert found in " ".join(texts(visitor.get(address), path)[:12])


def test_an_imported_form_is_approved_revoked_and_plotted(visitor):
    advantage = api.get_run("first").claims.advantages[0]
    form = f"run,claim,score\nfirst,{advantage.id},30\nfirst,999,30\n"
    page = visitor.submit("/feedback/import", {"file": ("form.csv", form)}, reviewer="Desk")
    assert "New answers: 1." in page.text and "no claim #999" in page.text
    assert visitor.submit("/feedback/decide", approve="1").status_code == 400
    assert "agreement.svg" not in visitor.get("/feedback/learning").text

    assert (
        "Approved by 山田" in visitor.submit("/feedback/decide", approve="1", reviewer="山田").text
    )
    assert "agreement.svg" in visitor.get("/feedback/learning").text
    assert "<polyline" in visitor.get("/feedback/agreement.svg").text
    visitor.submit("/feedback/decide", revoke="1", reviewer="山田")
    assert [entry.status for entry in api.list_feedback()] == ["revoked"]


def test_a_theme_is_confirmed_and_removed(visitor):
    advantage = api.get_run("first").claims.advantages[0]
    text = f"## Competitive advantages\n\n{advantage.source.quote}".encode()
    for number, ticker in enumerate(("AAA", "BBB", "CCC", "DDD", "EEE", "FFF")):
        page = (DEMO / "10-K.htm").read_text("utf-8").replace("TRNW", ticker)
        filing = api.Upload("10-K.htm", page.replace("9999901", f"999991{number}").encode())
        claims = api.check(api.Upload("note.md", text), ticker=ticker, filings=[filing]).claims
        answer = {"claim": claims.advantages[0].id, "score": 70, "reviewer": "Desk"}
        visitor.submit(f"/checks/{claims.run.id}/feedback", approve="yes", **answer)

    def key():
        return lxml.html.fromstring(visitor.get("/feedback/learning").text).xpath(
            "//button[@name='confirm']/@value"
        )[0]

    shown = key()
    api.revoke_feedback([1], by="Head")
    assert "out of date" in visitor.submit("/feedback/themes", confirm=shown, name="Late").text
    page = visitor.submit("/feedback/themes", confirm=key(), name="Local density")
    assert texts(page, "//h3") == ["70 Local density Confirmed"]
    visitor.submit("/feedback/themes", remove="Local density")
    assert api.feedback_themes().categories == []


def rule_form(visitor, **changes):
    page = lxml.html.fromstring(visitor.get("/knowledge/rules/rule_11").text)
    return dict(page.xpath("//form[@class='rule']")[0].form_values()) | changes


def test_trying_a_rule_stores_nothing_and_saving_it_changes_only_that_rule(visitor, stored):
    before, rules = stored(), current_rulebook(Settings()).rules
    form = rule_form(visitor, **{"points.0": "３０", "title.ja": "市場との適合"})
    assert "would move" in visitor.submit("/knowledge/rules/rule_11", **form).text
    assert stored() == before
    visitor.submit("/knowledge/rules/rule_11", **form, save="yes", reviewer="PM")
    expected = [rule.model_dump() for rule in rules]
    expected[10]["tests"][0]["points"], expected[10]["title"]["ja"] = 30, "市場との適合"
    assert [rule.model_dump() for rule in current_rulebook(Settings()).rules] == expected

    late = form | {"points.0": "10", "save": "yes", "reviewer": "Desk"}
    assert "Someone changed this rule" in visitor.submit("/knowledge/rules/rule_11", **late).text


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "Nothing in the rule"),
        ({"points.0": "200"}, "“Points” takes"),
        ({"ceiling.0": "high"}, "“At most” takes"),
        ({"title.en": " ", "title.ja": ""}, "Fill in “Title”"),
    ],
)
def test_a_bad_edit_of_a_rule_names_its_field(visit, changes, said):
    visitor = visit()
    form = rule_form(visitor, save="yes", reviewer="PM", **changes)
    assert said in visitor.submit("/knowledge/rules/rule_11", **form).text
    assert current_rulebook(Settings()).version == starter_rulebook().version


def test_feedback_on_the_whole_report_is_kept(visitor):
    best = api.get_run("first").claims.advantages[0].id
    page = visitor.submit("/checks/first/feedback", fit="partly", best=best, reviewer="Desk")
    assert "The report as a whole" in page.text
    assert f"Best claim #{best}" in visitor.get("/checks/first/feedback").text


@pytest.mark.parametrize(
    ("report", "fields", "status", "message"),
    [
        (None, {}, 400, "Choose one report"),
        (("note.md", b""), {}, 415, "note.md"),
        (("note.md", b"Sales rose."), {"as_of": "soon"}, 400, "“As of”"),
    ],
)
def test_a_bad_upload_says_why_and_keeps_what_was_typed(visit, report, fields, status, message):
    page = visit().submit("/checks", report and {"report": report}, ticker="TRNW", **fields)
    assert (page.status_code, jobs.list_jobs()) == (status, [])
    assert message in texts(page, "//p[@role='alert']")[0] and 'value="TRNW"' in page.text


def test_a_queued_check_can_be_stopped(visit):
    visitor = visit()
    page = visitor.submit("/demo")
    assert "Waiting for a worker" in page.text
    assert "The check was stopped." in visitor.submit(f"{page.url.path}/stop").text
    assert "No node has run." in visitor.get(f"{page.url.path}/steps").text


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/checks/none", 404),
        ("/checks/first/claims/999", 404),
        ("/checks/first/changes?since=none", 404),
        ("/checks?page=0", 400),
        ("/knowledge?base=none", 404),
        ("/filings?ticker=NONE&q=sales", 400),
        ("/static/1/rendering.py", 404),
    ],
)
def test_a_bad_address_gets_a_page_that_says_why(visitor, address, status):
    page = visitor.get(address)
    assert page.status_code == status and texts(page, "//p[@role='alert']")[0]


def test_a_forecast_opens_with_what_was_later_filed(visit):
    note = "# Tarnwick Supply (TRNW)\n\n## 2024/3/1\n\nWe expect net sales of $2.5bn in 2024."
    result = api.check(api.Upload("note.md", note.encode()), filings=[DEMO / "10-K.htm"])
    (forecast,) = result.claims.facts
    assert [each.role for each in forecast.evidence] == ["outcome"]
    visitor = visit()
    page = visitor.get(f"/checks/{result.run.id}")
    assert texts(page, "//table//mark[@class='outcome']")
    (link,) = lxml.html.fromstring(page.text).xpath("//figcaption/a[contains(@href, 'mark')]/@href")
    assert texts(visitor.get(link), "//mark[@id='marked']")
