"""The forced choice. FinDVer has no "unverifiable", so doubt has to fall on one side."""

from collections.abc import Mapping

# Log-odds that the claim is true, fitted on the tuning half by `benchmarks/findver_weights.py`.
LEANING = 0.3
WEIGHTS = {
    "supported": 2.0,
    "unsupported": -2.7,
    "contradicted": -2.8,
    "stray_label": -1.8,
    "opposed": -5.5,
    "negated": -2.1,
    "denying": -2.3,
    "sweeping": -3.0,
}


def is_entailed(signals: Mapping[str, float]) -> bool:
    return LEANING + sum(weight * signals[name] for name, weight in WEIGHTS.items()) > 0
