"""The forced choice. FinDVer has no "unverifiable", so doubt has to fall on one side."""

from collections.abc import Mapping

LEANING = 1.0
WEIGHTS = {"unsupported": -2.5, "opposed": -3.0, "sweeping": -1.0, "contradicted": -1.0}


def is_entailed(signals: Mapping[str, float]) -> bool:
    return LEANING + sum(weight * signals[name] for name, weight in WEIGHTS.items()) > 0
