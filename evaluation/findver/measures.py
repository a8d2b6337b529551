"""Score predictions against whatever labels the claims have."""

from collections.abc import Sequence
from dataclasses import dataclass

from moatcheck.evaluation.findver.folder import HALVES, FindverClaim, half_of
from moatcheck.evaluation.findver.predicting import Prediction
from moatcheck.evaluation.intervals import Interval, mean_of, share_of


@dataclass(frozen=True, slots=True)
class PartMeasures:
    part: str
    """`all`, a half, or `subset` and its name."""
    claims: int
    accuracy: Interval | None
    evidence_recall: Interval | None
    """The mean percentage of a claim's labelled contexts that are among its evidence."""


@dataclass(frozen=True, slots=True)
class FindverEvaluation:
    parts: list[PartMeasures]
    predictions: list[Prediction]


def measure_predictions(
    claims: Sequence[FindverClaim], predictions: Sequence[Prediction]
) -> FindverEvaluation:
    pairs = list(zip(claims, predictions, strict=True))
    subsets = sorted({claim.subset for claim in claims if claim.subset})
    parts: dict[str, list[tuple[FindverClaim, Prediction]]] = {
        "all": pairs,
        **{str(half): [p for p in pairs if half_of(p[0].report) == half] for half in HALVES},
        **{f"subset {name}": [p for p in pairs if p[0].subset == name] for name in subsets},
    }
    return FindverEvaluation(
        [_measured(name, part) for name, part in parts.items() if part], list(predictions)
    )


def _measured(name: str, pairs: Sequence[tuple[FindverClaim, Prediction]]) -> PartMeasures:
    right = [
        prediction.entailed == claim.entailment_label
        for claim, prediction in pairs
        if claim.entailment_label is not None
    ]
    recalls = [
        100 * len(wanted.intersection(prediction.evidence)) / len(wanted)
        for claim, prediction in pairs
        if (wanted := set(claim.relevant_context or ()))
    ]
    return PartMeasures(name, len(pairs), share_of(right), mean_of(recalls))
