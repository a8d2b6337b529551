import json
from functools import cache
from pathlib import Path

import pytest

from moatcheck.pipeline.extract.theses import english, find_theses, japanese
from moatcheck.pipeline.extract.theses.calls import find_calls
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import detect_language, sentences
from moatcheck.settings import Settings

NOTES = Path(__file__).with_name("notes")


@cache
def found(text):
    read = sentences(read_document("note.md", text.encode()))
    return read, find_theses(read, set(), Settings(), detect_language(text), ["TSL"])


NOTE = """# TSL

| 判断 | 競争優位性 | CAGR |
|---|---|---|
| 2025/3/3<br>Buy 継続<br><br>2021/3/1<br>Hold→Buy | 2025/3/3<br>・施工業者の研修網。\
認定した施工業者は当社の工法に慣れているため、他社に乗り換えない。<br>・粘土鉱山を自社で持つため、\
原料費が競合より安い。<br>・弱点は住宅着工に左右されること。<br><br>2021/3/1<br>\
・窯の温度制御に独自の特許を持ち、他社は大判タイルを作れない。<br>・研修で認定した施工業者は当社の工法に慣れ、\
他社には乗り換えにくい。 | 2025/3/3<br>CAGR 10%⇒8%<br>売上 +5%（単価 +2%）<br>マージン +2%、\
自社株 +1%<br><br>2021/3/1<br>CAGR 10% |

## 決算

### 2024/8/6

競合も大判タイルを発売した。窯の特許は優位性から外す。

### 2024/5/7

Corvane（CRV）1Q 決算

当社の強みは他社にないデザイン力とブランドで、値上げしても客が離れない。

### 2023/5/9

認定した施工業者は工法に慣れているため他社に乗り換えず、研修網は競合が真似できない強みである。
"""


def advantage(word):
    read, theses = found(NOTE)
    (only,) = (each for each in theses.advantages if word in read[each.sentence].text)
    return only


def history(word):
    read, _ = found(NOTE)
    return [(kind, str(read[n].section_date)) for kind, n in advantage(word).history]


def test_an_advantage_that_is_argued_over_years_is_listed_once_with_every_place():
    read, theses = found(NOTE)
    assert len(theses.advantages) == 3
    assert advantage("施工業者").label == "施工業者の研修網"
    assert str(read[advantage("施工業者").sentence].section_date) == "2025-03-03"
    assert history("施工業者") == [
        ("first_argued", "2021-03-01"),
        ("reaffirmed", "2023-05-09"),
        ("reaffirmed", "2025-03-03"),
    ]


def test_an_advantage_that_was_given_up_is_named_and_so_is_the_call_that_outlives_it():
    attached, dropped = found(NOTE)[1].warnings
    assert history("窯") == [("first_argued", "2021-03-01"), ("dropped", "2024-08-06")]
    assert "2024-08-06" in dropped
    assert advantage("窯").label in dropped
    assert "Buy 継続" in attached


def test_the_yearly_reports_of_the_opening_table_are_no_later_reviews():
    read, _ = found(NOTE)
    assert not read[advantage("粘土").sentence].later_review
    assert read[-1].later_review


def test_a_rivals_strength_is_set_aside_with_the_reason():
    read, theses = found(NOTE)
    kinds = [each.kind for each in theses.set_aside if "デザイン力" in read[each.sentence].text]
    assert kinds == ["rival"]


def test_calls_are_in_order_of_date_and_the_newest_build_up_gives_the_assumptions():
    _, theses = found(NOTE)
    calls = [(call.day.year, call.rating[0], call.cagr[0]) for call in theses.calls]
    assert calls == [(2021, "Buy", "10%"), (2025, "Buy", "8%")]
    assert {each.driver: each.stated for each in theses.assumptions} == {
        "revenue": "+5%",
        "price": "+2%",
        "margin": "+2%",
        "buybacks": "+1%",
    }


