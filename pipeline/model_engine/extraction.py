"""Node 1: the model adds claims to those that the local engine finds, and takes none away."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from moatcheck.kb.figures.slots import as_period
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.arithmetic import find_inconsistencies
from moatcheck.pipeline.extract.facts import FoundFact, find_facts
from moatcheck.pipeline.extract.node import linked_claims
from moatcheck.pipeline.extract.theses import FoundAdvantage, FoundLink, Theses, find_theses
from moatcheck.pipeline.extract.thesis_shapes import thesis_fields
from moatcheck.pipeline.model_engine.grounding import grounded, verbatim
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import Pointer, ProposedAdvantage, ProposedClaims
from moatcheck.reading.document import Document, Sentence
from moatcheck.reading.limits import MAX_CLAIMS, refuse_over
from moatcheck.reading.sentences import plain, sentences
from moatcheck.schemas.figures import Frame, Reading
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import ExtractedClaims
from moatcheck.settings import Settings

Found = TypeVar("Found", bound=FoundAdvantage | FoundLink)

# In tokens. Models overlook more of a longer part, however large their context.
LARGEST_PART, SMALLEST_PART = 4000, 300
# What numbering a sentence in the prompt adds to it.
TOKENS_FOR_A_NUMBER = 4
FILED_PASSAGES, LONGEST_PASSAGE = 2, 500
MOST_SHOWN_AS_FOUND = 30
MOST_PLACES_NAMED = 5
LONGEST_LABEL = 80


def extract_claims(
    interview: Interview, report: Document, filings: CompanyKnowledge, run: Run, settings: Settings
) -> ExtractedClaims:
    read, table = sentences(report), fact_table(filings.ticker, filings.filings)
    facts = find_facts(read, table, run.as_of)
    refuse_over(MAX_CLAIMS, len(facts), report.name, "claims")
    past = {f.sentence for f in facts if not (f.reading.question and f.reading.question.forecast)}
    local = find_theses(read, past, settings, run.language, (filings.ticker, filings.company))

    found = _Findings(read, local)
    replies = _ask(interview, read, local, filings)
    for part, reply in replies:
        found.add_advantages(reply, part)
    for part, reply in replies:
        found.add_links(reply, part)
    places = (found.place(each, part) for part, reply in replies for each in reply.statements)
    stated = {n for n in places if n is not None and read[n].kind == "prose"}
    taken = {*found.advantages, *found.links, *(fact.sentence for fact in facts)}
    question = Frame(measure="text", periods=[as_period(table.timeline(run.as_of).year)])
    facts += [FoundFact(n, None, None, Reading(question=question)) for n in stated - taken]
    facts.sort(key=lambda fact: fact.sentence)

    claims = ExtractedClaims(
        ticker=filings.ticker,
        company=filings.company or None,
        report_source=report.name,
        run=run,
        **thesis_fields(found.theses(), read, filings),
        inconsistencies=find_inconsistencies(read, (filings.ticker, filings.company)),
        claims=list(linked_claims(read, facts, found.theses(), filings)),
    )
    return interview.closed(claims, *_withheld(interview, read))


def _ask(
    interview: Interview, read: Sequence[Sentence], local: Theses, filings: CompanyKnowledge
) -> list[tuple[Sequence[int], ProposedClaims]]:
    shown = local.advantages[:MOST_SHOWN_AS_FOUND]
    hits = filings.shortlist("business competition competitive advantages", FILED_PASSAGES)
    common = {
        "company": filings.company or filings.ticker,
        "filings": [hit.text[:LONGEST_PASSAGE] for hit in hits],
        "already_found": {
            "advantages": {advantage.sentence: advantage.label for advantage in shown},
            "links": [link.sentence for link in local.links[:MOST_SHOWN_AS_FOUND]],
        },
    }

    def ask(part: Sequence[int]) -> tuple[Sequence[int], ProposedClaims]:
        numbered = {n: f"{'# ' * (read[n].kind == 'heading')}{read[n].text}" for n in part}
        data = {**common, "under_headings": read[part[0]].headings, "sentences": numbered}
        return part, interview.ask("extract_claims", data, ProposedClaims)

    # A tenth is kept back for the headings, and for what JSON adds.
    room = interview.room("extract_claims", common, ProposedClaims) * 9 // 10
    sizes = [interview.model.estimate_tokens(s.text) + TOKENS_FOR_A_NUMBER for s in read]
    return interview.each_part(
        _parts(read, sizes, max(min(room, LARGEST_PART), SMALLEST_PART)), ask
    )


def _parts(read: Sequence[Sentence], sizes: Sequence[int], room: int) -> list[range]:
    """Cut between paragraphs where that leaves half a part, so a claim keeps its evidence."""
    parts, start = [], 0
    while start < len(read):
        end, used = start + 1, sizes[start]
        while end < len(read) and used + sizes[end] <= room:
            end, used = end + 1, used + sizes[end]
        if end < len(read):
            later_half = range(end, (start + end) // 2, -1)
            end = next((n for n in later_half if _opens_paragraph(read, n)), end)
        parts.append(range(start, end))
        start = end
    return parts


def _opens_paragraph(read: Sequence[Sentence], number: int) -> bool:
    before = read[number - 1]
    return before.paragraph != read[number].paragraph and before.kind != "heading"


class _Findings:
    """Advantages and links by the number of their sentence, starting with the local engine's."""

    def __init__(self, read: Sequence[Sentence], local: Theses) -> None:
        self._read = read
        self.advantages = {advantage.sentence: advantage for advantage in local.advantages}
        self.links = {link.sentence: link for link in local.links}
        self._local = local

    def theses(self) -> Theses:
        """Each local claim keeps its place, since a link names its advantage by that."""
        return replace(
            self._local,
            advantages=_in_place(self._local.advantages, self.advantages),
            links=_in_place(self._local.links, self.links),
        )

    def place(self, pointer: Pointer, part: Sequence[int]) -> int | None:
        """The sentence that holds the quote. Models miscount more often than they misquote."""
        holding = [n for n in part if verbatim(pointer.quote, [self._read[n].text])]
        if pointer.sentence in holding:
            return pointer.sentence
        return holding[0] if len(holding) == 1 else None

    def add_advantages(self, reply: ProposedClaims, part: Sequence[int]) -> None:
        for proposed in reply.advantages:
            number = self.place(proposed, part)
            if number is None or self._argued_in(number) not in (None, number):
                continue
            known = self.advantages.get(number) or FoundAdvantage(number, "", (number,))
            self.advantages[number] = self._completed(known, proposed, part)

    def add_links(self, reply: ProposedClaims, part: Sequence[int]) -> None:
        order = [advantage.sentence for advantage in self.theses().advantages]
        for proposed in reply.links:
            if (number := self.place(proposed, part)) is None:
                continue
            link = self.links.get(number) or FoundLink(number, "", None, (number,))
            source = self._argued_in(proposed.advantage)
            if link.advantage is None and source is not None:
                link = replace(link, advantage=order.index(source))
            self.links[number] = self._completed(link, proposed, part)

    def _argued_in(self, number: int | None) -> int | None:
        """The advantage that a sentence states or supports, and so does not open anew."""
        if number in self.advantages:
            return number
        return next((n for n, known in self.advantages.items() if number in known.support), None)

    def _completed(self, known: Found, proposed: ProposedAdvantage, part: Sequence[int]) -> Found:
        own = self._read[known.sentence]
        # One wrong figure in its support fells a claim, so none is taken from another section.
        beside = [
            n
            for n in proposed.support
            if n in part
            and n not in self.advantages
            and self._read[n].headings == own.headings
            and not gives_orders(self._read[n].text)
        ]
        support = tuple(sorted({*known.support, *beside}))
        label = grounded(proposed.label, [own.text, *(self._read[n].text for n in support)])
        label = label or known.label or plain(own.text)
        return replace(known, label=label[:LONGEST_LABEL], support=support)


def _in_place(local: Sequence[Found], now: dict[int, Found]) -> tuple[Found, ...]:
    """The local claims as they now are, then the new. Of two in a sentence, `now` has the last."""
    lasts = {found.sentence: found for found in local}
    kept = [now[f.sentence] if lasts[f.sentence] is f else f for f in local]
    return (*kept, *(found for number, found in now.items() if number not in lasts))


def _withheld(interview: Interview, read: Iterable[Sentence]) -> list[str]:
    places = dict.fromkeys(
        interview.say("page", number=s.page)
        if s.page
        else interview.say("line", number=s.line or 1)
        for s in read
        if gives_orders(s.text)
    )
    named = ", ".join(list(places)[:MOST_PLACES_NAMED]) + "…" * (len(places) > MOST_PLACES_NAMED)
    return [interview.say("withheld", places=named)] if places else []
