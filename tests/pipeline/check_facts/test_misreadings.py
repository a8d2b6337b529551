"""Sentences whose plainest reading is not the author's. None may be falsely decided."""

import pytest

from .checking import check_note, expect, verify
from .invented import filing, income, prose, statement, table, years


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue was $4,812m (was $4,296m).", "verified verified"),
        ("Net income in 2024 was $643m instead of $512m.", "verified verified"),
        ("A profit of $512m in 2023 became a profit of $643m.", "verified verified"),
        ("Revenue, which includes services, came to $4,812m in 2024.", "verified"),
        ("In 2024 it kept 18 cents of each revenue dollar as operating profit.", "verified"),
        ("2024年の売上高は前期比12.0%増、純利益は同25.6%増。", "verified verified"),
        ("Operating income was $867m in 2024, a margin of 18.0%.", "verified verified"),
        (
            "Revenue was $4,812m in 2024. It was $3,905m two years earlier.",
            "verified not_contradicted",
        ),
        ("It has spent $900m on capital expenditures over three years.", "not_contradicted"),
        (
            "R&D was $318m in 2024, though as a share of revenue it eased to 6.6% from 7.7%.",
            "verified verified verified",
        ),
        (
            "EPS was $2.60 in 2024; on an adjusted basis it's $2.78, which is up 26.9%.",
            "verified verified verified",
        ),
        ("Operating income of $867m in 2024 was half as large again as 2022's.", "verified"),
        ("Gross margin rose twelve tenths of a point in 2024.", "verified"),
        ("We put $216 million into capital projects in 2024.", "not_contradicted"),
        ("The Q2 report showed revenue of $1,263m.", "verified"),
        ("Guidance assumes a tax rate of 25% and capex of $216m.", "forecast forecast"),
        ("Zentor Web Services, with 25% revenue growth in 2024, leads.", "not_contradicted"),
        ("Revenue per store was $14.2 million in 2024.", "not_verified"),
        ("Revenue grew 12% in 2024, and costs only 7%.", "verified not_contradicted"),
        (
            "Marlow's gross margin was 55% in 2024, against Larkspur's 42.1%.",
            "other_company verified",
        ),
    ],
)
def test_a_sentence_is_read_as_a_whole(claim, expected):
    expect(verify(claim), expected)


def test_a_segments_figure_is_not_verified_as_the_whole_companys():
    expect(verify("Revenue was $2,743m in 2024."), "not_verified")


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("TL = total revenue\n\nTL was $4,812m in 2024.", "verified"),
        ("略語：UA＝売上高\n\n2024年のUAは48.21億ドル。", "transposed_digits"),
        ("The Americas did well. The segment's revenue was $2,743m in 2024.", "verified"),
        ("## Peers\n\n### MRLW\n\nGross margin was 55.3% in 2024.", "not_contradicted"),
        ("| | |\n|-|-|\n| Our forecast | revenue +12%, net income +20% |", "forecast forecast"),
        ("| 地域 | 要点 |\n|-|-|\n| 米州 | 2024年の売上高は27.43億ドル |", "verified"),
        ("## 2025/8/10 Review, with peers\n\nGross margin was 45.3% in 2024.", "contradicted"),
        ("| $m | 2024 |\n|-|-|\n| Net income (loss) | (643) |", "wrong_direction"),
    ],
)
def test_the_rest_of_the_note_says_what_a_figure_is(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Management targets an operating margin of 19% to 21%.", "forecast"),
        ("会社計画は売上高55億ドル、営業利益率20%。", "forecast forecast"),
        ("Revenue was $4,812m in 2024. In the latest quarter it was $1,263m.", "verified verified"),
        ("Larkspur earned $643 million in 2024.", "verified"),
        ("2024年の純利益は6.43億ドル、25.6%増益。", "verified verified"),
        ("2024年の売上の57%を占める米州が柱だ。", "verified"),
        ("2024年は2.87億ドルを自社株買いに充てた。", "verified"),
        ("Revenue was $4,218m in 2024.", "transposed_digits"),
        ("Net cash used in operating activities was $934m in 2024.", "wrong_direction"),
        ("My long-run operating margin is 16.7%.", "not_contradicted"),
    ],
)
def test_a_turn_of_phrase_is_understood(claim, expected):
    expect(verify(claim), expected)


