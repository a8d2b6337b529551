"""The sentences that read like an advantage but were not taken for one, and why."""

from collections.abc import Sequence, Set

from moatcheck.pipeline.extract.theses.arguments import Argument
from moatcheck.pipeline.extract.theses.candidate import BOASTS, CLAIM, Candidate
from moatcheck.pipeline.extract.theses.labels import advantage_label
from moatcheck.pipeline.extract.theses.model import FoundAside
from moatcheck.pipeline.wording import wording
from moatcheck.schemas.base import Language
from moatcheck.schemas.thesis import AsideKind

# The first kind with one of its marks is the reason.
_KINDS: dict[AsideKind, set[str]] = {
    "rival": {"foreign", "in_rivals", "of_another"},
    "risk": {"in_risk", "supposes", "doubts", "drops", "erodes", "denies"},
    "industry": {"shared"},
}


def set_aside(
    lines: Sequence[Candidate],
    arguments: Sequence[Argument],
    links: Set[int],
    language: Language,
    *,
    runs: bool,
) -> tuple[FoundAside, ...]:
    used = {line.text for each in arguments for line in (*each.lines, *each.repeats)}
    found: dict[str, FoundAside] = {}
    for line in lines:
        offered = line.chance("advantage") > CLAIM and bool(line.marks & BOASTS)
        likely = bool(line.roles) and line.odds("mention" if runs else "advantage") > 1
        if (offered or likely) and line.text not in used and line.index not in links:
            kind, label = _kind(line), advantage_label(Argument(line, [line]))
            reason = wording(language)(f"aside.{kind}")
            found.setdefault(line.text, FoundAside(line.index, kind, reason, label))
    return tuple(found.values())


def _kind(line: Candidate) -> AsideKind:
    is_result = line.marks >= {"fact", "past"}
    marked = (kind for kind, marks in _KINDS.items() if marks & line.marks)
    return next(marked, "result" if is_result else "remark")
