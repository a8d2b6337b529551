"""Keep of a model's prose only what the quotes that it cites bear out."""

import re
from collections.abc import Sequence

from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.quantities import find_quantities
from moatcheck.reading.markdown import escaped, table
from moatcheck.reading.sentences import detect_language
from moatcheck.reading.sentences.boundaries import sentence_spans
from moatcheck.research.gather.sources.page import printable
from moatcheck.research.results import CitedQuote
from moatcheck.research.subject import names
from moatcheck.research.words import content_words, plain, stems

# A paraphrase keeps at least this share of its words from the quotes.
LEAST_SUPPORT = 0.4

_CITATION = re.compile(r"\\?\[(\d+(?:\s*,\s*\d+)*)\\?\]")
_LATE_CITATIONS = re.compile(r"([.!?。！？])((?: ?\[[\d, ]+\])+)")
_LINK = re.compile(r"\w://|www\.|\]\(|\bdoi\.org|<[a-zA-Z/]|mailto:", re.IGNORECASE)
_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|「([^」]+)」')
_BLOCK = re.compile(r"```.*?(?:```|\Z)|(?:(?!```)[^\n]|\n(?!\s*\n))+", re.DOTALL)
_NODE = r'n\d+(?:\["[^"<>`]*"\])?'
_OUR_MERMAID = re.compile(rf"```mermaid\nflowchart (?:TD|LR)(?:\n    {_NODE} --> {_NODE})+\n```")


def looks_complete(text: str) -> bool:
    return re.search(r"(?:[.!?。！？][\"”」)]?|\]|```|[|+┘])\s*\Z", text) is not None


def grounded(text: str, findings: Sequence[CitedQuote]) -> tuple[str, int]:
    """The text as safe Markdown, and how many sentences, tables and diagrams were dropped."""
    blocks, dropped = [], 0
    for block in filter(None, map(str.strip, _BLOCK.findall(text))):
        if block.startswith(("```", "|")):
            parts = [_drawing(block, findings)]
        else:
            lines = re.sub(r"^\s*(?:#.*|[-*+] |\d+\. )|\*\*", "", block, flags=re.MULTILINE)
            parts = [
                _sentence(line[start:end], findings)
                for line in _LATE_CITATIONS.sub(r" \2\1", printable(lines)).splitlines()
                for start, end in sentence_spans(line)
            ]
        dropped += parts.count("")
        blocks.append(" ".join(filter(None, parts)))
    return "\n\n".join(filter(None, blocks)), dropped


def _cited(text: str) -> set[int]:
    return {int(number) for group in _CITATION.findall(text) for number in group.split(",")}


def _sentence(text: str, findings: Sequence[CitedQuote]) -> str:
    sources = [finding for finding in findings if finding.source.number in _cited(text)]
    if not sources or not _is_borne_out(text, sources):
        return ""
    pieces = _CITATION.split(text)
    words = [escaped(piece) for piece in pieces[::2]]
    marks = ["".join(f"[{n.strip()}]" for n in group.split(",")) for group in pieces[1::2]]
    joined = "".join(f"{before} {mark} " for before, mark in zip(words, marks, strict=False))
    return re.sub(r"(?<=\]) +(?=[\[.,;!?。、])", "", " ".join((joined + words[-1]).split()))


def _drawing(block: str, findings: Sequence[CitedQuote]) -> str:
    if _OUR_MERMAID.fullmatch(block):
        labels = " . ".join(re.findall(r'\["([^"]*)"\]', block))
        return block if _is_borne_out(labels, findings) else ""
    lines = [line for line in block.splitlines() if not re.fullmatch(r"[\s:|-]+", line)]
    rows = [[c.strip().replace("\\", "") for c in line.strip("| ").split("|")] for line in lines]
    if block.startswith("```") or len(rows) < 2:
        return ""
    body = " . ".join(cell for row in rows[1:] for cell in row)
    is_sound = _is_borne_out(body, findings) and not _LINK.search(block)
    return table(rows[0], rows[1:]) if is_sound else ""


def _is_borne_out(text: str, findings: Sequence[CitedQuote]) -> bool:
    """Its citations, figures, names and quotations are the sources', as is much of its wording."""
    if _LINK.search(text) or not _cited(text) <= {finding.source.number for finding in findings}:
        return False
    said = plain(_CITATION.sub(" ", text))
    quotes = plain(" . ".join(f"{f.table_head} {f.quote}" for f in findings))
    context = stems(" ".join([quotes, *(f"{f.about} {f.source.title}" for f in findings)]))
    if any("".join(found).rstrip(".,。") not in quotes for found in _QUOTED.findall(said)):
        return False
    if not _figures(said) <= _figures(quotes):
        return False
    if any(at and name.isascii() and not stems(name) <= context for at, name in names(said)):
        return False
    words = stems(" ".join(content_words(said)))
    is_translation = detect_language(said) != detect_language(quotes)
    return is_translation or len(words & context) >= LEAST_SUPPORT * len(words)


def _figures(text: str) -> set[object]:
    """Values with their scale, so that a million does not pass for a billion."""
    return {(abs(q.value), q.high, q.unit == "percent") for q in find_quantities(fold(text))}
