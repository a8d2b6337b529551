"""The feedback that bears on a check, whichever check it was given on."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from moatcheck.pipeline.corrections.identity import citation, example_of, identity
from moatcheck.pipeline.wording import wording_of
from moatcheck.schemas.claims import Advantage, Fact, Link
from moatcheck.service.feedback.in_force import as_example, corrected_claim
from moatcheck.service.results.stored import StoredResult
from moatcheck.store.feedback import StoredFeedback


@dataclass(frozen=True)
class Answers:
    every: list[StoredFeedback]
    result: StoredResult

    def about(self, claim: Advantage | Link | Fact | None) -> list[StoredFeedback]:
        """Without a claim, those about the whole report."""
        here = self.result.run.id, claim and claim.id
        same = claim and identity(example_of(claim, self.result.claims))
        return [
            entry
            for entry, corrected in self._of_the_company
            if (entry.run_id, entry.answer.claim) == here or (same and corrected == same)
            if not entry.answer.edit
        ]

    @property
    def edits(self) -> list[StoredFeedback]:
        return [entry for entry, _ in self._of_the_company if entry.answer.edit]

    def cited_in(self, reasoning: str) -> list[StoredFeedback]:
        return [entry for entry, cited in self._citations if cited in reasoning]

    @cached_property
    def _of_the_company(self) -> list[tuple[StoredFeedback, Hashable]]:
        return [(e, corrected_claim(e)) for e in self.every if e.ticker == self.result.run.ticker]

    @cached_property
    def _citations(self) -> list[tuple[StoredFeedback, str]]:
        say = wording_of(self.result.claims)
        examples = ((entry, as_example(entry)) for entry in self.every if entry.decisions)
        return [(entry, citation(example, say)) for entry, example in examples if example]
