"""A rulebook's parts as text, for search and for a language model. The gist comes first."""

from collections.abc import Iterable

from moatcheck.kb.rulebook.model import (
    FeedbackExample,
    Illustration,
    Pattern,
    Rule,
    Rulebook,
    ScoredExample,
    Text,
)
from moatcheck.schemas.base import Language

_EXAMPLE = {
    "pass": Text(en="Passes", ja="該当例（可）"),
    "fail": Text(en="Fails", ja="該当例（不可）"),
    None: Text(en="Example", ja="例"),
}
_BAND = Text(en="Band", ja="評価の範囲")
_LINK = Text(en="Link to growth", ja="CAGR接続")


def rule_passage(rule: Rule, language: Language) -> str:
    guidance = [rule.guidance.say(language)] if rule.guidance else []
    return "\n".join([_headline(rule, language), *guidance, *_examples(rule.examples, language)])


def pattern_passage(pattern: Pattern, language: Language) -> str:
    band = "–".join(map(str, dict.fromkeys(pattern.band)))
    lines = [
        f"{pattern.id} {pattern.title.say(language)}: {pattern.description.say(language)}",
        f"{_BAND.say(language)}: {band}",
    ]
    return "\n".join([*lines, *_examples(pattern.examples, language)])


def ticker_passage(rulebook: Rulebook, ticker: str, language: Language) -> str:
    scored = [e for e in rulebook.examples if e.ticker == ticker]
    corrected = [e for e in rulebook.feedback if e.ticker == ticker and e.score is not None]
    lines = [f"{ticker} {e.number} ({e.score}%): {e.claim.say(language)}" for e in scored]
    lines += map(_correction, corrected)
    return "\n".join([*lines, *(_details(example, language) for example in scored)])


def _headline(rule: Rule, language: Language) -> str:
    return f"{rule.id} {rule.title.say(language)}: {rule.question.say(language)}"


def _examples(examples: Iterable[Illustration], language: Language) -> list[str]:
    return [f"{_EXAMPLE[e.verdict].say(language)}: {e.text.say(language)}" for e in examples]


def _correction(example: FeedbackExample) -> str:
    return f"{example.ticker} ({example.score}%): {example.quote} {example.answer}".strip()


def _details(example: ScoredExample, language: Language) -> str:
    parts = [text.say(language) for text in (example.support, example.reason) if text]
    if example.link:
        score = f" ({example.link_score}%)" if example.link_score else ""
        parts.append(f"{_LINK.say(language)}{score}: {example.link.say(language)}")
    return f"{example.ticker} {example.number}: {' '.join(parts)}"
