"""The pages in real Chromium, against a service on a loopback port of its own."""

import os
import re
import shutil
import socket
import threading
from dataclasses import dataclass

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from moatcheck.service import api
from moatcheck.service.checking import DEMO
from moatcheck.service.jobs.attempt import Attempt
from moatcheck.service.web import create_app
from moatcheck.settings import Settings

KEY = "a-key-for-the-tests"
# Only against a hang.
PATIENCE_MS = 300_000
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MARKUP = "<img src=x onerror=document.title=1337>"


@dataclass
class Service:
    address: str
    settings: Settings


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """With a key and a worker, and the demo checked as the run `demo`."""
    settings = Settings(home=tmp_path_factory.mktemp("pages"), api_key=KEY, max_upload_mb=1)
    api.check(DEMO / "report.md", filings=[DEMO / "10-K.htm"], run_id="demo", settings=settings)
    server = uvicorn.Server(uvicorn.Config(create_app(settings), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield Service(f"http://127.0.0.1:{listener.getsockname()[1]}", settings)
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def browser(service):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def open_page(browser, service):
    """Logs in on the way. A test fails if a script breaks, or anything is asked of another site."""
    faults = []

    def note_request(request):
        if not request.url.startswith((service.address, "data:")):
            faults.append(request.url)

    def start(path, **options):
        page = browser.new_context(base_url=service.address, **options).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", note_request)
        page.goto(path)
        page.fill("[name=key]", KEY)
        page.keyboard.press("Enter")
        page.wait_for_url(service.address + path)
        return page

    yield start
    for context in browser.contexts:
        context.close()
    assert faults == []


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_from_upload_to_a_filings_cell_to_feedback_that_the_next_check_shows(
    open_page, monkeypatch
):
    seen, note = threading.Event(), Attempt._on_progress

    def wait_in_the_third_node(attempt, progress):
        note(attempt, progress)
        if progress.trace and progress.trace.node == "check_facts":
            seen.wait(PATIENCE_MS / 1000)

    monkeypatch.setattr(Attempt, "_on_progress", wait_in_the_third_node)
    page = open_page("/")
    page.get_by_label("Analyst report").set_input_files(DEMO / "report.md")
    page.get_by_label("Filings").set_input_files(DEMO / "10-K.htm")
    page.get_by_role("button", name="Check report").click()
    states = ["succeeded"] * 2 + ["running"] + ["waiting"] * 3
    expect(page.locator(".node")).to_have_class([f"node {state}" for state in states])
    seen.set()

    panel = page.get_by_role("complementary", name="Evidence")
    page.get_by_role("link", name="7.8%: Contradicted").click()
    expect(panel.locator("td mark.decides")).to_have_text(["356,300", "22,400"])
    expect(panel).to_contain_text("FY2023")
    # The marked cell really stands under its year.
    year, cell = (
        panel.locator(selector).first.bounding_box()
        for selector in ("th:text-is('2024')", "td:has(mark.decides)")
    )
    assert (cell["x"], cell["width"]) == (year["x"], year["width"])

    panel.get_by_text("Correct this verdict").click()
    panel.get_by_label("Verified", exact=True).check()
    panel.get_by_label("Reviewer").fill("Growth desk")
    panel.get_by_role("button", name="Save and approve").click()
    expect(panel.locator(".status")).to_have_text("Approved")

    page.get_by_role("link", name="Advantage: Branch density").click()
    panel.get_by_label("30", exact=True).check()
    panel.get_by_label("Your answer").fill("Nothing shows a cost gap.")
    panel.get_by_role("button", name="Save", exact=True).click()
    expect(panel.locator(".status")).to_have_text("Pending")
    panel.get_by_role("button", name="Approve", exact=True).click()
    expect(panel.locator(".status")).to_have_text("Approved")

    page.get_by_role("button", name="Check again").click()
    page.get_by_role("link", name="Advantage: Branch density (30)").click()
    expect(panel.locator(".adjustment").last).to_contain_text("Nothing shows a cost gap.")
    expect(page.get_by_role("link", name="7.8%: Verified")).to_be_visible()
    expect(panel.locator(".entry .standing")).to_have_text("In force")
    panel.locator(".adjustment").get_by_role("link").click()
    expect(page.locator(".entry")).to_contain_text(["Nothing shows a cost gap."])

    page.get_by_role("link", name="Feedback", exact=True).click()
    page.get_by_role("button", name="Revoke").first.click()
    expect(page.locator(".status")).to_have_text(["Revoked", "Approved"])


def test_verdicts_differ_without_colour_and_the_keyboard_moves_through_a_filter(open_page):
    page = open_page("/checks/demo")
    cues = page.locator(".figure").evaluate_all(
        """marks => marks.map(mark => [mark.dataset.kind,
            getComputedStyle(mark).textDecorationStyle,
            getComputedStyle(mark, "::after").content])"""
    )
    assert [len(set(cue)) for cue in zip(*cues, strict=True)] == [3, 3, 3]

    stated = page.locator(".versus b").first
    page.keyboard.press("2")
    expect(page.locator(".claim:not(.muted)")).to_have_text(["$69 million", "7.8%"])
    for key, figure in (("j", "7.8%"), ("ArrowRight", "$69 million"), ("k", "7.8%")):
        page.keyboard.press(key)
        expect(stated).to_have_text(figure)
    expect(page.locator(".stepper output")).to_have_text("2 / 2")

    # Letters typed as feedback are no shortcuts, and survive a look at another claim.
    page.keyboard.press("f")
    page.keyboard.press("3")
    page.get_by_label("Your reason").press_sequentially("jk 1")
    for key in ("Escape", "j"):
        page.keyboard.press(key)
    expect(stated).to_have_text("$69 million")
    page.keyboard.press("k")
    expect(page.get_by_label("Your reason")).to_have_value("jk 1")
    expect(page.locator(".panel [value=unverifiable]")).to_be_checked()

    page.reload()
    expect(stated).to_have_text("7.8%")
    page.get_by_role("link", name="Open in the filing").first.click()
    expect(page.locator("td mark.decides")).to_have_text(["356,300", "22,400"])
    expect(page.locator(":target")).to_have_text(re.compile("^(356,300|22,400)$"))
    expect(page.locator(":target")).to_be_in_viewport()


def test_a_failure_keeps_what_was_typed_and_never_leaves_another_claims_evidence(open_page):
    page = open_page("/checks/demo")
    page.keyboard.press("f")
    page.keyboard.press("2")
    page.get_by_label("Your reason").fill("It is right.")
    page.get_by_label("Reviewer").fill(" ")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".answers .problem")).to_contain_text("Give your name")
    expect(page.get_by_label("Your reason")).to_have_value("It is right.")

    page.get_by_label("Reviewer").fill("Growth desk")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_label("Your reason")).to_be_empty()
    page.get_by_label("Your reason").fill("On second thou")
    page.get_by_role("button", name="Decline").click()
    expect(page.locator(".panel .status")).to_have_text("Revoked")
    expect(page.get_by_label("Your reason")).to_have_value("On second thou")

    page.context.set_offline(True)
    page.get_by_role("link", name="7.8%: Contradicted").click()
    expect(page.locator(".evidence > .problem")).to_contain_text("cannot be reached")
    expect(page.locator(".panel")).to_be_empty()


