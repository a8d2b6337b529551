"""Sums that the note spells out: `5% + 2% = 7%`, `$260 ($12.90 × 20x)`, "$9bn less $2bn"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from math import prod

from moatcheck.pipeline.arithmetic.passage import (
    NoteFigure,
    NotePassage,
    has,
    number_of,
    pattern,
    roles_in,
)
from moatcheck.pipeline.arithmetic.slips import Sum
from moatcheck.pipeline.arithmetic.working import (
    Working,
    as_factor,
    built_up,
    negated,
    on_one_scale,
    over_time,
    scaled,
    tidied,
)
from moatcheck.schemas.inconsistencies import SlipKind

_OPERATORS = {
    "+": r"\+|\bplus\b|プラス",
    "−": r"(?:^| )-(?: |$)|^-[^ -~]|\b(?:less(?! than)|minus)\b",
    "×": r"×|\b(?:times|multiplied by)\b",
    "÷": r"÷|^ ?/(?: ?$|[^\W\dぁ-ん年月日a-z]{3})|\bdivided by\b",
    "^": r"\^",
}
# Japanese puts the operator last, in the verb.
_VERBS = {"+": "を(?:足[しす]|加え)", "- ": "を(?:差し)?引[いくけ]", "÷": "で割[るっれ]"}
_KINDS: dict[str, SlipKind] = {"×": "product", "÷": "ratio"}
_GIVES = (
    r"=|^ ?~|→|⇒|->|^ ?で|^ ?の ?$|\b(?:gives?|gets?|makes?|equals?|yields?|leaves?|implies"
    r"|is|comes to|adds? up to|works? out)\b"
)
# After an arrow, a result with a name of its own may lie a step beyond the product.
_NOUN = r"(?![年約])[一-龥ァ-ヶ]"
_BREAK = r"[,、;。]|\b(?:and|but|while|vs|versus)\b"
# A label between two terms is a few words.
LONGEST_GAP = 40

Term = tuple[str, NoteFigure]


def equations(entry: Sequence[NotePassage]) -> Iterator[Sum]:
    for passage in (each for each in entry if len(each.figures) > 2):
        for owner, text in passage.levels:
            figures, gaps = _operands(passage, text)
            for first, terms in _expressions(figures, gaps):
                end = first + len(terms)
                stated = _result(figures, gaps, first, end, owner)
                if not stated or (stated is owner and _may_be_mean(stated, terms, gaps)):
                    continue
                arrow = (
                    gaps[end] if stated in figures[end:] and not has("=(?!>)", gaps[end]) else ""
                )
                workings = _workings(stated, terms, passage.assumes, stated is owner)
                if workings and not _is_further_on(stated, arrow):
                    kind = _KINDS.get(next((s for s, _ in terms if s in _KINDS), ""), "sum")
                    tidy = tidied(stated) if kind == "product" else Decimal(0)
                    if kind == "product":
                        # A rise in one thing may be a fall in another.
                        workings += *over_time(workings[0], passage.folded), scaled(workings[0], -1)
                    is_named = bool(arrow) and (stated.is_rate or has(_NOUN, arrow))
                    implied = has("|".join(_VERBS.values()), text) or (is_named and kind != "sum")
                    yield Sum(kind, stated, workings, allowance=tidy, implied=implied)


def _may_be_mean(stated: NoteFigure, terms: Sequence[Term], gaps: Sequence[str]) -> bool:
    """In `Sales 9% (US 6% + abroad 15%)` the parts are not drivers, and each has its weight."""
    values = [figure.value for _, figure in terms]
    are_named = all(has(r"[^\W\d]|<period>", gap) for gap in gaps[:-1])
    are_drivers = roles_in(" ".join(gaps)) - {"sales"}
    return (
        stated.is_rate
        and are_named
        and not are_drivers
        and min(values) < stated.value < max(values)
    )


def _is_further_on(stated: NoteFigure, label: str) -> bool:
    """An arrow may pass over steps, as from operating profit to EPS."""
    return has("<eps>|<earnings>|<quote>|税|tax", label) or (
        stated.is_rate and has("<period>", label)
    )


def _operands(passage: NotePassage, text: str) -> tuple[list[NoteFigure], list[str]]:
    """A level's figures and the gaps around them. Brackets that only group are one figure."""
    figures: list[NoteFigure] = []
    gaps = [""]
    for piece in pattern("(<figure>|<aside>)").split(text):
        figure = passage.figure(piece) if has("<figure>", piece) else _grouped(passage, piece)
        if figure:
            figures.append(figure)
            gaps.append("")
        else:
            gaps[-1] += piece
    for at, (operator, verb) in product(range(2, len(gaps)), _VERBS.items()):
        if has(f"^ ?{verb}", gaps[at]) and has("^ ?(?:に|から|を)", gaps[at - 1]):
            gaps[at - 1 : at + 1] = operator, f"={gaps[at]}"
    return figures, gaps


def _grouped(passage: NotePassage, piece: str) -> NoteFigure | None:
    if not has("<aside>", piece):
        return None
    owner, text = passage.levels[number_of(piece)]
    figures, gaps = _operands(passage, text)
    _, terms = next(_expressions(figures, gaps), (0, []))
    if owner or not terms or len(terms) < len(figures):
        return None
    kin = next((figure for figure in figures if not figure.is_rate), figures[0])
    working = _evaluated(terms, kin)
    try:
        worked = kin.but(value=working.value, step=working.slack * 2, high=None)
    except ArithmeticError:
        return None
    return replace(worked, typed=f"({working.shown})")


