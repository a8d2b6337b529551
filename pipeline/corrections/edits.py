"""The reviewer's edits to the thesis, made on node 1's claims so that the result is scored."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.rulebook import FeedbackExample, Rulebook
from moatcheck.pipeline.corrections.identity import (
    citation,
    identity,
    normalised,
    places_of,
)
from moatcheck.pipeline.extract.theses.model import FoundAdvantage, FoundEvent
from moatcheck.pipeline.extract.thesis_shapes import advantage_fields
from moatcheck.pipeline.sources import source_of
from moatcheck.pipeline.wording import wording_of
from moatcheck.reading.document import Document, Sentence
from moatcheck.reading.sentences import plain, sentences
from moatcheck.schemas.claims import ExtractedAdvantage, ExtractedFact, ExtractedLink
from moatcheck.schemas.stages import ExtractedClaims
from moatcheck.schemas.thesis import Event, SetAside, ThesisEdit

# A sentence of the next draft that is this much like the old one is the same, reworded.
REWORDED = 0.85
# A warning may cut its quotation short, but keeps this many characters.
QUOTED = 40
# A claim must be there before it is merged, and a name goes to what is left.
_ORDER = ("add", "merge", "strike", "rename")

Argued = ExtractedAdvantage | ExtractedLink


def with_edited_thesis(
    claims: ExtractedClaims, report: Document, filings: CompanyKnowledge, rulebook: Rulebook
) -> ExtractedClaims:
    """Claims keep their numbers, and an added one takes the next."""
    latest = {identity(e): e for e in rulebook.feedback if e.edit and e.ticker == claims.ticker}
    if not latest:
        return claims
    thesis = _Thesis(claims, report, filings)
    for edit in sorted(latest.values(), key=lambda edit: _ORDER.index(str(edit.edit))):
        thesis.apply(edit)
    return thesis.edited()


def _nearest(quote: str, among: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(normalised(quote), among, 1, REWORDED)), None)


class _Thesis:
    def __init__(
        self, claims: ExtractedClaims, report: Document, filings: CompanyKnowledge
    ) -> None:
        self._filings = filings
        self._claims, self._report, self._say = claims, report, wording_of(claims)
        self._facts = [claim for claim in claims.claims if isinstance(claim, ExtractedFact)]
        self._argued = {c.id: c for c in claims.claims if not isinstance(c, ExtractedFact)}
        # As they were before any merging, which is how an edit knows them.
        self._found = dict(self._argued)
        self._merged: dict[int, int] = {}
        self._aside = list(claims.set_aside)
        self._warnings = list(claims.thesis_warnings)
        self._edits: list[ThesisEdit] = []

    @cached_property
    def _sentences(self) -> dict[str, Sentence]:
        return {normalised(each.text): each for each in reversed(sentences(self._report))}

    def apply(self, edit: FeedbackExample) -> None:
        cited = citation(edit, self._say)
        if edit.edit == "add":
            number = self._add(edit)
        elif edit.edit == "merge":
            number = self._merge(edit, cited)
        elif (number := self._find(edit.claim_type, edit.quote, *edit.mentions)) is None:
            # What is no longer a claim needs neither striking nor a name.
            return
        elif edit.edit == "strike" and number in self._argued:
            self._set_aside(number, self._say("edit.struck", cited=cited))
        if edit.name and number in self._argued:
            self._rename(number, edit.name)
        key = "edit.lapsed" if number is None else f"edit.{edit.edit}"
        said = self._say(key, cited=cited, id=number)
        self._edits.append(ThesisEdit(applied=number is not None, reasoning=said))

    def _find(self, claim_type: str, *quotes: str) -> int | None:
        """By its own sentence if that is still there, or else by any other that argued it."""
        kin = [claim for claim in self._found.values() if claim.claim_type == claim_type]
        places = {normalised(quote): claim.id for claim in kin for quote in places_of(claim)[1:]}
        places |= {normalised(places_of(claim)[0]): claim.id for claim in kin}
        return next((places[near] for q in quotes if (near := _nearest(q, places))), None)

    def _revise(self, number: int, **changes: object) -> None:
        self._argued[number] = self._argued[number].model_copy(update=changes)

    def _rename(self, number: int, name: str) -> None:
        old = self._argued[number].descriptive_label
        self._revise(number, descriptive_label=name)
        for marks in ("“{}”", "「{}」"):
            self._warnings = [
                w.replace(marks.format(old), marks.format(name)) for w in self._warnings
            ]

    def _add(self, edit: FeedbackExample) -> int | None:
        if edit.claim_type != "competitive_advantage":
            # It takes the place of the edit that struck the link.
            return self._find(edit.claim_type, edit.quote)
        if not (near := _nearest(edit.quote, self._sentences)):
            return None
        source = source_of(self._sentences[near])
        for claim in list(self._argued.values()):
            if isinstance(claim, ExtractedAdvantage):
                if normalised(places_of(claim)[0]) == near:
                    return claim.id
                # A sentence that was taken for a mention of another advantage leaves it.
                self._revise(claim.id, mentions=[m for m in claim.mentions if m != source])
        labels = [aside.label for aside in self._aside if normalised(aside.source.quote) == near]
        self._aside = [aside for aside in self._aside if normalised(aside.source.quote) != near]
        number = max((0, *self._found, *(fact.id for fact in self._facts))) + 1
        label = edit.name or next(iter(labels), None)
        first = (FoundEvent("first_argued", 0),) if source.section_date else ()
        found = FoundAdvantage(sentence=0, label=label or "", support=(0,), history=first)
        self._argued[number] = self._found[number] = ExtractedAdvantage(
            id=number,
            claim_type="competitive_advantage",
            claim=plain(source.quote),
            descriptive_label=label,
            source=source,
            supported_by_facts=[fact.id for fact in self._facts if fact.source == source],
            **advantage_fields([found], [self._sentences[near]], self._filings)[0],
        )
        return number

    def _merge(self, edit: FeedbackExample, cited: str) -> int | None:
        into = self._find(edit.claim_type, *edit.into)
        while into in self._merged:
            into = self._merged[into]
        if into is None:
            return None
        number = self._find(edit.claim_type, edit.quote, *edit.mentions) or self._add(edit)
        part, whole = self._argued.get(number or 0), self._argued[into]
        if not (isinstance(part, ExtractedAdvantage) and isinstance(whole, ExtractedAdvantage)):
            return None
        if part is not whole:
            both = whole, part
            mentions = {s for each in both for s in (each.source, *each.mentions) if s}
            self._revise(
                into,
                mentions=sorted(mentions, key=lambda source: source.offset or 0),
                evidence_from_report=" ".join(c.evidence_from_report or c.claim for c in both),
                supported_by_facts=sorted({*whole.supported_by_facts, *part.supported_by_facts}),
                history=_one_history([*part.history, *whole.history]),
            )
            self._merged[part.id] = into
            self._set_aside(part.id, self._say("edit.merged", cited=cited), links_to=into)
        return into

    def _set_aside(self, number: int, reason: str, links_to: int | None = None) -> None:
        claim = self._argued.pop(number)
        if isinstance(claim, ExtractedAdvantage):
            # What is no advantage of its own cannot have been added late, or given up.
            quotes = (*places_of(claim), *(event.source.quote for event in claim.history))
            starts = [normalised(plain(quote))[:QUOTED] for quote in quotes]
            self._warnings = [
                w for w in self._warnings if not any(s in normalised(w) for s in starts)
            ]
        if claim.source:
            label = claim.descriptive_label
            self._aside.append(
                SetAside(source=claim.source, reason=reason, kind="struck", label=label)
            )
        for link in list(self._argued.values()):
            if isinstance(link, ExtractedLink) and link.source_advantage == number:
                self._revise(link.id, source_advantage=links_to)

    def edited(self) -> ExtractedClaims:
        argued = list(self._argued.values())
        links = [claim for claim in argued if isinstance(claim, ExtractedLink)]
        for claim in argued:
            if isinstance(claim, ExtractedAdvantage):
                own = [link.id for link in links if link.source_advantage == claim.id]
                self._revise(claim.id, cagr_connections=own)
        facts = [
            fact.model_copy(
                update={
                    "affected_claims": [c.id for c in argued if fact.id in c.supported_by_facts]
                }
            )
            for fact in self._facts
        ]
        every: list[Argued | ExtractedFact] = [*self._argued.values(), *facts]
        return self._claims.model_copy(
            update={
                "claims": sorted(every, key=lambda claim: claim.id),
                "set_aside": self._aside,
                "thesis_warnings": self._warnings,
                "thesis_edits": self._edits,
            }
        )


def _one_history(events: Sequence[Event]) -> list[Event]:
    """One event for each date, of which only the earliest is the first argument."""
    by_date = {str(event.date or ""): event for event in events}
    return [
        event.model_copy(update={"kind": "reaffirmed"})
        if at and event.kind == "first_argued"
        else event
        for at, (_, event) in enumerate(sorted(by_date.items()))
    ]
