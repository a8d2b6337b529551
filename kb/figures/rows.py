"""Lines from tagged facts and table cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter

from moatcheck.kb.figures.lines import NOTHING, PART, Entry, Kind, Line, Name, Terms
from moatcheck.kb.figures.naming import Namer, concept_terms, make_name, telling_members
from moatcheck.kb.filings.model import COMPANY_FACTS, FiledFigure, Filing
from moatcheck.kb.filings.tables.row_periods import names_a_month
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.tokenizer import label_tokens
from moatcheck.reading.fiscal import FiscalCalendar, Slot

Members = tuple[str, ...]
# One value with this many digits is too unlikely to be equal by chance.
TELLING_DIGITS = 4
# Cells of a row under one header. Two may be an amount and its restatement.
MOST_ALIKE = 2
_TOTAL = re.compile(r"totals?\b|consolidated$", re.I)
# Its figure is a page number.
_CONTENTS = re.compile(r"(?:note|item) \d+[a-c]?\s*[.,:—–-]", re.I)
_OUTLOOK = re.compile("outlook|guidance", re.I)
_ONLY_USED = re.compile(r"^(?:net )?cash (?:flows? )?used (?:in|by|for) \w+ activities", re.I)


def row_lines(filings: Sequence[Filing], namer: Namer, calendar: FiscalCalendar) -> list[Line]:
    builder = _Builder(filings, namer, calendar)
    for filing in filings:
        builder.add_tagged(filing)
    for filing in filings:
        builder.add_untagged(filing)
    lines = (*builder.tagged.values(), *builder.untagged)
    return [line for line in lines if line.names and not _says_nothing(line)]


def _says_nothing(line: Line) -> bool:
    """As the "100%" under a column of shares, and a dash where a row leaves a column alone."""
    values = {entry.value for entry in line.entries}
    is_dash = line.source == "table" and line.unit != "percent" and values == {0}
    return is_dash or (line.unit == "percent" and values <= {100})


def _is_outlook(figure: FiledFigure, filing: Filing) -> bool:
    """A release's table for the quarter to come is guidance."""
    if filing.form != "earnings release":
        return False
    is_later = figure.period and filing.period and figure.period.end > filing.period.end
    return bool(is_later or _OUTLOOK.search(" ".join(figure.columns)))


def _measured(concept: str) -> Terms | str:
    """A filer may tag its own revenue with one concept, and its segments' with another."""
    return concept_terms().get(concept.rpartition(":")[2], concept)


def _is_total(cell: FiledFigure) -> bool:
    return any(map(_TOTAL.match, cell.columns[-2:]))


def _told_apart(row: list[FiledFigure]) -> list[FiledFigure]:
    """Without the cells that share their headers and period: nothing says which is which."""
    place = attrgetter("columns", "period", "unit", "change")
    alike = Counter(map(place, row))
    return [cell for cell in row if cell.concept or alike[place(cell)] <= MOST_ALIKE]