@pytest.mark.parametrize(
    ("link", "assumed"),
    [
        ("Each new kiln should add 30bp a year to the operating margin.", ("margin", "30bp")),
        (
            "That should support pricing, worth 2 points of our 6% revenue growth.",
            ("price", "2 points"),
        ),
        ("Each new kiln should lift the operating margin to 21% by 2028.", ("margin", None)),
    ],
)
def test_a_link_names_its_input_and_a_number_that_is_a_change(link, assumed):
    _, theses = found(f"Its own kilns give it a cost that Corvane cannot match. {link}")
    assert [each.assumption[:2] for each in theses.links] == [assumed]


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        ("We upgrade to Overweight.", "Overweight"),
        ("投資判断：中立→買い", "買い"),
        ("Rating：3 → 2", "2"),
        ("It will keep buying back shares and hold prices.", None),
        ("弱気ケースでは買い増さない。", None),
        ("Consensus remains Buy.", None),
    ],
)
def test_only_the_writers_own_rating_is_one(text, rating):
    calls = find_calls(sentences(read_document("note.md", text.encode())), set())
    assert [call.rating[0] for call in calls] == [rating] * bool(rating)


@pytest.mark.parametrize(
    ("grammar", "text", "name"),
    [
        (
            japanese,
            "当社の強みは、小型の企業を買収し育てる能力にある",
            "小型の企業を買収し育てる能力",
        ),
        (japanese, "早くから直販網を築いたことも優位性である", "早くから直販網を築いたこと"),
        (japanese, "全店にドライブスルーがあり、客を速くさばく", "全店のドライブスルー"),
        (japanese, "大判品は職人の指名買いが多く、高く売れる", "大判品の職人の指名買い"),
        (japanese, "帳簿は一度つけたら動かせない", "一度つけたら動かせない帳簿"),
        (japanese, "大判の製品を一社で焼成でき、他社は追えない", "大判の製品を一社で焼成できる力"),
        (japanese, "品目を絞っているため、発注量が多い", "品目を絞っていること"),
        (japanese, "中古の値崩れが小さく、下取りが高い", "中古の値崩れが小さいこと"),
        (japanese, "買収で家具の配送網を自前化", "買収で家具の配送網を自前化すること"),
        (english, "I also count its dealer network as an edge", "dealer network"),
        (english, "The real moat is its dealer network, which took decades", "dealer network"),
        (english, "Most plants sit on our track, so price rises", "plants that sit on our track"),
    ],
)
def test_a_name_is_a_whole_noun_phrase(grammar, text, name):
    assert [*grammar.noun_phrases(text), *grammar.clause_names(text)][0] == name


@pytest.mark.parametrize("names", [("o-ja", "p-ja", "q-en"), ("u-ja", "v-ja", "w-ja", "y-ja")])
def test_the_labelled_advantages_of_running_notes_are_each_found_about_once(names):
    listed = distinct = core = core_found = 0
    for name in names:
        gold = json.loads((NOTES / f"{name}.gold.json").read_text(encoding="utf-8"))
        read, theses = found((NOTES / gold["report"]).read_text(encoding="utf-8"))
        quoted = [read[each.sentence] for each in theses.advantages]
        listed += len(quoted)
        for label in gold["distinct_advantages"]:
            is_found = any(s.start < b and a < s.end for s in quoted for a, b in label["spans"])
            distinct, core = distinct + is_found, core + label["core"]
            core_found += is_found and label["core"]
    assert distinct / listed >= 0.75
    assert core_found / core >= 0.8


def test_a_review_that_adopts_a_new_advantage_is_warned_of():
    review = (
        "### 2025/8/5\n\n屋外向けへいち早く進出していることを、新たな競争優位性として追加する。\n\n"
    )
    _, theses = found(NOTE.replace("### 2024/8/6", f"{review}### 2024/8/6"))
    assert len(theses.advantages) == 4
    assert any("2025-08-05" in warning and "屋外向け" in warning for warning in theses.warnings)


def test_a_reason_in_the_growth_cell_is_a_link_with_the_build_ups_number():
    reason = "施工業者が工法に慣れて乗り換えないため、毎年の値上げが売上の伸びを支えると見込む。"
    read, theses = found(NOTE.replace("自社株 +1%<br>", f"自社株 +1%<br>{reason}<br>"))
    (link,) = (link for link in theses.links if read[link.sentence].text == reason)
    assert "施工業者" in read[theses.advantages[link.advantage].sentence].text
    assert link.assumption[:2] == ("price", "+2%")


def links(note):
    _, theses = found(note)
    names = dict(enumerate(each.label for each in theses.advantages))
    return {names.get(link.advantage): link.assumption[:2] for link in theses.links}


