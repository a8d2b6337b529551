"""Node 3, first request: which figures the model sees, and what it says that each one means."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from datetime import date

from moatcheck.kb.figures.slots import as_slot, period_name
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.advised import Meaning
from moatcheck.pipeline.check_facts.agreement import Typed
from moatcheck.pipeline.check_facts.checker import frame_of
from moatcheck.pipeline.model_engine.grounding import grounded
from moatcheck.pipeline.model_engine.interview import Task
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import ProposedFrame, ProposedFrames
from moatcheck.reading.document import Sentence
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Part

MOST_AT_ONCE = 80
# In sentences: how far back a period, a segment or a basis may have been set.
REACH = 40
# A confirmation is weak below this probability, or if it has no more digits than chance gets right.
FIRM, FEW_DIGITS = 0.95, 1
# A report is written at least this many days after the quarter that it reviews.
REPORTING_DAYS = 10
# Where the author states this part of the reading, the reason stands.
_RESTS_ON: dict[str, Part] = {
    "forecast": "outlook",
    "other_company": "company",
    "period_not_covered": "period",
}
_YEAR = re.compile(r"FY ?(\d{4})")


def is_open(fact: Fact, table: FactTable) -> bool:
    """Every accusation and weak confirmation, and what else a loaded filing might settle."""
    frame, source, reason = frame_of(fact), fact.source, fact.unverifiable_reason
    if not (source and fact.reading and frame.periods) or gives_orders(source.quote):
        return False
    if fact.verification_status == "contradicted":
        return True
    if frame.value is None:
        return False
    chance = (fact.decided_by or "").removeprefix("probability ")
    is_firm = not chance[:1].isdigit() or float(chance) >= FIRM
    if fact.verification_status == "verified":
        return not is_firm or is_short(fact)
    part = _RESTS_ON.get(reason or "")
    origin = part and fact.reading.origins.get(part)
    if origin == "stated" or (reason == "forecast" and is_firm and origin != "carried"):
        return False
    slots = [as_slot(period) for period in frame.periods]
    if source.section_date:
        last = _last_quarter(source.section_date, table)
        slots += [last, Slot(last.year - (last.quarter < 4), 4, 4)]
    return any(map(table.covers, slots))


def is_short(fact: Fact) -> bool:
    return Typed.of(frame_of(fact)).digits <= FEW_DIGITS


def frames_task(
    read: Sequence[Sentence], company: str, day: date, table: FactTable
) -> Task[Fact, ProposedFrames]:
    starts = [sentence.start for sentence in read]
    year = Slot(table.calendar.year, 4, 4)
    about = {
        "company": company,
        "calendar": f"{period_name(year)} ended on {table.calendar.year_end}.",
        "newest_filed_period": [period_name(slot) for slot in table.reported[:1]],
    }

    def data(part: Sequence[Fact]) -> dict[str, object]:
        marked: dict[int, list[Fact]] = {}
        for fact in part:
            offset = (fact.source and fact.source.offset) or 0
            marked.setdefault(max(bisect_right(starts, offset) - 1, 0), []).append(fact)
        shown = {
            n
            for at in marked
            for n in range(max(at - REACH, 0), min(at + 2, len(read)))
            if read[n].section_date == read[at].section_date
        }
        text: list[str] = []
        for n in sorted(shown):
            if n - 1 not in shown or read[n].section_date != read[n - 1].section_date:
                text.append(_place(read[n], table))
            text.append(_marked(read[n], marked.get(n, ())))
        is_undated = any(frame_of(fact).undated for fact in part)
        return {**about, "written": "undated" if is_undated else str(day), "text": text}

    return Task("frames", ProposedFrames, data, MOST_AT_ONCE)


def meaning_of(proposed: ProposedFrame) -> Meaning | None:
    """None unless it is a result of the company's, with a name and a period."""
    period, base = _slot(proposed.period), _slot(proposed.base)
    # A name may hold digits, as "H100 revenue" does, but no address or order.
    name, over = (grounded(words[:100], [words[:100]]) for words in (proposed.name, proposed.over))
    if not (proposed.kind == "result" and name and period):
        return None
    base = base if base and base.ordinal < period.ordinal else None
    return Meaning(name, over or "", proposed.measure, proposed.direction, period, base)


def _slot(name: str) -> Slot | None:
    years = (int(year) for year in _YEAR.findall(name))
    slots = (Slot(y, q, length) for y in years for q in range(1, 5) for length in range(1, 5))
    wanted = name.replace(" ", "").removesuffix("end")
    return next((slot for slot in slots if period_name(slot).replace(" ", "") == wanted), None)


def _last_quarter(day: date, table: FactTable) -> Slot:
    slot = table.calendar.nearest(day, 1)
    return slot.shifted(-((day - table.calendar.end_of(slot)).days < REPORTING_DAYS))


def _place(sentence: Sentence, table: FactTable) -> str:
    place = " › ".join(sentence.headings)
    if day := sentence.section_date:
        place += f" (entry of {day}; {period_name(_last_quarter(day, table))} had ended)"
    return f"[…] {place.strip()}"


def _marked(sentence: Sentence, facts: Sequence[Fact]) -> str:
    text = sentence.text
    for fact in sorted(facts, key=lambda fact: -(fact.stated_at or 0)):
        at = fact.stated_at or 0
        text = f"{text[:at]}⟦{fact.id}⟧{text[at:]}"
    columns = f" [columns: {' | '.join(sentence.columns)}]" if facts and sentence.columns else ""
    return "# " * (sentence.kind == "heading") + text + columns
