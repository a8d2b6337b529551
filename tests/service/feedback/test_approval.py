import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.corrections.identity import standing
from moatcheck.service import api
from moatcheck.service.cli import main
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.settings import Settings


def in_force():
    return [(example.label, example.score) for example in current_rulebook(Settings()).feedback]


def scored(claim, score, reviewer="PM", run="run-1"):
    return api.submit_feedback(run, claim, reviewer=reviewer, score=score).id


def approved(*answer):
    api.approve_feedback([id := scored(*answer)], by="PM")
    return id


def stands():
    """The one score that a check would use, which must be the one that the list shows."""
    (used,) = standing(current_rulebook(Settings()).feedback).values()
    assert [e.answer.score for e in api.list_feedback() if e.in_force] == [used.score]
    return used.score


def test_feedback_counts_only_between_approval_and_revocation(form):
    id = scored(1, 30)
    assert in_force() == []
    taken_in = api.approve_feedback([id], by="Lead").rulebook_version
    assert in_force() == [("Branch density", 30)]
    revoked = api.revoke_feedback([id], by="Head").rulebook_version
    assert in_force() == []
    assert taken_in != revoked == starter_rulebook().version
    (entry,) = api.list_feedback()
    history = [(d.status, d.decided_by, d.rulebook_version) for d in entry.decisions]
    assert history == [("approved", "Lead", taken_in), ("revoked", "Head", revoked)]


def test_approving_all_leaves_out_what_was_declined(form):
    declined, _ = scored(1, 30), scored(3, 70)
    api.revoke_feedback([declined], by="PM")
    api.approve_feedback(None, by="PM")
    assert in_force() == [("Service contracts", 70)]


def test_approving_all_never_puts_an_older_answer_over_a_newer(form, keep_run, checked_claims):
    keep_run(checked_claims(edit=lambda data: data["run"].update(id="run-2")))
    older, newer = scored(1, 90), approved(1, 30, "PM", "run-2")
    assert (api.approve_feedback(None, by="PM").changed, stands()) == ([], 30)
    assert [entry.replaced_by for entry in api.list_feedback()] == [newer, None]
    api.approve_feedback([older], by="PM")
    assert stands() == 90
    scored(1, 50)
    api.approve_feedback(None, by="PM")
    assert stands() == 50


def test_a_replaced_answer_counts_when_it_is_approved_or_given_again(form):
    first, second = approved(1, 70), approved(1, 10, "Desk")
    api.approve_feedback([first], by="PM")
    assert stands() == 70
    for _ in range(2):
        api.approve_feedback([first, second], by="PM")
        assert stands() == 10
    scored(1, 70)
    api.approve_feedback(None, by="PM")
    assert stands() == 70


def test_a_declined_answer_comes_back_when_saved_but_not_when_its_file_is_imported(form):
    api.revoke_feedback([scored(1, 30)], by="PM")
    table = api.Upload("form.csv", b"run,reviewer,claim,score\nrun-1,PM,1,30\n")
    assert api.import_feedback(table).added == []
    assert scored(1, 30) == scored(1, 30)
    api.approve_feedback(None, by="PM")
    assert stands() == 30


def test_one_unknown_id_approves_nothing(form):
    with pytest.raises(api.InputError, match="99: no such id"):
        api.approve_feedback([scored(1, 30), 99], by="PM")
    assert in_force() == []


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_approvals_at_the_same_moment_all_count(database, request, monkeypatch):
    if database == "postgresql":
        monkeypatch.setenv("MOATCHECK_DATABASE_URL", request.getfixturevalue("postgres_url"))
    request.getfixturevalue("form")
    ids = [scored(1, score) for score in (10, 30, 50, 90)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda id: api.approve_feedback([id], by="PM"), ids))
    assert len(in_force()) == 4


def test_an_edited_rulebook_takes_effect_and_a_broken_one_does_not(tmp_path):
    folder = tmp_path / "book"
    version = api.export_rulebook(folder)
    assert api.import_rulebook(folder) == api.ImportedRulebook(version, [], [])
    pattern = folder / "patterns" / "H.yaml"
    pattern.write_text(
        "{id: H, title: Founder, description: One person., cues: [founder], band: [10, 30]}"
    )
    imported = api.import_rulebook(folder)
    assert imported.changes == ["added pattern H"]
    pattern.write_text(pattern.read_text().replace("30", "300"))
    with pytest.raises(api.InputError, match=r"H\.yaml: field band"):
        api.import_rulebook(folder)
    assert current_rulebook(Settings()).version == imported.version != version


def test_an_older_export_neither_drops_an_approval_nor_undoes_a_revocation(form, tmp_path):
    first, second = scored(1, 30), scored(3, 70)
    api.approve_feedback([first], by="PM")
    api.export_rulebook(tmp_path / "book")
    api.revoke_feedback([first], by="PM")
    api.approve_feedback([second], by="PM")
    assert "feedback.yaml differs" in api.import_rulebook(tmp_path / "book").warnings[0]
    assert in_force() == [("Service contracts", 70)]


def test_an_export_carries_its_feedback_to_another_workspace(form, tmp_path):
    version = api.approve_feedback([scored(1, 30)], by="PM").rulebook_version
    api.export_rulebook(tmp_path / "book")
    elsewhere = Settings(home=tmp_path / "elsewhere")
    assert api.import_rulebook(tmp_path / "book", settings=elsewhere).version == version


def test_the_commands_carry_a_form_from_import_to_revocation(form, tmp_path, capsys):
    def run(*args):
        with pytest.raises(SystemExit) as end:
            main(["feedback", *map(str, args)])
        return end.value.code, "".join(capsys.readouterr())

    report = tmp_path / "report.md"
    report.write_text(form.replace("[ ] 30", "[x] 30", 1).replace("- #:", "- #7: hmm"), "utf-8")
    status, said = run("import", report, "--reviewer", "PM")
    assert (status, "70 → 30" in said, "Skipped report.md, line" in said) == (0, True, True)
    assert run("approve")[0] == 2
    assert "Approved 1." in run("approve", "--all")[1]
    assert "5 tickers. So far: 1." in run("themes")[1]
    assert "40.0 with feedback" in run("plot", "--out", tmp_path / "plot.svg")[1]
    assert (tmp_path / "plot.svg").read_text().startswith("<svg")
    assert "Revoked 1." in run("revoke", 1)[1]
    assert [entry["status"] for entry in json.loads(run("list", "--json")[1])] == ["revoked"]