def test_a_terse_build_up_is_linked_to_the_advantages_that_name_its_inputs():
    driven = links(NOTE)
    assert driven[advantage("粘土").label] == ("margin", "+2%")
    assert driven[advantage("施工業者").label] == ("revenue", "+5%")


def test_an_input_that_no_advantage_is_given_for_is_a_link_of_its_own():
    note = NOTE.replace("原料費が競合より安い", "競合より供給が途切れにくい")
    assert links(note)[None] == ("margin", "+2%")


def test_a_worry_in_the_list_of_advantages_is_not_one():
    worry = "・会社は販売店の管理を徹底と言うが末端まで追えておらず、規制の口実になる方を警戒。<br>"
    read, theses = found(NOTE.replace("・弱点は", f"{worry}・弱点は"))
    assert not any("警戒" in read[each.sentence].text for each in theses.advantages)


def test_an_answer_is_gathered_by_the_words_of_its_question():
    answer = "A：掘る所から自前なので、他社より一段安く手に入る。"
    entry = f"### 2024/9/9\n\nQ：粘土鉱山の原料費は？\n{answer}\n\n"
    read, theses = found(NOTE.replace("### 2024/8/6", f"{entry}### 2024/8/6"))
    (clay,) = (each for each in theses.advantages if "粘土" in read[each.sentence].text)
    assert answer in [read[n].text for n in clay.mentions]
    assert str(read[clay.history[0].sentence].section_date) == "2024-09-09"


def test_a_log_that_never_set_out_a_thesis_is_not_warned_of_stretching_it():
    entries = "".join(f"### 2022/{month}/9\n\n売上は想定線。\n\n" for month in range(9, 1, -1))
    read, theses = found(f"# TSL\n\n{NOTE[NOTE.index('### 2024/5/7') :]}\n{entries}")
    assert ["施工業者" in read[each.sentence].text for each in theses.advantages] == [True]
    assert theses.warnings == ()


def test_items_that_are_graded_with_marks_are_each_an_item():
    note = NOTE.replace("<br>・施工業者の研修網", "<br>◎施工業者の研修網").replace(
        "・粘土", "○粘土"
    )
    read, theses = found(note.replace("・弱点は", "△ 窯の特許。本当に効くのか疑問。<br>・弱点は"))
    ends = {each.label: each.history[-1].kind for each in theses.advantages}
    assert list(ends.values())[:2] == ["reaffirmed", "first_argued"]
    assert "粘土" in read[theses.advantages[1].sentence].text


def test_a_passing_remark_does_not_bring_back_what_was_dropped():
    remark = "窯の温度制御の特許があるため、他社は大判タイルを量産できない。"
    read, theses = found(NOTE.replace("### 2024/8/6", f"### 2024/11/5\n\n{remark}\n\n### 2024/8/6"))
    (kiln,) = (each for each in theses.advantages if "窯" in read[each.sentence].text)
    assert remark in [read[n].text for n in kiln.mentions]
    assert kiln.history[-1].kind == "dropped"


def ends(note):
    read, theses = found(note)
    return {read[each.sentence].text[:2]: each.history[-1].kind for each in theses.advantages}


def with_entry(text, day="2025/6/2"):
    return NOTE.replace("### 2024/8/6", f"### {day}\n\n{text}\n\n### 2024/8/6")


def test_a_doubt_needs_no_word_for_doubting():
    doubt = "粘土鉱山があるのに原料費は競合と変わらない。自前で掘る意味はもうないのではないか。"
    assert ends(with_entry(doubt))["粘土"] == "doubted"


def test_a_drop_of_something_that_is_not_listed_drops_no_other_advantage():
    note = with_entry("海外の代理店網は優位性から外す。", "2022/6/2").replace(
        "競合も大判タイルを発売した。窯の特許は優位性から外す。", "売上は想定線。"
    )
    assert "dropped" not in ends(note).values()
    assert any("海外の代理店網" in warning for warning in found(note)[1].warnings)


def test_what_one_entry_argued_and_a_later_one_gave_up_is_listed_as_dropped():
    argued = "### 2022/2/7\n\nショールームが全国にあるので、施主が実物を見て当社を選んでくれる。\n"
    note = with_entry("全国のショールームは来場が減り、強みから外す。") + f"\n{argued}"
    assert ends(note)["ショ"] == "dropped"


