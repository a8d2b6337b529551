"""How a figure is put, as the cues that the rules and the fitted model know."""

import re
from collections.abc import Iterator

from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.figures.tokens import has_metric

_PAYOUTS = frozenset({"buybacks", "dividend"})
# "Those sales" are some that were named before.
_THOSE = re.compile(r"(?:\b(?:[Tt]hose|[Tt]hese|[Ss]uch) |これらの|それらの)$")
_SUM = re.compile(r"[=＝×]|[\d%％](?: \+ |＋|\+(?=[^\d\s,.)]))")


def manner(mention: Mention, text: str, in_table: bool) -> Iterator[str]:
    yield from (f"cue_{cue}" for cue in mention.cues)
    yield from (f"doubt_{doubt}" for doubt in mention.doubts)
    yield f"clause_{mention.clause.opener or 'first'}"
    start, end = mention.quantity.start, mention.quantity.end
    # Japanese puts its verb last, and English a later clause's verb after the figure.
    reach = 0 if text.isascii() else len(text)
    ending = _way_there(mention)
    around = {
        "compared": mention.compared,
        "in_table": in_table,
        "japanese": not text.isascii() and any("ぁ" <= c <= "鿿" for c in text),
        "typed_sign": mention.quantity.signed,
        "counted": mention.quantity.counter,
        "before_arrow": text[end:].lstrip().startswith(("⇒", "→")),
        "after_arrow": text[:start].rstrip().endswith(("⇒", "→")),
        "plus_or_minus": "±" in text[max(0, start - 2) : end + 2],
        "in_a_sum": bool(_SUM.search(text)),
        # "EPS 13%" gives a rate for what is an amount, as assumptions do.
        "bare_rate": mention.measure == "level"
        and mention.quantity.unit == "percent"
        and any(token.value in ("revenue", "per_share") for token in mention.terms),
        "promised": not _PAYOUTS.isdisjoint(token.value for token in mention.terms)
        and signpost("promised").search(text, 0, mention.clause.tokens[-1].end + reach),
        "on_its_own_basis": any(text.startswith("ベース", t.end) for t in mention.terms if t.end),
        "points_back": any(_THOSE.search(text[: token.start][-8:]) for token in mention.terms[:1]),
        "and_others": any(text.startswith(("等", "など"), t.end) for t in mention.terms if t.end),
        "before_its_metric": _precedes_its_metric(mention),
        "acted_on": _is_acted_on(mention, text),
        "rose_to": ending == "up",
        "fell_to": ending == "down",
        "has_other_words": any(
            token not in (*mention.terms, *(mention.over or ())) and token.value != "deliveri"
            for token in mention.clause.terms
        ),
        "inherits_terms": any(token not in mention.clause.tokens for token in mention.terms),
    }
    yield from (name for name, is_so in around.items() if is_so)


def _is_acted_on(mention: Mention, text: str) -> bool:
    """As in "we trained 900 employees", where the verb says more than that there are so many."""
    start = mention.quantity.start
    verb = next((t for t in reversed(mention.clause.tokens) if t.end <= start), None)
    if not verb or has_metric([verb]) or not _precedes_its_metric(mention):
        return False
    written = text[verb.start : verb.end]
    is_act = written.endswith("ed") if verb.kind == "term" else signpost("act").fullmatch(written)
    return bool(is_act)


def _precedes_its_metric(mention: Mention) -> bool:
    later = [token for token in mention.terms if token.start > mention.quantity.start]
    return has_metric(later) and not has_metric(t for t in mention.terms if t not in later)


def _way_there(mention: Mention) -> str | None:
    """The direction in "fell to $5m" and 「5億ドルに減少」."""
    if mention.measure != "level" or mention.compared or len(mention.clause.quantities) > 2:
        return None
    tokens = mention.clause.tokens
    said = [token.value if token.kind == "cue" else token.kind for token in tokens]
    place = [token.start for token in tokens].index(mention.quantity.start)
    for way in ("up", "down"):
        if said[max(0, place - 2) : place] == [way, "to"] or said[place + 1 :][:2] == ["in", way]:
            return way
    return None
