"""The dated entries of a running note, in shorthand, against Larkspur's filings."""

from datetime import date

import pytest

from moatcheck.kb.figures.table import fact_table
from moatcheck.pipeline.extract.facts import find_facts
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date, sentences

from .checking import check_note, expect, verify
from .invented import filing, income, statement, years
from .larkspur import filings

OLDER = "\n\n## 2024/3/1\n\n様子見。\n\n## 2023/3/1\n\n初回。\n"


def entry(text, title="2025/7/30 2Q"):
    return check_note(f"# Larkspur\n\n## {title}\n\n{text}{OLDER}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("売上 12.6億ドル(C 12.1億)。", "verified forecast"),
        ("売上 12.6億ドル(市場 12.1億)。", "verified forecast"),
        ("売上 $1,263M > St $1,210M", "verified forecast"),
        ("売上 1,263M +10%/ cons 1,210M", "verified verified forecast"),
        ("売上 1,263mn vs 1,210mn", "verified not_contradicted"),
        ("粗利率 43.3%（41.7%）", "verified verified"),
        ("粗利率 43.3%（42.6%）", "verified not_contradicted"),
        ("粗利率 43.3%(py 41.7%)", "verified verified"),
        ("純利益1.74億（前年同期1.49億）、一株0.71ドル。", "verified verified verified"),
        ("売上は12.6億ドル、1年前は11.5億ドル。", "verified verified"),
        ("粗利率は値上げが効き 43.3%。", "verified"),
        ("売上の成⻑率は10%。", "verified"),
        ("EMEA は 3.71億ドルと好調、補ったのは米州(+11%)。", "verified verified"),
        ("APAC 売上 ▲<u>3%</u>。", "verified"),
        ("APAC 売上 ー3%。", "verified"),
        ("OPM 18-18.5% ⇒ 18.7%", "forecast verified"),
        ("向こう5年は売上+6%。", "forecast"),
        ("<CAGR>\n売上 7%", "forecast"),
        ("A社のOPMは 12%。", "other_company"),
        ("競合はもっと苦しい。OPM 12%。", "other_company"),
        ("売上 $**1,263**M。", "verified"),
        ("売上/EPS +10/<u>+18%</u>", "verified verified"),
        ("粗利率 43.3% > <u>42.0%</u>", "verified forecast"),
        ("FY<u>24</u> Q3 の売上 12.19億ドル。", "verified"),
        ("FY24/12 Q3 売上 12.19億ドル。", "verified"),
        ("# 売上は 12.6億ドルだった。", "verified"),
        ("売上 12.6億ドル。\n\n12\n\n- 3 -\n\n粗利率 43.3%。", "verified verified"),
        ("Moats\n\n売上 14.6億ドル。", "wrong_value"),
    ],
)
def test_an_entry_is_read_as_its_writer_meant_it(text, expected):
    expect(entry(text), expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("期末 412 店。", "verified"),
        ("営業CF 9.34億から設備投資 2.16億を引くと十分。", "verified verified"),
        ("売上は 42.96億から 48.12億へ。", "verified verified"),
        ("棚卸 7.39億ドル。", "verified"),
        ("粗利率は 22/23/24 で 39.9→40.9→42.1%。", "verified verified verified"),
        ("調整EPS 2.78ドル。", "verified"),
        ("売上 48.1億ドル、営業利益 86.7億ドル。", "verified wrong_scale"),
        ("店舗は412店で来年450店へ。", "verified forecast"),
        ("配当1.26億と自社株2.87億の計4.13億。", "verified verified verified"),
        ("自社株 2.87億、買収に 9億。", "verified not_contradicted"),
        ("客数は 2022年の 17.6億から 8%減った。", "not_contradicted not_contradicted"),
        ("売上は 2022年の 39.05億ドルから 23%増えた。", "verified verified"),
    ],
)
def test_an_entry_on_the_year_is_read_as_its_writer_meant_it(text, expected):
    expect(entry(text, "2025/2/20 FY24"), expected)


@pytest.mark.parametrize(
    "text",
    [
        "EPS 2.78。",
        "営業利益 5.61億ドル。",
        "同部門の営業利益は3.1億ドル。",
        "売上は順に 27.4億など。",
        "社員 50 人の会社でも使える。",
        "追徴を足し戻せば 2.95。",
    ],
)
def test_a_figure_is_not_accused_of_what_its_words_leave_open(text):
    expect(entry(text, "2025/2/20 FY24"), "not_contradicted")


def test_a_figure_that_no_basis_or_segment_explains_is_still_accused():
    expect(entry("売上 48.1億ドル、純利益 6.34億ドル。", "2025/2/20 FY24"), "verified contradicted")


