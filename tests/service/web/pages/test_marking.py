from moatcheck.reading.formats import read_document
from moatcheck.schemas.claims import Fact, Source
from moatcheck.service.web.pages.review.marking import mark_report


def fact(id, quote, stated=None, stated_at=None, offset=None):
    return Fact(
        id=id,
        claim=quote,
        claim_type="factual_claim",
        source=Source(quote=quote, offset=offset),
        stated=stated,
        stated_at=stated_at,
        verification_status="verified",
        verification_attempted=[],
        what_would_verify=None,
        confidence_impact="none",
    )


def marked(text, *claims):
    return mark_report(read_document("note.md", text.encode()), claims)


def shown(stretches):
    """A figure as `[5%|id]`, and a badge as `(id)`."""
    parts = []
    for stretch in stretches:
        words = "".join(piece.text for piece in stretch.pieces)
        parts.append(f"[{words}|{stretch.figure.id}]" if stretch.figure else words)
        parts += [f"({claim.id})" for claim in stretch.badges]
    return "".join(parts)


def test_each_figure_is_marked_where_it_stands_and_markup_is_hidden():
    quote = "**Sales** rose 15%, and costs rose 5%."
    report = marked(quote, fact(1, quote, "15%", 15), fact(2, quote, "5%", 35))
    assert shown(report.blocks[0].text) == "Sales rose [15%|1], and costs rose [5%|2]."


def test_a_repeated_sentence_is_marked_at_its_own_offset():
    quote = "Sales rose 5%."
    report = marked(f"{quote}\n\n{quote}", fact(1, quote, "5%", 11, offset=16))
    assert [shown(block.text) for block in report.blocks] == [quote, "Sales rose [5%|1]."]


def test_a_claim_with_no_sure_figure_of_its_own_gets_a_badge():
    quote = "Sales rose 15%, and costs rose 5% after 5%."
    claims = fact(1, quote, "15%", 11), fact(2, quote, "15%", 11), fact(3, quote, "5%")
    assert shown(marked(f"{quote} More.", *claims).blocks[0].text) == (
        "Sales rose [15%|1](2), and costs rose 5% after 5%.(3) More."
    )


def test_a_tables_cell_is_marked():
    row = "| Sales | 100 | 100 |"
    report = marked(f"| $m | FY23 | FY24 |\n|---|---|---|\n{row}\n", fact(1, row, "100", 16))
    assert [shown(cell.text) for cell in report.blocks[0].rows[1]] == ["Sales", "100", "[100|1]"]


def test_a_claim_that_is_not_in_the_text_is_kept():
    lost = fact(1, "Sales rose 5%.", "5%")
    assert marked("Something else.", lost).unplaced == [lost]
