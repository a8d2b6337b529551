"""Turn the ASCII art that models draw into Mermaid diagrams and Markdown tables."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from moatcheck.reading.markdown import table

_FENCE = re.compile(r"^```(\w*)[ \t]*\n(.*?)^```[ \t]*$", re.MULTILINE | re.DOTALL)
_ARROW = re.compile(r"\s*(?:[-=─]{1,}>|─*[→⇒▶►])\s*")
_DOWN = re.compile(r"[\s|│]*[↓▼vV][\s|│]*")
_RULE = re.compile(r"[\s+|=\-─━═│┃║┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬>→▶►]*")
_WALL = re.compile(r"[|│┃║]")
_BRANCH = re.compile(r"^([\s│|]*)[├└+`|][─-]{1,3} ?([^\s─+-].*)")
_DRAWN = re.compile(r"^\s*(?:[+┌├└│╔╠╚║↓▼]|\|.*\|\s*$|[|vV]\s*$)|\]\s*(?:[-=─]+>|→)\s*\[")


def convert_diagrams(text: str) -> str:
    """Whatever is not recognised as a drawing stays as it is."""
    parts, done = [], 0
    for fence in _FENCE.finditer(text):
        is_plain = fence[1] in ("", "text", "txt", "ascii")
        converted = _convert(fence[2].splitlines()) if is_plain else None
        parts += [_convert_bare(text[done : fence.start()]), converted or fence[0]]
        done = fence.end()
    return "".join([*parts, _convert_bare(text[done:])])


def _convert_bare(text: str) -> str:
    paragraphs = text.split("\n\n")
    for number, paragraph in enumerate(paragraphs):
        lines = paragraph.strip("\n").splitlines()
        is_markdown_table = len(lines) > 1 and re.fullmatch(r"\s*\|[\s:|-]+\|\s*", lines[1])
        drawn = sum(bool(_DRAWN.search(line)) for line in lines)
        if drawn and drawn * 3 >= len(lines) and not is_markdown_table:
            paragraphs[number] = _convert(lines) or paragraph
    return "\n\n".join(paragraphs)


def _convert(lines: Sequence[str]) -> str | None:
    lines = [line.rstrip() for line in lines if line.strip()]
    if any(_ARROW.search(line) or _DOWN.fullmatch(line) for line in lines):
        return _flow(lines)
    return _grid(lines) or _tree(lines)


def _label(text: str) -> str:
    return " ".join(_WALL.sub(" ", text).split())


def _flow(lines: Sequence[str]) -> str | None:
    if any(map(_DOWN.fullmatch, lines)):
        groups = [
            list(g) for down, g in groupby(lines, lambda x: bool(_DOWN.fullmatch(x))) if not down
        ]
        steps = [_label(" ".join(x for x in group if not _RULE.fullmatch(x))) for group in groups]
        return _mermaid("TD", list(pairwise(filter(None, steps))))
    chains = [list(map(_label, _ARROW.split(x))) for x in lines if not _RULE.fullmatch(x)]
    if any(len(chain) < 2 for chain in chains):
        return None  # Converting would lose a line.
    return _mermaid("LR", [edge for chain in chains for edge in pairwise(filter(None, chain))])


def _grid(lines: Sequence[str]) -> str | None:
    walled = [line.strip() for line in lines if not _RULE.fullmatch(line)]
    rows = [[cell.strip() for cell in _WALL.split(line)[1:-1]] for line in walled]
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return None
    return table(rows[0], rows[1:])


def _tree(lines: Sequence[str]) -> str | None:
    above, edges = [(-1, lines[0].strip())] if lines else [], []
    for line in (line for line in lines[1:] if not _RULE.fullmatch(line)):
        if not (branch := _BRANCH.match(line)):
            return None
        while above[-1][0] >= len(branch[1]):
            above.pop()
        edges.append((above[-1][1], branch[2]))
        above.append((len(branch[1]), branch[2]))
    return _mermaid("TD", edges)


def _mermaid(direction: str, edges: Sequence[tuple[str, str]]) -> str | None:
    ids: dict[str, str] = {}

    def node(label: str) -> str:
        if label in ids:
            return ids[label]
        ids[label] = f"n{len(ids) + 1}"
        words = re.sub(r'["<>`]', "'", re.sub(r"^\[(.*?)\]", r"\1", label))
        return f'{ids[label]}["{words}"]'

    lines = [f"    {node(start)} --> {node(end)}" for start, end in edges]
    return "\n".join(["```mermaid", f"flowchart {direction}", *lines, "```"]) if edges else None