def chosen_files(page):
    inputs = page.locator("[type=file]")
    return inputs.evaluate_all("all => all.map(input => [...input.files].map(file => file.name))")


def test_a_refused_upload_and_a_failed_check_say_why_and_keep_the_form(open_page):
    page = open_page("/", locale="ja")
    report, filings = page.locator("[name=report]"), page.locator("[name=filings]")
    submit, problem = page.get_by_role("button", name="検証を開始"), page.get_by_role("alert")
    for name in ("q1.htm", "q2.htm", "q3.htm"):
        filings.set_input_files(file(name, f"Sales in {name}"))
    page.get_by_role("button", name="削除: q2.htm").click()
    page.select_option("[name=language]", "en")
    page.fill("[name=as_of]", "2025-03-31")

    for name, text, said in (
        ("long.md", "x" * 1_100_000, "上限の1 MB"),
        ("empty.md", "", "empty.md は空です"),
        ("cut.pdf", "%PDF-1.7\n1 0 obj", "cut.pdf は破損"),
    ):
        report.set_input_files(file(name, text))
        submit.click()
        expect(problem).to_contain_text(said)
    expect(page.get_by_role("status").first).to_have_text("検証に失敗しました。")
    failed = page.url

    page.get_by_role("link", name="新しく検証する").click()
    assert chosen_files(page) == [["cut.pdf"], ["q1.htm", "q3.htm"]]
    expect(page.locator("[name=as_of]")).to_have_value("2025-03-31")
    # Opened afresh, the page has no files to offer, but the rest was kept with the job.
    page.goto(failed)
    page.get_by_role("link", name="新しく検証する").click()
    expect(page.locator("[name=language]")).to_have_value("en")
    expect(page.locator("[name=as_of]")).to_have_value("2025-03-31")


