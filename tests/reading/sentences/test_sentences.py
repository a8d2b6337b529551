import pytest

from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import detect_language, sentences
from moatcheck.reading.sentences.boundaries import split_passage


def read(text):
    return sentences(read_document("note.md", text.encode()))


def test_a_filings_passage_is_split_at_stops_lines_and_bullets_and_never_cut_short():
    written = [
        "See Part II, Item 7. Management's Discussion.",
        "Mr. J. J. Tarn met the U.S. FDA in St. Louis.",
        "Sales were " + "very " * 200 + "high.",
        "The rest",
        "Costs fell",
    ]
    assert split_passage("{} {}\n{}{} • {}".format(*written)) == written


def headings(text):
    return {s.text: s.headings for s in read(text) if s.kind != "heading"}


@pytest.mark.parametrize(
    "written",
    [
        ["Sales rose 4.5% vs. Lowe's 2.1%.", "EPS was $3.15.", "21x gets us to $270."],
        ["U.S. GAAP sales at Tarn Inc. grew c. 9%.", "Most came from the U.S.", "Europe fell."],
        ["Adj. EPS was approx. $2.41, i.e. flat.", "It is the No. 1 maker, e.g. in Ohio."],
        ["Margin fell (see Fig. 2. It is small.) to 8%.", "Why?", "Mix."],
        [
            "J.P. Morgan and Warren E. Buffett agree.",
            "It bought Brill Corp.",
            "The price was $5bn.",
        ],
        ['He said "demand is strong."', "iPhone sales rose 6%.[^1]", "adidas fell."],
        ["Sales were $5.2bn.", "3Q was weaker.", "Amazon.com grew in Jan. 2025."],
        [
            "売上は▲１．８％（前期は▲3.2%。一時要因を含む）だった。",
            "「需要は強い。」と述べた。",
            "増収！",
        ],
        ["売上は１４．９億ドルだった．", "利益は横ばい．"],
    ],
)
def test_sentences_end_where_a_reader_would_stop(written):
    space = " " * written[0].isascii()
    assert [s.text for s in read(space.join(written))] == written


def test_a_bracket_that_is_never_closed_swallows_nothing():
    assert len(read("Sales rose (a lot. Margin fell. EPS was flat.")) == 3


def test_an_overlong_sentence_is_split_between_clauses_and_loses_nothing():
    text = ", while ".join(f"depot {n} sold $1,234.5 million" for n in range(60)) + "."
    found = read(text)
    assert " ".join(s.text for s in found) == text
    assert all(len(s.text) <= 700 and s.text.endswith(("million,", "million.")) for s in found)


def test_headings_nest_and_lead_ins_head_only_their_paragraph():
    found = headings(
        "# Tarn\n\n## Moat\n\n**Scale.** It is big.\n\nIt is old.\n\n**CUDA**：速い。\n\n"
        "## Risks\n\nDebt is high."
    )
    assert found == {
        "It is big.": ("Tarn", "Moat", "Scale"),
        "It is old.": ("Tarn", "Moat"),
        "**CUDA**：速い。": ("Tarn", "Moat", "CUDA"),
        "Debt is high.": ("Tarn", "Risks"),
    }


def test_a_bullet_is_headed_by_its_parent_and_by_the_line_that_introduces_it():
    found = headings(
        "In FY24:\n- Europe\n  - Sales rose 5%\n- Asia\n  - Sales fell 2%\n\nEPS rose 1%."
    )
    assert found["Sales rose 5%"] == ("In FY24", "Europe")
    assert found["Sales fell 2%"] == ("In FY24", "Asia")
    assert found["EPS rose 1%."] == ()


def test_a_bold_line_with_a_figure_is_still_prose():
    assert [s.kind for s in read("**Sales rose 16%.** Margin held.\n\n**EPS fell 2%**")] == [
        "prose"
    ] * 3


def test_short_lines_of_a_terse_note_are_not_headings():
    assert [s.kind for s in read("# メモ\n\nブランド力が強い\n\n値上げが浸透\n\n競合は弱い")] == [
        "heading",
        *["prose"] * 3,
    ]


def test_a_header_of_two_rows_is_joined_and_is_not_a_row():
    [row] = read(
        "| | FY24 | | FY25 | |\n|-|-|-|-|-|\n| | 1H | 2H | 1H | 2H |\n| Sales | 10 | 11 | 12 | 13 |"
    )
    assert row.columns == ("", "FY24 1H", "FY24 2H", "FY25 1H", "FY25 2H")


def test_a_group_title_heads_its_rows_and_a_new_header_replaces_the_old():
    first, second = read(
        "| $m | 2023 | 2024 |\n|-|-|-|\n| Europe | | |\n| Sales | 10 | 11 |\n"
        "| | 1Q25 | 2Q25 |\n| Sales | 3 | 4 |"
    )
    assert (first.headings, first.columns[1:]) == (("Europe",), ("2023", "2024"))
    assert (second.headings, second.columns[1:]) == ((), ("1Q25", "2Q25"))


def test_a_table_without_a_header_keeps_its_first_row():
    assert [s.cells[0].text for s in read("| Price | $41.20 |\n|-|-|\n| Yield | 2.1% |")] == [
        "Price",
        "Yield",
    ]


def test_a_comment_beside_figures_is_prose_and_is_quoted_once():
    row, comment = read(
        "| | FY24 | Comment |\n|-|-|-|\n"
        "| Sales | 4,200 | Price added 3% and volume added the rest of it. |"
    )
    assert (row.kind, row.text) == ("row", "Sales | 4,200")
    assert (comment.kind, comment.headings) == ("prose", ("Sales", "Comment"))


def test_a_row_too_long_to_quote_is_split_and_keeps_its_label():
    years = range(1950, 2025)
    found = read(
        "| |" + "".join(f" {y} |" for y in years) + "\n| Sales |" + " 1,234,567.8 |" * len(years)
    )
    assert len(found) > 1
    assert {s.cells[0].text for s in found} == {"Sales"}
    assert [column for s in found for column in s.columns[1:]] == [str(y) for y in years]


def test_a_thesis_in_a_header_cell_is_read_with_its_inner_titles():
    found = headings(
        "| 投資テーゼ | ①規模<br>・店舗数は最大。<br>→物流費が低い。<br>②立地<br>"
        "・自社保有は89%。 |\n|-|-|"
    )
    assert found["物流費が低い。"] == ("投資テーゼ", "①規模", "店舗数は最大。")
    assert found["自社保有は89%。"] == ("投資テーゼ", "②立地")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("FY25のRevenueは$130.5bnでData Centerがbeat", "ja"),
        ("Uniqlo (ユニクロ) grew faster than Zara did in every quarter of the year.", "en"),
        ("42", "en"),
    ],
)
def test_the_language_is_that_of_the_grammar(text, language):
    assert detect_language(text) == language


def test_a_title_known_by_its_look_does_not_close_a_marked_heading():
    text = "Tarn Valves\n\n## FY2023\n\nSales fell.\n\nBy region\n\n- Europe rose 5%."
    assert headings(text)["Europe rose 5%."] == ("Tarn Valves", "FY2023", "By region")


def test_in_a_cell_a_bare_name_is_a_title_and_a_numbered_sentence_ends_a_numbered_title():
    lines = "③ 販売網", "代理店が多い。", "④ 原価は競合より安い。", "<u>懸念点</u>", "金利に弱い。"
    found = headings(f"| 強み |\n|---|\n| {'<br>'.join(lines)} |")
    assert list(found.values()) == [("強み", "③ 販売網"), ("強み",), ("強み", "懸念点")]
