"""A whole and its parts, listed in one sentence as amounts or as shares."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from moatcheck.pipeline.arithmetic.passage import NoteFigure, NotePassage, has, pattern, role_of
from moatcheck.pipeline.arithmetic.slips import Sum
from moatcheck.pipeline.arithmetic.working import added, on_one_scale, ways_to_add

_ALL_OF = r"内訳|\b(?:consist\w+ of|made up of|compris\w+|composed of|split|breaks? down)\b"
_SOME_OF = r"うち|\b(?:of which|including)\b"
_IN_ALL = r"合計|合わせて?|(?<![^\W\dぁ-ん])計|\b(?:total(?: of|l?ing)?|together)\b"
# A bare arrow only revises the figure before it.
_GIVING = r"^(?! ?(?:→|⇒|[-=]>) ?$)[ ,、]*<giving> ?(?:全社|連結)?<sales>?(?: of|は)? ?約?$"
_NO_PARTS = "[×÷+]|<scenario>|<period>"
# Two parts that leave no room for a third.
_HALVES = (
    r"<dividend>.*<buyback>|<buyback>.*<dividend>"
    r"|(?:国内|米国|\bUS\b|U\.S|domestic).*(?:海外|国際|米国外|international|intl)"
)
_LISTED = r"[,、/・+]|\band\b|と"
_ANOTHER_LIST = (
    "<compared>|<period>|<margin>|<eps>|<profit>|<cost>|<moved>"
    rf"|{_SOME_OF}|→|⇒|から|別|\b(?:to|by|from)\b"
)
# Parts that overshoot by more than this are not parts of that whole.
FURTHEST = Decimal("1.3")
MOST_PARTS, LONGEST_LABEL = 12, 48


def breakdowns(passage: NotePassage) -> Iterator[Sum]:
    for owner, text in passage.levels if not has("respectively", passage.text) else ():
        gaps, figures = pattern("<amount>").split(text), passage.figures_in(text, "<amount>")
        if owner and owner.kind == "amount" and len(figures) == len(passage.figures_in(text)):
            closed = has(_ALL_OF, gaps[0])
            if closed or _are_of_a_kind(passage, owner, gaps[:-1]):
                yield from _parts_of(owner, figures, gaps, closed)
        for at, figure in enumerate(figures):
            if has(f"{_ALL_OF}|{_SOME_OF}", gaps[at + 1]):
                closed = has(_ALL_OF, gaps[at + 1])
                opening = pattern(f"{_ALL_OF}|{_SOME_OF}").split(gaps[at + 1])[-1]
                yield from _parts_of(figure, figures[at + 1 :], [opening, *gaps[at + 2 :]], closed)
            elif at > 1 and has(rf"(?:{_IN_ALL})[ はで約:]*$", gaps[at]):
                yield from _parts_of(figure, figures[:at], [*gaps[:at], ""], closed=True)
            elif at > 1 and has(_GIVING, gaps[at]) and not has(_NO_PARTS, "".join(gaps[1:at])):
                # Results often leave out a small part, and a forecast is built from all of its own.
                closed = "=" in gaps[at] or has("<forecast>", passage.context)
                yield from _parts_of(figure, figures[:at], [*gaps[:at], ""], closed)


def _are_of_a_kind(passage: NotePassage, whole: NoteFigure, labels: Sequence[str]) -> bool:
    """Brackets also hold other figures to compare it with, and parts that overlap."""
    own = next((role for figure, role, *_ in passage.labelled if figure == whole), "")
    named = [label for label in labels if not has("<rest>|消去|elimin", label)]
    roles = {role_of(label) or own for label in named}
    is_payout = roles == {"dividend", "buyback"} and own in ("", "buyback", "cagr")
    is_alike = roles <= {own} or (len(roles) == 1 and own in ("", "cagr"))
    is_cost = bool(own) and own != "cagr" and has("<cost>", " ".join(labels))
    overlap = any(
        len({has(kind, label) for label in named}) > 1 for kind in ("<region>", "<period>")
    )
    return (is_payout or is_alike) and not (is_cost or overlap)


def _parts_of(
    whole: NoteFigure, parts: Sequence[NoteFigure], gaps: Sequence[str], closed: bool
) -> Iterator[Sum]:
    words = " ".join(gaps)
    if not 1 < len(parts) <= MOST_PARTS or not all(whole.is_like(part) for part in parts):
        return
    if not all(has(_LISTED, gap) and len(gap) <= LONGEST_LABEL for gap in gaps[1:-1]):
        return
    if has(f"<compared>|\\bfrom\\b|<adjusted>|→|⇒|{_SOME_OF}", " ".join(gaps[1:-1])) or has(
        "<compared>", re.split("[:は]", gaps[0])[-1]
    ):
        return
    if {role_of(gap) for gap in gaps} & {"profit", "earnings", "eps", "target", "quote"}:
        return
    whole, *parts = on_one_scale(whole, *parts)
    total = added(parts)
    if (
        max(abs(part.value) for part in parts) >= whole.value
        or total.value > whole.value * FURTHEST
    ):
        return
    closed = closed or has("<rest>", gaps[-2] + gaps[-1][:LONGEST_LABEL]) or has(_HALVES, words)
    closed = closed and total.value * FURTHEST > whole.value
    # Two parts of an open list may overlap, as a region and a product do.
    if closed or len(parts) > 2 or has("<region>.*<region>", words):
        yield Sum("total", whole, ways_to_add(parts), at_least=not closed)


def shares(passage: NotePassage, names: Sequence[str]) -> Iterator[Sum]:
    """Shares of one whole, which come to more than all of it."""
    first_words = (re.escape(name.split()[0]) for name in names if name.strip())
    ourselves = f"(?:{'|'.join(['<ourselves>', '<rest>', *first_words])})[ :はが約]*$"
    for _, text in passage.levels:
        parts = passage.figures_in(text, "<percent>")
        if not 1 < len(parts) <= MOST_PARTS or any(part.read.signed for part in parts):
            continue
        first, *labels, last = pattern("<percent>").split(text)
        opening = passage.text.partition(first)[0] + first if first else ""
        listed, regions = " ".join(labels), [has("<region>|<rest>", gap) for gap in labels]
        of_sales = has(r"<sales>の ?$", first) or has(
            r"^ of (?:total )?<sales>|を占め", labels[0] + last
        )
        is_mix = has("<mix>|<odds>", opening) or (
            of_sales and (len(parts) > 2 or has(_HALVES, text))
        )
        # A company's shares of several markets do not add up. Rivals' shares of one do.
        is_market = has(r"<share>|\bshares?\b", opening) and any(
            has(ourselves, label) for label in (first, *labels)
        )
        if not (is_mix or is_market) or has(_ANOTHER_LIST, listed) or has("^ ?の?<moved>", last):
            continue
        if not all(
            has(rf"{_LISTED}|^ ?\S+ ?$", gap) and len(gap) <= LONGEST_LABEL for gap in labels
        ):
            continue
        # A region and a product overlap.
        if has("<region>", first[-16:] + listed) and not (
            all(regions) and has("<region>", first[-24:] + labels[0])
        ):
            continue
        yield from whole_of(parts, closed=has("<odds>", opening) or has("<rest>", labels[-1]))


def whole_of(parts: Sequence[NoteFigure], closed: bool) -> Iterator[Sum]:
    total, last = added(parts), parts[-1]
    read = last.but(value=Decimal(100), high=None, hedge=None, step=Decimal("0.1")).read
    # What follows a full hundred may open another list.
    full = [each for n in range(2, len(parts)) if (each := added(parts[:n])).value == 100]
    if 100 / FURTHEST < total.value <= 100 * FURTHEST:
        whole = NoteFigure(last.place + 1, "100%", read, last.sentence)
        yield Sum("shares", whole, [total, *full * (not closed)], at_least=not closed)