def test_a_sections_number_is_no_figure():
    assert check_note("3.4 Revenue and margins\n\nThey held up.") == []


def test_the_years_figure_under_its_last_quarters_heading_is_left_open():
    columns = ["2024-12-31/3", "2024-12-31/12"]
    filed = filing(income(columns, "Revenue | $1,341 | $4,812\nNet income | $189 | $643"))
    expect(check_note("# Larkspur\n\n## Q4 2024\n\nNet income was $643m.", filed), "ambiguous")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("In 2024 EMEA earned $247m on sales of $1,385m.", "verified verified"),
        ("In 2024 revenue rose to $4,812m and the company earned $2.60 a share.", "verified " * 2),
        ("Revenue rose 9% in 2024, after stripping out the new stores.", "not_contradicted"),
        ("Revenue was $4,812m in 2024, a gain of 12%.", "verified verified"),
        ("Inventory of $739m at the end of 2024 was 7% lighter.", "verified verified"),
        ("Ironbark did worse, with revenue down 7% in 2024.", "unverifiable"),
        ("Ironbark, for comparison, has about 19,000 employees.", "not_verified"),
        ("Ironbark has about 19,000 employees.", "not_verified"),
        ("Ironbark had revenue of $4.8bn in 2024.", "not_verified"),
        ("2024年の研究開発費は増収下でも3%減。", "verified"),
        (
            "Net income in 2024 was $643m, $2.60 per diluted share, "
            "compared to $512m, $2.04 per diluted share, last year.",
            "verified " * 4,
        ),
    ],
)
def test_a_figure_is_not_given_its_neighbours_metric_or_owner(claim, expected):
    expect(verify(claim), expected)


def test_a_note_on_units_names_no_metric_and_a_part_takes_the_rows_above():
    note = """
        | （百万ドル、EPSはドル） | 2024年 |
        |-|-|
        | 営業利益 | 867 |
        | うち米州 | 561 |
        | うちEMEA | 274 |
        """
    expect(check_note(note), "verified verified transposed_digits")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("2024年に米州が売上高に占める比率は57%である。", "verified"),
        ("2024年第3四半期までの9カ月間の売上高は34.71億ドル。", "verified"),
        ("2024年の粗利益率は42.1%と前年を上回った。", "verified"),
        ("In 2024 operating margin gave up 130 basis points.", "wrong_direction"),
        ("通期の売上高は53億ドル（前期実績48.12億ドル）と見込む。", "forecast not_contradicted"),
        ("The risk is in EMEA, where revenue was $1,385m in 2024.", "not_contradicted"),
        (
            "In 2024 EMEA grew 23%, whereas the Americas, which holds services, rose to $1,385m.",
            "verified not_verified",
        ),
    ],
)
def test_a_comparison_or_an_aside_does_not_move_the_figure(claim, expected):
    expect(verify(claim), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("EMEA, where the pumps live, earned $561m in 2024.", "not_verified"),
        (
            "In 2024 EMEA had revenue of $1,385m and kept 17.8% of it as operating profit.",
            "verified verified",
        ),
        ("A richer mix should hold the operating margin near 18%.", "not_verified"),
        ("2024年の純利益は前の年度より25.6%少ない6.43億ドル。", "wrong_direction verified"),
    ],
)
def test_the_words_around_a_figure_keep_their_part(claim, expected):
    expect(verify(claim), expected)


