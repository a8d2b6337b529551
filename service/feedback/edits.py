"""Edits to the thesis as people type them: `#3, #5`, `#4 into #2`, `#2 Branch density`."""

import re
import unicodedata
from collections.abc import Iterator

from moatcheck.pipeline.wording import EDITS
from moatcheck.schemas.feedback import Answer, Edit
from moatcheck.service.feedback.typed import LONGEST_TEXT, FormEntry, Unreadable, is_blank

_NUMBER = r"#? ?(\d{1,9})(?:\.0)?"
_AND = r"(?:[ ,、;&・/]|and|と)"
_YES = re.compile(r"x|y|yes|true|\[x\]|[✓✔☑○〇]|はい|する|strike|削除", re.IGNORECASE)
_NO = re.compile(r"n|no|false|いいえ|しない", re.IGNORECASE)
_INTO = re.compile(
    r"(?P<parts>.*?) ?(?:into|with|to|→|⇒|[-=]>|を) ?#? ?(?P<into>\d{1,9}) ?(?:[にへ].{0,6})?\.?"
)
_NAMED = re.compile(
    r"#?(\d{1,9})(?:\s*(?:[:=→⇒,、を]|[-=]>)|\s+(?:to|as|-)(?=\s)|\s|(?=[^\x00-\x7f]))\s*(.+)"
)
_QUOTED = re.compile(r"[\"“「](.+?)[\"”」]\s*(?:as\b|[-:=,、→])?\s*(.*)")
_QUOTE_MARKS = '"“”「」 '


def read_edits(entry: FormEntry, claim: int | None) -> tuple[list[Answer], list[tuple[int, str]]]:
    """`claim` is the one whose row or heading the entry stands under, if any."""
    answers: list[Answer] = []
    problems = []
    for name in EDITS:
        text = " ".join(unicodedata.normalize("NFKC", entry.fields.get(name, "")).split())
        try:
            if len(text) > LONGEST_TEXT:
                raise Unreadable(f"Keep it under {LONGEST_TEXT:,} characters.")
            if not (is_blank(text) or _NO.fullmatch(text)):
                answers += list(_read(name, text, claim))
        except Unreadable as fault:
            problem = f'cannot read "{text[:70]}" as what to {name}. {fault}'
            problems.append((entry.lines.get(name, entry.line), problem))
    return answers, problems


def _read(name: str, text: str, claim: int | None) -> Iterator[Answer]:
    if name == "strike":
        for number in [claim] if claim and _YES.fullmatch(text) else _numbers(text, "#3, #5"):
            yield Answer(claim=number, edit=Edit(action="strike"))
    elif name == "restore":
        for number in _numbers(re.sub(r"(?i)s(?= ?\d)", "", text.replace("#", "?")), "S2, S5"):
            yield Answer(edit=Edit(action="add", aside=number))
    elif name == "add":
        quoted = _QUOTED.fullmatch(text)
        words, title = quoted.groups() if quoted else (text, "")
        yield Answer(edit=Edit(action="add", quote=words, name=title.strip(_QUOTE_MARKS)))
    elif name == "merge":
        for each in text.split(";"):
            yield from _merges(each.strip(), claim)
    elif claim:
        yield Answer(claim=claim, edit=Edit(action="rename", name=text.strip(_QUOTE_MARKS)))
    else:
        for each in re.split(r"[;,、] ?(?=#\d)", text):
            if not (named := _NAMED.fullmatch(each)):
                raise Unreadable("Write its number and the new name, such as #2 Branch density.")
            title = named[2].strip(_QUOTE_MARKS)
            yield Answer(claim=int(named[1]), edit=Edit(action="rename", name=title))


def _numbers(text: str, example: str) -> list[int]:
    if not re.fullmatch(rf"{_NUMBER}(?:(?:{_AND}+|(?=#)){_NUMBER})*[.。]?", text):
        raise Unreadable(f"Write the numbers alone, such as {example}.")
    return [int(number) for number in re.findall(_NUMBER, text)]


def _merges(text: str, claim: int | None) -> Iterator[Answer]:
    found = _INTO.fullmatch(f"into {text}" if re.fullmatch(_NUMBER, text) else text)
    if not found or not (found["parts"] or claim):
        raise Unreadable("Say which one stays, such as #4 into #2.")
    for number in _numbers(found["parts"], "#4 into #2") if found["parts"] else [claim]:
        yield Answer(claim=number, edit=Edit(action="merge", into=int(found["into"])))
