"""Rank passages for a question: words and meaning choose a few, and the reranker reads those."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from moatcheck.kb.search.bilingual import in_english
from moatcheck.kb.search.hybrid import LEXICAL_WEIGHT, best, blend
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.kb.search.models.reranker import shared_reranker
from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.assess.draft import ALWAYS_QUOTED
from moatcheck.research.assess.timeliness import timeliness
from moatcheck.research.assess.wording import QuestionWords
from moatcheck.research.gather.sources.page import Quotable
from moatcheck.research.plan.question import Question
from moatcheck.research.subject import Entity
from moatcheck.research.words import word_list
from moatcheck.settings import Settings

# Embedding a passage takes half as long as reranking it.
EMBEDDED_PER_RERANKED = 4
# The rest are in the reranker's log-odds, and were chosen with benchmarks/research_answers.py.
# What a perfect match of words and meaning counts for, and having the kind of answer asked for.
HYBRID, RIGHT_KIND, RIGHT_ROW = 8.0, 1.5, 4.0
# From DIRECT up a passage reads as an answer. With none over ON_TOPIC, there is no answer.
DIRECT, ON_TOPIC = 0.5, -4.0
# Counted against every passage, where none has one of the question's words in any form.
UNMENTIONED = -4.0
# How far behind the best a passage may be, and still be worth quoting.
BEHIND = 6.0
# With no word of the question's and a far meaning, a runner-up shares only the company's name.
LEAST_HYBRID = 0.2
# Past the first few, a passage must also have this much of the question's words.
FEW_WORDS = 0.25

_FIGURE = re.compile(r"[$¥€]|\d(?:,\d{3}|\.\d|\s?(?:%|％|percent|[mbt]r?illion|億|万|人))")


def rank(
    question: Question, candidates: Sequence[RankedQuote], count: int, settings: Settings
) -> list[RankedQuote]:
    """Those that bear on the question, best first, of the `count` that the reranker reads."""
    suited = timeliness(question, candidates)
    if not suited:
        return []
    passages, plain_texts = list(suited), [candidate.in_context for candidate in suited]
    asked = QuestionWords(question, plain_texts)
    texts = [asked.spelt_out(passage) for passage in passages]
    words = asked.scores(texts)
    prior = np.array([fit + _kind(question, c.quotable) for c, fit in suited.items()])

    near = best(HYBRID * words + prior, EMBEDDED_PER_RERANKED * count)
    vectors = shared_embedder(settings).embed([question.topic, *(plain_texts[at] for at in near)])
    hybrid = np.zeros(len(texts))
    hybrid[near] = blend(words[near], np.clip(vectors[1:] @ vectors[0], 0, 1), LEXICAL_WEIGHT)

    read = [near[at] for at in best((HYBRID * hybrid + prior)[near], count)]
    odds = shared_reranker(settings).log_odds(
        _as_read(question, passages), [texts[at] for at in read]
    )
    odds += UNMENTIONED * (not question.is_broad and asked.lacks_a_word(texts))
    match = dict(zip(read, odds + HYBRID * hybrid[read], strict=True))
    if question.is_broad:
        match = {at: each - max(match.values()) + DIRECT + BEHIND / 2 for at, each in match.items()}
    if max(match.values()) < ON_TOPIC:
        return []
    scores = {
        at: match[at] + prior[at]
        for at in read
        if match[at] >= ON_TOPIC + UNMENTIONED / 2
        and (question.is_broad or hybrid[at] >= LEAST_HYBRID or match[at] == max(match.values()))
    }
    top = max(scores.values())
    return [
        replace(
            passages[at],
            relevance=float(1 - (top - score) / (2 * BEHIND)),
            is_direct=bool(match[at] >= DIRECT),
        )
        for place, (at, score) in enumerate(sorted(scores.items(), key=lambda pair: -pair[1]))
        if place < ALWAYS_QUOTED
        or (score >= top - BEHIND and (question.is_broad or words[at] >= FEW_WORDS))
    ]


def rank_by_words(
    question: Question, candidates: Sequence[RankedQuote], count: int
) -> list[RankedQuote]:
    """Without a model, for a fact check: it asks hundreds of questions, and judges each quote."""
    passages = [c for c in timeliness(question, candidates) if c.has_figure]
    texts = [passage.in_context for passage in passages]
    words = QuestionWords(question, texts).scores(texts)
    return [
        replace(passages[at], relevance=float(words[at]), is_direct=True)
        for at in best(words, count)
        if words[at]
    ]


def _as_read(question: Question, passages: Sequence[RankedQuote]) -> str:
    """Where most passages say "we", the company's name would only find the welcome."""
    subject = Entity(name=passages[0].about)
    naming = sum(subject.named_in(passage.quote) for passage in passages)
    if 2 * naming <= len(passages):
        return question.topic
    asked = question.with_subject
    return asked if subject.named_in(asked) else f"{subject.name}: {asked}"


def _kind(question: Question, quotable: Quotable) -> float:
    if word_list("asks_reason").found_in(question.topic):
        return RIGHT_KIND * word_list("gives_reason").found_in(quotable.text)
    if quotable.table_head:
        label = set(in_english(quotable.text.strip("| ").partition("|")[0]))
        return RIGHT_ROW * bool(label and label <= set(in_english(question.topic)))
    is_figure = word_list("asks_figure").found_in(question.topic)
    return RIGHT_KIND * bool(is_figure and _FIGURE.search(quotable.text))
