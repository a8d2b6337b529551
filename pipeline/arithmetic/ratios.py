"""Figures whose names say how they are related: a target from EPS and a multiple, a margin."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from moatcheck.pipeline.arithmetic.passage import Figure, Passage, has, pattern
from moatcheck.pipeline.arithmetic.working import (
    Sum,
    as_factor,
    growth,
    product,
    quotient,
    share_of,
    slip,
    tidied,
)

_APPLIED = (
    r"\b(?:appl\w+|based on|on|at|is|times|gives?|gets?|implies)\b"
    r"|[×=(]|適用|当て|[掛か]け|乗じ|基づ|で"
)
_BASE, _BY, _MADE = "(?P<base><amount>)", "(?P<times><multiple>)", "(?P<made><amount>)"
_RATE, _EACH = "(?P<times><percent>)", "(?P<times><amount>)"
_MULTIPLIED = "を(?:[掛か]け|乗じ|当て|適用し)[てるとれば]*"
_NAMING = r"(?: (?:our|my|an?|the|on|of|in|estimated?|<period>|<eps>))*"
_MAKES = (
    r"(?: ?(?:=>?|→|⇒|->)|,? (?:gives?|gets?|yields?|implies|is)"
    r"(?: (?:us|me|you|to|an?|about|of|<target>))*) ?~?"
)
_TIMES = (
    rf"{_BASE} ?[のに]、? ?(?:PER|P/E)? ?{_BY} ?(?:で|なら|は|、|=|→|{_MULTIPLIED})"
    rf"、? ?<target>?は? ?約?{_MADE}",
    f"{_BY}{_NAMING} {_BASE}{_NAMING}{_MAKES}{_MADE}",
    f"{_BASE}{_NAMING} (?:at|on|@) ?{_BY}{_MAKES}{_MADE}",
    rf"{_BASE} ?の ?約?{_RATE} ?(?:を[取獲得]+[れすとらば]+|なら|で|=|→)、? ?年?約?{_MADE}",
    rf"{_BASE} ?に、?(?:(?![,、])<word>){{0,10}}{_RATE} ?{_MULTIPLIED}、? ?{_MADE}",
    rf"{_RATE}(?: [a-z]+)? of (?:an? |the )?{_BASE}(?: [a-z]+)?{_MAKES}{_MADE}",
    rf"{_BASE} [a-z]+ (?:at|paying) {_EACH}(?: each| apiece| a year| per [a-z]+){_MAKES}{_MADE}",
    rf"{_BASE} ?が、? ?年間? ?{_EACH} ?を?(?:払|使)[えうと]+ば?、? ?年?{_MADE}",
)
# A ratio, what it divides, what by, and words that show it to be another ratio.
_RATIOS = (
    ("margin", "profit", "sales", "gross|net margin|GP?M|粗利|純利益率|総利益"),
    ("margin", "earnings", "sales", "gross|operating|EBIT|GP?M|OPM|粗利|営業|(?<!純)利益率"),
    ("margin", "fcf", "sales", "gross|operating|EBIT|net|GP?M|OPM|利益率|粗利"),
    ("payout", "dividend", "eps", "quarter|total|四半期|総"),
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

# EPS is on average diluted shares, and a note may give the latest count.
SHARE_COUNTS = Decimal("0.04")

Named = dict[str, list[Figure]]


def ratios(passages: Sequence[Passage]) -> Iterator[Sum]:
    for at, passage in enumerate(passages):
        if len(passage.figures) < 2:
            continue
        named = _named(passage)
        before = passages[at - 1] if at else None
        if before and before.sentence.paragraph != passage.sentence.paragraph:
            before = None
        yield from _valuation(passage, named, before)
        yield from _named_ratios(passage, named)
        yield from _per_share(passage, named)
        for shape in _TIMES:
            for match in pattern(shape).finditer(passage.text):
                base, times, made = map(passage.figure, match.group("base", "times", "made"))
                is_priced = times.kind == "amount" and times.is_like(made)
                if (is_priced or base.is_like(made)) and not has("<discounted>", passage.folded):
                    yield Sum(
                        "product",
                        made,
                        [product(as_factor(base), as_factor(times))],
                        allowance=tidied(made),
                    )
        for shape in _PART_OF:
            for match in pattern(shape).finditer(passage.text):
                part, whole, share = map(passage.figure, match.group("part", "whole", "share"))
                if part.is_like(whole) and not share.read.signed:
                    yield Sum("ratio", share, [share_of(part, whole), growth(whole, part)])


def _named(passage: Passage) -> Named:
    named: Named = {}
    for _, text in passage.levels:
        for figure, role, _ in passage.labelled(text):
            key = "multiple" if figure.kind == "multiple" else f"{role} {figure.kind}"
            named.setdefault(key, []).append(figure)
    return named


def _valuation(passage: Passage, named: Named, before: Passage | None) -> Iterator[Sum]:
    earlier = _named(before) if before else {}
    targets = named.get("target amount") or earlier.get("target amount", [])
    quotes, multiples = named.get("quote amount", []), named.get("multiple", [])
    earnings = [f for f in named.get("eps amount", []) if not f.read.scaled]
    if len(multiples) == 1 and earnings and not has("<discounted>", passage.folded):
        prices = [price for price in (*targets, *quotes) if not price.read.scaled]
        sums = [
            Sum(
                "product",
                price,
                [product(each, as_factor(multiples[0])) for each in earnings],
                allowance=tidied(price),
            )
            for price in prices
        ]
        applied = has(_APPLIED, passage.folded) and has("<target>", passage.folded)
        if sums and all(map(slip, sums)):
            if targets and applied and not quotes:
                yield sums[len(targets) - 1]
            elif len(quotes) == len(earnings) == 1 and not targets:
                yield Sum("ratio", multiples[0], [quotient(quotes[0], earnings[0])])
        else:
            yield from (each for each in sums if not slip(each))
    upside = named.get("upside percent", [])
    if len(upside) == 1 and targets and quotes:
        workings = [growth(quote, target) for quote in quotes for target in reversed(targets)]
        yield Sum("growth", upside[0], workings)


def _named_ratios(passage: Passage, named: Named) -> Iterator[Sum]:
    """Only where one sentence gives all three, on one footing."""
    for name, above, below, another in _RATIOS:
        stated = [each for each in named.get(f"{name} percent", []) if not each.read.signed]
        parts, wholes = named.get(f"{above} amount", []), named.get(f"{below} amount", [])
        if len(stated) == len(parts) == len(wholes) == 1 and parts[0].is_like(wholes[0]):
            same_scale = parts[0].read.scaled == wholes[0].read.scaled
            if same_scale and not has(f"<adjusted>|{another}", passage.folded):
                yield Sum("ratio", stated[0], [share_of(parts[0], wholes[0])])


def _per_share(passage: Passage, named: Named) -> Iterator[Sum]:
    counted = pattern("<amount>(?= (?:diluted )?shares)").findall(passage.text)
    counts = [
        *map(passage.figure, counted),
        *(f for f in passage.figures if f.read.counter == "株"),
    ]
    profits, each = named.get("earnings amount", []), named.get("eps amount", [])
    if len(counts) == len(profits) == len(each) == 1:
        is_other = has("<adjusted>|buyback|repurchas|買い?戻|自社株|取得", passage.folded)
        if counts[0].read.scaled and profits[0].read.scaled and not is_other:
            allowance = abs(each[0].value) * SHARE_COUNTS
            yield Sum("ratio", each[0], [quotient(profits[0], counts[0])], allowance=allowance)
