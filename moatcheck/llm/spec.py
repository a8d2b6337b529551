"""`PROVIDER:MODEL[@URL]`: which model, where, and with which key."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from moatcheck.errors import InputError
from moatcheck.settings import Settings

# Provider: its usual address, and the variables that its own tools read for an address and a key.
_PROVIDERS = {
    "openai": ("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    "ollama": ("http://localhost:11434", "OLLAMA_HOST", "OLLAMA_API_KEY"),
}
# Ollama sets aside memory for all the context that it is asked for.
CONTEXT_TOKENS, OLLAMA_CONTEXT_TOKENS = 128_000, 32_768
_SPEC = re.compile(r"(?P<provider>\w+):(?!//)(?P<model>[^\s@]\S*?)(?:@(?P<url>https?://\S+))?")


@dataclass(frozen=True, slots=True)
class Endpoint:
    provider: str
    model: str
    url: str
    key: str = field(repr=False)
    context_tokens: int
    reply_tokens: int
    """Thinking counts towards it."""

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"


def parse_spec(spec: str, settings: Settings) -> Endpoint:
    # No message repeats the spec: a key may have been pasted into it.
    match = _SPEC.fullmatch(spec.strip())
    if not match or match["provider"].lower() not in _PROVIDERS or "@" in match["model"]:
        raise InputError(
            "--llm takes PROVIDER:MODEL or PROVIDER:MODEL@URL, where PROVIDER is openai, anthropic "
            "or ollama, as in ollama:qwen3:8b or openai:my-model@http://localhost:8080/v1."
        )
    provider = match["provider"].lower()
    usual_url, url_variable, key_variable = _PROVIDERS[provider]
    url = match["url"] or os.environ.get(url_variable) or usual_url
    key = settings.llm_api_key.get_secret_value()
    if not match["url"]:
        # A provider's own key never goes to an address that only the spec names.
        key = key or os.environ.get(key_variable, "")
    key = key.strip()
    if not key and url == usual_url and provider != "ollama":
        raise InputError(f"--llm {provider} needs a key: set {key_variable}.")
    if not (key.isascii() and key.isprintable()):
        raise InputError("The model's key has characters that no key has. Copy it again.")
    if not _is_plain_address(url if "://" in url else f"http://{url}"):
        raise InputError(
            "The model's address must be a plain URL, with no password or query in it. "
            "Put a key in MOATCHECK_LLM_API_KEY."
        )
    usual = OLLAMA_CONTEXT_TOKENS if provider == "ollama" else CONTEXT_TOKENS
    context = settings.llm_context_tokens or usual
    reply = min(settings.llm_reply_tokens, context // 4)
    return Endpoint(provider, match["model"], url.rstrip("/"), key, context, reply)


def _is_plain_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_secret = "@" in parts.netloc or parts.query
        return bool(parts.hostname and parts.port != 0 and not has_secret)
    except ValueError:
        return False
