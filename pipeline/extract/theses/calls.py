"""The rating and the growth forecast that a note gives on each date."""

import re
from collections.abc import Sequence, Set
from datetime import date

from moatcheck.kb.rulebook.cues import narrow
from moatcheck.pipeline.extract.theses.cue_lists import has_cue
from moatcheck.pipeline.extract.theses.model import FoundCall
from moatcheck.reading.document import Sentence
from moatcheck.reading.sentences import plain
from moatcheck.reading.sentences.reviews import opening_table

_NUMBER = r"\d{1,2}(?:\.\d+)?"
RATE = rf"(?:[+\-−▲△] ?)?(?<![\d.]){_NUMBER}(?: ?%? ?[-~〜–] ?{_NUMBER})?(?!\.?\d)"
PERCENT = r" ?(?:%|pts?\b|ポイント)"

_FAVOURABLE = "strong buy|buy|overweight|outperform|accumulate|add|ow|買い|強気"
_WORD = (
    rf"(?<![a-z])(?:{_FAVOURABLE}|hold|neutral|equal.?weight|market perform|underweight"
    r"|underperform|reduce|sell|uw|中立|弱気|売り|全売却)(?![a-z])"
)
_GRADE = r"(?<![a-z\d./-])(?-i:[A-E1-5])[+-]?(?![a-z\d.%/年月-])"
_TO = r" ?(?:→|⇒|->|=>|から|\bto\b) ?"
_LABEL = r"(?:rating|recommendation|call|投資判断|判断|レーティング)"
_DATED = r"^(?>\d+ ?[/.年-] ?\d+ ?[/.月-] ?\d+(?: ?日)?|\W*) ?"
_RATINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_WORD}{_TO}({_WORD})",
        rf"{_LABEL} ?(?::|は|を| )\W?(?:{_GRADE}{_TO})?({_WORD}(?![増戻])|{_GRADE})",
        rf"({_WORD})[」)]? ?(?:判断|評価)?[をはの]? ?"
        r"(?:継続|維持|据え?置|まま|へ|で(?:開始|新規)|に(?:引き?[上下]げ|変更))",
        rf"({_WORD}),? (?:rating|maintained|reiterated|unchanged|\(from)",
        r"\b(?:maintain|reiterat|remain|stay|keep|initiat|upgrad|downgrad|rat(?=e))\w*"
        rf" (?:coverage |it |the shares |the stock )?(?:at |to |with )?(?:an? |our )?"
        rf"({_WORD})(?!\W?back)",
        rf"(?:{_DATED}|新規 ?|[、,] ?)(?-i:(?![a-z]))({_WORD})(?:[.。]?$| ?\(|[,、])",
    )
]
# A bare letter or digit is a rating only under a heading that says so.
_GRADED = re.compile(rf"{_DATED}(?:{_GRADE}{_TO})?({_GRADE})(?= |\(|$)")
_MOVED_TO = re.compile(rf"[→⇒] ?((?:[\u4e00-\u9fff]{{2}})?{_WORD})(?: ?\(|$)", re.IGNORECASE)
_RATING_HEADING = re.compile(_LABEL, re.IGNORECASE)

REVISED = rf"(?:{RATE}(?:{PERCENT})?{_TO})?"
_CAGR = re.compile(
    rf"(?:^\W*|eps ?の?|[。、] ?|our |長期 ?)cagr ?(?:[:はを=]|of|is|at)? ?{REVISED}"
    rf"({RATE}(?:{PERCENT}|(?= |$)(?! ?[年月])))"
    rf"|({RATE}{PERCENT}) eps cagr",
    re.IGNORECASE,
)
# In the note's own build-up, its last line needs no such name.
_TOTAL = re.compile(
    rf"(?:eps|一株利益|合計|(?<![^\W\dで])計|=|(?<=%)で|(?<=\d% )→) ?"
    rf"(?:[:は]|成長率?)? ?({RATE}{PERCENT})(?!減|低下|下が)",
    re.IGNORECASE,
)


def find_calls(sentences: Sequence[Sentence], foreign: Set[int]) -> tuple[FoundCall, ...]:
    """Oldest first: each date on which either changed, and the latest rating."""
    table = opening_table(sentences)
    ratings: dict[date | None, tuple[str, int]] = {}
    cagrs: dict[date | None, tuple[str, int]] = {}
    for n, sentence in enumerate(sentences):
        typed = " ".join(plain(sentence.text).split())
        text = narrow(typed)
        if n in foreign or has_cue("calls", "not_ours", text):
            continue
        if rating := _rating(text, sentence):
            ratings.setdefault(sentence.section_date, (typed[slice(*rating.span(1))], n))
        if has_cue("calls", "not_ahead", text):
            continue
        totals = list(_TOTAL.finditer(text)) if sentence.block == table else []
        if cagr := _CAGR.search(text) or next(reversed(totals), None):
            stated = typed[slice(*cagr.span(cagr.lastindex or 0))]
            cagrs.setdefault(sentence.section_date, (stated, n))
    days = sorted({*ratings, *cagrs}, key=lambda day: day or date.min)
    if len(days) > 1:  # Among dated entries, an undated line may be of any age.
        days = [day for day in days if day]
    latest = next((day for day in reversed(days) if day in ratings), None)
    calls: list[FoundCall] = []
    held = assumed = ""
    for day in days:
        call = FoundCall(day, ratings.get(day), cagrs.get(day))
        now = (
            call.rating[0].lower() if call.rating else held,
            call.cagr[0].strip("+＋%％") if call.cagr else assumed,
        )
        if now != (held, assumed) or day == latest:
            calls.append(call)
        held, assumed = now
    return tuple(calls)


def is_favourable(rating: str) -> bool:
    return re.fullmatch(_FAVOURABLE, narrow(rating), re.IGNORECASE) is not None


def _rating(text: str, sentence: Sentence) -> re.Match[str] | None:
    is_headed = any(len(h) < 12 and _RATING_HEADING.search(h) for h in sentence.headings[-2:])
    patterns = [*_RATINGS, _MOVED_TO, *[_GRADED] * is_headed]
    return next(filter(None, (pattern.search(text) for pattern in patterns)), None)
