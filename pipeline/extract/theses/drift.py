"""Warn where later reviews have stretched or undercut the initial thesis."""

from collections.abc import Sequence

from moatcheck.pipeline.extract.theses.advantages import Argument
from moatcheck.pipeline.extract.theses.cue_lists import data
from moatcheck.pipeline.extract.theses.lines import Line
from moatcheck.pipeline.extract.theses.links import closest_arguments
from moatcheck.schemas.base import Language
from moatcheck.settings import Settings

MOST_UNDERCUTS = 5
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
    doubts = [line for line in later if "erodes" in line.marks and "holds" not in line.marks]
    doubts.sort(key=lambda line: ("thesis" not in line.marks, -line.index))
    doubts = doubts[: MOST_UNDERCUTS * 4]
    undercut: dict[int | None, Line] = {}
    for line, number in zip(doubts, closest_arguments(doubts, initial, settings), strict=True):
        if number is not None or "thesis" in line.marks:
            undercut.setdefault(number, line)
    for number, line in list(undercut.items())[:MOST_UNDERCUTS]:
        if number is None:
            warnings.append(warn("undercut_thesis", line))
        else:
            warnings.append(warn("undercut", line, label=initial[number].label))
    if broken := [line for line in undercut.values() if "thesis" in line.marks]:
        since = min(str(line.sentence.section_date) for line in broken)
        kept = [
            line
            for line in later
            if "keeps_rating" in line.marks and str(line.sentence.section_date) >= since
        ]
        if kept:
            warnings.append(warn("attached", max(kept, key=lambda k: str(k.sentence.section_date))))
    return tuple(warnings)
