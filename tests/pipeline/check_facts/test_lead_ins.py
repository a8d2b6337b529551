"""A text turns to another company, part or time with one remark, and does not say so again."""

import pytest

from .checking import check_note, expect
from .larkspur import annual

OPENING = "# Larkspur\n\n## 2025/7/30\n\n2Q決算。売上 12.63億ドル。\n\n"
OLDER = "\n\n## 2024/3/1\n\n様子見。\n\n## 2023/3/1\n\n初回。\n"
SPOKEN = (
    "Thank you. We had a good second quarter of 2025. We grew. We thank our teams. We are proud. "
    "Our second quarter revenue was $1.263 billion. "
)


def accused(note, *filings):
    facts = check_note(note, *filings)
    assert facts
    return [fact.stated for fact in facts if fact.verification_status == "contradicted"]


@pytest.mark.parametrize(
    "remark",
    [
        "Compare Fennick.",
        "Things are worse at Fennick's.",
        "The firm that Larkspur should fear most is Fennick.",
        "Its nearest competitor has fared worse.",
        "The outdoor business is doing well.",
        "Looking ahead, the picture brightens.",
        "Suppose that housing recovers.",
        "Back then the company was smaller.",
        "比較対象はフェニック。",
        "競合はもっと苦しい。",
        "新店は好調。",
    ],
)
def test_figures_after_a_turn_are_not_held_against_the_company(remark):
    assert not accused(f"{remark} Revenue $5.4bn. Gross margin 45.3%.", annual())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Compare Fennick. Larkspur's revenue was $5.4bn in 2024.", "contradicted"),
        (
            "Contracts create switching costs that Fennick lacks, as Larkspur holds the records. "
            "Revenue was $5.4bn in 2024.",
            "contradicted",
        ),
        ("Compare Fennick. Revenue was $4,182m in 2024.", "transposed_digits"),
        (
            "The tool business is doing well. In 2024 revenue was $4,812m and net income $743m.",
            "verified contradicted",
        ),
        (
            "Think back to 2022. Rates were low. Demand was strong. Builders were busy. "
            "Revenue was $3,905m. Net income was $443m.",
            "verified transposed_digits",
        ),
    ],
)
def test_the_companys_name_or_its_very_digits_show_whose_they_are(text, expected):
    expect(check_note(text, annual()), expected)


@pytest.mark.parametrize(
    "text",
    [
        "OPM 20%も視野。",
        "OPM 20%には届かず。",
        "OPM 22%まで改善可能。",
        "OPM 15%割れが売りの条件。",
        "【競合】\n売上 +3%、OPM 12%",
        "・プロ向け：売上 +15%、OPM 22%",
        "電動工具\n売上 +15%、OPM 22%",
        "コロナ前のOPMは 14.4%。",
        "7月の売上は +4%。",
        "売上は52週ベースで +7%。",
        "EPS 0.78 vs 0.74 でビート。",
        "OPMは 20%に向かう。",
        "ノーマライズすると売上+3%、営業利益率15%。",
    ],
)
def test_an_entry_may_name_a_figure_that_is_no_result(text):
    assert not accused(OPENING + text + OLDER)


@pytest.mark.parametrize(
    "text",
    [
        "Here, revenue grew 14%.",
        "In June revenue grew 14%.",
        "We remain committed to revenue growth of 7% and operating margin of 21%.",
        "Revenue was 3% above the midpoint.",
        "Gross margin was 50 basis points better than we expected.",
    ],
)
def test_a_speaker_may_name_a_figure_that_is_not_the_quarters(text):
    assert not accused(SPOKEN + text)


def test_a_plain_error_is_still_caught_in_an_entry_and_in_speech():
    assert accused(f"{OPENING}OPM 20.7%。{OLDER}") == ["20.7%"]
    assert accused(f"{SPOKEN}Operating margin was 21.7%.") == ["21.7%"]
