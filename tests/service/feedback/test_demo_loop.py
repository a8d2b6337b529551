from moatcheck.service import api


def scores(result):
    return {a.descriptive_label: a.rule_evaluation.confidence for a in result.claims.advantages}


def test_the_demos_filled_in_form_changes_the_next_check(tmp_path):
    first = api.demo(out=tmp_path)
    assert first.report.mismatches == []
    assert (scores(first)["Branch density"], scores(first)["Service contracts"]) == (90, 10)
    (margin,) = [fact for fact in first.contradicted if fact.affected_claims]
    form = tmp_path / "report.md"
    line = f"- #{margin.id} (Contradicted):"
    filled = first.report.markdown.replace("[ ] 50", "[x] 50", 1).replace(line, f"{line} verified")
    form.write_text(filled, "utf-8")
    assert len(api.import_feedback(form, reviewer="PM").added) == 2
    version = api.approve_feedback(None, by="PM").rulebook_version

    second = api.demo()
    assert second.run.rulebook_version == version != first.run.rulebook_version
    assert scores(second) == scores(first) | {"Branch density": 50, "Service contracts": 70}
    assert len(second.contradicted) == len(first.contradicted) - 1
    assert second.report.mismatches == []
    assert "Feedback 1 (PM) scored this claim 50." in second.report.markdown
    assert "contradict a fact that it rests on" not in second.report.markdown
    assert api.verify(margin.source.quote, ticker="TRNW").facts[0].verification_status == "verified"