class _Builder:
    def __init__(self, filings: Sequence[Filing], namer: Namer, calendar: FiscalCalendar) -> None:
        self._namer, self._calendar = namer, calendar
        self.tagged: dict[tuple[str, Members, str, str, bool], Line] = {}
        self.untagged: list[Line] = []
        self._line_of: dict[int, Line] = {}
        self._by_value: dict[tuple[Slot | None, Decimal], list[Line]] = defaultdict(list)
        self._member_sets: dict[Terms | str, set[Members]] = defaultdict(set)
        self._split: dict[tuple[str, Members], tuple[Members, Members]] = {}
        self._members: dict[int, Members] = {}
        for filing in filings:
            wholes = {(f.concept, f.period): f.value for f in filing.figures if not f.dimensions}
            for figure in filing.figures:
                members = telling_members(figure, wholes.get((figure.concept, figure.period)))
                self._members[id(figure)] = members
                self._member_sets[_measured(figure.concept)].add(members)

    def add_tagged(self, filing: Filing) -> None:
        named: set[tuple[int, int, int | None]] = set()
        for figure in filing.figures:
            if not figure.concept or figure.change:
                continue
            members = self._members[id(figure)]
            # The segments' sum, before corporate costs, is not the company's line.
            of_segments = not members and any("Segment" in m for _, m in figure.dimensions)
            key = (figure.concept, members, figure.unit, figure.currency, of_segments)
            if key not in self.tagged:
                label = self._display(figure, members)
                self.tagged[key] = Line(
                    "tagged",
                    label,
                    figure.unit,
                    is_whole=not members and not of_segments,
                    concept=(concept := figure.concept.rpartition(":")[2]),
                    is_standard=concept in concept_terms(),
                    currency=figure.currency,
                )
            line = self._line_of[id(figure)] = self.tagged[key]
            line.entries.append(entry := self._entry(figure, filing))
            self._by_value[entry.slot and entry.slot._replace(length=0), abs(entry.value)].append(
                line
            )
            place = -1 if filing.form == COMPANY_FACTS else figure.passage
            if (id(line), place, figure.row) not in named:
                named.add((id(line), place, figure.row))
                needed, implied = self._needed(figure.concept, members)
                for name in self._namer.tagged_names(
                    figure, filing.passages[figure.passage], needed, implied
                ):
                    line.add_name(name)

    def _needed(self, concept: str, members: Members) -> tuple[Members, Members]:
        """A drug's name says which segment it is in, so a claim need not."""
        if len(members) > 1 and (concept, members) not in self._split:
            sets = self._member_sets[_measured(concept)]
            uses = Counter(member for others in sets for member in others)
            needed = set(members)
            for member in sorted(members, key=lambda m: -uses[m]):
                rest = needed - {member}
                if rest and all(member in others for others in sets if rest <= set(others)):
                    needed = rest
            self._split[concept, members] = (
                tuple(sorted(needed)),
                tuple(sorted(set(members) - needed)),
            )
        return self._split.get((concept, members), (members, ()))

    def add_untagged(self, filing: Filing) -> None:
        tables: dict[int, dict[object, list[FiledFigure]]] = defaultdict(lambda: defaultdict(list))
        for figure in filing.figures:
            is_page = figure.unit != "money" and _CONTENTS.match(figure.label)
            is_monthly = names_a_month(figure.label) and figure.period and not self._slot(figure)
            if figure.row is not None and not (
                is_page or is_monthly or _is_outlook(figure, filing)
            ):
                # Lists that stand side by side have several labels to a row.
                tables[figure.passage][figure.row, figure.label].append(figure)
        for rows in tables.values():
            places = {(row[0].label, row[0].groups) for row in rows.values()}
            labels, above = Counter(label for label, _ in places), ""
            totals = {f.period: f for row in rows.values() for f in row if _TOTAL.match(f.label)}
            by_place: dict[tuple[object, ...], Line] = {}
            for row in filter(None, map(_told_apart, rows.values())):
                label, total = row[0].label, totals.get(row[-1].period)
                # A row that only the company's name or a year labels is not the total below it.
                is_summed = label and total and (total.row or 0) > (row[0].row or 0)
                is_part = is_summed and not self._namer.vocabulary.terms(label)
                part = frozenset({PART}) if is_part else NOTHING
                self._add_row(row, filing, part, labels[label] > 1, above, by_place)
                above = label if any(f.unit != "percent" and not f.change for f in row) else above

    def _add_row(
        self,
        row: list[FiledFigure],
        filing: Filing,
        part: Terms,
        repeated: bool,
        above: str,
        by_place: dict[tuple[object, ...], Line],
    ) -> None:
        passage = filing.passages[row[0].passage]
        levels: dict[Terms, list[Line]] = defaultdict(list)
        for columns, cells in self._by_columns([figure for figure in row if not figure.change]):
            lines = [self._line_of[id(cell)] for cell in cells if cell.concept]
            if untagged := [cell for cell in cells if not cell.concept]:
                name = self._namer.table_name(untagged[0], columns | part, passage, repeated, above)
                lines.append(self._place(untagged, name, filing, by_place))
            levels[columns] += dict.fromkeys(lines)
        for columns, cells in self._by_columns([figure for figure in row if figure.change]):
            alike = [lines for terms, lines in levels.items() if terms == columns]
            parents = (
                alike
                or [lines for terms, lines in levels.items() if terms >= columns]
                or [lines for terms, lines in levels.items() if terms <= columns]
                or list(levels.values())
            )
            parent = parents[0][0] if parents and (alike or len(parents) == 1) else None
            extra = columns - NOTHING.union(*levels)
            if parent and not extra:
                line = parent
            else:
                name = self._namer.table_name(cells[0], columns | part, passage, repeated, above)
                line = Line(
                    "table", self._display(cells[0], ()), parent.unit if parent else "unknown"
                )
                for known in parent.names if parent else [name]:
                    line.add_name(
                        Name(known.required | extra, known.scope, known.implied, known.nearby)
                    )
                self.untagged.append(line)
            line.entries += [self._entry(cell, filing) for cell in cells]

    def _by_columns(self, cells: list[FiledFigure]) -> Iterator[tuple[Terms, list[FiledFigure]]]:
        grouped: dict[tuple[Terms, str], list[FiledFigure]] = defaultdict(list)
        totals = {(cell.period, cell.unit) for cell in cells if _is_total(cell)}
        for cell in cells:
            # Beside a total, "Common stock" or the company's own name heads only a part of it.
            is_part = (cell.period, cell.unit) in totals and not (cell.concept or _is_total(cell))
            terms = self._namer.column_terms(cell) or (frozenset({PART}) if is_part else NOTHING)
            grouped[terms, cell.unit].append(cell)
        headers = [columns for columns, _ in grouped]
        if len(grouped) > 1 and self._is_one_series(cells, headers):
            return iter([(Terms.intersection(*headers), cells)])
        return ((columns, found) for (columns, _), found in grouped.items())

    def _is_one_series(self, cells: list[FiledFigure], headers: list[Terms]) -> bool:
        """A cell for each period, and over some a stray word, as "Audited" or "Assets:" is."""
        periods = {cell.period for cell in cells if cell.period}
        if len(periods) < len(cells) or len({cell.unit for cell in cells}) > 1:
            return False
        stray = NOTHING.union(*headers) - Terms.intersection(*headers)
        return not (stray & glossary().bases or self._namer.vocabulary.scope_in(stray))

    def _place(
        self,
        cells: list[FiledFigure],
        name: Name,
        filing: Filing,
        by_place: dict[tuple[object, ...], Line],
    ) -> Line:
        """Into the tagged line that it repeats, else a line of its own."""
        first, passage = cells[0], filing.passages[cells[0].passage]
        entries = [self._entry(cell, filing, name) for cell in cells]
        if tagged := self._line_repeated(entries, name):
            scopes = [known.scope for known in tagged.names if known.scope]
            scope = min(scopes, key=len, default=NOTHING)
            if tagged.is_whole:
                # The company's total closes a table that stands under a segment's heading.
                stray = name.scope - self._namer.all_terms([first.label])
                tagged.add_name(
                    replace(name, required=name.required - stray, scope=name.scope - stray)
                )
            elif not scope or scope & name.required:
                tagged.add_name(name)
            else:
                tagged.add_name(
                    make_name(name.required, name.scope | scope, name.implied, name.nearby)
                )
            known = {(entry.slot, entry.filing.id) for entry in tagged.entries}
            tagged.entries += [
                e
                for e in entries
                if (e.slot, filing.id) not in known and self._same_sign(tagged, entries)
            ]
            return tagged
        # Where periods are rows, one line runs down the table.
        key = (name, first.unit)
        line = by_place.get(key)
        if line is None or {e.slot for e in line.entries} & {e.slot for e in entries}:
            is_rate = first.unit == "percent" and self._namer.is_rate(first, passage, name)
            line = by_place[key] = Line(
                "table",
                self._display(first, ()),
                first.unit,
                is_rate=is_rate,
                currency=first.currency,
            )
            line.add_name(name)
            line.add_name(self._namer.bracketed_name(first, name))
            self.untagged.append(line)
        line.entries += entries
        return line

    def _line_repeated(self, entries: list[Entry], name: Name) -> Line | None:
        found = Counter(
            line
            for entry in entries
            if entry.value and entry.slot
            for line in dict.fromkeys(
                self._by_value.get((entry.slot._replace(length=0), abs(entry.value)), ())
            )
        )
        digits = max(len(str(int(abs(entry.value) / entry.step))) for entry in entries)
        words = glossary()
        for line, count in found.most_common():
            own = {entry.slot for entry in line.entries}
            shared = sum(entry.slot in own and bool(entry.value) for entry in entries)
            terms = NOTHING.union(*(known.required for known in line.names))
            metrics = name.required & words.metrics
            related = terms & name.required and (
                not metrics or metrics & terms or not terms & words.metrics
            )
            if (
                count >= shared
                and (digits >= TELLING_DIGITS or (count > 1 and digits > 2))
                and related
                and not name.required & words.bases
            ):
                return line
        return None

    def _same_sign(self, tagged: Line, entries: list[Entry]) -> bool:
        values = {(entry.slot, entry.value) for entry in tagged.entries}
        return any((entry.slot, entry.value) in values for entry in entries)

    def _slot(self, figure: FiledFigure) -> Slot | None:
        return self._calendar.slot(figure.period) if figure.period else None

    def _entry(self, figure: FiledFigure, filing: Filing, name: Name | None = None) -> Entry:
        slot = self._slot(figure)
        kinds: dict[str, Kind] = {"": "level", "percent": "growth", "amount": "change"}
        value = figure.value
        # A row called only "Net loss" prints the loss as a positive number.
        if name and "loss" in name.implied and "loss" in self._namer.vocabulary.terms(figure.label):
            value = -abs(value)
        if name and not figure.change and _ONLY_USED.search(figure.label):
            value = -abs(value)
        sequential = figure.change and any(
            token.is_cue("qoq") for column in figure.columns for token in label_tokens(column)
        )
        back = 1 if sequential else 4
        if slot and figure.base and (base := self._calendar.slot(figure.base)):
            back = slot.ordinal - base.ordinal or back
        return Entry(
            kinds[figure.change],
            slot,
            value,
            figure.step,
            filing,
            figure.passage,
            figure,
            quarters_back=back,
            sure=slot is not None,
        )

    def _display(self, figure: FiledFigure, members: Members) -> str:
        names = [_spaced(member) for member in members]
        label = figure.label or (figure.groups[-1] if figure.groups else _spaced(figure.concept))
        squeezed = label.lower().replace(" ", "")
        members_squeezed = ((name, name.lower().replace(" ", "")) for name in names)
        added = (n for n, s in members_squeezed if s not in squeezed and not s.endswith(squeezed))
        return ", ".join([label, *added])


def _spaced(name: str) -> str:
    local = name.rpartition(":")[2].removesuffix("Member")
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", local)