def _operator(gap: str) -> str:
    return "".join(sign for sign, words in _OPERATORS.items() if has(words, gap))


def _expressions(
    figures: Sequence[NoteFigure], gaps: Sequence[str]
) -> Iterator[tuple[int, list[Term]]]:
    """The longest runs of figures that operators or signs join, each with its first's place."""
    first = 0
    while first < len(figures):
        terms = [("+", figures[first])]
        for figure, gap in zip(figures[first + 1 :], gaps[first + 1 : -1], strict=True):
            operator = _operator(gap)
            if len(gap) > LONGEST_GAP or has(r"=|→|⇒|->|[;。]", gap) or len(operator) > 1:
                break
            # Between rates, a slash only sets one off from the next.
            is_list = "/" in gap and figure.is_like(terms[-1][1]) and figure.read.signed
            if is_list or (operator and has(_BREAK, gap.strip(" ,、"))):
                break
            is_signed = figure.read.signed and (not gap.strip() or figure.is_like(terms[-1][1]))
            if not (operator or is_signed):
                break
            terms.append((operator or "+", figure))
        if len(terms) > 1:
            yield first, terms
        first += len(terms)


def _result(
    figures: Sequence[NoteFigure],
    gaps: Sequence[str],
    first: int,
    end: int,
    owner: NoteFigure | None,
) -> NoteFigure | None:
    """The figure that the note says the terms from `first` to `end` come to."""
    before, after, inner = gaps[first], gaps[end], gaps[first + 1 : end]
    # Signed figures with words between them are only a list, unless an equals sign follows.
    spelt = any(map(_operator, inner)) or not "".join(inner).strip()
    # An operator at either end joins it to something that was not read.
    if (
        _operator(after.split("=")[0])
        or has(r"^/", after)
        or _operator(pattern(f"=|{_BREAK}").split(before)[-1])
    ):
        return None
    if end < len(figures) and _links(after, _GIVES if spelt else "=(?!>)"):
        return None if _operator(gaps[end + 1][:8]) or _operator(after) else figures[end]
    if first and _links(before, "=(?!>)|^ ?:" if spelt else "=(?!>)"):
        return None if _operator(gaps[first - 1]) else figures[first - 1]
    is_all = spelt and not first and end == len(figures)
    return owner if is_all and not has("<compared>|<discounted>", before + after) else None


def _links(gap: str, sign: str) -> bool:
    rest = pattern("^(?:[ ,、]|<aside>)*").sub("", gap)
    return len(gap) <= LONGEST_GAP and has(sign, rest) and not has(f"{_BREAK}|<discounted>", rest)


def _workings(
    stated: NoteFigure, terms: Sequence[Term], assumed: bool, bracketed: bool
) -> list[Working]:
    signs, figures = zip(*terms, strict=True)
    operators = set(signs[1:])
    if operators <= {"+", "−"}:
        if [figure.typed for figure in figures] == ["1", "1"]:  # "1+1=3" is a figure of speech.
            return []
        parts = [negated(f) if sign == "−" and f.value > 0 else f for sign, f in terms]
        if stated.is_rate and all(f.is_rate or f.read.unit == "plain" for f in parts):
            # The first figures may only stand next to the sum, unless brackets hold them all.
            starts = range(1 if bracketed else len(parts) - 1)
            ways = [*(parts[at:] for at in starts), [*map(_subtracted, parts)]]
            return [working for way in ways for working in built_up(way, stated, assumed)]
        if not all(stated.is_like(figure) for figure in figures):
            return []
        terms = list(zip(signs, on_one_scale(*figures), strict=True))
    elif operators == {"÷"} and len(terms) > 2:
        # 120/165/190 is a list.
        return []
    elif stated.kind == "amount" and not any(figure.kind == "amount" for figure in figures):
        return []
    plain = _evaluated(terms, stated)
    # "$10 × +5%" grows by the rate, rates that are multiplied compound, and 1.08 is +8%.
    if any(f.is_rate and not f.read.signed for f in figures) and not stated.is_rate:
        return [plain]
    grown = _evaluated(terms, stated, grown=True)
    return [plain, grown, replace(grown, work=lambda *values: grown.work(*values) - 100)]


def _subtracted(figure: NoteFigure) -> NoteFigure:
    """What reads as the range "1%-3%" may be a subtraction."""
    return figure.but(value=figure.read.value - (figure.read.high or 0), high=None)


def _evaluated(terms: Sequence[Term], stated: NoteFigure, grown: bool = False) -> Working:
    def work(*values: Decimal) -> Decimal:
        products: list[list[Decimal]] = []
        for (operator, figure), typed in zip(terms, values, strict=True):
            # In "4 points × $245m" the points are counted.
            is_counted = figure.kind == "points" and not (stated.is_rate or has("bp", figure.typed))
            is_scaled = figure.is_rate and not is_counted
            value = typed / 100 + grown if is_scaled else typed
            if operator == "^":
                products[-1][-1] **= value
            elif operator in "×÷":
                products[-1].append(value if operator == "×" else 1 / value)
            else:
                products.append([-abs(value) if operator == "−" else value])
        return Decimal(sum(map(prod, products))) * (100 if stated.is_rate else 1)

    formula = "{0}" + "".join(f" {sign} {{{at}}}" for at, (sign, _) in enumerate(terms) if at)
    return Working(formula.replace(" ^ ", "^"), [as_factor(figure) for _, figure in terms], work)
