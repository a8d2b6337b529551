import copy
import json
import re

import jsonschema
import pytest

from moatcheck.errors import GateError
from moatcheck.schemas.claims import ExtractedFact
from moatcheck.schemas.gates import pass_gate, validated
from moatcheck.schemas.publish import FOLDER, OUTPUTS, generated_schema, published_schema
from moatcheck.schemas.stages import CheckedClaims

REPORT = "Its network is dense. That lifts margins. It has 312 branches."
EVALUATION = {
    "applied_rules": [],
    "results": [],
    "confidence": 50,
    "confidence_adjustments": [{"source": "pattern", "delta": 0, "reasoning": "", "facts": [3]}],
    "overall_reasoning": "",
}
GOOD = {
    "ticker": "ACME",
    "report_source": "note.md",
    "claims": [
        {
            "id": 1,
            "claim_type": "competitive_advantage",
            "claim": "Density",
            "source": {"quote": "Its network is dense."},
            "supported_by_facts": [3],
            "cagr_connections": [2],
            "rule_evaluation": EVALUATION,
        },
        {
            "id": 2,
            "claim_type": "cagr_connection",
            "claim": "Margins",
            "source": {"quote": "That lifts margins."},
            "source_advantage": 1,
            "rule_evaluation": copy.deepcopy(EVALUATION),
        },
        {
            "id": 3,
            "claim_type": "factual_claim",
            "claim": "312 branches",
            "source": {"quote": "It has 312 branches."},
            "stated": "312",
            "affected_claims": [1],
            "verification_status": "verified",
            "verification_attempted": [],
            "what_would_verify": None,
            "confidence_impact": "none",
        },
    ],
    "changes": [{"claim": 1, "kind": "band", "reasoning": ""}],
}
MISSING = object()
MALFORMED = [
    ("ticker", MISSING),
    ("claims[0].rule_evaluation.confidence", 95),
    ("claims[0].rule_evaluation.confidence", "50"),
    ("claims[1].claim_type", "opinion"),
    ("claims[1].claim_type", MISSING),
    ("claims[1].source_advantage", "one"),
    ("claims[2]", "a fact"),
    ("claims[2].verification_status", "true"),
    ("claims[2].verification_status", MISSING),
    ("claims[2].source.quote", "x" * 701),
    ("claims[2].source.section_date", "last spring"),
]


def changed(field, value):
    data = holder = copy.deepcopy(GOOD)
    *path, last = [int(part) if part.isdigit() else part for part in re.findall(r"\w+", field)]
    for part in path:
        holder = holder[part]
    if value is MISSING:
        del holder[last]
    else:
        holder[last] = value
    return data


def refusal(output, node="check_facts", earlier=None):
    with pytest.raises(GateError, match=node) as caught:
        pass_gate(node, output, report_text=REPORT, earlier=earlier)
    assert len(str(caught.value)) < 350
    return caught.value


@pytest.mark.parametrize("node", OUTPUTS)
def test_the_published_schema_is_current(node):
    assert published_schema(node) == generated_schema(OUTPUTS[node]), "Run `make generated`."
    jsonschema.Draft202012Validator.check_schema(published_schema(node))


def test_no_schema_is_published_without_a_node():
    assert len(list(FOLDER.iterdir())) == len(set(OUTPUTS.values()))


@pytest.mark.shared_data
def test_the_design_documents_example_fits_the_fact_check_schema(shared):
    design = (shared / "design-documents" / "claim-pipeline.ja.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"```json\n(.*?)```", design, re.DOTALL)[1])
    jsonschema.validate(example, published_schema("check_facts"))
    assert validated("check_facts", example)


def test_sound_output_passes_as_data_or_as_a_model():
    model = CheckedClaims.model_validate(GOOD)
    assert pass_gate("check_facts", GOOD, report_text=REPORT, earlier=GOOD) == (model, GOOD)
    _, data = pass_gate("check_facts", model, report_text=REPORT, earlier=GOOD)
    assert data == model.model_dump(mode="json")


@pytest.mark.parametrize(("field", "value"), MALFORMED)
def test_a_malformed_field_is_named_and_a_stock_validator_agrees(field, value):
    output = changed(field, value)
    assert refusal(output).field == field
    stock = jsonschema.Draft202012Validator
    schema = published_schema("check_facts")
    assert not stock(schema, format_checker=stock.FORMAT_CHECKER).is_valid(output)


def test_a_misspelt_field_is_named():
    assert refusal(changed("claims[2].verdikt", "verified")).field == "claims[2].verdikt"


def test_a_claim_that_passed_one_gate_must_still_meet_the_next_ones_demands():
    fact = {"id": 3, "claim_type": "factual_claim", "claim": "", "source": {"quote": "It has"}}
    unchecked = {"ticker": "ACME", "report_source": "note.md", "claims": [fact]}
    assert pass_gate("apply_rules", unchecked, report_text=REPORT)[1] == unchecked
    assert refusal(unchecked).field == "claims[0].verification_status"


def test_no_output_at_all_is_refused():
    assert refusal(None).field == "the top level"


def test_a_model_that_skipped_validation_is_still_caught():
    model = CheckedClaims.model_validate(GOOD)
    unchecked = ExtractedFact(id=3, claim_type="factual_claim", claim="312 branches")
    broken = model.model_copy(update={"claims": [*model.claims[:2], unchecked]})
    assert refusal(broken).field == "claims[2].verification_status"


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("claims[0].supported_by_facts", [3, 9], "there is no claim 9"),
        ("claims[0].supported_by_facts", [2], "claim 2 is a cagr_connection"),
        ("claims[0].cagr_connections", [9], "there is no claim 9"),
        ("claims[1].source_advantage", 0, "there is no claim 0"),
        ("claims[2].affected_claims", [3], "claim 3 is a factual_claim"),
        ("claims[1].rule_evaluation.confidence_adjustments[0].facts", [9], "there is no claim 9"),
        ("changes[0].claim", 9, "there is no claim 9"),
        ("claims[2].id", 1, "two claims have the id 1"),
        ("claims[2].source.quote", "It has 321 branches.", "is not in the report"),
        ("claims[2].source", None, "must quote the report"),
    ],
)
def test_dangling_references_and_invented_quotes_are_refused(field, value, problem):
    error = refusal(changed(field, value))
    assert error.field == field
    assert problem in str(error)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("claims[2]", MISSING),
        ("claims[2].stated", "31"),
        ("claims[2].source.quote", "That lifts margins."),
    ],
)
def test_a_claim_that_was_dropped_or_swapped_is_refused(field, value):
    assert "claim 3 has vanished" in str(refusal(changed(field, value), "verify_claims", GOOD))


def test_reports_pass_through_gates_too():
    assert refusal({"markdown": "", "html": "<p>"}, "write_report", GOOD).field == "markdown"
    mismatch = {"claim": 9, "kind": "score", "problem": ""}
    report = {"markdown": "#", "html": "<p>", "mismatches": [mismatch]}
    assert refusal(report, "verify_report", GOOD).field == "mismatches[0].claim"
