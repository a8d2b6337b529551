"""How a figure's words fit the name of a filed line. Values play no part."""

from collections import defaultdict
from collections.abc import Set
from functools import cache

from moatcheck.kb.figures.formulas import formulas
from moatcheck.kb.figures.lines import CHANGE, NOTHING, PART, Name, Terms
from moatcheck.kb.figures.meanings import in_unit
from moatcheck.kb.figures.table import FactTable
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.tokens import WORLDWIDE
from moatcheck.schemas.figures import Frame

Clues = dict[str, float]
"""What speaks for or against a reading, by the names that the fitted model knows."""

STRUCTURE = frozenset({"per", "per_share", CHANGE, "excluding", PART})
# What a term of the name is worth to the shortlist, by where the figure has it.
_WORTH = {
    "said": 1.0,
    "alike": 0.5,
    "implied": 0.5,
    "in_hand": 0.6,
    "sentence": 0.3,
    "context": 0.0,
}
_MISSING = -0.7
# It holds most other regions.
_WIDE = frozenset({"international"})


def own_terms(frame: Frame) -> Terms:
    terms = in_unit(frozenset(frame.terms), frame.unit)
    return terms - {"loss"} if terms & glossary().signed or frame.measure == "points" else terms


@cache
def _alike(term: str) -> Terms:
    """Near synonyms, and the metrics that a loose word such as "profit" may mean."""
    words = glossary()
    listed = (f.operands[0] for f in formulas().get(term, ()) if len(f.operands) == 1)
    return words.alike.get(term, NOTHING).union(*map(words.terms, listed))


