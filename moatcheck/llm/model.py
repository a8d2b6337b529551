"""Prose and validated JSON from a model, whatever the server does."""

import json
import math
import re
import time
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from moatcheck.errors import OutsideServiceError
from moatcheck.llm.cache import ReplyCache
from moatcheck.llm.providers import Chat, Message, Reply, ServerFault, describe_failure, open_chat
from moatcheck.llm.spec import Endpoint, parse_spec
from moatcheck.llm.usage import Usage, record
from moatcheck.settings import Settings

ShapeT = TypeVar("ShapeT", bound=BaseModel)

# Further requests after a server's passing failure, after invalid JSON, and after cut-off prose.
RETRIES, REPAIRS, CONTINUATIONS = 3, 2, 3
# Seconds, however long the server asks for.
LONGEST_WAIT = 120.0
_PASSING_STATUSES = frozenset({408, 429, 500, 502, 503, 504, 529})
# No tokenizer averages this many characters to a token, so a lower count means a cut prompt.
_MOST_CHARACTERS_PER_TOKEN = 8
# No context is so small as to cut fewer characters than this.
_SHORTEST_CUT_PROMPT = 4000
# How much of a cut-off reply is sent back for the model to go on from.
_EXCERPT = 2000
# A shorter overlap between a reply and its continuation may be chance.
_SHORTEST_REPEAT = 12
_THINKING = re.compile(r"\A\s*<think>.*?(?:</think>\s*|\Z)", re.DOTALL)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|too long|too many tokens", re.IGNORECASE)
_NO_SCHEMAS = re.compile(r"response_format|json_schema|output_config|schema", re.IGNORECASE)
# OpenAI says so with a 429 and Anthropic with a 400, and waiting helps with neither.
_NO_QUOTA = re.compile(r"insufficient_quota|your current quota|credit balance|API usage limits")
_CONTINUE = (
    "Your reply was cut off; its end is above. Continue from exactly where it stops, in the same "
    "language and style. Repeat nothing."
)


class UnusableReplyError(OutsideServiceError):
    """The server works, but this prompt got no usable reply. Another may."""


class TooLongError(UnusableReplyError):
    """The prompt or its reply did not fit. A smaller prompt may."""


def connect(spec: str, settings: Settings) -> "LanguageModel":
    """A model by its `PROVIDER:MODEL[@URL]`. Nothing is sent until it is asked something."""
    return LanguageModel(parse_spec(spec, settings), settings)


