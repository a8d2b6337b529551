"""What a claim's words, and those around it, say for and against a line's name."""

from collections import defaultdict
from functools import cache

from moatcheck.kb.figures.formulas import formulas
from moatcheck.kb.figures.lines import CHANGE, NOTHING, Name, Terms
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.candidates import own_terms
from moatcheck.pipeline.check_facts.weighing.signs import Signs
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question

_STRUCTURE = frozenset({"per", "per_share", CHANGE, "excluding", "part"})
_EXCLUSIVE = ("metric", "scope")
MOST_OVERLAP = 3


@cache
def _stand_ins() -> dict[str, Terms]:
    """The metrics that a loose word such as "profit" may mean."""
    found: dict[str, Terms] = defaultdict(frozenset)
    for metric, listed in formulas().items():
        for formula in listed:
            if len(formula.operands) == 1:
                found[metric] |= glossary().terms(formula.operands[0])
    return dict(found)


class Wording:
    def __init__(self, question: Question, table: FactTable) -> None:
        words, vocabulary = glossary(), table.vocabulary
        self._table, self._names = table, frozenset(question.names)
        self.all = own_terms(question) | frozenset(question.over or ())
        self.own = self.all - words.light - {"gaap"}
        self.implied = NOTHING.union(*map(frozenset, question.implied[:2]))
        self.sentence = frozenset(question.sentence) - words.light
        self._context = frozenset(question.context)
        self.alike = NOTHING.union(*map(self._alike, self.own))
        self.scope = vocabulary.segment_terms.union(
            *(segment for segment in vocabulary.segments if segment <= self.own)
        )
        self.has_metric = bool(self.own & words.metrics)
        self._is_small = question.unit == "money" and -1000 < (question.value or 0) < 1000
        self._is_per_unit = question.over is not None and question.unit != "percent"
        self._own_kinds = {term: self._kind(term) for term in self.own}

    def signs(self, name: Name, in_prose: bool) -> Signs:
        signs: Signs = defaultdict(float)
        kinds = set()
        for term in name.required:
            kinds.add(kind := "scope" if term in name.scope else self._kind(term))
            where = self._where(term)
            if where == "missing" and term in glossary().qualifiers:
                signs["basis_missing"] += 1
            elif kind == "word" and where == "missing" and in_prose:
                signs["word_missing_from_prose"] += 1
            else:
                signs[f"{kind}_{where}"] += 1
        for term, kind in self._own_kinds.items():
            if term in name.required or self._alike(term) & name.required - self.own:
                continue
            if term in name.implied and not (kind == "metric" and kind in kinds):
                signs["said_implied"] += 1
            elif kind in _EXCLUSIVE and kind in kinds and self._lacks(name, kind):
                signs[f"said_other_{kind}"] += 1
            elif kind == "scope" and term in name.nearby and name.scope & self.own:
                signs["said_nearby"] += 1
            elif term in name.nearby or term in name.sentence:
                signs["said_nearby" if kind == "word" else f"said_{kind}_nearby"] += 1
            else:
                signs[f"said_{self._stray(term) if kind == 'word' else kind}"] += 1
        around = name.sentence if in_prose else name.nearby | name.implied
        if overlap := len(self.sentence & around - name.required):
            signs["sentence_overlap"] = min(overlap, MOST_OVERLAP)
        for sign in ("word_missing", "word_missing_from_prose"):
            # A long name is seldom repeated whole.
            signs |= {sign: signs[sign] ** 0.7} if sign in signs else {}
        if not self.all & (name.required | name.implied) and not self.alike & name.required:
            is_implied = self.implied & name.required or name.required == {"revenue"}
            signs["only_implied" if is_implied else "no_word_shared"] = 1
        elif not self.has_metric and "metric" not in kinds and len(name.required) == 1:
            signs["one_word_only"] = 1
        opposites = glossary().opposites
        said = name.required | name.implied
        if any(opposites.get(term) in said for term in self.all - said):
            signs["said_opposite"] = 1
        return signs

    def _alike(self, term: str) -> Terms:
        return glossary().alike.get(term, NOTHING) | _stand_ins().get(term, NOTHING)

    def _kind(self, term: str) -> str:
        words = glossary()
        if term in words.metrics:
            return "metric"
        if term in words.bases:
            return "basis"
        if term in _STRUCTURE:
            return "structure"
        return "scope" if term in self.scope else "word"

    def _where(self, term: str) -> str:
        if term in self.all or (term, True) in (
            ("per_share", self._is_small),
            ("per", self._is_per_unit),
        ):
            return "said"
        if term in self.alike:
            return "alike"
        if term in self.implied or (term == "revenue" and not self.has_metric):
            return "implied"
        if term in self.sentence:
            return "in_sentence"
        return "in_context" if term in self._context else "missing"

    def _lacks(self, name: Name, kind: str) -> bool:
        """Whether the name has a term of this kind that the claim did not say."""
        unsaid = name.required - self.all
        return any(kind == ("scope" if t in name.scope else self._kind(t)) for t in unsaid)

    def _stray(self, term: str) -> str:
        if not term.isascii():
            return "untranslated"
        if term in self._names:
            return "familiar_name" if self._table.vocabulary.is_familiar(term) else "name"
        return "label" if self._table.vocabulary.is_labelled(term) else "word"
