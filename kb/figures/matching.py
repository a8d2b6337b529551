"""How well a claim's words fit a line's name. Meaning is matched here, and values never are."""

from dataclasses import dataclass

from moatcheck.kb.figures.lines import CHANGE, NOTHING, Line, Name, Terms
from moatcheck.kb.figures.table import FactTable
from moatcheck.reading.figures.glossary import glossary

# Words that make a row another thing, however many other words agree.
_STRUCTURAL = frozenset({"per", "per_share", CHANGE, "excluding"})


@dataclass(frozen=True, slots=True)
class Wanted:
    terms: Terms
    context: Terms = NOTHING
    names: Terms = NOTHING

    def saying(self, terms: Terms) -> "Wanted":
        return Wanted(terms, self.context, self.names)


@dataclass(frozen=True, slots=True)
class Fit:
    matched: int = 0
    clashes: int = 0
    """Metrics, segments, names and bases that the claim gives and the line does not."""
    narrower: Terms = NOTHING
    """The same, where the line gives them and the claim does not."""
    unexplained: float = 0
    """The claim's other words that the line's name lacks. One found nearby counts half."""
    missing: int = 0
    """The name's other words that the claim lacks."""
    borrowed: Terms = NOTHING
    """What the line needs, and only the claim's context says."""
    polish: int = 0
    """Light words in common, less those not: it only breaks ties."""

    @property
    def exact(self) -> bool:
        return not (self.clashes or self.narrower or self.unexplained or self.missing)

    @property
    def distance(self) -> float:
        """Counted in stray words of the claim. A long name is seldom repeated whole."""
        return 3 * self.clashes + 2 * len(self.narrower) + self.unexplained + 0.6 * self.missing

    @property
    def is_near(self) -> bool:
        """It differs by a few stray words, and by no metric, segment or basis."""
        return self.distance < 2

    @property
    def rank(self) -> tuple[float, int, int]:
        return self.distance, len(self.borrowed), -self.polish


def matching_lines(table: FactTable, wanted: Wanted) -> dict[Line, Fit]:
    """Every line that shares a telling word with the claim, by its best name."""
    words = glossary()
    said = (wanted.terms - words.light - {"gaap"}) or wanted.terms
    firm = words.metrics | words.places | words.bases | _STRUCTURAL
    borrowable = wanted.context - {"part"} - words.metrics - words.bases - _STRUCTURAL
    scope = NOTHING.union(*(segment for segment in table.vocabulary.segments if segment <= said))
    telling = firm | table.vocabulary.segment_terms | wanted.names | scope
    fits: dict[Line, Fit] = {}
    for line, name in table.named(
        said.union(*(words.alike.get(term, NOTHING) for term in said - words.metrics))
    ):
        fit = _fit(wanted.terms, said, borrowable, name, firm, telling)
        if line not in fits or fit.rank < fits[line].rank:
            fits[line] = fit
    return fits


def _fit(
    terms: Terms, said: Terms, borrowable: Terms, name: Name, firm: Terms, telling: Terms
) -> Fit:
    words = glossary()
    lacking = name.required - terms
    # A claim that names its own place or segment borrows no other.
    own_scope = bool(said & name.scope) and bool(said & words.places)
    borrowed = lacking & (borrowable - words.places if own_scope else borrowable)
    lacking -= borrowed
    extra = said - name.required - name.implied
    if name.required & words.metrics:
        extra |= (said & words.metrics) - name.required
    swapped = {term: words.alike.get(term, NOTHING) & lacking for term in extra}
    swapped = {term: others for term, others in swapped.items() if others}
    extra, lacking = extra - swapped.keys(), lacking.difference(*swapped.values())
    other_kind = {
        term
        for term in extra
        for kind in (words.metrics, words.places, words.bases)
        if term in kind and (name.required & kind or kind is words.bases)
    }
    # A sentence about one segment often mentions another.
    other_kind |= extra & telling - firm if name.scope - terms else NOTHING
    near = (extra & name.nearby) - other_kind - _STRUCTURAL
    opposed = [
        term
        for term in terms
        if term not in name.implied | name.required
        and words.opposites.get(term) in name.implied | name.required
    ]
    light = terms & words.light
    narrower = lacking & (firm | name.scope)
    return Fit(
        matched=len(said & (name.required | name.implied)) + len(swapped),
        clashes=len((extra - near) & telling) + len(opposed),
        narrower=narrower,
        unexplained=len(extra - near - telling) + (len(near) + len(swapped)) / 2,
        missing=len(lacking - narrower),
        borrowed=borrowed,
        polish=2 * len(light & name.implied)
        - len(name.implied & words.light - light - {"total", "dilut", "net"}),
    )
