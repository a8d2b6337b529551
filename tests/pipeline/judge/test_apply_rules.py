import re
from datetime import date
from pathlib import Path

import pytest

from moatcheck.kb.rulebook import read_rulebook, starter_rulebook, write_rulebook

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "rulebook.md"
RIVAL = "Its own kilns give Tessel a lower firing cost than Corvane."
GAP = "Energy takes 9% of sales, against 14% at Corvane."
FIGURE = "It has 212 depots."


def result(evaluation, rule):
    return next(result for result in evaluation.results if result.rule == rule)


@pytest.mark.parametrize(
    ("claim", "evidence", "pattern", "score"),
    [
        ("Its moat is its leading share of the tile market.", FIGURE, "A", 30),
        ("タイルで首位のシェアそのものが強みだ。", "シェアは31%。", "A", 30),
        ("A seasoned management team and friendly service are strengths.", FIGURE, "B", 30),
        (
            "Free lunches lift morale, which builds goodwill, which eventually wins orders.",
            "",
            "C",
            30,
        ),
        ("The showrooms have a magic that you feel at the door.", "", "D", 10),
        ("Management's decision to enter Brazil is an advantage.", FIGURE, "F", 30),
        ("高級品へ軸足を移していることが強みである。", "店舗は212店。", "F", 30),
        ("Bulk firing makes it cheaper than small workshops.", FIGURE, "G", 50),
        (RIVAL, GAP, "I", 70),
        ("It knows how to reline a kiln without stopping it.", FIGURE, "III", 50),
        ("Tile is a trade in which freight decides, and its plants are nearest.", FIGURE, "IV", 90),
        ("運賃で勝敗が決まる市場で、需要地に最も近い工場網を持つ。", "工場は12か所。", "IV", 90),
        ("自社の窯により、焼成費はコルヴェインより低い。", "燃料費は売上の9%。", "V", 70),
        ("窯を借りるコルヴェインと違って、自社で焼ける。", "燃料費は売上の9%。", "V", 70),
        ("It fires at a cost that its closest rival, Corvane, cannot match.", FIGURE, "V", 70),
        ("Switching to Corvane means retraining every installer.", FIGURE, "V", 70),
        ("原料は2社の複占で、粘土鉱を持つ同社が値段を決める。", "鉱山は3か所。", "IV", 90),
    ],
)
def test_an_advantage_gets_its_pattern_and_score(judged, claim, evidence, pattern, score):
    evaluation = judged(claim, evidence)
    assert pattern in [match.pattern for match in evaluation.patterns]
    assert evaluation.confidence == score
    quotes = [part.quote for part in (*evaluation.results, *evaluation.patterns) if part.quote]
    assert quotes
    assert all(quote in claim or quote in evidence for quote in quotes)


@pytest.mark.parametrize(
    ("claim", "score"),
    [
        ("Each new depot adds revenue, which the segment note discloses.", 90),
        ("Each new depot adds revenue, though the split is not disclosed.", 70),
        ("If sales recover, margins should benefit.", 50),
        ("Ads bring fans, fans fill shops, full shops lift sales.", 30),
        ("Ads -> fame -> visits -> growth.", 30),
        ("評判が広がり、人材が集まり、製品が良くなり、やがて成長率が高まる。", 30),
    ],
)
def test_a_link_is_scored_by_its_route_to_growth(judged, claim, score):
    evaluation = judged(claim, link=True)
    assert evaluation.confidence == score
    assert evaluation.applied_rules == ["rule_5", "rule_9", "rule_12"]


def test_a_rule_that_the_words_do_not_settle_is_unknown(judged):
    evaluation = judged(RIVAL, GAP)
    assert result(evaluation, "rule_10").verdict == "unknown"
    assert "decides who wins in this market" in evaluation.would_raise[0]


def test_an_admission_that_everyone_does_the_same_fails_rule_3(judged):
    admission = "But everyone in the trade does the same."
    evaluation = judged("It knows how to fire tile fast.", admission)
    assert (result(evaluation, "rule_3").quote, evaluation.confidence) == (admission, 30)


def test_a_weak_comparison_does_not_lift_a_plan(judged):
    evaluation = judged("Its decision to go online gives it an edge over small shops.", FIGURE)
    assert evaluation.confidence == 30


def test_a_link_that_stays_at_the_start_says_what_it_lacks(judged):
    evaluation = judged("The depots help sales.", link=True)
    assert evaluation.confidence == 50
    assert "does not size the effect" in evaluation.overall_reasoning


def test_the_company_is_not_its_own_rival(judged):
    evaluation = judged("No plant is bigger than Tessel's main works.", FIGURE)
    assert result(evaluation, "rule_7").verdict == "fail"


