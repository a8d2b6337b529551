"""The published JSON Schemas, one for each node's output. Run this module to regenerate them."""

import json
from pathlib import Path
from typing import Any

from moatcheck.schemas.base import Shape
from moatcheck.schemas.stages import (
    CheckedClaims,
    ExtractedClaims,
    RuledClaims,
    VerifiedReport,
    WrittenReport,
)
from moatcheck.schemas.trace import Node

FOLDER = Path(__file__).parent / "json"
DIALECT = "https://json-schema.org/draft/2020-12/schema"

OUTPUTS: dict[Node, type[Shape]] = {
    "extract_claims": ExtractedClaims,
    "apply_rules": RuledClaims,
    "check_facts": CheckedClaims,
    "verify_claims": CheckedClaims,
    "write_report": WrittenReport,
    "verify_report": VerifiedReport,
}


def schema_path(shape: type[Shape]) -> Path:
    return FOLDER / f"{shape.__name__}.schema.json"


def published_schema(node: Node) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(schema_path(OUTPUTS[node]).read_bytes())
    return schema


def generated_schema(shape: type[Shape]) -> dict[str, Any]:
    return {"$schema": DIALECT, **shape.model_json_schema()}


if __name__ == "__main__":
    for output in OUTPUTS.values():
        text = json.dumps(generated_schema(output), indent=2, ensure_ascii=False)
        schema_path(output).write_text(text + "\n", encoding="utf-8")
