"""What every shape shares."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Language = Literal["en", "ja"]


class Shape(BaseModel):
    """Frozen and closed, so a misspelt field fails at a gate. Docstrings become the schema's."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)
