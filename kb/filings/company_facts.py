"""The SEC's company facts: every tagged, company-wide figure that a filer has reported.

They become one filing. Each accession is a passage, and each distinct value of a concept and a
period is one figure, which points at the accession that first filed it.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from statistics import median_low
from typing import Annotated, NamedTuple

import msgspec

from moatcheck.errors import InputError
from moatcheck.kb.filings.model import (
    COMPANY_FACTS,
    FOREIGN_FORMS,
    FiledFigure,
    FiledUnit,
    Filing,
    Passage,
    is_annual,
    is_report,
)
from moatcheck.kb.filings.xbrl import PROPORTION
from moatcheck.reading.dates import months_in
from moatcheck.reading.fiscal import QUARTER_DAYS, FiscalCalendar, Period
from moatcheck.reading.formats.kinds import decode_text
from moatcheck.reading.limits import MAX_MARKUP_BYTES, MEGABYTE

_GZIP = b"\x1f\x8b"
# A byte order mark and UTF-16's zeros may come between the characters.
_JSON_OBJECT = re.compile(rb'[\s\0\xef\xbb\xbf\xfe\xff]*\{[\s\0]*(?:["}]|\Z)')
_AGAIN = "Download the company facts again."
_CURRENCY = re.compile(r"(?P<code>[A-Z]{3})(?P<per_share>/shares)?")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")
_DEPRECATED = re.compile(r"\s*\(Deprecated[^)]*\)")
_PLAUSIBLE_DAYS = (date(1900, 1, 1), date(2200, 1, 1))
# Filers mistag `fy` for years on end, so the recent reports vote on the numbering.
_VOTING_REPORTS = 9


class _Fact(msgspec.Struct, gc=False):
    end: date
    val: Decimal | None
    accn: Annotated[str, msgspec.Meta(pattern=r"^\d{10}-\d\d-\d{6}\Z")]
    form: Annotated[str, msgspec.Meta(max_length=20)]
    filed: date
    start: date | None = None
    fy: int | None = None
    """Of the filing, not of the fact."""


class _Concept(msgspec.Struct):
    units: dict[str, list[_Fact]]
    label: str | None = None


class _File(msgspec.Struct, rename={"company": "entityName"}):
    cik: (
        Annotated[int, msgspec.Meta(gt=0, lt=10**10)]
        | Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,10}\Z")]
    )
    facts: dict[str, dict[str, _Concept]]
    company: str | None = None


class _Value(NamedTuple):
    value: Decimal
    period: Period
    zeros: int | None
    """The power of ten of its last digit that is not 0. None for zero itself."""
    fact: _Fact


class _Series(NamedTuple):
    concept: str
    label: str
    unit: FiledUnit
    currency: str
    values: list[_Value]


class _Report(NamedTuple):
    filed: date
    accession: str
    form: str
    end: date
    fy: int | None


def is_company_facts(data: bytes) -> bool:
    """Whether it is meant to be: no other filing is JSON or compressed."""
    return data.startswith(_GZIP) or _JSON_OBJECT.match(data, 0, 1024) is not None


def read_company_facts(name: str, digest: str, data: bytes) -> Filing:
    file = _decode(name, data)
    series = list(_series(file))
    reports = _reports(series)
    if not reports:
        raise InputError(f"{name} holds no figures. Add the company's reports instead.")
    periodic = [r for r in reports if is_report(r.form)] or reports
    newest = max(periodic, key=lambda report: report.end)
    calendar = _calendar(periodic, series)
    warnings: tuple[str, ...] = ()
    if calendar and (moved := _last_of_another_calendar(periodic, calendar)):
        reports = [report for report in reports if report.end > moved]
        warnings = (
            f"{name}: the company moved its year end after {moved}, so the reports up to then "
            "are not used.",
        )
    return Filing(
        digest,
        name,
        COMPANY_FACTS,
        tuple(_passage(n, report, int(file.cik)) for n, report in enumerate(reports)),
        tuple(_figures(series, {report.accession: n for n, report in enumerate(reports)})),
        company=file.company or "",
        cik=f"{int(file.cik):010}",
        period=Period(newest.end, 12 if is_annual(newest.form) else 3),
        calendar=calendar,
        filed=max(report.filed for report in reports),
        warnings=warnings,
    )


def supersedes(new: Filing, old: Filing) -> bool:
    """Whether `old` is company facts, and nothing would be lost if `new` took their place."""
    return (
        new.form == old.form == COMPANY_FACTS
        and new.cik == old.cik
        and {passage.url for passage in old.passages} <= {passage.url for passage in new.passages}
        and len(old.figures) <= len(new.figures)
    )


def _decode(name: str, data: bytes) -> _File:
    if data.startswith(_GZIP):
        unpacker = zlib.decompressobj(wbits=31)
        try:
            data = unpacker.decompress(data, MAX_MARKUP_BYTES + 1)
        except zlib.error:
            raise InputError(f"{name} is damaged. {_AGAIN}") from None
        if not unpacker.eof and len(data) <= MAX_MARKUP_BYTES:
            raise InputError(f"{name} is cut off. {_AGAIN}")
        if not data.strip():
            raise InputError(f"{name} is empty. {_AGAIN}")
        if not _JSON_OBJECT.match(data, 0, 1024):
            raise InputError(f"{name} is a compressed archive, and not of JSON. Unpack it first.")
    if len(data) > MAX_MARKUP_BYTES:
        raise InputError(
            f"{name} holds over {MAX_MARKUP_BYTES // MEGABYTE} MB of JSON, which is the limit. "
            "Give the facts of one company."
        )
    try:
        return msgspec.json.decode(decode_text(name, data), type=_File)
    except (msgspec.ValidationError, RecursionError) as error:
        raise InputError(
            f"{name} holds JSON data, but not the SEC's company facts ({error}). They are at "
            "data.sec.gov/api/xbrl/companyfacts/CIK##########.json."
        ) from None
    except msgspec.DecodeError as error:
        state = "cut off" if "truncated" in str(error) else f"damaged ({error})"
        raise InputError(f"{name} is {state}. {_AGAIN}") from None


def _series(file: _File) -> Iterator[_Series]:
    for taxonomy, concepts in file.facts.items():
        for tag, concept in concepts.items():
            label = _DEPRECATED.sub("", concept.label or _WORD_START.sub(" ", tag))
            for measure, facts in concept.units.items():
                unit, currency = _unit(measure, tag)
                values = [value for fact in facts if (value := _value(fact, unit))]
                yield _Series(f"{taxonomy}:{tag}", label, unit, currency, values)


def _unit(measure: str, tag: str) -> tuple[FiledUnit, str]:
    if money := _CURRENCY.fullmatch(measure):
        return "per_share" if money["per_share"] else "money", money["code"]
    if measure.lower() in ("pure", "rate"):
        return "percent" if PROPORTION.search(tag) else "unknown", "USD"
    return "shares" if measure == "shares" else "unknown" if "/" in measure else "count", "USD"


def _value(fact: _Fact, unit: FiledUnit) -> _Value | None:
    """None for a fact without a number, or with a slip of the filer's such as the year 3015."""
    if fact.val is None or not fact.val.is_finite() or fact.val.adjusted() > 16:
        return None
    if not _PLAUSIBLE_DAYS[0] < (fact.start or fact.end) <= fact.end < _PLAUSIBLE_DAYS[1]:
        return None
    value = round(fact.val.scaleb(2) if unit == "percent" else fact.val, 8)
    months = months_in((fact.end - fact.start).days + 1) if fact.start else 0
    zeros = int(value.normalize().as_tuple().exponent) if value else None
    return _Value(value, Period(fact.end, months), zeros, fact)


