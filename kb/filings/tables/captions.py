"""Unit captions: "(In millions, except per share data)" and its many relatives."""

import re
from functools import lru_cache
from typing import NamedTuple

from moatcheck.kb.filings.tables.cells import POWERS

_SCALE = re.compile(
    r"(?<![\d.] )(?<![\d.])(?:(?P<word>thousand|million|billion)s"
    r"|(?:\bin|\$|usd|\() ?(?P<single>thousand|million|billion)\b)"
    r"|(?<![\d,.])(?:\$ ?|['’])?(?P<zeros>000)(?:['’]?s\b|(?= omitted|\))|$)"
    r"|(?:\$ ?(?:in )?|\bin |\()(?P<short>thous|mil|bil|mm|mn|bn|m|b|k)\.?(?:\)|,|$)(?<!\([mbk]\))",
    re.I,
)
_SHORT = {"thous": 3, "mil": 6, "bil": 9, "mm": 6, "mn": 6, "bn": 9}
_MONEY = re.compile(r"\$|dollar|usd|euro|€|£|¥|\byen\b|rmb", re.I)
_SHARES = re.compile(
    r"(?<!per )(?<!per-)(?<!per common )(?<!per diluted )\b(?:shares?|units)\b", re.I
)
_EXCEPT = re.compile(r"\b(?:except|excluding|other than|but not)\b", re.I)
_PARENTHESES = re.compile(r"\([^()]*\)")
_WHOLE = re.compile(
    r"\bin (?:whole |actual |u\.?s\.? )*dollars\b|\bactual (?:amounts|dollars)", re.I
)
_LEADS_CAPTION = re.compile(
    r"\W*(?:unaudited\W*)?(?:(?:all |tabular |u\.?s\.? ?)*(?:dollars?|amounts?|figures|shares"
    r"|usd|\$)"
    r"[\w ]{0,30}? ?)?(?:in |\$|thousands|millions|billions|000)",
    re.I,
)
_CURRENCY_WORDS = {"euro": "EUR", "€": "EUR", "£": "GBP", "pounds sterling": "GBP", "yen": "JPY",
                   "rmb": "CNY", "canadian dollars": "CAD"}  # fmt: skip
_CURRENCY = re.compile(rf"(?:of |in |\()({'|'.join(_CURRENCY_WORDS)})(?!pe)", re.I)


class Caption(NamedTuple):
    """Powers of ten; None where the caption does not say."""

    text: str
    money: int | None
    shares: int | None
    other: int | None
    """For counts, where the caption is not about money only."""
    names_money: bool
    exceptions: str
    currency: str

    def completed_by(self, wider: "Caption | None") -> "Caption":
        """A caption about shares leaves money in the scale of the section."""
        if wider is None or self.money is not None or self.shares is None:
            return self
        return self._replace(money=wider.money)


@lru_cache(maxsize=8192)
def read_caption(text: str) -> Caption | None:
    """Finds the caption in a title, header or label."""
    matches = list(_SCALE.finditer(text))
    if not matches:
        whole = _WHOLE.search(text)
        return Caption(whole[0], 0, 0, 0, True, "", "") if whole else None
    first = matches[0]
    enclosing = [m[0] for m in _PARENTHESES.finditer(text) if m.start() <= first.start() < m.end()]
    if enclosing and enclosing[0] != text:
        return read_caption(enclosing[0])
    if (len(text) > 60 or _is_sentence(text)) and not is_caption(text):
        # "Millions of customers" in a sentence is no caption.
        opening = re.search(rf"(?:\w+ ){{0,3}}in {re.escape(first[0])}[^.:]*", text)
        if not opening:
            return None
        if opening[0] != text:
            return read_caption(opening[0])
    main, *rest = _EXCEPT.split(text, maxsplit=1)
    exceptions = rest[0].lower() if rest else ""
    powers = _powers(text, matches)
    general = powers.get("any")
    names_money = bool(_MONEY.search(main))
    shares = powers.get("shares", 0 if _SHARES.search(exceptions) else general)
    currency = _CURRENCY.search(main)
    return Caption(
        text,
        powers.get("money", general),
        shares,
        powers.get("things", general),
        names_money,
        exceptions,
        _CURRENCY_WORDS[currency[1].lower()] if currency else "",
    )


def _powers(text: str, matches: list[re.Match[str]]) -> dict[str, int]:
    """What each scale word applies to: `money`, `shares`, `things` or `any`."""
    powers: dict[str, int] = {}
    start = 0
    for match in matches:
        word = (match["word"] or match["single"] or match["short"] or "thousand").lower()
        power = POWERS.get(word) or _SHORT[word]
        after = re.match(r" of [\w. ]+?(?=,|;|\)| except|$)", text[match.end() :], re.I)
        end = match.end() + (after.end() if after else 0)
        subject = text[start:end]
        kinds = [
            kind for kind, cue in (("money", _MONEY), ("shares", _SHARES)) if cue.search(subject)
        ]
        if (
            kinds == ["shares"]
            and re.search(r"amounts? and|and share", subject, re.I)
            and not start
        ):
            kinds = ["any"]
        if after and not kinds:
            kinds = ["things"]
        for kind in kinds or ["any"]:
            powers.setdefault(kind, power)
        start = end
    return powers


@lru_cache(maxsize=8192)
def is_caption(text: str) -> bool:
    """Whether the text gives a unit and nothing else."""
    if _is_sentence(text) and not re.search(r"\bin (?:thousand|million|billion)", text, re.I):
        return False
    return len(text) < 220 and bool(_LEADS_CAPTION.match(text) and _SCALE.search(text))


def _is_sentence(text: str) -> bool:
    return text[-1:] in (".", ":") and text.count(" ") > 4 and "(" not in text
