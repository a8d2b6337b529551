"""The one function that makes a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from moatcheck.kb.figures.series import Value
from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import Typed, compare, miss
from moatcheck.pipeline.check_facts.diagnosis import Finding, diagnose
from moatcheck.pipeline.check_facts.doubts import in_doubt, may_be_older
from moatcheck.pipeline.check_facts.exact import DISTINCT, is_exact
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import SILENCES, Case
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame, Status, UnverifiableReason

# The probabilities at which each thing is said. They were set on companies left out of the fit.
TO_VERIFY, TO_CONTRADICT, TO_COST_POINTS = 0.75, 0.65, 0.7
# Before its value is seen, the words must make a reading this likely: no number verifies by itself.
LEAST_BY_WORDS = 0.005
# The least share of a line that the figure spells out.
SPELT_OUT = 0.95
# Below this, a reading is not worth diagnosing.
LEAST_TO_DIAGNOSE = 0.2
# The share of figures that writers get wrong, as in the labelled reports.
WRONG = 0.1
# How many times likelier a miss is in a wrong figure than in one that we have misread.
NEAR, PLAIN, FAR, ASTRAY = 2.0, 4.0, 1.0, 0.02
# The same for a true figure that is neither agreed nor wrong.
CLOSE = 0.7
# The same, where a slip explains the miss. Another period or line is as often our own misreading.
SLIPS = {"transposed_digits": 12.0, "wrong_scale": 12.0, "wrong_direction": 3.0}
TAKEN_FROM_ELSEWHERE = {"spelt_out": 30.0, "stated": 6.0, "in_hand": 2.0, "guessed": 0.1}
# Another basis or definition of the same line is seldom further off than this.
ADJUSTMENT = 0.1
# EDGAR has nothing from before.
FIRST_YEAR = 1993
_SURE_RIVALS = frozenset({"rival_carried", "rival_sentence", "rival_stated", "peers"})
_IS_SUBJECT = frozenset({"stranger_stated", "stranger_sentence", "rival_sentence", "rival_stated"})
_FADED = frozenset({"rival_far", "rival_old"})


@dataclass(frozen=True, slots=True)
class Weight:
    """One reading, or one way in which the filings would not say."""

    meaning: Reading | UnverifiableReason
    by_words: float
    probability: float


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    decided_by: str
    weights: Sequence[Weight] = ()
    """Likeliest first."""
    reading: Reading | None = None
    """The one that decided."""
    finding: Finding | None = None
    reason: UnverifiableReason | None = None


def decide(
    frame: Frame,
    readings: Sequence[Reading],
    case: Case,
    priors: Sequence[float],
    table: FactTable,
    is_undated: bool = False,
) -> Verdict:
    """`priors` are the probabilities of the case's rows, before the value is looked at."""
    if frame.forecast:
        return Verdict("unverifiable", "rule: forecast", reason="forecast")
    if frame.surely_rival:
        return Verdict("unverifiable", "rule: other company", reason="other_company")

    priors = _taken_at_its_word(readings, priors)
    by_words = list(zip(readings, priors, strict=False))
    conflicts = [(r, p) for r, p in by_words if r.match == "conflicts" and _may_accuse(r)]
    accused, finding = None, None
    if sum(prior for _, prior in conflicts) >= LEAST_TO_DIAGNOSE:
        accused = _most_direct(conflicts)
        finding = diagnose(accused, frame, table)
    odds = [prior * _likelihood(r, frame, accused, finding) for r, prior in by_words]
    odds += priors[len(readings) :]
    meanings: list[Reading | UnverifiableReason] = [*readings, *SILENCES]
    total = sum(odds)
    weights = list(map(Weight, meanings, priors, (each / total for each in odds)))
    weights.sort(key=lambda weight: -weight.probability)
    free = [(w.meaning, w) for w in weights if isinstance(w.meaning, Reading) and not w.meaning.bar]

    agreeing = [(r, w) for r, w in free if r.match == "agrees" and not _may_be_chance(r, frame)]
    right = sum(weight.probability for _, weight in agreeing)
    if right >= TO_VERIFY and sum(weight.by_words for _, weight in agreeing) >= LEAST_BY_WORDS:
        reading = _most_direct([(reading, weight.by_words) for reading, weight in agreeing])
        return Verdict("verified", _chance(right), weights, reading)

    wrong = sum(w.probability for r, w in free if r.match == "conflicts" and _may_accuse(r))
    caution = None
    if wrong >= TO_CONTRADICT:
        if any(is_exact(r, in_prose=True) and w.by_words >= LEAST_BY_WORDS for r, w in agreeing):
            caution = "metric"
        elif is_undated and may_be_older(frame, case, table):
            caution = "period"
        elif accused and finding:
            caution = in_doubt(frame, case, accused, finding, table)
        if accused and not caution:
            return Verdict("contradicted", _chance(wrong), weights, accused, finding)

    reason, chance = _reason(frame, weights, table)
    by_rule = f"{caution} in doubt" if caution else None
    top = weights[0].meaning
    by_rule = by_rule or (top.bar if isinstance(top, Reading) and top.match == "agrees" else None)
    by_rule = reason.replace("_", " ") if chance is None else by_rule
    decided_by = f"rule: {by_rule}" if by_rule else _chance(chance or 0)
    return Verdict("unverifiable", decided_by, weights, reason=reason)


