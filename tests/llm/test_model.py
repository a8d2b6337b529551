import json
import traceback

import pytest
from pydantic import BaseModel, Field

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.llm import UnusableReplyError, connect
from moatcheck.llm.spec import parse_spec
from moatcheck.settings import Settings
from tests.scripted_model import ScriptedModel, Turn

KEY = "sk-invented-0123456789"
every_provider = pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])


class Score(BaseModel):
    score: int = Field(ge=0, le=100)
    why: str = ""


@pytest.fixture
def server():
    with ScriptedModel() as running:
        yield running


def scripted(server, provider, *script, **settings):
    server.script.extend(script)
    return connect(server.spec(provider), Settings(**settings))


@every_provider
def test_prose_that_is_cut_off_is_continued_without_repeats(server, provider):
    first = Turn("Revenue rose because prices", cut_off=True)
    model = scripted(server, provider, first, "because prices went up.")
    assert model.write("Be brief.", "Why?") == "Revenue rose because prices went up."
    assert (server.requests[0].system, server.requests[0].prompt) == ("Be brief.", "Why?")
    assert model.usage.requests == 2
    assert model.usage.prompt_tokens > model.usage.reply_tokens > 0


def test_prose_that_never_ends_is_an_error(server):
    model = scripted(server, "openai", *[Turn("more ", cut_off=True)] * 9)
    with pytest.raises(UnusableReplyError, match="cut off"):
        model.write("s", "p")
    assert len(server.requests) == 4


@every_provider
def test_invalid_json_is_sent_back_with_its_faults(server, provider):
    model = scripted(server, provider, {"score": 140}, '```json\n{"score": 70}\n```')
    assert model.answer("s", "p", Score) == Score(score=70)
    assert "score: Input should be less than or equal to 100" in server.requests[1].last_message
    assert {"response_format", "output_config", "format"} & set(server.requests[0].body)


def test_repairs_are_bounded_and_a_failure_is_not_cached(server):
    model = scripted(server, "openai", "no", "no", "no", {"score": 5})
    with pytest.raises(UnusableReplyError, match="invalid JSON 3 times"):
        model.answer("s", "p", Score)
    assert model.answer("s", "p", Score).score == 5


@every_provider
def test_json_that_is_cut_off_is_never_used(server, provider):
    model = scripted(server, provider, Turn('{"score": 7}', cut_off=True))
    with pytest.raises(UnusableReplyError, match="MOATCHECK_LLM_REPLY_TOKENS"):
        model.answer("s", "p", Score)


def test_a_server_without_schemas_is_asked_in_words(server):
    refusal = Turn("response_format is not supported", status=400)
    model = scripted(server, "openai", refusal, '<think>{hm}</think>{"score": 3}')
    assert model.answer("s", "p", Score).score == 3
    assert "response_format" not in server.requests[1].body


@pytest.mark.parametrize("provider", ["openai", "ollama"])
def test_a_prompt_that_the_server_cut_is_noticed(server, provider):
    model = scripted(server, provider, Turn("Fine.", prompt_tokens=512))
    with pytest.raises(UnusableReplyError, match="read only 512 tokens"):
        model.write("s", "many words " * 1000)


def test_ollama_is_not_sent_more_than_its_context(server):
    model = scripted(server, "ollama", llm_context_tokens=1024)
    with pytest.raises(UnusableReplyError, match="too long"):
        model.write("s", "word " * 2000)
    assert not server.requests


@every_provider
def test_429_is_retried(server, provider):
    assert scripted(server, provider, Turn(status=429), "Yes.").write("s", "p") == "Yes."


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_refusal_is_named_and_not_asked_again(server, provider):
    with pytest.raises(UnusableReplyError, match="declined to answer"):
        scripted(server, provider, Turn("I cannot.", refused=True)).answer("s", "p", Score)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "refusal",
    [
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        "Unsupported value: 'temperature' does not support 0 with this model.",
    ],
)
def test_a_reasoning_model_is_asked_in_its_own_way_from_its_first_refusal(server, refusal):
    model = scripted(server, "openai", Turn(refusal, status=400), "One.", "Two.")
    assert (model.write("s", "p"), model.write("s", "q")) == ("One.", "Two.")
    limits = [{*request.body} - {"model", "messages", "stream"} for request in server.requests]
    assert limits == [{"max_tokens", "temperature"}, *[{"max_completion_tokens"}] * 2]