def test_the_same_period_of_a_year_is_not_that_year():
    said = "Surcharges were $56 million in the second quarter of 2025, compared to $71 million in "
    filed = filing(prose(f"{said}the same period of 2024."), form="10-Q", period="2025-06-30/6")
    expect(verify("Surcharges were $71m in Q2 2024.", filed), "verified")
    expect(verify("Surcharges were $71m in FY2024.", filed), "not_verified")
    expect(check_note("## Q2 2025\n\nSurcharges were $71m.", filed), "not_verified")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("2024年のオンライン売上は前年比14.3%増。", "not_verified"),
        ("2024年のオンライン売上は前年比5.2%増。", "verified"),
        ("Net debt is only 21.4% of capital.", "not_verified"),
        ("Total debt was $1,240m at the end of 2024.", "not_verified"),
        ("Long-term debt was $1,240m at the end of 2024.", "verified"),
    ],
)
def test_a_kindred_figure_does_not_confirm(claim, expected):
    rows = "Borrowings due within a year | $310 | $280\nLong-term debt | $1,240 | $1,190"
    filed = filing(
        statement("Balance Sheets", years(2024, 2023, months=0), rows),
        prose(
            "Online sales represented 14.3% of net sales and increased by 5.2% during 2024.",
            "Our debt to total capital ratio was 21.4 percent at the end of 2024.",
        ),
    )
    expect(verify(claim, filed), expected)


def test_a_negative_share_keeps_its_sign():
    rows = "Revenue | $760 | $637\nOperating income | (24) | (23)"
    annual = filing(income(years(2024, 2023), rows))
    claim = "The operating loss was $24m in 2024, or negative 3% of revenue."

    expect(verify(claim, annual), "verified verified")


def test_a_claim_that_is_spelt_out_is_contradicted_however_far_off():
    note = "Revenue was $4,812 million in 2024.\n\nNet income was $95 million in 2024."

    expect(check_note(note), "verified contradicted")


def test_a_byline_heads_nothing():
    note = """
        # Larkspur（LRKT）

        2025年3月3日　工具セクター・ウォッチ　強気

        ## 2024年12月期

        売上高は48.12億ドル。純利益は7.43億ドル。
        """

    expect(check_note(note), "verified contradicted")


def test_one_regions_figure_is_not_verified_under_another():
    note = "## FY2024\n\n### Asia Pacific\n\nOperating income was $247m."

    expect(check_note(note), "not_verified")


def test_an_earlier_months_row_is_not_the_years_end():
    rows = "| Remaining authorization\nOctober | $927\nNovember | 777\nDecember | 727"
    annual = filing(
        income(years(2024, 2023), "Revenue | $4,812 | $4,296"),
        table("Repurchases of Common Stock in the Fourth Quarter of 2024", rows, "(In millions)"),
    )
    claim = "At the end of 2024, the remaining buyback authorization was ${}m."

    expect(verify(claim.format(727), annual), "verified")
    expect(verify(claim.format(927), annual), "not_verified")


@pytest.mark.parametrize(
    "text",
    [
        "We launched the RTX 4090, 4080 and 4070.",
        "iOS 26 is out, as slides 7 through 9 show.",
        "The 14-inch model ships with version 12.",
    ],
)
def test_the_numbers_in_names_are_no_figures(text):
    assert [fact.stated for fact in check_note(text) if fact.stated] == []


@pytest.mark.parametrize(
    "note",
    [
        "At a tax rate of 25%, net income in 2024 would have been $616m.",
        "仮に2024年の粗利率が40.9%のままだったら、営業利益は8.09億ドルだった。",
        "2024年の営業CFからこれを引いた7.18億ドルを還元に回した。",
        "Revenue grew 12% in 2024 and, when you take out currency and deals, we grew 9.6%.",
        "Interest on that debt fell 13% in 2024.",
        "Shareholders got plenty in 2024: $787m of cash went on buybacks.",
        "Backlog is large. In 2024 EMEA accounted for 38% of it.",
        "In 2024 it earned more from services ($618m) than it spent on capex ($216m).",
        "2024年に営業活動で入ってきた現金は9.34億ドル。",
        "| 2024年 | 売上（2023年） |\n|---|---|\n| EMEA | 1,385（1,127） |",
        "2024年の販管費は+18%、IT は +25%。",
    ],
)
def test_a_true_figure_in_an_intricate_sentence_is_not_accused(note):
    facts = check_note(note)

    assert facts
    expect(facts, "not_contradicted " * len(facts))
