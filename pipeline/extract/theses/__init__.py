"""Find a report's competitive advantages, their links to growth, and drift from its thesis."""

from collections.abc import Sequence, Set

from moatcheck.pipeline.extract.theses.advantages import find_advantages
from moatcheck.pipeline.extract.theses.drift import drift_warnings
from moatcheck.pipeline.extract.theses.lines import read_lines
from moatcheck.pipeline.extract.theses.links import find_links
from moatcheck.pipeline.extract.theses.model import FoundAdvantage, FoundLink, Theses
from moatcheck.reading.document import Sentence
from moatcheck.schemas.base import Language
from moatcheck.settings import Settings

__all__ = ["FoundAdvantage", "FoundLink", "Theses", "find_theses"]


def find_theses(
    sentences: Sequence[Sentence], fact_sentences: Set[int], settings: Settings, language: Language
) -> Theses:
    """`fact_sentences` are those that hold a historical figure or a checkable statement."""
    lines = read_lines(sentences, fact_sentences, settings)
    arguments = find_advantages(lines, settings)
    links = find_links(lines, arguments, settings)
    linking = {link.sentence for link in links}
    advantages = tuple(argument.found(linking) for argument in arguments)
    return Theses(advantages, links, drift_warnings(lines, arguments, settings, language))
