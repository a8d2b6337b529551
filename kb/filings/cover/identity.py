"""Whose filing it is, of what form, and when it was signed."""

import re
from collections import Counter
from datetime import date

from moatcheck.kb.filings.blocks import Block, FilingBlocks, TextBlock
from moatcheck.kb.filings.model import is_annual, is_report
from moatcheck.reading.dates import FULL_DATE, full_dates
from moatcheck.reading.fiscal import Period

_FORM = re.compile(
    r"\bform\s*(?P<number>10(?=-?\s?[KQ])|[24]0(?=-?\s?F)|[68](?=-?\s?K))-?\s?(?P<letter>[KQF])"
    r"(?:T|SB|405)?(?P<amended>\s?/\s?A)?\b",
    re.I,
)
_COVER = re.compile(
    r"exchange commission\W+washington|report (?:pursuant to|under) section 1[35]", re.I
)
_RESULTS = re.compile(
    r"\b(?:reports?|reported|announces?|announced|delivers|posts|releases)\b.{0,160}?"
    r"\b(?:results|earnings|net income|net sales|revenues?)\b|\bearnings release\b",
    re.I,
)
_STATEMENTS = re.compile(
    r"consolidated (?:statements? of (?:income|operations|earnings|cash flows)|balance sheets?"
    r"|income statements?)",
    re.I,
)
_SYMBOL = r"[A-Z]{1,5}(?:[.-][A-Z])?"
_EXCHANGE = r"(?i:new york stock exchange|nasdaq|nyse|cboe|otcq[bx])"
_QUOTED_TICKER = re.compile(
    rf"{_EXCHANGE}[\w ]{{0,25}}: ?({_SYMBOL})\b"
    rf"|under the (?:ticker |trading )?symbol:? [“\"']?({_SYMBOL})\b"
)
_LISTED_TICKER = re.compile(
    rf"(?i:common|ordinary|capital stock)[^|]{{0,120}}?[ |]({_SYMBOL})[ |]+(?i:the )?{_EXCHANGE}"
)
_SECURITY = re.compile(
    r"(?P<common>common|ordinary|capital stock)|\bunits\b|warrant|\brights\b|preferred", re.I
)
_REGISTRANT = re.compile(r"\(?exact name of (?:the )?(?:registrant|small business)", re.I)
_CORPORATE_NAME = re.compile(
    r"(?:[A-Z][\w&’'.-]*,? (?:& |of |and )?){1,5}"
    r"(?:Inc\b\.?|INC\b\.?|Corporation|CORPORATION|Corp\.|Company|COMPANY|Co\.|plc|Ltd\.|L\.P\."
    r"|N\.V\.)"
)
_AFTER_OWN_NAME = re.compile(
    r"(?:(?:AND|and) S(?:UBSIDIARIES|ubsidiaries) )?"
    r"(?:CONDENSED |Condensed )?(?:CONSOLIDATED|Consolidated) (?:BAL|Bal|STA|Sta)"
    r"|NOTES TO|\((?:the )?[“\"](?:the )?(?:Company|[Ww]e)\b"
)
_NO_NAME = re.compile(
    r"^.*(?:[a-z]{3}\.|\b(?i:statements|contents|overview|business|the|organization|operations"
    r"|introduction|directors of|general|presentation|concern)|F-\d+) "
)
_NO_RELEASE = re.compile(r"exhibit 13|annual report|\bitem \d|\bpart i\b", re.I)
_DISCUSSION = re.compile(r"item ([27])\W+management.s discussion", re.I)
_SIGNED = re.compile(r"duly caused this (?:\w+ ){0,4}(?:report|amendment|form)", re.I)
_IN_EXHIBIT = re.compile(r"annual report to (?:stock|share)(?:hold|own)ers|exhibit 13")
# A cover with its table of securities, or the first page of a release.
_COVER_CHARS = 8_000


def form_of(name: str, source: FilingBlocks, text: str) -> str:
    """From the tags or the cover, else a release's headline, the file's name or the headings."""
    declared = source.declared("DocumentType")
    opening = text[:_COVER_CHARS]
    is_exhibit = declared.startswith("EX-")
    if declared and not is_exhibit:
        match = _FORM.match(f"form {declared}")
    else:
        # The first form that a cover names is its own. An 8-K may go on to name a 10-K.
        match = _FORM.search(opening[:2500]) if _COVER.search(opening[:2500]) else None
    if match and is_report(form := f"{match['number']}-{match['letter'].upper()}"):
        amended = match["amended"] or source.declared("AmendmentFlag").lower() == "true"
        return f"{form}/A" if amended else form
    if declared and not is_exhibit:
        return "other"
    headline = _RESULTS.search(opening[:1000]) and re.search(
        r"quarter|fiscal|year|\bQ[1-4]", opening, re.I
    )
    if headline and not _NO_RELEASE.search(opening[:500]):
        return "earnings release"
    if match:
        return "exhibit" if _STATEMENTS.search(text) else "other"
    # Extracts of a filing often start after its cover.
    named = re.search(r"(?<!\d)10-?([KQ])(?![a-z])", name, re.I)
    if named and not declared and not re.search(r"ex(?:hibit)?[-_ ]?\d", name, re.I):
        return f"10-{named[1].upper()}"
    for block in source.blocks:
        if isinstance(block, TextBlock) and (match := _DISCUSSION.match(block.text)):
            return "10-Q" if match[1] == "2" else "10-K"
    return "exhibit" if _STATEMENTS.search(text) else "other"


