"""Editing the thesis, from the form to the next draft."""

import pytest

from moatcheck.errors import InputError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.corrections.edits import with_edited_thesis
from moatcheck.reading.formats import read_document
from moatcheck.schemas.feedback import Edit
from moatcheck.schemas.gates import pass_gate
from moatcheck.schemas.stages import ExtractedClaims
from moatcheck.service import api
from moatcheck.service.feedback.edits import read_edits
from moatcheck.service.feedback.typed import FormEntry
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.settings import Settings

DENSITY = "A dense branch network gives it a delivery cost that Corvane cannot match."
MARGIN = "Each new branch lowers delivery cost, which lifts operating margin."
CONTRACTS = "**Contracts.** Its outstanding service contracts create switching costs."


@pytest.mark.parametrize(
    ("field", "typed", "expected"),
    [
        ("strike", "#3, #5", [(3, {}), (5, {})]),
        ("strike", "＃３と＃５", [(3, {}), (5, {})]),
        ("merge", "#4, #7 into #2", [(4, {"into": 2}), (7, {"into": 2})]),
        ("merge", "#4を#2に統合", [(4, {"into": 2})]),
        ("merge", "4 -> 2; 9 → 3", [(4, {"into": 2}), (9, {"into": 3})]),
        ("rename", "#2: 24-hour delivery", [(2, {"name": "24-hour delivery"})]),
        (
            "rename",
            "#2 to “Density”; #3 Contracts",
            [(2, {"name": "Density"}), (3, {"name": "Contracts"})],
        ),
        ("rename", "#2配送密度", [(2, {"name": "配送密度"})]),
        (
            "add",
            "「値札でも売れる」ブランド",
            [(None, {"quote": "値札でも売れる", "name": "ブランド"})],
        ),
        ("add", "hard to copy", [(None, {"quote": "hard to copy"})]),
        ("restore", "S2, s5", [(None, {"aside": 2}), (None, {"aside": 5})]),
        ("strike", "なし", []),
    ],
)
def test_edits_are_read_as_people_type_them(field, typed, expected):
    answers, problems = read_edits(FormEntry(1, {field: typed}), None)
    read = [
        (a.claim, a.edit.model_dump(exclude={"action"}, exclude_defaults=True)) for a in answers
    ]
    assert (read, problems) == (expected, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Merge: #1 #3", "Say which one stays"),
        ("Merge: #1 into #1", "merge one advantage into another"),
        ("Merge: #2 into #1", "merge one advantage into another"),
        ("Strike: #4", "the advantage or link to strike"),
        ("Strike: #99", "no claim #99"),
        ("Strike: all but #1", "numbers alone"),
        ("Rename: Density", "its number and the new name"),
        ("Rename: #1 " + "long " * 20, "at most 80"),
        ("Add: words that it never wrote", "no sentence of the report has"),
        ("Bring back: S1", "set aside no S1"),
        ("Bring back: #3", "such as S2"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused_with_its_cause(form, tmp_path, line, cause):
    path = tmp_path / "report.md"
    path.write_text(form.replace(f"- {line.partition(':')[0]}:", f"- {line}"), "utf-8")
    with pytest.raises(InputError, match=cause):
        api.import_feedback(path, reviewer="Desk")
    assert api.list_feedback() == []


def test_a_row_of_a_table_takes_a_score_and_a_name_which_are_approved_apart(form, tmp_path):
    path = tmp_path / "feedback.csv"
    path.write_text("claim,score,strike,rename\n1,30,,Density\n3,,x,\n", "utf-8")
    added = api.import_feedback(path, reviewer="Desk", run_id="run-1").added
    api.approve_feedback(None, by="Desk")
    assert [(e.answer.claim, e.answer.score, e.answer.edit) for e in added] == [
        (1, 30, None),
        (1, None, Edit(action="rename", name="Density")),
        (3, None, Edit(action="strike")),
    ]
    assert all(entry.in_force for entry in api.list_feedback())
    assert api.import_feedback(path, reviewer="Desk", run_id="run-1").added == []


def next_draft(*quotes):
    """What node 1 makes of a note with these advantages, and then a link from the first."""
    text = "\n\n".join((*quotes, MARGIN))
    claims = [
        {
            "id": id,
            "claim_type": "competitive_advantage",
            "claim": quote,
            "source": {"quote": quote},
        }
        for id, quote in enumerate(quotes, 11)
    ]
    link = {"claim_type": "cagr_connection", "claim": MARGIN, "source": {"quote": MARGIN}}
    claims.append({"id": 20, "source_advantage": 11, **link})
    found = ExtractedClaims(
        ticker="TRNW",
        report_source="b.md",
        claims=claims,
        thesis_warnings=[f"A review adds “{quote}”" for quote in quotes],
    )
    report, filings = read_document("b.md", text.encode()), CompanyKnowledge("TRNW", [], Settings())
    edited = with_edited_thesis(found, report, filings, current_rulebook(Settings()))
    pass_gate("extract_claims", edited, report_text=text)
    return edited


def approved(claim, **edit):
    entry = api.submit_feedback("run-1", claim, reviewer="Desk", edit=edit)
    api.approve_feedback([entry.id], by="Desk")
    return entry.id


def test_a_merge_follows_its_sentences_into_a_reworded_and_renumbered_draft(form):
    approved(1, action="merge", into=3)
    reworded = DENSITY.replace("cannot", "still cannot")
    edited = next_draft(reworded, CONTRACTS)
    whole, link = edited.claims
    assert {mention.quote for mention in whole.mentions} == {reworded, CONTRACTS}
    assert (whole.id, whole.cagr_connections, link.source_advantage) == (12, [20], 12)
    assert [aside.source.quote for aside in edited.set_aside] == [reworded]
    assert edited.thesis_warnings == [f"A review adds “{CONTRACTS}”"]


def test_an_edit_leaves_other_claims_alone_and_says_when_it_no_longer_fits(form):
    approved(1, action="merge", into=3)
    approved(3, action="rename", name="Lock-in")
    edited = next_draft(DENSITY, "Its outstanding brand creates pricing power.")
    assert [(claim.id, claim.descriptive_label) for claim in edited.claims] == [
        (11, None),
        (12, None),
        (20, None),
    ]
    assert [edit.applied for edit in edited.thesis_edits] == [False]


def test_a_struck_link_comes_back_as_a_link(form, keep_run, checked_claims):
    approved(2, action="strike")
    edited = next_draft(DENSITY)
    assert [claim.id for claim in edited.claims] == [11]

    def as_second_run(data):
        data["run"]["id"] = "run-2"
        data["set_aside"] = edited.set_aside

    keep_run(checked_claims(edit=as_second_run))
    back = api.submit_feedback("run-2", None, reviewer="Desk", edit={"action": "add", "aside": 1})
    api.approve_feedback([back.id], by="Desk")
    assert [claim.id for claim in next_draft(DENSITY).claims] == [11, 20]


def test_edits_in_the_form_hold_for_the_next_draft_until_they_are_revoked(
    demo_report, demo_filing, tmp_path
):
    first = api.check(demo_report, filings=demo_filing)
    density, contracts, leadership, digital = (each.id for each in first.claims.advantages)
    filled = first.report.markdown
    for field, typed in {
        "Strike": f"#{digital}",
        "Merge": f"#{leadership} into #{density}",
        "Rename": f"#{contracts} Service *history*",
        "Add": "“maintains that equipment under contract” Parts and service",
    }.items():
        filled = filled.replace(f"- {field}:", f"- {field}: {typed}")
    form, draft = tmp_path / "report.md", tmp_path / "draft.md"
    form.write_text(filled, "utf-8")
    draft.write_text(demo_report.read_text("utf-8").replace("$125.", "$130, up 4%."), "utf-8")
    entries = api.import_feedback(form, reviewer="Desk", strict=True).added
    api.approve_feedback(None, by="Desk")

    second = api.check(draft, ticker="TRNW")
    advantages = {each.descriptive_label: each for each in second.claims.advantages}
    assert list(advantages) == ["Branch density", "Service *history*", "Parts and service"]
    assert any("fastest-growing" in m.quote for m in advantages["Branch density"].mentions)
    assert advantages["Parts and service"].rule_evaluation.results
    assert sum(aside.kind == "struck" for aside in second.claims.set_aside) == 2
    assert second.report.mismatches == []

    api.revoke_feedback([entry.id for entry in entries], by="Desk")
    assert len(api.check(draft, ticker="TRNW").claims.advantages) == 4
