"""The same figures are found in every kind of filing, tagged or not."""

import io

import pytest
from reportlab.pdfgen.canvas import Canvas

from moatcheck.kb.filings.parse import parse_filing
from tests.pipeline.check_facts.checking import expect, verify
from tests.pipeline.check_facts.invented import filing, prose, table
from tests.pipeline.check_facts.larkspur import annual

COVER = [
    "UNITED STATES SECURITIES AND EXCHANGE COMMISSION",
    "FORM 10-K",
    "For the fiscal year ended December 31, 2024",
    "Larkspur Tools, Inc.",
    "(Exact name of registrant as specified in its charter)",
]
STORES = "We operated 412 stores as of December 31, 2024."
TITLE, CAPTION = "Consolidated Statements of Income", "(In millions, except per share amounts)"
ROWS = [
    ("Year ended December 31,", "2024", "2023"),
    ("Revenue", "$4,812", "$4,296"),
    ("Gross profit", "2,026", "1,757"),
    ("Net income", "643", "512"),
    ("Diluted earnings per share", "$2.60", "$2.04"),
]


def markdown():
    head, *body = (f"| {' | '.join(row)} |" for row in ROWS)
    parts = [*COVER, STORES, f"## {TITLE}", CAPTION, "\n".join([head, "|---|---|---|", *body])]
    return parse_filing("10-K.md", "\n\n".join(parts).encode())


def pdf():
    canvas = Canvas(saved := io.BytesIO())
    for page in ([(line,) for line in (*COVER, STORES)], [(TITLE,), (CAPTION,), *ROWS]):
        for number, (label, *cells) in enumerate(page):
            canvas.drawString(72, 760 - 22 * number, label)
            for column, cell in enumerate(cells):
                canvas.drawRightString(400 + 90 * column, 760 - 22 * number, cell)
        canvas.showPage()
    canvas.save()
    return parse_filing("10-K.pdf", saved.getvalue())


def release():
    opening = prose(
        "<b>Larkspur Reports Fourth Quarter and Full Year 2024 Results</b>",
        "DAYTON, Feb. 6, 2025 -- Larkspur Tools, Inc. (NYSE: LRKT) today announced results for "
        "the year ended December 31, 2024.",
        STORES,
        "For 2025, the company expects revenue of $5,250 million.",
    )
    body = opening + table(TITLE, "\n".join(map("|".join, ROWS)))
    return parse_filing("ex99.htm", f"<html><body>{body}</body></html>".encode())


SOURCES = {
    "inline XBRL": annual,
    "HTML": lambda: annual(tagged=False),
    "Markdown": markdown,
    "PDF": pdf,
    "earnings release": release,
}


@pytest.fixture(scope="module", params=SOURCES)
def source(request):
    return SOURCES[request.param]()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("In 2024 revenue rose 12% to $4.8 billion.", "verified verified"),
        ("Gross margin was 42.1% in 2024 and EPS was $2.60.", "verified verified"),
        ("Larkspur had 412 stores at the end of 2024.", "verified"),
        ("Net income was $512 million in 2024.", "wrong_period"),
        ("Net income was $643 billion in 2024.", "wrong_scale"),
        ("2024年の売上高は48.12億ドル、純利益は6.34億ドル。", "verified transposed_digits"),
    ],
)
def test_every_kind_of_filing_gives_the_same_verdicts_and_quotes_itself(source, claim, expected):
    facts = verify(claim, source)
    expect(facts, expected)
    for evidence in (each for fact in facts for each in fact.evidence):
        assert evidence.quote in source.passages[evidence.passage].text


def test_guidance_in_a_release_is_no_result():
    facts = verify("Revenue was $5,250 million in 2025.", release(), as_of="2026-03-01")
    expect(facts, "period_not_covered")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Larkspur had 421 stores at the end of 2024.", "transposed_digits"),
        ("The store count rose 6.5% in 2024.", "verified"),
        ("Larkspur added a net 25 stores in 2024.", "not_contradicted"),
        ("Larkspur employed 18,600 people at the end of 2024.", "verified"),
        ("Headcount was 24,100 at the end of 2024.", "contradicted"),
        ("Larkspur had 412 employees at the end of 2024.", "not_verified"),
        ("The loyalty program had 9.3m members at the end of 2024.", "verified"),
        ("The loyalty program had 93m members at the end of 2024.", "wrong_scale"),
        ("2024年末の従業員数は約1万8,600人。", "verified"),
        ("2024年末の店舗数は387店。", "wrong_period"),
    ],
)
def test_figures_in_a_filings_prose_are_facts(claim, expected):
    expect(verify(claim, annual()), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Glaze backlog was $318 million at the end of 2024.", "verified"),
        ("Glaze backlog was $742 million at the end of 2024.", "contradicted"),
        ("Kiln backlog grew 14% in 2024.", "verified"),
        ("Total backlog was $1.06 billion at the end of 2024.", "verified"),
        ("Backlog was $318 million at the end of 2024.", "not_verified"),
        ("2024年末の受注残は10.6億ドル。", "verified"),
    ],
)
def test_a_companys_own_row_labels_name_its_figures(claim, expected):
    rows = """
        | 2*As of December 31,
        | 2024 | 2023
        Kiln backlog | $742 | $651
        Glaze backlog | 318 | 344
        Total backlog | $1,060 | $995
        """
    expect(verify(claim, filing(table("Backlog", rows, "(In millions)"))), expected)