class LanguageModel:
    """Safe to share between threads. Every failure is an `OutsideServiceError`."""

    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self.name = endpoint.name
        self.usage = Usage()
        self.reply_tokens = endpoint.reply_tokens
        self.prompt_budget = endpoint.context_tokens - endpoint.reply_tokens
        """How many tokens a prompt may have, as `estimate_tokens` counts them."""
        self._endpoint = endpoint
        self._settings = settings
        self._cache = ReplyCache(settings.home / "cache" / "llm")
        self._takes_schemas = True

    @staticmethod
    def estimate_tokens(text: str) -> int:
        """On the high side: figures cost more than words, and Japanese a token a character."""
        plain = len(text.encode("ascii", "ignore"))
        return math.ceil(plain / 3) + len(text) - plain

    def write(self, system: str, prompt: str) -> str:
        """Prose. A reply that runs into the token limit is continued."""
        request = self._request(system, prompt)
        if (text := self._recall(request)) is not None:
            return text
        opening: list[Message] = [("system", system), ("user", prompt)]
        messages, text = opening, ""
        for _ in range(1 + CONTINUATIONS):
            reply = self._exchange(messages, None)
            text = _join(text, reply.text)
            if not text.strip():
                raise UnusableReplyError(f"{self.name} gave an empty reply. Try another model.")
            if not reply.cut_off:
                self._cache.put(request, text.strip())
                return text.strip()
            messages = [*opening, ("assistant", text[-_EXCERPT:]), ("user", _CONTINUE)]
        raise self._cut_off()

    def answer(self, system: str, prompt: str, shape: type[ShapeT]) -> ShapeT:
        """An instance of `shape`. An invalid reply is sent back, with its faults, twice at most."""
        try:
            answer = self._answer(_with_schema(system, shape), prompt, shape)
        except OutsideServiceError as error:
            record(self.usage, str(error), failed=1)
            raise
        record(self.usage, answered=1)
        return answer

    def overhead(self, system: str, shape: type[BaseModel]) -> int:
        """The tokens that `answer` sends besides its prompt. The schema goes twice."""
        return self.estimate_tokens(_with_schema(system, shape) + _with_schema("", shape))

    def _answer(self, system: str, prompt: str, shape: type[ShapeT]) -> ShapeT:
        request = self._request(system, prompt)
        if (text := self._recall(request)) is not None:
            try:
                return shape.model_validate_json(text)
            except ValidationError:
                pass  # A validator has changed since; ask again.
        opening: list[Message] = [("system", system), ("user", prompt)]
        messages, faults = opening, ""
        for _ in range(1 + REPAIRS):
            reply = self._exchange(messages, shape)
            if reply.cut_off:
                raise self._cut_off()
            text = reply.text[max(reply.text.find("{"), 0) : reply.text.rfind("}") + 1]
            try:
                answer = shape.model_validate_json(text)
            except ValidationError as error:
                faults = _faults(error)
                repair = f"That reply is invalid: {faults}. Reply with the corrected JSON only."
                messages = [*opening, ("assistant", reply.text or "(nothing)"), ("user", repair)]
            else:
                self._cache.put(request, text)
                return answer
        raise UnusableReplyError(
            f"{self.name} gave invalid JSON {1 + REPAIRS} times ({faults[:200]}). "
            "Try a larger model."
        )

    @cached_property
    def _chat(self) -> Chat:
        return open_chat(self._endpoint, self._settings)

    def _request(self, system: str, prompt: str) -> list[str]:
        return [self.name, self._endpoint.url, system, prompt]

    def _recall(self, request: list[str]) -> str | None:
        text = self._cache.get(request)
        record(self.usage, cached=text is not None)
        return text

    def _exchange(self, messages: Sequence[Message], shape: type[BaseModel] | None) -> Reply:
        sent = " ".join(" ".join(text for _, text in messages).split())
        # Ollama cuts an overlong prompt without a word, so none is sent.
        limit = self._endpoint.context_tokens
        if self._endpoint.provider == "ollama" and self.estimate_tokens(sent) > limit:
            raise self._too_long()
        reply = self._send(messages, shape)
        record(
            self.usage,
            requests=1,
            prompt_tokens=reply.prompt_tokens,
            reply_tokens=reply.reply_tokens,
        )
        if reply.refused:
            raise UnusableReplyError(f"{self.name} declined to answer. Try another model.")
        read_at_most = reply.prompt_tokens * _MOST_CHARACTERS_PER_TOKEN
        if len(sent) > _SHORTEST_CUT_PROMPT and 0 < read_at_most < len(sent):
            raise TooLongError(
                f"{self.name} read only {reply.prompt_tokens} tokens of a longer prompt. "
                "Give the server a larger context, or lower MOATCHECK_LLM_CONTEXT_TOKENS to match."
            )
        return reply.model_copy(update={"text": _THINKING.sub("", reply.text)})

    def _send(self, messages: Sequence[Message], shape: type[BaseModel] | None) -> Reply:
        chat, retries = self._chat, 0
        while True:
            enforced = shape if self._takes_schemas else None
            try:
                return chat(messages, enforced)
            except Exception as error:  # Three SDKs, and each trips differently on a bad body.
                failure, said = describe_failure(error), self._without_key(str(error))
            if enforced and failure.status in (400, 422) and _NO_SCHEMAS.search(said):
                self._takes_schemas = False  # The schema is in the prompt too.
            elif failure.status == 402 or _NO_QUOTA.search(said):
                raise OutsideServiceError(
                    f"{self.name} has used up its quota or credit. Add some with the provider."
                )
            elif failure.status in _PASSING_STATUSES and retries < RETRIES:
                wait = 2.0**retries if failure.retry_after is None else failure.retry_after
                time.sleep(min(wait, LONGEST_WAIT))
                retries += 1
            else:
                # Raised out here, so that no traceback carries the SDK's request and its key.
                raise self._explain(failure, said)

    def _without_key(self, text: str) -> str:
        key = self._endpoint.key
        return " ".join((text.replace(key, "[key]") if key else text).split())

    def _explain(self, failure: ServerFault, said: str) -> OutsideServiceError:
        if failure.status in (400, 413) and _TOO_LONG.search(said):
            return self._too_long()
        if failure.status in (401, 403):
            problem = "refused the key. Set MOATCHECK_LLM_API_KEY to one that it accepts."
        elif failure.status == 404:
            problem = "was not found. Check the model's name and the address."
        elif failure.status == 429:
            problem = f"is still rate-limited after {RETRIES} retries. Try again later."
        elif failure.status:
            problem = f"answered {failure.status}: {said[:200]}"
        elif failure.timed_out:
            seconds = self._settings.llm_timeout
            problem = f"did not answer in {seconds:g} s. Raise MOATCHECK_LLM_TIMEOUT."
        elif failure.unreachable:
            problem = "cannot be reached. Start the server, or check the address."
        else:
            problem = "gave something other than a chat reply. Check the address."
        return OutsideServiceError(f"{self.name} at {self._endpoint.url} {problem}")

    def _too_long(self) -> TooLongError:
        return TooLongError(
            f"A prompt is too long for {self.name}. Set MOATCHECK_LLM_CONTEXT_TOKENS to the size "
            "of its context, or use a model with a larger one."
        )

    def _cut_off(self) -> TooLongError:
        return TooLongError(
            f"{self.name}'s reply was cut off at {self.reply_tokens} tokens, thinking "
            "included. Raise MOATCHECK_LLM_REPLY_TOKENS."
        )


def _with_schema(system: str, shape: type[BaseModel]) -> str:
    schema = json.dumps(shape.model_json_schema(), ensure_ascii=False)
    return f"{system}\n\nReply with one JSON object that fits this schema:\n{schema}"


def _faults(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, fault['loc'])) or 'reply'}: {fault['msg']}"
        for fault in error.errors()[:8]
    )


def _join(text: str, rest: str) -> str:
    """Append a continuation, without the words that models repeat before going on."""
    for size in range(min(len(text), len(rest), _EXCERPT), _SHORTEST_REPEAT - 1, -1):
        if text.endswith(rest[:size]):
            return text + rest[size:]
    # Servers strip the space that a continuation starts with; a figure cut in two had none.
    seam = text[-1:] + rest[:1]
    parted = re.fullmatch(r"[A-Za-z,.;:\]][A-Za-z$(]|[A-Za-z]\d|\d[A-Za-z]", seam)
    return f"{text} {rest}" if parted else text + rest
