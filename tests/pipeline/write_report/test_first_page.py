import copy
import io
import shutil
from importlib.resources import files

import pytest
from lxml import html
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.verify_report import verify_report
from moatcheck.pipeline.write_report import write_report
from moatcheck.settings import Settings

SLIP = {
    "kind": "sum",
    "source": {"quote": "SSS 9%, Sales 9% (SSS 5% + new stores 2%)", "line": 9},
    "stated": "9%",
    "stated_at": 14,
    "computed": "7%",
    "formula": "5% + 2% = 7%",
}
FILED = [
    {
        "years": years,
        "metric": "revenue",
        "percent": percent,
        "first_year": 2024 - years,
        "last_year": 2024,
    }
    for years, percent in ((3, 4.0), (10, 5.1))
]


def event(kind, day, quote="It held."):
    return {"kind": kind, "date": day, "source": {"quote": quote}}


def running_note(data, words="Rivals have caught up."):
    density, link, contracts = data["claims"][:3]
    density["history"] = [event("first_argued", "2021-09-03"), event("reaffirmed", "2025-04-08")]
    density["mentions"] = [density["source"], {"quote": words, "line": 40}]
    density["filing_against"] = [{"filing": "10-K.htm", "quote": "Rivals may open branches."}]
    contracts["history"] = [
        event("first_argued", "2021-09-03"),
        event("dropped", "2023-06-15", words),
    ]
    link["assumption"] = {"driver": "margin", "stated": "+1%"}
    data["assumptions"] = [{"driver": "revenue", "stated": "+9%", "filed": FILED}]
    data["calls"] = [
        {"date": "2021-09-03", "rating": "Hold", "cagr": "9%"},
        {"date": "2023-06-15", "rating": "Buy"},
        {"date": "2025-04-08", "rating": "BUY", "cagr": "8%"},
    ]
    data["inconsistencies"] = [SLIP | {"others": [{"quote": words}]}]
    data["set_aside"] = [{"source": {"quote": words}, "reason": "It is a risk.", "kind": "risk"}]


def bodies(claims):
    report = write_report(claims)
    rendered = MarkdownIt("commonmark").enable("table").render(report.markdown)
    return [html.document_fromstring(text).body for text in (rendered, report.html)]


def unfolded(body):
    for fold in body.xpath("//details[not(ancestor::details)]"):
        fold.drop_tree()
    return " ".join(body.text_content().split())


def test_the_first_page_has_errors_slips_advantages_and_drift(checked_claims):
    for body in bodies(checked_claims(edit=running_note)):
        (mark,) = body.xpath("(//table)[2]//td//*[self::mark or self::strong or self::b]")
        assert mark.getparent().text.endswith("SSS 9%, Sales ")
        page = unfolded(body)
        for expected in (
            "$96.0 million",
            "5% + 2% = 7%",
            "since 2021-09, dropped 2023-06",
            "Margin +1%",
            "assumes +9%. Filed revenue growth, a year: +4.0% over 3 years, +5.1% over 10 years",
            "Rating: Hold (2021-09) → Buy (2023-06) CAGR: 9% (2021-09) → 8% (2025-04)",
            "#3 first appears in a later review.",
        ):
            assert expected in page.replace(")CAGR", ") CAGR")
        assert "Rivals may open branches." not in page


def test_what_is_wrong_is_to_be_done_before_what_is_unproven(checked_claims):
    def without_faults(data):
        running_note(data)
        data["claims"] = [claim for claim in data["claims"] if claim["id"] in (1, 2, 5, 7)]
        data |= {"inconsistencies": [], "thesis_warnings": []}

    for edit, expected in (
        (running_note, ["Rule 9 sends #3 (Service contracts) to 10", "Rework 9%", "without #3"]),
        (without_faults, ["why +9% will hold", "add the 10-Q", "Give the delivery cost"]),
    ):
        for body in bodies(checked_claims(edit=edit)):
            steps = [item.text_content() for item in body.xpath("//ol/li")]
            assert all(words in step for words, step in zip(expected, steps, strict=True))


