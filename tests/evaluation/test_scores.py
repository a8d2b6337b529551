import json
from dataclasses import replace

import pytest

from moatcheck.errors import InputError
from moatcheck.evaluation.scores import measure_scores
from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.engine import local_engine
from moatcheck.service.cli import main
from moatcheck.settings import Settings


def test_the_judge_is_within_12_points_of_the_reviewer_in_both_languages(capsysbinary):
    with pytest.raises(SystemExit) as end:
        main(["eval", "scores", "--json"])
    assert not end.value.code
    rows = [a for a in json.loads(capsysbinary.readouterr().out) if a["subject"] == "advantage"]
    assert [(row["language"], len(row["comparisons"])) for row in rows] == [("en", 32), ("ja", 32)]
    for row in rows:
        assert row["error"]["low"] < row["error"]["mean"] <= 12
        assert row["error_of_50"]["mean"] == 15.6


def test_no_company_is_judged_with_its_own_examples():
    local, leaks = local_engine(), {}

    def apply_rules(claims, rulebook, settings):
        leaks[claims.ticker] = claims.ticker in rulebook.model_dump_json()
        # What the node is handed is in question, and with no claims it embeds nothing.
        return local.apply_rules(claims.model_copy(update={"claims": []}), rulebook, settings)

    measure_scores(starter_rulebook(), Settings(), ["en"], replace(local, apply_rules=apply_rules))
    assert leaks == dict.fromkeys(["CHD", "COST", "LLY", "MNST", "ORLY"], False)


def test_a_rulebook_without_examples_says_what_to_do():
    with pytest.raises(InputError, match="no scored examples"):
        measure_scores(starter_rulebook().model_copy(update={"examples": ()}), Settings())
