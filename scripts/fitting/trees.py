"""Grow the trees that give a verdict's chance of being right."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from fitting.net import matrix
from fitting.trials import Trial
from moatcheck.pipeline.check_facts.chances import SCALE, Question, Tree

# Trees, and the leaves of each.
SIZES: dict[Question, tuple[int, int]] = {
    "contradicted": (600, 24),
    "verified": (600, 24),
    "sighted": (300, 16),
}
RAREST_GROUND = 40
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.05,
    "feature_fraction": 0.2,
    "min_data_in_leaf": 30,
    "max_bin": 31,
    "lambda_l2": 3,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
# Bounds are rounded down to this many decimals, so that one just under zero stays under it.
DECIMALS = 4


def grown(question: Question, tried: Sequence[Trial]) -> list[Tree]:
    _, grounds, is_right, weights = zip(*(t for t in tried if t.question == question), strict=True)
    seen = Counter(name for each in grounds for name in each)
    names = sorted(name for name in seen if seen[name] >= RAREST_GROUND)
    table = matrix([[each] for each in grounds], {name: n for n, name in enumerate(names)})
    data = lightgbm.Dataset(table.toarray(), np.array(is_right), weight=np.array(weights))
    count, leaves = SIZES[question]
    fitted = lightgbm.train(SETTINGS | {"num_leaves": leaves}, data, count).dump_model()

    def tree(node: dict[str, Any]) -> Tree:
        if "leaf_value" in node:
            return round(node["leaf_value"] * SCALE)
        bound = math.floor(node["threshold"] * 10**DECIMALS) / 10**DECIMALS
        sides = (tree(node[side]) for side in ("left_child", "right_child"))
        return [names[node["split_feature"]], bound, *sides]

    return [tree(each["tree_structure"]) for each in fitted["tree_info"]]


def write(trees: Sequence[Tree], path: Path) -> None:
    lines = ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in trees)
    path.write_text(f"[{lines}]\n", encoding="utf-8")
