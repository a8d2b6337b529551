"""From a figure as read to the question that the filings are asked."""

from typing import get_args

from moatcheck.kb.figures.loose_words import loose_words
from moatcheck.kb.figures.slots import as_period, period_name
from moatcheck.kb.figures.table import FactTable
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.tokens import WORLDWIDE, Token
from moatcheck.schemas.figures import Narrowing, Question, Reading


def reading_of(figure: Figure, text: str, table: FactTable, in_table: bool = False) -> Reading:
    mention, words, vocabulary = figure.mention, glossary(), table.vocabulary
    question = _question(figure, table, in_table)
    scope = [
        token
        for token in mention.terms
        if token.value not in words.metrics
        and vocabulary.expand([token.value]) & vocabulary.segment_terms
    ]
    bases = [token.value for token in mention.terms if token.value in words.bases - {"gaap"}]
    rest = [
        token for token in mention.terms if token not in scope and token.value not in words.bases
    ]
    metric = _as_written(rest, text)
    if mention.over:
        metric = f"{metric} / {_as_written(mention.over, text)}".strip(" /")
    return Reading(
        metric=metric or None,
        period=period_name(figure.periods[0]) if figure.periods else None,
        scope=_as_written(scope, text) or None,
        basis=bases[0] if bases else None,
        value=None if question.value is None else f"{question.value.normalize():f}",
        unit=None
        if question.value is None
        else question.currency
        if question.unit == "money"
        else question.unit,
        subject=figure.rival,
        question=question,
    )


def _as_written(tokens: list[Token], text: str) -> str:
    written = (text[token.start : token.end] or token.value.replace("_", " ") for token in tokens)
    return " ".join(dict.fromkeys(written))


def _question(figure: Figure, table: FactTable, in_table: bool) -> Question:
    mention, quantity, expand = figure.mention, figure.mention.quantity, table.vocabulary.expand
    loose = loose_words(mention, table.vocabulary)
    terms = expand(token.value for token in mention.terms if token not in loose)
    doubts = mention.doubts | ({"grammar"} if loose and not terms & glossary().metrics else set())
    if figure.referents and not terms & table.vocabulary.segment_terms:
        named = table.vocabulary.segment_named_last(figure.referents)
        terms |= named - glossary().places if "that_product" in mention.cues else named
        doubts |= {"part"}
    is_loss = (
        "loss" in terms
        and mention.measure == "level"
        and bool(terms & (glossary().signed | {"per_share"}))
    )
    over = None if mention.over is None else expand(token.value for token in mention.over)
    whole_company = (
        "self" in mention.cues or "total" in terms
    ) and not table.vocabulary.completions(terms)
    context = (expand(figure.context) | table.vocabulary.completions(terms)) - terms
    if WORLDWIDE & terms.union(over or ()) or "that_product" in mention.cues:
        context -= glossary().places
    has_value = mention.measure not in ("direction", "rank", "text")
    names = (token for token in (*mention.terms, *(mention.over or ())) if token.is_name)
    return Question(
        measure=mention.measure,
        terms=sorted(terms),
        implied=[
            list(each) for each in dict.fromkeys(tuple(sorted(expand(t))) for t in mention.implied)
        ],
        context=sorted(
            t
            for t in context
            if table.knows(t) and not (whole_company and t in table.vocabulary.segment_terms)
        ),
        names=sorted(
            term
            for term in expand([*(token.value for token in names), *figure.rival_terms])
            if not table.vocabulary.is_common(term)
        ),
        parts=[sorted(expand(part)) for part in mention.parts],
        over=None if over is None else sorted(over),
        periods=[as_period(slot) for slot in figure.periods],
        period_stated=figure.period_stated,
        year_stated=figure.period_stated and figure.year_stated,
        other_periods=[as_period(slot) for slot in figure.other_periods],
        spare_periods=[as_period(slot) for slot in figure.spare_periods],
        sentence=sorted(expand(figure.sentence_terms) - terms),
        base=figure.base and as_period(figure.base),
        quarters_back=mention.quarters_back,
        value=quantity.value if has_value else None,
        high=quantity.high,
        step=quantity.step,
        unit=quantity.unit,
        scale_stated=quantity.scaled or not (quantity.unit == "plain" or in_table),
        currency=quantity.currency,
        hedge=quantity.hedge,
        in_words=quantity.in_words,
        direction="down"
        if is_loss
        else mention.direction or ("either" if quantity.bracketed else None),
        streak=figure.streak,
        forecast=mention.forecast,
        surely_rival=figure.surely_rival
        or bool(in_table and figure.rival and terms & glossary().metrics),
        doubts=sorted(doubts),
        narrowed=[cue for cue in get_args(Narrowing) if cue in mention.cues],
    )
