import io
import shutil

import openpyxl
import pytest

from moatcheck.pipeline.write_report import write_report
from moatcheck.schemas.feedback import Answer
from moatcheck.service import api

BOXES = "[ ] 10 [ ] 30 [ ] 50 [ ] 70 [ ] 90"


def imported(content, name="report.md", **options):
    data = content.encode() if isinstance(content, str) else content
    return api.import_feedback(api.Upload(name, data), **{"reviewer": "PM", **options})


def answers(result):
    assert result.skipped == []
    return [entry.answer for entry in result.added]


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize(
    "typed",
    [
        "70",
        "70%",
        "７０",
        "７０％",
        "70点",
        "0.7",
        "70/100",
        "**70**",
        "Sound",
        "\n  70",
        f"{BOXES} 70",
        f"70 {BOXES}",
        BOXES.replace("[ ] 70", "[x] 70"),
        BOXES.replace("[ ] 70", "[X ]70"),
        BOXES.replace("[ ] 70", "[ｘ] 70"),
        BOXES.replace("[ ] 70", "[✓] 70"),
        BOXES.replace("[ ] 70", "☑ 70"),
        BOXES.replace("[ ] 70", "[70] 70"),
        BOXES.replace("[ ] 70", "[x] 70").replace("[", "\\["),
        "\n- [ ] 50\n- [x] 70\n- [ ] 90",
    ],
)
def test_a_score_is_read_however_it_is_typed(form, typed):
    assert answers(imported(form.replace(BOXES, typed, 1))) == [Answer(claim=1, score=70)]


@pytest.mark.parametrize(
    "typed",
    [
        "7",
        "100",
        "-70",
        "50-70",
        "50 or 70",
        "50-70 depending on the data",
        "50〜70の間",
        "70?",
        "7/10",
        "70.5",
        "high",
        "[x] 30 [x] 70",
        "[ ] 70",
    ],
)
def test_a_doubtful_score_is_named_by_its_line_and_the_rest_is_read(form, typed):
    text = form.replace(BOXES, typed, 1).replace(BOXES, "30", 1)
    result = imported(text)
    assert [entry.answer for entry in result.added] == [Answer(claim=2, score=30)]
    (skipped,) = result.skipped
    assert skipped.startswith(f"report.md, line {line_of(text, 'Your score')}: cannot read")


def test_a_whole_form_is_read_with_who_answered(form):
    text = (
        form.replace("- Reviewer:", "- **Reviewer:** Desk A")
        .replace(BOXES, "30 - barely", 1)
        .replace("- Your answer:", "- Your answer: Rivals: all of them\nhave branches.", 1)
        .replace("- #6 (Contradicted):", "- #6 (Contradicted): Verified, on the adjusted basis")
        .replace("- #:", "- #7: wrong")
        .replace("[ ] partly", "[x] partly")
        .replace("best claim:", "best claim: #2")
        .replace("- Comment:", "- Comment: Useful.")
    )
    result = imported(text.replace("\n", "\r\n").encode("utf-16"))
    assert answers(result) == [
        Answer(claim=1, score=30, answer="Rivals: all of them have branches.", note="barely"),
        Answer(claim=6, verdict="verified", note="on the adjusted basis"),
        Answer(claim=7, verdict="contradicted"),
        Answer(fit="partly", best=2, comment="Useful."),
    ]
    assert {(e.reviewer, e.run_id, e.status) for e in result.added} == {
        ("Desk A", "run-1", "pending")
    }


def test_the_japanese_form_is_read(keep_run, checked_claims):
    text = (
        keep_run(checked_claims("ja"))
        .replace("- レビュアー:", "- レビュアー：運用部")
        .replace(f": {BOXES}", "：３０％", 1)
        .replace("- 回答:", "- 回答：　他社も同じ。", 1)
        .replace("- #4 (矛盾):", "- #4 (矛盾):確認済み。定義の違い")
        .replace("[ ] 不一致", "[○] 不一致")
    )
    assert answers(imported(text.encode("cp932", errors="replace"))) == [
        Answer(claim=1, score=30, answer="他社も同じ。"),
        Answer(claim=4, verdict="verified", note="定義の違い"),
        Answer(fit="not"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("- Your answer:", "- Yuor answer: Too thin", "is no field of the form"),
        ("- #:", "- #99: verified", "the run has no claim #99"),
        ("- #:", "- #1: verified", "#1 is not a fact"),
        ("- #:", "- #: verified", "no claim is named"),
        ("- #:", "- #7: correct value is 300", "cannot read"),
        ("- #:", "- #7: not verified", "cannot read"),
    ],
)
def test_a_line_that_makes_no_sense_is_named(form, old, new, problem):
    text = form.replace(BOXES, "30", 1).replace(old, new, 1)
    (skipped,) = imported(text).skipped
    assert f"line {line_of(text, new)}: " in skipped
    assert problem in skipped


