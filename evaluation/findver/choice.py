"""The forced choice. FinDVer has no "unverifiable", so doubt has to fall on one side."""

from collections.abc import Mapping

# Log-odds that the claim is true, fitted on the tuning half by `benchmarks/findver_weights.py`.
LEANING = 0.4
WEIGHTS = {
    "supported": 2.0,
    "unsupported": -2.8,
    "contradicted": -2.9,
    "stray_label": -1.9,
    "opposed": -3.3,
    "negated": -1.4,
    "denying": -2.4,
    "sweeping": -3.0,
}


def is_entailed(signals: Mapping[str, float]) -> bool:
    return LEANING + sum(weight * signals[name] for name, weight in WEIGHTS.items()) > 0
