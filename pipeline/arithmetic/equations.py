"""Sums that the note spells out: `5% + 2% = 7%`, `$260 ($12.90 × 20x)`, "$9bn less $2bn"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from math import prod

from moatcheck.pipeline.arithmetic.passage import Figure, Passage, has, number_of, pattern
from moatcheck.pipeline.arithmetic.working import (
    Sum,
    Working,
    as_factor,
    built_up,
    growth,
    negated,
    on_one_scale,
    product,
    quotient,
    share_of,
    tidied,
)
from moatcheck.schemas.inconsistencies import SlipKind

_OPERATORS = {
    "+": r"\+|\bplus\b|プラス",
    "−": r"(?:^| )-(?: |$)|\b(?:less(?! than)|minus)\b",
    "×": r"×|\b(?:times|multiplied by)\b",
    "÷": r"÷|^ ?/(?: ?$|[^\W\dぁ-ん年月日a-z]{3})|\bdivided by\b",
    "^": r"\^",
}
_GIVES = (
    r"=|^ ?~|→|⇒|->|^ ?で|\b(?:gives?|gets?|makes?|equals?|yields?|leaves?|implies|is|comes to"
    r"|adds? up to|works? out)\b"
)
_BREAK = r"[,、;。]|\b(?:and|but|while|vs|versus)\b"
_PRODUCT = (
    "(?=(?P<all>(?P<first><figure>)<multiplying>(?P<second><figure>)<making>(?P<made><amount>)))"
)
_PART, _WHOLE = "(?P<part><amount>)", "(?P<whole><amount>)"
_SHARE = " ?(?:about |~|約)?(?P<share><percent>)"
_PART_OF = (
    rf"{_PART}(?: [a-z]+){{0,2}} of (?:the |its |a )?(?:total )?{_WHOLE}(?: [a-z]+){{0,3}}"
    rf"(?:,? or| ?[(=]){_SHARE}",
    rf"{_PART}(?:,? or| is| was|,| ?[(=]){_SHARE} of"
    rf"(?: (?:the|its|total|<period>|<sales>|of))* {_WHOLE}",
    rf"{_WHOLE} ?(?:のうち|中|に対し)、?(?:(?![,、])<word>){{0,16}}{_PART}"
    rf" ?(?:\( ?(?:構成比|比率)?|[でと]、? ?(?:構成比|比率|全体の)は?){_SHARE}",
    rf"{_PART} ?[はでと]、? ?(?:全社|連結|総)?<sales> ?{_WHOLE} ?の{_SHARE}",
)
# A label between two terms is a few words.
LONGEST_GAP = 40

Term = tuple[str, Figure]


def equations(entry: Sequence[Passage]) -> Iterator[Sum]:
    for passage in (each for each in entry if len(each.figures) > 2):
        yield from _in_words(passage)
        for owner, text in passage.levels:
            figures, gaps = _operands(passage, text)
            for first, terms in _expressions(figures, gaps):
                stated = _result(figures, gaps, first, first + len(terms), owner)
                if stated and (workings := _workings(stated, terms, passage.assumes)):
                    kind = _kind({operator for operator, _ in terms})
                    tidy = tidied(stated) if kind == "product" else Decimal(0)
                    yield Sum(kind, stated, workings, allowance=tidy)


def _kind(operators: set[str]) -> SlipKind:
    return "product" if "×" in operators else "ratio" if "÷" in operators else "sum"


def _in_words(passage: Passage) -> Iterator[Sum]:
    """Such as `25x our EPS of $4 gives $100`, and `$30bn of the $120bn, or 25%`."""
    for match in pattern(_PRODUCT).finditer(passage.text):
        first, second, made = map(passage.figure, match.group("first", "second", "made"))
        kinds = {first.kind, second.kind} - {"amount"}
        # Beside words of change, a rate is growth and no factor.
        is_growth = second.read.signed or has("<moved>|<annual>", match["all"])
        is_product = (
            has("<each>", passage.folded) and first.value != 1
            if not kinds
            else kinds == {"multiple"} or (kinds == {"percent"} and not is_growth)
        )
        is_alike = made.is_like(first) or made.is_like(second)
        if is_product and is_alike and not has("<discounted>", passage.folded):
            both = as_factor(first), as_factor(second)
            yield Sum("product", made, [product(*both), quotient(*both)], False, tidied(made), True)
    for shape in _PART_OF:
        for match in pattern(shape).finditer(passage.text):
            part, whole, share = map(passage.figure, match.group("part", "whole", "share"))
            if part.is_like(whole) and not share.read.signed:
                yield Sum("ratio", share, [share_of(part, whole), growth(whole, part)])


def _operands(passage: Passage, text: str) -> tuple[list[Figure], list[str]]:
    """A level's figures and the gaps around them. Brackets that only group are one figure."""
    figures: list[Figure] = []
    gaps = [""]
    for piece in pattern("(<figure>|<aside>)").split(text):
        figure = passage.figure(piece) if has("<figure>", piece) else _grouped(passage, piece)
        if figure:
            figures.append(figure)
            gaps.append("")
        else:
            gaps[-1] += piece
    return figures, gaps


