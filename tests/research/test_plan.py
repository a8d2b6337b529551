import json
import re
from importlib.resources import files

import jsonschema
import pytest

from moatcheck.research.plan.shapes import Plan
from moatcheck.research.plan.validators import validate_plan
from moatcheck.schemas.publish import generated_schema

QUESTION = "What is Kestrel Pumps' market share?"


@pytest.fixture
def saved(run, tmp_path):
    assert run(QUESTION, "--engine", "deep", "--save-plan", tmp_path / "plan.json").status == 0
    return json.loads((tmp_path / "plan.json").read_text())


def test_a_saved_plan_fits_the_published_schema(saved):
    published = json.loads(
        files("moatcheck.research.data").joinpath("plan.schema.json").read_text()
    )
    assert published == generated_schema(Plan)
    jsonschema.validate(saved, published)
    assert [p["iteration_count"] for p in saved["search_strategy"]["search_phases"]] == [5, 7, 3]


@pytest.mark.shared_data
def test_the_design_documents_example_fits_the_schema(shared):
    text = (shared / "design-documents" / "research-plan.ja.md").read_text(encoding="utf-8")
    example = json.loads(re.findall(r"```json\n(.*?)```", text, re.DOTALL)[-1])
    jsonschema.validate(example, generated_schema(Plan))


@pytest.mark.parametrize(
    ("path", "value", "validator", "complaint"),
    [
        ("structure_plan.section_count", 99, "structure_valid", "section_count is 99"),
        ("structure_plan.sections.0.dependencies", ["question_1"], "structure_valid", "cycle"),
        ("structure_plan.sections.0.dependencies", ["x"], "structure_valid", "does not exist"),
        ("structure_plan.sections.0.section_id", "leads", "structure_valid", "is kept for"),
        ("structure_plan.report_length", 10, "structure_valid", "report_length"),
        ("structure_plan.sections.0.section_id", "x", "search_strategy_valid", "for section x"),
        ("search_strategy.total_iterations", 4, "search_strategy_valid", "phases have 15"),
        (
            "quality_criteria.coverage_thresholds.minimum_coverage",
            1,
            "quality_criteria_valid",
            "above",
        ),
        ("evolution_parameters.variant_count", 999, "resource_feasible", "variants"),
        ("plan_metadata.estimated_duration", 0.1, "timeline_realistic", "too short"),
    ],
)
def test_each_validator_names_its_fault(saved, path, value, validator, complaint):
    assert not any(validate_plan(Plan.model_validate(saved), 4).values())
    *parents, last = path.split(".")
    part = saved
    for key in parents:
        part = part[int(key) if key.isdigit() else key]
    part[last] = value
    assert complaint in " ".join(validate_plan(Plan.model_validate(saved), 4)[validator])


def test_an_edited_plan_is_followed(run, saved, folder, tmp_path):
    first, added = saved["structure_plan"]["sections"][0], saved["structure_plan"]["sections"][-1]
    added |= {"title": "Valve lawsuit", "lens": False, "search_specifications": {}}
    first["dependencies"] = [added["section_id"]]
    first["search_specifications"]["source_filters"]["source_types"] = ["primary"]
    (tmp_path / "edited.json").write_text(json.dumps({"$schema": "plan.schema.json", **saved}))
    ran = run("--plan", tmp_path / "edited.json", "--source", folder)
    assert ran.found("sued")[0]["section"] == added["section_id"]
    assert ran.brief.index("### Valve lawsuit") < ran.brief.index(f"### {QUESTION}")
    asked = [f for f in ran.json["findings"] if f["section"] == first["section_id"]]
    assert {finding["source"]["tier"] for finding in asked} == {"primary"}


def test_a_plan_with_a_cycle_is_refused_before_any_search(run, saved, web, tmp_path):
    one, two = saved["structure_plan"]["sections"][:2]
    one["dependencies"], two["dependencies"] = [two["section_id"]], [one["section_id"]]
    (tmp_path / "plan.json").write_text(json.dumps(saved))
    ran = run("--plan", tmp_path / "plan.json", "--web")
    assert (ran.status, web.seen) == (2, [])
    assert "cycle" in ran.stderr


@pytest.mark.parametrize("content", ["{", "[]", '{"plan_metadata": {}}'])
def test_a_file_that_is_no_plan_gets_one_line(run, tmp_path, content):
    (tmp_path / "bad.json").write_text(content)
    ran = run("--plan", tmp_path / "bad.json", "--web")
    assert ran.status == 2
    assert "bad.json is not" in ran.stderr
    assert ran.stderr.count("\n") == 1
