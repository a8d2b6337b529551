"""Warn where later reviews have stretched or undercut the initial thesis."""

from collections.abc import Sequence

from moatcheck.pipeline.extract.theses.advantages import Argument
from moatcheck.pipeline.extract.theses.cue_lists import data
from moatcheck.pipeline.extract.theses.lines import Line
from moatcheck.pipeline.extract.theses.links import closest_arguments
from moatcheck.schemas.base import Language
from moatcheck.settings import Settings

MOST_UNDERCUTS = 5
# Each is embedded, and several often concern one advantage.
MOST_DOUBTS_READ = 4 * MOST_UNDERCUTS
LONGEST_QUOTE = 200


def drift_warnings(
    lines: Sequence[Line], arguments: Sequence[Argument], settings: Settings, language: Language
) -> tuple[str, ...]:
    def warn(key: str, line: Line, **values: str) -> str:
        quote = line.text if len(line.text) <= LONGEST_QUOTE else f"{line.text[:LONGEST_QUOTE]}…"
        phrase: str = data()["warnings"][key][language]
        return phrase.format(date=line.sentence.section_date, quote=quote, **values)

    initial = [a for a in arguments if not a.statement.sentence.later_review]
    later = [line for line in lines if line.sentence.later_review and line.sentence.section_date]
    added = {a.statement.index for a in arguments}
    warnings = [warn("stretched", line) for line in later if line.index in added]
    undercut = _undercut(later, initial, settings)
    for number, line in list(undercut.items())[:MOST_UNDERCUTS]:
        if number is None:
            warnings.append(warn("undercut_thesis", line))
        else:
            warnings.append(warn("undercut", line, label=initial[number].label))
    doubted = [_day(line) for line in undercut.values() if "thesis" in line.marks]
    kept = max((line for line in later if "keeps_rating" in line.marks), key=_day, default=None)
    if doubted and kept and _day(kept) >= min(doubted):
        warnings.append(warn("attached", kept))
    return tuple(warnings)


def _undercut(
    later: Sequence[Line], initial: Sequence[Argument], settings: Settings
) -> dict[int | None, Line]:
    """A doubt for each initial advantage that has one. None stands for the thesis as a whole."""
    doubts = [line for line in later if "erodes" in line.marks and "holds" not in line.marks]
    doubts.sort(key=lambda line: ("thesis" not in line.marks, -line.index))
    doubts = doubts[:MOST_DOUBTS_READ]
    undercut: dict[int | None, Line] = {}
    for line, number in zip(doubts, closest_arguments(doubts, initial, settings), strict=True):
        if number is not None or "thesis" in line.marks:
            undercut.setdefault(number, line)
    return undercut


def _day(line: Line) -> str:
    return str(line.sentence.section_date)
