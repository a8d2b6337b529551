"""Which specialist a question is for. Rules decide, never a model."""

import re
from collections.abc import Sequence
from typing import Literal

from moatcheck.errors import InputError
from moatcheck.research.data import say
from moatcheck.research.data.presets import specialists
from moatcheck.research.words import bounded, plain
from moatcheck.schemas.base import Language, Shape

FALLBACK = "fallback"
ASK = "ask"


class Classification(Shape):
    route: str
    """A specialist, `ask` or `fallback`."""
    recommended: str | None
    """With `ask`, the specialist whose one weak signal matched."""
    signals: list[str]
    scores: dict[str, int]


class RouteDecision(Shape):
    route: str
    """A specialist or `fallback`."""
    decided_by: Literal["signals", "user", "default"]
    """`default` stands in for an answer where nobody could be asked."""
    classified: Classification
    skipped: str | None = None
    """The specialist that was chosen, but has no source to search."""
    statement: str


def classify(question: str) -> Classification:
    matched = {
        name: [s for s in (*preset.signals, *preset.strong) if _signal(s).search(plain(question))]
        for name, preset in specialists().items()
    }
    scores = {name: len(found) for name, found in matched.items()}
    best = max(scores, key=scores.__getitem__)
    route, recommended = FALLBACK, None
    if scores[best] >= 2:
        route = best
    elif sum(scores.values()) == 1:
        signal = matched[best][0]
        is_strong = " " in signal or signal in specialists()[best].strong
        route, recommended = (best, None) if is_strong else (ASK, best)
    signals = [signal for found in matched.values() for signal in found]
    return Classification(route=route, recommended=recommended, signals=signals, scores=scores)


def decide(question: str, chosen: str | None, language: Language) -> RouteDecision:
    """The user's choice if there is one, else the classifier's."""
    found = classify(question)
    routes = [*specialists(), FALLBACK]
    if chosen is not None and chosen not in routes:
        raise InputError(f"There is no route {chosen!r}. Choose one of: {', '.join(routes)}.")
    route = chosen or found.recommended or found.route
    if chosen:
        decided_by, key = "user", "route_chosen"
    elif found.route == ASK:
        decided_by, key = "default", "route_default"
    elif found.route == FALLBACK:
        decided_by, key = "default", "route_ambiguous" if found.signals else "route_fallback"
    else:
        decided_by, key = "signals", "route_signals"
    signals = ", ".join(f'"{signal}"' for signal in found.signals)
    statement = say(language, key, route=route, signals=signals, classified=found.route)
    return RouteDecision(route=route, decided_by=decided_by, classified=found, statement=statement)


def skip(decision: RouteDecision, reasons: Sequence[str], language: Language) -> RouteDecision:
    why = say(language, "route_skipped", route=decision.route, reasons="; ".join(reasons))
    update = {"route": FALLBACK, "skipped": decision.route}
    return decision.model_copy(update={**update, "statement": f"{decision.statement} {why}"})


def without_signals(question: str, route: str) -> str:
    """The question less the words that only ask for a kind of research.

    A weak signal is a topic too ("patent"), except to a specialist whose every source is about it.
    """
    text = plain(question)
    signals = [
        signal
        for name, preset in specialists().items()
        for signal in (*preset.signals, *preset.strong)
        if name == route or (signal in preset.strong or " " in signal)
    ]
    # Signals overlap, as in "deep read this document".
    taken = {at for s in signals for m in _signal(s).finditer(text) for at in range(*m.span())}
    return plain("".join(" " if at in taken else letter for at, letter in enumerate(text)))


def _signal(phrase: str) -> re.Pattern[str]:
    pattern = bounded(phrase)
    if len(phrase) > 3 and phrase.isascii():
        pattern = pattern.replace(re.escape(phrase), re.escape(phrase) + "s?")
    return re.compile(pattern, re.IGNORECASE)
