import json
import re
from pathlib import Path

import pytest

from moatcheck.pipeline.extract.theses import find_theses
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import detect_language, sentences
from moatcheck.settings import Settings


class Found:
    def __init__(self, text):
        self.read = sentences(read_document("note.md", text.encode()))
        facts = {
            n
            for n, sentence in enumerate(self.read)
            if re.search(r"\d", sentence.text) and not re.search("should|見込", sentence.text)
        }
        theses = find_theses(self.read, facts, Settings(), detect_language(text))
        self.advantages, self.links, self.warnings = (
            theses.advantages,
            theses.links,
            theses.warnings,
        )
        self.set_aside = theses.set_aside
        self.labels = [advantage.label for advantage in theses.advantages]

    def support(self, number):
        return " ".join(self.read[n].text for n in self.advantages[number].support)


HEADED = """# Tessel

## Results

Sales rose 6% to $2.1bn. The strength of the dollar cost 2 points.

## Competitive advantages

We see two advantages.

**Kilns.** Its own kilns give it a lower firing cost than Corvane. Energy took 9% of sales.
Each new kiln should add a point to the operating margin. Separately, debt was $400m.

**Installers.** Installers trained on its fixings are slow to switch. It has certified 8,000.

## Risks

Cheap imports could erode its advantage. Inventory rose 12%.
"""

ESSAY = """Tessel sold $2.1 billion of tile last year. Net income was $180 million.

Its own clay pits give it a cost that Corvane cannot match. The pits hold 60 years of clay.
Cheaper clay should keep lifting the margin for years. The dealer network is an advantage too.
There are 900 dealers.

At 18 times earnings the shares are fairly priced.
"""

LOG = """# テッセル

## 期初レポート（2024/2/5）

### 競争優位性

①自社の窯で焼く一貫体制により、焼成費はコルヴェインより低い。燃料費は売上の9%。

②施工業者を育てる研修の仕組みが乗り換えを防いでいる。認定業者は8,000社。

## 四半期レビュー

### 2024/8/6

- 売上高は5.4億ドル。仮説②に変更なし、業者の離脱は見られず。
- 屋外向けへの進出を新たな優位性として追加する。

### 2024/11/5

- 競合の新しい窯が稼働し、①の前提は崩れた。
- それでも買い判断を維持する。
"""


def test_titled_advantages_keep_their_own_evidence_and_nothing_else():
    found = Found(HEADED)
    assert found.labels == ["Kilns", "Installers"]
    assert re.findall(r"\d[\d,]*", found.support(0)) == ["9"]
    assert re.findall(r"\d[\d,]*", found.support(1)) == ["8,000"]
    assert [(link.advantage, found.read[link.sentence].text[:13]) for link in found.links] == [
        (0, "Each new kiln")
    ]
    assert found.warnings == ()


def test_one_paragraph_without_headings_can_hold_two_advantages():
    found = Found(ESSAY)
    assert found.labels == ["Own clay pits", "Dealer network"]
    assert "60 years" in found.support(0)
    assert "900" in found.support(1)
    assert "900" not in found.support(0)
    assert [link.advantage for link in found.links] == [0]


def test_a_sub_item_is_evidence_for_its_parent():
    found = Found(
        "## Strengths\n\n- Its own clay pits give it a cost that Corvane cannot match.\n"
        "  - The pits hold 60 years of clay.\n- **Dealer network**\n"
        "  - Dealers stock no other brand.\n  - There are 900 of them.\n"
    )
    assert found.labels == ["Own clay pits", "Dealer network"]
    assert "60 years" in found.support(0)
    assert "900" in found.support(1)


def test_later_reviews_that_stretch_or_undercut_the_thesis_are_named():
    found = Found(LOG)
    attached, undercut, stretched = found.warnings
    assert len(found.advantages) == 3
    assert "2024-08-06" in stretched
    assert "屋外向け" in stretched
    assert "2024-11-05" in undercut
    assert f"「{found.labels[0]}」" in undercut
    assert "買い判断を維持" in attached


@pytest.mark.parametrize(
    "text",
    [
        "# Title alone",
        "Sales rose 6%. Margins fell on wages. It took advantage of low rates to refinance.",
        "Tessel has no moat. Anyone can make a tile.",
        "To: Committee\nFrom: Materials desk\n\nYou wanted a word on Tessel. Sales rose 6%.",
        "テッセルは岐阜のタイル会社。問屋を通して工務店に売っている。売上高は6%増えた。",
        "売上高は6%増えた。人件費で利益率は低下した。目標株価は50ドルとする。",
    ],
)
def test_a_note_that_claims_no_advantage_gives_none(text):
    found = Found(text)
    assert (found.advantages, found.links) == ((), ())


def test_a_remark_on_the_sentence_before_is_not_a_second_advantage():
    found = Found("自社の窯で焼くため、焼成費はコルヴェインより低い。これも立派な強みだ。")
    assert [advantage.sentence for advantage in found.advantages] == [0]


KILNS = "Its own kilns give it a firing cost that Corvane cannot match."


