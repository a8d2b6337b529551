"""A figure whose words name no filed line is looked up by its digits, and never accused."""

import pytest

from .checking import check_note, expect, verify
from .invented import filing, income, prose, statement, years

TWO_YEARS = years(2024, 2023)
PRODUCTS = """
    Revenue:
    Power tools | $2,958 | $2,571
    Fasteners | 1,236 | 1,274
    Workwear | 618 | 451
    Total revenue | $4,812 | $4,296
    """


@pytest.fixture(scope="module")
def annual():
    return filing(
        income(TWO_YEARS, "Revenue | $4,812 | $4,296\nNet income | 643 | 512"),
        statement("Revenue by Product", TWO_YEARS, PRODUCTS, tagged=False),
        prose("In 2024 we agreed to pay $137.4 million to end a patent dispute with Zentor."),
    )


def review(nickname, figure):
    return f"""
        ## 2024年通期

        売上は48.12億ドル。Power tools は29.58億ドル、{nickname}は{figure}、Workwear は6.18億ドル。
        """


def test_a_nickname_takes_the_row_beside_its_neighbours(annual):
    facts = check_note(review("FS", "12.36億ドル"), annual)

    expect(facts, "verified verified verified verified")
    assert "Fasteners" in facts[2].evidence[0].quote
    assert facts[2].weighed[0].meaning == "Fasteners"


@pytest.mark.parametrize("figure", ["14.36億ドル", "12.74億ドル"])
def test_another_number_or_another_years_is_left_undecided(annual, figure):
    expect(check_note(review("FS", figure), annual), "verified verified unverifiable verified")


def test_words_that_name_a_line_are_not_looked_past(annual):
    facts = check_note(review("純利益", "12.36億ドル"), annual)

    expect(facts[2:3], "not_verified")


def test_a_number_alone_verifies_nothing(annual):
    expect(verify("The campus in Lisbon cost $1,236m in 2024.", annual), "unverifiable")


def test_an_event_is_not_verified_for_another_year(annual):
    facts = verify("The Zentor patent dispute cost $137.4m in 2024.", annual)

    expect(facts, "verified")
    assert any("found by its digits" in note for note in facts[0].notes)
    expect(verify("The Zentor patent dispute cost $137.4m in 2023.", annual), "not_verified")


@pytest.mark.parametrize(
    "remark",
    [
        "Customers have drilled more than 1.2 billion holes with them.",
        "We have put approximately $600 million behind that partnership.",
        "Builders have watched over 3 billion of our videos.",
    ],
)
def test_a_round_number_is_not_verified_by_a_row_that_happens_to_be_near_it(annual, remark):
    facts = check_note(f"In 2024 our revenue was $4,812 million. {remark}", annual)

    expect(facts, "verified unverifiable")


def test_a_region_is_not_verified_by_another_regions_row():
    facts = verify("Rules are tightest in EMEA, a segment that made $2,743m of 2024 sales.")

    expect(facts, "not_verified")
