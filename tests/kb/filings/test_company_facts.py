import gzip
import json
from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from moatcheck.errors import InputError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.parse import parse_filing
from moatcheck.reading.fiscal import Period
from moatcheck.settings import Settings


def year(end, val, report, *, fy=None, form="10-K"):
    """A year's figure, in the annual report on the year that ends in `report`."""
    last = date.fromisoformat(end)
    return {
        "start": str(date.fromordinal(last.toordinal() - 364)),
        "end": end,
        "val": val,
        "accn": f"0000000042-{report % 100}-000001",
        "fy": fy or report,
        "fp": "FY",
        "form": form,
        "filed": str(date.fromordinal(last.replace(year=report).toordinal() + 50)),
    }


def facts(taxonomy="us-gaap", **concepts):
    tagged = {tag: {"label": None, "units": units} for tag, units in concepts.items()}
    return json.dumps({"cik": 42, "entityName": "Acme", "facts": {taxonomy: tagged}}).encode()


ACME = facts(
    Revenues={
        "USD": [
            year("2018-06-30", 4_100_000_000, 2019),
            year("2018-06-30", 4_100_000_000, 2018),
            year("2017-06-30", 3_987_000_000, 2018),
            year("2019-06-30", 4_523_000_000, 2019),
        ]
    },
    EarningsPerShareDiluted={
        "USD/shares": [year("2018-06-30", 4, 2018), year("2018-06-30", 0.4, 2019)]
    },
    NetIncomeLoss={"USD": [year("2018-06-30", 411_000_000, 2018)]},
    EffectiveIncomeTaxRateContinuingOperations={"pure": [year("2019-06-30", 0.207, 2019)]},
)


def figures(filing, tag):
    return [figure for figure in filing.figures if figure.concept.endswith(f":{tag}")]


def test_a_repeated_value_is_one_figure_of_the_accession_that_first_filed_it():
    filing = parse_filing("acme.json", ACME)
    (repeated,) = [f for f in figures(filing, "Revenues") if f.period.end.year == 2018]
    assert (repeated.passage, repeated.repeated_in) == (0, (1,))
    assert (repeated.period, repeated.step) == (Period(date(2018, 6, 30), 12), 1_000_000)
    first = filing.passages[0]
    assert first.title == "10-K filed 2018-08-19, accession 0000000042-18-000001"
    assert first.url.endswith("/42/000000004218000001/0000000042-18-000001-index.htm")
    assert (filing.form, filing.cik, filing.company) == ("company facts", "0000000042", "Acme")
    assert (filing.period.end, filing.filed) == (date(2019, 6, 30), date(2019, 8, 19))


def test_a_recast_value_stands_beside_the_first():
    both = figures(parse_filing("acme.json", ACME), "EarningsPerShareDiluted")
    assert [(f.printed, f.passage, f.unit) for f in both] == [
        ("4.00", 0, "per_share"),
        ("0.40", 1, "per_share"),
    ]
    assert both[0].label == "Earnings Per Share Diluted"


def test_a_rate_is_a_percentage():
    (rate,) = figures(parse_filing("acme.json", ACME), "EffectiveIncomeTaxRateContinuingOperations")
    assert (rate.value, rate.step, rate.unit) == (Decimal("20.7"), Decimal("0.1"), "percent")


@pytest.mark.parametrize(
    ("end", "tagged", "number"),
    [("01-31", (-1, -1, -1), 2019), ("01-31", (-1, 0, 0), 2020), ("01-02", (0, 0, 0), 2019)],
)
def test_years_are_numbered_as_most_recent_reports_do(end, tagged, number):
    years = [year(f"{2018 + n}-{end}", 5, 2018 + n, fy=2018 + n + d) for n, d in enumerate(tagged)]
    assert parse_filing("a.json", facts(Revenues={"USD": years})).calendar.year == number


def test_reports_from_before_a_change_of_year_end_are_left_out():
    years = [year("2017-06-30", 5, 2017), year("2018-12-31", 6, 2018), year("2019-12-31", 7, 2019)]
    filing = parse_filing("a.json", facts(Revenues={"USD": years}))
    assert [figure.value for figure in filing.figures] == [6, 7]
    assert "moved its year end after 2017-06-30" in filing.warnings[0]


def test_ifrs_facts_keep_their_currency():
    data = facts("ifrs-full", Revenue={"EUR": [year("2019-12-31", 7, 2019, form="20-F")]})
    filing = parse_filing("a.json", data)
    assert [(f.concept, f.currency) for f in filing.figures] == [("ifrs-full:Revenue", "EUR")]
    assert filing.period == Period(date(2019, 12, 31), 12)


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(ACME),
        ACME.decode().encode("utf-16"),
        json.dumps(json.loads(ACME) | {"cik": "0000000042"}, indent=2).encode("utf-8-sig"),
    ],
    ids=["gzip", "utf-16", "indented"],
)
def test_however_it_was_saved_it_reads_the_same(data):
    assert parse_filing("a", data).figures == parse_filing("a.json", ACME).figures


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (gzip.compress(b""), "is empty"),
        (ACME[:300], "is cut off"),
        (gzip.compress(ACME)[:-9], "is cut off"),
        (ACME.replace(b'"val"', b"val"), "is damaged"),
        (b"{}", "not the SEC's company facts"),
        (b'{"cik": "42", "filings": {"recent": {}}}', "not the SEC's company facts"),
        (facts(), "holds no figures"),
        (gzip.compress(b"<html>"), "Unpack it"),
        (gzip.compress(b'{"a":' + b" " * 45_000_000, 1), "over 40 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_filing("acme.json", data)


def test_accessions_are_not_searched(tmp_path):
    knowledge = CompanyKnowledge("ACME", [parse_filing("a.json", ACME)], Settings(home=tmp_path))
    assert (knowledge.company, knowledge.chunk_count) == ("Acme", 0)
    assert knowledge.shortlist("10-K filed", 3) == []


@pytest.mark.shared_data
def test_nvidias_reports_and_its_company_facts_agree(shared):
    history = parse_filing("a.json", (shared / "data/edgar/companyfacts-NVDA.json").read_bytes())
    reports = sorted((shared / "data/filings").glob("NVDA-10*.htm"))
    assert len(reports) == 15
    compared = Counter()
    for path in reports:
        report = parse_filing(path.name, path.read_bytes())
        (accession,) = (p.id for p in history.passages if 0 <= (p.filed - report.filed).days <= 3)
        filed = {
            (f.concept, f.period): f
            for f in history.figures
            if accession in (f.passage, *f.repeated_in)
        }
        assert history.calendar.slot(report.period) == report.calendar.slot(report.period)
        tagged = [f for f in report.figures if f.concept.startswith("us-gaap") and not f.dimensions]
        # A report may give a value twice, once rounded.
        finest = {(f.concept, f.period): f for f in sorted(tagged, key=lambda f: -f.step)}
        for key, figure in finest.items():
            twin = filed.get(key)
            compared["figures"] += 1
            if twin and twin.unit == figure.unit:
                assert abs(twin.value - figure.value) <= twin.step / 2, (path.name, key)
                compared.update(found=1, same_step=twin.step == figure.step or not twin.value)
    assert compared["found"] > 0.99 * compared["figures"] > 4000, compared
    assert compared["same_step"] > 0.95 * compared["found"], compared
