"""Writes one Markdown report again in each format, with libraries that the readers do not use."""

import io
import re
import textwrap
import zipfile
from types import SimpleNamespace
from xml.sax.saxutils import escape

import docx
import pytest
from markdown_it import MarkdownIt
from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

GOTHIC = "HeiseiKakuGo-W5"
pdfmetrics.registerFont(UnicodeCIDFont(GOTHIC))
W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def parts(markdown):
    """(kind, content) for each heading, bullet, table and paragraph."""
    for chunk in markdown.strip().split("\n\n"):
        lines = chunk.split("\n")
        if heading := re.match(r"(#+) (.*)", chunk):
            yield len(heading[1]), heading[2]
        elif chunk.startswith("|"):
            del lines[1]
            yield "table", [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]
        elif chunk.startswith("- "):
            yield from (("item", line[2:]) for line in lines)
        else:
            yield "paragraph", chunk


def to_html(markdown):
    body = MarkdownIt("commonmark", {"breaks": True}).enable("table").render(markdown)
    # CommonMark leaves ** alone beside Japanese punctuation.
    body = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", body)
    return f"<!doctype html><title>Saved page</title><body>{body}</body>".encode()


def to_docx(markdown):
    document = docx.Document()
    for kind, content in parts(markdown):
        if kind == "table":
            table = document.add_table(len(content), len(content[0]))
            for row, texts in zip(table.rows, content, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text, *rest = text.split("<br>")
                    for line in rest:
                        cell.add_paragraph(line)
        elif isinstance(kind, int):
            document.add_heading(content, kind)
        else:
            paragraph = document.add_paragraph(style="List Bullet" if kind == "item" else None)
            for index, text in enumerate(content.split("**")):
                paragraph.add_run(text).bold = index % 2 == 1
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def to_text(markdown):
    """Hard-wrapped, with underlined headings and CRLF."""
    japanese = not markdown.isascii() and re.search("[ぁ-ん]", markdown)
    chunks = []
    for kind, content in parts(markdown):
        if kind == "table":
            chunks.append("\n".join("\t".join(row) for row in content))
        elif isinstance(kind, int):
            chunks.append(content + "\n" + "=-~"[kind - 1] * 20)
        else:
            lines = ("* " * (kind == "item") + content).split("\n")
            if japanese:
                wrapped = [line[at : at + 38] for line in lines for at in range(0, len(line), 38)]
            else:
                wrapped = [part for line in lines for part in textwrap.wrap(line, 72)]
            chunks.append("\n".join(wrapped))
    return "\n\n".join(chunks).replace("\n", "\r\n").encode()


def to_pdf(markdown, columns=1, ruled=True):
    """Small pages, so that sentences and cells run over them, under a running header."""
    japanese = re.search("[ぁ-ん]", markdown)
    font = GOTHIC if japanese else "Helvetica"
    wrap = "CJK" if japanese else None

    def paragraph(text, size=9, **more):
        style = ParagraphStyle(
            "", fontName=font, fontSize=size, leading=size * 1.3, wordWrap=wrap, spaceAfter=8
        )
        marked = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text.replace("<br>", "\n")))
        return platypus.Paragraph(marked.replace("\n", "<br/>"), style, **more)

    size, across = (A4[0], 420), (A4[0] - 80 - 16 * (columns - 1)) / columns
    story = []
    for kind, content in parts(markdown):
        if kind == "table":
            rules = [("GRID", (0, 0), (-1, -1), 0.5, "black")] * ruled
            cells = [[paragraph(text) for text in row] for row in content]
            widths = [(across - 12) / len(cells[0])] * len(cells[0])
            style = [*rules, ("VALIGN", (0, 0), (-1, -1), "TOP")]
            story += [
                platypus.Table(cells, widths, style=style, splitInRow=1),
                platypus.Spacer(1, 14),
            ]
        elif isinstance(kind, int):
            story.append(paragraph(content, size=17 - 2 * kind))
        else:
            story.append(
                paragraph(
                    "・" * (kind == "item") + content
                    if japanese
                    else "• " * (kind == "item") + content
                )
            )

    def margins(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(40, size[1] - 22, "Acme Capital | Equity Research")
        canvas.drawString(size[0] / 2, 18, f"Page {document.page}")

    frames = [platypus.Frame(40 + n * (across + 16), 40, across, 330) for n in range(columns)]
    template = platypus.PageTemplate(frames=frames, onPage=margins)
    platypus.BaseDocTemplate(saved := io.BytesIO(), pagesize=size, pageTemplates=[template]).build(
        story
    )
    return saved.getvalue()


def drawn(*pages, **options):
    """A PDF whose pages are each drawn by a function of the canvas."""
    canvas = Canvas(saved := io.BytesIO(), **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def word_xml(body, prologue="", **other_parts):
    spaces = f'xmlns:w="{W}" xmlns:mc="urn:compatibility"'
    files = {
        f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>"
        for name, xml in other_parts.items()
    }
    main = f"{prologue}<w:document {spaces}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": main, **files})


@pytest.fixture(scope="session")
def write():
    return SimpleNamespace(
        html=to_html,
        docx=to_docx,
        txt=to_text,
        pdf=to_pdf,
        drawn=drawn,
        zipped=zipped,
        word_xml=word_xml,
        gothic=GOTHIC,
    )
