"""A filed series as a small bar chart, with the note's figure drawn across it."""

from decimal import Decimal, InvalidOperation

from markupsafe import Markup

from moatcheck.pipeline.wording import Phrasebook, capitalised
from moatcheck.schemas.claims import Claim, Fact, Link
from moatcheck.schemas.stages import CheckedClaims

WIDTH, HEIGHT, TOP, BASE = 480, 132, 20, 112
WIDEST_SLOT = 56
# A figure that is out by a power of ten would flatten the bars, so it is drawn at the edge.
FURTHEST = Decimal("1.5")
# Room for a label such as "Q3 FY2024", beside which no other fits.
LABEL_WIDTH = 76

_SCALES = {
    "en": ((12, "tn"), (9, "bn"), (6, "m")),
    "ja": ((12, "兆"), (8, "億"), (4, "万")),
}


def chart(claim: Claim, claims: CheckedClaims, say: Phrasebook) -> Markup:
    """For an error, an assumption, or a link that rests on one. Empty for any other claim."""
    fact = _assumed_by(claim, claims) if isinstance(claim, Link) else claim
    if not (isinstance(fact, Fact) and fact.history and fact.reading and fact.reading.value):
        return Markup()
    periods = [point.period for point in fact.history]
    period = (fact.reading.period or "").removesuffix(" end")
    is_error = fact.verification_status == "contradicted"
    if not (period in periods if is_error else fact.unverifiable_reason == "forecast"):
        return Markup()
    try:
        stated = Decimal(fact.reading.value)
    except InvalidOperation:
        return Markup()
    if fact.reading.question and fact.reading.question.direction == "down":
        stated = -abs(stated)
    cited = periods.index(period) if is_error else None
    return _draw(fact, stated, cited, say)


def stale_note(fact: Fact, say: Phrasebook) -> str:
    """For a figure that is given as the latest and no longer is."""
    if not (newer := fact.overtaken_by):
        return ""
    return say("history.stale", period=newer.period, value=_brief(fact, newer.value, say))


def _assumed_by(link: Link, claims: CheckedClaims) -> Fact | None:
    assumption = link.assumption
    source = (assumption and assumption.source) or link.source
    typed = assumption.stated if assumption else None
    for fact in claims.facts:
        is_there = source and fact.source and fact.source.quote == source.quote
        is_its_number = not typed or (
            fact.stated and (fact.stated in typed or typed in fact.stated)
        )
        if is_there and is_its_number and fact.history and fact.unverifiable_reason == "forecast":
            return fact
    return None


def _draw(fact: Fact, stated: Decimal, cited: int | None, say: Phrasebook) -> Markup:
    values = [Decimal(point.value) for point in fact.history]
    reach = FURTHEST * max(map(abs, values)) or Decimal(1)
    drawn = max(-reach, min(reach, stated))
    low, high = min(Decimal(0), drawn, *values), max(Decimal(0), drawn, *values)

    def y(value: Decimal) -> float:
        return round(BASE - (BASE - TOP) * float((value - low) / ((high - low) or 1)), 1)

    slot = min(WIDEST_SLOT, WIDTH // len(values))
    width, zero = slot * len(values), y(Decimal(0))
    said = [f"{point.period} {_brief(fact, point.value, say)}" for point in fact.history]
    bars = [
        Markup(
            '<rect class="{}" x="{}" y="{}" width="{}" height="{}"><title>{}</title></rect>'
        ).format(
            "cited" if n == cited else "",
            n * slot + 2,
            min(y(value), zero),
            slot - 4,
            max(1, round(abs(y(value) - zero), 1)),
            said[n],
        )
        for n, value in enumerate(values)
    ]
    ticks = [
        _text(fact.history[n].period, (n + 0.5) * slot, HEIGHT - 4, width)
        for n in _labelled(len(values), cited, slot)
    ]
    level = y(drawn)
    mark = Markup('<line x1="0" x2="{0}" y1="{1}" y2="{1}"/>').format(width, level)
    if cited is not None:
        mark += Markup('<circle cx="{}" cy="{}" r="4"/>').format((cited + 0.5) * slot, level)
    key = "history.stated" if drawn == stated else "history.off_scale"
    legend = say(key, stated=fact.stated or "")
    metric = (fact.reading and fact.reading.metric) or ""
    if (asked := fact.reading and fact.reading.question) and asked.measure in ("growth", "cagr"):
        metric = say("history.growth", metric=metric)
    shown = len(values) - 1 if cited is None else cited
    return Markup(
        '<figure class="history {tone}"><svg viewBox="0 0 {width} {height}" width="{width}" '
        'role="img" aria-label="{label}">{shapes}</svg><figcaption><span class="key-filed">{filed}'
        '</span> <span class="key-stated">{legend}</span></figcaption></figure>'
    ).format(
        tone="assumed" if cited is None else "wrong",
        width=width,
        height=HEIGHT,
        label=say("history.label", series=say("report.comma").join(said), stated=legend),
        shapes=Markup().join([*bars, *ticks, mark]),
        filed=say("history.filed", metric=capitalised(metric), value=said[shown]).strip(),
        legend=legend,
    )


def _labelled(count: int, cited: int | None, slot: int) -> list[int]:
    chosen: list[int] = []
    for n in (cited, 0, count - 1):
        if n is not None and all(abs(n - other) * slot >= LABEL_WIDTH for other in chosen):
            chosen.append(n)
    return chosen


def _text(words: str, x: float, y: float, width: int) -> Markup:
    edge = LABEL_WIDTH / 2
    anchor, at = (
        ("start", 2) if x < edge else ("end", width - 2) if x > width - edge else ("middle", x)
    )
    return Markup('<text x="{}" y="{}" text-anchor="{}">{}</text>').format(at, y, anchor, words)


def _brief(fact: Fact, number: str, say: Phrasebook) -> str:
    """`125843000000` is `125.8bn`, or `1,258億`."""
    value, unit = Decimal(number), fact.reading.unit if fact.reading else None
    if unit in ("percent", "points"):
        return f"{value:,.1f}{'%' if unit == 'percent' else 'pt'}".replace("-", "−")
    power, name = next(((p, n) for p, n in _SCALES[say.language] if abs(value) >= 10**p), (0, ""))
    value = value.scaleb(-power)
    digits = 2 if abs(value) < 100 else 1 if power and abs(value) < 1000 else 0
    return f"{value:,.{digits}f}{name}".replace("-", "−")
