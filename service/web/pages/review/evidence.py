"""A fact's evidence in its place: the filing's whole table or paragraph, with the figure marked."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moatcheck.errors import InputError
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.pipeline.write_report.filed import CELL_BORDER, LEVEL, Excerpt, excerpts, leaves
from moatcheck.pipeline.write_report.quotes import Marked
from moatcheck.schemas.figures import Evidence
from moatcheck.service.web.pages.review.grids import ShownRow, grids
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.files import get_file

ROLES = ("decides", "outcome", "explains", "candidate")
MOST_CANDIDATES = 3
NEAR_ROWS = 2
# In rows. Folding a table this short would hide next to nothing.
SHORT_TABLE = 9


@dataclass(frozen=True, slots=True)
class Quotation:
    """One passage of a filing, with all the evidence that lies in it."""

    passage: Passage
    rows: list[ShownRow]
    """Empty for a paragraph."""
    evidence: list[Evidence] = field(default_factory=list)
    cells: dict[tuple[int, int], Evidence] = field(default_factory=dict)
    """By row and cell."""

    @property
    def far_rows(self) -> set[int]:
        """Folded away in a long table. A marked row's group, such as its segment, stays."""
        if len(self.rows) <= SHORT_TABLE:
            return set()
        near = {row.number for row in self.rows if row.is_header}
        for (marked, _), evidence in self.cells.items():
            near.update(range(marked - NEAR_ROWS, marked + NEAR_ROWS + 1))
            labels = {row[0]: n for n, row in enumerate(self.passage.rows[:marked]) if row}
            groups = {group.rstrip(":") for group in (evidence.title or "").split(LEVEL)}
            near.update(n for label, n in labels.items() if label.rstrip(":") in groups)
        return {row.number for row in self.rows} - near

    @property
    def paragraph(self) -> tuple[str, Marked, str]:
        """What comes before the quoted sentence, the sentence, and what comes after."""
        quoted = self.evidence[0]
        before, sentence, after = self.passage.text.partition(quoted.quote)
        cells = excerpts([quoted])[0].cells
        return before, cells[0].words if len(cells) == 1 else Marked(sentence), after

    @property
    def roles(self) -> dict[tuple[int, int], str]:
        return {place: evidence.role for place, evidence in self.cells.items()}

    @property
    def marks(self) -> list[str]:
        """For the filing's own page: a role, then a row and cell, or else a span of the text."""
        if self.rows:
            return [f"{role}.{row}.{cell}" for (row, cell), role in self.roles.items()]
        quoted = self.evidence[0]
        start = self.passage.text.index(quoted.quote)
        return [f"{quoted.role}.{start}.{start + len(quoted.quote)}"]


def quotations(
    evidence: Iterable[Evidence], settings: Settings
) -> tuple[list[Quotation], list[Excerpt]]:
    """What can be shown in its filing, and what only as it was quoted when the check ran."""
    ordered = sorted(evidence, key=lambda each: ROLES.index(each.role))
    settled = [each for each in ordered if each.role != "candidate"]
    ordered = ordered[: len(settled) + MOST_CANDIDATES]
    filings: dict[str | None, Filing | None] = {None: None}
    found: dict[tuple[object, ...], Quotation] = {}
    quoted = []
    for leaf in (leaf for each in ordered for leaf in leaves(each)):
        if leaf.filing_id not in filings:
            filings[leaf.filing_id] = stored_filing(leaf.filing_id or "", leaf.filing, settings)
        filing = filings[leaf.filing_id]
        if not filing or not (passage := _passage_of(leaf, filing)):
            quoted.append(leaf)
            continue
        # A table takes any number of marks, and a paragraph one.
        key = (filing.id, passage.id, leaf.row is None and (leaf.quote, leaf.value))
        if key not in found:
            rows = [] if leaf.row is None else grids(filing, [passage])[passage.id]
            found[key] = Quotation(passage, rows)
        found[key].evidence.append(leaf)
        if leaf.row is not None and leaf.cell is not None:
            found[key].cells.setdefault((leaf.row, leaf.cell), leaf)
    return list(found.values()), excerpts(quoted)


def stored_filing(id: str, name: str, settings: Settings) -> Filing | None:
    """None once it has been removed."""
    with snapshot(settings) as connection:
        data = get_file(connection, id)
    try:
        return load_filing(name, data, settings) if data else None
    except InputError:
        return None


def _passage_of(evidence: Evidence, filing: Filing) -> Passage | None:
    """Only if it still holds the quote there: a later release may parse the filing differently."""
    if evidence.passage is None or evidence.passage >= len(filing.passages):
        return None
    passage = filing.passages[evidence.passage]
    if evidence.row is None:
        return passage if evidence.quote in passage.text else None
    row = passage.rows[evidence.row] if evidence.row < len(passage.rows) else ()
    return passage if CELL_BORDER.join(row) == evidence.quote else None
