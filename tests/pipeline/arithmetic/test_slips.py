import random
import re
import tomllib
from pathlib import Path

import pytest

from moatcheck.pipeline.arithmetic import find_inconsistencies
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences

CHOICE = re.compile("«(.*?)[|](.*?)»")

NOTES = tomllib.loads(Path(__file__).with_name("notes.toml").read_text("utf-8"))
NO_SLIPS = NOTES.pop("no_slips")
PAIRS = [note for notes in NOTES.values() for note in notes]
SPLICES = 300


def slips(text):
    return find_inconsistencies(sentences(read_document("note.md", text.encode())), ["Acme"])


@pytest.mark.parametrize("note", PAIRS)
def test_the_wrong_figure_is_one_slip_and_the_right_one_is_none(note):
    assert slips(CHOICE.sub(r"\1", note)) == []
    wrong = CHOICE.sub(r"\2", note)
    (slip,) = slips(wrong)
    assert all(source.quote in wrong for source in (slip.source, *slip.others))


@pytest.mark.parametrize("note", NO_SLIPS)
def test_figures_that_only_stand_together_are_not_accused(note):
    assert slips(note) == []


@pytest.mark.parametrize(
    ("note", "stated", "formula"),
    [
        ("Sales: 9% (SSS 5%+2%)", "9%", "5% + 2% = 7%"),
        ("CFO $125.3B less capex $52.5B = FCF $78.2B", "$78.2B", "$125.3B − $52.5B = $72.8B"),
        ("EPS 2.82(前年 3.30)で ▲11.5%", "▲11.5%", "2.82 ÷ 3.30 − 1 = −14.5%"),
        ("FY24 $15 → FY29 $30（CAGR 10%）", "10%", "($30 ÷ $15)^(1/5) − 1 = 14.9%"),
        ("GM 33.4%(前年 33.1%、+80bp)", "+80bp", "33.4% − 33.1% = +30bp"),
        ("Revenue mix: Americas 65%, Europe 40%.", "100%", "65% + 40% = 105%"),
        (
            "合計 470億6,100万ドル(小売 300億ドル+通販 100億ドル)",
            "470億6,100万ドル",
            "300億ドル + 100億ドル = 400.00億ドル",
        ),
    ],
)
def test_the_working_is_in_the_authors_units(note, stated, formula):
    (slip,) = slips(note)
    assert (slip.stated, slip.formula) == (stated, formula)
    assert formula.endswith(slip.computed)


@pytest.mark.parametrize(("total", "accused"), [("600", []), ("650", ["650"])])
def test_a_figure_beside_its_dollar_sign_is_in_the_column_of_the_others(total, accused):
    rows = [("Tiles", "<td>$</td><td>100</td>")] + [
        (label, f'<td colspan="2">{figure}</td>')
        for label, figure in (("Grout", "200"), ("Tools", "300"), ("Total", total))
    ]
    body = "".join(f"<tr><td>{label}</td>{cells}</tr>" for label, cells in rows)
    page = f'<html><table><tr><td></td><td colspan="2">2024</td></tr>{body}</table></html>'
    found = find_inconsistencies(sentences(read_document("note.html", page.encode())))
    assert [slip.stated for slip in found] == accused


def test_an_entry_that_was_pasted_twice_has_one_slip():
    assert len(slips("8/15/24\nSales: 9% (SSS 5%+2%)\n\n" * 2)) == 1


def test_notes_cut_and_spliced_at_random_give_slips_that_quote_them():
    chance, notes = random.Random(1), [CHOICE.sub(r"\2", note) for note in (*PAIRS, *NO_SLIPS)]
    odd = ["0", "0%", "-0", "(", ")", "999999999999999", "^", "÷", "1-1", "half", "0倍", "{0}"]
    for _ in range(SPLICES):
        pieces = re.findall(r"[\d.]+|\D", "".join(chance.sample(notes, 2)))
        for _ in range(chance.randrange(4)):
            pieces[chance.randrange(len(pieces))] = chance.choice(odd)
        note = "".join(pieces)
        assert all(slip.source.quote in note for slip in slips(note))
