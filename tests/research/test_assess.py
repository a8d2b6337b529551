import pytest

from moatcheck.research.assess.coverage import apply_guardrails, step_confidence
from moatcheck.research.gather.searches import filter_by_entity
from moatcheck.research.gather.sources.page import Page
from moatcheck.research.results import Assessment, Gap
from moatcheck.research.subject import Entity
from moatcheck.service import api

CRITICAL = [Gap(section="a", importance="critical")]


@pytest.mark.parametrize(
    ("step", "coverage", "gaps", "characters", "wish", "goes_on", "guardrails"),
    [
        (3, 0.1, CRITICAL, 900, True, False, [1]),
        (1, 0.4, [], 900, False, True, [2]),
        (2, 0.9, CRITICAL, 900, False, True, [3]),
        (2, 0.2, [], 900, False, True, [4]),
        (2, 0.9, [], 100, False, False, [5]),
        (2, 0.4, [], 900, False, False, []),
    ],
)
def test_guardrails_overrule_a_wish(step, coverage, gaps, characters, wish, goes_on, guardrails):
    found = Assessment(
        coverage=coverage, sections={}, gaps=gaps, should_continue=wish, confidence_level="high"
    )
    guarded = apply_guardrails(found, step, 3, characters)
    assert (guarded.should_continue, guarded.guardrails) == (goes_on, guardrails)
    assert guarded.confidence_level == ("low" if 5 in guardrails else "high")


def test_confidence_weighs_sources_consistency_roles_and_gaps():
    assert step_confidence([0.9, 0.7], 2, 3 / 5, 1, 3) == pytest.approx(0.24 + 0.24 + 0.12 + 0.05)


def test_the_entity_filter_puts_official_sites_first_and_backfills_to_ten():
    def page(host, title):
        return Page(f"https://{host}/", title, "searxng", "tertiary")

    others = [page(f"{n}.example", "Remind me") for n in range(20)]
    named, official = page("news.example", "Mind raises money"), page("ir.m.example", "Results")
    subject = Entity(name="Mind", official_domains=["m.example"])
    assert filter_by_entity([*others, named, official], [subject]) == [official, named, *others[:8]]


def compare(tmp_path, one, other):
    (tmp_path / "a.txt").write_text(one)
    (tmp_path / "b.txt").write_text(other)
    options = api.ResearchOptions(sources=[tmp_path / "a.txt", tmp_path / "b.txt"])
    return api.research("What are Kestrel's margin and revenue?", options).research


@pytest.mark.parametrize(
    ("one", "other", "conflicts"),
    [
        ("Kestrel's gross margin was 41% in 2024.", "Kestrel's gross margin was 35% in 2024.", 1),
        (
            "Kestrel had revenue of $2.1 billion.",
            "Gartner puts Kestrel's sales at $900 million.",
            1,
        ),
        ("Kestrel's pump revenue rose in 2024.", "Kestrel's pump revenue fell in 2024.", 1),
        ("Kestrel's gross margin was 41% in 2024.", "Kestrel's gross margin was 35% in 2023.", 0),
        ("Kestrel's gross margin was 41%.", "Kestrel's operating margin was 15%.", 0),
        ("Kestrel's margin in Europe was 41%.", "Kestrel's margin in Japan was 15%.", 0),
        ("Kestrel had revenue of $2.1 billion.", "Kestrel had revenue of $2,140 million.", 0),
        ("Kestrel's pump margin was 41%.", "Kestrel's valve margin was 15%.", 0),
        ("Kestrel's margin was 41%.", "Kestrel's valve margin was 15%.", 0),
        ("Kestrel's margin was 41% in 2024.", "Kestrel's margin was 35% in Q4 2024.", 0),
        ("Kestrel's revenue grew 12%.", "Kestrel's margin grew 3%.", 0),
        ("Kestrel's margin was 41%.", "Kestrel expects a margin of 45%.", 0),
    ],
)
def test_only_the_same_figure_can_conflict(tmp_path, one, other, conflicts):
    found = compare(tmp_path, one, other)
    assert (len(found.findings), len(found.contradictions)) == (2, conflicts)
    assert not any(contradiction.resolved for contradiction in found.contradictions)


def test_a_near_duplicate_is_merged_but_another_figure_is_kept(tmp_path):
    long = "Kestrel said its gross margin on industrial pumps, seals and spare valves was 41%"
    merged = compare(tmp_path, f"{long}.", f"{long} again.")
    assert [len(finding.repeated_in) for finding in merged.findings] == [1]
    assert len(compare(tmp_path, f"{long}.", f"{long.replace('41', '14')}.").findings) == 2
