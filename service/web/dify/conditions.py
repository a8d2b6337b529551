"""Dify's conditions on a record's metadata."""

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any, Literal

from pydantic import BaseModel, field_validator

Test = Callable[[Any, Any], bool]


def _text(value: Any) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if whole else value).casefold()


def _day(value: Any) -> date:
    """Dify's own date fields are Unix seconds."""
    if isinstance(value, int | float):
        return datetime.fromtimestamp(value, UTC).date()
    return datetime.fromisoformat(value).date()


def _as(read: Callable[[Any], Any], test: Test) -> Test:
    return lambda found, wanted: test(read(found), read(wanted))


def _among(found: Any, wanted: Any) -> bool:
    choices = wanted if isinstance(wanted, list) else _text(wanted).split(",")
    return _text(found) in (_text(choice).strip() for choice in choices)


TESTS: dict[str, Test] = {
    "contains": _as(_text, operator.contains),
    "start with": _as(_text, str.startswith),
    "end with": _as(_text, str.endswith),
    "is": _as(_text, operator.eq),
    "in": _among,
    "not empty": lambda found, wanted: True,
    "=": _as(float, operator.eq),
    ">": _as(float, operator.gt),
    "<": _as(float, operator.lt),
    "≥": _as(float, operator.ge),
    "≤": _as(float, operator.le),
    "before": _as(_day, operator.lt),
    "after": _as(_day, operator.gt),
}
OPPOSITES = {
    "not contains": "contains",
    "is not": "is",
    "not in": "in",
    "empty": "not empty",
    "≠": "=",
}


class Condition(BaseModel):
    name: str | list[str]
    """Earlier releases of Dify send a list, any of which may match."""
    comparison_operator: str
    value: str | float | list[str] | None = None

    @field_validator("comparison_operator")
    @classmethod
    def _known(cls, name: str) -> str:
        if name not in TESTS and name not in OPPOSITES:
            raise ValueError(f"use one of {', '.join([*TESTS, *OPPOSITES])}")
        return name

    def holds(self, metadata: Mapping[str, Any]) -> bool:
        opposite = OPPOSITES.get(self.comparison_operator)
        test = TESTS[opposite or self.comparison_operator]
        names = [self.name] if isinstance(self.name, str) else self.name
        return any(self._passes(test, metadata.get(name)) for name in names) != bool(opposite)

    def _passes(self, test: Test, found: Any) -> bool:
        # What is no number or date is neither above nor below one.
        with suppress(ValueError, TypeError, OverflowError, OSError):
            return found not in (None, "") and test(found, self.value)
        return False


class Conditions(BaseModel):
    logical_operator: Literal["and", "or"] | None = "and"
    conditions: list[Condition] | None = None

    def hold(self, metadata: Mapping[str, Any]) -> bool:
        results = [condition.holds(metadata) for condition in self.conditions or ()]
        return any(results) if results and self.logical_operator == "or" else all(results)