@pytest.mark.parametrize(
    ("claim", "evidence", "is_rival"),
    [
        ("Installers cannot lay another maker's tile.", FIGURE, False),
        ("Demand never falls for its tile.", FIGURE, False),
        ("Grout must match the tile.", "It also sells the grout.", False),
        ("Corvane cannot fire tile so thin.", FIGURE, True),
        ("Corvans cannot fire tile so thin.", "It took 12 depots from Corvans last year.", True),
    ],
)
def test_a_first_word_is_no_rival_just_for_its_capital(judged, claim, evidence, is_rival):
    patterns = [match.pattern for match in judged(claim, evidence).patterns]
    assert ("V" in patterns) == is_rival


def test_a_cue_is_found_across_a_wrapped_line(judged):
    evaluation = judged("高級品へ軸\n足を移している。")
    assert "軸\n足" in result(evaluation, "rule_8").quote


def test_a_claim_from_a_later_review_loses_points_under_rule_12(judged):
    initial = judged(RIVAL, GAP, section_date=date(2024, 1, 5))
    later = judged(RIVAL, GAP, section_date=date(2024, 8, 5), later_review=True)
    assert (result(initial, "rule_12").verdict, initial.confidence) == ("pass", 70)
    assert (result(later, "rule_12").verdict, later.confidence) == ("fail", 50)


def test_objections_are_in_the_language_of_the_report(judged):
    evaluation = judged("タイルで首位のシェアそのものが強みだ。")
    assert "結果" in evaluation.objections[0]
    assert "能力や資産を特定" in evaluation.would_raise[0]


@pytest.mark.parametrize(
    ("claim", "kind"),
    [
        ("It buys regional brands and places each where it fits.", "Portfolio management"),
        ("The brand is a household name.", "Recognition"),
        ("Its watches hold their value for decades.", "Stored value"),
        ("The chief design officer sits on the board.", "Leadership"),
    ],
)
def test_a_brand_claim_is_given_its_type(judged, claim, kind):
    assert judged(claim).brand_types == [f"{kind} “{claim}”"]


def test_a_brand_type_quotes_the_clause_that_shows_it(judged):
    evaluation = judged("創業は古く、**タイルの代名詞**となったブランドを持ち、値引きをしない。")
    assert evaluation.brand_types == ["認知・定番「タイルの代名詞となったブランドを持ち」"]


@pytest.fixture
def starter_with(tmp_path):
    def add(name, text):
        write_rulebook(starter_rulebook(), tmp_path / "book")
        (tmp_path / "book" / name).write_text(text, encoding="utf-8")
        return read_rulebook(tmp_path / "book")

    return add


@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("rules/rule_13.yaml", "Tax credits let its kilns run more cheaply than Corvane's."),
        ("patterns/H.yaml", "The founder's instinct lets it buy clay for less than Corvane."),
    ],
)
def test_the_manuals_new_rule_and_pattern_take_effect(judged, starter_with, name, claim):
    manual = MANUAL.read_text(encoding="utf-8")
    text = re.search(rf"`{name}`.*?```yaml\n(.*?)```", manual, re.DOTALL)[1]
    assert judged(claim, FIGURE).confidence == 70
    assert judged(claim, FIGURE, rulebook=starter_with(name, text)).confidence == 30


def test_a_pattern_with_only_examples_matches_a_paraphrase(judged, starter_with):
    rulebook = starter_with(
        "patterns/H.yaml",
        "{id: H, title: Cheap power, description: Power contracts run out., band: [20, 20],"
        " examples: [{text: Long-term contracts give it cheap electricity.}]}",
    )
    paraphrase = "Long contracts supply the company with cheap electricity."
    assert judged(paraphrase, FIGURE, rulebook=rulebook).confidence == 20
    assert judged(RIVAL, GAP, rulebook=rulebook).confidence == 70


def test_a_scored_example_that_says_the_same_pulls_the_score_and_is_cited(judged, starter_with):
    rulebook = starter_with(
        "examples/KLN.yaml", f"- {{ticker: KLN, number: 1, claim: {RIVAL}, score: 30}}"
    )
    evaluation = judged(RIVAL, rulebook=rulebook)
    assert evaluation.confidence < judged(RIVAL).confidence
    assert evaluation.precedents[0].source == "KLN 1"
    assert "KLN 1" in evaluation.overall_reasoning


def test_the_nearest_scored_example_is_on_the_same_subject_and_gives_the_reviewers_reason(judged):
    nearest = judged("Good pay and training keep its staff for decades.").precedents[0]
    assert "staff" in nearest.claim
    assert nearest.comment
