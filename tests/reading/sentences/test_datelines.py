import textwrap
from datetime import date

import pytest

from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date, sentences

BODY = "\n\nSales rose 5%. Margin held. Debt fell.\n\n## Moat\n\nIt is big.\n\nIt is old.\n"


def document(text):
    return read_document("note.md", text.encode())


def dated(text):
    found = sentences(document(text))
    return {s.text: (str(s.section_date or ""), s.later_review) for s in found if s.kind == "prose"}


@pytest.mark.parametrize(
    "line",
    [
        "2025-07-22",
        "7/22/25",
        "22/07/2025",
        "22.07.2025",
        "Date: Tue, 22 Jul 2025 09:14",
        "July 22nd, 2025",
        "Equity Research | 22 July 2025",
        "**Last updated:** July 22, 2025",
        "２０２５年７月２２日　投資判断：Buy",
        "作成日：2025/7/22",
        "令和7年7月22日",
        "25/7/22 更新",
        "| Date | 22 July 2025 |\n|-|-|",
    ],
)
def test_the_dateline_is_read_however_it_is_written(line):
    assert report_date(
        document(f"# メモです\n\n{line}{BODY}" if "更新" in line else f"# Tarn\n\n{line}{BODY}")
    ) == date(2025, 7, 22)


def test_a_month_alone_gives_its_last_day():
    assert report_date(document(f"# Tarn\n\nFebruary 2025 | Industrials{BODY}")) == date(
        2025, 2, 28
    )


@pytest.mark.parametrize(
    "line",
    [
        "## Quarter ended June 30, 2025",
        "## The year to May 2025",
        "## 2025年1月期の業績",
        "## FY9/24実績",
        "As of June 30, 2025",
        "2025年3月31日時点",
        "Next earnings: 28 October 2025",
        "次回決算：2025/10/28",
        "On March 3, 2026, the patent expires.",
        "We expect approval by 1 March 2026.",
        "## Catalysts\n\n- 2026/3/12: Investor day",
        "## Investor day scheduled (3/12/26)",
        "| Maturity | Amount |\n|-|-|\n| 2030-05-15 | $500m |",
        "| | 6/30/24 | 6/30/25 |\n|-|-|-|\n| Cash | 10 | 12 |",
    ],
)
def test_a_period_end_or_coming_event_is_not_the_reports_date(line):
    assert report_date(document(f"# Tarn\n\n{line}{BODY}")) is None


def test_dated_entries_in_a_cell_are_later_than_the_first():
    note = (
        "| テーゼ |\n|-|\n| 2/3/25<br>・値上げが浸透。<br>11/20/24：認証が障壁。<br>"
        "・補修部品は38%。 |"
    )
    assert dated(note) == {
        "値上げが浸透。": ("2025-02-03", True),
        "11/20/24：認証が障壁。": ("2024-11-20", False),
        "補修部品は38%。": ("2024-11-20", False),
    }
    assert report_date(document(note)) == date(2025, 2, 3)


def test_reviews_keep_their_dates_under_uneven_headings():
    found = dated(
        f"# Tarn{BODY}\n## 四半期レビュー\n\n### 7/30/25\n\n増収。\n\n## コメント\n\n好調。\n\n"
        "**4/30/25（1Q）**\n\n減収。\n\n# 所感\n\n不調。"
    )
    assert found["It is big."] == ("", False)
    assert found["増収。"] == found["好調。"] == ("2025-07-30", True)
    assert found["減収。"] == found["不調。"] == ("2025-04-30", True)


def test_the_date_of_the_last_update_does_not_make_the_thesis_a_review():
    found = dated(
        f"# Tarn\n\nUpdated: 2025-09-02{BODY}\n## Update (2025-03-01)\n\nIt grew.\n\n"
        f"## Initiation (2024-01-10)\n\nBuy it."
    )
    assert [found[text][1] for text in ("It is big.", "It grew.", "Buy it.")] == [
        False,
        True,
        False,
    ]


def test_a_note_that_is_one_quarterly_review_is_its_own_initial_report():
    assert not any(later for _, later in dated(f"# Tarn quarterly review (7/30/25){BODY}").values())


def test_one_clear_date_settles_the_order_of_the_others():
    found = dated("# Tarn\n\n## 25/01/2024\n\nOne.\n\n## 03/04/2025\n\nTwo.")
    assert found["Two."] == ("2025-04-03", True)


def test_a_bold_dateline_dates_the_report_and_no_section():
    text = f"# Tarn\n\n**Industrials | Results review | July 22, 2025**{BODY}"
    assert report_date(document(text)) == date(2025, 7, 22)
    assert set(dated(text).values()) == {("", False)}


@pytest.mark.parametrize("gap", ["\t", " " * 45])
def test_a_date_at_the_right_margin_is_the_dateline(gap):
    body = textwrap.fill("The quarter was an ordinary one for the maker of valves. " * 6, 68)
    text = f"TARN VALVES{gap}22-Jul-2025\nPost-Q2 review. We stay at Hold.\n\n{body}"
    assert report_date(document(text)) == date(2025, 7, 22)


def test_the_newest_entry_of_a_log_is_an_entry_too():
    days = ["10/29/25", "8/8/25", "2/21/25", "11/3/22"]
    log = "Log\n\n" + "".join(f"**{day}**\nSales rose {n}%.\n\n" for n, day in enumerate(days, 1))
    assert dated(log)["Sales rose 1%."][0] == "2025-10-29"


@pytest.mark.parametrize("title", ["【決算】2024/2/9", "■2024.2.9　年次報告書の整理（組替え済み）"])
def test_a_title_beside_a_date_opens_an_entry(title):
    log = f"# メモ\n\n■2025.5.1\n\n売上は増えた。\n\n{title}\n粗利率は下がった。\n"
    assert dated(log)["粗利率は下がった。"][0] == "2024-02-09"


def test_letters_that_a_pdf_made_of_bullets_open_items():
    found = sentences(document("n 欧州\n² 売上 +5%\nn 粗利率 40%\n"))
    assert [(s.text, s.headings) for s in found] == [
        ("欧州", ()),
        ("売上 +5%", ("欧州",)),
        ("粗利率 40%", ()),
    ]


def test_a_bracket_title_heads_the_lines_typed_under_it():
    found = sentences(document("# メモ\n\n【ガイダンス】売上 +5%\nEPS +9%\n\n在庫は減った。\n"))
    assert [s.headings[1:] for s in found[2:]] == [("【ガイダンス】",), ()]
