"""Node 1: the model keeps, drops, merges, adds and names the advantages and links."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from moatcheck.pipeline.extract.theses import MOST_ADVANTAGES, FoundAdvantage, FoundLink, Theses
from moatcheck.pipeline.extract.theses.model import FoundAside, FoundEvent
from moatcheck.pipeline.model_engine.grounding import grounded, verbatim
from moatcheck.pipeline.model_engine.interview import Interview, Task
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import ProposedAdvantage, ProposedClaims
from moatcheck.reading.document import Sentence
from moatcheck.reading.sentences import plain
from moatcheck.schemas.thesis import AsideKind

Found = TypeVar("Found", bound=FoundAdvantage | FoundLink)

# In sentences: more than any context holds, so that a report is read whole where it fits.
MOST_AT_ONCE = 10_000
LONGEST_NAME, QUOTED = 80, 40


def claims_task(read: Sequence[Sentence], local: Theses, company: str) -> Task[int, ProposedClaims]:
    def data(part: Sequence[int]) -> dict[str, object]:
        def shown(found: Iterable[FoundAdvantage | FoundLink]) -> dict[int, str]:
            labels = {each.sentence: each.label for each in found}
            return {n: label if n in part else read[n].text for n, label in labels.items()}

        return {
            "company": company,
            "sentences": {n: "# " * (read[n].kind == "heading") + read[n].text for n in part},
            "found": {"advantages": shown(local.advantages), "links": shown(local.links)},
        }

    return Task("claims", ProposedClaims, data, MOST_AT_ONCE)


def review_claims(
    interview: Interview, read: Sequence[Sentence], local: Theses, company: str
) -> Theses:
    replies = interview.ask(claims_task(read, local, company), range(len(read)))
    return _ClaimsReview(interview, read, local, [reply for _, reply in replies]).theses()


class _ClaimsReview:
    """A local claim that the model passes over stays. Whatever goes is set aside, with why."""

    def __init__(
        self,
        interview: Interview,
        read: Sequence[Sentence],
        local: Theses,
        replies: Sequence[ProposedClaims],
    ) -> None:
        self._interview, self._read, self._local, self._replies = interview, read, local, replies
        self._dropped = {each.sentence: each for reply in replies for each in reply.dropped}
        self._known = {a.sentence for a in local.advantages} | {x.sentence for x in local.links}
        self._aside: dict[int, FoundAside] = {}

    def theses(self) -> Theses:
        local, replies = self._local, self._replies
        listed = self._placed(each for reply in replies for each in reply.advantages)
        advantages, listed_as = self._settled(local.advantages, listed, FoundAdvantage(0, "", ()))
        advantages = [self._with_history(each, listed, listed_as) for each in advantages]

        linked = self._placed(each for reply in replies for each in reply.links)
        links, _ = self._settled(local.links, linked, FoundLink(0, "", None, ()))
        places = {n: i for i, each in enumerate(advantages) for n in each.mentions}
        places |= {each.sentence: i for i, each in enumerate(advantages)}

        def joined(link: FoundLink) -> FoundLink:
            was = [] if link.advantage is None else [local.advantages[link.advantage].sentence]
            named = [getattr(each, "advantage", -1) for each in linked.get(link.sentence, ())]
            place = next((places[n] for n in named + was if n in places), None)
            return replace(link, advantage=place)

        taken = {*places, *(link.sentence for link in links), *self._aside}
        earlier = [each for each in local.set_aside if each.sentence not in taken]
        return replace(
            local,
            advantages=tuple(advantages),
            links=tuple(map(joined, links)),
            warnings=self._warnings(advantages, listed_as),
            set_aside=tuple(sorted([*earlier, *self._aside.values()])),
        )

    def _placed(self, proposed: Iterable[ProposedAdvantage]) -> dict[int, list[ProposedAdvantage]]:
        """By the sentence that holds the quote. Models miscount more often than they misquote."""
        placed: dict[int, list[ProposedAdvantage]] = {}
        for each in proposed:
            holding = [n for n, s in enumerate(self._read) if verbatim(each.quote, [s.text])]
            holding += self._known & {each.sentence}
            if holding:
                nearest = min(holding, key=lambda n: abs(n - each.sentence))
                placed.setdefault(nearest, []).append(each)
            else:
                self._interview.warn("unquoted", name=self._name(each.name, ()) or "?")
        return placed

    def _settled(
        self, local: Sequence[Found], listed: dict[int, list[ProposedAdvantage]], blank: Found
    ) -> tuple[list[Found], dict[int, int]]:
        """The claims in reading order, and the sentence that each local one was listed under."""
        claims: dict[int, Found] = {}
        listed_as = {each.sentence: each.sentence for each in local if each.sentence in listed}
        for number, entries in listed.items():
            same = {number, *(n for entry in entries for n in entry.mentions)}
            listed_as = {
                each.sentence: number for each in local if each.sentence in same
            } | listed_as
            old = next((each for each in local if listed_as.get(each.sentence) == number), blank)
            support = self._sound(number, *(n for entry in entries for n in entry.support))
            # Two claims in one sentence are one claim, under both names.
            names = (
                self._name(entry.name, [*support, *self._sound(number, *same)]) for entry in entries
            )
            name = " / ".join(dict.fromkeys(filter(None, names)))
            name = name or old.label or plain(self._read[number].text)[:LONGEST_NAME]
            claims[number] = replace(old, sentence=number, label=name, support=support)
        ranked = list(claims.values())
        for each in (each for each in local if each.sentence not in claims):
            if each.sentence in listed_as:
                self._set_aside(each, "merged", name=claims[listed_as[each.sentence]].label)
            elif dropped := self._dropped.get(each.sentence):
                reason = grounded(dropped.reason, [self._read[each.sentence].text]) or ""
                self._set_aside(each, "dropped", dropped.kind, reason=reason)
            else:
                ranked.append(each)
        for each in ranked[MOST_ADVANTAGES:]:
            self._set_aside(each, "too_many", most=str(MOST_ADVANTAGES))
        return sorted(ranked[:MOST_ADVANTAGES], key=lambda each: each.sentence), listed_as

    def _with_history(
        self,
        advantage: FoundAdvantage,
        listed: dict[int, list[ProposedAdvantage]],
        listed_as: dict[int, int],
    ) -> FoundAdvantage:
        """Its mentions are the model's. Its doubts stay as the local reader found them."""
        number, read = advantage.sentence, self._read
        if number not in listed:
            return advantage
        mentions = self._sound(number, *(n for entry in listed[number] for n in entry.mentions))
        merged = [each for each in self._local.advantages if listed_as.get(each.sentence) == number]
        events = [FoundEvent("reaffirmed", n) for n in reversed(mentions)]
        events += [e for each in merged for e in each.history if e.kind in ("doubted", "dropped")]
        by_date = {read[event.sentence].section_date or date.min: event for event in events}
        first, *later = (event for _, event in sorted(by_date.items()))
        first = first._replace(kind="first_argued") if first.kind == "reaffirmed" else first
        is_dated = any(sentence.section_date for sentence in read)
        return replace(advantage, mentions=mentions, history=(first, *later) if is_dated else ())

    def _warnings(
        self, now: Sequence[FoundAdvantage], listed_as: dict[int, int]
    ) -> tuple[str, ...]:
        """Under the new names. What is no advantage cannot have been added late, or given up."""
        names, warnings = {each.sentence: each.label for each in now}, self._local.warnings
        for old in self._local.advantages:
            name = names.get(listed_as.get(old.sentence, old.sentence))
            gone = [plain(self._read[old.sentence].text)[:QUOTED]] * (old.sentence not in names)
            for marks in ("“{}”", "「{}」"):
                was = marks.format(old.label)
                gone += [] if name else [was]
                warnings = tuple(w.replace(was, marks.format(name or old.label)) for w in warnings)
            warnings = tuple(w for w in warnings if not any(words in w for words in gone))
        return warnings

    def _sound(self, *numbers: int) -> tuple[int, ...]:
        """Those that the report has. Beside the first, none that gives orders."""
        real = {n for n in numbers if 0 <= n < len(self._read)}
        return tuple(
            sorted({numbers[0], *(n for n in real if not gives_orders(self._read[n].text))})
        )

    def _name(self, name: str, sentences: Iterable[int]) -> str:
        return (grounded(name, (self._read[n].text for n in sentences)) or "")[:LONGEST_NAME]

    def _set_aside(self, claim: Found, why: str, kind: AsideKind = "remark", **said: str) -> None:
        reason = self._interview.say(why, **said).strip()
        self._aside[claim.sentence] = FoundAside(claim.sentence, kind, reason, claim.label)