def _taken_at_its_word(readings: Sequence[Reading], priors: Sequence[float]) -> Sequence[float]:
    """A figure whose own words give a filed line's name and period most likely means that line."""
    is_spelt = ["spelt_out" in each.signs and is_exact(each) for each in readings]
    is_spelt += [False] * len(SILENCES)
    share = sum(prior for prior, each in zip(priors, is_spelt, strict=True) if each)
    if not 0 < share < SPELT_OUT:
        return priors
    up, down = SPELT_OUT / share, (1 - SPELT_OUT) / (1 - share)
    return [prior * (up if each else down) for prior, each in zip(priors, is_spelt, strict=True)]


def _most_direct(weighed: Sequence[tuple[Reading, float]]) -> Reading:
    """Of the readings that share the likeliest value, a table's row before a sentence."""

    def is_same(one: Reading, other: Reading) -> bool:
        assert one.value and other.value
        apart = abs(abs(one.value.amount) - abs(other.value.amount))
        return one.slot == other.slot and apart <= one.value.slack + other.value.slack

    likely = sorted(weighed, key=lambda pair: -pair[1])[:8]
    best = max(likely, key=lambda pair: sum(p for r, p in likely if is_same(r, pair[0])))
    alike = [pair for pair in likely if is_same(pair[0], best[0]) and pair[1] > best[1] / 20]
    return min(alike, key=lambda pair: ("in_prose" in pair[0].signs, -pair[1]))[0]


def _may_be_chance(reading: Reading, frame: Frame) -> bool:
    """What is said of a stranger is this company's only if three digits, or the line, show it."""
    familiar = reading.subject.name.required | glossary().known
    is_explained = frame.names and familiar.issuperset(frame.names)
    is_strangers = "company" in frame.cautions and not _IS_SUBJECT.isdisjoint(frame.cues)
    return is_strangers and not is_explained and reading.evidence < DISTINCT / 2


def _may_accuse(reading: Reading) -> bool:
    """Only as the figure was read. Another measure or a farther period may explain it, no more."""
    is_as_read = not any(sign.startswith(("as_", "period_other")) for sign in reading.signs)
    return not reading.bar and (is_as_read or reading.signs.keys() >= {"as_growth", "period_first"})


def _likelihood(
    reading: Reading, frame: Frame, accused: Reading | None, finding: Finding | None
) -> float:
    """Of the value as typed if this is the reading, against its being something else."""
    if reading.value is None:
        return 1.0
    if reading.match != "conflicts":
        return reading.evidence * (1 - WRONG) if reading.match == "agrees" else CLOSE
    ratio = NEAR if miss(reading.typed, reading.value) < ADJUSTMENT else PLAIN
    if reading.is_astray:
        ratio = FAR if "spelt_out" in reading.signs else ASTRAY
    if finding and accused and reading.slot == accused.slot:
        told = SLIPS.get(finding.slip, 0.0)
        if finding.source:
            told = TAKEN_FROM_ELSEWHERE[_how_sure(frame, accused, finding)]
        # A short number finds some slip by chance.
        ratio += (told - ratio) * min(1.0, reading.evidence / 60) if told else 0
    return WRONG * ratio


