"""Names of other companies. A name alone is only a suspicion: products and people have them too."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from moatcheck.reading.figures.clauses import PREDICATES
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.figures.tokens import Names, Token, has_cue, terms_in

# In terms, and in characters from a word such as "rival".
LONGEST_NAME, CUE_REACH = 3, 3
_WITH_CODE = re.compile(
    r"(?P<name>[^\s(]*[A-Za-zァ-ヺー一-鿿]) ?\((?P<code>[A-Z]{2,5}|(?!19|20)\d{4})(?: [A-Z]{2})?\)"
)
_DESCRIBED = re.compile(", (?:with|the|an?|its|which|whose) ")
_FOR_COMPARISON = re.compile(
    r"(?P<name>[A-Z][\w']+(?: (?:of |& |the )*[A-Z][\w']+)+), (?:for|by) comparison"
)


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    """As written."""
    sure: bool
    is_title: bool = False
    """A heading names it and nothing else."""
    is_familiar: bool = False


class Rivals:
    """Remembers the names that one text has shown to be companies'."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._known: set[str] = set()

    def among(self, terms: Sequence[Token], tokens: Sequence[Token], text: str) -> Rival | None:
        """The first stranger in `terms`, which are some of the `tokens` of the folded `text`."""
        first = next((term for term in terms if self.is_stranger(term, text)), None)
        if first is None:
            return None
        following = (token for token in tokens if token.start > first.start)
        rest = list(takewhile(lambda token: self.is_stranger(token, text), following))
        last = [first, *rest][:LONGEST_NAME][-1]
        if last is not first and "(" in text[first.end : last.start]:
            last = first
        if self._is_company(first, last, tokens, text):
            self._known.add(first.value)
        name, sure = text[first.start : last.end], first.value in self._known
        return Rival(name, sure, is_familiar=self._names.is_familiar(first.value))

    def subject(self, tokens: Sequence[Token], text: str) -> Rival | None:
        """The stranger that a sentence opens with and goes on to speak of."""
        said = [t for t in tokens if not (t.period or t.is_cue("rival", "of", "in", "break"))]
        rival = self.among(said[:1], tokens, text)
        # "Bank of the North" is all ordinary words, and only the aside shows it to be a rival.
        compared = _FOR_COMPARISON.match(text)
        parts = self._names.segment_in(terms_in(said[:3])) if compared else []
        is_own = any(part is said[0] or part.value not in glossary().places for part in parts)
        if compared and not (is_own or has_cue(said[:1], "self")):
            return Rival(compared["name"], sure=True)
        if not rival or rival.sure:
            return rival
        if re.search(r"\b(?:for|by) comparison\b", text):
            return Rival(rival.name, sure=True)
        after = next((token for token in said if not token.is_name), None)
        acts = after and (after.is_cue("topic", *PREDICATES) or after.ending in ("ed", "s"))
        is_described = _DESCRIBED.match(text, text.index(rival.name) + len(rival.name))
        return (
            rival if acts or is_described or (after and after.value in glossary().metrics) else None
        )

    def of_heading(self, tokens: Sequence[Token], text: str) -> Rival | None:
        """As in "Kestrel Inc.", "KSTR 2Q results" and 「競合 Kestrel」."""
        said = [token for token in tokens if token.kind == "term"]
        coded = _WITH_CODE.search(text)
        if coded and not self._is_own(coded, tokens):
            return Rival(coded["name"], sure=True)
        # What stands in brackets after a title is a place or a remark.
        aside = text.find("(", 1) % (len(text) + 1)
        rival = self.among([token for token in said[:3] if token.start < aside], tokens, text)
        if signpost("not_owned").search(text):
            # 「先方の説明」 is about another company, and does not name it.
            name = "" if signpost("peers").match(text) else text.split("(")[0].strip()
            return Rival(rival.name if rival else name, sure=True)
        if not rival or rival.sure:
            return rival
        if has_cue(tokens, "rival") or signpost("for_comparison").search(text):
            return Rival(rival.name, sure=True)
        is_event = signpost("results").search(text) or signpost("meeting").search(text)
        is_dated = any(token.period for token in tokens)
        stands_out = rival.name.isupper() or not text.isascii()
        written = (text[token.start : token.end] for token in said if token.start < aside)
        is_title = all(word in rival.name or signpost("jargon").fullmatch(word) for word in written)
        is_about = is_event or is_dated or text.strip("() ") == rival.name
        return replace(rival, is_title=is_title) if stands_out and is_about else None

    def _is_own(self, coded: re.Match[str], tokens: Sequence[Token]) -> bool:
        """The company's ticker, one of its segments, or an abbreviation of the words before."""
        inside = [t for t in tokens if coded.start() <= t.start < coded.end()]
        code = [token for token in inside if token.start == coded.start("code")]
        initials = "".join(re.findall("[A-Z]", coded.string[: coded.end("name")]))
        return (
            coded["code"] == self._names.ticker
            or any(token.period or token.is_own_name for token in code)
            or any(token.value in glossary().known for token in code)
            or not any(token.is_name for token in inside)
            or bool(self._names.segment_in(terms_in(inside)))
            or bool(signpost("jargon").fullmatch(coded["code"]))
            or initials.endswith(coded["code"])
        )

    def is_stranger(self, token: Token, text: str) -> bool:
        written = text[token.start : token.end]
        # Two capitals are more often the writer's shorthand than a ticker.
        is_long = len(written) > 2 or bool(signpost("company").match(text, token.end))
        # An owner is a stranger even where its name is also a word, as "Gap's" is.
        is_owner = text.startswith("'s", token.end) and token.value not in glossary().places
        is_owner = is_owner and not self._names.is_familiar(token.value)
        return (
            token.kind == "term"
            and token.is_name
            and is_long
            and token.value not in glossary().light
            and not signpost("jargon").fullmatch(written)
            and (is_owner or self._names.is_stranger(token) or self._names.is_competitor(token))
        )

    def _is_company(self, first: Token, last: Token, tokens: Sequence[Token], text: str) -> bool:
        is_nickname = first.value[0] == self._names.initial
        # The filings speak often of the company's own products, which own things too.
        is_ours = is_nickname or self._names.is_familiar(first.value)
        is_owner = text.startswith("'s", last.end) and not is_ours
        is_called_one = any(
            token.is_cue("rival")
            and 0 <= first.start - token.end < CUE_REACH
            and text[token.start : token.end].lower() not in ("market", "市場", "industry", "業界")
            for token in tokens
        )
        is_firm = is_owner or bool(signpost("company").match(text, last.end))
        # Where no filing gives the company's name, any firm may be the one.
        is_firm = is_firm and not self._names.is_nameless
        return is_firm or is_called_one or self._names.is_competitor(first)
