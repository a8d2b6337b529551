"""Real writers name a period, a segment, a basis or a company once, and go on for a page."""

from datetime import date

import pytest

from .checking import check_note, expect
from .larkspur import annual


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("## Q4 2024\n\nRevenue was $1,271m. Net income was $171m.", "period_not_covered " * 2),
        ("## Q4 2024\n\nRevenue was $4,812m. Diluted EPS was $2.60.", "not_verified " * 2),
        ("## 4Q24\n\nFor the full year, revenue was $4,812m.", "verified"),
        ("The fourth quarter of 2024 was weak. Operating income was $867m.", "not_verified"),
        (
            "Turning to the quarter. Revenue was $1,271m. Gross margin was 43.0%.",
            "unverifiable " * 2,
        ),
        ("# Larkspur\n\n## 2025年2月5日\n\n4Q24\n\n粗利率 42.1%", "not_verified"),
        ("# Larkspur\n\n## 2025年2月5日\n\n売上 12.7 億ドル、OPM 18.9%", "not_contradicted " * 2),
        ("# Larkspur\n\n## 2025年2月5日\n\n通期\n売上 48.1 億ドル、OPM 18.0%", "verified " * 2),
        ("In 2022, revenue was $3,905m. Net income was $643m.", "verified wrong_period"),
        ("In 2022, revenue was $3,905m. Net income was $434m.", "verified verified"),
        ("2022年の売上高は39.05億ドル。純利益は6.43億ドル。", "verified wrong_period"),
        ("Revenue was $5,120m.", "not_contradicted"),
    ],
)
def test_a_period_holds_until_another_is_named(note, expected):
    expect(check_note(note, annual()), expected)


def test_an_entry_ends_the_headings_of_the_one_before():
    note = """
        # Larkspur

        ### 2025 年 02 月 27 日

        **通期ガイダンス**

        - 売上 53 億ドル

        8/2/24
        売上 1,148M、前年より強い。

        2025/8/1
        ## 決算概要
        売上 1,263M
        """
    expect(check_note(note), "forecast verified verified")


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("In 2024 revenue was $4,812m. Now EMEA. Revenue rose 23% to $1,385m.", "verified " * 3),
        ("2024 was good. Turning to Hardware. Revenue rose 7%.", "not_contradicted"),
        ("Now EMEA. It did well in 2024. Consolidated revenue was $4,812m.", "verified"),
        ("## 2024\n\n- EMEA\n  - Revenue $1,385m\n  - Operating income $247m", "verified " * 2),
        ("## 2024\n\nEMEA\nRevenue $4,812m", "not_verified"),
    ],
)
def test_a_segment_holds_until_the_whole_company_is_named(note, expected):
    expect(check_note(note, annual()), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("All figures today are adjusted. In 2024 net income was $688m.", "not_contradicted"),
        ("All figures today are adjusted. In 2024 net income was $925m.", "not_verified"),
        ("All figures today are adjusted. In 2024 diluted EPS was $2.78.", "verified"),
        ("All figures today are adjusted. In 2024 revenue was $5,812m.", "contradicted"),
        ("以下すべて Non-GAAP。\n2024年の営業利益は9.25億ドル。", "verified"),
        ("以下すべて Non-GAAP。\n2024年の粗利率は44.0%。", "not_contradicted"),
        ("In 2024 revenue, excluding Services, was $4,194m.", "not_contradicted"),
        ("In 2024 capex, including leases, was $260m.", "not_contradicted"),
    ],
)
def test_a_basis_that_was_named_once_forbids_an_accusation(note, expected):
    expect(check_note(note, annual()), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Kestrel had a fine year. Tools sold well. Net income was $811m in 2024.", "unverifiable"),
        ("Kestrel had a fine year. The company earned $811m in 2024.", "unverifiable"),
        ("Kestrel had a fine year. Larkspur's net income was $811m in 2024.", "contradicted"),
        ("Kestrel had a fine year.\n\nNet income was $811m in 2024.", "contradicted"),
        ("Momentum has held up.\n\n| $m | 2024 |\n|-|-|\n| Revenue | 4,182 |", "contradicted"),
        ("# ラークスパー社\n\n## 業績\n\n2024年の売上高は48.12億ドル。", "verified"),
        ("Momentum carried operating income to $867m in 2024.", "verified"),
        (
            "# Larkspur\n\n2025/3/12\nKestrel(KSTR)　面談\n\n"
            "■ FY24 実績\n\n- 当社の売上は 62 億ドル\n\n"
            "2025/3/3\nFY24 の売上は 52 億ドル",
            "other_company contradicted",
        ),
    ],
)
def test_a_rival_stays_the_subject_until_the_company_is_named(note, expected):
    expect(check_note(note, annual()), expected)


