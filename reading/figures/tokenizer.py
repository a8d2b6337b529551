"""Cut a sentence or a label into tokens: periods first, then quantities, then the words left."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from moatcheck.reading.figures.folding import blank, fold
from moatcheck.reading.figures.glossary import glossary, stem
from moatcheck.reading.figures.labels import without_labels
from moatcheck.reading.figures.parallel import listed_years, paired_lists, without_slashes
from moatcheck.reading.figures.periods import TypedPeriod, find_periods
from moatcheck.reading.figures.quantities import Quantity, find_quantities
from moatcheck.reading.figures.tokens import Names, Token
from moatcheck.reading.figures.words import word_tokens

# It may begin inside a figure, as in "▲<u>5%</u>".
_EMPHASIS = re.compile(r"</?(?:[ubi]|em|strong|mark|span|font)\b[^<>]{0,80}>|\*\*")
_INITIALS = re.compile(r"(?<![A-Za-z])[A-Z](?:/[A-Z]|[A-Z&]{1,5})(?![A-Za-z])")
# In "44.2% < 44.9%" and "(>cons 39bn)" the mark is no bound: consensus follows it.
_BEAT_OR_MISS = re.compile(
    r"(?:(?<=[\d%)bnmMB億円ル])|(?<=[\d%)bnmMB億円ル] )|(?<=[\d%)bnmMB億円ル]  ))"
    r"[<>](?= *[+\-▲$]? ?\d)"
    r"|[<>](?= *(?:[Cc]ons|St\b|[Gg]uid|コンセ|ガイ[ダド]|[市会]?.?.?予))"
)
_EXPECTED = re.compile(
    r"(?:(?<![一-鿿])予|(?<=\()市場|(?<=で)市場の|(?<=[()ぁ-ん])C(?!\$))(?= ?[+\-▲$]? ?\d)"
)
_MISHEARD_GAAP = re.compile(
    r"(?<!non[ -])\bgap(?= (?:and non|gross|operating|net|earnings|diluted|EPS|basis))", re.I
)
_WITHOUT_CURRENCY = re.compile(
    r"\b(?:exclud(?:ing|es?)|before|without|(?:leav|stripp)ing out|adjust(?:ed|ing) for) (?:the )?"
    r"(?:(?:\w+ )?(?:effect|impact)s? (?:of|from) (?:changes in )?)?"
    r"(?:foreign (?:currency exchange|currency|exchange)|currency|exchange rates?|FX)"
    r"(?: (?:rate|translation|fluctuation|change|movement|impact|effect|headwind|tailwind)s?)*\b",
    re.IGNORECASE,
)
_COST_OF_REVENUE = re.compile(
    r"\b(?P<cost>costs? of)(?P<of_what> (?:[a-z]+ )(?:and [a-z]+ )?)(?P<revenue>revenues?|sales)\b",
    re.IGNORECASE,
)
# This A is no article.
_COMPANY_A = re.compile(r"(?<![A-Za-z&])A(?= ?社)")
_ADJUSTED = re.compile(r"(?<![一-鿿])調整(?= ?(?:EPS|EBIT|OP|FCF|営業|純利|利益|粗利))")
# These spans of time say what kind of figure it is, and name no period.
_SPANS = (
    (
        "excluding",
        re.compile(r"(?<=\bon )52 weeks|5[23][ -]?(?:week (?:basis|comparison)|週(?:ベース|換算))"),
    ),
    ("forecast", re.compile(r"(?:向こう|今後|この先) ?\d+(?:[~-]\d+)? ?年間?")),
    ("cumulative", re.compile(r"(?<![\d.])\d ?年間?の?累計")),
)
# This 同 repeats the last bracket's comparison, and is no pronoun.
_DITTO = re.compile(r"同(?= ?[+▲\-約$]? ?\d)")
_GLOSSED = re.compile(r"(?P<ours>[ァ-ヺー一-鿿]{2,12})\((?:[A-Z][a-z]+ ?){1,4}\)")
_PER_YEAR = re.compile(r"(?<![\d一-鿿])年(?= ?約?[+▲\-]?[\d.~\-]{1,9} ?(?:%|pt|ポイント|bp))")
# Such a period is neither a figure's own nor its base.
_IN_PASSING = re.compile(
    r"(?:prior to|similar to|(?:consistent|in line) with|(?:notes|bonds|loan) due(?: in)?)"
    r" (?:the |our )?$",
    re.IGNORECASE,
)
# In "sales +5% / EPS 1.20" the slash divides nothing.
_PARTING = re.compile(r"(?<=[\d%)Bbn億ル$]) ?/ ?(?=[^\d\s/]{1,12} ?[+\-▲$]?\d)")
_NAMES_A_TIME = re.compile(r" (?:week|day|month|anniversary)", re.IGNORECASE)
_MODEL_SUFFIX = re.compile(
    r" ?(?:型|系|シリーズ|MAX|-\d)|[ -](?:series|gig|bit|Ti|Max|Ultra)\b|-inch"
)
# Any word has a capital at the start of a sentence, but only a name has one after another word.
_BRAND = re.compile(r"(?:(?<=[A-Za-z,] )[A-Za-z]*[A-Z]|\b[A-Z]*[a-z]+[A-Z])[A-Za-z]+ $")
_LISTED = re.compile(r"(?:,|,? and|,? or) (?:the )?")
_Span = TypeVar("_Span", Token, Quantity, TypedPeriod)
_NO_NAMES = Names()
# Headings come again with each paragraph, and most of a filing with the next one.
REMEMBERED_TEXTS = 4096


def tokenize(text: str, names: Names | None = None) -> list[Token]:
    names, plain = names or _NO_NAMES, _EMPHASIS.sub("", text)
    tokens = _tokens(plain, names, id(names))
    if plain == text:
        return list(tokens)
    marks = {place for mark in _EMPHASIS.finditer(text) for place in range(*mark.span())}
    places = [place for place in range(len(text) + 1) if place not in marks]
    return [_placed(token, places) for token in tokens]


def _placed(token: Token, places: list[int]) -> Token:
    """Where it stands in the text with its emphasis."""

    def moved(span: _Span) -> _Span:
        start = places[span.start]
        return replace(span, start=start, end=max(start, places[max(span.end - 1, 0)] + 1))

    quantity, period = (
        token.quantity and moved(token.quantity),
        token.period and moved(token.period),
    )
    return replace(moved(token), quantity=quantity, period=period)


@lru_cache(REMEMBERED_TEXTS)
def _tokens(text: str, names: Names, _identity: int) -> list[Token]:
    """By the names' identity, since equal ones may define other abbreviations."""
    folded = without_labels(fold(text))
    folded = _PARTING.sub(lambda match: _parted(match, text), folded)
    years = listed_years(folded)
    years += [Token("cue", *m.span(), cue) for cue, rule in _SPANS for m in rule.finditer(folded)]
    folded = _blanked(folded, years)
    periods = [Token("period", p.start, p.end, period=p) for p in find_periods(folded)]
    folded = _blanked(folded, periods)
    periods = [p for p in periods if not _IN_PASSING.search(folded, max(0, p.start - 22), p.start)]
    marks = [Token("cue", *match.span(), "versus") for match in _BEAT_OR_MISS.finditer(folded)]
    marks += [replace(mark, value="consensus") for mark in marks]
    marks += [Token("cue", *match.span(), "consensus") for match in _EXPECTED.finditer(folded)]
    marks += [Token("cue", *match.span(), "ditto") for match in _DITTO.finditer(folded)]
    marks += [Token("term", *match.span(), "a", True) for match in _COMPANY_A.finditer(folded)]
    marks += [Token("term", *match.span(), "gaap") for match in _MISHEARD_GAAP.finditer(folded)]
    marks += [Token("term", *match.span(), "adjusted") for match in _ADJUSTED.finditer(folded)]
    folded = _blanked(folded, marks)
    quantities = [
        Token("quantity", quantity.start, quantity.end, quantity=quantity)
        for quantity in _without_models(folded, names)
    ]
    paces = [Token("cue", *match.span(), "yearly") for match in _PER_YEAR.finditer(folded)]
    words = _words(_blanked(folded, quantities), names)
    found = (*years, *periods, *marks, *quantities, *paces, *words)
    tokens = sorted(found, key=lambda token: token.start)
    tokens = paired_lists(tokens, folded) if "/" in folded else tokens
    return _by_their_english(tokens, folded) if "(" in folded and not text.isascii() else tokens


