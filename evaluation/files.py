"""Read a JSON file of labels, and say exactly what is wrong with a bad one."""

import codecs
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from moatcheck.errors import InputError
from moatcheck.reading.formats import read_bytes

T = TypeVar("T")


def read_json(path: Path, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_json(read_bytes(path).removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(
            f"{path}: {f'at {place}: ' if place else ''}{fault['msg']}. "
            "The format is in docs/evaluation.md."
        ) from None
