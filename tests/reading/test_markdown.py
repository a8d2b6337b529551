from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from moatcheck.reading.markdown import escaped, link, table

TEXT = st.text(alphabet="ab1 .)(*_`[]<>&#;~!-+=\\:/@|あ\n", max_size=14)
MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def words(markdown):
    tokens = MARKDOWN.parse(markdown)
    parts = [part for token in tokens for part in token.children or ()]
    kinds = {token.type.split("_")[0] for token in [*tokens, *parts]} - {"inline", "text"}
    return kinds, "".join(part.content for part in parts).strip()


@given(TEXT)
def test_any_text_renders_as_itself(text):
    kinds, shown = words("> " + escaped(text))
    assert kinds <= {"blockquote", "paragraph"}
    assert shown == " ".join(text.split())


@given(TEXT)
def test_any_title_stays_inside_its_link(title):
    rendered = words(link(title, "https://a.test/a (b)"))
    assert rendered == ({"paragraph", "link"}, " ".join(title.split()))


@given(TEXT)
def test_any_text_stays_inside_its_cell(text):
    assert words(table([""], [[text]]))[1] == " ".join(text.split())


def test_two_texts_side_by_side_make_no_tag():
    assert words(escaped("a <") + escaped("img src=x>")) == ({"paragraph"}, "a <img src=x>")


def test_a_terminals_controls_are_not_passed_on():
    assert escaped("a\x1b[2J") == "a\ufffd\\[2J"
