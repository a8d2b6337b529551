"""The report's fixed words, shared by its writer, its verifier and the reader of its form."""

from functools import cache
from typing import Any, get_args

from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language
from moatcheck.schemas.stages import Stage

LANGUAGES: tuple[Language, ...] = get_args(Language)
# The scores that a reviewer is offered.
SCALE = (10, 30, 50, 70, 90)
# The form's fields for editing the thesis.
EDITS = ("strike", "merge", "rename", "add", "restore")
# The starter's reviewer also gave this one, so it has a name, though the form does not offer it.
OFF_SCALE = 20


class Phrasebook:
    """`say("summary.errors", count=2)`. With a `count` of 1, the key's `_one` form is preferred."""

    def __init__(self, language: Language, table: dict[str, Any]) -> None:
        self.language = language
        self._lists: dict[str, list[str]] = table.get("lists", {})
        self.phrases: dict[str, str] = {
            f"{section}.{name}": phrase
            for section, phrases in table.items()
            if section != "lists"
            for name, phrase in phrases.items()
        }

    def __call__(self, key: str, /, **values: object) -> str:
        if values.get("count") == 1 and f"{key}_one" in self.phrases:
            key = f"{key}_one"
        return self.phrases[key].format(**values)

    def words(self, name: str) -> list[str]:
        return self._lists[name]

    def grade(self, score: int) -> str:
        """The name of the highest grade that the score reaches."""
        return self(f"grade.{max(step for step in (*SCALE, OFF_SCALE) if step <= score)}")

    def unverifiable(self, reason: str | None) -> str:
        why = self("report.colon") + self(f"reason.{reason}") if reason else ""
        return self("verdict.unverifiable") + why

    def rule_verdict(self, verdict: str) -> str:
        """A language model may give a verdict in words of its own, such as `structural`."""
        return self.phrases.get(f"rule_verdict.{verdict}", verdict)

    def rule(self, rule: str) -> str:
        return self("scored.rule", number=rule.removeprefix("rule_"))


@cache
def wording(language: Language) -> Phrasebook:
    return Phrasebook(language, load_phrases(__file__, f"{language}.toml"))


def wording_of(claims: Stage) -> Phrasebook:
    return wording(language_of(claims))


def language_of(claims: Stage) -> Language:
    return claims.run.language if claims.run else "en"


def capitalised(text: str) -> str:
    """Unless it starts with a name such as iPhone."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text
