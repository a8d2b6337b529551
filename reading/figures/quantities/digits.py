"""Figures written in digits: `$(3.2)bn`, `▲5%`, `470億6,100万ドル`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from moatcheck.reading.figures.folding import skipping
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.quantities.model import MAY_START, SCALES, UNITS, Quantity, either
from moatcheck.schemas.figures import Unit

_CURRENCIES = {
    **dict.fromkeys(("$", "us$", "usd", "ドル", "米ドル", "usドル", "dollars", "dollar"), "USD"),
    **dict.fromkeys(("¥", "jpy", "円", "yen"), "JPY"),
    **dict.fromkeys(("€", "eur", "ユーロ", "euros"), "EUR"),
    **dict.fromkeys(("£", "gbp", "ポンド"), "GBP"),
    **dict.fromkeys(("rmb", "cny", "元"), "CNY"),
    **dict.fromkeys(("c$", "カナダドル"), "CAD"),
    **dict.fromkeys(("a$", "豪ドル"), "AUD"),
    **dict.fromkeys(("フラン", "スイスフラン"), "CHF"),
    "r$": "BRL",
    "台湾ドル": "TWD",
    "香港ドル": "HKD",
    "ウォン": "KRW",
}
_JAPANESE_CURRENCY = either(name for name in _CURRENCIES if name[-1] > "ぁ")
_COUNTERS = (
    "店舗|拠点|カ国|か国|ヶ国|ヵ国|カ所|か所|ヶ所|箇所|世帯|品目|種類|ケース|バレル|マイル|トン|"
    "セット|店|人|名|社|件|台|機|基|枚|個|株|杯|本|州|口|軒|泊|両|棟|室|隻|回|日"
)


_NUMBER = (
    # Conversion from PDF leaves spaces inside figures, and a finger slips from "." to ",".
    r"\d{1,3}(?:\.[ ]\d\d?|,\d\d?)(?=[ ]?[%億])"
    r"|\d{1,3},[ ](?:\d{3}(?=[ ]?[億万百店人])|0\d\d(?!\d))"
    r"|(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,15})(?:\.\d{1,8})?|(?<![A-Za-z])\.\d{1,8}"
)
_JAPANESE_SCALE = "[千百十]?[ ]?[兆億万]|[千百]"
_KANJI_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "億": 8, "兆": 12}
_ENGLISH_SCALE = either(tuple(word for word in SCALES if word.isascii()))
_PART = re.compile(rf"({_NUMBER}) ?([千百十]?) ?([兆億万]?)")

_QUANTITY = re.compile(
    skipping(rf"""{MAY_START}
    (?<![\d\#])(?<!/)(?<!\d[.,])(?P<circa>(?<![A-Za-z])(?-i:c\.?|ca\.))?
    (?P<open>\()?
    (?P<sign>[+▲]\ ?|(?:(?<![\d%)A-Za-z])|(?<=[yq]o[yq])|(?<=[yq]/[yq])|(?<=yy|qq))-|マイナス
      |プラス)?
    (?P<before>(?:US\$|C\$|A\$|R\$|USD|JPY|EUR|GBP|RMB|CNY|[$¥€£])\ ?)?
    (?P<inner>[+\-▲(])?
    (?P<number>(?:(?:{_NUMBER})\ ?(?:{_JAPANESE_SCALE})\ ?){{0,5}}(?:{_NUMBER})
      (?:\ ?(?:{_JAPANESE_SCALE}))?)
    (?P<close>\)(?=\ ?(?:%|pts?\b|bps\b|{_ENGLISH_SCALE})))?
    (?:[ \-]?(?P<scale>{_ENGLISH_SCALE})(?![A-Za-z&]))?
    (?:[ \-]?(?P<unit>{either(UNITS)})(?:(?<![A-Za-z])|(?![A-Za-z]))
      |(?<=\d)(?P<cents>(?-i:c))(?![A-Za-z\d])
      |\ ?(?P<flow>k|mm?|b)(?:bbls?|boe|b|cfe?)(?:/d|p?d|/day)(?![A-Za-z])
      |\ ?ドル\ ?(?P<and_cents>\d\d?)\ ?セント
      |\ ?(?P<after>(?:{_JAPANESE_CURRENCY})(?!チャ|ス)|\$(?![ ]?\d)|USD\b|dollars?\b|yen\b|euros\b)
      |\ ?(?P<counter>{_COUNTERS})
      |(?<=\d)(?-i:ft|hrs?|mph|[kMG]W|GWh|kg|lbs?|sf|(?<=\.\d)h)(?![A-Za-z])
      |(?P<ordinal>st|nd|rd|th)\b)?
    """),
    re.VERBOSE | re.IGNORECASE,
)
_CLOSES_A_CHANGE = re.compile(r"\) ?(?:y/?o?y|q/?o?q)\b", re.IGNORECASE)
_GLUED = re.compile(r"[A-Za-z\d]{2}")


def digit_quantities(text: str) -> Iterator[Quantity]:
    for match in _QUANTITY.finditer(text):
        if not _is_part_of_a_word(text, match):
            yield _with_sign(_unsigned(match), match)


def _unsigned(match: re.Match[str]) -> Quantity:
    value, step = _number(match["number"])
    power = SCALES[match["scale"].lower()] if match["scale"] else 0
    currency = (match["before"] or match["after"] or "").strip().lower()
    unit: Unit = "money" if currency else "count" if match["counter"] else "plain"
    if match["unit"] and not currency:
        unit, shift = UNITS[match["unit"].lower()]
        power += shift
    if match["cents"]:
        unit, power = "money", -2
    elif match["and_cents"]:
        unit, step = "money", Decimal("0.01")
        value += step * int(match["and_cents"])
    elif match["flow"]:
        # The oil trade's "m" is a thousand to some and a million to others.
        power = 0 if match["flow"].lower() == "m" else SCALES[match["flow"].lower()]
    names_scale = match["scale"] or (match["flow"] and power) or not match["number"].isascii()
    return Quantity(
        *match.span(),
        value=value.scaleb(power),
        step=step.scaleb(power),
        unit=unit,
        scaled=bool(names_scale) or (unit == "money" and power < 0),
        power=power + sum(_KANJI_POWERS.get(c, 0) for c in match["number"][-2:]),
        hedge="about" if match["circa"] or match["unit"] == "割" else None,
        currency=_CURRENCIES.get(currency, "USD"),
        counter=match["counter"] or match["ordinal"] or "",
    )


def _with_sign(quantity: Quantity, match: re.Match[str]) -> Quantity:
    """ "(3)%" and "$(3)" are negative. "(3%)" may as well be an aside, so it takes no sign."""
    text, (start, end) = match.string, match.span()
    marks = (match["sign"] or "").strip() + (match["inner"] or "")
    closes = match["close"] or _CLOSES_A_CHANGE.match(text, end)
    bracketed = "(" in marks or bool(match["open"] and closes)
    negative = bracketed or any(mark in marks for mark in ("-", "▲", "マイナス"))
    return replace(
        quantity,
        start=start if bracketed or not match["open"] else match.end("open"),
        end=end + (bracketed and not match["close"] and text.startswith(")", end)),
        value=-quantity.value if negative else quantity.value,
        signed=negative or bool(marks),
    )


def _is_part_of_a_word(text: str, match: re.Match[str]) -> bool:
    """`H20` and `5G` are names, but Japanese sets no space in `OPM65.7%`."""
    start, end = match.span()
    if _GLUED.fullmatch(text[end - 1 : end + 1]):
        return True
    if match["number"] == "1" and re.match(
        "当た?り|あたり|につき|利益|配当|益", text[end : end + 3]
    ):
        return True
    has_unit = match["unit"] or match["after"] or match["counter"] or not match["number"].isascii()
    glued = (
        _GLUED.fullmatch(text[max(0, start - 1) : start + 1])
        or re.match(r"[A-Za-z][.\-]\d", text[max(0, start - 2) : start + 1])
        or re.match(r"[A-Za-z]\.\d", text[max(0, start - 1) : start + 2])
    )
    is_glued = glued or (match["inner"] == "-" and text[start - 1 : start].isalpha())
    word = re.search(r"[A-Za-z]{2,}$", text[max(0, start - 8) : start])
    senses = glossary().phrases.longest([word[0]], 0)[1] if word else ()
    is_figure = senses and len(match["number"]) > 1 + senses[0].is_cue
    return bool(start and is_glued) and not (
        has_unit or is_figure or match["before"] or match["circa"] or "," in match["number"]
    )


def _number(text: str) -> tuple[Decimal, Decimal]:
    """Adds up the parts of 470億6,100万. In 8千4百万 the 万 multiplies both."""
    # A broken number is known only by the unit after it, so one is put back.
    total, pending, step = Decimal(0), Decimal(0), Decimal(1)
    for typed, small, large in _PART.findall(text + "%"):
        digits = re.sub(r",(?=\d\d?$)", ".", typed).replace(",", "").replace(" ", "")
        inner, outer = _KANJI_POWERS.get(small, 0), _KANJI_POWERS.get(large, 0)
        pending += Decimal(digits).scaleb(inner)
        if large:
            total, pending = total + pending.scaleb(outer), Decimal(0)
        step = Decimal(1).scaleb(inner + outer - len(digits.partition(".")[2]))
    return total + pending, step
