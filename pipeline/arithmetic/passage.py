"""A sentence with one character for each figure and period, so that patterns can read its shape."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from moatcheck.reading.document import Sentence
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.periods import TypedPeriod, find_periods
from moatcheck.reading.figures.quantities import Quantity, find_quantities
from moatcheck.reading.phrases import load_phrases

# Each kind of token has a run of private-use characters, and the nth token takes the nth of them.
_KINDS = ("amount", "percent", "points", "multiple", "years", "period", "aside")
_FIRST, _RUN = 0xE000, 0x380

_WORDS = load_phrases(__file__, "words.toml")
_TIMES = re.compile(
    r"[×✕✖]|(?<= )x(?= [\d$])|(?<=[\d%] )[x*](?= )|(?<=[\d%])\*(?=[\d$])|(?<=[倍ル円店人])[x*]"
)
_BRACKETS = re.compile(r"\(([^()]*)\)")
# Unlike a date or a list of years, a slash list has a unit or a decimal point.
_SLASHED = re.compile(
    r"(?<![\d/.,])(?:[-+−▲△]?\$?\d[\d,.]*/)+[-+−▲△]?\$?\d[\d,.]*"
    r"(?P<unit>(?= ?(?:[%倍億万]|ドル|(?:bps?|pts?|x|[bm]n?)\b)))?"
)
# A list of years, and a rate that a PDF has left a gap in.
_UNREAD = re.compile(
    r"[FC]Y ?\d\d(?:/\d\d){2,}|(?:\d\d/){2,}\d\d ?[FC]Y|(?<![\w.,/])\d\d? (?:\. ?)?\d(?= ?%)"
)
# Ignoring case, a class of letters takes three times as long to compile.
_WORD_EDGE = "(?-i:(?<![A-Za-z])|(?![A-Za-z]))"
_REPLACED = "<figure>(?= ?(?:→|⇒|[-=]>|から|to) ?<figure>)"


def _run(first: str, last: str = "") -> str:
    low, high = _KINDS.index(first), _KINDS.index(last or first) + 1
    return f"{chr(_FIRST + low * _RUN)}-{chr(_FIRST + high * _RUN - 1)}"


_NAMED = {
    # Ignoring case, so wide a range would be slow to compile.
    **{kind: f"(?-i:[{_run(kind)}])" for kind in _KINDS},
    "rate": f"(?-i:[{_run('percent', 'points')}])",
    "figure": f"(?-i:[{_run('amount', 'multiple')}])",
    "token": f"(?-i:[{_run('amount', 'period')}])",
    "word": f"(?-i:[^{_run('amount', 'multiple')}])",
    **{
        name: f"{_WORD_EDGE}(?:{words}){_WORD_EDGE}"
        for name, words in (_WORDS["roles"] | _WORDS["cues"]).items()
    },
}


def _filled(text: str) -> str:
    return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{_filled(_NAMED[name[1]])})", text)


@lru_cache(512)
def pattern(text: str) -> re.Pattern[str]:
    """<amount> is a figure of that kind, <word> anything but a figure, <sales> from words.toml."""
    return re.compile(_filled(text), re.IGNORECASE)


def has(words: str, text: str) -> bool:
    return bool(pattern(words).search(text))


@lru_cache(4096)
def _roles(label: str) -> tuple[tuple[int, int, str], ...]:
    found = [
        (*match.span(), role)
        for role in _WORDS["roles"]
        for match in pattern(f"<{role}>").finditer(label)
    ]
    return tuple(
        sorted(
            (start, end, role)
            for start, end, role in found
            if not any(s <= start and end <= e and e - s > end - start for s, e, _ in found)
        )
    )


def roles_in(text: str) -> set[str]:
    return {role for _, _, role in _roles(text)}


def role_of(label: str, first: bool = False) -> str:
    """By its last word, or its first. "Sales CAGR" is sales."""
    named = [role for _, _, role in _roles(label)]
    named = [role for role in named if role != "cagr"] or named
    return named[0 if first else -1] if named else ""


@dataclass(frozen=True)
class NoteFigure:
    place: int
    """Where it starts in the report, which tells it from every other figure."""
    typed: str = field(compare=False)
    read: Quantity = field(compare=False)
    sentence: Sentence = field(compare=False)

    @property
    def kind(self) -> str:
        return self.read.unit if self.read.unit in _KINDS else "amount"

    @property
    def value(self) -> Decimal:
        """The middle of a range."""
        return (self.read.value + (self.read.high or self.read.value)) / 2

    @property
    def is_rate(self) -> bool:
        return self.kind in ("percent", "points")

    def but(self, **changes: Any) -> "NoteFigure":
        return replace(self, read=replace(self.read, **changes))

    def is_like(self, other: "NoteFigure") -> bool:
        """They can be added or compared."""
        units = {self.read.unit, other.read.unit} - {"plain"}
        currencies = {each.read.currency for each in (self, other) if each.read.unit == "money"}
        return self.kind == other.kind and len(units) < 2 and len(currencies) < 2


@dataclass(frozen=True)
class NotePassage:
    sentence: Sentence
    text: str
    tokens: tuple[NoteFigure | TypedPeriod, ...]
    folded: str
    """With its figures and periods as typed."""

    @cached_property
    def figures(self) -> list[NoteFigure]:
        return self.figures_in(self.text)

    @cached_property
    def context(self) -> str:
        return fold(" ".join(self.sentence.headings)) + " " + self.folded

    @cached_property
    def assumes(self) -> bool:
        """Its rates are the author's own choice."""
        return has("<assumed>", self.context)

    @cached_property
    def replaced(self) -> list[NoteFigure]:
        """The old values of `9% ⇒ 8%`."""
        return self.figures_in("".join(pattern(_REPLACED).findall(self.text)))

    @cached_property
    def labelled(self) -> list[tuple[NoteFigure, str, str, NoteFigure | None]]:
        """Each figure with its role, the words of its clause, and the figure that it explains."""
        levels = self.levels if self.figures else ()
        return [(*each, owner) for owner, text in levels for each in self._labelled(text)]

    @cached_property
    def named(self) -> dict[str, list[NoteFigure]]:
        """The figures in force by their role, which for a rate ends in %."""
        named: dict[str, list[NoteFigure]] = {}
        for figure, role, clause, _ in self.labelled:
            if figure.read.counter == "株" or has(r"  (?:diluted )?shares\b", clause):
                role = "shares"
            role = {"amount": role, "percent": f"{role}%"}.get(figure.kind, figure.kind)
            if figure not in self.replaced:
                named.setdefault(role, []).append(figure)
        return named

    def figures_in(self, text: str, kind: str = "<figure>") -> list[NoteFigure]:
        return [self.figure(mark) for mark in pattern(kind).findall(text)]

    def figure(self, mark: str) -> NoteFigure:
        token = self.tokens[number_of(mark)]
        assert isinstance(token, NoteFigure)
        return token

    def periods_in(self, text: str) -> list[TypedPeriod]:
        marks = pattern("<period>").findall(text)
        tokens = (self.tokens[number_of(mark)] for mark in marks)
        return [token for token in tokens if isinstance(token, TypedPeriod)]

    @cached_property
    def levels(self) -> list[tuple[NoteFigure | None, str]]:
        """The text outside brackets, then that of each pair with the figure that it follows."""
        text, inner = self.text, []
        while match := _BRACKETS.search(text):
            before, holds = text[: match.start()], has("<figure>", match[1])
            owner = pattern(r"(<figure>)(?:(?![,、;:+×/=→⇒])<word>){0,18}$").search(before)
            # In "sales (+6%), margin (+2%)" the brackets only set each figure off.
            holds &= bool(owner) or not pattern(_SET_OFF).match(text, match.start())
            if holds:
                inner.append((self.figure(owner[1]) if owner else None, match[1]))
            text = (
                before
                + (mark("aside", len(inner)) if holds else f" {match[1]} ")
                + text[match.end() :]
            )
        return [(None, text), *inner]

    def _labelled(self, text: str) -> Iterator[tuple[NoteFigure, str, str]]:
        parts = pattern("(<figure>)").split(text)
        role = ""
        for at in range(1, len(parts), 2):
            before, after = _CLAUSE.split(parts[at - 1]), _CLAUSE.split(parts[at + 1])
            # In "6% sales growth, ..." the words follow. In "sales 6% EPS 9%" they are the next's.
            follows = after[0] if len(after) > 1 or at + 2 == len(parts) else ""
            if not follows and (verb := _VERB.search(after[0])):
                follows = after[0][: verb.start()]
            direct = pattern(_DIRECTLY).match(follows)
            named = direct and role_of(direct[0], first=True)
            own = role_of(before[-1]) if not _BECOMES.fullmatch(parts[at - 1]) else role
            leads = named and named != "cagr" and not (own and follows.startswith(" of "))
            role = (named if leads else own or named) or (
                "cagr" if parts[at - 1].strip() == "=" else ""
            )
            yield self.figure(parts[at]), role, f"{before[-1]} {follows}"


