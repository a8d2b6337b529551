import pytest

from moatcheck.errors import InputError
from moatcheck.service.filings.tickers import normalize_ticker, title_tickers


@pytest.mark.parametrize(
    "typed", ["brk.b", "BRK-B", "BRK/B US", "brk b", "NYSE: BRK.B", " ＢＲＫ．Ｂ ", "$brk.b"]
)
def test_a_share_class_is_written_as_edgar_writes_it(typed):
    assert normalize_ticker(typed) == "BRK-B"


@pytest.mark.parametrize(
    "typed", ["msft", "MSFT.", "MSFT US", "MSFT US Equity", "MSFT.O", "NasdaqGS:MSFT"]
)
def test_exchanges_and_vendors_suffixes_are_dropped(typed):
    assert normalize_ticker(typed) == "MSFT"


@pytest.mark.parametrize("ticker", ["V", "O", "US", "UN"])
def test_a_ticker_that_looks_like_a_suffix_survives(ticker):
    assert normalize_ticker(ticker) == ticker


@pytest.mark.parametrize("typed", [" ", "../etc", "A;B", "AB,CD", "マイクロソフト", "A" * 40])
def test_what_is_no_ticker_is_refused(typed):
    with pytest.raises(InputError, match="is not a ticker"):
        normalize_ticker(typed)


@pytest.mark.parametrize("unit", ["$M", "($MM)", "US$BN", "$B, except per share", "$K"])
def test_a_unit_in_a_title_is_no_ticker(unit):
    assert title_tickers(f"Model of $MSFT, {unit}") == ["MSFT"]
