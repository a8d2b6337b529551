"""What a language model adds: a second opinion on coverage, further queries, and prose."""

from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from moatcheck.errors import OutsideServiceError
from moatcheck.llm import LanguageModel, UnusableReplyError
from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.data import load
from moatcheck.research.gather.queries import short
from moatcheck.research.gather.sources.page import Query
from moatcheck.research.plan.shapes import SUMMARY, Plan
from moatcheck.research.results import Assessment, CitedQuote, ModelUse
from moatcheck.research.write.diagrams import convert_diagrams
from moatcheck.research.write.grounding import grounded, looks_complete
from moatcheck.schemas.base import Language

MOST_SUGGESTIONS = 3
# Tokens kept free for the instructions, the question and a continuation.
RESERVED_TOKENS = 1_500


class Opinion(BaseModel):
    coverage: float
    should_continue: bool
    queries: list[str]


class Advisor:
    """If the model fails, the run goes on without it, and `warnings` says so."""

    def __init__(self, model: LanguageModel, plan: Plan, language: Language) -> None:
        self._model = model
        self._plan = plan
        self._language = language
        self._dropped = 0
        self.warnings: list[str] = []
        self.failure: str | None = None

    @property
    def use(self) -> ModelUse:
        return ModelUse(
            name=self._model.name,
            prompt_tokens=self._model.usage.prompt_tokens,
            reply_tokens=self._model.usage.reply_tokens,
            sentences_dropped=self._dropped,
        )

    def review(
        self, draft: Sequence[RankedQuote], measured: Assessment
    ) -> tuple[Assessment, list[Query]]:
        """The model can lower the coverage that was measured, but never raise it."""
        if self.failure:
            return measured, []
        prompt = self._prompt("", (f"- {finding.quote}" for finding in draft))
        try:
            opinion = self._model.answer(load("prompts")["assess"], prompt, Opinion)
        except OutsideServiceError as error:
            self._note(error)
            return measured, []
        private = any(finding.page.is_private for finding in draft)
        queries = [Query(short(text), private=private) for text in opinion.queries]
        coverage = max(min(measured.coverage, opinion.coverage), 0)
        update = {"coverage": coverage, "should_continue": opinion.should_continue}
        return measured.model_copy(update=update), queries[:MOST_SUGGESTIONS]

    def write(self, findings: Sequence[CitedQuote]) -> dict[str, str]:
        parts = {SUMMARY: ("", list(findings))}
        for section in self._plan.structure_plan.sections:
            own = [finding for finding in findings if finding.section == section.section_id]
            parts[section.section_id] = (section.title, own)
        prose = {}
        for name, (title, quoted) in parts.items():
            if quoted and not self.failure:
                try:
                    prose[name] = self._write(title, quoted)
                except OutsideServiceError as error:
                    self._note(error)
        return {name: text for name, text in prose.items() if text}

    def _write(self, title: str, findings: Sequence[CitedQuote]) -> str:
        prompts = load("prompts")
        system = prompts["write"].format(
            language={"en": "English", "ja": "Japanese"}[self._language],
            length=prompts["section_length" if title else "summary_length"],
        )
        quotes = (
            f"[{f.source.number}] {f.table_head} {f.quote}".replace("  ", " ") for f in findings
        )
        prompt = self._prompt(title, quotes)
        text = self._model.write(system, prompt)
        # Some servers report a normal end for a reply that they cut.
        if not looks_complete(text):
            rest = self._model.write(system, f"{prompt}\n\n{prompts['finish']}\n{text[-2000:]}")
            text = f"{text} {rest}"
        kept, dropped = grounded(convert_diagrams(text), findings)
        self._dropped += dropped
        return kept

    def _prompt(self, title: str, quotes: Iterable[str]) -> str:
        lines = [f"Question: {self._plan.research_objective.main_question}"]
        lines += [f"Section: {title}", "Quotes:"] if title else ["Quotes:"]
        room = max(self._model.prompt_budget - RESERVED_TOKENS, self._model.prompt_budget // 2)
        for quote in quotes:
            room -= self._model.estimate_tokens(quote)
            if room < 0:
                break
            lines.append(" ".join(quote.split()))
        return "\n".join(lines)

    def _note(self, error: OutsideServiceError) -> None:
        if isinstance(error, UnusableReplyError):
            self.warnings.append(str(error))
        else:
            self.failure = str(error)