_CLAUSE = re.compile(r"[,、;。=→⇒∴+|]|\b(?:and|plus|with|gives?|gets?|for|so|while|but)\b|\s/\s")
_VERB = re.compile(r" (?:is|are|was|implies|assumes|rests|comes|applies)\b")
_SET_OFF = r"\(<rate>\)(?![ :はがの]*<figure>)"
_BECOMES = re.compile(r" *(?:→|⇒|->|=>|to|から) *")
_DIRECTLY = r" (?:(?:of|from|in|a year|annual|net|the) )*[a-z&/-]+(?: [a-z]+){0,2}|の[^\W\dぁ-ん]+"


def mark(kind: str, number: int) -> str:
    return chr(_FIRST + _KINDS.index(kind) * _RUN + number)


def number_of(mark: str) -> int:
    """A token's place among the tokens, or an aside's among the levels."""
    return (ord(mark) - _FIRST) % _RUN


def written(
    sentence: Sentence, pieces: Iterable[str | NoteFigure | TypedPeriod], folded: str
) -> NotePassage:
    tokens: list[NoteFigure | TypedPeriod] = []
    text = ""
    for piece in pieces:
        if isinstance(piece, str):
            text += piece
        elif len(tokens) < _RUN:
            text += mark(piece.kind if isinstance(piece, NoteFigure) else "period", len(tokens))
            tokens.append(piece)
    return NotePassage(sentence, re.sub(" +", " ", text), tuple(tokens), folded)