def test_a_score_whose_heading_was_deleted_does_not_go_to_the_claim_above(form):
    above, _, below = form.partition("### Feedback on #2")
    with pytest.raises(api.InputError, match="a second score under one heading"):
        imported(above + below.partition("\n")[2].replace(BOXES, "30", 1))


@pytest.mark.parametrize(
    ("edit", "options", "problem"),
    [
        (lambda form: form, {}, "no answer is filled in"),
        (lambda form: "# A note\n", {}, "has no feedback form"),
        (lambda form: form.replace(BOXES, "30").replace("run-1", "run-2"), {}, "run run-2 is not"),
        (lambda form: form.replace(BOXES, "30"), {"reviewer": ""}, "the reviewer's name"),
        (lambda form: form.replace(BOXES, "3", 1).replace(BOXES, "30"), {"strict": True}, '"3"'),
    ],
)
def test_a_refused_file_stores_nothing(form, edit, options, problem):
    with pytest.raises(api.InputError, match=problem):
        imported(edit(form), **options)
    assert api.list_feedback() == []


def test_a_change_of_mind_is_appended_and_a_repeat_is_not(form):
    for score in ("30", "30", "50", "30"):
        imported(form.replace(BOXES, score, 1))
    assert [entry.answer.score for entry in api.list_feedback()] == [30, 50, 30]


def test_a_table_may_name_the_run_and_reviewer_once(form):
    table = (
        "Review\n実行ID;レビュアー;Claim ID;Score;Verdict;Comment\n"
        "run-1;B;1;0,7;;ok\n;;#4;;verified;\n"
    )
    result = imported(table, "feedback.csv")
    assert answers(result) == [
        Answer(claim=1, score=70, note="ok"),
        Answer(claim=4, verdict="verified"),
    ]
    assert {entry.reviewer for entry in result.added} == {"B"}


def test_a_workbook_is_read_as_it_is_shown(form):
    book = openpyxl.Workbook()
    book.active.append(["claim", "score"])
    book.active.append([3, 0.3])
    book.active["B2"].number_format = "0%"
    book.save(data := io.BytesIO())
    assert answers(imported(data.getvalue(), "a.xlsx", run_id="run-1")) == [
        Answer(claim=3, score=30)
    ]


def test_a_web_form_submits_one_answer_without_a_file(form):
    entry = api.submit_feedback("run-1", "3", reviewer="PM", score="70", verdict="", answer="Real.")
    assert (entry.answer, entry.subject["judged"]) == (
        Answer(claim=3, score=70, answer="Real."),
        50,
    )
    with pytest.raises(api.InputError, match="#4 is a fact"):
        api.submit_feedback("run-1", 4, reviewer="PM", score=70)


def test_what_is_filled_in_on_the_page_downloads_as_a_file_that_imports(
    form, checked_claims, tmp_path
):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    (tmp_path / "report.html").write_text(write_report(checked_claims()).html, "utf-8")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.goto((tmp_path / "report.html").as_uri())
        page.locator('#summary a[href="#claim-3"]').click()
        page.get_by_text("Feedback on #3").click()
        page.locator("#claim-3").get_by_label("70").check()
        page.locator("#claim-3").get_by_label("Your answer").fill('=1+1, "really"')
        page.get_by_label("Reviewer").fill("運用部")
        page.get_by_label("partly").check()
        page.get_by_label("Merge").fill("#3 into #1")
        with page.expect_download() as download:
            page.get_by_role("button").click()
        download.value.save_as(tmp_path / "feedback.csv")
    assert "\"'=1+1" in (tmp_path / "feedback.csv").read_text("utf-8")
    result = api.import_feedback(tmp_path / "feedback.csv")
    assert answers(result) == [
        Answer(claim=3, score=70, answer='=1+1, "really"'),
        Answer(claim=3, edit={"action": "merge", "into": 1}),
        Answer(fit="partly"),
    ]
    assert result.added[0].reviewer == "運用部"
