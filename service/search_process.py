"""A check on the command line searches in a second process, which loads while this one reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from moatcheck.second_core import ahead, meanwhile, standing_by

# What this process needs only after its last search.
LATER = (
    "moatcheck.pipeline.write_report",
    "moatcheck.pipeline.verify_report",
    "moatcheck.service.results.annotated",
    "moatcheck.service.cli.summary",
)


@contextmanager
def searching_aside() -> Iterator[None]:
    with standing_by():
        ahead(_load_libraries)
        for name in LATER:
            meanwhile(import_module, name)
        yield


def _load_libraries() -> None:
    from pydantic import BaseModel

    # The two declare hundreds of models, of which a search uses a few.
    BaseModel.model_config["defer_build"] = True
    for name in ("chromadb.api.rust", "moatcheck.kb.search.retriever"):
        import_module(name)
