"""How many claims about long-past years get the right verdict from company facts alone.

    python benchmarks/history_claims.py TICKER FACTS.json [--misses]

The claims are made from the JSON by this script, which shares no code with the product, and are
written from templates. A third are made 12 to 40% wrong. Each language is one note, checked by the
command.
"""

import argparse
import json
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from processes import MOATCHECK, run

# English, Japanese, and the tags that filers have used for it, the broadest first.
METRICS = {
    "revenue": (
        "revenue",
        "売上高",
        "Revenues RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet Revenue",
    ),
    "gross": ("gross profit", "売上総利益", "GrossProfit"),
    "operating": ("operating income", "営業利益", "OperatingIncomeLoss"),
    "net": ("net income", "純利益", "NetIncomeLoss ProfitLoss"),
    "research": ("R&D expense", "研究開発費", "ResearchAndDevelopmentExpense"),
    "eps": ("diluted EPS", "希薄化後EPS", "EarningsPerShareDiluted DilutedEarningsLossPerShare"),
    "cash flow": (
        "operating cash flow",
        "営業キャッシュフロー",
        "NetCashProvidedByUsedInOperatingActivities CashFlowsFromUsedInOperatingActivities "
        "NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
    ),
    "capex": ("capex", "設備投資", "PaymentsToAcquirePropertyPlantAndEquipment"),
    "assets": ("total assets", "総資産", "Assets"),
    "cash": (
        "cash and cash equivalents",
        "現金及び現金同等物",
        "CashAndCashEquivalentsAtCarryingValue CashAndCashEquivalents",
    ),
}
INCOME = ("revenue", "gross", "operating", "net", "research")
MARGINS = {
    "gross": ("gross margin", "粗利率"),
    "operating": ("operating margin", "営業利益率"),
    "net": ("net margin", "純利益率"),
}
TEMPLATES = {
    ("level", "en"): (
        "{Metric} was {figure} in {period}.",
        "In {period}, {metric} came to {figure}.",
        "Back in {period} the company reported {metric} of {figure}.",
    ),
    ("level", "ja"): ("{period}の{metric}は{figure}だった。", "{period}は{metric}{figure}。"),
    ("balance", "en"): ("{Metric} stood at {figure} at the end of {period}.",),
    ("balance", "ja"): ("{period}末の{metric}は{figure}だった。",),
    ("up", "en"): ("{Metric} grew {figure} year over year in {period}.",),
    ("up", "ja"): (
        "{period}の{metric}は前年比{figure}増だった。",
        "{period}の{metric}は+{figure} YoY。",
    ),
    ("down", "en"): ("{Metric} fell {figure} year over year in {period}.",),
    ("down", "ja"): ("{period}の{metric}は前年比{figure}減だった。",),
}
# Years so recent that the latest reports would cover them.
RECENT_YEARS = 2

Key = tuple[str, int, int, int]
"""A metric, and the fiscal year, last quarter and number of quarters of a period."""


class Truth(NamedTuple):
    kind: str
    shape: str
    names: tuple[str, ...]
    period: tuple[int, int]
    """The quarter is 0 for a year."""
    unit: str
    value: float
    versions: list[float]
    """Every value that some filing supports."""


