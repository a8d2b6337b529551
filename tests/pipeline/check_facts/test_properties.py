"""A true sentence made from a random filed fact is verified, and no changed one ever is."""

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from random import Random

import pytest

from moatcheck.kb.filings.parse import parse_filing

from .checking import check_note, describe
from .invented import SEGMENTS, filing, income, statement, years

REVENUE = ("revenue", "売上高")
METRICS = {
    "Revenues": REVENUE,
    "RevenueFromContractWithCustomerExcludingAssessedTax": REVENUE,
    "GrossProfit": ("gross profit", "売上総利益"),
    "ResearchAndDevelopmentExpense": ("R&D expense", "研究開発費"),
    "OperatingIncomeLoss": ("operating income", "営業利益"),
    "NetIncomeLoss": ("net income", "純利益"),
    "NetCashProvidedByUsedInOperatingActivities": ("operating cash flow", "営業キャッシュフロー"),
    "PaymentsToAcquirePropertyPlantAndEquipment": ("capex", "設備投資"),
}
ENGLISH = (
    "{subject} was {amount} in fiscal {year}.",
    "In FY{year}, {subject} came to {amount}.",
    "- FY{year} {subject}: {amount}",
    "The company reported {subject} of {amount} for the year ended {end:%B} {end.day}, {end.year}.",
)
JAPANESE = ("{year}年度の{subject}は{amount}。", "{subject}は{year}年度に{amount}となった。")


@dataclass(frozen=True)
class Filed:
    metric: tuple[str, str]
    segment: str
    year: int
    end: date
    millions: Decimal


def notation(millions, style):
    """Each has at least three digits, for a figure of 100 million or more."""
    whole = int(millions)
    return {
        "million": f"${whole:,} million",
        "m": f"${whole:,}m",
        "billion": f"${millions / 1000:,.{2 if whole >= 1000 else 3}f} billion",
        "百万": f"{whole:,}百万ドル",
        "億": f"{millions / 100:,.2f}億ドル",
    }[style]


def sentence(fact, template, style):
    if template in ENGLISH:
        subject = f"{fact.segment} {fact.metric[0]}".strip()
    else:
        subject = f"{fact.segment}の{fact.metric[1]}".removeprefix("の")
    amount = notation(fact.millions, style)
    text = template.format(subject=subject, amount=amount, year=fact.year, end=fact.end)
    return text[0].upper() + text[1:]


def changes(fact, facts, random):
    """The fact with one thing changed, where that leaves it at least 2% from the truth."""
    digits = list(str(int(fact.millions)))
    place = random.randrange(2)
    digits[place] = random.choice([d for d in "123456789" if d != digits[place]])
    yield replace(fact, millions=Decimal("".join(digits)))
    yield replace(fact, millions=fact.millions * random.choice([10, 1000]))
    yield replace(fact, millions=fact.millions / 10) if fact.millions >= 1000 else fact
    alike = [other for other in facts if other.metric == fact.metric and other != fact]
    other_years = [other for other in alike if other.segment == fact.segment]
    other_segments = [other for other in alike if other.year == fact.year]
    for others in filter(None, (other_years, other_segments)):
        yield replace(random.choice(others), millions=fact.millions)


def is_false(claim, facts):
    same = (f for f in facts if replace(f, millions=claim.millions) == claim)
    return all(abs(f.millions - claim.millions) > f.millions / 50 for f in same)


def tagged_facts(filed):
    """Positive yearly figures of the company or of one segment, as its own tags give them."""
    found = {}
    for figure in filed.figures:
        metric = METRICS.get(figure.concept.removeprefix("us-gaap:"))
        axes = dict(figure.dimensions)
        member = axes.pop("us-gaap:StatementBusinessSegmentsAxis", "").partition(":")[2]
        segment = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(Segment)?Member$", "", member))
        is_yearly = figure.period and figure.period.months == 12
        # A longer member is a bookkeeping subtotal, which no analyst would name.
        is_plain = not axes and segment.count(" ") < 3
        if metric and is_yearly and is_plain and figure.step <= 10**6 and figure.value >= 10**8:
            end, millions = figure.period.end, figure.value / 10**6
            year = filed.calendar.nearest(end).year
            found[metric, segment, year] = Filed(metric, segment, year, end, millions)
    return list(found.values())


def wrong_verdicts(filed, facts, random, count):
    """True sentences that were not verified, and changed ones that were."""
    missed, passed = [], []
    for fact in random.sample(facts, count):
        japanese = random.random() < 0.35
        template = random.choice(JAPANESE if japanese else ENGLISH)
        style = random.choice(["百万", "億"] if japanese else ["million", "m", "billion"])
        for claim in (fact, *(c for c in changes(fact, facts, random) if is_false(c, facts))):
            text = sentence(claim, template, style)
            (checked,) = check_note(text, filed)
            if (checked.verification_status == "verified") != (claim is fact):
                (missed if claim is fact else passed).append(f"{text} {describe(checked)}")
    return missed, passed


def invent(random, tagged):
    """A 10-K with random figures, and the facts that were put into it."""
    numbers, facts = (2024, 2023, 2022), []
    thousands = random.random() < 0.5
    numbers = numbers[:: random.choice([1, -1])]

    def draw(low, high):
        return [random.randint(low, high) for _ in numbers]

    def row(label, concept, values, segment=""):
        for year, value in zip(numbers, values, strict=True):
            facts.append(Filed(METRICS[concept], segment, year, date(year, 12, 31), Decimal(value)))
        return "|".join([label, *(f"{value * (1000 if thousands else 1):,}" for value in values)])

    def by_segment(label, concept, low, high):
        parts = {segment: draw(low, high) for segment in SEGMENTS}
        rows = [row(segment, concept, values, segment) for segment, values in parts.items()]
        return "\n".join([f"{label}:", *rows]), [*map(sum, zip(*parts.values(), strict=True))]

    sales, revenue = by_segment("Revenue", "Revenues", 4000, 30000)
    profits, profit = by_segment("Operating income", "OperatingIncomeLoss", 400, 1900)
    rows = [
        row("Revenue", "Revenues", revenue),
        row("Gross profit", "GrossProfit", draw(7000, 11000)),
        row("Research and development", "ResearchAndDevelopmentExpense", draw(100, 999)),
        row("Operating income", "OperatingIncomeLoss", profit),
        row("Net income", "NetIncomeLoss", draw(300, 1100)),
    ]
    caption, scale = ("(In thousands)", 3) if thousands else ("(In millions)", 6)
    columns, options = years(*numbers), {"caption": caption, "scale": scale, "tagged": tagged}
    filed = filing(
        income(columns, "\n".join(rows), **options),
        statement("Segment Information", columns, f"{sales}\n{profits}", **options),
    )
    return filed, facts


@pytest.mark.parametrize("tagged", [True, False])
@pytest.mark.parametrize("seed", range(2))
def test_on_invented_filings(seed, tagged):
    random = Random(seed)
    missed, passed = wrong_verdicts(*invent(random, tagged), random, 10)
    assert not passed, passed
    assert not missed, missed


@pytest.mark.shared_data
@pytest.mark.parametrize("name", ["AAPL-10K", "HD-10K-2025"])
def test_on_real_filings(shared, name):
    (path,) = (shared / "data" / "filings").glob(f"{name}*")
    filed = parse_filing(path.name, path.read_bytes())
    missed, passed = wrong_verdicts(filed, tagged_facts(filed), Random(name), 8)
    assert not passed, passed
    assert not missed, missed
