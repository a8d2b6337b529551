"""What forbids an accusation. An unknown never defaults to "latest year, whole company, GAAP"."""

from collections.abc import Callable

from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.doubts import definition, line, when, whose
from moatcheck.pipeline.check_facts.doubts.accusation import ENOUGH, Accusation
from moatcheck.pipeline.check_facts.grounds import Grounds
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.schemas.figures import Frame

_ITSELF = ("value", "question")
# The first that holds is named in `decided_by`.
DOUBTS: dict[str, Callable[[Accusation], bool]] = {
    "scan": lambda it: "scan" in it.frame.cautions,
    "column": when.may_be_another_columns,
    "company": whose.may_be_another_companys,
    "outlook": when.may_be_a_forecast,
    "supposition": lambda it: it.says("what_if") and not it.is_mistyped,
    "basis": definition.may_be_adjusted,
    "period": when.may_be_another_period,
    "comparison": lambda it: it.says("compared", "doubt_period") and not it.is_shown,
    "scope": whose.may_be_another_scope,
    "metric": line.may_be_another_metric,
    "part": line.may_be_a_part,
    "sign": line.may_have_its_sign,
    "definition": definition.has_several_definitions,
    "subject": whose.is_far_off,
    "line": line.is_right_of_something_unsaid,
    "context": whose.may_have_turned,
    "sentence": line.is_off_twice,
    # Nobody gives one line two values in a sentence, so the second is of something else.
    "repeat": lambda it: any(it.vote(f"whole_sentence_same_{s}") > ENOUGH for s in _ITSELF),
}


def in_doubt(frame: Frame, case: Case, found: Grounds, table: FactTable) -> str | None:
    """The part of the frame that is too unsure, if one is."""
    assert found.accused and found.finding
    accusation = Accusation(frame, case, found, table, found.accused, found.finding)
    return next((name for name, is_so in DOUBTS.items() if is_so(accusation)), None)
