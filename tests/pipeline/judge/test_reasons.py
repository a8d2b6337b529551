from pathlib import Path

import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.extract.theses import find_theses
from moatcheck.pipeline.judge.case import ArguedClaim
from moatcheck.pipeline.judge.judge import judge_for
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences
from moatcheck.settings import Settings

NOTES = Path(__file__).parents[1] / "extract" / "theses" / "notes"


def judge():
    return judge_for(starter_rulebook(), "en", Settings())


def cases(path):
    read = sentences(read_document(path.name, path.read_bytes()))
    theses = find_theses(read, set(), Settings(), "en")
    for each in theses.advantages:
        others = tuple(read[n].text for n in sorted({*each.support, *each.mentions}))
        yield ArguedClaim("advantage", read[each.sentence].text, others)
    yield from (ArguedClaim("link", read[each.sentence].text) for each in theses.links)


@pytest.mark.parametrize("name", ["a-en.md", "d-ja.txt", "j-ja.md", "o-ja.md", "q-en.md"])
def test_a_reasons_quote_is_the_notes_own_and_alone_shows_all_that_the_reason_cites(name):
    note, checked = (NOTES / name).read_text("utf-8"), 0
    for case in cases(NOTES / name):
        for finding in judge().findings(case, judge().observe(case), ()):
            if quote := finding.result.quote:
                reason = finding.result.reasoning
                cited = [set(test.when) for test in finding.rule.tests if test.reason.en == reason]
                shown = judge().observe(ArguedClaim(case.subject, quote)).signals.keys()
                assert quote in note
                assert any(signals <= shown for signals in cited), (reason, quote)
                checked += 1
    assert checked > 5


@pytest.mark.parametrize(
    ("statement", "signal", "is_seen"),
    [
        ("仕入の条件は 2 番手より良い。", "figures", False),
        ("業者 1 社あたりの購入が増える。", "figures", False),
        ("① 問合せ先が 1 社で済む。", "figures", False),
        ("仕入は他社より 1 割安い。", "figures", True),
        ("It spends $1 billion a year.", "figures", True),
        ("It has dealers in more than 175 countries.", "other_kind_of_rival", False),
        ("納期は以前より早い。", "other_kind_of_rival", False),
        ("It delivers faster than local shops.", "other_kind_of_rival", True),
        ("タイラーの指名買いが定着していて、対抗品より高くても売れる。", "named_rival", False),
        ("コルヴェインの同等品より高くても売れる。", "named_rival", True),
        ("職人客の厚みが Corvane's との差である。", "named_rival", True),
    ],
)
def test_what_a_reason_would_cite_is_really_there(statement, signal, is_seen):
    assert (signal in judge().observe(ArguedClaim("advantage", statement)).signals) == is_seen
