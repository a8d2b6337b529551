"""The patterns of `glossary/signposts.yaml`."""

import re
from functools import cache
from typing import Literal

from moatcheck.reading.figures.glossary import load

Signpost = Literal[
    "results",
    "annual",
    "turn",
    "hand_over",
    "whole",
    "throughout",
    "we",
    "peers",
    "latest",
    "company",
    "meeting",
    "not_held",
    "jargon",
]


@cache
def signpost(name: Signpost) -> re.Pattern[str]:
    return re.compile(load("signposts")[name], re.IGNORECASE | re.VERBOSE)