class Facts:
    def __init__(self, data: dict[str, Any]) -> None:
        tagged = {tag: c["units"] for each in data["facts"].values() for tag, c in each.items()}
        rows = [
            (metric, fact)
            for metric, (_, _, tags) in METRICS.items()
            for tag in reversed(tags.split())
            for unit in ("USD", "USD/shares")
            for fact in tagged.get(tag, {}).get(unit, [])
        ]
        annual = [f for m, f in rows if m == "revenue" and f["form"] in ("10-K", "20-F")]
        newest = max(annual, key=lambda fact: (fact["filed"], fact["end"]))
        self.year, year_end = newest["fy"], date.fromisoformat(newest["end"])
        self.filed: defaultdict[Key, dict[tuple[str, str], float]] = defaultdict(dict)
        for metric, fact in rows:
            end = date.fromisoformat(fact["end"])
            ordinal = self.year * 4 + 3 + round((end - year_end).days / 91.31)
            length = round((end - date.fromisoformat(fact.get("start", fact["end"]))).days / 91.31)
            key = (metric, ordinal // 4, ordinal % 4 + 1, length)
            self.filed[key][fact["filed"], fact["accn"]] = fact["val"]

    def values(self, *key: Any) -> list[float]:
        """Oldest first."""
        return [value for _, value in sorted(self.filed.get(key, {}).items())]

    def pairs(self, one: Key, other: Key) -> list[tuple[float, float]]:
        """Both from one accession."""
        first, second = self.filed.get(one, {}), self.filed.get(other, {})
        return [(first[at], second[at]) for at in sorted(first) if at in second]


def truths(facts: Facts) -> Iterator[Truth]:
    for year in range(2008, facts.year - RECENT_YEARS + 1):
        for quarter in range(5):
            for metric in METRICS:
                yield from _levels(facts, metric, year, quarter)
            yield from _ratios(facts, year, quarter)


def _levels(facts: Facts, metric: str, year: int, quarter: int) -> Iterator[Truth]:
    def truth(kind: str, value: float, versions: list[float]) -> Truth:
        shape, unit = "balance" if kind == "balance" else "level", "eps" * (metric == "eps")
        return Truth(kind, shape, METRICS[metric][:2], (year, quarter), unit, value, versions)

    if metric in ("assets", "cash"):
        if values := facts.values(metric, year, quarter or 4, 0):
            yield truth("balance", values[0], values)
        return
    values = facts.values(metric, year, quarter or 4, 1 if quarter else 4)
    if metric == "eps":
        if values:
            yield truth("EPS as first filed", values[0], values)
        if values and values[-1] != values[0]:
            yield truth("EPS as recast", values[-1], values)
        return
    whole, part = (facts.values(metric, year, n, n) for n in (quarter, quarter - 1))
    differences = [a - b for a in whole for b in part]
    if found := values + differences:
        kind = "year" if not quarter else "Q4" if quarter == 4 else "quarter"
        yield truth(kind if metric in INCOME else f"cash flow, {kind}", found[0], found)


def _ratios(facts: Facts, year: int, quarter: int) -> Iterator[Truth]:
    slot, period = (quarter or 4, 1 if quarter else 4), (year, quarter)
    for metric in (*INCOME, "eps"):
        pairs = facts.pairs((metric, year, *slot), (metric, year - 1, *slot))
        if rates := [100 * (now / then - 1) for now, then in pairs if min(now, then) > 0]:
            is_split = pairs[0][1] != facts.values(metric, year - 1, *slot)[0]
            kind = "growth" if metric != "eps" else "EPS growth" + ", recast base" * is_split
            shape, sizes = "up" if rates[0] > 0 else "down", list(map(abs, rates))
            yield Truth(kind, shape, METRICS[metric][:2], period, "%", sizes[0], sizes)
    for metric, names in MARGINS.items():
        pairs = facts.pairs((metric, year, *slot), ("revenue", year, *slot))
        if margins := [100 * part / whole for part, whole in pairs]:
            yield Truth("margin", "level", names, period, "%", margins[0], margins)


def figure(value: float, unit: str, language: str, dice: random.Random) -> str:
    if unit == "%":
        return f"{value:.{dice.choice((0, 1)) if value >= 10 else 1}f}%"
    if unit == "eps":
        return f"${value:.2f}" if language == "en" else f"{value:.2f}ドル"
    if language == "en":
        if value >= 1e9 and dice.random() < 0.6:
            return f"${value / 1e9:.{1 if value >= 1e10 else 2}f} billion"
        return f"${value / 1e6:,.{0 if value >= 1e8 else 1}f} million"
    if value >= 1e9 and dice.random() < 0.6:
        return f"{value / 1e8:,.{0 if value >= 1e10 else 1}f}億ドル"
    return f"{value / 1e6:,.{0 if value >= 1e8 else 1}f}百万ドル"


def sentence(truth: Truth, value: float, language: str, dice: random.Random) -> str:
    year, quarter = truth.period
    periods = {
        ("en", False): (f"fiscal {year}", f"FY{year}", f"FY{year % 100:02}"),
        ("en", True): (f"Q{quarter} FY{year}", f"{quarter}Q{year % 100:02}"),
        ("ja", False): (f"FY{year}", f"FY{year % 100:02}"),
        ("ja", True): (f"FY{year}第{quarter}四半期", f"{quarter}Q{year % 100:02}"),
    }[language, bool(quarter)]
    metric = truth.names[language == "ja"]
    typed = figure(abs(value), truth.unit, language, dice)
    return dice.choice(TEMPLATES[truth.shape, language]).format(
        metric=metric,
        Metric=metric[0].upper() + metric[1:],
        period=dice.choice(periods),
        figure=typed if value >= 0 else ("-" if language == "en" else "▲") + typed,
    )


def claims(facts: Facts, language: str, each: int, seed: int) -> dict[str, tuple[str, str]]:
    """By sentence: its kind and its right verdict."""
    dice, kinds, made = random.Random(f"{seed}{language}"), defaultdict(list), {}
    for truth in truths(facts):
        if abs(truth.value) >= {"%": 2, "eps": 0.2, "": 1e6}[truth.unit]:
            kinds[truth.kind].append(truth)
    for kind, found in kinds.items():
        for n, truth in enumerate(dice.sample(found, min(each, len(found)))):
            value, verdict = truth.value, "verified"
            wrong = value * (1 + dice.choice((-1, 1)) * dice.uniform(0.12, 0.4))
            if n % 3 == 2 and all(abs(wrong - true) > 0.1 * abs(true) for true in truth.versions):
                value, verdict = wrong, "contradicted"
            made[sentence(truth, value, language, dice)] = (kind, verdict)
    return dict(dice.sample(list(made.items()), len(made)))


def check(note: str, ticker: str, facts: Path) -> dict[str, dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "note.md").write_text(note, encoding="utf-8")
        command = [*MOATCHECK, "check", Path(folder, "note.md"), "-t", ticker, "--out", folder]
        run([*command, "--filing", facts])
        claims = json.loads(Path(folder, "claims.json").read_bytes())["claims"]
    return {c["source"]["quote"]: c for c in claims if c.get("stated")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ticker")
    parser.add_argument("facts", type=Path)
    parser.add_argument("--each", type=int, default=12, help="claims of each kind and language")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    facts = Facts(json.loads(args.facts.read_bytes()))
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for language in ("en", "ja"):
        made = claims(facts, language, args.each, args.seed)
        note = "\n\n".join([f"# {args.ticker}", *made])
        checked = check(note, args.ticker, args.facts)
        for text, (kind, right) in made.items():
            fact = checked.get(text, {})
            status = fact.get("verification_status", "unverifiable")
            wrong = {"verified": "passed", "contradicted": "accused"}.get(status, "undecided")
            outcome = "right" if status == right else wrong
            for group in (kind, right, language, "all"):
                counts[group].update(("claims", outcome))
            if args.misses and outcome != "right":
                read = [fact.get("reading", {}).get(key) for key in ("metric", "period")]
                why = [
                    fact.get(key) for key in ("unverifiable_reason", "decided_by", "filed_value")
                ]
                print(f"{outcome} [{kind}; should be {right}] {text} {read} {why}")
    for group, count in sorted(counts.items(), key=lambda item: item[1]["claims"]):
        share = 100 * count["right"] / count["claims"]
        misses = "  ".join(f"{name} {count[name]}" for name in ("accused", "passed", "undecided"))
        print(f"{group:<26}{count['claims']:>4} claims {share:5.1f}% right  {misses}")


if __name__ == "__main__":
    main()
