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
    for name in ("chromadb.api.rust", "moatcheck.kb.search.retriever"):
        importlib.import_module(name)