def company_of(source: FilingBlocks, text: str) -> str:
    if names := source.cover.get("EntityRegistrantName"):
        return names[0]
    lines = _opening_lines(source.blocks)
    for index, line in enumerate(lines):
        if match := _REGISTRANT.search(line):
            name = line[: match.start()].strip() or (lines[index - 1] if index else "")
            if 2 < len(name) < 80 and not re.search(r"commission|file n", name, re.I):
                return name.strip(" _")
    opening = text[:_COVER_CHARS]
    ticker = _QUOTED_TICKER.search(opening)
    if ticker and (
        names := _CORPORATE_NAME.findall(opening[max(0, ticker.start() - 110) : ticker.start()])
    ):
        return str(names[-1])
    return _self_named(text)


def _self_named(text: str) -> str:
    """The name that heads the statements, or that the filing defines as "the Company"."""
    named: Counter[str] = Counter()
    for cue in _AFTER_OWN_NAME.finditer(text):
        before = text[max(0, cue.start() - 90) : cue.start()].rstrip(" ,")
        for match in _CORPORATE_NAME.finditer(before):
            if match.end() >= len(before) - 1:
                named[_NO_NAME.sub("", match[0])] += 1
    return next((name for name, _ in named.most_common() if " " in name), "")


def _opening_lines(blocks: list[Block]) -> list[str]:
    lines: list[str] = []
    for block in blocks[:80]:
        if isinstance(block, TextBlock):
            lines.append(block.text[:600])
        else:
            lines += [cell.text for row in block.rows for cell in row]
    return lines


def tickers_of(source: FilingBlocks, text: str, form: str) -> tuple[str, ...]:
    symbols = source.cover.get("TradingSymbol", [])
    titles = source.cover.get("Security12bTitle", [])
    if len(titles) == len(symbols):
        stock = [s for s, title in zip(symbols, titles, strict=True) if _is_common_stock(title)]
        symbols = stock + symbols
    if not symbols and is_report(form):
        symbols = _LISTED_TICKER.findall(text[:_COVER_CHARS])
    if not symbols:
        # Further in, a symbol may be that of an acquirer or an investee.
        match = _QUOTED_TICKER.search(text[:_COVER_CHARS]) or re.search(
            r"common (?:stock|shares) (?:is|are"
            rf"|trades?)[^.]{{0,150}}symbol:? [“\"']?({_SYMBOL})\b",
            text,
            re.I,
        )
        symbols = [symbol for symbol in match.groups() if symbol] if match else []
    cleaned = (symbol.strip(" \"“”'").upper() for symbol in symbols)
    return tuple(
        dict.fromkeys(
            s
            for s in cleaned
            if re.fullmatch(r"[A-Z][A-Z\d./-]{0,9}", s) and s not in ("NONE", "N/A")
        )
    )


def _is_common_stock(title: str) -> bool:
    """By the first kind of security named: units and warrants name the stock that they give."""
    kind = _SECURITY.search(title)
    return kind is not None and kind["common"] is not None


def cik_of(source: FilingBlocks) -> str:
    cik = source.declared("EntityCentralIndexKey")
    return cik.zfill(10) if cik.isdecimal() else ""


def filed_on(source: FilingBlocks, text: str, form: str, period: Period | None) -> date | None:
    """The submission's date; failing that the signature's, or a release's dateline."""
    if stamp := source.cover.get("FiledAsOf"):
        return date.fromisoformat(stamp[0])
    if form == "earnings release":
        stretches = [text[:1500]]
    else:
        stretches = [text[max(0, m.start() - 200) : m.end() + 900] for m in _SIGNED.finditer(text)]
    for stretch in stretches:
        stretch = re.sub(r"(\d{1,2})(?:st|nd|rd|th) day of (\w+),? (?=\d{4})", r"\2 \1, ", stretch)
        for found in re.findall(FULL_DATE, stretch, re.I):
            day = full_dates(found)[0]
            if period is None or 0 < (day - period.end).days < 1500:
                return day
    return None


def short_year(form: str, source: FilingBlocks) -> str | None:
    """A warning for a 10-K on a transition period, as when a company moves its year end."""
    months = source.period.months if source.period else None
    if not is_annual(form) or not months or months >= 12:
        return None
    return f"it covers only {months} months, so a figure without tags may be taken for a year's"


def missing_statements(form: str, text: str) -> str | None:
    """A warning for a 10-K that only refers to its statements."""
    if form != "10-K" or not _IN_EXHIBIT.search(text := text.lower()):
        return None
    refers = re.search(
        r"item 8\W+financial statements and supplementary data.{0,700}?(?:by reference|exhibit 13)",
        text,
    )
    if not refers or re.search(
        r"net cash (?:provided by|used in|from)[^.]{0,40}activities \W*\d", text
    ):
        return None
    return (
        "its financial statements are in an exhibit (usually Exhibit 13, the annual report); "
        "add that file too, or most figures cannot be checked"
    )