def _reports(series: list[_Series]) -> list[_Report]:
    """Oldest first. A report's own date is the last that many of its figures have."""
    ends: defaultdict[str, Counter[date]] = defaultdict(Counter)
    facts: dict[str, _Fact] = {}
    for each in series:
        for value in each.values:
            fact = value.fact
            facts[fact.accn] = fact
            # The cover counts the shares on a day after the period.
            if fact.end <= fact.filed and not each.concept.startswith("dei:"):
                ends[fact.accn][fact.end] += 1
    reports = []
    for accession, counts in ends.items():
        most = max(counts.values())
        end = max(day for day, count in counts.items() if 4 * count >= most)
        fact = facts[accession]
        reports.append(_Report(fact.filed, accession, fact.form, end, fact.fy))
    return sorted(reports, key=lambda report: report[:2])


def _calendar(reports: list[_Report], series: list[_Series]) -> FiscalCalendar | None:
    year_end = max((r.end for r in reports if is_annual(r.form)), default=None) or _year_end(series)
    if year_end is None:
        return None
    # A calendar year in whole weeks can end in the first days of January.
    usual = FiscalCalendar(year_end, (year_end - timedelta(7)).year)
    votes = Counter(
        r.fy - usual.nearest(r.end).year for r in reports[::-1][:_VOTING_REPORTS] if r.fy
    )
    named_for_its_start = votes[-1] > votes[0] and (year_end - timedelta(7)).month <= 6
    return FiscalCalendar(year_end, usual.year - named_for_its_start)