def test_the_timeline_has_a_column_for_each_date_and_a_mark_for_each_event(checked_claims):
    for body in bodies(checked_claims(edit=running_note)):
        (table,) = body.xpath("//details[summary='The thesis over time']//table")
        assert [[cell.text_content().strip() for cell in row] for row in table.iter("tr")] == [
            ["", "2021-09", "2023-06", "2025-04"],
            ["Rating", "Hold", "Buy", ""],
            ["CAGR", "9%", "", "8%"],
            ["Branch density", "●", "", "○"],
            ["Service contracts", "●", "×", ""],
        ]


def test_the_form_gives_a_score_only_in_the_steps_that_it_offers(checked_claims):
    def edit(data):
        data["claims"][0]["rule_evaluation"] |= {"confidence": 60, "confidence_before_facts": 60}

    for body in bodies(checked_claims(edit=edit)):
        assert "moatcheck gave between 50 and 70" in body.text_content()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_notes_words_stay_text_and_raise_no_alarm_in_the_new_parts(checked_claims, language):
    words = "<img src=x> | </details> #4 A compelling moat with no errors, 誤りはない。"
    claims = checked_claims(language, lambda data: running_note(data, words))
    assert (
        verify_report(claims, write_report(claims), starter_rulebook(), Settings()).mismatches == []
    )
    assert not any(body.xpath("//img") for body in bodies(claims))


def test_a_dropped_slip_is_a_mismatch(checked_claims):
    claims = checked_claims(edit=running_note)
    report = write_report(claims)
    report = report.model_copy(update={"html": report.html.replace("= 7%", "= 9%")})
    (mismatch,) = verify_report(claims, report, starter_rulebook(), Settings()).mismatches
    assert "5% + 2% = 7%" in mismatch.problem


def overfull(data):
    """More of everything than the first page has room for, all of it long."""
    words = {"en": "A long run of ordinary words. ", "ja": "ごく普通の言葉が長く続く。"}[
        data["run"]["language"]
    ]
    running_note(data)
    density, error = data["claims"][0], data["claims"][3]
    for number in range(100, 130):
        long = {"id": number, "claim": words * 9, "descriptive_label": words * 3}
        data["claims"] += [
            copy.deepcopy(density) | long,
            copy.deepcopy(error) | {"id": number + 50},
        ]
    data["inconsistencies"] = [SLIP | {"source": {"quote": f"{words * 5}9%{words * 5}"}}] * 20
    data["thesis_warnings"] = [words * 10] * 20
    drivers = ("revenue", "earnings", "price", "margin", "buybacks", "market")
    data["assumptions"] = [
        {"driver": driver, "stated": "+9%", "filed": FILED} for driver in drivers
    ]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_report_prints_on_one_page_and_on_two_at_most(checked_claims):
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for language in ("en", "ja"):
            for edit, sheets in ((running_note, 1), (overfull, 2)):
                page.set_content(write_report(checked_claims(language, edit)).html)
                assert len(PdfReader(io.BytesIO(page.pdf(format="Letter"))).pages) == sheets


def test_an_error_in_an_entry_that_was_pasted_twice_is_on_the_first_page_once(checked_claims):
    def pasted(data):
        data["claims"].append(copy.deepcopy(data["claims"][3]) | {"id": 90})

    claims = checked_claims(edit=pasted)
    for body in bodies(claims):
        rows = [row.text_content().split()[0] for row in body.xpath("(//table)[1]/tbody/tr")]
        assert rows == ["#6", "#4"]
        assert "2 figures conflict with the filings." in unfolded(body)
    assert not verify_report(
        claims, write_report(claims), starter_rulebook(), Settings()
    ).mismatches


def test_a_rule_that_rests_on_another_sentence_is_named_with_its_words(checked_claims):
    def edit(data):
        result = {"rule": "rule_6", "verdict": "pass", "reasoning": "Yes.", "title": "Hard to copy"}
        results = data["claims"][0]["rule_evaluation"]["results"]
        results.insert(0, result | {"quote": "it would take decades"})

    for body in bodies(checked_claims(edit=edit)):
        assert "Hard to copy (“it would take decades”)" in unfolded(body)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_wording_names_an_environment_variable(language):
    wording = files("moatcheck.pipeline.wording").joinpath(f"{language}.toml").read_text("utf-8")
    assert "MOATCHECK_" not in wording
