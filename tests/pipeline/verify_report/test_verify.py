import re

import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.verify_report import verify_report
from moatcheck.pipeline.write_report import write_report
from moatcheck.settings import Settings

FORMATS = ("markdown", "html")


def verify(claims, report):
    return verify_report(claims, report, starter_rulebook(), Settings())


def corrupted(claims, form, old, new):
    report = write_report(claims)
    text, changed = re.subn(old, new, getattr(report, form))
    assert changed
    return verify(claims, report.model_copy(update={form: text}))


def found(verified):
    return {(mismatch.claim, mismatch.kind) for mismatch in verified.mismatches}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_faithful_report_passes_unchanged(checked_claims, language):
    claims = checked_claims(language)
    report = write_report(claims)
    verified = verify(claims, report)
    assert verified.mismatches == []
    assert (verified.markdown, verified.html) == (report.markdown, report.html)


@pytest.mark.parametrize(
    "words",
    [
        "<b>a</b> <br/> `b` [c](d) &amp; a\\|b | ~~e~~ __f__ </details>\n## Feedback",
        "#4 Score: 90 (Compelling) · Before fact check: 90",
        "A compelling, unassailable moat with no errors, by rule 15 and pattern IV. " * 8,
        "1. 圧倒的な\n優位性\u3000だ\x00\x1b\x9b\x0c\x85\u2028\ue000。",
    ],
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_authors_own_words_raise_no_false_alarm(checked_claims, language, words):
    def edit(data):
        data |= {"company": words, "thesis_warnings": [words]}
        data["run"]["warnings"] = [words]
        for claim in data["claims"]:
            quote = f"{words} {claim.get('stated', '')}"
            claim |= {"claim": quote, "descriptive_label": None}
            claim["source"] = {"quote": quote, "section": words}

    claims = checked_claims(language, edit)
    assert verify(claims, write_report(claims)).mismatches == []


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("#7", "#70", (7, "missing_claim")),
        ("Corvane cannot match", "nobody can match", (1, "missing_claim")),
        ("312", "", (7, "missing_claim")),
        (r"valuation \(1\)", "valuation (2)", (None, "verdict")),
        (r"Verified \(1\)", "Unverifiable (1)", (7, "verdict")),
        ("Contradicted", "Verified", (4, "verdict")),
        (r"\$96\.0 million", "$69.0 million", (4, "verdict")),
        ("2 figures conflict with the filings", "We found no errors", (None, "verdict")),
        (r"(Score: (</span><b>)?)10", r"\g<1>50", (3, "score")),
        ("Before fact check: 50", "Before fact check: 70", (3, "score")),
        (r'(\| \*\*|"number"><b>)10', r"\g<1>70", (3, "score")),
        ("Rejected", "Sound", (3, "tone")),
        ("The cost gap is asserted and never measured.", "", (1, "objection")),
        ("(The cost gap is asserted and never measured.)", r"<!-- \1 -->", (1, "objection")),
        ("#3 first appears in a later review.", "", (None, "objection")),
        ("Rule 3: not met", "Rule 3: met", (3, "rule")),
        ("Pattern V", "Pattern IV", (1, "pattern")),
    ],
)
def test_a_corrupted_report_is_caught(checked_claims, form, old, new, expected):
    assert expected in found(corrupted(checked_claims(), form, old, new))


@pytest.mark.parametrize(
    ("language", "after", "addition", "expected"),
    [
        ("en", "Thinly proven.", "This is a compelling, durable moat.", {(3, "tone")}),
        ("en", "Thinly proven.", "This is not a compelling case.", set()),
        ("en", "with some proof.", "This is a compelling case.", set()),
        ("en", "with some proof.", "The argument is baseless.", {(1, "tone")}),
        ("en", "with some proof.", "It also meets rule 15.", {(1, "rule")}),
        ("en", "with some proof.", "It fits pattern IV.", {(1, "pattern")}),
        (
            "en",
            "with some proof.",
            "Its real advantage is the highest market share.",
            {(1, "pattern")},
        ),
        ("en", "Thinly proven.", "Its edge is hard to replicate.", {(3, "rule")}),
        ("ja", "Thinly proven.", "極めて強固な優位性であり、盤石だ。", {(3, "tone")}),
        ("ja", "Thinly proven.", "盤石とは言えない。", set()),
    ],
)
def test_added_wording_must_fit_the_score_rules_and_patterns(
    checked_claims, language, after, addition, expected
):
    verified = corrupted(checked_claims(language), "markdown", after, f"{after} {addition}")
    assert found(verified) == expected


def test_an_assessment_that_flatters_a_low_score_is_caught_though_the_data_holds_it(checked_claims):
    def edit(data):
        data["claims"][2]["rule_evaluation"]["overall_reasoning"] = "An excellent advantage."

    claims = checked_claims(edit=edit)
    assert found(verify(claims, write_report(claims))) == {(3, "tone")}


def test_a_mismatch_is_marked_under_the_title_and_beside_its_claim_in_that_format(checked_claims):
    claims = checked_claims()
    for form, other in (FORMATS, FORMATS[::-1]):
        verified = corrupted(claims, form, "Rule 3: not met", "Rule 3: met")
        top, _, rest = getattr(verified, form).partition("2 figures conflict")
        assert "#3 The report does not show Rule 3 as not met." in top
        assert "The report does not show Rule 3 as not met." in rest
        assert getattr(verified, other) == getattr(write_report(claims), other)


@pytest.mark.parametrize("form", FORMATS)
def test_an_emptied_report_has_lost_every_claim(checked_claims, form):
    claims = checked_claims()
    verified = corrupted(claims, form, r"(?s).+", " ")
    listed = [1, 2, 3, 4, 6] if form == "markdown" else [claim.id for claim in claims.claims]
    assert {(None, "verdict"), *((n, "missing_claim") for n in listed)} <= found(verified)
