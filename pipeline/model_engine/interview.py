"""One node's requests to the model. Each starts with its task's unchanging text, and fits."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from string import Template
from typing import Generic, TypeVar

from pydantic import BaseModel

from moatcheck.errors import OutsideServiceError
from moatcheck.llm import LanguageModel, TooLongError, UnusableReplyError
from moatcheck.pipeline.model_engine.orders import without_orders
from moatcheck.pipeline.model_engine.resources import prompt
from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language
from moatcheck.schemas.stages import Stage

Item = TypeVar("Item")
Reply = TypeVar("Reply", bound=BaseModel)
Claims = TypeVar("Claims", bound=Stage)
OnRequest = Callable[[str, int, int], None]
"""Hears the task, how many of its requests have ended, and how many there are."""

# A part is halved this often at most, since a reply that never ends is cut off at any size.
MOST_HALVINGS = 3
# In tokens, with room for thinking. Under a lower limit, a request holds fewer items.
AMPLE_REPLY = 8192


@dataclass(frozen=True, slots=True)
class Estimate:
    requests: int
    input_tokens: int


@dataclass(frozen=True)
class Task(Generic[Item, Reply]):
    name: str
    shape: type[Reply]
    data: Callable[[Sequence[Item]], Mapping[str, object]]
    most: int
    """Items in a request, so that its reply is at most about half of `AMPLE_REPLY`."""
    values: Mapping[str, str] = field(default_factory=dict)
    """For the blanks in its prompt."""


@dataclass
class Interview:
    model: LanguageModel
    language: Language
    parallel: int = 1
    on_request: OnRequest = lambda task, done, total: None
    warnings: list[str] = field(default_factory=list)

    def say(self, key: str, /, **values: object) -> str:
        phrase: str = load_phrases(__file__, "wording.toml")[self.language][key]
        return phrase.format(model=self.model.name, **values)

    def size(self, data: object) -> int:
        return self.model.estimate_tokens(_as_json(data))

    def overhead(self, task: Task[Item, Reply]) -> int:
        return self.model.overhead(self._system(task), task.shape)

    def parts(self, task: Task[Item, Reply], items: Sequence[Item]) -> list[Sequence[Item]]:
        """As few as will fit, and of about one length."""
        room, count = (
            self.model.prompt_budget - self.overhead(task),
            self._requests(task, len(items)),
        )

        def fitting(part: Sequence[Item]) -> list[Sequence[Item]]:
            if len(part) < 2 or self.size(task.data(part)) <= room:
                return [part]
            return [each for half in _cut(part, 2) for each in fitting(half)]

        return [each for part in _cut(items, count) for each in fitting(part)]

    def estimate(self, task: Task[Item, Reply], items: Sequence[Item]) -> Estimate:
        sizes = [self.overhead(task) + self.size(task.data(p)) for p in self.parts(task, items)]
        return Estimate(len(sizes), sum(sizes))

    def bound(self, task: Task[Item, Reply], count: int, each: int, shared: int = 0) -> Estimate:
        """For `count` items that are not yet known, of at most `each` tokens."""
        overhead = self.overhead(task) + shared
        requests = self._requests(task, count)
        while 0 < requests < count and (
            overhead + -(-count // requests) * each > self.model.prompt_budget
        ):
            requests *= 2
        return Estimate(requests, requests * overhead + count * each)

    def ask(
        self, task: Task[Item, Reply], items: Sequence[Item]
    ) -> list[tuple[Sequence[Item], Reply]]:
        """Each part that got a usable reply. If none does, the node fails."""
        system, parts = self._system(task), self.parts(task, items)

        def ask(part: Sequence[Item], halvings: int) -> list[tuple[Sequence[Item], Reply]]:
            try:
                return [(part, self.model.answer(system, _as_json(task.data(part)), task.shape))]
            except TooLongError:
                if len(part) < 2 or not halvings:
                    raise
            return [pair for half in _cut(part, 2) for pair in ask(half, halvings - 1)]

        replies: list[tuple[Sequence[Item], Reply]] = []
        failures: list[OutsideServiceError] = []
        with ThreadPoolExecutor(self.parallel, thread_name_prefix="moatcheck-llm") as pool:
            # In waves, so that nothing more is sent to a server that has failed.
            for start in range(0, len(parts), self.parallel):
                wave = parts[start : start + self.parallel]
                self.on_request(task.name, start, len(parts))
                for sent in [pool.submit(copy_context().run, ask, p, MOST_HALVINGS) for p in wave]:
                    try:
                        replies += sent.result()
                    except OutsideServiceError as error:
                        failures.append(error)
                if failures and not replies:
                    raise failures[0]
                if not all(isinstance(error, UnusableReplyError) for error in failures):
                    break
        if failures:
            left = len(items) - sum(len(part) for part, _ in replies)
            self.warn("partly", what=self.say(task.name), count=left, error=failures[-1])
        return replies

    def warn(self, key: str, /, **values: object) -> None:
        self.warnings.append(self.say(key, **values))

    def warn_of_rest(self, task: str, answered: int, asked: int) -> None:
        """Of what the replies passed over, unless a failed request has already been warned of."""
        if answered < asked and not self.warnings:
            self.warn("unanswered", what=self.say(task), count=asked - answered, total=asked)

    def closed(self, claims: Claims) -> Claims:
        """With the warnings in its run's record."""
        if not claims.run:
            return claims
        run = claims.run.model_copy(update={"warnings": [*claims.run.warnings, *self.warnings]})
        return claims.model_copy(update={"run": run})

    def _requests(self, task: Task[Item, Reply], items: int) -> int:
        most = task.most * min(1, self.model.reply_tokens / AMPLE_REPLY)
        return min(math.ceil(items / most), items)

    def _system(self, task: Task[Item, Reply]) -> str:
        text = Template(f"{prompt('system')}\n\n{prompt(task.name)}")
        return text.substitute(language=self.say("language"), **task.values)


def total(parts: Sequence[Estimate]) -> Estimate:
    return Estimate(sum(p.requests for p in parts), sum(p.input_tokens for p in parts))


def _cut(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    return [items[n * len(items) // count : (n + 1) * len(items) // count] for n in range(count)]


def _as_json(data: object) -> str:
    """No text inside it can end it."""
    return json.dumps(without_orders(data), ensure_ascii=False, indent=0)