def test_a_capitalised_first_word_costs_the_author_no_points():
    (fact,) = check_note("Enthusiasm lifted bookings to $478m in 2024.", annual())
    assert fact.unverifiable_reason != "other_company"


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (
            "We expect a recovery next year. Revenue reaches $5.4bn and EPS is $3.10.",
            "unverifiable " * 2,
        ),
        ("We expect a recovery next year. In 2024 revenue was $5.4bn.", "contradicted"),
        (
            "# Larkspur\n\n## 2025年2月5日\n\n長期前提は不変。売上/EPS +7%/+11%。",
            "unverifiable " * 2,
        ),
        ("# Larkspur\n\n## 2025年8月1日\n\nガイダンス 3Q25\n\n粗利率 44.0%", "forecast"),
        ("We see gross margin rising from 42.1% in 2024 to 44% in 2026.", "verified forecast"),
        ("2Q25 GPM:43.3% < 43.9%", "verified forecast"),
        ("2Q25 売上 8-9% ⇒ +10%", "forecast not_contradicted"),
    ],
)
def test_a_forecast_holds_until_results_are_named(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("2Q25 売上 $1,263m +10/+8% yy/qq", "verified verified verified"),
        ("22/23/24FY の EPS は 1.71/2.04/2.60", "verified verified verified"),
        ("2Q25 売上 +10/+8% yy/qq（前四半期 +6/▲12%）", "verified " * 4),
        ("EPS 22/23/24FY 1.71/2.04/2.60。純利益 512M。", "verified " * 3 + "wrong_period"),
        ("FY24\n\n粗利率（40.9→42.1％）が改善。", "verified verified"),
        ("## 2025年8月1日\n\n【ガイダンス 2Q】\n\n- 売上 $1,263m", "forecast"),
        ("## 25.8.14\n\n好調。\n\n## 24.8.9\n\n売上 $1,148m。", "verified"),
        ("FY24 売上/EPS +12%/+27%", "verified verified"),
        ("FY24 GM 42.1%(前年 40.9%)、OPM 18.0%(同 16.7%)", "verified " * 4),
        ("FY24 EPS 2.60(cons 2.48)、純利益 643M(同 622M)", "verified forecast " * 2),
        ("FY24 の在庫は 794M→739M", "verified verified"),
        ("2024年の粗利率は 42,1%、売上は 48. 1 憶ドル", "verified verified"),
        ("2024年の粗利率は40%台前半。", "verified"),
        ("2024年の粗利率は40%台後半。", "not_verified"),
        ("2024年の売上高は48億1千2百万ドル、純利益は6億4千3百万米ドル。", "verified verified"),
        ("2024年の純利益は8億7千万ドル。", "contradicted"),
    ],
)
def test_shorthand_of_running_notes(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Adjusting for the strike, revenue rose 15% in 2024.", "not_contradicted"),
        ("Sequentially, Q2 2025 revenue rose 7.6%.", "verified"),
        ("The increase in net income from 2023 to 2024 is 25.6%.", "verified"),
        ("Segment gross margin was 51.3% in 2024.", "not_contradicted"),
        ("We expect gross and operating margins of 44% and 20%, respectively.", "forecast " * 2),
    ],
)
def test_what_opens_a_sentence_holds_for_all_of_it(note, expected):
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    "note",
    [
        "# Larkspur\n\n## 2025年9月1日 09:45 AM\n\n会議は 14:30 から。",
        "シェアは Kestrel に続く 2 位。",
        "COVID-19 の影響は終わった。詳細は資料の 13 ページ。",
        "Turning to slide 7, press star 1 or call 1-800-555-0142.",
        "Demand for the new XR 5060 and the H-20 is strong.",
        "3次元の設計で 2 番手を引き離す。",
    ],
)
def test_digits_in_names_ranks_times_and_pages_are_no_figures(note):
    assert [fact.stated for fact in check_note(note) if fact.stated] == []


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Q2 revenue was $1,148m.", "ambiguous"),
        ("Q2 2025 revenue was $1,148m.", "wrong_period"),
        ("Q2 revenue was $1,263m, up 14%.", "verified contradicted"),
    ],
)
def test_an_undated_text_may_be_about_an_earlier_filing(note, expected):
    expect(check_note(note, as_of=date.today().isoformat()), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("FY24 EPS2.60、売上48.1億$/+12%", "verified " * 3),
        ("FY24 売上 +12% / EPS 2.60", "verified verified"),
        ("2Q25 GPM 43.3% &lt; 43.9%", "verified forecast"),
        ("2Q25 GPM 43.3%(予43.9%)", "verified forecast"),
        ("FY24 営業利益 867M、率18.0%", "verified verified"),
        ("FY24 EPS 2.78、GAAP だと 2.60。", "not_contradicted verified"),
        ("# メモ\n\n■2025.2.20　年次報告書の整理\n\nn 売上 4,812M\nn 純利益 643M", "verified " * 2),
        ("# メモ\n\n## 2025年8月1日\n\n通期\n売上 53 億ドル", "forecast"),
        (
            "# メモ\n\n## 2025年2月20日\n\nEMEA\nFY24 の在庫 739M、現金 6.6 兆ドル",
            "not_contradicted not_verified",
        ),
    ],
)
def test_notes_typed_in_a_hurry(note, expected):
    expect(check_note(note), expected)