@pytest.mark.parametrize(
    "follower",
    [
        "Nine in ten of the builders we polled said its tiles are the cheapest of 12 brands.",
        "But any maker with the money could build the same kilns.",
    ],
)
def test_evidence_or_a_concession_stays_with_its_advantage(follower):
    found = Found(f"## Strengths\n\n{KILNS} Energy took 9% of sales. {follower}\n")
    assert len(found.advantages) == 1
    assert follower in found.support(0)


def test_jottings_beside_plainly_stated_advantages_are_not_more_of_them():
    found = Found(
        LOG.split("## 四半期レビュー")[0]
        + "### 工場見学\n\n- 釉薬の調合は職人が朝のうちに済ませる\n- 倉庫は広く、出荷口は東側\n\n"
        "### 反対意見\n\n- 窯は金さえあれば誰でも建てられる\n"
    )
    assert [found.read[a.sentence].headings[-1] for a in found.advantages] == ["競争優位性"] * 2


def test_the_first_cell_of_a_row_is_the_title_of_its_advantage():
    found = Found(
        "## Thesis\n\n| Point | Advantage |\n|---|---|\n"
        f"| ① Kiln network | {KILNS}<br>Energy took 9% of sales. |\n"
        "| ② Brand | Installers trained on its fixings are slow to switch, which is a real moat."
        "<br>It has certified 8,000. |\n"
    )
    stated = [found.read[advantage.sentence].text[:13] for advantage in found.advantages]
    assert stated == ["Its own kilns", "Installers tr"]


def test_a_past_figure_after_an_advantage_is_evidence_and_not_a_link():
    found = Found(f"{KILNS} Its operating margin climbed to 14%, up from 11%.")
    assert found.links == ()
    assert "14%" in found.support(0)


def test_advantages_in_plain_words_under_no_telling_heading_are_found():
    assert_found(Path(__file__).with_name("notes"), recall=0.8)


@pytest.mark.shared_data
def test_the_labelled_advantages_of_real_length_reports_are_found(shared):
    assert_found(shared / "data" / "reports", recall=0.85)


def assert_found(folder, recall):
    labelled = claimed = hits = 0
    for path in sorted(folder.glob("*.gold.json")):
        gold = json.loads(path.read_text(encoding="utf-8"))
        if "advantages" not in gold:
            continue
        found = Found(path.with_name(gold["report"]).read_text(encoding="utf-8"))
        argued = [found.support(n) for n in range(len(found.advantages))]
        labelled, claimed = labelled + len(gold["advantages"]), claimed + len(argued)
        hits += sum(any(a["quote"] in text for text in argued) for a in gold["advantages"])
    assert hits / labelled >= recall
    assert hits / claimed >= 0.85


CALL = (
    "Good morning, and welcome to the Tessel fourth quarter call. First, I want to thank our "
    "employees, whose unmatched dedication carried us through the year. We delivered sales of $540 "
    "million, with strength across our businesses. More broadly, we continue to manage each plant "
    "with discipline. Our new glazes let our customers create unique spaces of their own. {} "
    "Second, we opened a showroom in Leeds. For next year, we expect sales growth of 5% and a "
    "wider margin. I will now turn the call over to the operator."
)


@pytest.mark.parametrize(
    ("claim", "labels"),
    [
        ("", []),
        ("We believe our dealer network is a lasting advantage.", ["Dealer network"]),
        (
            "Today, we are the only maker with its own clay pits.",
            ["Only maker with its own clay pits"],
        ),
        ("Our kilns run on waste heat. That sets us apart.", ["Kilns run on waste heat"]),
    ],
)
def test_a_company_s_own_remarks_give_only_what_it_claims_over_rivals(claim, labels):
    found = Found(CALL.format(claim))
    assert (found.labels, found.links) == (labels, ())


def test_a_company_s_own_remarks_in_japanese_give_only_what_it_claims_over_rivals():
    found = Found(
        "それでは決算についてご説明いたします。お手元の資料をご覧ください。売上高は6%増えました。"
        "新しい釉薬は多くのお客様にご好評をいただいております。"
        "自社の窯で焼く一貫体制は、他社には真似のできない当社の強みです。"
        "今後も品質の向上に努めてまいります。ご清聴ありがとうございました。"
    )
    assert [advantage.sentence for advantage in found.advantages] == [4]


def test_praise_in_a_company_s_own_remarks_is_set_aside():
    found = Found(CALL.format(""))
    assert any("unique spaces" in found.read[aside.sentence].text for aside in found.set_aside)


def test_an_analyst_who_writes_for_our_clients_is_not_the_company():
    thanks = "Thank you for the call. Our clients asked about Tessel. Our team has a price target."
    assert Found(f"{thanks}\n\n{ESSAY}").labels == ["Own clay pits", "Dealer network"]


@pytest.mark.parametrize("lead_in", ["More broadly", "Over the past few years", "Like its parent"])
def test_a_lead_in_is_not_the_name_of_an_advantage(lead_in):
    found = Found(f"## Strengths\n\n{lead_in}, i{KILNS[1:]}\n")
    assert found.labels == ["Own kilns"]
