import ast
import re
from pathlib import Path

import lxml.html
import pytest

from moatcheck.pipeline.wording import LANGUAGES, wording
from moatcheck.service import api
from moatcheck.service.options import with_field_names
from moatcheck.service.web.pages.refusals import catalogue, refusal
from moatcheck.service.web.pages.words import page_words

ROOT = Path(__file__).parents[4]
FOR_THE_TERMINAL = re.compile(r"MOATCHECK_|--[a-z]|`|moatcheck [a-z]+ [a-z]+\b.$")


def assert_japanese(said):
    assert said.endswith("。") and not re.search(r"[a-z]+ [a-z]+ [a-z]+", said), said
    assert not FOR_THE_TERMINAL.search(said), said


def test_every_opening_is_still_that_of_a_message():
    """One that is reworded where it is raised would silently stay English."""
    folders = ("kb", "reading", "service", "store")
    trees = (ast.parse(p.read_bytes()) for name in folders for p in (ROOT / name).rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    said = [node.value for node in nodes if isinstance(node.value, str)]
    said += [phrase for language in LANGUAGES for phrase in wording(language).phrases.values()]
    source = with_field_names("\n".join(said))
    longest = {key: max(re.split(r"\{\w+\}|[(),]", key), key=len) for key in catalogue()}
    assert [key for key, words in longest.items() if words.strip(" .:") not in source] == []


def test_every_phrase_can_be_filled_in_and_names_no_command():
    for opening, phrases in catalogue().items():
        blanks = dict.fromkeys(re.findall(r"\{(\w+)\}", opening), "x")
        assert "ja" in phrases
        for phrase in phrases.values():
            assert not FOR_THE_TERMINAL.search(phrase.format(**blanks))


@pytest.mark.parametrize(
    ("path", "files", "fields"),
    [
        ("/checks", {"report": ("note.md", "Sales rose.")}, {"ticker": "??"}),
        ("/checks", {"report": ("note.md", "Sales rose.")}, {"as_of": "03/04/2025"}),
        ("/checks", {"report": ("note.png", b"\x89PNG")}, {}),
        ("/filings", {"files": ("menu.txt", "Soup of the day")}, {}),
        ("/filings", {"files": ("q.txt", "Net sales were $5 million in fiscal 2024.")}, {}),
        ("/feedback/import", {"file": ("f.csv", "run,claim,score\nx,1,30\nx,2,high\n")}, {}),
        ("/feedback/decide", None, {"approve": "7", "reviewer": "山田"}),
        ("/feedback/decide", None, {"approve": "seven"}),
        ("/feedback/themes", None, {"confirm": "t000000"}),
        ("/checks/none/feedback", None, {"score": "30", "claim": "1", "reviewer": "山田"}),
        ("/checks/none/stop", None, {}),
        ("/nowhere", None, {}),
    ],
)
def test_a_japanese_page_refuses_in_japanese(visit, path, files, fields):
    visitor = visit()
    visitor.headers["Accept-Language"] = "ja"
    page = visitor.submit(path, files, **fields)
    (said,) = lxml.html.fromstring(page.text).xpath("//p[@role='alert']/text()")
    assert_japanese(said)


def test_a_checks_refusal_names_the_forms_fields(demo_report, demo_filing, rival_filing):
    for report, filing in (
        (api.Upload("note.md", b"Sales rose 5%."), []),
        (demo_report, rival_filing),
        (demo_filing, demo_report),
    ):
        with pytest.raises(api.InputError) as refused:
            api.check(report, filings=filing)
        assert_japanese(refusal(str(refused.value), page_words("ja")))
        english = refusal(str(refused.value), page_words("en"))
        assert "“" in english and not FOR_THE_TERMINAL.search(english)


def test_a_message_without_a_translation_still_gives_its_cause():
    assert refusal("Give --ticker.", page_words("en")) == "Give “Ticker”."
    assert refusal("Give --as-of.", page_words("ja")).endswith("（英語）: Give “基準日”.")
