import pytest

from moatcheck.llm import LanguageModel
from moatcheck.llm.testing import Turn

NOTE = "## Competitive advantages\n\nIts branch network is a moat that rivals cannot copy."
NO_CLAIMS = {"advantages": [], "links": [], "statements": []}


def engines(result):
    return {node.node: node.engine for node in result.run.nodes}


@pytest.mark.parametrize("node", ["extract_claims", "apply_rules", "write_report"])
def test_a_failed_node_falls_back_alone_and_the_report_says_so(check, model, node):
    model.replies[node] = "not JSON"
    result = check(NOTE)
    assert [name for name, engine in engines(result).items() if engine == "local"] == [node]
    (warning,) = result.run.warnings
    assert warning.startswith(f"The local engine ran {node} after llm failed")
    assert "invalid JSON 3 times" in result.report.markdown
    spent = next(each.llm for each in result.run.nodes if each.node == node)
    assert (spent.requests, spent.failed) == (3, 1)


def test_a_rate_limit_and_a_broken_reply_cost_only_a_retry(check, model):
    model.server.script.extend([Turn(status=429), '{"advantages": 3}'])
    result = check(NOTE)
    assert (set(engines(result).values()), result.run.warnings) == ({"llm"}, [])


def test_a_prompt_that_the_server_cut_is_not_trusted(check, model):
    model.replies["apply_rules"] = Turn("{}", prompt_tokens=100)
    (warning,) = check(NOTE).run.warnings
    assert "read only 100 tokens" in warning


def test_one_unusable_reply_leaves_only_that_claim_to_the_local_judge(check, model):
    model.agree_to_anything()
    passes = model.replies["apply_rules"]
    model.replies["apply_rules"] = lambda data: "?" if "plan to" in data["claim"] else passes(data)
    result = check()
    local = [a.claim for a in result.claims.advantages if a.rule_evaluation.judge == "local"]
    assert ["plan to" in claim for claim in local] == [True]
    (warning,) = result.run.warnings
    assert warning.startswith("In apply_rules, 1 of ")


def test_a_model_that_answers_nothing_is_not_asked_about_every_claim(check, model):
    model.replies["apply_rules"] = Turn("{", cut_off=True)
    claims = check(llm_parallel=1).claims
    assert len(model.asked["apply_rules"]) == 4 < len([*claims.advantages, *claims.links])


def test_a_long_report_is_split_so_that_each_part_fits_and_every_sentence_is_read(check, model):
    lines = [f"Visit {word * 3} showed a tidy and busy branch." for word in "abcdefghij" * 40]
    check("\n\n".join(lines), llm_context_tokens=4096, llm_reply_tokens=512)
    parts = [data["sentences"] for data in model.asked["extract_claims"]]
    assert len(parts) > 3
    assert sorted(int(number) for part in parts for number in part) == list(range(402))
    for request in model.server.requests:
        assert LanguageModel.estimate_tokens(request.system + request.prompt) <= 4096 - 512


def test_a_part_whose_reply_is_cut_off_is_asked_again_in_halves(check, model):
    cut = Turn('{"advantages": [', cut_off=True)
    model.replies["extract_claims"] = lambda data: cut if len(data["sentences"]) > 2 else NO_CLAIMS
    result = check(NOTE)
    assert [len(data["sentences"]) for data in model.asked["extract_claims"]] == [4, 2, 2]
    assert result.run.warnings == []