class Wording:
    def __init__(self, frame: Frame, table: FactTable) -> None:
        words, self._table, self._frame = glossary(), table, frame
        self.terms = own_terms(frame)
        self.all = self.terms | frozenset(frame.over or ())
        self.all |= {"per"} if "cue_per" in frame.cues and frame.over is not None else NOTHING
        self.own = self.all - words.light - {"gaap"} or self.all & {"segment"}
        self.metrics = self.own & words.metrics
        self.scope = table.vocabulary.scope_in(self.all) - words.metrics - words.light
        self.modifiers = frozenset(frame.modifiers) | frozenset(frame.over or ())
        is_aside = (t for t in self.own - self.modifiers if self._kind(t) == "word")
        self.core = self.own - {t for t in is_aside if self.stray(t) in ("word", "untranslated")}
        """Without the words around it that no filed row has."""
        self._sentence = frozenset(frame.sentence) - words.light
        is_small = frame.unit in ("money", "plain") and frame.size < 1000
        implied = [*frame.implied[:3], ["revenue"]] if not self.metrics else []
        self.where: dict[str, str] = {}
        """The nearest place in which the figure has each term."""
        for place, terms in (
            ("said", self.all),
            ("said", ["per"] if frame.over is not None and frame.unit != "percent" else []),
            ("alike", NOTHING.union(*map(_alike, self.own))),
            ("implied", ["per_share"] if is_small and frame.scale_stated else []),
            ("implied", [term for each in implied for term in each]),
            ("in_hand", [term for each in (*frame.scopes, frame.bases) for term in each]),
            (
                "in_hand",
                [t for each in frame.scopes for s in each for t in _alike(s) & words.places],
            ),
            ("sentence", self._sentence),
            ("context", frame.context),
        ):
            self.where = dict.fromkeys(terms, place) | self.where
        self._first_implied = frozenset(frame.implied[0] if frame.implied else ())
        self._first_scope = frozenset(frame.scopes[0] if frame.scopes else ())

    @property
    def keys(self) -> Terms:
        """A line worth weighing has one of these in its name."""
        near = ["said", "alike"] if self.metrics else ["said", "alike", "implied", "sentence"]
        # A table of revenue may name its rows by the segment alone.
        near += ["in_hand"] if self.own == {"revenue"} else []
        keys = frozenset(term for term, place in self.where.items() if place in near)
        return keys - (glossary().light - self.own) - glossary().bases - STRUCTURE or self.all

    def rough_fit(self, name: Name) -> float:
        """Quick, to choose the lines that are worth weighing."""
        fit, where = 0.0, self.where
        unsaid = 0
        for term in name.required:
            fit += _WORTH.get(where.get(term, ""), 0)
            unsaid += term not in where
        # A sentence or a tag uses many words for one thing, and no writer repeats them all.
        fit += _MISSING * min(unsaid, 1.5 + unsaid / 4)
        for term in self.own - name.required:
            fit += (
                0.6
                if term in name.implied
                else 0.2 * (term in name.nearby or term in name.sentence)
            )
        # Rounded, or the order in which a set is summed would choose between equals.
        return round(fit + 0.05 * len(self._sentence & name.sentence), 6)

    def ruled_out(self, name: Name) -> str | None:
        """The rule by which the words cannot mean this name."""
        words, where = glossary(), self.where
        has = name.required | name.implied
        metrics = name.required & words.metrics
        if self.metrics and metrics and not any(where.get(t) in ("said", "alike") for t in metrics):
            return "metric"
        if "revenue" in metrics - self.all and self.all & {"expens", "cost"} and not self.metrics:
            return "metric"
        if metrics and self._acts_on(name):
            return "metric"
        if "excluding" in name.required and self._is_left_out(name):
            return "metric"
        if "excluding" not in has and name.scope.intersection(self._frame.left_out):
            return "scope"
        bases, filed = self.own & words.bases, name.required & words.bases
        if bases and not bases.union(*map(_alike, bases)) & (has | name.nearby):
            return "basis"
        if bases and has & words.bases == {"gaap"} and "gaap" not in self.all:
            return "basis"
        if filed - {"gaap"} and "gaap" in self.all and not bases:
            return "basis"
        unsaid = {term for term in name.scope if where.get(term) in (None, "context")}
        if (lacking := self.scope - has) and (unsaid or lacking & (self.modifiers | words.places)):
            is_nearby = lacking <= name.nearby | name.sentence and not unsaid
            is_within = self.scope & has and not (lacking & words.places or unsaid)
            if not (is_nearby or is_within):
                return "scope"
        if (places := unsaid & words.places) and self._is_elsewhere(has, places):
            return "scope"
        if any(words.opposites.get(term) in has for term in self.all - has):
            return "metric"
        if name.required & words.entities - where.keys():
            return "entity"
        is_bare = self.own - STRUCTURE <= words.metrics and not self._frame.scopes
        is_bare = is_bare and self._frame.measure != "growth"
        if PART in name.required and is_bare and "doubt_part" not in self._frame.cues:
            return "part"
        return None

    def _is_left_out(self, name: Name) -> bool:
        """ "Impairments, excluding goodwill" are neither all impairments nor goodwill's."""
        metrics, frame = name.required & glossary().metrics, self._frame
        is_unsaid = not (
            "cue_excluding" in frame.cues or frame.bases or self.own & glossary().bases
        )
        return is_unsaid or bool(self.metrics and metrics - self.where.keys())

    def _is_elsewhere(self, has: Terms, places: Set[str]) -> bool:
        """The line is a region's that nobody named, and the text is in another or the whole."""
        in_hand = self._first_scope & glossary().places or "scope" in self._frame.cautions
        is_read = not self.scope and self.own - has <= glossary().known
        is_left = in_hand and is_read and self._first_scope.isdisjoint(has)
        return bool(self.all & WORLDWIDE or (is_left and places - _WIDE))

    def _acts_on(self, name: Name) -> bool:
        """The figure is what was done to a holding, and the name is the holding's own."""
        words, frame = glossary(), self._frame
        actions = self.all & words.actions if frame.measure == "level" else NOTHING
        is_holding = name.required - name.scope <= words.holdings and not actions & name.implied
        return is_holding and ("acted_on" in frame.cues or bool(actions))

    def clues(self, name: Name, in_prose: bool) -> Clues:
        words, rarity = glossary(), self._table.rarity
        clues: Clues = defaultdict(float)
        for term in name.required:
            kind = "scope" if term in name.scope else self._kind(term)
            place = self.where.get(term, "missing")
            if place in ("implied", "in_hand"):
                is_first = term in self._first_implied or term in self._first_scope
                place += "_first" if is_first else ""
            clues[f"name_{kind}_{place}"] += 1
        for term in self.own - name.required:
            clues[
                f"{'modifier' if term in self.modifiers else 'aside'}_{self._fate(term, name)}"
            ] += 1
        has = name.required | name.implied
        for kind, terms, others in (("name", name.required, self.all), ("own", self.own, has)):
            whole = sum(map(rarity, terms))
            clues[f"{kind}_covered"] = sum(map(rarity, terms & others)) / whole if whole else 0
        around = name.sentence if in_prose else name.nearby | name.implied
        clues["sentences_overlap"] = sum(map(rarity, self._sentence & around - name.required))
        light, filed_light = self.all & words.light, name.implied & words.light
        clues["light_shared"] = len(light & filed_light)
        clues["light_unsaid"] = len(filed_light - light - {"total", "dilut", "net"})
        clues["light_lacking"] = len(light - has - {"total"})
        clues["exact"] = name.required <= self.all and self.own <= has
        in_hand = self.all.union(self._first_implied, self._frame.bases, *self._frame.scopes)
        in_hand |= {"revenue"} if not (self.metrics or self._first_implied) else NOTHING
        is_found = all(term in has or _alike(term) & name.required for term in self.core)
        is_wide = bool(name.required & words.company_wide)
        leaves_scope = bool(self._first_scope) and not (self._first_scope & has or is_wide)
        clues["fits"] = is_found and name.required - words.light <= in_hand
        clues["fits_all_in_hand"] = clues["fits"] and bool(name.scope or not leaves_scope)
        clues["company_wide"] = is_wide
        clues["name_has_scope"] = bool(name.scope)
        clues["name_has_metric"] = bool(name.required & words.metrics)
        clues["leaves_scope_in_hand"] = leaves_scope
        clues["leaves_basis_in_hand"] = bool(self._frame.bases) and has.isdisjoint(
            self._frame.bases
        )
        return {clue: min(float(weight), 3) for clue, weight in clues.items() if weight}

    def _kind(self, term: str) -> str:
        words = glossary()
        if term in words.metrics:
            return "metric"
        if term in words.bases:
            return "basis"
        if term in STRUCTURE:
            return term
        if term in words.qualifiers:
            return "qualifier"
        return "scope" if term in self.scope else "word"

    def _fate(self, term: str, name: Name) -> str:
        """What becomes of one of the figure's words that the name does not need."""
        kind = self._kind(term)
        if term in name.implied:
            return f"{kind}_implied"
        if _alike(term) & name.required:
            return f"{kind}_alike"
        if term in name.nearby or term in name.sentence:
            return f"{kind}_nearby"
        return f"{self.stray(term) if kind == 'word' else kind}_lacking"

    def stray(self, term: str) -> str:
        vocabulary = self._table.vocabulary
        if not term.isascii():
            return "untranslated"
        if term in self._frame.names:
            return "familiar_name" if vocabulary.is_familiar(term) else "name"
        if vocabulary.is_labelled(term):
            return "label"
        return "known" if term in glossary().known else "word"