def test_a_title_in_katakana_is_no_rival_in_any_entry():
    entries = "".join(
        f"## 2025年{month}月20日\n\nFY24 の売上は 52 億ドル。\n\n" for month in (4, 3)
    )
    expect(check_note(f"# ラークスパー調査（12月決算）\n\n{entries}"), "contradicted " * 2)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("In 2024 revenue was $4,812m, $1,271m of that in Q4.", "verified not_contradicted"),
        (
            "Q4 2024 revenue was $1,271m. We did well. Net income was $643m.",
            "unverifiable verified",
        ),
        ("Unless noted, figures are adjusted. In 2024 revenue grew 16%.", "contradicted"),
        ("Unless noted, growth is organic. In 2024 revenue grew 16%.", "not_contradicted"),
        ("In 2024 Americas and EMEA revenue grew 9% and 23%.", "verified verified"),
        ("In 2024 gross margin was 3 points above our plan.", "not_contradicted"),
        ("In 2024 gap net income was $643 million.", "verified"),
        ("Net income was $643,000 in 2024.", "wrong_scale"),
        ("Revenue was $4,812 in 2024.", "verified"),
    ],
)
def test_spoken_results(note, expected):
    expect(check_note(note, annual()), expected)


@pytest.mark.parametrize(
    "remark",
    [
        "We simplify and unify the range.",
        "Our end-to-end offer met firm end demand.",
        "Markets that were weak in the first quarter recovered.",
        "At the same time, we will take questions in the Q&A.",
    ],
)
def test_a_remark_leaves_the_period_in_hand_alone(remark):
    note = f"Results for the second quarter of 2025 were good. {remark} Revenue rose 3%."

    (fact,) = check_note(note)

    assert (fact.reading.period, fact.reading.origins["period"]) == ("Q2 FY2025", "carried")


def test_a_call_reviews_the_quarter_that_it_opens_with_and_not_its_next():
    note = (
        "Welcome to our call for the first quarter of 2025. "
        "A replay will be kept until our call for the second quarter of 2025. "
        "In the quarter, revenue rose 3%."
    )

    (fact,) = check_note(note, as_of=date.today().isoformat())

    assert fact.reading.period == "Q1 FY2025"
