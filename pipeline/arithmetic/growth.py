"""A rate given beside the two figures that it runs between."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product

from moatcheck.pipeline.arithmetic.layout import nearby
from moatcheck.pipeline.arithmetic.passage import (
    NoteFigure,
    NotePassage,
    has,
    joined,
    pattern,
    role_of,
)
from moatcheck.pipeline.arithmetic.slips import Sum
from moatcheck.pipeline.arithmetic.working import difference, growth, on_one_scale, quotient
from moatcheck.reading.figures.periods import TypedPeriod

_ARROW = r"→|⇒|[-=]>|から"
# "An increase of $5m" is neither end.
_BY = r"<moved>(?: of| by)?(?: about| approximately| roughly)? $"
_GROWS_TO = r"^(?: ?が ?% ?(?:増え|伸び|減っ|減れ)[てれば]+ ?| grow(?:s|ing) % (?:gets )?to )$"
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPAN = re.compile(
    rf"(?<![\d.,/'])(\d\d?|\b(?:{'|'.join(_COUNTS)}))[ -]?"
    r"(?:years?\b|yrs?\b|y\b|年(?:間|後|で|前| ?CAGR)|[カヵか]年|年(?=の))",
    re.IGNORECASE,
)
LONGEST_SPAN = 20
# An arrow across no more than this may be a revision, though no word says so.
REVISION, REVISION_POINTS = Decimal("0.15"), 2


def growth_rates(entry: Sequence[NotePassage]) -> Iterator[Sum]:
    for n, passage in ((n, each) for n, each in enumerate(entry) if each.figures):
        if has("<annual>|(?<![前昨\\d ])年 ?<percent>", passage.text + passage.folded):
            # "That is 8% a year" is about the amounts of the last sentence or two.
            refers = len(passage.tokens) == 1 and has("<concluding>", passage.text)
            refers |= len(passage.figures) == 2 and has(
                "<amount> ?からは?、? ?<annual>", passage.text
            )
            before = [entry[at] for at in nearby(entry, n, -1)[:2]] if refers else []
            scopes = (joined([*before[:size][::-1], passage]) for size in range(len(before) + 1))
            if compounded := next(filter(None, map(_compounded, scopes)), None):
                yield compounded
                continue
        figures, gaps = passage.figures, pattern("<figure>").split(passage.text)
        # The rate comes last, in the middle or first.
        for at, place in product(range(len(figures) - 2), (2, 1, 0)):
            if found := _change(passage, figures[at : at + 3], gaps[at : at + 4], place):
                yield found


def _is_filler(gap: str, lead: str) -> bool:
    """It names nothing but what `lead` did. Any other word may bring in another metric."""
    rest = pattern("<period>|<years>|<yearly>|<annual>|<moved>|<filler>").sub(" ", gap)
    # In "1,200 aircraft to 1,500 aircraft" the noun belongs to the figure.
    noun = re.match(r" [a-z]+(?: [a-z]+)?(?=,| to | from )", gap)
    return all(word in lead or (noun and word in noun[0]) for word in re.findall(r"\w+", rest))


def _change(
    passage: NotePassage, three: list[NoteFigure], gaps: list[str], place: int
) -> Sum | None:
    rate = three[place]
    one, other = (at for at in range(3) if at != place)
    first, second = three[one], three[other]
    wanted = {"amount": ("percent", "multiple"), "percent": ("points",)}.get(first.kind, ())
    if rate.kind not in wanted or not first.is_like(second) or rate.read.in_words:
        return None
    lead, closing = gaps[0], re.split(r"[,、;。)]", gaps[3])[0]
    if not place and has(
        r"\b(?:rise|fall|drop|(?:in|de)crease) in(?: [a-z]+){1,3} from $", gaps[1]
    ):
        lead += gaps[1]
    if not all(_is_filler(gap, lead) for gap in gaps[1:3]):
        return None
    words = " ".join((re.split(r"[,、;]", lead)[-1], *gaps[1:3], closing))
    if has("<adjusted>|<quarterly>|<annual>", " ".join((*gaps[1:3], closing))):
        return None
    if place == 2 and _is_of_another(lead, gaps[2] + "%" + closing):
        return None
    if place == 2 and has(r"^ ?(?:of |→|⇒|の[^増減伸上成改低]|/)", gaps[3]):
        return None
    if place == 1 and gaps[2].startswith(" of "):
        return None
    if any(has(_BY, gaps[at]) or has("^[ の]?[増減]", gaps[at + 1]) for at in (one, other)):
        return None
    if place == 1 and has(_GROWS_TO, f"{gaps[1]}%{gaps[2]}") and first.kind == "amount":
        is_rate = rate.kind == "percent" and min(first.value, second.value) > 0
        return Sum("growth", rate, [growth(first, second)]) if is_rate else None
    if not place and not has(r"\b(?:to|from)\b|\(", gaps[1]):
        return None
    ends = _old_and_new(passage, first, second, gaps, one, other)
    if not ends:
        return None
    old, new = ends
    if old.kind == "percent":
        return Sum("growth", rate, [difference(old, new), difference(new, old)])
    if min(old.value, new.value) <= 0 or (not place and _may_be_years(old, new)):
        return None
    if rate.kind == "multiple":
        return Sum("growth", rate, [quotient(*on_one_scale(new, old))]) if place == 2 else None
    if not (rate.read.signed or has("<moved>", words)):
        return None
    return Sum("growth", rate, [growth(old, new, years) for years in (1, *_spans(passage))])


def _is_of_another(lead: str, rate: str) -> bool:
    """The rate is a gap to forecasts, a share of the change, or what the change does to results."""
    is_effect = has("増益|減益", rate) and not has("益|<profit>|<eps>|<earnings>", lead)
    is_effect |= has("増収|減収", rate) and has("<price>|<other>|<cost>", lead)
    is_forecast = has(r"\((?:cons|guid|ガイ|コンセ)\w* ?$", lead)
    return (
        is_effect
        or is_forecast
        or has(r"\b(?:beat|miss)|[上下][振ぶ]れ|(?:その|うち|with) ?%", rate)
    )


def _old_and_new(
    passage: NotePassage,
    first: NoteFigure,
    second: NoteFigure,
    gaps: list[str],
    one: int,
    other: int,
) -> tuple[NoteFigure, NoteFigure] | None:
    between, after = "".join(gaps[one + 1 : other + 1]), re.split("[,、;)]", gaps[other + 1])[0]
    dates = passage.periods_in(gaps[other] + after[:6])
    if any(p.relative == "quarter_before" for p in (*dates, *passage.periods_in(gaps[one]))):
        return None
    if any(period.relative in ("year_before", "last_year") for period in dates):
        # In 「前年同期比 +5%」 the period is the rate's.
        return None if has(f"<period>比|{_ARROW}", gaps[other]) else (second, first)
    dated = [*passage.periods_in(gaps[one])[-1:], *passage.periods_in(between + after[:6])]
    if len(dated) == 2 and _years_apart(*dated):
        return (first, second) if _years_apart(*dated) > 0 else (second, first)
    # In "guidance 205 → 198 (+52%)" the rate is on last year.
    if has("<revised>|<target>|<yearly>|<assumed>", passage.context):
        return None
    if has("→|⇒|[-=]>", between):
        old, new = (figure.value for figure in on_one_scale(first, second))
        least = REVISION_POINTS if first.is_rate else abs(old) * REVISION
        return (first, second) if abs(new - old) > least else None
    if "から" in between or (has(r"\bfrom\b", gaps[one]) and has(r"\bto\b", between)):
        return first, second
    return (second, first) if has(r"\bfrom\b", gaps[other]) and " to " not in after else None


def _years_apart(first: TypedPeriod, second: TypedPeriod) -> int:
    alike = (first.quarter, first.month) == (second.quarter, second.month)
    return second.year - first.year if alike and first.year and second.year else 0


def _may_be_years(old: NoteFigure, new: NoteFigure) -> bool:
    return all(re.fullmatch(r"\d\d", figure.typed) for figure in (old, new))


def _spans(passage: NotePassage) -> list[int]:
    """The numbers of years that the sentence names, or that lie between its dates."""
    years = sorted({period.year for period in passage.periods_in(passage.text) if period.year})
    counted = [
        int(count) if count.isdigit() else _COUNTS.index(count.lower()) + 1
        for count in _SPAN.findall(passage.folded)
    ]
    between = [late - early for early in years for late in reversed(years) if late > early]
    return [span for span in (*between, *counted) if 1 < span <= LONGEST_SPAN]


def _compounded(passage: NotePassage) -> Sum | None:
    """One yearly rate, with the amounts at both ends or the multiple that it makes."""
    text, spans = passage.text, _spans(passage)
    near = r"(?:(?![,、;])<word>){0,22}"
    beside = pattern(
        f"(?:<annual>{near}|(?<![前昨])年 ?)(<percent>)|(<percent>)(?={near}<annual>)"
    ).findall(text)
    if len(beside) != 1 or not spans:
        return None
    rate = passage.figure("".join(beside[0]))
    amounts = passage.figures_in(text, "<amount>")
    roles = {figure: role for figure, role, *_ in passage.labelled if role not in ("", "cagr")}
    # In "5bn → 10bn, and the market grows 6% a year" the rate has a subject of its own.
    is_apart = amounts and [*roles] == [rate] and roles[rate] == "market"
    if len({*roles.values()}) > 1 or is_apart:
        return None
    if not amounts and len(passage.figures) == 2:
        (times,) = (figure for figure in passage.figures if figure != rate)
        if times.kind == "multiple" and has(
            r"で ?<sales>?[はを]?約?<multiple>|<multiple> (?:in|over|by|<period>)", text
        ):
            # "Doubles" is nearer than its one digit says.
            times = times.but(step=min(times.read.step, times.value / 5), in_words=False)
            once = replace(times, typed="1").but(value=Decimal(1), step=Decimal(0), hedge=None)
            return Sum("cagr", rate, [growth(once, times, years) for years in spans])
    if len(amounts) != 2 or not amounts[0].is_like(amounts[1]):
        return None
    first, second = amounts
    lead, between, _ = pattern("<amount>").split(text)
    runs = has(
        rf"{_ARROW}|\b(?:to|from|reach\w*|becomes?|gives?|implies|means)\b|起点|[れた]ば", between
    )
    # Each of two sentences may name the same thing for another year.
    runs = runs or bool(role_of(between) and has("<period>.*<period>", text))
    runs = runs or has("<period>[^(]*<amount>[^(]*\\( ?<period>[ :は]*<amount>", text)
    if not (runs or _is_filler(pattern("<percent>").sub("", between), lead)):
        return None
    if min(first.value, second.value) <= 0 or role_of(between) not in ("", "cagr", role_of(lead)):
        return None
    ends = [(first, second), (second, first)]
    if has(r"\bfrom\b", between):
        ends.reverse()
    return Sum("cagr", rate, [growth(*pair, years) for pair in ends for years in spans])
