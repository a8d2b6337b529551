"""The fields of a filled-in `report.md`, CSV or XLSX file, with the line of each."""

import re
import unicodedata
from functools import cache

from moatcheck.errors import InputError
from moatcheck.pipeline.wording import EDITS, LANGUAGES, wording
from moatcheck.reading.formats.kinds import decode_text, empty
from moatcheck.reading.markdown import ESCAPE
from moatcheck.reading.tabular import column_key, read_table
from moatcheck.service.feedback.typed import Form, FormEntry, is_blank

WHOLE_REPORT = ("fit", "best", "worst", "comment")
_OTHER_NAMES = {
    "run": ("run id", "実行"),
    "reviewer": ("name", "reviewed by", "レビュワー", "評価者", "氏名"),
    "claim": ("claim id", "claim number", "claim no", "id", "主張", "主張番号", "主張ID", "番号"),
    "score": ("own score", "my score", "reviewer score", "採点", "確度", "スコア", "点数"),
    "answer": ("reason", "理由"),
    "note": ("notes", "メモ", "備考"),
    "verdict": ("corrected verdict", "判定"),
    "fit": ("一致度",),
    "best": ("best claim",),
    "worst": ("worst claim", "most troubling claim"),
    "comment": ("comments",),
    "strike": ("strike out", "remove", "削除"),
    "merge": ("merge into", "統合先"),
    "rename": ("new name", "改名", "名称変更"),
    "add": ("add claim", "追加"),
    "restore": ("復活", "戻す"),
}
_BULLET = re.compile(r"[-*+]\s+|・\s*")
# `Your score: 70`, with or without bold marks.
_FIELD = re.compile(r"\**(?P<label>[^:：]{1,60}?)\**\s*[:：](?:\*\*(?=\s|$))?\s*(?P<value>.*)")
# A corrected verdict: `#6 (Contradicted): verified`, or `6: verified`.
_FACT = re.compile(
    r"(?:[#＃]\s*(?P<claim>\d*)|(?P<bare>\d+))\s*(?:[(（][^)）]*[)）])?\s*(?:[:：]|\s|$)\s*(?P<value>.*)"
)


@cache
def field_names() -> dict[str, str]:
    """The field that each label or column header stands for."""
    return {
        column_key(label): name
        for name, others in _OTHER_NAMES.items()
        for label in (name, *others, *(wording(each)(f"form.{name}", id="") for each in LANGUAGES))
    }


def read_form(name: str, data: bytes) -> Form:
    if not data.strip():
        raise empty(name)
    suffix = name.rpartition(".")[2].lower()
    if suffix in ("csv", "tsv", "xlsx", "xlsm", "xls") or data.startswith(b"PK"):
        return _table(name, data)
    if suffix in ("html", "htm"):
        raise InputError(
            f"{name} does not keep what is typed into it. Press its download button, and import "
            "the feedback.csv that it saves."
        )
    lines = re.split(r"\r\n|\r|\n", decode_text(name, data))
    if (start := _start_of_form(lines)) is not None:
        return _MarkdownForm().read(lines, start)
    if suffix in ("md", "markdown"):
        raise InputError(
            f"{name} has no feedback form. Fill in the one at the end of the report.md that "
            "`moatcheck check` writes."
        )
    return _table(name, data)


def _table(name: str, data: bytes) -> Form:
    rows = read_table(name, data, ["claim"], field_names())
    known = set(field_names().values())
    form = Form()
    for row in rows:
        fields = {key: value for key, value in row.values.items() if key in known}
        if is_blank(fields["claim"]):
            form.entries.append(FormEntry(row.line, fields))
            continue
        # Beside a claim, a comment is about that claim.
        remarks = [fields.pop(key) for key in ("note", "comment") if key in fields]
        fields["note"] = " ".join(remark for remark in remarks if not is_blank(remark))
        whole = {key: fields.pop(key) for key in WHOLE_REPORT if key in fields}
        who = {key: fields[key] for key in ("run", "reviewer") if key in fields}
        form.entries += [FormEntry(row.line, fields), FormEntry(row.line, whole | who)]
    return form


