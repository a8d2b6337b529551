"""One node's questions to the model. Each has a fresh context, and fits in it."""

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from string import Template
from typing import TypeVar

from pydantic import BaseModel

from moatcheck.kb.rulebook import Rulebook, rule_index, rule_passage
from moatcheck.llm import LanguageModel, TooLongError, UnusableReplyError
from moatcheck.pipeline.model_engine.orders import without_orders
from moatcheck.pipeline.model_engine.resources import phrase, prompt
from moatcheck.schemas.base import Language
from moatcheck.schemas.stages import Stage
from moatcheck.schemas.trace import Node
from moatcheck.settings import Settings

Item = TypeVar("Item")
Result = TypeVar("Result")
Reply = TypeVar("Reply", bound=BaseModel)
Claims = TypeVar("Claims", bound=Stage)

# A model that fails this many questions before it answers one is not asked the rest.
PATIENCE = 4
# A part is halved this often at most, since a reply that never ends is cut off at any size.
MOST_HALVINGS = 2


class Interview:
    def __init__(
        self,
        node: Node,
        model: LanguageModel,
        rulebook: Rulebook,
        language: Language,
        settings: Settings,
    ) -> None:
        self.model, self.language = model, language
        self._node, self._parallel = node, settings.llm_parallel
        self._system = _system_prompt(rulebook, language)
        self._answered = 0
        self._failures: list[UnusableReplyError] = []

    def say(self, key: str, /, **values: object) -> str:
        return phrase(key, self.language, model=self.model.name, **values)

    def room(self, task: str, data: Mapping[str, object], shape: type[BaseModel]) -> int:
        """How many more tokens the question could have."""
        used = self.model.estimate_tokens(prompt(task) + _as_data(data))
        return self.model.room(self._system, shape) - used

    def ask(
        self,
        task: str,
        data: Mapping[str, object],
        shape: type[Reply],
        passages: Sequence[str] = (),
    ) -> Reply:
        """`passages` are the rulebook's, most needed first. Those that do not fit are left out."""
        room, parts = self.room(task, data, shape), [prompt(task)]
        for passage in passages:
            text = f"RULEBOOK\n{passage}"
            if (size := self.model.estimate_tokens(text) + 1) <= room:
                parts.append(text)
                room -= size
        return self.model.answer(self._system, "\n\n".join([*parts, _as_data(data)]), shape)

    def each(self, items: Sequence[Item], work: Callable[[Item], Result]) -> list[Result | None]:
        """None for an item that got no usable reply. If none gets one, the node fails."""

        def attempt(item: Item) -> Result | UnusableReplyError:
            try:
                return work(item)
            except UnusableReplyError as error:
                return error

        results: list[Result | None] = []
        with ThreadPoolExecutor(self._parallel, thread_name_prefix="moatcheck-llm") as pool:
            # In waves, so that nothing more is sent to a server that has failed.
            for start in range(0, len(items), self._parallel):
                wave = items[start : start + self._parallel]
                for future in [pool.submit(copy_context().run, attempt, item) for item in wave]:
                    outcome = future.result()
                    if isinstance(outcome, UnusableReplyError):
                        self._failures.append(outcome)
                        results.append(None)
                    else:
                        self._answered += 1
                        results.append(outcome)
                if not self._answered and len(self._failures) >= min(PATIENCE, len(items)):
                    raise self._failures[0]
        return results

    def each_part(
        self, parts: Sequence[Sequence[Item]], work: Callable[[Sequence[Item]], Result]
    ) -> list[Result]:
        """A part whose prompt or reply is cut off is asked again in halves."""

        def halving(part: Sequence[Item], left: int = MOST_HALVINGS) -> list[Result]:
            try:
                return [work(part)]
            except TooLongError:
                if len(part) < 2 or not left:
                    raise
            middle = len(part) // 2
            return halving(part[:middle], left - 1) + halving(part[middle:], left - 1)

        return [result for results in self.each(parts, halving) for result in results or ()]

    def closed(self, claims: Claims, *warnings: str) -> Claims:
        """With a warning, if some questions were left to the local engine."""
        if failed := len(self._failures):
            counts = {"count": failed, "total": failed + self._answered}
            warnings += (self.say("partly", node=self._node, error=self._failures[0], **counts),)
        if not claims.run:
            return claims
        run = claims.run.model_copy(update={"warnings": [*claims.run.warnings, *warnings]})
        return claims.model_copy(update={"run": run})


def _system_prompt(rulebook: Rulebook, language: Language) -> str:
    return Template(prompt("system")).substitute(
        always="\n\n".join(rule_passage(rule, language) for rule in rulebook.rules if rule.always),
        index=rule_index(rulebook, language),
        scale="\n".join(f"{g.score}: {g.meaning.say(language)}" for g in rulebook.scale),
        language=phrase("language", language),
    )


def _as_data(data: Mapping[str, object]) -> str:
    """One line of JSON, which no text inside it can end."""
    return f"DATA\n{json.dumps(without_orders(dict(data)), ensure_ascii=False)}"
