"""One exchange with each kind of server, through its llama-index adapter."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from moatcheck.llm.spec import Endpoint
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from llama_index.core.llms import ChatMessage

Message = tuple[Literal["system", "user", "assistant"], str]

# Given no key, the SDKs would take one from the environment and send it to any address.
_NO_KEY = "none"
# How OpenAI's reasoning models refuse the two parameters that other servers expect.
_REASONS = re.compile(r"max_completion_tokens|['`\"]temperature['`\"]")


class Reply(BaseModel):
    text: str
    cut_off: bool
    refused: bool = False
    prompt_tokens: int
    """Zero where the server does not say."""
    reply_tokens: int


Chat = Callable[[Sequence[Message], type[BaseModel] | None], Reply]


@dataclass(frozen=True, slots=True)
class ServerFault:
    """What an SDK's exception says, whichever SDK raised it."""

    status: int | None
    retry_after: float | None
    timed_out: bool
    unreachable: bool


def open_chat(endpoint: Endpoint, settings: Settings) -> Chat:
    opener = {"openai": _openai, "anthropic": _anthropic, "ollama": _ollama}[endpoint.provider]
    return opener(endpoint, settings)


def describe_failure(error: Exception) -> ServerFault:
    status = getattr(error, "status_code", None)
    wait = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__)
    return ServerFault(
        status=status if isinstance(status, int) and status >= 400 else None,
        retry_after=float(wait) if wait.replace(".", "", 1).isdecimal() else None,
        timed_out="Timeout" in kinds,
        unreachable="Connect" in kinds or "TransportError" in kinds,
    )


def _as_chat(messages: Sequence[Message]) -> list["ChatMessage"]:
    from llama_index.core.llms import ChatMessage

    return [ChatMessage(role=role, content=text) for role, text in messages]


def _openai(endpoint: Endpoint, settings: Settings) -> Chat:
    from llama_index.llms.openai_like import OpenAILike
    from openai import BadRequestError, pydantic_function_tool

    # Names do not tell which kind a server has, so its first refusal does.
    ordinary = {"max_tokens": endpoint.reply_tokens, "temperature": 0}
    reasoning = {"max_completion_tokens": endpoint.reply_tokens}
    limits = ordinary

    class AnyModel(OpenAILike):
        def _get_model_kwargs(self, **kwargs: Any) -> dict[str, Any]:
            return {"model": self.model, **kwargs}

    adapter = AnyModel(
        model=endpoint.model,
        api_base=endpoint.url,
        api_key=endpoint.key or _NO_KEY,
        is_chat_model=True,
        timeout=settings.llm_timeout,
        max_retries=0,
    )

    def chat(messages: Sequence[Message], shape: type[BaseModel] | None) -> Reply:
        nonlocal limits
        options: dict[str, Any] = {}
        if shape:
            # The SDK's only public way to a strict schema.
            schema = pydantic_function_tool(shape)["function"]["parameters"]
            options["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            }
        try:
            response = adapter.chat(_as_chat(messages), **limits, **options)
        except BadRequestError as error:
            if not _REASONS.search(str(error)):
                raise
            limits = reasoning
            response = adapter.chat(_as_chat(messages), **limits, **options)
        raw: Any = response.raw
        choice = raw.choices[0]
        return Reply(
            text=response.message.content or "",
            cut_off=choice.finish_reason == "length",
            refused=choice.finish_reason == "content_filter" or bool(choice.message.refusal),
            prompt_tokens=getattr(raw.usage, "prompt_tokens", 0) or 0,
            reply_tokens=getattr(raw.usage, "completion_tokens", 0) or 0,
        )

    return chat


def _anthropic(endpoint: Endpoint, settings: Settings) -> Chat:
    from anthropic import transform_schema
    from llama_index.core.llms import LLMMetadata
    from llama_index.llms.anthropic import Anthropic

    class AnyModel(Anthropic):
        """The adapter refuses the name of any model that is newer than itself."""

        @property
        def metadata(self) -> LLMMetadata:
            return LLMMetadata(model_name=self.model, is_chat_model=True)

        @property
        def _model_kwargs(self) -> dict[str, Any]:
            # No temperature: newer models reject one.
            return {"model": self.model, "max_tokens": self.max_tokens}

    adapter = AnyModel(
        model=endpoint.model,
        base_url=endpoint.url,
        api_key=endpoint.key or _NO_KEY,
        max_tokens=endpoint.reply_tokens,
        timeout=settings.llm_timeout,
        max_retries=0,
    )

    def chat(messages: Sequence[Message], shape: type[BaseModel] | None) -> Reply:
        options: dict[str, Any] = {}
        if shape:
            wanted = {"type": "json_schema", "schema": transform_schema(shape)}
            options["output_config"] = {"format": wanted}
        said = _as_chat(messages)
        if shape:
            # All before this mark is cached. The adapter cannot mark the system prompt itself.
            said[1:1] = _as_chat([("user", "The task's data follows.")])
            said[1].additional_kwargs["cache_control"] = {"type": "ephemeral"}
        response = adapter.chat(said, **options)
        raw: Any = response.raw
        usage = raw["usage"]
        cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
        return Reply(
            text=response.message.content or "",
            cut_off=raw["stop_reason"] in ("max_tokens", "model_context_window_exceeded"),
            refused=raw["stop_reason"] == "refusal",
            prompt_tokens=usage.input_tokens + cached,
            reply_tokens=usage.output_tokens,
        )

    return chat


def _ollama(endpoint: Endpoint, settings: Settings) -> Chat:
    from llama_index.llms.ollama import Ollama

    adapter = Ollama(
        model=endpoint.model,
        base_url=endpoint.url,
        temperature=0,
        context_window=endpoint.context_tokens,
        request_timeout=settings.llm_timeout,
        additional_kwargs={"num_predict": endpoint.reply_tokens},
        headers={"authorization": f"Bearer {endpoint.key or _NO_KEY}"},
    )

    def chat(messages: Sequence[Message], shape: type[BaseModel] | None) -> Reply:
        schema = shape.model_json_schema() if shape else None
        response = adapter.chat(_as_chat(messages), format=schema)
        raw: Any = response.raw
        return Reply(
            text=response.message.content or "",
            cut_off=raw.get("done_reason") == "length",
            prompt_tokens=raw.get("prompt_eval_count") or 0,
            reply_tokens=raw.get("eval_count") or 0,
        )

    return chat