def _grouped(passage: Passage, piece: str) -> Figure | None:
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
        read = replace(kin.read, value=working.value, step=working.slack * 2, high=None)
    except ArithmeticError:
        return None
    return replace(kin, typed=f"({working.shown})", read=read)


def _operator(gap: str) -> str:
    return "".join(sign for sign, words in _OPERATORS.items() if has(words, gap))


def _expressions(
    figures: Sequence[Figure], gaps: Sequence[str]
) -> Iterator[tuple[int, list[Term]]]:
    """The longest runs of figures that operators or signs join, each with its first's place."""
    first = 0
    while first < len(figures):
        terms = [("+", figures[first])]
        for figure, gap in zip(figures[first + 1 :], gaps[first + 1 : -1], strict=True):
            operator = _operator(gap)
            if len(gap) > LONGEST_GAP or has(r"=|→|⇒|->|[;。]", gap) or len(operator) > 1:
                break
            if operator and has(_BREAK, gap.strip(" ,、")):
                break
            is_signed = figure.read.signed and (not gap.strip() or figure.is_like(terms[-1][1]))
            if not (operator or is_signed):
                break
            terms.append((operator or "+", figure))
        if len(terms) > 1:
            yield first, terms
        first += len(terms)


def _result(
    figures: Sequence[Figure], gaps: Sequence[str], first: int, end: int, owner: Figure | None
) -> Figure | None:
    """The figure that the note says the terms from `first` to `end` come to."""
    before, after, inner = gaps[first], gaps[end], gaps[first + 1 : end]
    # Signed figures with words between them are only a list, unless an equals sign follows.
    spelt = any(map(_operator, inner)) or not "".join(inner).strip()
    # An operator at either end joins it to something that was not read.
    if _operator(after.split("=")[0]) or _operator(pattern(f"=|{_BREAK}").split(before)[-1]):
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


def _workings(stated: Figure, terms: Sequence[Term], assumed: bool) -> list[Working]:
    signs, figures = zip(*terms, strict=True)
    operators = set(signs[1:])
    if len({each.read.currency for each in (stated, *figures) if each.read.unit == "money"}) > 1:
        return []
    if operators <= {"+", "−"}:
        parts = [negated(f) if sign == "−" and f.value > 0 else f for sign, f in terms]
        if stated.is_rate and all(f.is_rate or f.read.unit == "plain" for f in parts):
            # The first figures may only stand next to the sum.
            ways = [*(parts[at:] for at in range(len(parts) - 1)), [*map(_subtracted, parts)]]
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


def _subtracted(figure: Figure) -> Figure:
    """What reads as the range "1%-3%" may be a subtraction."""
    return figure.but(value=figure.read.value - (figure.read.high or 0), high=None)


def _evaluated(terms: Sequence[Term], stated: Figure, grown: bool = False) -> Working:
    def work(*values: Decimal) -> Decimal:
        products: list[list[Decimal]] = []
        for (operator, figure), typed in zip(terms, values, strict=True):
            # In "4 points × $245m" the points are counted.
            is_scaled = figure.kind == "percent" or (figure.is_rate and stated.is_rate)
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
