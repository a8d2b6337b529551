import pytest

from moatcheck.llm import LanguageModel
from tests.scripted_model import Turn

NOTE = "## Competitive advantages\n\nIts branch network is a moat that rivals cannot copy."
NO_CLAIMS = {"advantages": [], "links": [], "dropped": []}
LONG = "\n\n".join(f"Visit {word * 3} showed a tidy and busy branch." for word in "abcdefghij" * 40)
SMALL = {"llm_context_tokens": 4096, "llm_reply_tokens": 512}


@pytest.fixture(autouse=True)
def answering(model):
    model.agree_to_anything()


def engines(result):
    return {node.node: node.engine for node in result.run.nodes}


@pytest.mark.parametrize(
    ("task", "node"), [("claims", "extract_claims"), ("scores", "apply_rules")]
)
def test_a_failed_node_falls_back_alone_and_the_report_says_so(check, model, task, node):
    model.replies[task] = "not JSON"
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
    model.replies["scores"] = Turn("{}", prompt_tokens=100)
    (warning,) = check(NOTE).run.warnings
    assert "read only 100 tokens" in warning


def test_a_claim_that_the_reply_passes_over_keeps_the_local_score_with_a_warning(check, model):
    every = model.replies["scores"]
    model.replies["scores"] = lambda data: {"claims": every(data)["claims"][1:]}
    result = check()
    judges = [each.rule_evaluation.judge for each in result.claims.advantages]
    assert (judges[0], judges.count("local")) == ("local", 1)
    (warning,) = result.run.warnings
    assert warning.startswith("openai:scripted passed over 1 of ")


def test_a_long_report_is_split_so_that_each_part_fits_and_every_sentence_is_read(check, model):
    check(LONG, **SMALL)
    parts = [data["sentences"] for data in model.asked["claims"]]
    assert len(parts) > 3
    assert sorted(int(number) for part in parts for number in part) == list(range(402))
    for request in model.server.requests:
        assert LanguageModel.estimate_tokens(request.system + request.prompt) <= 4096 - 512


def test_a_model_that_answers_nothing_is_not_asked_about_every_part(check, model):
    model.replies["claims"] = Turn("No.", refused=True)
    check(LONG, llm_parallel=1, **SMALL)
    assert len(model.asked["claims"]) == 1


def test_a_quota_that_runs_out_half_way_stops_the_asking_and_is_named(check, model):
    model.server.script.extend([NO_CLAIMS, Turn("insufficient_quota", status=429)])
    (warning,) = check(LONG, llm_parallel=1, **SMALL).run.warnings
    assert ("used up its quota" in warning, len(model.server.requests)) == (True, 2)


def test_a_part_whose_reply_is_cut_off_is_asked_again_in_halves(check, model):
    cut = Turn('{"advantages": [', cut_off=True)
    model.replies["claims"] = lambda data: cut if len(data["sentences"]) > 2 else NO_CLAIMS
    result = check(NOTE)
    assert [len(data["sentences"]) for data in model.asked["claims"]] == [4, 2, 2]
    assert result.run.warnings == []
