"""`brief.docx`: the Markdown brief in Arial 12, with navy headings, blue table heads and links."""

import io
from typing import Any

from docx import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from moatcheck.research.gather.sources.page import printable

NAVY = RGBColor(0x1F, 0x38, 0x64)
LINK_BLUE = RGBColor(0x05, 0x63, 0xC1)
TABLE_HEAD = "BDD7EE"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """The brief's links are our own, and some lead to the user's files."""
        return url.startswith(("http://", "https://", "file://"))


def write_docx(markdown: str) -> bytes:
    document = Document()
    document.core_properties.author = "moatcheck"
    document.core_properties.comments = ""
    normal = document.styles["Normal"].font
    normal.name, normal.size = "Arial", Pt(12)
    for level, size in enumerate((20, 16, 13), 1):
        style = document.styles[f"Heading {level}"]
        # The theme's font would overrule the one that is named.
        style.element.rPr.rFonts.attrib.clear()
        style.font.name, style.font.size, style.font.color.rgb = "Arial", Pt(size), NAVY
    tokens = _Parser("commonmark", {"html": False}).enable("table").parse(printable(markdown))
    for node in SyntaxTreeNode(tokens).children:
        _add_block(document, node)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _add_block(document: Any, node: SyntaxTreeNode) -> None:
    if node.type == "heading":
        _add_text(document.add_heading(level=min(int(node.tag[1]), 3)), node)
    elif node.type == "bullet_list":
        for item in node.children:
            _add_text(document.add_paragraph(style="List Bullet"), item)
    elif node.type == "ordered_list":
        for number, item in enumerate(node.children, 1):
            _add_text(document.add_paragraph(f"[{number}] "), item)
    elif node.type == "table":
        _add_table(document, [row.children for part in node.children for row in part.children])
    elif node.type == "fence":
        document.add_paragraph().add_run(node.content.rstrip()).font.name = "Courier New"
    else:
        _add_text(document.add_paragraph(), node)


def _add_table(document: Any, rows: list[list[SyntaxTreeNode]]) -> None:
    table = document.add_table(len(rows), len(rows[0]), style="Table Grid")
    for cells, row in zip(rows, table.rows, strict=True):
        for node, cell in zip(cells, row.cells, strict=True):
            _add_text(cell.paragraphs[0], node)
            if node.type == "th":
                shade = OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): TABLE_HEAD})
                cell._tc.get_or_add_tcPr().append(shade)
    document.add_paragraph()


def _add_text(paragraph: Any, node: SyntaxTreeNode) -> None:
    inline: list[Token] = [child for token in node.to_tokens() for child in token.children or ()]
    marks: set[str] = set()
    hyperlink = None
    for token in inline:
        if token.type == "link_open":
            url = str(token.attrs["href"])
            relation = paragraph.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            hyperlink = OxmlElement("w:hyperlink", {qn("r:id"): relation})
            paragraph._p.append(hyperlink)
        if token.nesting:
            marks ^= {token.tag}
            continue
        run = paragraph.add_run(token.content if token.type != "softbreak" else " ")
        run.bold, run.italic = "strong" in marks or None, "em" in marks or None
        if "a" in marks and hyperlink is not None:
            run.underline, run.font.color.rgb = True, LINK_BLUE
            hyperlink.append(run._r)
