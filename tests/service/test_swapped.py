import pytest

from moatcheck.service import api

HEADLINE = b"# Tarnwick Supply, Inc. (NYSE: TRNW) reports results for the year\n\n"
RELEASE = api.Upload("release.txt", HEADLINE + b"Net sales were $1,843 million in fiscal 2024.")


@pytest.mark.parametrize("title", [b"", HEADLINE], ids=["plain", "headed like a release"])
def test_a_note_given_as_the_filing_of_a_10_k_is_refused(title, demo_report, demo_filing):
    note = api.Upload("10-K review.md" if not title else "q.md", title + demo_report.read_bytes())
    with pytest.raises(api.InputError, match=r"10-K\.htm: is a company's filing"):
        api.check(demo_filing, filings=[note], ticker="TRNW")
    assert api.list_filings() == []


def test_so_is_a_note_given_as_the_filing_of_a_release(demo_report):
    with pytest.raises(api.InputError, match=r"release\.txt: is a company's filing"):
        api.check(RELEASE, filings=[demo_report], ticker="TRNW")


def test_a_release_can_still_be_checked_against_the_10_k(demo_filing):
    assert api.check(RELEASE, filings=[demo_filing]).claims.facts
