import json

import pytest

from moatcheck.evaluation.findver.folder import half_of
from moatcheck.service import api
from moatcheck.service.cli import main

REPORT = "TRNW-2024-02-20_10-K.json"
CONTEXTS = [
    "Annual report on Form 10-K of Tarnwick Supply, Inc. for the fiscal year ended December 31, "
    "2023.\nItem 1. Business\nWe sell fasteners to boatyards through 214 branches.",
    "Item 7. Management's Discussion and Analysis\nFreight costs increased in 2023 because of "
    "higher fuel prices. Advertising expense was $470,512 in 2023.",
    "Consolidated Statements of Income (in thousands)\n"
    "| | Year ended December 31, 2023 | Year ended December 31, 2022 |\n|---|---|---|\n"
    "| Net sales | $ 184,250 | $ 167,040 |\n| Cost of sales | 110,300 | 102,700 |\n"
    "| Net income | 21,340 | 23,910 |",
    "Item 9A. Controls and Procedures\nOur disclosure controls and procedures were not effective "
    "as of December 31, 2023.",
    "We use currency forwards to hedge purchases. We do not use derivatives for speculation.",
]
# Ids need not be positions.
FIRST_ID = 100
# A statement, whether it is true, and the position of its evidence.
CASES = [
    ("Net sales were $184.3 million in 2023.", True, 2),
    ("Net sales were $148.3 million in 2023.", False, 2),
    ("The percentage increase in net sales from 2022 to 2023 is 10.30%.", True, 2),
    ("The percentage increase in net sales from 2022 to 2023 is 10.36%.", False, 2),
    ("Advertising expense was $470,512 in 2023.", True, 1),
    ("Advertising expense was $570,512 in 2023.", False, 1),
    ("Net income fell in 2023.", True, 2),
    ("Net income rose in 2023.", False, 2),
    ("Our disclosure controls and procedures were not effective as of December 31, 2023.", True, 3),
    ("The company's disclosure controls and procedures were effective.", False, 3),
]
CLAIMS = [
    {
        "example_id": f"claim-{number}",
        "subset": "numeric" if "percentage" in statement else "ie",
        "statement": statement,
        "report": REPORT,
        "entailment_label": label,
        "relevant_context": [FIRST_ID + position],
    }
    for number, (statement, label, position) in enumerate(CASES)
]


@pytest.fixture
def folder(tmp_path):
    def write(claims=CLAIMS, contexts=None):
        root = tmp_path / "findver"
        (root / "reports").mkdir(parents=True, exist_ok=True)
        if contexts is None:
            contexts = [{"id": FIRST_ID + n, "context": text} for n, text in enumerate(CONTEXTS)]
        (root / "reports" / REPORT).write_text(json.dumps({"context": contexts}))
        (root / "claims.json").write_text(json.dumps(claims))
        return root

    return write


def run(capsys, *args):
    with pytest.raises(SystemExit) as end:
        main(["eval", "findver", *map(str, args)])
    return end.value.code, *capsys.readouterr()


def test_predictions_are_written_in_the_claims_order(folder, capsys, tmp_path, home):
    status, out, _ = run(capsys, folder(), "--predictions", tmp_path / "new" / "answers.jsonl")
    lines = (tmp_path / "new" / "answers.jsonl").read_text().splitlines()
    answers = [json.loads(line) for line in lines]
    assert status == 0
    assert {tuple(answer) for answer in answers} == {("example_id", "entailed", "evidence")}
    assert [(a["example_id"], a["entailed"], a["evidence"][0]) for a in answers] == [
        (c["example_id"], c["entailment_label"], *c["relevant_context"]) for c in CLAIMS
    ]
    assert "72.2 to 100.0" in out
    assert not home.exists()