def _parted(slash: re.Match[str], text: str) -> str:
    is_spaced = slash[0].endswith(" ") or "／" in text[slash.start() : slash.end()]
    return slash[0].replace("/", ",") if is_spaced else slash[0]


def _by_their_english(tokens: list[Token], text: str) -> list[Token]:
    """In 「産業機器（Industrial Systems）」 the brackets give the name as it is filed."""
    for match in _GLOSSED.finditer(text):
        outer = [token for token in tokens if match.start() <= token.start < match.end("ours")]
        inner = [token for token in tokens if match.end("ours") <= token.start < match.end()]
        kinds = glossary().metrics | glossary().bases
        if all(t.kind == "term" and t.value not in kinds for t in (*outer, *inner[1:-1])):
            dropped = (*outer, *inner[:1], *inner[-1:])
            tokens = [token for token in tokens if token not in dropped]
    return tokens


def label_tokens(label: str, names: Names | None = None) -> list[Token]:
    """For a row label or a header, where a bare number is a name and never a figure."""
    folded = fold(label)
    if any(character.isdigit() for character in folded) or len(folded) > 7:
        periods = [Token("period", p.start, p.end) for p in find_periods(folded)]
        folded = _blanked(folded, periods)
    return _words(folded.lower() if _is_shouted(folded) else folded, names or Names())


