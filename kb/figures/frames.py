"""From a figure as read to its frame, in the company's own words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from moatcheck.kb.figures.manner import manner
from moatcheck.kb.figures.slots import as_period, period_name
from moatcheck.kb.figures.vocabulary import Vocabulary
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Figure, Mention
from moatcheck.reading.figures.tokens import WORLDWIDE, Token, has_metric
from moatcheck.schemas.figures import Frame, Part, Reading

_PARTS: tuple[Part, ...] = ("metric", "period", "scope", "basis", "company", "outlook")
_EACH = frozenset({"price", "ticket", "averag", "net_income", "profit", "dividend"})


def reading_of(
    figure: Figure, text: str, vocabulary: Vocabulary, in_table: bool = False
) -> Reading:
    mention, words = figure.mention, glossary()
    frame = _frame(figure, text, vocabulary, in_table)
    scope = vocabulary.names.segment_in([t for t in mention.terms if t.value not in words.metrics])
    bases = [token.value for token in mention.terms if token.value in words.bases]
    rest = [t for t in mention.terms if t not in scope and t.value not in words.bases]
    metric = _as_written(rest, text)
    if mention.over:
        metric = f"{metric} / {_as_written(mention.over, text)}".strip(" /")
    filed = (t for each in figure.scopes[:1] for t in vocabulary.names.segment_in(each))
    in_hand = " ".join(vocabulary.written(token.value) for token in filed)
    unit = frame.currency if frame.unit == "money" else frame.unit
    return Reading(
        metric=metric or None,
        period=period_name(figure.periods[0]) if figure.periods else None,
        scope=_as_written(scope, text) or in_hand or None,
        basis=next((basis for basis in bases or sorted(figure.bases) if basis != "gaap"), None),
        value=None if frame.value is None else f"{frame.value.normalize():f}",
        unit=None if frame.value is None else unit,
        subject=figure.rival,
        origins={part: figure.origins.get(part, "unknown") for part in _PARTS},
        question=frame,
    )


def _as_written(tokens: list[Token], text: str) -> str:
    written = (text[token.start : token.end] or token.value.replace("_", " ") for token in tokens)
    return " ".join(dict.fromkeys(written))


def _frame(figure: Figure, text: str, vocabulary: Vocabulary, in_table: bool) -> Frame:
    mention, quantity, words = figure.mention, figure.mention.quantity, glossary()

    def expanded(tokens: Iterable[Token]) -> list[str]:
        return sorted(vocabulary.expand(token.value for token in tokens))

    said = [token for token in mention.terms if not _is_verb(token, vocabulary)]
    terms = frozenset(expanded(said))
    is_loss = "loss" in terms and bool(terms & (words.signed | {"per_share"}))
    is_everywhere = bool(WORLDWIDE & terms.union(t.value for t in mention.over or ()))
    places = words.places if is_everywhere else frozenset()
    scopes = (frozenset(expanded(scope)) - places - terms for scope in figure.scopes)
    context = (vocabulary.expand(figure.context) | vocabulary.completions(terms)) - terms - places
    guessed = {"guessed_initials" for token in said if vocabulary.is_guessed(token.value)}
    origin = figure.origins["period"]
    # A strange name in a row's label may be a rival's, or only a product's.
    labels_row = in_table and "stranger_stated" in figure.cues and has_metric(mention.terms)
    # "$52,805" is copied from a table in thousands as often as it is so many dollars.
    is_as_printed = quantity.step == 1 and bool(quantity.value % 100) and "per_share" not in terms
    is_as_printed &= quantity.value >= 1000 or (quantity.value > 100 and terms.isdisjoint(_EACH))
    return Frame(
        measure=mention.measure,
        terms=sorted(terms),
        modifiers=expanded([token for token in _modifiers(mention) if token in said]),
        left_out=sorted(vocabulary.expand(_left_out(mention, text))),
        names=[t for t in expanded([t for t in said if t.is_name]) if not vocabulary.is_common(t)],
        parts=[sorted(vocabulary.expand(part)) for part in mention.parts],
        over=None if mention.over is None else expanded(mention.over),
        implied=[
            list(each)
            for each in dict.fromkeys(tuple(sorted(vocabulary.expand(t))) for t in mention.implied)
        ],
        scopes=[sorted(scope | vocabulary.completions(scope)) for scope in scopes if scope],
        bases=sorted(figure.bases),
        sentence=sorted(vocabulary.expand(figure.sentence_terms) - terms),
        context=sorted(term for term in context if vocabulary.is_labelled(term)),
        periods=[as_period(slot) for slot in (*figure.periods, *figure.other_periods)],
        period_origins=[*[origin] * len(figure.periods), *figure.other_periods.values()],
        sentence_periods=list(map(as_period, figure.sentence_periods)),
        base=figure.base and as_period(figure.base),
        quarters_back=mention.quarters_back,
        value=None if mention.measure in ("direction", "rank", "text") else quantity.value,
        high=quantity.high,
        step=quantity.step,
        unit="count" if _counts(mention, text) else quantity.unit,
        scale_stated=quantity.scaled or not (quantity.unit == "plain" or in_table or is_as_printed),
        currency=quantity.currency,
        hedge=quantity.hedge,
        in_words=quantity.in_words,
        direction="down"
        if is_loss and mention.measure == "level"
        else mention.direction or ("either" if quantity.bracketed else None),
        streak=figure.streak,
        undated=figure.undated,
        forecast=mention.forecast,
        surely_rival=figure.surely_rival,
        cautions=sorted(figure.cautions | ({"company"} if labels_row else set())),
        cues=sorted({*figure.cues, *guessed, *manner(mention, text, in_table)}),
    )


def _counts(mention: Mention, text: str) -> bool:
    """As "455 orders" does, where "revenue 455" leaves out a unit."""
    quantity = mention.quantity
    is_bare = quantity.unit == "plain" and not (quantity.scaled or quantity.signed)
    noun = next((t for t in mention.terms if t.start == quantity.end + 1), None)
    is_shares = quantity.unit == "plain" and text.startswith(" shares", quantity.end)
    is_counted = is_bare and quantity.step == 1 and noun is not None and text[noun.start].islower()
    return is_shares or is_counted


def _is_verb(token: Token, vocabulary: Vocabulary) -> bool:
    return token.ending in ("ed", "ly", "ing") and not vocabulary.is_labelled(token.value)


def _left_out(mention: Mention, text: str) -> Iterator[str]:
    """As Asia is in "excluding Asia", "non-Asia" and 「アジアを除く」."""
    yield from (t.value.removeprefix("non_") for t in mention.terms if t.value.startswith("non_"))
    tokens = [token for token in mention.clause.tokens if not token.is_cue("in", "of")]
    for place, cue in enumerate(tokens):
        if cue.is_cue("excluding"):
            beside = tokens[place + 1 :] if text[cue.start].isascii() else tokens[:place][::-1]
            yield from (t.value for t in beside[:1] if t.kind == "term" and t in mention.terms)


def _modifiers(mention: Mention) -> Iterator[Token]:
    """The metric's own phrase, or with no metric all the words before the figure."""
    tokens = mention.clause.tokens
    yield from (token for token in mention.terms if token not in tokens)
    for is_phrase, run in groupby(tokens, key=lambda t: t.kind == "term" or t.is_cue("of", "and")):
        phrase = list(run)
        is_subject = not has_metric(mention.terms) and phrase[0].start < mention.quantity.start
        if is_phrase and (is_subject or has_metric(phrase)):
            yield from phrase
