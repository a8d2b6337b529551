"""Find a report's competitive advantages, their links to growth, and the thesis over time."""

from collections.abc import Sequence, Set

from moatcheck.pipeline.extract.theses import passages, running, speech
from moatcheck.pipeline.extract.theses.assumptions import build_up
from moatcheck.pipeline.extract.theses.calls import find_calls
from moatcheck.pipeline.extract.theses.entries import about_others, genre_of
from moatcheck.pipeline.extract.theses.history import History
from moatcheck.pipeline.extract.theses.labels import advantage_label
from moatcheck.pipeline.extract.theses.likeness import Likeness
from moatcheck.pipeline.extract.theses.links import find_links
from moatcheck.pipeline.extract.theses.model import FoundAdvantage, FoundLink, Theses
from moatcheck.pipeline.extract.theses.reading import read_candidates
from moatcheck.pipeline.extract.theses.set_aside import set_aside
from moatcheck.reading.document import Sentence
from moatcheck.schemas.base import Language
from moatcheck.settings import Settings

__all__ = ["FoundAdvantage", "FoundLink", "Theses", "find_theses"]

# A thesis has about six advantages. Past this many the rest are set aside.
MOST_ADVANTAGES = 12


def find_theses(
    sentences: Sequence[Sentence],
    fact_sentences: Set[int],
    settings: Settings,
    language: Language,
    own_names: Sequence[str] = (),
) -> Theses:
    """`fact_sentences` are those that hold a historical figure or a checkable statement.

    `own_names` are the company's ticker and name.
    """
    lines = read_candidates(sentences, fact_sentences, own_names, settings)
    likeness, genre = Likeness(lines, settings), genre_of(sentences)
    finder, runs = {"report": passages, "running": running, "speech": speech}, genre == "running"
    surest = finder[genre].find_advantages(lines, likeness)[:MOST_ADVANTAGES]
    arguments = sorted(surest, key=lambda argument: argument.statement.index)
    labels = [advantage_label(argument) for argument in arguments]

    calls = find_calls(sentences, about_others(sentences, own_names))
    assumptions = build_up(lines, calls)
    links = find_links(lines, arguments, assumptions, likeness, runs=runs)
    linking = {link.sentence for link in links}
    history = History(lines, arguments, likeness)
    advantages = tuple(
        FoundAdvantage(
            argument.statement.index,
            label,
            argument.support(set() if runs else linking),
            tuple(line.index for line in argument.mentions),
            history.of(argument),
        )
        for argument, label in zip(arguments, labels, strict=True)
    )
    return Theses(
        advantages,
        links,
        history.warnings(labels, calls, language),
        calls,
        assumptions,
        set_aside(lines, arguments, linking, language, runs=runs),
    )
