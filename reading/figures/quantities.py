"""Figures as typed. Each carries its own precision: `$16.7 billion` is good to 0.1 billion."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from moatcheck.schemas.figures import Hedge, Unit


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    value: Decimal
    """In whole units, with any typed sign. 7% is 7, and 190bp is 1.9 points."""
    step: Decimal
    """What the last typed digit is worth."""
    unit: Unit
    high: Decimal | None = None
    """The far end of a range."""
    signed: bool = False
    scaled: bool = False
    """It names its own scale, so a table's caption does not apply."""
    hedge: Hedge | None = None
    currency: str = "USD"
    counter: str = ""
    """The Japanese word after the number, such as 店."""
    in_words: bool = False
    bracketed: bool = False
    """It stands alone in brackets after its name: a minus sign, or only an aside."""


SCALES = {
    **dict.fromkeys(("k", "thousand", "thousands", "千"), 3),
    **dict.fromkeys(("m", "mm", "mn", "mil", "mln", "million", "millions", "百万"), 6),
    **dict.fromkeys(("b", "bn", "bil", "bln", "billion", "billions", "十億"), 9),
    **dict.fromkeys(("t", "tn", "tr", "trn", "tril", "trillion", "兆"), 12),
    "万": 4,
    "千万": 7,
    "億": 8,
    "百億": 10,
    "千億": 11,
}
_CURRENCIES = {
    **dict.fromkeys(("$", "us$", "usd", "ドル", "米ドル", "usドル", "dollars", "dollar"), "USD"),
    **dict.fromkeys(("¥", "jpy", "円", "yen"), "JPY"),
    **dict.fromkeys(("€", "eur", "ユーロ", "euros"), "EUR"),
    **dict.fromkeys(("£", "gbp", "ポンド"), "GBP"),
    **dict.fromkeys(("rmb", "cny", "元"), "CNY"),
    "c$": "CAD",
    "a$": "AUD",
}
_UNITS: dict[str, tuple[Unit, int]] = {
    **dict.fromkeys(("%", "percent", "per cent", "pct", "パーセント"), ("percent", 0)),
    "割": ("percent", 1),
    **dict.fromkeys(("bp", "bps", "basis point", "basis points"), ("points", -2)),
    **dict.fromkeys(("ベーシスポイント", "ベーシス・ポイント"), ("points", -2)),
    **dict.fromkeys(("pt", "pts", "ppt", "ppts", "pp", "point", "points"), ("points", 0)),
    **dict.fromkeys(("percentage point", "percentage points", "%pt", "%pts"), ("points", 0)),
    **dict.fromkeys(("ポイント", "%ポイント", "%p", "% points"), ("points", 0)),
    **dict.fromkeys(("x", "times", "fold", "倍"), ("multiple", 0)),
    **dict.fromkeys(("cents", "cent", "¢", "セント"), ("money", -2)),
    **dict.fromkeys(("years", "year", "yrs", "yr", "年間", "年"), ("years", 0)),
}
_COUNTERS = (
    "店舗|拠点|カ国|か国|ヶ国|ヵ国|カ所|か所|ヶ所|箇所|世帯|品目|種類|ケース|バレル|マイル|トン|"
    "店|人|名|社|件|台|機|基|枚|個|株|杯|本|州|口|両|棟|室|隻|回|日"
)


