"""The gate after each node: nothing malformed, dropped or invented reaches the next one."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json, to_jsonable_python

from moatcheck.errors import GateError
from moatcheck.schemas.base import Shape
from moatcheck.schemas.publish import OUTPUTS
from moatcheck.schemas.trace import Node

Json = dict[str, Any]
Faults = Iterator[tuple[str, str]]

ADVANTAGE, LINK, FACT = "competitive_advantage", "cagr_connection", "factual_claim"
LONGEST_PROBLEM = 200
# The types of claim that each field may point at.
REFERENCES = {
    "supported_by_facts": (FACT,),
    "cagr_connections": (LINK,),
    "source_advantage": (ADVANTAGE,),
    "affected_claims": (ADVANTAGE, LINK),
}


def pass_gate(
    node: Node, output: object, *, report_text: str, earlier: Json | None = None
) -> tuple[Shape, Json]:
    """A node's output, a model or plain data, as both. Raises GateError at its first fault.

    `earlier` is the JSON of the claims that the node was given.
    """
    # As any: a model that was built without validation must show what it really holds.
    data: Json = to_jsonable_python(output, serialize_as_any=True, serialize_unknown=True)
    valid = validated(node, data)
    if fault := next(_faults(data, earlier["claims"] if earlier else [], report_text), None):
        raise GateError(node, *fault)
    return valid, data


def validated(node: Node, data: object) -> Shape:
    """By the model from which the node's schema is published. The first faulty field is named."""
    try:
        return OUTPUTS[node].model_validate_json(to_json(data), strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        path = [part for part in fault["loc"] if part not in (ADVANTAGE, LINK, FACT)]
        if fault["type"].startswith("union_tag"):
            path.append("claim_type")
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
        problem = fault["msg"][:LONGEST_PROBLEM]
        raise GateError(node, field.lstrip(".") or "the top level", problem) from None


def _faults(data: Json, before: list[Json], report_text: str) -> Faults:
    claims = data.get("claims", before)
    types = {claim["id"]: claim["claim_type"] for claim in claims}
    if "claims" in data:
        yield from _repeated(claims)
        yield from _vanished(claims, before)
        yield from _misquoted(claims, report_text)
    for field, target, allowed in _references(data):
        if target not in types:
            yield field, f"there is no claim {target}"
        elif types[target] not in allowed:
            yield field, f"claim {target} is a {types[target]}, not a {' or '.join(allowed)}"


def _repeated(claims: list[Json]) -> Faults:
    seen = set()
    for index, claim in enumerate(claims):
        if claim["id"] in seen:
            yield f"claims[{index}].id", f"two claims have the id {claim['id']}"
        seen.add(claim["id"])


def _vanished(claims: list[Json], before: list[Json]) -> Faults:
    now = {claim["id"]: _identity(claim) for claim in claims}
    for claim in before:
        if claim["id"] not in now:
            yield "claims", f"claim {claim['id']} has vanished"
        elif now[claim["id"]] != _identity(claim):
            yield "claims", f"claim {claim['id']} has vanished, and another has taken its id"


def _identity(claim: Json) -> tuple[str | None, ...]:
    return claim["claim_type"], _quote(claim), claim.get("stated")


def _quote(claim: Json) -> str | None:
    return (claim.get("source") or {}).get("quote")


def _misquoted(claims: list[Json], report_text: str) -> Faults:
    for index, claim in enumerate(claims):
        quote = _quote(claim)
        if quote is None:
            yield f"claims[{index}].source", "every claim must quote the report"
        elif not report_text.startswith(quote, claim["source"].get("offset") or 0) and (
            quote not in report_text
        ):
            yield f"claims[{index}].source.quote", f"{quote[:60]!r} is not in the report"


def _references(data: Json) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Each field that names a claim, the id that it gives, and the types that it may name."""
    for index, claim in enumerate(data.get("claims", ())):
        for field, allowed in REFERENCES.items():
            value = claim.get(field)
            for target in [value] if isinstance(value, int) else value or ():
                yield f"claims[{index}].{field}", target, allowed
        adjustments = claim.get("rule_evaluation", {}).get("confidence_adjustments", ())
        for place, adjustment in enumerate(adjustments):
            field = f"claims[{index}].rule_evaluation.confidence_adjustments[{place}].facts"
            for target in adjustment.get("facts", ()):
                yield field, target, (FACT,)
    for field in ("changes", "mismatches"):
        for index, entry in enumerate(data.get(field, ())):
            if entry["claim"] is not None:
                yield f"{field}[{index}].claim", entry["claim"], (ADVANTAGE, LINK, FACT)
