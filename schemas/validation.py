"""Validate against a published schema, and name the very field that fails.

A stock validator tries every branch of a union and then blames the union. Following the one
branch that can apply accepts the same documents, finds the field, and is several times faster.
"""

import hashlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from pydantic_core import to_json

from moatcheck.schemas.publish import published_schema
from moatcheck.schemas.trace import Node

NULL = {"type": "null"}
LONGEST_PROBLEM = 200
# Bounds a long-lived worker's memory to some megabytes.
REMEMBERED_CLAIMS = 50_000

_STOCK: dict[str, Any] = dict(Draft202012Validator.VALIDATORS)
_passed: set[tuple[str, bytes]] = set()


def schema_fault(node: Node, output: Any) -> tuple[str, str] | None:
    """The first field of a node's JSON output that breaks its schema, and how."""
    error: ValidationError | None = next(_validator(node).iter_errors(output), None)
    if error is None:
        return None
    path = list(error.absolute_path)
    problem = error.message
    if error.validator == "required":
        required: Any = error.validator_value
        present: Any = error.instance
        path.append(next(name for name in required if name not in present))
        problem = "it is missing"
    elif len(problem) > LONGEST_PROBLEM:
        # The message starts with the value and ends with what is wrong with it.
        problem = f"{problem[: LONGEST_PROBLEM // 2]}…{problem[-LONGEST_PROBLEM // 2 :]}"
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return field.lstrip(".") or "the top level", problem


@cache
def _validator(node: Node) -> Any:
    extend: Any = validators.extend
    validator = extend(Draft202012Validator, {"anyOf": _optional, "oneOf": _tagged})
    return validator(published_schema(node), format_checker=Draft202012Validator.FORMAT_CHECKER)


def _optional(validator: Any, branches: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    if len(branches) != 2 or branches[1] != NULL:
        yield from _STOCK["anyOf"](validator, branches, value, schema)
    elif value is not None:
        yield from validator.descend(value, branches[0])


def _tagged(validator: Any, branches: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    if "discriminator" not in schema or not isinstance(value, dict):
        yield from _STOCK["oneOf"](validator, branches, value, schema)
        return
    tag, targets = schema["discriminator"]["propertyName"], schema["discriminator"]["mapping"]
    if target := targets.get(str(value.get(tag))):
        yield from _unless_passed(validator, value, target)
    else:
        yield from validator.descend(value.get(tag), {"enum": list(targets)}, path=tag)


def _unless_passed(validator: Any, claim: Any, definition: str) -> Iterator[ValidationError]:
    """Nodes 2 and 4 hand most claims on untouched, and the schemas share their definitions."""
    key = (definition, hashlib.sha256(to_json(claim)).digest())
    if key in _passed:
        return
    errors = list(validator.descend(claim, {"$ref": definition}))
    if len(_passed) >= REMEMBERED_CLAIMS:
        _passed.clear()
    if not errors:
        _passed.add(key)
    yield from errors
