"""Notes as analysts write them, against Larkspur's filings."""

import pytest

from .checking import check_note, expect, outcome, verify
from .larkspur import annual


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("2024 revenue +12% yy.", "verified"),
        ("2024 R&D ▲3% y/y.", "verified"),
        ("2024 R&D △3% YoY.", "verified"),
        ("2024 R&D (3%) yoy.", "verified"),
        ("2024 R&D −3% y/y.", "verified"),
        ("2024 R&D +3% y/y.", "wrong_direction"),
        ("2024 revenue (12%) y/y.", "not_verified"),
        ("２０２４年の売上高は前年比＋１２％。", "verified"),
        ("In 2024 EPS was $2.60².", "verified"),
        ("2024年の売上高は①48億ドル。", "verified"),
        ("FY24 revenue: $4.8b.", "verified"),
        ("FY24 revenue USD4.81bn.", "verified"),
        ("FY24 revenue $4,812mil.", "verified"),
        ("24/12期の売上高は48 億ドル。", "verified"),
        ("2024年12月期の売上高は48億1,200万ドル。", "verified"),
        ("2024年末の会員数は9.3 百万人。", "verified"),
        ("店舗数は412店＠2024。", "verified"),
        ("2Q25 revenue $1,263m, +7.6% qq.", "verified verified"),
        ("24/3Q 売上高 $1,219mil。", "verified"),
        ("1H25 net income $327m.", "verified"),
        ("FY12/23 revenue $4,296m.", "verified"),
        ("2Q25 OPM 18.7%, GPM 43.3% (+160bps yy).", "verified verified verified"),
        ("2Q25 OPM 43.3%.", "wrong_metric"),
        ("Revenue was $1,263m in the June 2025 quarter.", "verified"),
        ("Revenue was $2,437m in the June 2025 quarter.", "wrong_period"),
        ("2024年のEMEAの売上構成比は約3割。", "verified"),
        ("2024年のEMEAの売上構成比は約5割。", "contradicted"),
        ("2024年の自社株買いは2022年の2倍超。", "verified"),
        ("2024年の純利益は2022年の2倍超。", "contradicted"),
        ("2024 Asia Pacific revenue +MSD%.", "verified"),
        ("2024 EMEA revenue +MSD%.", "contradicted"),
        ("2024 revenue grew LDD.", "verified"),
        ("R&D fell 2-4% in 2024.", "verified"),
        ("Revenue grew 2-4% in 2024.", "contradicted"),
        ("EMEA revenue grew by nearly a quarter in 2024.", "not_contradicted"),
        ("Net income grew by about a quarter in 2024.", "verified"),
        ("Long-term debt halved in 2024.", "not_verified"),
        ("2Q25 revenue +10% (cons 7%).", "verified forecast"),
    ],
)
def test_shorthand_is_checked_like_plain_words(claim, expected):
    expect(verify(claim), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Net income was $643m in 2024, up from $512m.", "verified verified"),
        ("Net income was $643m in 2024, up from $434m in 2023.", "verified wrong_period"),
        ("Net income was $512m in 2024, down from $643m.", "contradicted contradicted"),
        ("Gross margin rose from 40.9% to 42.1% in 2024.", "verified verified"),
        ("Q2 2025 revenue was $1,263m, against $1,148m a year earlier.", "verified verified"),
        ("EMEA revenue was $1,385m in 2024. It grew 23%.", "verified verified"),
        ("EMEA revenue was $1,385m in 2024. It grew 12%.", "verified not_verified"),
        ("EMEA revenue was $1,385m in 2024. Its operating margin was 17.8%.", "verified verified"),
        ("Revenue was $4,296m in 2023. Net income was $512m.", "verified verified"),
        ("Revenue was $4,296m in 2023. Net income that year was $643m.", "verified not_verified"),
        ("In 2024 revenue grew 9% in the Americas and 23% in EMEA.", "verified verified"),
        ("In 2024 revenue grew 23% in the Americas and 9% in EMEA.", "contradicted not_verified"),
        ("2024 Americas and EMEA revenue grew 9% and 23%, respectively.", "verified verified"),
        ("EPS was $1.71 in 2022, $2.04 in 2023 and $2.60 in 2024.", "verified verified verified"),
        ("2024年の純利益は6.43億ドル（前期は5.12億ドル）。", "verified verified"),
        ("2024年の純利益は6.43億ドル（前期は4.34億ドル）。", "verified wrong_period"),
        ("2024年の粗利率は前期の40.9%から42.1%に上昇した。", "verified verified"),
        ("2024年の売上高は48億ドル。同社の営業利益は8.67億ドル。", "verified verified"),
        ("2024年のEMEAの売上高は13.85億ドル。同地域の営業利益は2.47億ドル。", "verified verified"),
        ("2024年の売上高は米州が9%増、EMEAが23%増。", "verified verified"),
    ],
)
def test_metric_period_and_subject_carry_through_ellipsis(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("## FY2023\n\nRevenue was $4,296m.", "verified"),
        ("## FY2023\n\nRevenue was $4,812m.", "wrong_period"),
        ("## FY2023\n\nRevenue went on to $4,812m in 2024.", "verified"),
        ("## 2Q25 results\n\n- Revenue $1,263m, +10%\n- OPM 18.7%", "verified verified verified"),
        ("## 2Q25 results\n\n- Revenue $2,437m", "wrong_period"),
        ("# FY2024\n\n## EMEA\n\nRevenue was $1,385m, up 23%.", "verified verified"),
        ("# FY2024\n\n## EMEA\n\nRevenue was $2,743m.", "wrong_segment"),
        ("# FY2024\n\n## EMEA\n\nGroup revenue was $4,812m.", "verified"),
        (
            "# FY2024\n\n## EMEA\n\nA good year.\n\n## Profit\n\nOperating income was $867m.",
            "verified",
        ),
        ("**3Q24**\n\nRevenue $1,219m.\n\n**2Q24**\n\nRevenue $1,148m.", "verified verified"),
        ("## 2023年12月期\n\n売上高は42.96億ドル。", "verified"),
        ("## 2023年12月期\n\n売上高は48.12億ドル。", "wrong_period"),
        ("【25/2Q決算】\n・売上高 $1,263mil（+10%）\n・OPM 18.7%", "verified verified verified"),
        ("# 2024年12月期\n\n## 米州\n\n売上高は27.43億ドル。", "verified"),
    ],
)
def test_a_heading_gives_the_period_and_the_segment(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("claim", "as_of", "expected"),
    [
        ("Revenue was $4,812m last year.", "2025-03-10", "verified"),
        ("Revenue was $4,296m last year.", "2024-03-10", "verified"),
        ("Revenue was $4,296m last year.", "2025-03-10", "wrong_period"),
        ("Revenue was $5,300m last year.", "2026-03-10", "period_not_covered"),
        ("Revenue was $4,812m in 2024.", "2024-06-01", "not_contradicted"),
        ("前期の売上高は48.12億ドル。", "2025-03-10", "verified"),
        ("昨年の売上高は42.96億ドル。", "2024-03-10", "verified"),
    ],
)
def test_the_reports_date_says_which_year_was_last(claim, as_of, expected):
    expect(verify(claim, annual(), as_of=as_of), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (
            """
            | $m | FY23A | FY24A | FY25E |
            |---|---|---|---|
            | Revenue | 4,296 | 4,812 | 5,250 |
            | growth | 10.0% | 12.0% | 9.1% |
            | Operating income | 717 | 876 | 980 |
            | margin | 16.7% | 18.0% | 18.7% |
            | EPS ($) | 2.04 | 2.60 | 2.95 |
            """,
            "verified verified forecast " * 2
            + "verified transposed_digits forecast "
            + "verified verified forecast " * 2,
        ),
        (
            """
            | Year | Revenue ($bn) | Net income ($m) |
            |---|---|---|
            | 2023 | 4.3 | 512 |
            | 2024 | 4.8 | 512 |
            | 2025E | 5.3 | 720 |
            """,
            "verified verified verified wrong_period forecast forecast",
        ),
        (
            """
            | 2Q25, $m | Actual | Consensus | Our estimate | y/y |
            |---|---|---|---|---|
            | Revenue | 1,263 | 1,240 | 1,251 | +10% |
            | Net income | 174 | 168 | 174 | +21% |
            """,
            "verified forecast forecast verified verified forecast forecast contradicted",
        ),
        (
            """
            | FY2024 | Larkspur | Marlow |
            |---|---|---|
            | Revenue ($m) | 4,812 | 6,230 |
            | Gross margin | 42.1% | 42.1% |
            """,
            "verified other_company verified other_company",
        ),
        (
            """
            | | FY2023 | FY2024 |
            |---|---|---|
            | Revenue ($m) | NaN | 4,812 |
            | Gross margin | #DIV/0! | 42.1% |
            """,
            "verified verified",
        ),
        (
            """
            （単位：百万ドル）

            | | 23/12期 | 24/12期 | 25/12期（予） |
            |---|---|---|---|
            | 売上高 | 4,296 | 4,812 | 5,250 |
            | 前期比 | +10.0% | ▲12.0% | +9.1% |
            | 純利益 | 512 | 643 | 720 |
            """,
            "verified verified forecast verified wrong_direction forecast "
            "verified verified forecast",
        ),
    ],
    ids=["years across", "years down", "against consensus", "against a rival", "gaps", "japanese"],
)
def test_a_table_keeps_actuals_apart_from_estimates(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("We forecast revenue of $5.3bn in 2025.", "forecast"),
        ("FY25E EPS is $2.60.", "forecast"),
        ("Management targets an operating margin of 22%.", "forecast"),
        ("Guidance for 2024 was revenue of $4.6bn.", "forecast"),
        ("Gross margin should reach 45% by 2027.", "forecast"),
        ("Our price target is $78, or 26x earnings.", "forecast forecast"),
        ("2024 EPS of $2.60 beat consensus of $2.48.", "verified forecast"),
        ("Revenue grew 12% in 2024 and we expect 9% in 2025.", "verified forecast"),
        ("We had expected $4.7bn, but 2024 revenue was $4.9bn.", "forecast contradicted"),
        ("## Forecasts\n\n- Revenue growth: 9%\n- Operating margin: 20%", "forecast forecast"),
        ("会社計画は営業利益率22%。", "forecast"),
        ("目標株価は78ドル、PERは26倍。", "forecast forecast"),
        ("2024年のEPSは2.60ドル（コンセンサスは2.48ドル）。", "verified forecast"),
        ("2024年は12%増収、2025年は9%増収を予想する。", "verified forecast"),
    ],
)
def test_forecasts_consensus_and_valuation_are_not_checked(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Marlow's revenue was $4,812m in 2024.", "other_company"),
        ("Zephyr Corp. grew revenue 4% in 2024.", "other_company"),
        (
            "Larkspur's 2024 gross margin was 42.1%, against 35.0% at Marlow.",
            "verified other_company",
        ),
        (
            "Marlow grew revenue 4% in 2024. Its gross margin was 35%.",
            "other_company other_company",
        ),
        ("Marlow grew revenue 4% in 2024. Larkspur grew 12%.", "other_company verified"),
        ("Unlike Marlow, Larkspur grew revenue 19% in 2024.", "contradicted"),
        ("Peers averaged an operating margin of 12% in 2024.", "other_company"),
        ("## Marlow Industries\n\nRevenue was $6.2bn in 2024.", "other_company"),
        ("競合のMarlowは2024年に4%増収。同社の粗利率は35%。", "other_company other_company"),
        ("2024年の粗利率は42.1%で、Marlowの35.0%を上回る。", "verified other_company"),
        ("競合マーロウの2024年の営業利益率は18.0%。", "other_company"),
    ],
)
def test_a_rivals_figure_is_not_checked_against_the_companys_filings(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize("in_header", [True, False])
def test_one_error_stands_out_of_a_huge_cell_of_dated_entries(in_header):
    entries = [
        "2025/8/1<br>2Q25の売上高は12.63億ドル（+10%）。OPMは18.7%。",
        "2025/3/3<br>2024年の純利益は6.34億ドル。",
        *(
            f"{year}/{month}/5<br>売上高は{year - 2010}.{month}億ドル、OPMは1{month % 7}.5%。"
            for year in range(2020, 2016, -1)
            for month in (11, 8, 5, 2)
        ),
    ]
    cell = "<br>".join(entries)
    rows = [f"| 投資仮説 | {cell} |", "| 担当 | 調査部 |"][:: 1 if in_header else -1]
    facts = check_note(f"# Larkspur\n\n{rows[0]}\n|---|---|\n{rows[1]}\n")
    expect(facts[:4], "verified verified verified transposed_digits")
    assert [outcome(fact) for fact in facts[4:]] == ["period_not_covered"] * 32


def test_reviews_newest_first_are_each_read_as_of_their_own_date():
    note = """
        # Larkspur Tools

        ### 2025-08-01 review

        Revenue for the quarter was $1,263m.

        ## 2024/11/04 決算レビュー

        当四半期の売上高は12.19億ドル。

        #### Review, 2 August 2024

        Revenue for the quarter was $1,263m.
        """
    facts = check_note(note)
    expect(facts, "verified verified not_verified")
    assert [fact.reading.period for fact in facts] == ["Q2 FY2025", "Q3 FY2024", "Q2 FY2024"]


def test_a_figure_broken_over_two_lines_is_whole():
    facts = check_note("Larkspur had a good year in 2024, when its revenue rose to $4.8\nbillion.")
    expect(facts, "verified")
    assert facts[0].stated == "$4.8\nbillion"


@pytest.mark.parametrize(
    "note",
    [
        "See Item 7 and Note 12 of the 10-K.",
        "There are three reasons to own the shares.",
        "The company joined the S&P 500 in 2021.",
        "理由は3つある。",
    ],
)
def test_a_number_that_claims_nothing_is_no_fact(note):
    assert check_note(note) == []