def _is_shouted(text: str) -> bool:
    return text.isupper() and len(text) > 14


def _without_models(text: str, names: Names) -> Iterator[Quantity]:
    """In "the RTX 4090, 4080 and 4070" the name goes on through its list."""
    last: Quantity | None = None
    for quantity in find_quantities(without_slashes(text)):
        is_alike = last and quantity.unit == "plain" and 0.5 < quantity.value / last.value < 2
        is_listed = last and is_alike and _LISTED.fullmatch(text, last.end, quantity.start)
        is_model = is_listed or _is_model(text, quantity, names)
        last = quantity if is_model and quantity.value else None
        if not is_model:
            yield quantity


def _is_model(text: str, quantity: Quantity, names: Names) -> bool:
    typed = text[quantity.start : quantity.end]
    if quantity.is_ordinal:
        return bool(_NAMES_A_TIME.match(text, quantity.end))
    if quantity.unit != "plain":
        return typed[-1] == "X" and typed[:-1] in names.models
    is_model = typed.split("-")[0] in names.models
    before = text[max(0, quantity.start - 12) : quantity.start]
    is_model |= typed.isdigit() and text.isascii() and _follows_a_brand(before)
    return is_model or (typed.isdigit() and bool(_MODEL_SUFFIX.match(text, quantity.end)))


def _follows_a_brand(before: str) -> bool:
    """As in "the RTX 40" and "Windows 11"."""
    brand = _BRAND.search(before)
    return bool(brand and not glossary().phrases.longest([brand[0].strip()], 0)[0])


def _blanked(text: str, tokens: list[Token]) -> str:
    """A mark, not spaces, so that no phrase is matched across a figure."""
    characters = list(text)
    for token in tokens:
        characters[token.start : token.end] = "\0" + " " * (token.end - token.start - 1)
    return "".join(characters)


def _words(text: str, names: Names) -> list[Token]:
    """The company's name and the report's own abbreviations are read before the glossary's."""
    text = re.sub(r"(?<=\w)'(?:s|re|ve|d|m)\b", blank, text).replace(" - ", " — ")
    found: list[Token] = []

    def read_own_name(match: re.Match[str]) -> str:
        found.append(Token("cue", *match.span(), "self", is_name=True))
        return blank(match)

    def read_abbreviation(match: re.Match[str]) -> str:
        if not (long := names.defined.get(match[0])):
            return match[0]
        for token in label_tokens(long, replace(names, defined={})):
            if token.kind == "term" or token.is_cue("self"):
                found.append(replace(token, start=match.start(), end=match.end()))
        return blank(match)

    def read_compound(match: re.Match[str]) -> str:
        word = re.sub("[ -]", "", match[0])
        found.append(Token("term", *match.span(), stem(word), is_name=True))
        return blank(match)

    def read_basis(match: re.Match[str]) -> str:
        found.append(Token("term", *match.span(), "constant_currency"))
        return blank(match)

    def read_cost(match: re.Match[str]) -> str:
        found.append(Token("term", *match.span("cost"), "cost_of_revenue"))
        return f"{' ' * len(match['cost'])}{match['of_what']}{' ' * len(match['revenue'])}"

    text = _COST_OF_REVENUE.sub(read_cost, _WITHOUT_CURRENCY.sub(read_basis, text))
    if names.compounds:
        text = names.compounds.sub(read_compound, text)
    if names.full_name:
        text = names.full_name.sub(read_own_name, text)
    if names.defined:
        text = _INITIALS.sub(read_abbreviation, text)
    return [*found, *word_tokens(text, names)]