def _how_sure(frame: Frame, accused: Reading, finding: Finding) -> str:
    """Of the part of the frame in which the figure is another's."""
    origin, signs = frame.period_origins[0], accused.subject.signs
    if "spelt_out" in accused.signs:
        return "spelt_out"
    if finding.slip == "wrong_segment":
        is_headed = "scope" in frame.cautions and "name_scope_in_hand_first" in signs
        return "stated" if "name_scope_said" in signs or is_headed else "guessed"
    if finding.slip == "wrong_metric":
        return "in_hand" if "name_metric_said" in signs else "guessed"
    if origin in ("stated", "heading") or {"period_carried_next", "carried_year"} <= set(
        frame.cues
    ):
        return "stated"
    return "guessed" if origin in ("unknown", "earlier", "title") else "in_hand"


def _reason(
    frame: Frame, weights: Sequence[Weight], table: FactTable
) -> tuple[UnverifiableReason, float | None]:
    """Two of the reasons cost the author points, and are given only when sure."""
    silent = {w.meaning: w.probability for w in weights if isinstance(w.meaning, str)}
    unfiled = sum(w.probability for w in weights if getattr(w.meaning, "value", True) is None)
    first = as_slot(frame.periods[0]) if frame.periods else None
    if silent["forecast"] > 0.5:
        return "forecast", silent["forecast"]
    is_named_rival = _SURE_RIVALS.intersection(frame.cues) and _FADED.isdisjoint(frame.cues)
    if "rival_near" in frame.cues and silent["other_company"] < LEAST_TO_DIAGNOSE:
        is_named_rival = False
    has_stranger = any(cue.startswith(("rival_", "stranger_h", "cue_rival")) for cue in frame.cues)
    if is_named_rival or (has_stranger and silent["other_company"] > TO_COST_POINTS):
        return "other_company", None if is_named_rival else silent["other_company"]
    absent = unfiled + silent["not_disclosed"]
    is_unread = unfiled + sum(silent.values()) > 0.5 or frame.streak > 1
    if is_unread and lacking_period(frame, table):
        return "period_not_covered", None
    is_read = frame.terms and all(map(str.isascii, frame.terms)) and not frame.cautions
    is_read = is_read and not any(getattr(w.meaning, "match", None) == "agrees" for w in weights)
    is_loaded = first and table.is_documented(first, years_back=0)
    if is_read and is_loaded and absent >= TO_COST_POINTS and not _may_be_filed(frame, table):
        return "not_disclosed", absent
    return "ambiguous", max(weight.probability for weight in weights)


def _may_be_filed(frame: Frame, table: FactTable) -> bool:
    """Whether the filings hold its very number beside one of its sentence's words."""
    typed, terms = Typed.of(frame), {*frame.terms, *frame.sentence} - glossary().light
    return any(
        compare(typed, Value(entry.value, entry.step / 2, line.unit, entry=entry)) == "agrees"
        for line in {line for line, _ in table.named(terms)}
        for entry in line.entries
        if typed.is_rate == (line.unit == "percent" or entry.kind == "growth")
    )


def lacking_period(frame: Frame, table: FactTable) -> Slot | None:
    """The period whose filing is not loaded: the figure's own, or its base."""
    is_guessed = frame.period_origins[:1] == ["unknown"] and frame.streak == 1 and table.filings
    if is_guessed or not frame.period_origins:
        return None
    first = as_slot(frame.periods[0])
    # Company facts hold neither segments nor adjusted figures.
    needs_document = frame.names or (glossary().bases - {"gaap"}).intersection(frame.terms)
    if needs_document and first.year >= FIRST_YEAR and not table.is_documented(first):
        return first
    is_move = frame.measure in ("growth", "change", "points", "direction")
    back = (frame.quarters_back or 4) * frame.streak
    base = as_slot(frame.base) if frame.base else first.shifted(-back) if is_move else first
    return next((s for s in (first, base) if s.year >= FIRST_YEAR and not table.covers(s)), None)


def _chance(probability: float) -> str:
    return f"probability {min(probability, 0.99):.2f}"