def joined(passages: Sequence[NotePassage], between: Sequence[str] = ()) -> NotePassage:
    """As one sentence, with commas where `between` gives out."""
    pieces: list[str | NoteFigure | TypedPeriod] = []
    for at, passage in enumerate(passages):
        parts = pattern("(<token>)").split(passage.text.rstrip(".。"))
        pieces += (passage.tokens[number_of(p)] if n % 2 else p for n, p in enumerate(parts))
        pieces += between[at : at + 1] or "、" * (passage is not passages[-1])
    return written(passages[-1].sentence, pieces, " ".join(each.folded for each in passages))


def read_passage(sentence: Sentence, text: str | None = None, start: int = 0) -> NotePassage:
    """The sentence, or one of its cells, which stands at `start` in the report."""
    text, start = (sentence.text, sentence.start) if text is None else (text, start)
    folded = re.sub("[\ue000-\uf8ff]", " ", fold(text))
    if not re.search(r"\d", folded):
        return NotePassage(sentence, folded, (), folded)
    # Folding makes an x of a times sign, and "20 x" a multiple.
    for times in _TIMES.finditer(text):
        folded = f"{folded[: times.start()]}×{folded[times.end() :]}"
    folded = _UNREAD.sub(lambda found: " " * len(found[0]), folded)
    slashed = [
        m for m in _SLASHED.finditer(folded) if m["unit"] is not None or {".", "$"} & {*m[0]}
    ]
    letters = list(folded)
    for match in slashed:
        letters[match.start() : match.end()] = match[0].replace("/", ";")
    # The "12 months" that a price is multiplied by is no period.
    periods = [p for p in find_periods("".join(letters)) if not _counts(p, folded)]
    for period in periods:
        letters[period.start : period.end] = " " * (period.end - period.start)
    # The 1 of 「1 店あたり」 only names a unit.
    found = find_quantities("".join(letters))
    quantities = [q for q in found if not (q.is_ordinal or (q.counter and q.value == 1))]
    for match in slashed:
        own = [q for q in quantities if q.start < match.end() and match.start() < q.end]
        quantities = [q.in_unit_of(own[-1]) if q in own else q for q in quantities]
    pieces: list[str | NoteFigure | TypedPeriod] = []
    done = 0
    both: list[Quantity | TypedPeriod] = [*quantities, *periods]
    for each in sorted(both, key=lambda each: each.start):
        pieces.append(folded[done : each.start])
        if isinstance(each, Quantity):
            if each.hedge == "over" and re.match(r"\+ ?[^\s,、.。)]", folded[each.end :]):
                each = replace(each, hedge=None)
            pieces.append(
                NoteFigure(start + each.start, text[each.start : each.end], each, sentence)
            )
        else:
            # A period may have swallowed an opening bracket.
            typed = folded[each.start : each.end]
            pieces += each, "(" * (typed.count("(") - typed.count(")"))
        done = each.end
    return written(sentence, [*pieces, folded[done:]], folded)


def _counts(period: TypedPeriod, folded: str) -> bool:
    return not period.year and folded[: period.start].rstrip().endswith(("×", "÷"))
