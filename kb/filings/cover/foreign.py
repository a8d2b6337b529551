"""Filers outside the United States: their currency, and the filings that cannot be read."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from moatcheck.errors import InputError
from moatcheck.kb.filings.model import FiledFigure, Passage

# The namespaces of EDINET's and TDnet's XBRL, and the folder in EDINET's archives.
_EDINET = (b"edinet-fsa.go.jp/taxonomy", b"xbrl.tdnet.info/", b"XBRL/PublicDoc/")
_JAPANESE = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
_LATIN = re.compile(r"[A-Za-z]")
_SAMPLE = 20_000
_US_DOLLARS = re.compile(r"US\s?\$|\bUSD\b|U\.?S\.? dollars?", re.I)
_STATED_IN = re.compile(
    r"\bin (?:\w+ of )?(canadian|australian|new taiwan|hong kong) dollars", re.I
)
_DOLLARS = {"canadian": "CAD", "australian": "AUD", "new taiwan": "TWD", "hong kong": "HKD"}


def refuse_edinet(name: str, data: bytes) -> None:
    if any(mark in data[:_SAMPLE] for mark in _EDINET):
        raise _unsupported(f"{name} is a Japanese filing from EDINET or TDnet")


def refuse_japanese(name: str, text: str) -> None:
    if 3 * len(_JAPANESE.findall(text, 0, _SAMPLE)) > 2 * len(_LATIN.findall(text, 0, _SAMPLE)):
        raise _unsupported(f"{name} is in Japanese, as a filing from EDINET or TDnet is")


def _unsupported(what: str) -> InputError:
    return InputError(
        f"{what}, and only English filings with the SEC can be read. If the company is also "
        "listed in the United States, give its 20-F or its company facts."
    )


def in_own_currency(
    figures: Sequence[FiledFigure], passages: Sequence[Passage], text: str
) -> list[FiledFigure]:
    """An untagged amount with no sign, or a bare `$`, is in the currency of the statements."""
    amounts = [figure for figure in figures if figure.unit == "money"]
    named = Counter(figure.currency for figure in amounts if figure.concept)
    if not named:
        named.update(figure.currency for figure in amounts if figure.currency != "USD")
        named.update(_DOLLARS[kind.lower()] for kind in _STATED_IN.findall(text))
        named["USD"] = sum("$" in p.text and bool(_US_DOLLARS.search(p.unit)) for p in passages)
    own = named.most_common(1)[0][0]

    def is_unsaid(figure: FiledFigure) -> bool:
        if figure.concept or figure.currency != "USD" or figure.unit not in ("money", "per_share"):
            return False
        words = (figure.printed, figure.label, *figure.columns, passages[figure.passage].unit)
        return not _US_DOLLARS.search(" ".join(words))

    return [replace(figure, currency=own) if is_unsaid(figure) else figure for figure in figures]
