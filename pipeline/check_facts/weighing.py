"""Score the readings of a report's figures: each alone, and then beside its neighbours."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.model import Model
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.words import Clues, Wording
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame, UnverifiableReason

SILENCES: tuple[UnverifiableReason, ...] = (
    "forecast",
    "other_company",
    "not_disclosed",
    "ambiguous",
)
"""The ways in which no reading is right. `ambiguous`: it is filed, and was not found."""
# Of a value that does not agree, if this is the reading, against its being something else.
LIKELIHOODS = {"close": 0.7, "conflicts": 0.3, "astray": 0.01, None: 1.0}
# In figures, on either side; and how much less each further one says.
REACH, FADE = 8, 0.8
# What a level of the right size says of its period and segment, where one that agrees says 1.
RIGHT_SIZE = 0.6


class Alternative(NamedTuple):
    """A reading as the model and its neighbours see it."""

    clues: tuple[Clues, ...]
    keys: tuple[tuple[str, Hashable], ...] = ()
    """Its line, name, period, scope, basis, metric, value and table, and what it asks of them."""
    match: str | None = None
    """As a reading's, or `astray`."""
    evidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Case:
    """One figure. Its rows are its readings, and then the `SILENCES`."""

    clues: Clues
    rows: list[Alternative]
    sentence: Hashable
    section: Hashable
    period: Hashable
    """As first read."""

    def votes_on(self, reading: Reading) -> Clues:
        """What the neighbours say of it."""
        own = (reading.subject.clues, reading.clues)
        return next((r.clues[2] for r in self.rows if r.clues[2:] and r.clues[:2] == own), {})


def case_of(
    frame: Frame,
    wording: Wording,
    readings: Sequence[Reading],
    table: FactTable,
    place: tuple[Hashable, Hashable],
) -> Case:
    rows = [
        Alternative(
            (r.subject.clues, r.clues), _keys(r), "astray" if r.is_astray else r.match, r.evidence
        )
        for r in readings
    ]
    rows += [Alternative(({f"silence_{name}": 1.0},)) for name in SILENCES]
    period = as_slot(frame.periods[0]) if frame.periods else None
    return Case(_clues(frame, wording, readings, table), rows, *place, period)


def posterior(case: Case, priors: Sequence[float]) -> list[float]:
    """Once the value is seen."""
    rows = zip(priors, case.rows, strict=True)
    odds = [prior * LIKELIHOODS.get(row.match, row.evidence) for prior, row in rows]
    total = sum(odds)
    return [each / total for each in odds]


def alone(case: Case, model: Model) -> list[float]:
    return model.probabilities(case.clues, [row.clues for row in case.rows])


def beside_neighbours(cases: Sequence[Case], priors: Sequence[Sequence[float]]) -> list[Case]:
    """When a neighbour is verified to four digits, its period and segment are this figure's too."""
    found = [_Found.of(case, each) for case, each in zip(cases, priors, strict=True)]
    whole = _Found.total(found)
    return [_beside(cases, found, whole, position) for position in range(len(cases))]