def test_a_drop_that_hangs_on_a_condition_is_none():
    note = NOTE.replace("窯の特許は優位性から外す。", "売れるなら窯の特許は優位性から外すべき。")
    assert "dropped" not in ends(note).values()


def test_an_older_report_in_one_paragraph_gives_each_of_its_advantages():
    older = "創業家が株を握るため、競合が投資を控える不況期にも設備を増やせることが強み。"
    note = NOTE.replace("<br>・窯の温度", "<br>窯の温度").replace(
        "作れない。<br>・", f"作れない。{older}"
    )
    assert {"窯の", "創業"} <= ends(note).keys()


def test_in_a_long_cell_each_title_is_an_advantage_and_the_comment_around_them_is_none():
    read, theses = found((NOTES / "s-ja.md").read_text(encoding="utf-8"))
    newest = [each for each in theses.advantages if read[each.sentence].section_date.year == 2025]
    assert [each.label for each in newest] == [
        "圧倒的な研究開発投資と新製品の開発力",
        "高いスイッチングコスト",
        "直販の営業体制",
        "ラボのネットワーク",
    ]


def test_an_earlier_advantage_that_the_newest_list_lacks_is_said_to_be_left_out():
    note = NOTE.replace("・弱点は", "・全国の即日配送網は競合に真似できない。<br>・弱点は").replace(
        "・窯の温度", "・創業家が株を握るため、不況期にも投資を続けられることが強み。<br>・窯の温度"
    )
    read, theses = found(note)
    ends = {read[each.sentence].text[:2]: each.history[-1].kind for each in theses.advantages}
    assert [start for start, kind in ends.items() if kind == "left_out"] == ["創業"]
    assert "見当たらない" in theses.warnings[-1]
    # The reviewer who strikes or merges it is rid of the warning by this quotation.
    assert "創業家が株を握るため、不況期にも投資を続けられることが強み。" in theses.warnings[-1]


def test_a_growth_cell_that_names_advantages_by_number_links_each_to_its_input():
    note = NOTE.replace("<br>・施工業者の研修網", "<br>①施工業者の研修網").replace(
        "・粘土", "②粘土"
    )
    driven = links(note.replace("自社株 +1%<br>", "自社株 +1%<br>単価は②、マージンは①に依存。<br>"))
    assert driven["施工業者の研修網"] == ("margin", "+2%")
    assert [given for name, given in driven.items() if "粘土" in str(name)] == [("price", "+2%")]


def test_an_older_build_up_is_not_taken_for_what_the_note_assumes_now():
    newest = "CAGR 10%⇒8%<br>売上 +5%（単価 +2%）<br>マージン +2%、自社株 +1%"
    note = NOTE.replace(newest, "CAGR 8%").replace("CAGR 10% |", "売上 +7%、マージン +3% |")
    assert found(note)[1].assumptions == ()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("v-ja", "Prescott"),
        ("v-ja", "日用品メーカー"),
        ("w-ja", "競合 A 社は"),
        ("w-ja", "EV は"),
        ("y-ja", "CEO は"),
    ],
)
def test_a_rival_a_profile_or_another_section_in_the_cell_of_advantages_is_none(name, words):
    read, theses = found((NOTES / f"{name}.md").read_text(encoding="utf-8"))
    assert any(words in sentence.text for sentence in read)
    assert not any(words in read[each.sentence].text for each in theses.advantages)


def test_a_name_does_not_lose_the_denial_that_follows_it():
    assert not [*japanese.noun_phrases("更新時に他社へ替わることはほぼない")]


def test_a_fall_in_earnings_that_a_cell_supposes_is_not_its_forecast():
    _, theses = found(NOTE.replace("Buy 継続", "Buy 継続。金利が下がると EPS は 3%減少する。"))
    assert theses.calls[-1].cagr[0] == "8%"


def test_a_reason_under_an_input_of_the_build_up_links_its_advantage_to_that_input():
    read, theses = found((NOTES / "v-ja.md").read_text(encoding="utf-8"))
    (link,) = (each for each in theses.links if "ミックス改善" in read[each.sentence].text)
    assert "買収" in theses.advantages[link.advantage].label
    assert link.assumption[:2] == ("margin", "+1.5%")
