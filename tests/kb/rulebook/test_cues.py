import pytest

from moatcheck.kb.rulebook.cues import checked, find, fold


@pytest.mark.parametrize(
    ("cue", "text", "found"),
    [
        ("edge", "A real Edge.", "Edge"),
        ("edge", "Knowledge and hedges.", None),
        ("subsid*", "It is subsidised.", "subsidised"),
        ("(very |)(wide|deep) moat", "It has a deep moat.", "deep moat"),
        ("((a|) real|) edge", "No real edge.", " real edge"),
        ("*ability", "Its scalability", "scalability"),
        ("(|高い){n} 割", "シェアは７割", "７割"),
        ("by *ing", "by owning it", "by owning"),
        ("* * * * * *,", "a" * 700, None),
        ("know how", "Its know-how", "know-how"),
        ("(low|lower) (unit |)cost", "a lower unit cost", "lower unit cost"),
        ("than ... rivals", "than most of its rivals", "than most of its rivals"),
        ("than ... rivals", f"than {'very ' * 20}rivals", None),
        ("{n}%", "シェアは３７．５％", "３７．５％"),
        ("moat", "最大のｍｏａｔだ", "ｍｏａｔ"),
        ("^first", "At first", None),
        ("R&D+", "R&D+ spend", "R&D+"),
        ("(subsidy|補助金)", "It needs a subsidy.", "subsidy"),
        ("(ai|補助金)", "It sells AI.", "AI"),
    ],
)
def test_a_cue_finds_the_words_as_typed(cue, text, found):
    span = find((cue,), fold(text))
    assert (text[slice(*span)] if span else None) == found


@pytest.mark.parametrize("cue", ["(a|b", "a)(b", "", "*", "..."])
def test_a_cue_that_cannot_work_is_refused(cue):
    with pytest.raises(ValueError, match="cue"):
        checked(cue)