@dataclass(frozen=True, slots=True)
class _Found:
    """What one figure's value has shown, each with its probability."""

    keys: dict[tuple[str, Hashable], float]
    outcomes: Clues

    @classmethod
    def of(cls, case: Case, priors: Sequence[float]) -> "_Found":
        keys: dict[tuple[str, Hashable], float] = defaultdict(float)
        outcomes: Clues = defaultdict(float)
        astray: dict[Hashable, float] = defaultdict(float)
        for row, prior, after in zip(case.rows, priors, posterior(case, priors), strict=True):
            outcomes["filed"] += prior * bool(row.match)
            if row.match == "astray" and "period_first" in row.clues[1]:
                astray[row.keys[1][1]] += prior
            if row.match == "agrees" and after > 0.01:
                outcomes["confirmed"] += after
                for key in row.keys:
                    keys[key] += after
        is_level = "measure_level" in case.clues and "unit_percent" not in case.clues
        for row, prior in zip(case.rows, priors, strict=True):
            # A figure that leaves something out is bound to differ, and so shows nothing.
            if row.match != "conflicts" or prior <= 0.01 or "caution_part" in case.clues:
                continue
            keys["conflict", row.keys[1][1]] += (share := prior * (1 - outcomes["confirmed"]))
            if is_level:
                outcomes["right_size"] += share
                for key in row.keys[2:4]:
                    keys[key] += RIGHT_SIZE * share
        for name, prior in astray.items() if is_level else ():
            keys["astray", name] = prior * (1 - outcomes["confirmed"])
            outcomes["astray"] += keys["astray", name]
        outcomes["missed"] = outcomes.pop("filed") * (1 - outcomes["confirmed"])
        outcomes["forecast"], outcomes["other_company"] = priors[-len(SILENCES) :][:2]
        return cls(keys, outcomes)

    @classmethod
    def total(cls, found: Sequence["_Found"]) -> "_Found":
        whole = cls(defaultdict(float), defaultdict(float))
        for each in found:
            whole.outcomes["confirmed"] += each.outcomes["confirmed"]
            for key, weight in each.keys.items():
                whole.keys[key] += weight
        return whole


def _beside(cases: Sequence[Case], found: Sequence[_Found], whole: _Found, position: int) -> Case:
    case, own = cases[position], found[position]
    clues: Clues = defaultdict(float, beside=1.0)
    votes: dict[str, dict[tuple[str, Hashable], float]] = defaultdict(lambda: defaultdict(float))
    for other, side, weight in neighbours(cases, position):
        for outcome, share in found[other].outcomes.items():
            clues[f"{side}_{outcome}"] += weight * share
        between = cases[min(other, position) + 1 : max(other, position) + 1]
        if not any("opens_a_run" in each.clues for each in between):
            clues["run_confirmed"] += (confirmed := weight * found[other].outcomes["confirmed"])
            clues["run_confirmed_before"] += confirmed * (other < position or side == "sentence")
        read_alike = cases[other].period == case.period
        shown = found[other].outcomes.get("right_size", 0) * RIGHT_SIZE
        shown += found[other].outcomes["confirmed"]
        clues["read_alike_confirmed"] += weight * read_alike * shown
        for key, share in found[other].keys.items():
            votes[side][key] += weight * share
            if key[0] in ("value", "question") and cases[other].sentence == case.sentence:
                votes["whole_sentence"][key] += share
            if read_alike and key[0] == "period":
                votes["read_alike"][key] += weight * share
    others = whole.outcomes["confirmed"] - own.outcomes["confirmed"] + 2

    def of_row(row: Alternative) -> Alternative:
        said: Clues = {}
        of_its_name = ((kind, name) for _, name in row.keys[1:2] for kind in ("astray", "conflict"))
        for key in (*row.keys, *of_its_name):
            for side, tally in votes.items():
                if key in tally:
                    name = f"{side}_same_{key[0]}"
                    said[name] = max(said.get(name, 0), math.tanh(tally[key]))
            if key[0] in ("period", "basis"):
                share = (whole.keys.get(key, 0) - own.keys.get(key, 0)) / others
                said[f"report_same_{key[0]}"] = share
            elif key[0] == "value" and key in whole.keys:
                # A line that has had its figure is less likely to be meant again.
                said["report_same_value"] = math.tanh(whole.keys[key] - own.keys.get(key, 0))
        return row._replace(clues=(*row.clues, said))

    shared = case.clues | {
        clue: math.tanh(weight) for clue, weight in clues.items() if weight > 0.01
    }
    rows = list(map(of_row, case.rows))
    return Case(shared, rows, case.sentence, case.section, case.period)


def neighbours(cases: Sequence[Case], position: int) -> Iterator[tuple[int, str, float]]:
    case = cases[position]
    for other in range(max(0, position - REACH), min(len(cases), position + REACH + 1)):
        if other != position and cases[other].section == case.section:
            apart = abs(other - position)
            is_next = cases[other].sentence == case.sentence and apart < 3
            side = "sentence" if is_next else "before" if other < position else "after"
            yield other, side, FADE ** (apart - 1)


