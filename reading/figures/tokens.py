"""A sentence as quantities, periods, terms and cues."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import PIECE, Sense, glossary, stem
from moatcheck.reading.figures.periods import TypedPeriod, find_periods
from moatcheck.reading.figures.quantities import Quantity, find_quantities


@dataclass(frozen=True, slots=True)
class Token:
    kind: Literal["quantity", "period", "term", "cue"]
    start: int
    end: int
    value: str = ""
    """The term or the cue."""
    is_name: bool = False
    """Capitalised or in katakana, and not in the glossary."""
    ending: str = ""
    """`ing`, `ed`, `ly` or `s`, on a word that the glossary lacks and that may be a verb."""
    quantity: Quantity | None = None
    period: TypedPeriod | None = None

    @property
    def is_participle(self) -> bool:
        return self.ending == "ing"

    def is_cue(self, *cues: str) -> bool:
        return self.kind == "cue" and self.value in cues


@dataclass(frozen=True, slots=True)
class Names:
    """What a company's filings say about words."""

    own: frozenset[str] = frozenset()
    """Terms that name the company itself."""
    full_name: re.Pattern[str] | None = None
    models: frozenset[str] = field(default_factory=frozenset)
    """Numbers that are names, such as an aircraft's."""
    is_stranger: Callable[[Token], bool] = field(default=lambda _: False, compare=False)
    """Whether a name is none of the company's own."""
    initial: str = ""
    """The first letter of the company's name, which its nicknames keep."""

    defined: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The report's own abbreviations, with what they stand for."""

    def is_another_company(self, stranger: Token, text: str) -> bool:
        is_possessive = text[stranger.end : stranger.end + 2] in ("'s", "’s")
        return is_possessive and stranger.value[0] != self.initial


_NOT_FIGURES = re.compile(
    r"(?<![A-Za-z\d])(?<!\d\.)(?:(?:10|8|20|6)-?[KQF]s?(?:/A)?(?![A-Za-z\d])|401\(k\)|24/7"
    r"|S&P ?\d+|Fortune \d+"
    r"|(?:Item|Note|Part|Section|Figure|Exhibit|Table|Page|Phase|Level|ASC|ASU|No"
    r"|pp?)\.? ?\d[\d.\-]*[A-Z]?\b"
    r"|(?:Rule|Series|Topic) \d[\w.\-]*|\d+[a-z]-\d+|Act of \d{4}|(?<=Tier )\d)"
    r"|#\d+|^ ?\(?\d{1,2}[.)](?!\d| ?%)|(?<![\d$])\(\d\)(?! ?%)"
    r"|第[\d一二三四五六七八九]+[にのは章節位]|\d+[つ位](?!以)"
    r"|同(?= ?[+▲\-約]?[\d.]+ ?(?:%|pt|ポイント))",
    re.IGNORECASE,
)
_PUNCTUATION = {",": "comma", "、": "comma", "(": "open", ")": "close", "|": "break"}
_PUNCTUATION |= dict.fromkeys(";。—―!?", "break")
_VERB_ENDING = re.compile(r"^[a-z]{2,}(ing|ed|ly|(?<!s)s)$")
_INITIALS = re.compile(r"(?<![A-Za-z])[A-Z](?:/[A-Z]|[A-Z&]{1,5})(?![A-Za-z])")
_GLOSSED = re.compile(r"(?P<ours>[ァ-ヺー一-鿿]{2,12})\((?:[A-Z][a-z]+ ?){1,4}\)")
_KATAKANA = re.compile(r"[ァ-ヺー]+")
_SCRIPT_RUN = re.compile(r"[ァ-ヺー]+|[一-鿿々]+|[ぁ-ゖ]+")
_PARTICLE = re.compile(r"^(?:での|では|への|とも|との|には|にも|でも|[はがものをにでへとや])")
_PER_YEAR = re.compile(r"(?<![\d一-鿿])年(?= ?約?[+▲\-]?[\d.~\-]{1,9} ?(?:%|pt|ポイント|bp))")
_MODEL_SUFFIX = re.compile(r" ?(?:型|系|シリーズ|MAX|-\d)")


def tokenize(text: str, names: Names | None = None) -> list[Token]:
    names = names or Names()
    folded = _NOT_FIGURES.sub(lambda match: " " * len(match[0]), fold(text))
    periods = [Token("period", p.start, p.end, period=p) for p in find_periods(folded)]
    folded = _blanked(folded, periods)
    quantities = [
        Token("quantity", quantity.start, quantity.end, quantity=quantity)
        for quantity in find_quantities(folded)
        if not _is_model(folded, quantity, names)
    ]
    paces = [Token("cue", *match.span(), "yearly") for match in _PER_YEAR.finditer(folded)]
    words = _words(_blanked(folded, quantities), names)
    tokens = sorted((*periods, *quantities, *paces, *words), key=lambda token: token.start)
    return _by_their_english(tokens, folded) if "(" in folded and not text.isascii() else tokens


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
    return list(_words(folded.lower() if _is_shouted(folded) else folded, names or Names()))


def _is_shouted(text: str) -> bool:
    return text.isupper() and len(text) > 14