def _phrases(*keys: str) -> list[str]:
    return [column_key(wording(each)(key)) for each in LANGUAGES for key in keys]


def _start_of_form(lines: list[str]) -> int | None:
    """After its heading or, if the form was pasted without it, at its run id."""
    titles = _phrases("heading.form")
    for number, line in enumerate(lines):
        if line.lstrip().startswith("#") and column_key(line) in titles:
            return number + 1
    for number, line in enumerate(lines):
        label = re.split("[:：]", line)[0]
        if field_names().get(column_key(label)) == "run" and _FIELD.search(line):
            return number
    return None


class _MarkdownForm:
    def __init__(self) -> None:
        self._form = Form()
        self._who = FormEntry(0)
        self._whole = FormEntry(0)
        self._claim: FormEntry | None = None
        self._open: tuple[FormEntry, str] | None = None
        """The field that a line without a label continues."""

    def read(self, lines: list[str], start: int) -> Form:
        for number, line in enumerate(lines[start:], start + 1):
            if text := ESCAPE.sub("", line).strip():
                self._line(number, text, indented=line[0].isspace())
        self._form.entries.append(self._whole)
        for entry in self._form.entries:
            entry.fields |= self._who.fields
            entry.lines |= self._who.lines
        return self._form

    def _line(self, number: int, text: str, *, indented: bool) -> None:
        bullet = _BULLET.match(text)
        words = text[bullet.end() :] if bullet else text
        field, fact = _FIELD.match(words), _FACT.match(words)
        name = field_names().get(column_key(field["label"])) if field else None
        if re.match(r"#+\s", text):
            self._heading(number, text)
        elif field and name and name != "claim":
            self._field(number, name, field["value"])
        elif fact and not self._claim and (not fact["bare"] or field):
            fields = {"claim": fact["claim"] or fact["bare"] or "", "verdict": fact["value"]}
            self._form.entries.append(entry := FormEntry(number, fields))
            self._open = entry, "verdict"
        elif self._open and (indented or not (bullet and field)):
            entry, continued = self._open
            entry.fields[continued] = f"{entry.fields[continued]} {words.lstrip('> ')}".strip()
        elif not (is_blank(words) or self._is_guide(text)):
            self._form.problems.append(
                (number, f'"{words[:70]}" is no field of the form. Keep the labels as they were.')
            )
            self._open = None

    def _heading(self, number: int, text: str) -> None:
        self._claim = self._open = None
        if found := re.search(r"#(\d+)", unicodedata.normalize("NFKC", text)):
            self._claim = FormEntry(number, {"claim": found[1]})
            self._form.entries.append(self._claim)

    def _field(self, number: int, name: str, value: str) -> None:
        entry = self._claim
        if name in EDITS:
            # Each such line is an entry, so that it can be repeated.
            entry = FormEntry(number, {"claim": entry.fields["claim"]} if entry else {})
            self._form.entries.append(entry)
        elif name in ("run", "reviewer"):
            entry = self._who
        elif name == "comment" and entry:
            name = "note"
        elif name in WHOLE_REPORT:
            entry = self._whole
            entry.line = entry.line or number
        self._open = None
        if entry is None:
            self._form.problems.append((number, f"this {name} is under no claim's heading."))
        elif name in entry.fields and name in ("score", "verdict", "fit"):
            # Its own heading may have been deleted, so what follows belongs to no known claim.
            self._form.problems.append((number, f"a second {name} under one heading. Keep one."))
            self._claim = None
        else:
            entry.fields[name] = f"{entry.fields.get(name, '')} {value}".strip()
            entry.lines[name] = number
            self._open = entry, name

    def _is_guide(self, text: str) -> bool:
        """Editors may wrap its lines anew."""
        words = column_key(text.replace("moatcheck feedback import report.md", ""))
        guides = _phrases("form.how", "form.guide", "form.facts_guide", "form.edits_guide")
        return any(words in guide for guide in (*guides, "moatcheck_feedback_import_report_md"))
