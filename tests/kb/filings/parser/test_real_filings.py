"""The real filings, and Arelle as an independent reader of their XBRL."""

from datetime import timedelta
from decimal import Decimal
from functools import cache

import pytest

from moatcheck.kb.filings.parse import parse_filing

pytestmark = pytest.mark.shared_data


@cache
def parsed(path):
    return parse_filing(path.name, path.read_bytes())


@pytest.fixture
def real(shared):
    return lambda start: next((shared / "data" / "filings").glob(f"{start}*"))


def arelle_facts(path):
    """Offline there is no taxonomy, which Arelle does not need for values and contexts."""
    from arelle import Cntlr
    from arelle.ModelInstanceObject import ModelInlineFact

    controller = Cntlr.Cntlr(logFileName="logToBuffer", disable_persistent_config=True)
    controller.webCache.workOffline = True
    model = controller.modelManager.load(str(path))
    for fact in model.modelDocument.xmlRootElement.iter("{*}nonFraction"):
        hidden = any(parent.localName == "hidden" for parent in fact.iterancestors())
        if isinstance(fact, ModelInlineFact) and not hidden and not fact.isNil:
            yield fact


@pytest.mark.parametrize("start", ["HUBS-10Q", "NVDA-10Q-2025"])
def test_every_printed_fact_agrees_with_arelle(real, start):

    theirs, spelled = set(), set()
    for fact in arelle_facts(real(start)):
        if fact.get("format", "").startswith("ixt-sec:"):
            # Arelle reads number words only with the SEC's own plug-in.
            spelled.add(fact.id)
            continue
        context = fact.context
        members = context.iter("{*}explicitMember", "{*}typedMember")
        dimensions = tuple(
            sorted((m.get("dimension"), "".join(m.itertext()).strip()) for m in members)
        )
        is_a_day = (
            context.isInstantPeriod or (context.endDatetime - context.startDatetime).days < 15
        )
        end = (context.endDatetime - timedelta(1)).date()
        theirs.add((fact.get("name"), Decimal(fact.value), end, is_a_day, dimensions))
    ours = {
        (
            figure.concept,
            figure.value / 100 if figure.unit in ("percent", "points") else figure.value,
            figure.period.end,
            figure.period.months == 0,
            figure.dimensions,
        )
        for figure in parsed(real(start)).figures
        if figure.concept and figure.anchor not in spelled
    }
    assert len(theirs) > 500
    assert ours == theirs


@pytest.mark.parametrize(
    ("start", "ticker", "form", "end", "year"),
    [
        ("HD-10K-2025", "HD", "10-K", "2025-02-02", 2024),
        ("NVDA-10Q-2025", "NVDA", "10-Q", "2025-07-27", 2026),
        ("COST-10K-FY2022", "COST", "10-K", "2022-08-28", 2022),
        ("COST-earnings", "COST", "earnings release", "2022-11-20", 2023),
        ("ULTA", "ULTA", "earnings release", "2023-01-28", 2022),
        ("BKE", "BKE", "earnings release", "2024-11-02", 2024),
    ],
)
def test_identity_and_fiscal_year(real, start, ticker, form, end, year):
    filing = parsed(real(start))
    assert (filing.tickers[0], filing.form, str(filing.period.end)) == (ticker, form, end)
    assert (filing.calendar.year, filing.warnings) == (year, ())


@pytest.mark.parametrize("start", ["IBM-10K", "WFC-10K"])
def test_statements_in_an_exhibit_are_warned_of(real, start):
    assert "exhibit" in parsed(real(start)).warnings[0]


def test_a_quarters_change_is_not_the_half_years(real):
    changes = {
        figure.period.months: figure.value
        for figure in parsed(real("UNP-10Q")).figures
        if figure.label == "Intermodal" and figure.change and "Freight revenues" in figure.groups
    }
    assert changes == {3: -3, 6: 3}


def test_last_years_margin_is_last_years(real):
    figures = parsed(real("NVDA-10Q-2025")).figures
    periods = {f.period for f in figures if f.label == "Gross margin" and f.printed == "75.1%"}
    assert [(str(period.end), period.months) for period in periods] == [("2024-07-28", 3)]


def test_a_pdfs_segment_table_has_its_years_segments_and_scale(real):
    (figure,) = [
        figure
        for figure in parsed(real("COST-10K-FY2022")).figures
        if figure.label == "Total revenue" and figure.columns == ("Canada",)
        if figure.period.end.year == 2021
    ]
    assert (figure.value, figure.period.months) == (27_298_000_000, 12)
