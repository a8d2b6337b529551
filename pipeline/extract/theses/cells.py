"""Which cells of a running note's opening table list its advantages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from moatcheck.kb.search.subjects import subjects
from moatcheck.pipeline.extract.theses.candidate import CLAIM, Candidate
from moatcheck.pipeline.extract.theses.outline import names_one, names_the_list, place

# The share of a cell's sentences that read as claims, at which it can be the list of advantages.
CLAIMS_IN_LIST = 0.25
# About how many do in a full list.
FULL_LIST = 1.5
# In sentences. A cell that opens with ESG may go on to something else.
LONGEST_ESG = 8


def mark_cells(lines: Sequence[Candidate]) -> None:
    """A table may have no header, and then only what a cell says tells that it is the moat."""
    tabled = [line for line in lines if "tabled" in line.marks]
    outer = {
        start: _shared([line.sentence.headings for line in own])
        for start, own in groupby(tabled, lambda line: line.sentence.cell)
    }
    cells = [list(cell) for _, cell in groupby(tabled, lambda line: line.cell)]
    for cell in cells:
        for line in cell[:LONGEST_ESG] if "esg" in cell[0].marks else ():
            line.marks |= {"in_esg"}
        for line in cell:
            line.context["tabled_claims"] = _claims(cell) / (len(cell) + 1)
    for line in (line for cell in _unheaded_lists(cells) for line in cell):
        if "in_esg" not in line.marks:
            # Its own titles are read as if its column had a header.
            own = line.sentence.headings[outer[line.sentence.cell] :]
            line.sentence = replace(line.sentence, headings=("moat", *own))
            line.marks -= {f"in_{line.zone}"} - {"in_risk"}
            line.zone, line.title = place(line.sentence.headings)
            line.marks |= {f"in_{line.zone}"}
    for line in (line for cell in cells for line in cell if line.zone == "moat"):
        line.marks |= {"in_moat", "tabled_moat", *["opens_listed"] * ("opens" in line.marks)}
    for cell in cells:
        _mark_sections(cell)


def _mark_sections(cell: Sequence[Candidate]) -> None:
    """A long cell is a whole report, and only a part of it argues advantages."""
    listed = [line for line in cell if line.zone == "moat"]
    depth = {line: sum(map(names_the_list, line.sentence.headings)) for line in listed}
    for line in listed:
        title = "".join(line.item[-1:])
        traits = {
            "beside_list": depth[line] < max(depth.values()),
            "under_topic": title and not (names_one(title) or subjects(title)),
        }
        line.marks |= {trait for trait, holds in traits.items() if holds}


def _shared(headings: Sequence[tuple[str, ...]]) -> int:
    """How many of the outermost are over all of a cell's sentences."""
    return len([*takewhile(lambda level: len(set(level)) == 1, zip(*headings, strict=False))])


def _unheaded_lists(cells: Sequence[list[Candidate]]) -> list[list[Candidate]]:
    """Of each date's cells, the one that reads most like advantages, if none is headed so."""
    headed = {n for n, cell in enumerate(cells) if cell[0].zone == "moat" and _claims(cell) > CLAIM}
    likeliest = set()
    for day in {cell[0].sentence.section_date for cell in cells}:
        own = [n for n, cell in enumerate(cells) if cell[0].sentence.section_date == day]
        best = max(own, key=lambda n: _claims(cells[n]))
        enough = min(CLAIMS_IN_LIST * len(cells[best]), FULL_LIST)
        if headed.isdisjoint(own) and _claims(cells[best]) > enough:
            likeliest.add(best)
    # A date may have only a rating, so a thin list must stand in one column with a full one.
    lists = headed | {n for n in likeliest if _claims(cells[n]) > FULL_LIST}
    while beside := {n for n in likeliest - lists if lists & {n - 1, n + 1}}:
        lists |= beside
    return [cells[n] for n in lists - headed]


def _claims(cell: Sequence[Candidate]) -> float:
    """About how many of its sentences read as advantages."""
    return sum(line.chance("advantage") for line in cell if "in_esg" not in line.marks)