@pytest.mark.parametrize(
    "title",
    ["Osprey 2Q (not held)", "osprey(読み替え用)", "オスプレイ（鋼材の仕入先）", "OSP read-across"],
)
def test_an_entry_that_is_titled_for_another_company_is_about_it(title):
    facts = entry(f"{title}\n\n当社の売上は9.4億ドル、粗利率 31.0%。", "2025/7/30")

    expect(facts, "other_company other_company")


def test_a_note_titled_in_katakana_is_about_that_company_however_it_is_spelt():
    note = f"# エルアールケー\n\n## 2025/7/30 エルアールケー 2Q\n\n売上 +10%、EPS 0.71。{OLDER}"

    expect(check_note(note), "verified verified")


def test_the_column_of_a_notes_cagr_holds_assumptions():
    header = "| 判断 | CAGR 積み上げ（随時追記） |\n|---|---|\n"
    row = "| 7/30/25<br>BUY 継続。 | 7/30/25<br>売上 +15%（EMEA +22%）<br>EPS +18% |"

    expect(check_note(header + row + OLDER), "forecast forecast forecast")


def test_an_entry_dated_in_six_digits_has_its_date():
    note = "### 250730 Q2\n\n売上 12.6億ドル。\n\n### 240730 Q2\n\n売上 11.5億ドル。\n"

    expect(check_note(note), "verified verified")


def test_a_line_above_a_list_heads_that_list_alone():
    facts = entry("EMEA\n- 売上 3.71億ドル\n\n営業利益率は18.7%。")

    expect(facts, "verified verified")


def test_a_bare_title_inside_an_entry_does_not_end_the_entry():
    note = "Larkspur Tools\n\n**7/30/25**\n\n様子見。\n\n**7/30/24 2Q**\n\n好調。\n\n"
    note += "利益\n- 純利益 1.49億ドル\n"

    assert sentences(read_document("note.md", note.encode()))[-1].section_date == date(2024, 7, 30)


def test_a_name_that_speech_parts_in_two_is_the_filed_one():
    rows = "Revenue:\nTrailPro | $621 | $599\nCampWell | 940 | 811"
    annual = filing(
        income(years(2024, 2023), "Revenue | $1,561 | $1,410"),
        statement("Segment Information", years(2024, 2023), rows, "(In millions)"),
    )

    expect(check_note("In 2024, Trail Pro revenue grew 3.7%.", annual), "verified")


def test_two_figures_may_share_one_unit():
    (first, _) = check_note("In 2024 EMEA and Asia Pacific grew 23 and 5%, respectively.")

    assert (first.reading.unit, first.verification_status) == ("percent", "verified")


@pytest.mark.parametrize(
    ("dateline", "undated"), [("", True), (f"Date: {date.today()}\n\n", False)]
)
def test_a_report_that_is_dated_today_is_not_undated(dateline, undated):
    document = read_document("note.md", f"{dateline}Revenue grew 12% in 2024.".encode())
    table = fact_table("LRKT", filings())

    (fact,) = find_facts(sentences(document), table, date.today(), report_date(document))

    assert fact.reading.question.undated is undated


def test_a_bullet_that_is_only_a_date_opens_an_entry_of_a_log():
    days = ("2025/7/30", "2024/10/30", "2024/3/1", "2023/3/1")
    texts = ("売上 12.6億ドル。", "売上 12.2億ドル。", "様子見。", "初回。")
    note = "".join(f"\n\n- {day}\n\n{text}" for day, text in zip(days, texts, strict=True))

    expect(check_note(f"# Larkspur{note}"), "verified verified")


def test_a_heading_for_the_other_side_is_no_name_of_a_company():
    (fact,) = entry("■ 先方の説明\n\n- 粗利率 39.5%。")

    assert fact.unverifiable_reason == "other_company" and not fact.reading.subject


def test_an_error_in_plain_eps_is_corrected_to_the_diluted_figure():
    rows = """
        Net income | $643 | $512
        Basic earnings per share | $2.67 | $2.09
        Diluted earnings per share | $2.60 | $2.04
        """
    (fact,) = verify("EPS was $2.85 in 2024.", filing(income(years(2024, 2023), rows)))

    assert fact.filed_value == "$2.60"


@pytest.mark.parametrize(
    "claim",
    [
        "Net debt was $419 million at the end of 2024.",
        "Revenue, at $4.81 billion, set a record in 2024.",
        "The gap is widening: R&D was $318 million in 2024.",
        "Inventories were $739 million at FYE 2024.",
        "Revenue for the whole of 2024 was $4.81 billion.",
    ],
)
def test_a_turn_of_phrase_does_not_hide_a_true_figure(claim):
    expect(verify(claim), "verified")


def test_a_rate_that_is_given_again_in_constant_currency_was_first_as_reported():
    note = "We watch constant currency. In 2024 sales rose 12%, and 14% in constant currency."

    assert [fact.reading.question.bases for fact in check_note(note)] == [[], []]
