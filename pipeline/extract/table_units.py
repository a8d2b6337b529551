"""The unit that a report's table gives its bare numbers in a label, a header or a caption."""

import re
from dataclasses import replace

from moatcheck.reading.figures.folding import blank, fold
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.quantities import SCALES
from moatcheck.reading.figures.tokens import Token

_SCALE = "|".join(sorted(SCALES, key=len, reverse=True))
_CAPTION = re.compile(
    rf"(?:(?P<dollar>US\$|\$|USD) ?(?:in )?|\bin "
    rf"|\(|, (?=[a-z]{{7}})|単位:? ?|(?=(?:{_SCALE})(?:米?ドル|人|株|件|台)))"
    rf"(?P<scale>{_SCALE})(?![A-Za-z])"
    rf"(?P<after>米?ドル| USD|\$|人|株|件|台)?"
    r"|(?P<plain_dollar>US\$|\$|USD|米?ドル)|\( ?(?P<percent>%) ?\)|[, ](?P<bare_percent>%) *$",
    re.IGNORECASE,
)
_EXCEPT = re.compile(
    r",? ?(?:except|ex\.?|excl\.?) [^)|]*|[、,(][^、,(]*を除く"
    r"|[、,][^、,()]{1,20}は(?:米?ドル|%)",
    re.IGNORECASE,
)
_OR_LOSS = re.compile(r"/? ?\((?:loss(?:es)?|[▲△]?は?損失)\)|/ ?loss", re.IGNORECASE)
_NEGATIVE = re.compile(r"^ *\( ?\$?[\d.,]+ ?(?:%|m|bn)? ?\) *$")
_NOT_MONEY = frozenset(
    {"employees", "stores", "volume", "share_count", "comparable_sales", "roe", "roa", "roic"}
)


def without_units(label: str) -> str:
    """Folded, with "($m)", "except per share" and "(loss)" blanked out."""
    plain = fold(label)
    for pattern in (_EXCEPT, _OR_LOSS, _CAPTION):
        plain = pattern.sub(blank, plain)
    return plain


def in_caption_unit(token: Token, captions: tuple[str, ...], lead: list[Token], cell: str) -> Token:
    """`captions`: the row's label, the column's header, the corner cell and the line above."""
    quantity = token.quantity
    if not quantity:
        return token
    if _NEGATIVE.match(fold(cell)):
        quantity = replace(quantity, value=-abs(quantity.value), signed=True)
    if quantity.scaled or quantity.unit not in ("plain", "money"):
        return replace(token, quantity=quantity)
    terms = {t.value for t in lead if t.kind == "term"}
    per_unit = "per_share" in terms or any(t.is_cue("per") for t in lead)
    for position, caption in enumerate(captions):
        match = _CAPTION.search(_EXCEPT.sub("", fold(caption)))
        if not match:
            continue
        if match["percent"] or match["bare_percent"]:
            return replace(token, quantity=replace(quantity, unit="percent"))
        shared = position > 1
        power = 0 if per_unit and shared else SCALES.get((match["scale"] or "").lower(), 0)
        in_dollars = match["dollar"] or match["plain_dollar"] or "ドル" in (match["after"] or "")
        # A caption for the whole table may not be meant for its rows of counts and ratios.
        is_money = quantity.unit == "money" or per_unit or not shared or any(map(_is_money, terms))
        if not is_money:
            break
        value, step = quantity.value.scaleb(power), quantity.step.scaleb(power)
        unit = "money" if in_dollars else quantity.unit
        return replace(
            token, quantity=replace(quantity, value=value, step=step, unit=unit, scaled=True)
        )
    return replace(token, quantity=quantity)


def _is_money(term: str) -> bool:
    is_ratio = term.endswith(("margin", "ratio", "rate"))
    return term in glossary().metrics and not (is_ratio or term in _NOT_MONEY)
