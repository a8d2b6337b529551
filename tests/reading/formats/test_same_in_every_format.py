# ruff: noqa: E501 - a paragraph or table row of Markdown is one line.
import re

import pytest

from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import plain, report_date, sentences

ENGLISH = """
# Tarn Valves: initiating at Buy

Date: 14 March 2025

## Results

Revenue rose 12.5% to $4.2bn in FY24, vs. 9% for U.S. peers such as Brill Inc. and Okra Corp. over the same year. Operating margin reached 21.4%, helped by a richer mix of spare parts and by price increases that stuck in every region where the company sells.

| $m | FY23 | FY24 |
|---|---|---|
| Revenue | 3,733 | 4,200 |
| Net income | (12) | 610 |

## Why we own it

**Installed base.** Plants that fit its valves buy its spares for thirty years, because a rival's part would have to be certified again. Spares were 38% of revenue.

- Backlog grew 7% to $1.1bn
- Headcount fell 2%
"""

JAPANESE = """
# ターン・バルブ 投資メモ

## 期初レポート（11/20/24）

売上高は470億6,100万ドルと前期から3%増加した一方、為替と事業売却が重荷となり、純損益は△５億ドルにとどまった。営業利益率は21.4%で、補修部品の構成比が高まったことと、全地域で値上げが浸透したことが寄与している。

| 競争優位性 | CAGR前提 |
|---|---|
| 11/20/24<br>①設置台数<br>・一度採用された弁は認証の取り直しが必要なため、補修部品を三十年にわたり買い続ける。<br>・補修部品は売上の38%。 | 11/20/24<br>・補修部品の積み上がりにより、売上CAGRは+6%を見込む。<br>2/3/25<br>・値上げが浸透し、前提を+7%に引き上げ。 |

## 四半期レビュー

### 4/30/25（1Q）

- 受注残は11億ドル
- 従業員数は▲2%
"""

FORMATS = {
    "html": lambda write, text: write.html(text),
    "docx": lambda write, text: write.docx(text),
    "txt": lambda write, text: write.txt(text),
    "pdf": lambda write, text: write.pdf(text),
    "two-columns.pdf": lambda write, text: write.pdf(text, columns=2),
}


def reading(name, data):
    def bare(text):
        return re.sub(r"[\s|]", "", plain(text))

    document = read_document(name, data)
    found = sentences(document)
    assert all(document.text[s.start : s.end] == s.text for s in found)
    return report_date(document), [
        (
            s.kind,
            bare(s.text),
            [*map(bare, s.headings)],
            [*map(bare, s.columns)],
            s.section_date,
            s.later_review,
        )
        for s in found
    ]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("report", [ENGLISH, JAPANESE], ids=["en", "ja"])
def test_a_report_reads_as_its_markdown_does(write, report, form):
    assert reading(f"a.{form}", FORMATS[form](write, report)) == reading("a.md", report.encode())


def test_a_pdf_table_without_rules_reads_as_a_ruled_one(write):
    assert reading("a.pdf", write.pdf(ENGLISH, ruled=False)) == reading("a.md", ENGLISH.encode())


@pytest.mark.shared_data
@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "name", ["aapl-en", "hd-ja", "ko-ja", "nflx-en", "nke-en", "nvda-ja", "v-ja"]
)
def test_the_labelled_reports_read_as_their_markdown_does(shared, write, name, form):
    report = (shared / "data" / "reports" / f"{name}.md").read_text(encoding="utf-8")
    assert reading(f"a.{form}", FORMATS[form](write, report)) == reading("a.md", report.encode())