def _either(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,15})(?:\.\d{1,8})?|(?<![A-Za-z])\.\d{1,8}"
_JAPANESE_SCALE = _either(tuple(word for word in SCALES if not word.isascii()))
_ENGLISH_SCALE = _either(tuple(word for word in SCALES if word.isascii()))
_PART = re.compile(rf"({_NUMBER}) ?({_JAPANESE_SCALE})?")
_QUANTITY = re.compile(
    rf"""
    (?<![\d/\#])(?<!\d[.,])(?P<circa>(?<![A-Za-z])(?-i:c\.?|ca\.))?
    (?P<open>\()?
    (?P<sign>[+▲]\ ?|(?:(?<![\d%)A-Za-z])|(?<=[yq]o[yq])|(?<=[yq]/[yq])|(?<=yy|qq))-|マイナス
      |プラス)?
    (?P<before>(?:US\$|C\$|A\$|USD|JPY|EUR|GBP|RMB|CNY|[$¥€£])\ ?)?
    (?P<inner>[+\-▲(])?
    (?P<number>(?:(?:{_NUMBER})\ ?(?:{_JAPANESE_SCALE})\ ?){{0,2}}(?:{_NUMBER})
      (?:\ ?(?:{_JAPANESE_SCALE}))?)
    (?P<close>\)(?=\ ?(?:%|pts?\b|bps\b|{_ENGLISH_SCALE})))?
    (?:[ \-]?(?P<scale>{_ENGLISH_SCALE})(?![A-Za-z&]))?
    (?:[ \-]?(?P<unit>{_either(_UNITS)})(?:(?<![A-Za-z])|(?![A-Za-z]))
      |(?<=\d)(?P<cents>(?-i:c))(?![A-Za-z\d])
      |\ ?(?P<flow>k|mm?|b)(?:bbls?|boe|b|cfe?)(?:/d|p?d|/day)(?![A-Za-z])
      |\ ?ドル\ ?(?P<and_cents>\d\d?)\ ?セント
      |\ ?(?P<after>米ドル|USドル|ドル|円|ユーロ|ポンド|元|USD\b|dollars?\b|yen\b|euros\b)
      |\ ?(?P<counter>{_COUNTERS})
      |(?<=\d)(?-i:ft|hrs?|mph|MW|GW|GWh|kg|lbs?|sf|(?<=\.\d)h)(?![A-Za-z])
      |(?P<ordinal>st|nd|rd|th)\b)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLOSES_A_CHANGE = re.compile(r"\) ?(?:y/?o?y|q/?o?q)\b", re.IGNORECASE)
_GLUED = re.compile(r"[A-Za-z\d]{2}")
_RANGE_GAP = re.compile(r" ?[-~] ?| to ")
_BEFORE: tuple[tuple[Hedge, str], ...] = (
    ("under", r"\b(?:no more than|not more than|less than|fewer than|under|below|shy of)|<|≤"),
    (
        "over",
        r"\b(?:over|more than|above|at least|in excess of|north of|upwards? of|exceed(?:s|ed|ing)?"
        r"|topp(?:ed|ing)|tops|(?:sur)?passed|crossed|greater than|better than)|>|≥|少なくとも",
    ),
    (
        "about",
        r"\b(?:about|around|roughly|approximately|approx\.?|circa|some|nearly|almost|near"
        r"|close to|approaching|something like|c\.|ca\.|up to|broadly)|~|約|およそ|ほぼ|概ね"
        r"|ざっと",
    ),
)
_AFTER: tuple[tuple[Hedge, str], ...] = (
    ("over", r"\+(?![\d$])|-plus| or more| ?(?:超|以上|強|余り?|あまり|を超|を上回|を突破|台)"),
    ("under", r" or less| ?(?:未満|以下|弱|足らず|を下回|を割)"),
    ("about", r"-?ish| or so|-odd| ?(?:程度|前後|近|ほど|くらい|ぐらい|規模|内外|に迫)"),
)
_HEDGES_BEFORE = [
    (hedge, re.compile(rf"(?:{words}) ?(?:an? )?$", re.I)) for hedge, words in _BEFORE
]
_HEDGES_AFTER = [(hedge, re.compile(words)) for hedge, words in _AFTER]

_SPREAD = re.compile(r"\b(?:spread|scattered|split|amorti[sz]ed|paid) over $")

_ONE_TO_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_WORD_NUMBERS = {
    word: number
    for number, word in enumerate(
        _ONE_TO_TWENTY.split(),
        start=1,
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "tenth": 10}
_MULTIPLES = {"doubl": "2", "twice": "2", "倍増": "2", "tripl": "3", "trebl": "3", "quadr": "4"}
_BANDS = {"l": (1, 3), "m": (4, 6), "h": (7, 9)}
_WORD = _either(_WORD_NUMBERS)
_IN_WORDS = re.compile(
    rf"""
    (?P<kanji_whole>[2-9]|10)分の(?P<kanji_part>[1-9])
    |(?P<kanji_half>半分|過半数?|半数)|(?P<halved>半減|\bhalv(?:ed|ing)\b)
    |(?P<sign>[+\-▲])?(?<![A-Za-z])(?:(?-i:(?P<band>[LMH])(?P<size>SD|DD))(?![A-Za-z])%?
        |(?P<band_word>low|mid|high)[ -](?P<size_word>single|double|teens)(?:[ -]digits?)?)
    |(?P<multiple>倍増|\b(?:doubl|tripl|trebl|quadrupl)(?:ed|e(?![ -](?:digit|down|count)))\b
      |\btwice\b(?!\ a\b))
    |\b(?P<part>a|{_WORD})[ -](?P<whole>{_either(_PARTS)})s?\b(?![ -](?:ago|earlier|later|before
      |quarter|party|in\ a\ row|straight|consecutive|year))
    |\b(?P<some>{_WORD})\ (?:in|out\ of)\ (?:every\ )?(?P<every>{_WORD})\b
    |(?<!first[ -])(?<!second[ -])(?<!back\ )(?<!the\ )
      (?<!other\ )\b(?P<half>half)\b(?![ -](?:year|now|a\b))
    |\b(?P<count>{_WORD}
      |a(?=\ (?:[mb]illion|trillion|(?:percentage\ )?point\ (?:of|to|from|higher|lower))))
        (?:[ -]?(?P<count_unit>percentage\ points?|percent|per\ cent|points?|cents|times|fold|years
        |million|billion|trillion))?\b(?!-)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def find_quantities(text: str) -> list[Quantity]:
    """In reading order. `text` is folded, with its periods blanked out."""
    worded = list(_worded(text))
    typed = [
        quantity
        for quantity in _join_ranges(text, list(_typed(text)))
        if not any(other.start <= quantity.start < other.end for other in worded)
    ]
    return sorted((_hedged(text, q) for q in typed + worded), key=lambda quantity: quantity.start)


def _typed(text: str) -> Iterator[Quantity]:
    for match in _QUANTITY.finditer(text):
        end = match.end()
        if _is_part_of_a_word(text, match):
            continue
        value, step = _number(match["number"])
        power = SCALES[match["scale"].lower()] if match["scale"] else 0
        currency = (match["before"] or match["after"] or "").strip().lower()
        unit: Unit = "money" if currency else "count" if match["counter"] else "plain"
        if match["unit"] and not currency:
            unit, shift = _UNITS[match["unit"].lower()]
            power += shift
        if match["cents"]:
            unit, power = "money", -2
        elif match["and_cents"]:
            unit, step = "money", Decimal("0.01")
            value += step * int(match["and_cents"])
        elif match["flow"]:
            # The oil trade's "m" is a thousand to some and a million to others.
            power = 0 if match["flow"].lower() == "m" else SCALES[match["flow"].lower()]
        marks = (match["sign"] or "").strip() + (match["inner"] or "")
        closed = text[end : end + 1] == ")"
        # "(3)%" and "$(3)" are negative. "(3%)" may as well be an aside, so it takes no sign.
        bracketed = (bool(match["open"]) and bool(match["close"])) or "(" in marks
        bracketed |= bool(match["open"] and _CLOSES_A_CHANGE.match(text, end))
        negative = bracketed or any(mark in marks for mark in ("-", "▲", "マイナス"))
        start = match.start() if bracketed or not match["open"] else match.end("open")
        yield Quantity(
            start=start,
            end=end + (1 if bracketed and closed and not match["close"] else 0),
            value=(-value if negative else value).scaleb(power),
            step=step.scaleb(power),
            unit=unit,
            signed=negative or bool(marks),
            scaled=bool(match["scale"] or (match["flow"] and power))
            or not match["number"].isascii()
            or (unit == "money" and power < 0),
            hedge="about" if match["circa"] or match["unit"] == "割" else None,
            currency=_CURRENCIES.get(currency, "USD"),
            counter=match["counter"] or match["ordinal"] or "",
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
    return bool(start and glued) and not (
        has_unit or match["before"] or match["circa"] or "," in match["number"]
    )


def _number(text: str) -> tuple[Decimal, Decimal]:
    """Adds up the parts of 470億6,100万."""
    total, step = Decimal(0), Decimal(1)
    for digits, scale in _PART.findall(text):
        part, power = Decimal(digits.replace(",", "")), SCALES.get(scale, 0)
        total += part.scaleb(power)
        step = Decimal(1).scaleb(power - len(digits.partition(".")[2]))
    return total, step


def _join_ranges(text: str, quantities: list[Quantity]) -> Iterator[Quantity]:
    position = 0
    while position < len(quantities):
        low = quantities[position]
        position += 1
        if position < len(quantities) and _is_range(text, low, high := quantities[position]):
            position += 1
            shift = high.step / low.step if _borrows_scale(low, high) else Decimal(1)
            shift = (
                Decimal(1).scaleb(_nearest_power(low.value, high.value)) if shift != 1 else shift
            )
            low = replace(
                low,
                end=high.end,
                value=low.value * shift,
                step=low.step * shift,
                high=high.value.copy_sign(low.value),
                unit=high.unit if low.unit == "plain" else low.unit,
                scaled=high.scaled,
            )
        yield low


def _borrows_scale(low: Quantity, high: Quantity) -> bool:
    return not low.scaled and (high.scaled or (high.unit == "points" and low.unit == "plain"))


def _nearest_power(low: Decimal, high: Decimal) -> int:
    """The power of ten that puts `low` just under `high`."""
    if not low or not high:
        return 0
    power = high.adjusted() - low.adjusted()
    return power - 1 if abs(low.scaleb(power)) > abs(high) else power


def _is_range(text: str, low: Quantity, high: Quantity) -> bool:
    gap = text[low.end : high.start]
    if not _RANGE_GAP.fullmatch(gap) or (
        low.unit != high.unit and "plain" not in (low.unit, high.unit)
    ):
        return False
    if gap == " to ":
        after_from = re.search(r"from \S{0,8}$", text[max(0, low.start - 14) : low.start])
        return low.unit == "plain" and high.unit in ("percent", "points") and not after_from
    return gap.strip() == "~" or gap == "-"


def _worded(text: str) -> Iterator[Quantity]:
    for match in _IN_WORDS.finditer(text):
        found = {name: word.lower() for name, word in match.groupdict().items() if word}
        quantity = Quantity(*match.span(), Decimal(0), Decimal(1), "percent", in_words=True)
        fraction = _fraction(found)
        if fraction:
            hedge: Hedge = "over" if match[0].startswith("過半") else "about"
            yield replace(quantity, value=100 * fraction, hedge=hedge)
        elif "halved" in found or "multiple" in found:
            times = Decimal(_MULTIPLES.get(match[0].lower()[:5], "0.5"))
            yield replace(quantity, value=times, step=times / 20, unit="multiple", hedge="about")
        elif "band" in found or "band_word" in found:
            low, high = _BANDS[(found.get("band") or found["band_word"])[0]]
            if (found.get("size") or found["size_word"])[0] != "s":
                low, high = (10 if low == 1 else low + 10), high + 10
            sign = -1 if found.get("sign") in ("-", "▲") else 1
            ends = Decimal(sign * low), Decimal(sign * high)
            yield replace(quantity, value=ends[0], high=ends[1], signed="sign" in found)
        elif "count" in found and (found["count"] != "one" or "count_unit" in found):
            word = found.get("count_unit", "")
            unit, power = _UNITS.get(word, ("count", SCALES.get(word, 0)))
            value, step = Decimal(_WORD_NUMBERS.get(found["count"], 1)), Decimal(1).scaleb(power)
            yield replace(quantity, value=value * step, step=step, unit=unit, scaled=bool(power))


def _fraction(found: dict[str, str]) -> Decimal | None:
    if "half" in found or "kanji_half" in found:
        return Decimal("0.5")
    if "kanji_whole" in found:
        part, whole = int(found["kanji_part"]), int(found["kanji_whole"])
    elif "whole" in found:
        part, whole = _WORD_NUMBERS.get(found["part"], 1), _PARTS[found["whole"]]
    elif "every" in found:
        part, whole = _WORD_NUMBERS[found["some"]], _WORD_NUMBERS[found["every"]]
    else:
        return None
    return Decimal(part) / whole if part < whole else None


def _hedged(text: str, quantity: Quantity) -> Quantity:
    before = text[max(0, quantity.start - 24) : quantity.start]
    for hedge, pattern in _HEDGES_AFTER:
        if pattern.match(text, quantity.end):
            return replace(quantity, hedge=hedge)
    for hedge, pattern in _HEDGES_BEFORE:
        if pattern.search(before) and not _SPREAD.search(before):
            return replace(quantity, hedge=hedge)
    return quantity