def _is_model(text: str, quantity: Quantity, names: Names) -> bool:
    typed = text[quantity.start : quantity.end]
    if quantity.unit != "plain":
        return False
    is_model = typed.split("-")[0] in names.models
    return is_model or (typed.isdigit() and bool(_MODEL_SUFFIX.match(text, quantity.end)))


def _blanked(text: str, tokens: list[Token]) -> str:
    """A mark, not spaces, so that no phrase is matched across a figure."""
    characters = list(text)
    for token in tokens:
        characters[token.start : token.end] = "\0" + " " * (token.end - token.start - 1)
    return "".join(characters)


def _words(text: str, names: Names) -> Iterator[Token]:
    text = re.sub(r"(?<=\w)'s\b", "  ", text).replace(" - ", " — ")
    for match in names.full_name.finditer(text) if names.full_name else ():
        yield Token("cue", *match.span(), "self")
        text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
    for match in _INITIALS.finditer(text) if names.defined else ():
        if long := names.defined.get(match[0]):
            for token in label_tokens(long, replace(names, defined={})):
                if token.kind == "term" or token.is_cue("self"):
                    yield replace(token, start=match.start(), end=match.end())
            text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
    matches = list(PIECE.finditer(text))
    pieces = [match[0] for match in matches]
    phrases = glossary().phrases
    position = 0
    while position < len(pieces):
        start, piece = matches[position].start(), pieces[position]
        count, senses = phrases.longest(pieces, position)
        if (
            count
            and not piece.isascii()
            and not _stands_alone(text, start, matches, position + count)
        ):
            count = 0
        if (
            count < 2
            and piece.lower() == "non"
            and pieces[position + 1 : position + 2]
            and pieces[position + 1].isalpha()
        ):
            count, end = 2, matches[position + 1].end()
            yield Token("term", start, end, f"non_{stem(pieces[position + 1])}")
        elif count:
            end = matches[position + count - 1].end()
            yield from _sensed(senses, start, end, text)
        elif piece.isascii() and piece[0].isalnum():
            count, end = 1, matches[position].end()
            if len(piece) > 1 or piece.isupper():
                ending = _VERB_ENDING.search(piece) if stem(piece) not in glossary().known else None
                token = Token(
                    "term",
                    start,
                    end,
                    stem(piece),
                    not piece.islower(),
                    ending[1] if ending else "",
                )
                yield _named(token, names)
        elif run := _SCRIPT_RUN.match(text, start):
            count = _unknown_length(run[0], pieces, position)
            yield from _unknown_japanese(run[0][:count], start, text)
        else:
            count = 1
            if piece in _PUNCTUATION:
                yield Token("cue", start, start + 1, _PUNCTUATION[piece])
        position += count


def _named(token: Token, names: Names) -> Token:
    return replace(token, kind="cue", value="self") if token.value in names.own else token


def _sensed(senses: tuple[Sense, ...], start: int, end: int, text: str) -> Iterator[Token]:
    for sense in senses:
        if sense == (True, "and") and text[start] == "・" and not text[:start].strip():
            continue
        if sense != (True, "noise"):
            yield Token("cue" if sense.is_cue else "term", start, end, sense.value)


def _stands_alone(text: str, start: int, matches: list[re.Match[str]], after: int) -> bool:
    """A known word must not be a mere part of a katakana word, nor a particle part of a verb."""
    end = matches[after - 1].end()
    word = text[start:end]
    if _KATAKANA.fullmatch(word) and (rest := _KATAKANA.match(text, end)):
        return len(rest[0]) > 2 and rest[0][0] not in "ーッンャュョァィゥェォ"
    if len(word) == 1 and "ぁ" <= word <= "ゖ":
        return start == 0 or not "ぁ" <= text[start - 1] <= "ゖ" or word in "はの"
    if len(word) == 1 and "一" <= word <= "鿿":
        # Two kanji alone are one word: 高齢 is not 高 and 齢.
        run = _SCRIPT_RUN.match(text, start)
        pieces = list(run[0]) if run else []
        opens_run = start == 0 or not "一" <= text[start - 1] <= "鿿"
        return not (opens_run and len(pieces) == 2) or bool(
            glossary().phrases.longest(pieces, 1)[0]
        )
    return True


def _unknown_length(run: str, pieces: list[str], position: int) -> int:
    """Up to the next known word in the same run of one script."""
    phrases = glossary().phrases
    katakana = bool(_KATAKANA.match(run))
    for offset in range(3 if katakana else 1, len(run)):
        count = phrases.longest(pieces, position + offset)[0]
        if katakana and count > 3 and offset + count == len(run):
            return offset
        if not katakana and (count > 1 or (count and (offset > 1 or run[0] <= "ゖ"))):
            return offset
    return len(run)


def _unknown_japanese(word: str, start: int, text: str) -> Iterator[Token]:
    end = start + len(word)
    if word[0] <= "ゖ":
        if word == "と":
            yield Token("cue", start, end, "to_particle")
        elif not _PARTICLE.fullmatch(word):
            yield Token("cue", start, end, "inflection")
    elif len(word) > 1 or word in "非未無":
        # One kanji alone is the stem of a verb, or an affix.
        yield Token("term", start, end, word, is_name=bool(_KATAKANA.match(word)))
