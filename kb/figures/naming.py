"""What a claim must say to mean a filed row."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import yaml

from moatcheck.kb.figures.lines import CHANGE, Name, Terms
from moatcheck.kb.figures.vocabulary import PERCENT, Vocabulary
from moatcheck.kb.filings.model import FiledFigure, Passage
from moatcheck.reading.figures.glossary import glossary

NOTHING: Terms = frozenset()
# These members say only that a figure is a segment's own, or where it is booked.
_NEUTRAL = re.compile(
    r"OperatingSegmentsMember|ReportableSegment\w*Member|RetainedEarningsMember|CommonStock\w*Member"
    r"|TreasuryStock\w*Member|ParentMember|CommonClassAMember|SalesRevenue\w*Member|ConcentrationRiskMember"
    r"|RevenueFromContractWithCustomerMember|SegmentContinuingOperationsMember"
)
_CAPTION = re.compile(
    r"\(?(?:\w+ |\$ ?)?\b(?:in )?(?:thousands|millions|billions)\b[^)]*\)?", re.IGNORECASE
)
# Such a table repeats the statements' rows for someone other than the company.
_ANOTHER_ENTITY = re.compile(
    r"investees?|unconsolidated|guarantors?|obligors?|pro forma|variable interest", re.IGNORECASE
)
_HOLDINGS = frozenset({"assets", "liabilities"})
_LONGEST_TITLE_TERMS = 14


@cache
def concept_terms() -> dict[str, Terms]:
    listed = yaml.safe_load(files(__package__).joinpath("concepts.yaml").read_text("utf-8"))
    return {concept: glossary().terms(name) for name, names in listed.items() for concept in names}


def telling_members(figure: FiledFigure) -> tuple[str, ...]:
    return tuple(sorted(member for _, member in figure.dimensions if not _NEUTRAL.search(member)))


def make_name(
    required: Terms, scope: Terms = NOTHING, implied: Terms = NOTHING, nearby: Terms = NOTHING
) -> Name:
    words = glossary()
    said = required | scope
    light = said & (words.light | {"gaap", "loss" if said & words.signed else ""})
    # In "amortization of content assets" it is amortization that is measured.
    light |= said & _HOLDINGS if said & words.metrics - _HOLDINGS else NOTHING
    needed = said - light or said
    return Name(needed, (scope | (said & words.places)) & needed, implied | light, nearby)


def in_unit(terms: Terms, unit: str) -> Terms:
    """Terms whose meaning rests on their company: some filers call gross profit "gross margin"."""
    if {"profit", "per_share"} <= terms:
        terms = terms - {"profit"} | {"net_income"}
    if {"cash", "oper"} <= terms and len(terms & glossary().metrics) == 1 and len(terms) < 4:
        terms = terms - {"cash", "oper"} | {"operating_cash_flow"}
    if "free_cash_flow" in terms:
        terms -= {"operating_cash_flow", "cash"}
    if "cash" in terms and terms & {"capex", "dividend", "buybacks"}:
        terms -= {"cash"}
    if "compar" in terms and "revenue" in terms:
        return terms - {"compar", "revenue", "stores"} | {"comparable_sales"}
    for comparable in terms & {"compar", "comparable_sales"}:
        if terms & glossary().signed - {comparable}:
            return terms - {comparable} | {"adjusted"}
    if unit == "percent" and "tax" in terms and not terms & glossary().metrics and len(terms) < 3:
        return terms - {"tax"} | {"tax_rate"}
    if unit == "percent" and terms - glossary().bases == {"invested_capital"}:
        return terms - {"invested_capital"} | {"roic"}
    if unit == "money" and "gross_margin" in terms:
        return terms - {"gross_margin"} | {"gross_profit"}
    return terms


class Namer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._segments = sorted(vocabulary.segments, key=lambda terms: (-len(terms), sorted(terms)))

    def all_terms(self, texts: Iterable[str]) -> Terms:
        return NOTHING.union(*(self.vocabulary.terms(text) for text in texts))

    def column_terms(self, figure: FiledFigure) -> Terms:
        terms = self.all_terms(_CAPTION.sub("", column) for column in figure.columns) - {PERCENT}
        if figure.change and "oper" in terms:
            return terms - {"oper", CHANGE} | {"constant_currency"}
        if figure.change and {"excluding", "currenc"} <= terms:
            return terms - {"excluding", "currenc", CHANGE} | {"constant_currency"}
        return terms - glossary().light - {"gaap"} - ({CHANGE} if figure.change else NOTHING)

    def segment_in(self, terms: Terms) -> Terms:
        """The one segment that the terms name. Nothing if they name none, or several."""
        named = [segment for segment in self._segments if segment <= terms]
        return named[0] if named and all(segment <= named[0] for segment in named) else NOTHING

    def heading_scope(self, passage: Passage) -> Terms:
        """The segment that a passage sits under, from the innermost heading that is one."""
        words = glossary()
        for heading in reversed(passage.headings):
            terms = (
                self.vocabulary.terms(heading) - words.light - words.metrics - {CHANGE, "financi"}
            )
            # Every cover page is headed UNITED STATES.
            if terms in self.vocabulary.segments and heading != "UNITED STATES":
                return terms
        return NOTHING

    def tagged_names(
        self, figure: FiledFigure, passage: Passage, needed: Sequence[str], implied: Sequence[str]
    ) -> list[Name]:
        """By its concept and by its row. `needed` and `implied` are its dimensions' members."""
        words, member = glossary(), self.vocabulary.member
        local = figure.concept.rpartition(":")[2]
        concept = concept_terms().get(local, NOTHING)
        label, aside = self.vocabulary.label(figure.label)
        label = in_unit(label, figure.unit)
        printed = [label, *map(self.vocabulary.terms, figure.groups), self.column_terms(figure)]
        by_member = NOTHING.union(*map(member, needed))
        as_printed = NOTHING.union(*(self._as_printed(member(m), printed) for m in needed))
        given = NOTHING.union(*map(member, implied))
        extra = (
            frozenset({"per_share"}) if figure.unit == "per_share" and "Share" in local else NOTHING
        )
        nearby = self.all_terms((passage.title, *passage.headings[-1:], *figure.groups)) | aside
        heads = [concept] if concept else []
        if label - by_member - as_printed - given - words.light:
            heads.append(
                label - given
                if label & words.metrics or not concept or not needed
                else label | concept
            )
        elif needed and not concept:
            heads += [
                terms
                for terms in (printed[-1], *printed[-2:0:-1])
                if terms - by_member - as_printed - given
            ][:1]
        if not concept and (not heads or not figure.label):
            heads.append(member(local))
        if figure.unit != "percent" and local.startswith("IncreaseDecrease"):
            heads = [head | {CHANGE} for head in heads]
        names = [
            make_name(head | extra, scope, given | concept, nearby | member(local))
            for head in heads
            for scope in dict.fromkeys((by_member, as_printed))
        ]
        if (
            (
                needed
                and label
                and not label & words.metrics
                and concept
                and len(needed) == 1
                and figure.row is not None
            )
            and (
                not self.all_terms(figure.groups) & by_member
                and not printed[-1] & by_member
                and label - words.light
            )
            and (not passage.headings or self.heading_scope(passage) in (NOTHING, label))
        ):
            names.append(make_name(concept, label, given, nearby))
        return names

    def _as_printed(self, member: Terms, printed: list[Terms]) -> Terms:
        words = glossary()
        plain = [terms - words.metrics - {CHANGE, PERCENT} for terms in printed]
        alike = [terms for terms in plain if (terms & member) - words.light]
        return max(
            alike, key=lambda terms: len(terms & member) - len(terms - member) / 10, default=member
        )

    def table_name(self, figure: FiledFigure, passage: Passage, repeated: bool, above: str) -> Name:
        """`repeated`: other rows have this label. `above`: the last row with a name."""
        words, vocabulary = glossary(), self.vocabulary
        label, aside = vocabulary.label(figure.label)
        if label & {PERCENT, CHANGE} and not label - words.light - words.bases - {
            PERCENT,
            CHANGE,
            "revenue",
            "margin",
        }:
            label |= vocabulary.terms(above)
        columns = self.column_terms(figure)
        required = in_unit(label | columns, figure.unit) - {PERCENT}
        groups = [vocabulary.terms(group) - {PERCENT} for group in figure.groups]
        scope = (
            self.segment_in(required)
            if required - words.light - words.metrics in vocabulary.segments
            else NOTHING
        )
        for group in reversed(groups):
            bare = not required - words.light - words.bases - scope - {CHANGE}
            if bare or repeated:
                required, repeated = required | group, False
            required |= group if "per" in group and len(group) < 6 else group & words.bases
            if (group - words.light - words.metrics) in vocabulary.segments:
                scope |= group - words.light - words.metrics
        title = vocabulary.terms(passage.title)
        heading = self.all_terms(passage.headings[-1:])
        implied = NOTHING.union(*groups)
        if not required & words.metrics:
            for terms in (*reversed(groups), title, heading):
                said = terms & words.metrics
                if len(said) == 1 and (
                    scope or not required - words.light - words.bases - {CHANGE}
                ):
                    required |= (
                        said
                        | (terms & {"per_share"})
                        | (terms if "per" in terms and len(terms) < 7 else NOTHING)
                    )
                if said:
                    implied |= said if len(said) == 1 else NOTHING
                    break
        if (
            not required - words.light - words.bases - scope - {CHANGE}
            and len(title) <= _LONGEST_TITLE_TERMS
        ):
            implied |= title
        about = passage.title or "".join(passage.headings[-1:])
        if required & words.metrics and (whose := _ANOTHER_ENTITY.search(about)):
            scope |= vocabulary.terms(whose[0]) - words.metrics
        outer = self.heading_scope(passage) or self._title_scope(title)
        if (
            scope
            and outer
            and not scope & outer
            and (outer <= words.places) == (scope <= words.places)
        ):
            implied |= outer
        else:
            scope |= outer
        if (
            figure.unit == "per_share"
            and "per" not in required
            and required & {"net_income", "dividend", "profit"}
        ):
            required |= {"per_share"}
        if figure.change or figure.unit == "percent":
            required -= {CHANGE}
        return make_name(in_unit(required, figure.unit), scope, implied, title | heading | aside)

    def bracketed_name(self, figure: FiledFigure, name: Name) -> Name:
        """The row "West (California)" also goes by the proper name in its brackets."""
        label, aside = self.vocabulary.label(figure.label)
        if not 0 < len(aside) < 3 or any(map(self.vocabulary.is_common, aside)):
            return name
        if label & glossary().metrics:
            return name
        required = name.required - label | aside
        return Name(required, name.scope & required, name.implied | label, name.nearby)

    def _title_scope(self, title: Terms) -> Terms:
        """Only a distinctive name counts: "products" and "other" are in many titles."""
        segment = self.segment_in(title)
        distinctive = len(segment) > 1 or not all(map(self.vocabulary.is_common, segment))
        return segment if distinctive else NOTHING

    def is_rate(self, figure: FiledFigure, passage: Passage, name: Name) -> bool:
        said = self.all_terms(
            (figure.label, *figure.groups, *(_CAPTION.sub("", c) for c in figure.columns))
        )
        if CHANGE in said or name.required & glossary().rates:
            return True
        title = self.vocabulary.terms(passage.title)
        return (
            PERCENT not in said
            and bool(title & ({CHANGE} | glossary().rates))
            and not said & glossary().metrics
        )
