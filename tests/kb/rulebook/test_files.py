import pytest

from moatcheck.errors import InputError
from moatcheck.kb.rulebook import (
    Category,
    FeedbackExample,
    Rulebook,
    RulebookIndex,
    Text,
    read_rulebook,
    starter_rulebook,
    write_rulebook,
)
from moatcheck.settings import Settings


@pytest.fixture
def folder(tmp_path):
    write_rulebook(starter_rulebook(), tmp_path / "book")
    return tmp_path / "book"


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from texts_in(item)
    elif hasattr(value, "model_dump"):
        yield from texts_in(tuple(dict(value).values()))


def test_the_starter_is_written_in_both_languages():
    texts = list(texts_in(starter_rulebook()))
    assert len(texts) > 200
    assert [text for text in texts if not (text.en and text.ja)] == []


def test_the_knowledge_bases_leave_out_the_rules_that_always_apply():
    index = RulebookIndex(starter_rulebook(), Settings())
    assert [c.id for c in index.chunks("rules")] == [
        f"rule_{n}" for n in (1, 2, 4, 6, 7, 8, 10, 11)
    ]
    assert len(index.chunks("patterns")) == 12
    assert len(index.chunks("examples")) == 5


def test_search_answers_in_the_language_of_the_query():
    index = RulebookIndex(starter_rulebook(), Settings())
    english = index.search("rules", "It walked away from several takeovers", 2)
    japanese = index.search("rules", "複数の買収案件を見送った", 2)
    assert english[0].chunk.id == japanese[0].chunk.id == "rule_10"
    assert "declined them all" in english[0].chunk.text
    assert "すべて見送った" in japanese[0].chunk.text


def test_a_rulebook_keeps_its_version_through_files_and_json(tmp_path):
    feedback = FeedbackExample(
        id="7", ticker="ON", claim_type="competitive_advantage", quote="no: #1", score=30
    )
    grown = {"feedback": (feedback,), "categories": (Category(name="密度", members=("yes",)),)}
    rulebook = starter_rulebook().model_copy(update=grown)
    write_rulebook(rulebook, tmp_path / "book")
    assert read_rulebook(tmp_path / "book") == rulebook
    assert Rulebook.model_validate_json(rulebook.model_dump_json()).version == rulebook.version
    assert rulebook.version != starter_rulebook().version


def test_writing_never_overwrites_an_edit(folder):
    with pytest.raises(InputError, match="not empty"):
        write_rulebook(starter_rulebook(), folder)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_files_saved_on_windows_are_read(folder, encoding):
    text = "id: H\r\ntitle: 属人的\r\ndescription: 創業者頼み\r\nband: [10, 30]\r\ncues: [手腕]\r\n"
    (folder / "patterns" / "H.yaml").write_bytes(text.encode(encoding))
    assert "属人的" in [pattern.title.say("ja") for pattern in read_rulebook(folder).patterns]


PATTERN = "id: H\ntitle: T\ndescription: D\n"
RULE = "id: R\ntitle: T\nquestion: Q\n"


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("patterns/H.yaml", PATTERN + "band: [70, 30]\ncues: [x]", "field band: give the lower"),
        ("patterns/H.yaml", PATTERN + "band: [10, 95]\ncues: [x]", "field band[2]"),
        ("patterns/H.yaml", PATTERN + "band: [10, 30]\nwhen: [nope]", "field when: no signal"),
        ("patterns/H.yaml", PATTERN + "band: [10, 30]\ncues: [(x]", "field cues[1]: the brackets"),
        (
            "patterns/H.yaml",
            PATTERN + "band: [10, 30]\ncues: x",
            "field cues: Input should be a list",
        ),
        ("patterns/H.yaml", PATTERN + "band: [10, 30]", "field when: give signals"),
        ("rules/x.yaml", RULE + "titel: T", "field titel: no such field"),
        ("rules/x.yaml", RULE + "tests: [{verdict: no, reason: R}]", "field tests[1].verdict"),
        ("rules/x.yaml", RULE.replace("R", "rule_1"), "field id: rule_1 is used twice"),
        ("rules/x.yaml", RULE + "guidance: a: b", "line 4: not valid YAML"),
        ("rules/x.yaml", "", "field id"),
        ("examples/X.yaml", "- {ticker: X, number: 1, claim: C, score: 5}", "field [1].score"),
        ("examples/X.yaml", "ticker: X", "expected a list"),
        ("practice.yaml", "nope: [A sentence.]", "no signal is named nope"),
        ("rulebook.yaml", "name: a/b", "field name"),
    ],
)
def test_a_mistake_is_named_by_file_and_field(folder, name, text, said):
    (folder / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        read_rulebook(folder)
    message = str(refusal.value)
    assert message.startswith(str(folder / name))
    assert said in message
    assert "\n" not in message


def test_a_folder_without_a_rulebook_is_refused(tmp_path):
    with pytest.raises(InputError, match="kb export"):
        read_rulebook(tmp_path)


def test_leaving_a_company_out_removes_it_from_every_knowledge_base():
    assert "MNST" in starter_rulebook().model_dump_json()
    assert "MNST" not in starter_rulebook().without("MNST").model_dump_json()
