"""A folder of reports, each with its `NAME.gold.json`."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field

from moatcheck.errors import InputError
from moatcheck.evaluation.files import read_json
from moatcheck.reading.formats import read_bytes, read_document
from moatcheck.schemas.figures import Status

SUFFIX = ".gold.json"


class Label(BaseModel, frozen=True):
    """Words of the report. Fields that no measure needs are ignored."""

    quote: str = ""
    start: int | None = Field(default=None, ge=0)
    """Where the labelled words start in the report, if `quote` does not say."""

    @property
    def words(self) -> str:
        return self.quote

    def place_in(self, text: str) -> int | None:
        if self.start is not None:
            return self.start if self.start < len(text) else None
        if self.quote not in text or self.words not in self.quote:
            return None
        return text.index(self.quote) + self.quote.index(self.words)


class FigureLabel(Label, frozen=True):
    figure: str

    @property
    def words(self) -> str:
        return self.figure


class FactLabel(FigureLabel, frozen=True):
    status: Status
    filing_says: str | None = None
    other_company: bool = False


class AdvantageLabel(Label, frozen=True):
    score: int


class Labels(BaseModel, frozen=True):
    report: str
    ticker: str
    filings: list[str] = Field(min_length=1)
    facts: list[FactLabel] = []
    forecasts: list[FigureLabel] = []
    advantages: list[AdvantageLabel] = []
    cagr: list[Label] = []


@dataclass(frozen=True, slots=True)
class LabelledReport:
    path: Path
    text: str
    filings: list[Path]
    labels: Labels


def labelled_reports(folder: Path, filings: Path, only: str = "") -> list[LabelledReport]:
    """All are read and checked now, so that a bad label does not end a long run."""
    for path in (folder, filings):
        if not path.is_dir():
            raise InputError(f"{path}: is not a folder.")
    paths = sorted(path for path in folder.glob(f"*{SUFFIX}") if only in path.name)
    if not paths:
        raise InputError(
            f"{folder}: holds no *{SUFFIX}{f' whose name has {only!r}' if only else ''}. "
            "Give the folder of the reports and their labels."
        )
    return [_read(path, filings) for path in paths]


def _read(path: Path, filings: Path) -> LabelledReport:
    labels = read_json(path, Labels)
    for name in labels.filings:
        if not (filings / name).is_file():
            raise InputError(f"{path}: needs the filing {name}, which is not in {filings}.")
    report = path.parent / labels.report
    text = _text(report)
    for label in (*labels.facts, *labels.forecasts, *labels.advantages, *labels.cagr):
        if label.place_in(text) is None or not any(map(str.isalnum, label.words)):
            raise InputError(
                f"{path}: {report.name} does not have the labelled words {label.words!r}"
                f"{f' in {label.quote!r}' if label.quote != label.words else ''}. "
                "Copy them from the report."
            )
    return LabelledReport(report, text, [filings / name for name in labels.filings], labels)


def _text(report: Path) -> str:
    """Labels quote a text file as it is typed, and any other as it is read."""
    data = read_bytes(report)
    if report.suffix.lower() in (".md", ".txt"):
        try:
            return report.read_text("utf-8")
        except UnicodeDecodeError:
            pass
    return read_document(report.name, data).text
