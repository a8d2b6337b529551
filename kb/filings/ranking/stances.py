"""The sentences in which a filer claims its strengths, and those in which it warns of threats."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.kb.filings.ranking.chunks import sentences_of
from moatcheck.kb.search.lexical import tokenize
from moatcheck.kb.search.subjects import subjects

Stance = Literal["for", "against"]
STANCES: tuple[Stance, ...] = get_args(Stance)

# In characters. A shorter sentence leans on its neighbours, and a longer one is a list.
SHORTEST, LONGEST = 50, 420
# A shared subject, and a product's or a place's name, count for this many words of equal rarity.
SUBJECT_WEIGHT, NAME_WEIGHT = 2.0, 2.5
# What a sentence that takes no stand in so many words keeps of its match.
NEUTRAL = 0.6
# In sentences. A shorter filing's words would all count as common.
USUAL_SIZE = 300

_STANDS = {
    "for": re.compile(
        r"\b(?:advantage|differentiat|distinguish|unique|proprietary|exclusiv|leading|leader"
        r"|largest|strength|strong|superior|premier|unmatched|enabl|allows?|we believe|only)"
    ),
    "against": re.compile(r"\b(?:compet|rival|entrant|substitut|alternativ|los[es]|erod|fail)"),
}
_NAME = re.compile(r"[A-Z]{2,}[A-Za-z]*|(?<=[a-z,] )[A-Z][a-z]+|(?<=[^\x00-\x7f])[A-Z][a-z]+")
_WARNS = re.compile(r"\b(?:could|may|might|if|intense(?:ly)?|highly competitive|we face)\b")
_NEITHER = re.compile(
    r"\b(?:competitors|risks?|competition|we do not|laws?|regulat\w+|subject to|depends)\b"
)
# These say nothing of how the business wins.
_OFF_TOPIC = re.compile(
    r"\b(?:exposure|currenc|www|tax|accounting|common stock|dividend|interest rates?"
    r"|sustainab|emission|climate|inclusi|officer|president|item \d"
    r"|annual report|forward-looking|fair value|impairment)"
)


@dataclass(frozen=True, slots=True, eq=False)
class FiledSentence:
    filing: Filing
    passage: Passage
    text: str


class Statements:
    """Those of the newest annual report: its Business section and its Risk Factors."""

    def __init__(self, newest_first: Sequence[Filing]) -> None:
        filing = next((f for f in newest_first if f.form.startswith(("10-K", "20-F"))), None)
        self._found = dict(_stances(filing)) if filing else {}
        self._terms = {each: _terms(each.text) for each in self._found}
        counts = Counter(term for terms in self._terms.values() for term in terms)
        size = max(len(self._terms), USUAL_SIZE)
        self._rarity = {term: math.log(1 + size / n) for term, n in counts.items()}

    def matching(self, advantage: str, stance: Stance, count: int) -> dict[FiledSentence, float]:
        """Those that share most subjects and rare words with it, each with a score under 1."""
        names = tokenize(". ".join(_NAME.findall(advantage)))
        wanted = _terms(advantage) | dict.fromkeys(names, NAME_WEIGHT)
        scores = {}
        for each, terms in self._terms.items():
            if self._found[each] == stance and (shared := terms.keys() & wanted.keys()):
                weight = math.fsum(self._rarity[term] * wanted[term] for term in shared)
                stands = 1 if _STANDS[stance].search(each.text.lower()) else NEUTRAL
                # A long sentence shares something with every advantage.
                scores[each] = math.tanh(stands * weight / (3 * math.sqrt(len(terms))))
        return dict(sorted(scores.items(), key=lambda pair: -pair[1])[:count])


def _terms(text: str) -> dict[str, float]:
    words = (token for token in tokenize(text) if token[0].isalpha())
    return dict.fromkeys(words, 1.0) | {f"#{name}": SUBJECT_WEIGHT for name in subjects(text)}


def _stances(filing: Filing) -> Iterator[tuple[FiledSentence, Stance]]:
    # Some filers number no Items.
    passages = [p for p in filing.passages if p.item in ("Item 1", "Item 1A")] or filing.passages
    seen = set()
    for passage in passages:
        for text in sentences_of(passage):
            words = text.lower()
            if not SHORTEST <= len(text) <= LONGEST or _OFF_TOPIC.search(words) or words in seen:
                continue
            is_title = text.endswith(":") or text.replace(" and ", " ").istitle()
            if is_title or not (text[0].isupper() or text[0] == "•"):
                continue
            seen.add(words)
            # A Business section warns too, and a risk factor often opens with a boast.
            if _WARNS.search(words):
                if passage.item == "Item 1A" or _STANDS["against"].search(words):
                    yield FiledSentence(filing, passage, text), "against"
            elif passage.item != "Item 1A" and not _NEITHER.search(words):
                yield FiledSentence(filing, passage, text), "for"
