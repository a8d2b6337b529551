"""Tickers as people type them, and as reports name them."""

import re
import unicodedata

from moatcheck.errors import InputError

_EXCHANGE = r"(?:NYSE(?: AMERICAN| ARCA)?|NASDAQ(?:G[SM]|CM)?|AMEX|CBOE|OTC)"
_PREFIX = re.compile(rf"^(?:\$|(?:{_EXCHANGE}|US)\s*:\s*)")
# Bloomberg's country and exchange codes, and Reuters' suffixes.
_SUFFIX = re.compile(r"(?:\s+(?:US|UN|UW|UQ)(?:\s+EQUITY)?|\s+EQUITY|\.(?:O|OQ|N|US)|[-:]US)$")
_CANONICAL = re.compile(r"[A-Z0-9]{1,10}(?:-[A-Z0-9]{1,4}){0,2}")

_SYMBOL = r"(?<![A-Za-z0-9])([A-Z]{1,5}(?:[./-][A-Z]{1,2})?)(?![A-Za-z0-9])"
_LABELLED = re.compile(
    rf"(?i:{_EXCHANGE}|ticker|symbol|ティッカー|銘柄コード)[*\s]*[:|][*\s]*\$?{_SYMBOL}"
    rf"|{_SYMBOL} (?:US|UN|UW|UQ)(?=\s*(?:Equity|[),|:]|$))",
    re.MULTILINE,
)
# In `$M` and `US$BN`, the letters are a table's unit.
_CASHTAG = rf"\$(?!(?:K|M[MN]?|MIL|BN?)\b){_SYMBOL}"
_BRACKETED = re.compile(rf"[(\[【]{_SYMBOL}\s*[)\]】,;]|{_CASHTAG}|^{_SYMBOL}\s*[(:]")
# Capitals that a title puts in brackets for other reasons.
_NOT_TICKERS = frozenset(
    {"ADR", "AI", "BUY", "CAGR", "DRAFT", "EPS", "ESG", "FINAL", "FY", "GAAP", "HOLD", "IPO"}
    | {"CC", "EBIT", "FCF", "GPM", "LTM", "OPM", "ROE", "ROIC", "TTM", "YOY"}
    | {"MEMO", "NOTE", "NYSE", "OW", "SELL", "US", "USA", "USD", "UW"}
)
_LEGAL_WORDS = frozenset(
    {"the", "inc", "incorporated", "corp", "corporation", "co", "company", "companies", "com"}
    | {"ltd", "limited", "plc", "llc", "lp", "group", "holding", "holdings", "and", "de", "new"}
)


def normalize_ticker(text: str) -> str:
    """As EDGAR writes it: `brk.b`, `BRK/B US` and `NYSE: BRK-B` all give `BRK-B`."""
    if ticker := as_ticker(text):
        return ticker
    raise InputError(f"{text!r} is not a ticker. Write it like MSFT or BRK-B.")


def as_ticker(text: str) -> str | None:
    ticker = " ".join(unicodedata.normalize("NFKC", text).upper().split()).rstrip(".")
    ticker = re.sub(r"[ ./_‐−–]", "-", _SUFFIX.sub("", _PREFIX.sub("", ticker)))
    return ticker if _CANONICAL.fullmatch(ticker) else None


def parse_cik(typed: int | str) -> str:
    """Ten digits, as EDGAR writes it."""
    text = unicodedata.normalize("NFKC", str(typed))
    if found := re.fullmatch(r"\s*(?:CIK\W*)?0*([1-9][0-9]{0,9})\s*", text, re.IGNORECASE):
        return found[1].zfill(10)
    raise InputError(f"--cik {typed}: is not a CIK. Write the SEC's number, like 320193.")


def abbreviates(ticker: str, company: str) -> bool:
    """Whether the ticker starts as a word of the name does, or is spelled from its letters."""
    symbol, words = ticker.partition("-")[0].lower(), _words(company)
    in_order = re.search(".*".join(map(re.escape, symbol)), "".join(words)[:100])
    return bool(in_order) or any(word[0] == symbol[0] for word in words)


def same_ticker(one: str, other: str) -> bool:
    """Filings write a share class both ways: `BRK.B` and `BRKB`."""
    return re.sub(r"\W", "", one.upper()) == re.sub(r"\W", "", other.upper())


def labelled_tickers(text: str) -> list[str]:
    """Those that the text calls tickers, as in `NYSE: ABC`, `Ticker: ABC` and `ABC US Equity`."""
    return _found(_LABELLED, text)


def title_tickers(title: str) -> list[str]:
    """Also those that only their place in a title marks, as in `Acme (ABC)` and `ABC: Buy`."""
    marked = _found(_BRACKETED, title.strip("#*= \t"))
    return labelled_tickers(title) + [ticker for ticker in marked if ticker not in _NOT_TICKERS]


def has_ticker(text: str, ticker: str) -> bool:
    words = re.findall(r"[A-Za-z0-9]+(?:[./-][A-Z]\b)?", unicodedata.normalize("NFKC", text))
    return any(word.isupper() and same_ticker(word, ticker) for word in words)


def has_company(text: str, company: str) -> bool:
    """Only with capitals, since many companies are named with ordinary words."""
    name = short_name(company)
    text = re.sub(r"\b[a-z]+\b(?<!\bof)(?<!\band)|(?i:price\s+target|target\s+price)", " _ ", text)
    return bool(name) and f" {name} " in f" {' '.join(_words(text))} "


def short_name(company: str) -> str:
    """`The Acme Tool Company, Inc.` gives `acme tool`."""
    # EDGAR adds the state, as in `ACME CO/MN`.
    return " ".join(_words(re.sub(r"\s*/\s*\w{2,3}/?$", "", company)))


def _words(text: str) -> list[str]:
    words = re.findall(r"[a-z0-9_]+", unicodedata.normalize("NFKC", text).casefold())
    return [word for word in words if word not in _LEGAL_WORDS]


def _found(pattern: re.Pattern[str], text: str) -> list[str]:
    matches = pattern.finditer(unicodedata.normalize("NFKC", text))
    return [ticker for match in matches if (ticker := as_ticker(match[match.lastindex or 0]))]
