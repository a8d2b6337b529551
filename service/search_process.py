"""A check on the command line searches in a second process, which loads while this one reads."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager

from moatcheck.second_core import ahead, standing_by


@contextmanager
def searching_aside() -> Iterator[None]:
    with standing_by():
        ahead(_load_libraries)
        yield


def _load_libraries() -> None:
    """Chroma and llama-index, in a process that uses them for nothing else.

    A quarter of their import would go to checking their own methods' signatures, and to building
    models that a search never uses.
    """
    import overrides
    import pydantic
    import typing_extensions

    vars(overrides).update(dict.fromkeys(("override", "overrides"), typing_extensions.override))
    pydantic.BaseModel.model_config["defer_build"] = True
    for name in ("chromadb.api.rust", "moatcheck.kb.search.retriever"):
        importlib.import_module(name)