def _year_end(series: list[_Series]) -> date | None:
    """Before the first annual report: the eve of the day on which the years to date begin."""
    starts = Counter(
        value.fact.start
        for each in series
        for value in each.values
        if value.fact.start and value.period.months
    )
    if not starts:
        return None
    return starts.most_common(1)[0][0] + timedelta(round(4 * QUARTER_DAYS) - 1)


def _last_of_another_calendar(reports: list[_Report], calendar: FiscalCalendar) -> date | None:
    """Today's calendar would give the wrong names to the quarters of those years."""
    years = [r for r in reports if r.form in ("10-K", *FOREIGN_FORMS)]
    slots = {r.end: calendar.slot(Period(r.end, 12)) for r in years}
    return max((end for end, slot in slots.items() if not slot or slot.quarter != 4), default=None)


def _passage(number: int, report: _Report, cik: int) -> Passage:
    title = f"{report.form} filed {report.filed}, accession {report.accession}"
    folder = f"https://www.sec.gov/Archives/edgar/data/{cik}/{report.accession.replace('-', '')}"
    url = f"{folder}/{report.accession}-index.htm"
    return Passage(number, title, title=title, filed=report.filed, url=url)


def _figures(series: list[_Series], passages: dict[str, int]) -> Iterator[FiledFigure]:
    scales = _usual_zeros(series)
    for each in series:
        filed_in: defaultdict[tuple[Period, Decimal], set[int]] = defaultdict(set)
        for value in each.values:
            if value.fact.accn in passages:
                filed_in[value.period, value.value].add(passages[value.fact.accn])
        steps = {
            passages[accession]: Decimal(1).scaleb(zeros)
            for accession, zeros in _zeros_by_accession(each, scales).items()
            if accession in passages
        }
        for (period, number), places in filed_in.items():
            first, *later = sorted(places)
            step = steps.get(first, Decimal(1))
            number = number.quantize(min(step, Decimal(1)))
            yield FiledFigure(
                number,
                step,
                each.unit,
                f"{number:,f}",
                period,
                first,
                label=each.label,
                currency=each.currency,
                concept=each.concept,
                repeated_in=tuple(later),
            )


def _usual_zeros(series: list[_Series]) -> dict[tuple[str, FiledUnit], int]:
    """Whether each accession counts in millions, thousands or cents."""
    seen = defaultdict(list)
    for each in series:
        for value in each.values:
            if value.zeros is not None:
                seen[value.fact.accn, each.unit].append(value.zeros)
    return {key: median_low(zeros) for key, zeros in seen.items()}


def _zeros_by_accession(
    series: _Series, scales: dict[tuple[str, FiledUnit], int]
) -> dict[str, int]:
    """The JSON drops XBRL's `decimals`. A row's zeros are chance, unless it always has them, as
    "$7.4 billion" in a note does."""
    least: dict[str, int] = {}
    for value in series.values:
        if value.zeros is not None:
            least[value.fact.accn] = min(value.zeros, least.get(value.fact.accn, value.zeros))
    if series.unit not in ("money", "shares"):
        most = -2 if series.unit == "per_share" else 0
        return {accession: min(zeros, most) for accession, zeros in least.items()}
    always = min(least.values(), default=0)
    return {
        accession: min(zeros, max(always, scales[accession, series.unit]))
        for accession, zeros in least.items()
    }
