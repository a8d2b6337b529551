"""Answers as people type them: `70%`, `７０`, a ticked box, a blank."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any

from moatcheck.pipeline.wording import LANGUAGES, SCALE, wording
from moatcheck.reading.tabular import column_key
from moatcheck.schemas.feedback import Answer

# A page of prose, for any field. It also bounds the time that the patterns below can take.
LONGEST_TEXT = 4_000

_BLANK = re.compile(r"[\s_\-–—ー.…]*|n/?a|\[\s*\]|なし|特になし|未記入", re.IGNORECASE)
_TICKS = "☑☒✓✔✅■●○◯〇◎"
# `[x]`, `[70]`, `(x)`, or a box or tick that is one character.
_BOX = re.compile(rf"\[([^\[\]]{{0,12}})\]|\(\s*([x{_TICKS}]?)\s*\)|(☐|□|[{_TICKS}])")
# `70`, `70%`, `70点`, `70/100`, `0.7` or `0,7`.
_SCORE = re.compile(
    r"(?P<number>\d{1,3}(?:[.,]\d+)?|\.\d+)\s*(?P<unit>%|点|/\s*100|points?\b|pts?\b|percent\b)?(?![\d.,]*\d)"
)
# What makes the score before it uncertain: a number alone, `/70`, `?`, or the far end of a range.
# In `70 - 30% of sales recur`, the second number starts a reason.
_ANOTHER_SCORE = re.compile(
    r"\W*(?:or|to|か|から|または)?\W*\d+\s*%?\W*$|[/?]"
    r"|(?:[-–]|\s*(?:[~〜→]|->|or|to|か|から|または)\s*)[1-9]0(?![\d.,]*\d)"
    r"|\s*[-–]\s*[1-9]0(?![\d.,]*[\d%])"
)
_SEPARATORS = " ,.:;-–—、。"
_OTHER_WORDS = {
    "verdict": {
        "verified": ("correct", "confirmed", "true", "確認済", "検証済み", "正しい", "一致"),
        "contradicted": ("wrong", "incorrect", "false", "誤り", "不一致"),
        "unverifiable": ("unverified", "not verifiable", "検証不能", "確認不能", "確認不可"),
    },
    "fit": {
        "mostly": ("おおむね", "概ね", "概ね一致"),
        "partly": ("partially", "一部"),
        "not": ("no",),
    },
}


class Unreadable(ValueError):
    """The message says what to write instead."""


@dataclass(slots=True)
class FormEntry:
    """What was filled in for one claim, or for the report as a whole."""

    line: int
    fields: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    """Where a field stands, if not on `line`."""


@dataclass(slots=True)
class Form:
    entries: list[FormEntry] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(unicodedata.normalize("NFKC", text).strip()))


def read_answer(entry: FormEntry) -> tuple[Answer, list[tuple[int, str]]]:
    """The answer, and the line and fault of each field that could not be read."""
    values: dict[str, Any] = {}
    remarks, problems = [], []
    for name, text in entry.fields.items():
        if name not in Answer.model_fields or name == "edit" or is_blank(text):
            continue
        try:
            if len(text) > LONGEST_TEXT:
                raise Unreadable(f"Keep it under {LONGEST_TEXT:,} characters.")
            values[name], remark = _READERS.get(name, _text)(text.strip())
            remarks.append(remark.strip(_SEPARATORS))
        except Unreadable as fault:
            shown = " ".join(text.split())[:70]
            problem = f'cannot read "{shown}" as the {name}. {fault}'
            problems.append((entry.lines.get(name, entry.line), problem))
    values["note"] = " ".join(filter(None, [*remarks, values.get("note")]))
    return Answer(**values), problems


def _text(text: str) -> tuple[str, str]:
    """Like each reader below, gives the value and any remark that was typed after it."""
    # The apostrophe that keeps a spreadsheet from running the cell.
    return re.sub(r"^'(?=[=+\-@])", "", text), ""


def _claim_number(text: str) -> tuple[int, str]:
    pattern = r"(?:claim|fact|no\.?|主張)?\s*#?\s*(\d{1,9})(?:[.,]0+)?番?\.?"
    if found := re.fullmatch(pattern, _folded(text)):
        return int(found[1]), ""
    raise Unreadable("Write the claim's number, such as 3.")


def _score(text: str) -> tuple[int | None, str]:
    chosen, remark = _ticked(text, {str(score) for score in SCALE})
    if not chosen:
        return None, ""
    grades = {column_key(wording(each).grade(s)): s for each in LANGUAGES for s in SCALE}
    if grade := grades.get(column_key(chosen)):
        return grade, remark
    found = _SCORE.match(_folded(chosen))
    rest = chosen[found.end() :] if found else ""
    if found and not _ANOTHER_SCORE.match(rest):
        number = Decimal(found["number"].replace(",", "."))
        # A spreadsheet saves 70% as 0.7.
        number *= 100 if number < 1 and not found["unit"] else 1
        if number == int(number) and SCALE[0] <= number <= SCALE[-1]:
            return int(number), rest + remark
    raise Unreadable("Write one of 10, 30, 50, 70 or 90.")


@cache
def _choices(kind: str) -> dict[str, str]:
    """Each word for a choice, longest first."""
    words = {
        word.casefold(): choice
        for choice, others in _OTHER_WORDS[kind].items()
        for word in (*others, *(wording(each)(f"{kind}.{choice}") for each in LANGUAGES))
    }
    return dict(sorted(words.items(), key=lambda item: -len(item[0])))


def _choice(kind: str) -> Callable[[str], tuple[str | None, str]]:
    def read(text: str) -> tuple[str | None, str]:
        chosen, remark = _ticked(text, set(_choices(kind)))
        if not chosen:
            return None, ""
        chosen = chosen.lstrip("「\"'")
        folded = _folded(chosen)
        for word, choice in _choices(kind).items():
            # A verdict's own name is no ordinary word, so a reason may follow it directly.
            if _stands_alone(word, folded) or (
                kind == "verdict" and folded.startswith(f"{choice} ")
            ):
                return choice, chosen[len(word) :].lstrip("」\"'") + remark
        raise Unreadable(f"Write {', '.join(_OTHER_WORDS[kind])}, then any reason after a comma.")

    return read


def _stands_alone(word: str, text: str) -> bool:
    """Not as in `correct value is 5`, `not sure` or `正しい値は5`, which choose nothing."""
    return bool(re.match(rf"{word}(?:です)?(?:$|\s*[^\w\s?]|(?<=[^\x00-\x7f])\s)", text))


def _ticked(text: str, options: set[str]) -> tuple[str, str]:
    """What was ticked or typed among the boxes, and any words after it."""
    text = unicodedata.normalize("NFKC", text).replace("**", "").strip()
    boxes = list(_BOX.finditer(text.lower()))
    if not boxes:
        return text, ""
    chosen, typed = [], [text[: boxes[0].start()]]
    for box, end in zip(boxes, [*(box.start() for box in boxes[1:]), len(text)], strict=True):
        mark, after = (box[box.lastindex or 0] or "").strip(" ☐□"), text[box.end() : end].strip()
        option = max((o for o in options if after.lower().startswith(o)), key=len, default="")
        typed.append(after[len(option) :].strip("% /|"))
        if mark in options and option in ("", mark):
            chosen.append(mark)
        elif len(mark) > 1 or mark.isdigit():
            typed.append(mark)
        elif mark and option:
            chosen.append(option)
    rest = " ".join(filter(None, (part.strip() for part in typed)))
    if len(chosen) > 1 or (chosen and rest[:1].isdigit() and not rest.startswith(chosen[0])):
        raise Unreadable("Tick one box only.")
    if not (chosen or rest) and len(boxes) < 3 and not is_blank(_BOX.sub("", text)):
        raise Unreadable("Put an x in the box, or delete the box.")
    return (chosen[0], rest) if chosen else (rest, "")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().strip()


_READERS: Mapping[str, Callable[[str], tuple[object, str]]] = {
    "claim": _claim_number,
    "best": _claim_number,
    "worst": _claim_number,
    "score": _score,
    "verdict": _choice("verdict"),
    "fit": _choice("fit"),
}
