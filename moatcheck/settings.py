"""Settings. Each can be set by an environment variable: `home` is `MOATCHECK_HOME`."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MOATCHECK_", frozen=True, env_ignore_empty=True)

    home: Path = Field(
        default_factory=lambda: user_data_path("moatcheck"),
        description="The workspace: its database, and caches that can be rebuilt from it.",
    )
    database_url: str = Field(
        default="",
        repr=False,
        description="postgresql://user:password@host/database. Unset, SQLite in the workspace.",
    )
    model_cache: Path = Field(
        default_factory=lambda: user_cache_path("moatcheck"),
        description="Exported models. Outside the workspace, so that a new one downloads nothing.",
    )
    embedder: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="A sentence-transformers model, by name or folder.",
    )
    reranker: str = Field(
        default="cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
        description="The XLM-RoBERTa cross-encoder that research ranks with, by name or folder.",
    )
    chroma_url: str = Field(
        default="",
        description="A Chroma server, such as http://localhost:8001. Unset, Chroma is embedded.",
    )
    llm: str = Field(
        default="",
        repr=False,  # A key may have been pasted into it.
        description="The language model for checks, as --llm names it. Unset, none is used.",
    )
    llm_api_key: SecretStr = Field(
        default=SecretStr(""), description="The key for the server that --llm names."
    )
    llm_timeout: float = Field(default=300, gt=0, description="Seconds to wait for one reply.")
    llm_context_tokens: int | None = Field(
        default=None,
        ge=512,
        description="A prompt and its reply together. Unset, 128000, or 32768 for Ollama.",
    )
    llm_reply_tokens: int = Field(
        default=16384, ge=16, description="The longest single reply, thinking included."
    )
    llm_parallel: int = Field(
        default=4, ge=1, le=64, description="How many requests a check sends the model at once."
    )
    edgar_identity: str = Field(
        default="",
        description="Your firm and email, which the SEC asks for. Unset, EDGAR is not used.",
    )
    edgar_years: int = Field(
        default=2, ge=1, description="How many annual reports to fetch, with all filed since."
    )
    edgar_rivals: bool = Field(
        default=False, description="Check other companies' figures, which names them to the SEC."
    )
    edgar_url: str = Field(default="", description="A mirror of EDGAR, to use in place of sec.gov.")
    edgar_timeout: float = Field(default=30, gt=0, description="Seconds that EDGAR may be silent.")
    edgar_retry_pause: float = Field(
        default=1, ge=0, description="Seconds before a request is repeated. Doubles each time."
    )
    searxng_url: str = Field(
        default="", description="A SearXNG server for --web. Unset, DuckDuckGo is searched."
    )
    openalex_api_key: SecretStr = Field(default=SecretStr(""), description="Turns OpenAlex on.")
    uspto_api_key: SecretStr = Field(default=SecretStr(""), description="Turns patent search on.")
    pubmed_api_key: SecretStr = Field(default=SecretStr(""), description="PubMed works without.")
    research_sources: dict[str, dict[str, object]] = Field(
        default={},
        description="JSON: a source's url, interval, timeout or most_bytes, by its name.",
    )
    research_engines: dict[str, dict[str, object]] = Field(
        default={}, description="JSON: changes to a research engine's preset, by its name."
    )
    rules_top_k: int = Field(default=5, ge=1, description="KB1 and KB3 chunks per claim at node 2.")
    patterns_top_k: int = Field(default=4, ge=1, description="KB2 chunks per claim at node 4.")
    spare_near_misses: bool = Field(
        default=False, description="Do not apply rule 9 for a figure that is within 1%."
    )
    api_key: SecretStr = Field(
        default=SecretStr(""),
        description="The service's Bearer key. Unset, it serves loopback only.",
    )
    allowed_hosts: str = Field(
        default="", description="Other names that the service answers to, joined by commas."
    )
    max_upload_mb: int = Field(default=100, ge=1, description="All the files of one request.")
    web_research: bool = Field(
        default=False, description="Let research that is asked of the service search the web."
    )
    worker_timeout: float = Field(
        default=30,
        ge=1,
        description="Seconds until PostgreSQL gives up a worker whose machine has gone.",
    )

    @field_validator("home", "model_cache")
    @classmethod
    def _expand_tilde(cls, folder: Path) -> Path:
        """No shell expands the `~` in a quoted variable, an env file or a Python string."""
        return Path(os.path.expanduser(folder))  # noqa: PTH111
