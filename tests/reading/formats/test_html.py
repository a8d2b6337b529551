from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences


def read(body, encoding="utf-8"):
    return sentences(read_document("a.html", body.encode(encoding)))


def test_only_what_a_browser_shows_is_read():
    page = """<script>var a = 1</script><nav>Home</nav><p style="display: none">Draft 9%.</p>
    <p>Sales <i>rose</i>
       <del>9%</del>5% at 1,234<sup>2</sup> P&amp;G stores.</p>"""
    assert [s.text for s in read(page)] == ["Sales rose 5% at 1,234 P&G stores."]


def test_the_bytes_decide_the_encoding_whatever_the_page_declares():
    page = '<meta charset="iso-8859-1"><p>純損益は△５億\nドル。</p>'
    assert [s.text for s in read(page, "cp932")] == ["純損益は△５億ドル。"]


def test_a_nested_item_has_its_parent_as_a_heading():
    *_, child, sibling = read(
        "<ul><li>Europe<ul><li>Sales rose 5%</li></ul></li><li>EPS rose 2%</ul>"
    )
    assert (child.headings, sibling.headings) == (("Europe",), ())


def test_signs_in_cells_of_their_own_join_their_figures():
    [row] = read("<table><tr><td><td colspan=3>2024<tr><td>Net loss<td>$<td>(12<td>)</table>")
    assert [(c.text, name) for c, name in zip(row.cells, row.columns, strict=True) if c.text] == [
        ("Net loss", ""),
        ("$(12)", "2024"),
    ]


def test_a_table_that_lays_out_the_page_is_not_a_table():
    found = read(
        "<table><tr><td><h2>Results</h2><p>Sales rose 5%.</p>"
        "<table><tr><th><th>FY24<tr><td>EPS<td>2.41</table></td></tr></table>"
    )
    assert [s.kind for s in found] == ["heading", "prose", "row"]


def test_preformatted_text_keeps_its_table():
    [row] = read("<pre>        FY23   FY24\nSales    100    110</pre>")
    assert row.columns == ("", "FY23", "FY24")


def test_a_page_saved_by_word_keeps_its_lists_and_tabs_and_loses_its_comments():
    def item(level, bullet, text):
        drawn = f"<span style='mso-list:Ignore'>{bullet}<span>&nbsp;</span></span>"
        return f"<p style='mso-list:l0 level{level} lfo1'>{drawn}{text}</p>"

    tab = "<span style='mso-tab-count:1'>\u00a0\u00a0\u00a0\u00a0 </span>"
    _, child, row = read(
        item(1, "·", "Europe")
        + item(2, "§", "Sales rose 7%<a class=msocomanchor>[AB1]</a>")
        + f"<p>$m{tab}FY24</p><p>EPS{tab}2.41</p>"
        + "<div style='mso-element:comment-list'><p>Was it not 8%?</p></div>",
        "cp1252",
    )
    assert (child.text, child.headings) == ("Sales rose 7%", ("Europe",))
    assert (row.text, row.columns) == ("| EPS | 2.41 |", ("$m", "FY24"))