def test_another_companys_note_is_taken_as_a_new_draft_only_on_insisting(open_page):
    page = open_page("/checks/demo")
    page.get_by_role("link", name="Upload a new draft").click()
    note = file("thoughts.md", "# A week with Orchard's filings\n\nNet sales grew 2% in 2024.")
    page.locator("[name=report]").set_input_files(note)
    page.get_by_role("button", name="Check report").click()
    expect(page.locator(".upload .problem")).to_contain_text("does not look like a draft")
    page.get_by_label("It is on TRNW").check()
    page.get_by_role("button", name="Check report").click()
    expect(page.locator(".paper")).to_contain_text("Orchard")
    page.go_back()
    expect(page.get_by_role("heading", name="Check a report")).to_be_visible()


def test_a_second_tab_logs_in_and_out(open_page):
    first = open_page("/checks")
    second, third = first.context.new_page(), first.context.new_page()
    first.get_by_role("button", name="Log out").click()
    first.wait_for_url("**/login")
    second.goto("/login")
    for tab in (first, second):
        tab.fill("[name=key]", KEY)
        tab.keyboard.press("Enter")
        expect(tab.get_by_role("heading", name="Check a report")).to_be_visible()
    first.get_by_role("button", name="Log out").click()
    first.wait_for_url("**/login")
    assert "/login" in third.goto("/checks/demo").url


@pytest.mark.parametrize("width", [1280, 360])
def test_a_filter_goes_to_its_first_claim_and_holds_after_back(open_page, width):
    page = open_page("/checks/demo", viewport={"width": width, "height": 500})
    first, second = (page.locator(".figure.contradicted").nth(n) for n in (0, 1))
    expect(first).not_to_be_in_viewport()
    page.get_by_role("radio", name="Contradicted 2").click()
    expect(first).to_be_in_viewport()
    expect(page.locator(".stepper output")).to_have_text("1 / 2")

    page.get_by_role("button", name="Next claim").focus()
    for mark in (second, first):
        page.keyboard.press("Enter")
        expect(mark).to_have_attribute("aria-current", "true")
    expect(page.get_by_role("button", name="Next claim")).to_be_focused()

    page.goto("/checks")
    page.go_back()
    expect(page.get_by_role("radio", name="Contradicted 2")).to_be_checked()
    expect(page.locator(".claim:not(.muted)")).to_have_count(2)


