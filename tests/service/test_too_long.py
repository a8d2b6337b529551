import pytest

from moatcheck.service import api
from moatcheck.service.checking import DEMO, too_long

PROSE = "Sales were $5.1 billion, up 3%, in Q3 2024. We see 4% to 6%.\n\n売上は120億ドル。\n\n"
TABLE = "| | 2023 | 2024 |\n|---|---|---|\n| Revenue | 1,200 | -30 |\n| Margin | 5% | n/a |\n"


@pytest.mark.parametrize(("text", "claims"), [(PROSE, 4), (TABLE, 3)])
def test_too_many_claims_are_refused_before_a_filing_is_read(text, claims, monkeypatch, home):
    report = api.Upload("note.md", text.encode())
    monkeypatch.setattr(too_long, "MAX_CLAIMS", claims - 1)
    with pytest.raises(api.InputError, match=f"note.md has {claims} claims, and the limit is"):
        api.check(report, filings=DEMO / "10-K.htm")
    assert not home.exists()
    monkeypatch.setattr(too_long, "MAX_CLAIMS", claims)
    assert len(api.check(report, filings=DEMO / "10-K.htm").claims.facts) >= claims
