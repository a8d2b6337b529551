"""Settings. Each can be set by an environment variable: `home` is `MOATCHECK_HOME`."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MOATCHECK_", frozen=True, env_ignore_empty=True)

    home: Path = Field(
        default_factory=lambda: user_data_path("moatcheck"),
        description="The workspace: its database, and caches that can be rebuilt from it.",
    )
    model_cache: Path = Field(
        default_factory=lambda: user_cache_path("moatcheck"),
        description="Exported models. Outside the workspace, so that a new one downloads nothing.",
    )
    embedder: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="A sentence-transformers model, by name or folder.",
    )
    chroma_url: str = Field(
        default="",
        description="A Chroma server, such as http://localhost:8000. Unset, Chroma is embedded.",
    )
    rules_top_k: int = Field(default=5, ge=1, description="KB1 and KB3 chunks per claim at node 2.")
    patterns_top_k: int = Field(default=4, ge=1, description="KB2 chunks per claim at node 4.")
    spare_near_misses: bool = Field(
        default=False, description="Do not apply rule 9 for a figure that is within 1%."
    )