def test_errors_are_listed_esc_closes_the_menu_and_times_are_local(open_page, service):
    api.check(DEMO / "report.md", run_id="later", settings=service.settings)
    page = open_page("/checks/demo", timezone_id="Asia/Tokyo")
    expect(page.locator(".errors del")).to_have_text(["$69 million", "7.8%"])
    expect(page.locator(".errors ins")).to_contain_text(["$96", "6.3%"])
    page.locator(".errors a").last.click()
    expect(page.locator(".versus b").first).to_have_text("7.8%")

    page.get_by_text("Download", exact=True).click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="claims.json")).to_be_hidden()

    shown = page.locator(".masthead time").inner_text()
    page.goto("/checks/later/changes")
    # The same hour and minute as in the heading, and then its seconds.
    expect(page.locator("option[value=demo]")).to_contain_text(shown.rsplit(None, 1)[0] + ":")


def test_a_table_of_long_cells_reads_as_text(open_page, service):
    entry = (
        "4/8/25<br>&lt;Summary&gt; <u>Net sales</u> grew 10.3% in 2024. " + "It went well. " * 40
    )
    note = f"| ESG | <u>Moat</u> | CAGR |\n|---|---|---|\n| {entry} | {entry} | {entry} |\n"
    upload = api.Upload("wide.md", note.encode())
    api.check(upload, ticker="TRNW", run_id="wide", settings=service.settings)
    page = open_page("/checks/wide", viewport={"width": 360, "height": 740})
    paper = page.locator(".paper")
    expect(paper.locator("h4")).to_have_text(["ESG", "Moat", "CAGR"])
    expect(paper).to_contain_text("<Summary> Net sales grew 10.3%")
    assert not re.search("<u>|&lt;", page.locator("main").text_content())
    assert paper.evaluate("e => [e, ...e.children].every(e => e.scrollWidth <= e.clientWidth)")


def test_a_rule_is_read_edited_tried_and_saved(open_page, service):
    before = api.check(DEMO / "report.md", settings=service.settings).claims
    page = open_page("/knowledge")
    expect(page.locator("#rule_1 .effect")).to_contain_text(["−20", "+10"])
    page.get_by_role("link", name="Edit: Rule 8").click()
    page.get_by_label("At most", exact=True).first.fill("10")
    page.get_by_role("button", name="See which scores would move").click()
    moved = page.locator("#trial li", has_text="TRNW").filter(has_text="Digital strategy")
    expect(moved.locator(".points")).to_have_text([str(score_of(before, "Digital")), "10"])

    page.get_by_label("Reviewer").fill("")
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.locator(".rule .problem")).to_contain_text("Give your name")
    page.get_by_label("Reviewer").fill("Growth desk")
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_role("status")).to_contain_text("Saved as")
    after = api.check(DEMO / "report.md", settings=service.settings).claims
    assert score_of(after, "Digital") == 10 != score_of(before, "Digital")
    assert after.run.rulebook_version in page.get_by_role("status").inner_text()


def score_of(claims, label):
    (claim,) = (each for each in claims.advantages if label in each.descriptive_label)
    return claim.rule_evaluation.confidence


def test_on_a_phone_in_japanese_evidence_rises_and_no_page_scrolls_sideways(open_page):
    page = open_page("/checks/demo", locale="ja", viewport={"width": 360, "height": 740})
    panel, mark = (
        page.get_by_role("complementary", name="根拠"),
        page.locator(".paper").get_by_text("7.8%"),
    )
    expect(panel).to_be_hidden()
    mark.click()
    expect(panel).to_contain_text("356,300")
    assert mark.bounding_box()["y"] < panel.bounding_box()["y"]
    page.get_by_role("link", name="閉じる").click()
    expect(panel).to_be_hidden()

    views = [f"/checks/demo{view}" for view in ("", "/scores", "/changes", "/steps")]
    lists = ("/knowledge", "/knowledge/rules/rule_7", "/filings", "/feedback")
    for path in (*views, "/", "/checks", "/coverage", *lists):
        assert page.goto(path).ok
        # Nor does anything hide in a strip that scrolls, but for a report's or a filing's table.
        strips = page.locator("html, nav:not(.pills), .toolbar, .listing")
        assert strips.evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)"), path