def test_anthropic_is_told_to_cache_the_system_prompt_and_cached_tokens_count(server):
    usage = {"input_tokens": 9, "cache_read_input_tokens": 2000, "output_tokens": 5}
    content = [{"type": "text", "text": '{"score": 3}'}]
    reply = {"role": "assistant", "content": content, "stop_reason": "end_turn", "usage": usage}
    model = scripted(server, "anthropic", Turn(body=json.dumps(reply).encode()))
    assert (model.answer("rules " * 1500, "p", Score).score, model.usage.prompt_tokens) == (3, 2009)
    blocks = server.requests[0].body["messages"][0]["content"]
    assert [bool(block.get("cache_control")) for block in blocks] == [True, False]


def test_retries_are_bounded(server):
    with pytest.raises(OutsideServiceError, match="rate-limited"):
        scripted(server, "openai", *[Turn(status=429)] * 9).write("s", "p")
    assert len(server.requests) == 4


@every_provider
@pytest.mark.parametrize(
    ("turn", "message"),
    [
        (Turn(status=401), "refused the key"),
        (Turn(status=404), "not found"),
        (Turn(f"bad request with {KEY}", status=400), "answered 400"),
        (Turn("maximum context length exceeded", status=400), "too long"),
        (Turn("You exceeded your current quota", status=429), "used up its quota"),
        (Turn("Your credit balance is too low", status=400), "used up its quota"),
        (Turn(body=b"<html>"), "other than a chat reply"),
        (Turn(""), "empty reply"),
        (Turn("late", delay=5), "did not answer"),
    ],
)
def test_a_failure_is_one_line_without_the_key(server, provider, turn, message):
    timeout = 0.2 if turn.delay else 30
    model = scripted(server, provider, turn, llm_api_key=KEY, llm_timeout=timeout)
    with pytest.raises(OutsideServiceError, match=message) as caught:
        model.write("s", "p")
    assert "\n" not in str(caught.value)
    assert KEY not in "".join(traceback.format_exception(caught.value))


@every_provider
def test_replies_are_cached_and_the_key_is_not(server, provider, home):
    assert scripted(server, provider, "Once.", llm_api_key=KEY).write("s", "p") == "Once."
    again = scripted(server, provider, "Other.")
    assert (again.write("s", "p"), again.write("s", "q")) == ("Once.", "Other.")
    assert (again.usage.cached, again.usage.requests) == (1, 1)
    assert KEY in str(server.requests[0].headers)
    assert not any(KEY in path.read_text() for path in home.rglob("*.json"))


@every_provider
def test_a_providers_key_does_not_go_to_another_address(server, provider, monkeypatch):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
    scripted(server, provider, "Yes.").write("s", "p")
    assert KEY not in str(server.requests[0].headers)


def test_a_models_name_may_hold_colons_and_slashes():
    endpoint = parse_spec("ollama:team/qwen3:8b@http://127.0.0.1:9/", Settings())
    assert (endpoint.model, endpoint.url) == ("team/qwen3:8b", "http://127.0.0.1:9")


@pytest.mark.parametrize(
    "spec",
    [
        *("", "gpt", "other:m", "openai:", "openai:m@host"),
        *(f"openai:m@http://{user}:{KEY}@127.0.0.1" for user in ("u", "")),
    ],
)
def test_a_bad_spec_is_refused_and_not_repeated(spec):
    with pytest.raises(InputError) as caught:
        parse_spec(spec, Settings())
    assert KEY not in str(caught.value)
