"""What a claim must say to mean a filed row."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache

from moatcheck.kb.figures.lines import CHANGE, NOTHING, PART, PERCENT, Name, Terms
from moatcheck.kb.figures.meanings import in_unit
from moatcheck.kb.figures.vocabulary import Vocabulary
from moatcheck.kb.filings.model import FiledFigure, Filing, Passage
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.tokenizer import label_tokens
from moatcheck.reading.phrases import load_phrases

# These members say only that a figure is a segment's own, or where it is booked.
_BOOKED_IN = re.compile(
    r"(?:RetainedEarnings|(?:Common|Treasury)Stock\w*|CommonClassA|SalesRevenue\w*)Member"
)
_NEUTRAL = re.compile(
    rf"{_BOOKED_IN.pattern}|(?:OperatingSegments|ReportableSegment\w*|:Parent"
    r"|ConcentrationRisk|RevenueFromContractWithCustomer|SegmentContinuingOperations)Member"
)
_CAPTION = re.compile(
    r"\(?(?:\w+ |\$ ?)?\b(?:in )?(?:thousands|millions|billions)\b[^)]*\)?", re.IGNORECASE
)
# A title that is typed into the table's first row names no column.
_TITLE = re.compile(r"reconciliation of|consolidated (?:statements? of|balance sheet)", re.I)
# Such a table repeats the statements' rows for someone other than the company.
_ANOTHER_ENTITY = re.compile(
    r"investees?|unconsolidated|guarantors?|obligors?|pro forma|variable interest", re.IGNORECASE
)
# A row with such a tag bears another line's name, and is its tax effect or what is unpaid of it.
_TAX_EFFECT = re.compile("^DeferredTax|IncomeTax(?:Rate)?Reconciliation")
_UNPAID = re.compile("NotYetPaid|^DividendsPayable(?!AmountPerShare)")
_LEAD_IN = re.compile(r".*\b(?:tables?|schedules?)(?: below)? \w+(?: forth)? ", re.IGNORECASE)
_CURRENCY = frozenset({"currenc", "exchang"})
_HOLDINGS = frozenset({"assets", "liabilities"})
_WORKING_CAPITAL = _HOLDINGS | {"working_capital"}
_LONGEST_TITLE_TERMS = 14


@cache
def concept_terms() -> dict[str, Terms]:
    listed = load_phrases(__file__, "concepts.yaml")
    return {concept: glossary().terms(name) for name, names in listed.items() for concept in names}


def telling_members(figure: FiledFigure, whole: Decimal | None) -> tuple[str, ...]:
    """`whole` is the same fact with no dimension. Retained earnings are not all of equity.

    A class of stock has the company's earnings per share, but only some of its shares.
    """
    members = [member for _, member in figure.dimensions]
    is_unlike = whole is not None and abs(abs(whole) - abs(figure.value)) > figure.step
    if is_unlike and figure.unit in ("money", "shares") and any(map(_BOOKED_IN.search, members)):
        return tuple(sorted(members))
    counts_a_class = (
        figure.concept.endswith("SharesOutstanding") and "Weighted" not in figure.concept
    )
    return tuple(
        sorted(
            member
            for member in members
            if not _NEUTRAL.search(member) or (counts_a_class and "Class" in member)
        )
    )


def make_name(
    required: Terms, scope: Terms = NOTHING, implied: Terms = NOTHING, nearby: Terms = NOTHING
) -> Name:
    words = glossary()
    said = required | scope
    light = said & (words.light | {"gaap", "loss" if said & words.signed else ""})
    # In "amortization of content assets" it is amortization that is measured.
    light |= said & _HOLDINGS if said & words.metrics - _HOLDINGS - {"equity"} else NOTHING
    needed = said - light or said
    return Name(needed, (scope | (said & words.places)) & needed, implied | light, nearby)


class Namer:
    def __init__(self, vocabulary: Vocabulary, filings: Sequence[Filing]) -> None:
        self.vocabulary = vocabulary
        self._segments = sorted(vocabulary.segments, key=lambda terms: (-len(terms), sorted(terms)))
        self._column_terms = cache(self._read_columns)
        self._recurring = {terms for filing in filings for terms in self._under_several(filing)}

    def _under_several(self, filing: Filing) -> list[Terms]:
        """The products and places that are rows under the headings of more than one segment."""
        outer = [self.heading_scope(each) if each.rows else NOTHING for each in filing.passages]
        rows = {(f.label, outer[f.passage]) for f in filing.figures if outer[f.passage]}
        scopes = {(self._as_segment(self.vocabulary.terms(label)), whose) for label, whose in rows}
        return [
            scope for scope, count in Counter(scope for scope, _ in scopes).items() if count > 1
        ]

    def all_terms(self, texts: Iterable[str]) -> Terms:
        return NOTHING.union(*(self.vocabulary.terms(text) for text in texts))

    def column_terms(self, figure: FiledFigure) -> Terms:
        return self._column_terms(figure.columns, bool(figure.change))

    def _read_columns(self, columns: tuple[str, ...], is_change: bool) -> Terms:
        headers = (column for column in columns if not _TITLE.search(column))
        terms = self.all_terms(_CAPTION.sub("", header) for header in headers) - {PERCENT}
        if is_change and "oper" in terms:
            return terms - {"oper", CHANGE} | {"constant_currency"}
        if is_change and "excluding" in terms and terms & _CURRENCY:
            return terms - _CURRENCY - {"excluding", CHANGE} | {"constant_currency"}
        return terms - glossary().light - {"gaap"} - ({CHANGE} if is_change else NOTHING)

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
                # A table with the segment as one of its rows is of others too.
                is_listed = any(row[:1] == (heading,) and any(row[1:]) for row in passage.rows[:-1])
                return NOTHING if is_listed else terms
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
        groups, columns = [*map(self.vocabulary.terms, figure.groups)], self.column_terms(figure)
        by_member = NOTHING.union(*map(member, needed))
        printed = [label, *groups, columns]
        as_printed = NOTHING.union(*(_as_printed(member(each), printed) for each in needed))
        given = NOTHING.union(*map(member, implied))
        whose = by_member | as_printed | given
        # What is measured: the concept says, and so does the label, a header or the tag's name.
        metrics = [concept] if concept else []
        if label - whose - words.light:
            is_complete = label & words.metrics or not concept or not needed
            metrics.append(label - given if is_complete else label | concept)
        elif needed and not concept:
            metrics += [terms for terms in (columns, *reversed(groups)) if terms - whose][:1]
        if not concept and (not metrics or not figure.label):
            metrics.append(member(local))
        elif not concept and figure.cell == 0 and figure.printed in figure.label:
            # In "Receivables, net of allowances of $9" the figure is not the row's.
            metrics = [member(local) | {PART}]
        if _TAX_EFFECT.search(local):
            others = glossary().metrics - {"income_tax", "tax_rate", "assets", "liabilities"}
            metrics = [m | ({"tax", PART} if m & others else {"tax"}) for m in metrics]
        if _UNPAID.search(local):
            metrics = [metric | {PART} for metric in metrics]
        if figure.unit == "money":
            metrics = [metric - {"per_share"} for metric in metrics]
        if figure.unit != "percent" and local.startswith("IncreaseDecrease"):
            metrics = [metric | {CHANGE} for metric in metrics]
        if figure.unit == "per_share" and "Share" in local:
            metrics = [metric | {"per_share"} for metric in metrics]
        nearby = self.all_terms((passage.title, *passage.headings[-1:], *figure.groups)) | aside
        names = [
            make_name(metric, scope, given | concept, nearby | member(local))
            for metric in metrics
            for scope in dict.fromkeys((by_member, as_printed))
        ]
        is_row_of_a_member = concept and len(needed) == 1 and figure.row is not None
        is_named_above = by_member & columns.union(*groups)
        if is_row_of_a_member and not is_named_above and self._may_name_a_member(label, passage):
            names.append(make_name(concept, label, given, nearby))
        return names

    def _may_name_a_member(self, label: Terms, passage: Passage) -> bool:
        """A row may print a segment under another name than its tag has."""
        words = glossary()
        is_name = label - words.light and not label & words.metrics
        return bool(is_name) and self.heading_scope(passage) in (NOTHING, label)

    def table_name(
        self, figure: FiledFigure, columns: Terms, passage: Passage, repeated: bool, above: str
    ) -> Name:
        """`repeated`: other rows have this label. `above`: the last row with a name."""
        vocabulary = self.vocabulary
        label, aside = vocabulary.label(figure.label)
        if label & {PERCENT, CHANGE} and _names_nothing(label - {PERCENT, "revenue", "margin"}):
            # "% of revenue" and "Growth" are of the row above.
            label |= vocabulary.terms(above)
        own = in_unit(label | columns, figure.unit) - {PERCENT}
        groups = [vocabulary.terms(group) - {PERCENT} for group in figure.groups]
        required, scope = self._under_groups(own, groups, repeated)
        title, heading = vocabulary.terms(passage.title), self.all_terms(passage.headings[-1:])
        above_it = (*reversed(figure.groups), passage.title, *passage.headings[-1:])
        required, metric = self._with_metric(required, scope, above_it)
        implied = metric.union(*groups) - glossary().bases
        if _names_nothing(required - scope) and len(title) <= _LONGEST_TITLE_TERMS:
            implied |= title
        scope, within = self._whose(required, scope, passage)
        is_earnings = required & {"net_income", "dividend", "profit"} and "per" not in required
        if figure.unit == "per_share" and is_earnings:
            required |= {"per_share"}
        if figure.change or figure.unit == "percent":
            required -= {CHANGE}
        nearby = title | heading | aside
        return make_name(in_unit(required, figure.unit), scope, implied | within, nearby)

    def _with_metric(
        self, required: Terms, scope: Terms, above: Iterable[str]
    ) -> tuple[Terms, Terms]:
        """A row without a metric takes that of the nearest line above that has exactly one."""
        metrics, terms = glossary().metrics, self.vocabulary.terms
        text = next((text for text in above if terms(text) & metrics), "")
        nearest = terms(text)
        metric = in_unit(nearest, "money") & metrics if "cash" in nearest else nearest & metrics
        if required & metrics or len(metric) != 1:
            return required, NOTHING
        if scope or _names_nothing(required):
            per = nearest if "per" in nearest and len(nearest) < 7 else nearest & {"per_share"}
            # A product's name says what was sold. A total's or a place's does not.
            is_bare = _names_nothing(required - (scope & glossary().places))
            kind = self._kind_of(text, metric) if is_bare else NOTHING
            required |= metric | per | kind
        return required, metric

    def _kind_of(self, title: str, metric: Terms) -> Terms:
        """The words that narrow a sentence's metric: "franchised sales" are not all sales."""
        title = _LEAD_IN.sub("", title)
        tokens = label_tokens(title, self.vocabulary.names)
        end = next((n for n, token in enumerate(tokens) if token.value in metric), 0)
        start = end
        # Headings are run together in a title, and there a capital may begin the next.
        while start and title[tokens[start].start].islower() and tokens[start - 1].kind == "term":
            if title[tokens[start - 1].end : tokens[start].start] not in (" ", "-"):
                break
            start -= 1
        kind = self.vocabulary.expand(token.value for token in tokens[start:end])
        return kind - self.vocabulary.scope_in(kind)

    def _under_groups(self, own: Terms, groups: list[Terms], repeated: bool) -> tuple[Terms, Terms]:
        """A row's terms and its scope, with what the rows that head it must add."""
        required = own
        scope = self.segment_in(own) if self._as_segment(own) else NOTHING
        for group in reversed(groups):
            if repeated or _names_nothing(required - scope):
                required, repeated = required | group, False
            required |= group if "per" in group and len(group) < 6 else NOTHING
            # "Reconciliation of GAAP to non-GAAP" heads rows of both.
            basis = group & glossary().bases
            required |= basis if len(basis) == 1 and not own & glossary().bases else NOTHING
            # In a statement of cash flows, a balance's row is how far it moved.
            required |= {CHANGE} if CHANGE in group and group & _WORKING_CAPITAL else NOTHING
            scope |= self._as_segment(group)
        return required, scope

    def _as_segment(self, terms: Terms) -> Terms:
        """The segment that the terms are, apart from a metric. Nothing if they say more."""
        rest = terms - glossary().light - glossary().metrics
        is_other_assets = rest == {"other"} and terms & _HOLDINGS
        return rest if rest in self.vocabulary.segments and not is_other_assets else NOTHING

    def _whose(self, required: Terms, scope: Terms, passage: Passage) -> tuple[Terms, Terms]:
        """The scope with what the table's title and headings add, and what they only imply."""
        words, terms = glossary(), self.vocabulary.terms
        about = passage.title or "".join(passage.headings[-1:])
        if required & words.metrics and (entity := _ANOTHER_ENTITY.search(about)):
            scope |= terms(entity[0]) - words.metrics
        outer = self.heading_scope(passage) or self._title_scope(terms(passage.title))
        # A product under its division's heading needs no more, unless other divisions sell it too.
        is_same_kind = (outer <= words.places) == (scope <= words.places)
        is_same_kind = is_same_kind and scope not in self._recurring
        is_proper = not required & (words.metrics | words.places | words.bases) and not all(
            map(self.vocabulary.is_common, required - words.light)
        )
        if (is_same_kind and not scope & outer) if scope else (is_proper and not required & outer):
            return scope, outer
        return scope | outer, NOTHING

    def bracketed_name(self, figure: FiledFigure, name: Name) -> Name:
        """The row "West (California)" also goes by the proper name in its brackets."""
        label, aside = self.vocabulary.label(figure.label)
        if not 0 < len(aside) < 3 or any(map(self.vocabulary.is_common, aside)):
            return name
        if label & glossary().metrics:
            return name
        required = name.required - label | aside
        return Name(required, name.scope & required, name.implied | label, name.nearby)

    def shortened_name(self, name: Name) -> Name:
        """The segment "Global Services" also goes by "Services", as a kind of revenue does."""
        for whole, short in self.vocabulary.short_forms.items():
            if whole in name.required and short not in name.required:
                required, scope = (
                    terms - {whole} | {short} for terms in (name.required, name.scope)
                )
                return replace(name, required=required, scope=scope)
        return name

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


def _as_printed(member: Terms, printed: list[Terms]) -> Terms:
    """The label or header that is most like a member's name."""
    words = glossary()
    plain = [terms - words.metrics - {CHANGE, PERCENT} for terms in printed]
    alike = [terms for terms in plain if (terms & member) - words.light]
    return max(alike, key=lambda t: len(t & member) - len(t - member) / 10, default=member)


def _names_nothing(terms: Terms) -> bool:
    """As "Total" and "Adjusted change" do."""
    return not terms - glossary().light - glossary().bases - {CHANGE, PART}