def test_without_scripts_a_claim_still_opens_and_takes_feedback(open_page):
    page = open_page("/checks/demo", java_script_enabled=False)
    page.get_by_role("link", name="Advantage: Digital strategy").click()
    page.get_by_label("10", exact=True).check()
    page.get_by_label("Reviewer").fill("Growth desk")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".panel .status")).to_have_text("Pending")


def test_users_text_stays_text_and_a_filings_script_never_runs(open_page, service):
    """With the pages' security policy switched off, so that escaping alone is tested."""
    as_text = MARKUP.replace("<", "&lt;")
    filing = (DEMO / "10-K.htm").read_text("utf-8").replace("TRNW", "MARK")
    filing = filing.replace("9999901", "9999903").replace("Tarnwick", f"Markup {as_text}")
    filing = filing.replace(">Total net sales<", f">Total net sales {as_text}<")
    filing = filing.replace("</body>", f"<script>document.title=1337</script>{MARKUP}</body>")
    report = (DEMO / "report.md").read_text("utf-8").replace("TRNW", "MARK")
    report = report.replace("Tarnwick", "Markup").replace(
        "dense network", f"dense {MARKUP} network"
    )
    page = open_page("/", bypass_csp=True)

    def shows_it_as_text():
        expect(page.locator("body")).to_contain_text(MARKUP)
        assert page.locator("[onerror]").count() == 0 and page.title() != "1337"

    page.get_by_label("Analyst report").set_input_files(file(f"{MARKUP}.md", report))
    page.get_by_label("Filings").set_input_files(file(f"{MARKUP}.htm", filing))
    page.get_by_role("button", name="Check report").click()
    page.get_by_role("link", name="Advantage: Branch density").click()
    page.get_by_label("50", exact=True).check()
    page.get_by_label("Your answer").fill(MARKUP)
    page.get_by_label("Reviewer").fill(f'">{MARKUP}')
    page.get_by_role("button", name="Save and approve").click()
    expect(page.locator(".entry")).to_contain_text(MARKUP)
    shows_it_as_text()

    check = re.sub(r"\?.*", "", page.url)
    (stored,) = api.list_filings("MARK", settings=service.settings)
    lists = ("/checks", "/coverage", "/feedback", "/filings", "/knowledge?base=examples")
    searches = (f'/filings?ticker=MARK&q=">{MARKUP} branches', f"/feedback?q={MARKUP}")
    for path in (check, f"{check}/scores", f"/filings/{stored.id}", *lists, *searches):
        page.goto(path)
        shows_it_as_text()
    page.goto(f"{check}/steps")
    page.get_by_text("Output", exact=True).first.click()
    expect(page.locator("[data-output] pre").first).to_contain_text(MARKUP)
    shows_it_as_text()

    # Opened directly, with no `download` attribute to help.
    with page.expect_download() as saved:
        page.evaluate("address => { location = address }", f"/filings/MARK/{stored.id}/original")
    assert saved.value.path().read_text("utf-8") == filing
    shows_it_as_text()


def test_a_batch_is_followed_to_its_end_and_one_of_its_reports_is_removed(open_page, service, note):
    page = open_page("/")
    page.get_by_role("link", name="Check several reports").click()
    reports = [file("wrong.md", note("14.9").decode()), file("nobody.md", "Sales grew 5%.")]
    page.get_by_label("Reports").set_input_files(reports)
    page.get_by_role("button", name="Check them").click()
    expect(page.get_by_role("link", name="Download all results")).to_be_visible()
    expect(page.locator(".outcome")).to_have_text(["1 contradicted", "Failed"])
    page.get_by_role("link", name="wrong.md").click()
    page.get_by_role("link", name="Remove").click()
    page.get_by_role("button", name="Remove for good").click()
    expect(page.locator("main")).to_contain_text("no longer in this workspace")
    assert "wrong.md" not in [run.report_name for run in api.list_runs(settings=service.settings)]
