"""Values and passages as evidence that a reader can follow back to the filing."""

from decimal import Decimal
from typing import TYPE_CHECKING, Literal

from moatcheck.kb.figures.lines import Entry
from moatcheck.kb.figures.series import Value
from moatcheck.kb.figures.slots import period_name
from moatcheck.kb.filings.model import COMPANY_FACTS, Filing, Passage
from moatcheck.reading.sentences.boundaries import passage_spans
from moatcheck.schemas.figures import Evidence

if TYPE_CHECKING:
    from moatcheck.kb.filings.knowledge import PassageHit

Role = Literal["decides", "explains", "candidate", "outcome"]
_SCALES = ((12, " trillion"), (9, " billion"), (6, " million"))


def shown(value: Value, as_change: bool = False) -> str:
    """As the filing would print it, such as `$159,514 million`."""
    amount = abs(value.amount)
    sign = "−" if value.amount < 0 else "+" if as_change and amount else ""
    places = max(0, -(value.slack * 2).normalize().adjusted()) if value.entry else None
    if value.unit in ("percent", "points"):
        digits = (2 if 0 < amount < 1 else 1) if places is None else places
        return f"{sign}{amount:,.{digits}f}{'%' if value.unit == 'percent' else ' pt'}"
    step = min((entry.step for entry in value.entries), default=Decimal(1))
    is_money = value.unit in ("money", "per_share")
    currency = next((e.figure.currency for e in value.entries if e.figure), "USD")
    symbol = ("$" if currency == "USD" else f"{currency} ") if is_money else ""
    for power, word in _SCALES:
        if amount >= 10**power and (power == 6 or step >= 10 ** (power - 2)) and step >= 1000:
            digits = min(max(0, power - step.adjusted()), 1 if amount >= 10 ** (power + 1) else 2)
            return f"{sign}{symbol}{amount.scaleb(-power):,.{digits}f}{word}"
    digits = (2 if amount < 1000 and amount % 1 else 0) if places is None else places
    return f"{sign}{symbol}{amount:,.{digits}f}"


def value_evidence(value: Value, role: Role = "decides", as_change: bool = False) -> Evidence:
    period = period_name(value.slot) if value.slot else None
    if value.entry:
        text = shown(value, value.entry.kind != "level" and value.signed)
        return _entry_evidence(value.entry).model_copy(
            update={"value": text, "period": period, "role": role}
        )
    inputs = [value_evidence(each, role) for each in value.inputs]
    result = shown(value, as_change)
    return inputs[0].model_copy(
        update={
            "value": result,
            "period": period,
            "formula": f"{value.formula.format(*map(shown, value.inputs))} = {result}",
            "inputs": inputs,
        }
    )


def passage_evidence(hit: "PassageHit", role: Role = "candidate") -> Evidence:
    return _located(hit.filing, hit.passage, hit.text).model_copy(update={"role": role})


def _entry_evidence(entry: Entry) -> Evidence:
    passage, figure = entry.filing.passages[entry.passage], entry.figure
    if figure and entry.filing.form == COMPANY_FACTS:
        quote = f"{figure.label} ({figure.concept}): {figure.printed}"
        update = {"section": passage.title, "link": passage.url or None}
        return _located(entry.filing, passage, quote).model_copy(update=update)
    if figure is None or figure.row is None:
        return _located(
            entry.filing, passage, _sentence(entry, passage), figure.anchor if figure else ""
        )
    row = " | ".join(cell for cell in passage.rows[figure.row] if cell)
    return _located(entry.filing, passage, row, figure.anchor).model_copy(
        update={
            "title": " › ".join(filter(None, (passage.title, *figure.groups))) or None,
            "headers": " › ".join(figure.columns) or None,
            "unit": passage.unit or None,
            "row": figure.row,
            "cell": figure.cell,
        }
    )


def _sentence(entry: Entry, passage: Passage) -> str:
    offset = (entry.figure.offset or 0) if entry.figure else 0
    spans = (span for span in passage_spans(passage.text) if offset < span[1])
    start, end = entry.sentence or next(spans, (0, len(passage.text)))
    return passage.text[start:end]


def _located(filing: Filing, passage: Passage, quote: str, anchor: str = "") -> Evidence:
    return Evidence(
        filing=filing.name,
        filing_id=filing.id,
        section=passage.section,
        quote=quote,
        link=(f"{filing.url}#{anchor}" if anchor else filing.url) if filing.url else None,
        page=passage.page,
        passage=passage.id,
    )