def _keys(reading: Reading) -> tuple[tuple[str, Hashable], ...]:
    name, lines = reading.subject.name, reading.subject.series.lines
    ask = reading.ask._replace(quarters_back=reading.ask.quarters_back or 4)
    places = reading.value.places if reading.value else ()
    return (
        ("line", id(lines[0])),
        ("name", name.required),
        ("period", reading.slot),
        ("scope", name.scope),
        ("basis", name.required & glossary().bases),
        *([("metric", metrics)] if (metrics := name.required & glossary().metrics) else []),
        *([("value", (reading.slot, f"{reading.value.amount:.3g}"))] if reading.value else []),
        *(("table", place) for place in sorted(places)[:1]),
        ("question", (name.required, reading.slot, ask)),
    )


def _clues(frame: Frame, wording: Wording, readings: Sequence[Reading], table: FactTable) -> Clues:
    words = glossary()
    first = as_slot(frame.periods[0]) if frame.periods else None
    size = frame.size
    measure = {"direction": "growth", "rank": "level"}.get(frame.measure, frame.measure)
    exact = [each for each in readings if "exact" in each.subject.clues]
    fitting = [each.value for each in readings if each.value and each.fits]
    is_balance = any(each.fits and "balance" in each.clues for each in readings)
    currencies = {line.currency for line in table.called({"revenue"})}
    # Speech and shorthand drop the dollar sign.
    is_money = frame.unit == "plain" and frame.scale_stated and fitting
    unit = "money" if is_money and all(value.unit == "money" for value in fitting) else frame.unit
    said = {
        "figure": True,
        "filed_as_read": fitting,
        "filed_several_ways": len({f"{abs(value.amount):.2g}" for value in fitting}) > 1,
        "foreign_currency": frame.unit == "money" and frame.currency not in {*currencies, "USD"},
        "is_company_wide": wording.all & words.company_wide,
        f"measure_{measure}": True,
        f"unit_{unit}": True,
        f"hedge_{frame.hedge}": frame.hedge,
        f"direction_{frame.direction}": frame.direction,
        "has_scope_in_hand": frame.scopes,
        f"origin_{next(iter(frame.period_origins), None)}": True,
        f"first_length_{first and first.length}": True,
        "first_covered": first and (table.covers(first) or is_balance),
        "first_documented": first and (table.is_documented(first, years_back=0) or is_balance),
        "first_is_q4": first and (first.quarter, first.length) == (4, 1) and not is_balance,
        "range": frame.high is not None,
        "in_words": frame.in_words,
        "small": frame.unit in ("money", "plain", "count") and size < 1000,
        "bare": not frame.scale_stated,
        "has_base": frame.base,
        "has_over": frame.over is not None,
        "has_parts": frame.parts,
        "has_metric": wording.metrics,
        "has_metrics": len(wording.metrics) > 1,
        "has_scope": wording.scope,
        "has_basis": wording.own & words.bases,
        "says_gaap": "gaap" in wording.all,
        "says_segment": "segment" in wording.all or "segment" in frame.sentence,
        "says_total": "total" in wording.all,
        "no_words": not wording.own,
        "is_revenue": "revenue" in wording.metrics,
        "is_per_share": "per_share" in wording.all,
        "is_adjustable": wording.metrics & words.adjustable,
        "is_loose_metric": wording.metrics & {"profit", "margin", "cash_flow"},
        "is_market": wording.metrics & {"market_share", "market_size"},
        "named_exactly": exact,
        "is_spelt_out": any("spelt_out" in each.clues for each in readings),
        "filed_exactly": any(each.value for each in exact),
        "no_reading": not any(each.value for each in readings),
        "stated_forecast": frame.forecast,
        "surely_rival": frame.surely_rival,
    }
    strays = wording.own - words.metrics - words.bases - wording.scope
    names = [*frame.cues, *(f"caution_{caution}" for caution in frame.cautions)]
    names += [f"of_{metric}" for metric in sorted(wording.metrics)]
    names += [f"has_{wording.stray(term)}" for term in strays]
    return dict.fromkeys([*names, *(name for name, is_so in said.items() if is_so)], 1.0)
