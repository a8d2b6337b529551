"""Figures written in words: "two thirds", "doubled", "mid-single digits", 半分."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from moatcheck.reading.figures.folding import skipping
from moatcheck.reading.figures.quantities.model import MAY_START, SCALES, UNITS, Quantity, either
from moatcheck.schemas.figures import Hedge

_ONE_TO_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_WORD_NUMBERS = {word: number for number, word in enumerate(_ONE_TO_TWENTY.split(), start=1)}
_WORD_NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_WORD_NUMBERS |= {"seventy": 70, "eighty": 80, "ninety": 90}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "tenth": 10}
_MULTIPLES = {"doubl": "2", "twice": "2", "倍増": "2", "tripl": "3", "trebl": "3", "quadr": "4"}
_BANDS = {"l": (1, 3), "m": (4, 6), "h": (7, 9)}
_KANJI_BANDS = {"前半": "l", "半ば": "m", "後半": "h"}
_WORD, _DIGIT = either(_WORD_NUMBERS), either(_ONE_TO_TWENTY.split()[:9])
_IN_WORDS = re.compile(
    skipping(rf"""{MAY_START}(?:
    (?P<kanji_whole>[2-9]|10)分の(?P<kanji_part>[1-9])
    |(?<![A-Za-z\d/.])(?:(?<=[の約])|(?<=[の約]\ )|(?=\d/\d0?\ ?(?:of\b|を占|程度|[強弱])))
      (?P<over>[1-9])/(?P<under>10|[2-9])(?![\d/.,]|\ ?[QH期にの])
    |(?P<kanji_band>[12一二]\ ?桁台?の?(?:前半|半ば|後半))
    |(?P<kanji_half>半分|過半数?|半数)|(?P<halved>半減|\bhalv(?:ed|ing)\b)
    |(?P<sign>[+\-▲])?(?<![A-Za-z])(?:(?-i:(?P<band>[LMH])(?P<size>SD|DD))(?![A-Za-z])%?
        |(?P<band_word>low|mid|high)[ -](?P<size_word>single|double|teens)(?:[ -]digits?)?)
    |(?P<multiple>倍増|\b(?:doubl|tripl|trebl|quadrupl)(?:ed|e(?![ -](?:digit|down|count)))\b
      |\btwice\b(?!\ a\b))
    |\b(?P<tenths>a|{_WORD})[ -]tenths?\ of\ (?:a|one)\ (?P<tenth_of>(?:percentage\ )?point|percent)
    |\bhalf\ a\ (?P<half_of>[mb]illion|trillion)
    |\b(?P<part>a|{_WORD})[ -](?P<whole>{either(_PARTS)})s?\b(?![ -](?:ago|earlier|later|before
      |quarter|party|in\ a\ row|straight|consecutive|year))
    |\b(?P<some>{_WORD})\ (?:in|out\ of)\ (?:every\ )?(?P<every>{_WORD})\b
    |(?<!first[ -])(?<!second[ -])(?<!back\ )(?<!the\ )
      (?<!other\ )\b(?P<half>half)\b(?![ -](?:year|now|a\b|as\ \w+\ again))
    |\b(?P<count>{_WORD}
      |a(?=\ (?:[mb]illion|trillion|(?:percentage\ )?point\ (?:of|to|from|higher|lower))))
        (?:\ (?P<and_half>and\ a\ half)|\ point\ (?P<decimal>{_DIGIT})\b)?
        (?:[ -]?(?P<count_unit>percentage\ points?|percent|per\ cent|points?|cents|times|fold|years
        |million|billion|trillion))?\b(?!-)
    )"""),
    re.VERBOSE | re.IGNORECASE,
)


def worded_quantities(text: str) -> Iterator[Quantity]:
    for match in _IN_WORDS.finditer(text):
        found = {name: word.lower() for name, word in match.groupdict().items() if word}
        quantity = Quantity(*match.span(), Decimal(0), Decimal(1), "percent", in_words=True)
        fraction = _fraction(found)
        if fraction:
            hedge: Hedge = "over" if match[0].startswith("過半") else "about"
            yield replace(quantity, value=100 * fraction, hedge=hedge)
        elif "tenths" in found:
            step, unit = Decimal("0.1"), UNITS[found["tenth_of"]][0]
            value = _WORD_NUMBERS.get(found["tenths"], 1) * step
            yield replace(quantity, value=value, step=step, unit=unit)
        elif "half_of" in found:
            step = Decimal(1).scaleb(SCALES[found["half_of"]] - 1)
            yield replace(quantity, value=5 * step, step=step, unit="plain", scaled=True)
        elif "halved" in found or "multiple" in found:
            times = Decimal(_MULTIPLES.get(match[0].lower()[:5], "0.5"))
            yield replace(quantity, value=times, step=times / 20, unit="multiple", hedge="about")
        elif band := found.get("band") or found.get("band_word") or found.get("kanji_band"):
            low, high = _BANDS[_KANJI_BANDS.get(band[-2:], band[0])]
            if (found.get("size") or found.get("size_word") or band)[0] not in "s1一":
                low, high = (10 if low == 1 else low + 10), high + 10
            sign = -1 if found.get("sign") in ("-", "▲") else 1
            ends = Decimal(sign * low), Decimal(sign * high)
            yield replace(quantity, value=ends[0], high=ends[1], signed="sign" in found)
        elif "count" in found and match[0].lower() != "one":
            word = found.get("count_unit", "")
            unit, power = UNITS.get(word, ("count", SCALES.get(word, 0)))
            value, step = Decimal(_WORD_NUMBERS.get(found["count"], 1)), Decimal(1).scaleb(power)
            tenths = 5 if "and_half" in found else _WORD_NUMBERS.get(found.get("decimal", ""), 0)
            value, step = (value + Decimal(tenths) / 10) * step, step / (10 if tenths else 1)
            yield replace(quantity, value=value, step=step, unit=unit, scaled=bool(power))


def _fraction(found: dict[str, str]) -> Decimal | None:
    if "half" in found or "kanji_half" in found:
        return Decimal("0.5")
    if "kanji_whole" in found:
        part, whole = int(found["kanji_part"]), int(found["kanji_whole"])
    elif "under" in found:
        part, whole = int(found["over"]), int(found["under"])
    elif "whole" in found:
        part, whole = _WORD_NUMBERS.get(found["part"], 1), _PARTS[found["whole"]]
    elif "every" in found:
        part, whole = _WORD_NUMBERS[found["some"]], _WORD_NUMBERS[found["every"]]
    else:
        return None
    return Decimal(part) / whole if part < whole else None