def test_each_part_counts_its_own_labelled_claims(folder, capsys):
    claims = [
        CLAIMS[0] | {"relevant_context": [102, 102, 999]},
        CLAIMS[1] | {"entailment_label": True, "relevant_context": []},
        CLAIMS[2] | {"entailment_label": None},
    ]
    _, out, _ = run(capsys, folder(claims), "--json")
    measured = {
        part["part"]: [
            (measure["value"], measure["count"]) if (measure := part[name]) else None
            for name in ("accuracy", "evidence_recall")
        ]
        for part in json.loads(out)["parts"]
    }
    assert measured == {
        "all": [(50, 2), (75, 2)],
        half_of(REPORT): [(50, 2), (75, 2)],
        "subset ie": [(50, 2), (50, 1)],
        "subset numeric": [None, (100, 1)],
    }


def test_only_the_statement_and_its_filing_decide(folder):
    def answers(claims):
        predictions = api.evaluate_findver(folder(claims)).predictions
        return [(prediction.entailed, prediction.evidence) for prediction in predictions]

    bare = [
        {"example_id": number, "statement": claim["statement"], "report": REPORT}
        for number, claim in enumerate(reversed(CLAIMS))
    ]
    assert answers(bare)[::-1] == answers(CLAIMS)


def test_claims_without_labels_are_not_scored(folder, capsys):
    claim = {"example_id": "a", "statement": "Zebras yodel.", "report": REPORT}
    status, out, _ = run(capsys, folder([claim]))
    assert (status, "no labels" in out, "accuracy" in out) == (0, True, False)


def test_a_companys_filings_fall_in_one_half():
    assert half_of("TRNW-2024-02-20_10-K.json") == half_of("TRNWU-WT-2024-05-01_10-Q.json")
    assert {half_of(f"{letter}AA-2024.json") for letter in "ABCDEFGH"} == {"tuning", "held-out"}


@pytest.mark.parametrize(
    ("claims", "contexts", "complaint"),
    [
        ([], None, "holds no claims"),
        ({"claims": []}, None, "valid array"),
        ([CLAIMS[0], CLAIMS[0]], None, "2 claims have the example_id 'claim-0'"),
        ([CLAIMS[0] | {"statement": " "}], None, "at 0.statement"),
        ([CLAIMS[0] | {"statement": "Sales rose. " * 400}], None, "at most 4000 characters"),
        ([CLAIMS[0] | {"entailment_label": "no"}], None, "at 0.entailment_label"),
        ([CLAIMS[0] | {"report": "absent.json"}], None, "claim claim-0 needs absent.json"),
        ([CLAIMS[0] | {"report": "../claims.json"}], None, "needs ../claims.json"),
        (CLAIMS, [], "at context"),
        (CLAIMS, [{"id": 0}], "at context.0.context"),
        (CLAIMS, [{"id": 0, "context": " "}], "holds no text"),
        (CLAIMS, [{"id": 0, "context": "Sales"}] * 2, "same id"),
    ],
)
def test_a_bad_folder_is_refused_with_its_cause(folder, capsys, claims, contexts, complaint):
    status, _, err = run(capsys, folder(claims, contexts))
    assert status == 2
    assert complaint in " ".join(err.split())


def test_missing_and_damaged_files_are_named(folder, capsys, tmp_path):
    assert "is not a folder" in run(capsys, tmp_path / "absent")[2]
    assert "claims.json does not exist" in run(capsys, tmp_path)[2]
    (tmp_path / "claims.json").write_text(json.dumps(CLAIMS))
    assert "reports: is not a folder" in run(capsys, tmp_path)[2]
    (folder() / "reports" / REPORT).write_text('{"context": [')
    assert f"{REPORT}: Invalid JSON" in run(capsys, tmp_path / "findver")[2]


@pytest.mark.parametrize("name", ["claims.json", f"reports/{REPORT}", "reports", "claims.json/x"])
def test_predictions_never_replace_an_input(folder, capsys, name):
    root = folder()
    status, _, err = run(capsys, root, "--predictions", root / name)
    assert (status, "Choose another --predictions" in err) == (2, True)
    assert json.loads((root / "claims.json").read_text()) == CLAIMS
