"""The texts that the fit learns from, and what is known of each figure in them."""

import csv
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from pathlib import Path

from moatcheck.evaluation.files import read_json
from moatcheck.evaluation.findver.folder import half_of, read_report
from moatcheck.evaluation.reports.labels import SUFFIX, Labels
from moatcheck.evaluation.reports.pairing import Pairing
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing, is_annual
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.extract.facts import find_facts
from moatcheck.pipeline.extract.node import numbered_fact
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date, sentences
from moatcheck.schemas.claims import ExtractedFact
from moatcheck.settings import Settings

SETS = Path(__file__).parents[2] / "evaluation" / "sets"
FOLDS = 4
# Tidy reports outnumber real writing, which is the measure.
TIDY_WEIGHT = 0.6
# Management's discussion is real, and of many companies, but stiffer than speech and notes.
DISCUSSION_WEIGHT, LONGEST_DISCUSSION = 0.3, 25_000


@dataclass(frozen=True)
class LabelledText:
    ticker: str
    path: Path
    filings: tuple[Path, ...]
    labels: Labels | None
    """None for a text that is taken to be true, as a company's own is."""
    fold: int = 0

    @property
    def is_discussion(self) -> bool:
        return self.path in self.filings

    @property
    def is_tidy(self) -> bool:
        return self.path.parent.name.startswith(("tidy", "reports")) and not self.is_discussion

    @property
    def is_note(self) -> bool:
        return self.path.parent.name.endswith("notes")

    @property
    def weight(self) -> float:
        return DISCUSSION_WEIGHT if self.is_discussion else TIDY_WEIGHT if self.is_tidy else 1.0


Prepared = tuple[FactChecker, list[ExtractedFact], list[str | None]]
"""A label is a status, `forecast`, `other_company`, `unsaid`, `true`, or None if none is known."""


def texts(data: Path) -> list[LabelledText]:
    folders = [*sorted(SETS.glob("*/")), data / "reports", data / "running-notes"]
    found, held_out = {}, set()
    for manifest in ("manifest.csv", "history.csv"):
        for row in csv.DictReader((data / "calls" / manifest).read_text("utf-8").splitlines()):
            filings = tuple((data / "calls" / name).resolve() for name in row["filings"].split("|"))
            path = data / "calls" / row["report"]
            found[path] = LabelledText(row["ticker"], path, filings, None)
    for gold in (path for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))):
        labels = read_json(gold, Labels)
        held_out |= {labels.ticker} if gold.parent.name.startswith("held-out") else set()
        path = (
            data / "calls" if gold.parent.name.endswith("calls") else gold.parent
        ) / labels.report
        filings = tuple((data / "filings" / name).resolve() for name in labels.filings)
        found[path] = LabelledText(labels.ticker, path, filings, labels)
    small = (data / "findver" / "reports").iterdir()
    reports = [*(data / "filings").glob("*-10[KQ]-*.htm")]
    reports += [path for path in small if half_of(path.name) == "tuning"]
    by_name = {path.stem: path for path in reports}
    for path in (*SETS.glob("true-*/*"), *SETS.glob("unread-*/*")):
        filing = by_name[path.name.split(".")[0]]
        found[path] = LabelledText(filing.name.split("-")[0], path, (filing,), None)
    # A company's discussions repeat each other.
    for ticker, paths in groupby(sorted(reports), key=lambda path: path.name.split("-")[0]):
        for path in list(paths)[:2]:
            found[path] = LabelledText(ticker, path, (path,), None)
    counts = Counter(text.ticker for text in found.values() if text.weight == 1)
    tickers = sorted({text.ticker for text in found.values()}, key=lambda t: (-counts[t], t))
    folds = {ticker: n % FOLDS for n, ticker in enumerate(t for t in tickers if t not in held_out)}
    kept = (replace(t, fold=folds[t.ticker]) for t in found.values() if t.ticker in folds)
    return sorted(kept, key=lambda text: (text.ticker, text.filings, text.path.name))


def filing_at(path: Path) -> Filing:
    if path.parent.parent.name == "findver":
        return read_report(path).filing
    return load_filing(path.name, path.read_bytes(), Settings())


def discussion(filing: Filing) -> tuple[str, Filing]:
    """Management's discussion as a report, and its filing with only the tables of it left."""
    # Item 6 is reserved, and in plain text the heading after it often goes unnoticed.
    items = ("Item 6", "Item 7") if is_annual(filing.form) else ("Item 2",)
    prose = {p.id: p for p in filing.passages if p.item in items and not p.rows}
    lines = []
    for headings, passages in groupby(prose.values(), key=lambda passage: passage.headings[-2:]):
        lines += [f"{'#' * level} {heading}" for level, heading in enumerate(headings, start=2)]
        lines += [passage.text for passage in passages]
    rest = [replace(p, text="") if p.id in prose else p for p in filing.passages]
    text = "\n\n".join(lines)[:LONGEST_DISCUSSION] or "None."
    return text, replace(filing, id=f"{filing.id} undiscussed", passages=rest)


def written(text: LabelledText) -> tuple[str, list[Filing]]:
    filings = list(map(filing_at, text.filings))
    if text.is_discussion:
        report, rest = discussion(filings[0])
        return report, [rest]
    return text.path.read_text("utf-8"), filings


def prepared(text: LabelledText) -> Prepared:
    settings, (report, filings) = Settings(), written(text)
    document = read_document("item.md" if text.is_discussion else text.path.name, report.encode())
    said, day = sentences(document), report_date(document) or date.today()
    checker = FactChecker(CompanyKnowledge(text.ticker, filings, settings), day, "en", settings)
    found = (fact for fact in find_facts(said, checker.table, day) if fact.stated)
    facts = [numbered_fact(number, fact, said) for number, fact in enumerate(found, start=1)]
    known = {}
    if labels := text.labels:
        wanted = _wanted(labels)
        pairing = Pairing(report)
        paired = pairing.figures([*labels.facts, *labels.forecasts], facts)
        known = {fact.id: label for label, fact in zip(wanted, paired, strict=True) if fact}
    return checker, facts, [known.get(fact.id, None if labels else "true") for fact in facts]


def _wanted(labels: Labels) -> list[str]:
    """Where the labels mark other companies' figures, the rest are the company's own."""
    rest = {"unverifiable": "unsaid"} if any(each.other_company for each in labels.facts) else {}
    facts = (
        "other_company" if f.other_company else rest.get(f.status, f.status) for f in labels.facts
    )
    return [*facts, *["forecast"] * len(labels.forecasts)]
