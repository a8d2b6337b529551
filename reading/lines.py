"""What a line of text looks like, whichever format it came from."""

import html
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

JAPANESE = "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
"""Kana and kanji, for use in a character class."""
_WIDE = re.compile("[\u2460-\u24ff\u25a0-\u25ff\u3000-\u9fff\uf900-\ufaff\uff01-\uff60]")

_AMOUNT = r"(?:[A-Z]{0,2}[$€£¥]|(?:USD|EUR|JPY)[ ]?)?\d[\d,.]*+(?:[ ]?(?:[kmb]n?|[mb]illion)\b)?"
# A dash that touches these is no minus: a word, a sign, or an amount that is never negative.
_TAKES_NO_MINUS = (
    rf"(?:[-−+▲△][$€£¥]?\d|(?!{_AMOUNT}|[LMH]SD|ve\b)[A-Za-z][\w&]|{_AMOUNT}[ ](?:(?:of|in)[ ])?"
    r"(?:(?:net|total)[ ])?(?:sales|revenues?|gross[ ]profit|assets|debt|inventory|backlog|SG&A|R&D"
    r"|employees|stores|cash(?![ -]?flow))\b|\d[\d.]*%[ ]gross[ ]margin\b)"
)
# ▲ and △ are minus signs, never bullets. Word's own bullets are private-use characters, and
# conversion from PDF turns them into letters such as n and ².
# Before a sentence, ◎ is a grade as ○ is.
MARKER = re.compile(
    rf"""(?:
      (?P<bullet>[-*+–—－](?:[^\S\n]+|$)|[-－](?=[{JAPANESE}])|[-–](?={_TAKES_NO_MINUS})
                |[nlu](?=[^\S\n]+[^\sa-z=<>])|[²Øü]
                |o[ ]{{2,}}|o\t|\[\^\w{{1,20}}\]:
                |◎(?=.*。)|[•·・･●○◦▪▫‣⁃∙➢➤►▸✓✔※→⇒\uf0a7\uf0b7\uf0d8\uf0fc])
     |(?P<square>[■□◆◇▶◎★☆])
     |(?P<circled>[①-⑳❶-❿➀-➉])
     |(?P<bracketed>[(（](?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})[)）](?![%％]))
     |(?P<outline>\d\.\d{{1,2}}\.(?=[^\S\n]))
     |(?P<numbered>\d{{1,2}}(?:[.)](?=[^\S\n]|[{JAPANESE}])|[．）、](?!\d)))
     |(?P<lettered>[a-z]\)(?=[^\S\n])|[a-h]\.(?=[^\S\n]+[A-Z])|(?:II|III|IV|VI)\.(?=[^\S\n]))
    )[^\S\n]*""",
    re.VERBOSE,
)
"""The bullet or number that opens a list item. The group's name is its kind."""
FIGURE = re.compile(
    r"[$＄¥￥€£]\s?\d|(?:USD|JPY|EUR)\s?\d|\d[,，]\d{3}|\d[.．]\d"
    r"|\d\s?(?:[%％億万兆百千円倍割人店件社]|ドル)"
    r"|\d\s?(?:bn|mn|m|b|k|x|pts?|bps?|million|billion|percent)\b"
)
"""A quick sign that a line states a figure. `reading.figures` reads what it is."""
CAPTION = re.compile(r"(?:図表?|表|Exhibit|Figure|Table) ?\d{1,2}[.:：]?(?:\s|$)")
"""The number of a table. The gap after it does not part two cells."""
MAIL_FIELD = re.compile(r"(?:From|To|Cc|Date|Sent|Subject|Re):\s")
"""It opens a line of a mail's or memo's header, however full the line above is."""
_ENDS_SENTENCE = re.compile(r"[.!?。．！？｡][\"'”’)）」』*_]{0,4}$")
_ENDS_MIDWAY = re.compile(
    r"(?:[,、，(（「$&]|[a-z]-"
    r"|\b(?:an?|and|as|at|by|for|from|in|its|of|or|than|that|the|to|vs\.?|with))$"
)
# After these words a figure is due, so a dash there is its sign and no pause.
_AWAITS_FIGURE = re.compile(
    r"(?:[,:=(はがをにのと]|\b(?:is|are|was|were|be|been|an?|and|at|by|from|of|or|than|to|vs\.?|versus|with"
    r"|about|around|roughly|approximately|nearly|only|just|still|fell|rose|grew|hit|made|[a-z]+ed"
    r"|growth|change))\s*$"
)
_SIGNED = re.compile(rf"(?<![\w%])[-−–+]{_AMOUNT}")
_LAST_SIGN = re.compile(r"(?<![^\s(])[-−–+]$")
_LAST_JOINER = re.compile(r"(?:[^\s-][-‐/]|[\d%$€£¥][−–]|[$€£¥(])$")
_DASHED_LINE = re.compile(r"^[^\S\n]*([-–])(?=[^\s-]|-[^\s-])", re.MULTILINE)
# With no words after it, a figure answers the line above and is no item of a list.
_ALONE = re.compile(rf"[-–]{_AMOUNT}%?\.?[^\S\n]*$", re.MULTILINE)
_LINE_FEED, _INK = re.compile("\n"), re.compile(r"\S")
_UNBROKEN = re.compile(r"[!-~\u00a0-\u024f\u2010-\u2027]+|.[、。，）」ーっゃゅょッャュョ]*")
_OPENS_MIDWAY = re.compile(r"[a-z]+\b(?![:)])|[、。，)）」%％をんっー]|[ぁ-ん][、。]")
_BROKEN_FIGURE = re.compile(r"(?:\d[.,]?|[$+-])\n\d|\d\n(?:[.,]\d|%)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_MARKUP = re.compile(
    r"\*\*+|(?<!\w)__|__(?!\w)|`"
    r"|</?(?:b|strong|i|em|u|span|font|mark|ins|p|ul|ol|li)\b[^<>]{0,200}>"
    r"|(?<![\w*])\*(?=\w)|(?<=[\w.])\*(?![\w*])"
)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{1,6});")
_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\([^()\s]{0,1000}\)")
_INVISIBLE = re.compile("[\u200b\u200c\u200d\u2060\ufeff\u00ad\x00]")
RADICALS = {chr(c): unicodedata.normalize("NFKC", chr(c)) for c in range(0x2F00, 0x2FD6)} | dict(
    zip("⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾⿊", "母民虎西長青食骨鬼麦黄斉歯竜亀戸黒", strict=True)
)
"""The kanji that each look-alike stands for. PDFs are full of them, and NFKC knows only some."""


def tidy(text: str) -> str:
    """With single spaces, and without the characters that print as nothing."""
    return " ".join(_INVISIBLE.sub("", text).split())


def width(text: str) -> int:
    """Columns on a terminal, so that one threshold serves English and Japanese."""
    return len(text) if text.isascii() else len(text) + _WIDE.subn("", text)[1]


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without the space at its ends."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def ends_sentence(line: str) -> bool:
    return bool(_ENDS_SENTENCE.search(line[-6:]))


def runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that `following` continues the sentence in `line`."""
    if _ENDS_MIDWAY.search(line, max(0, len(line) - 8)):
        return True
    if _dash_before_figure(line, following):
        return True
    if _SIGNED.match(following) and not ends_sentence(line) and not line.endswith(":"):
        # Unlike an item of a list, the rest of a sentence goes on to a full stop.
        stops = re.search(r"[.,;](?: |$)", following) and not _DASHED_LINE.match(line)
        return bool(stops or _AWAITS_FIGURE.search(line[-20:]))
    return not ends_sentence(line) and bool(_OPENS_MIDWAY.match(following))


def _dash_before_figure(line: str, following: str) -> bool:
    return bool(_LAST_SIGN.search(line[-2:]) and re.match(_AMOUNT, following))


def _parts_sign(line: str, following: str) -> bool:
    """Whether the line was wrapped between a figure's sign and its digits."""
    if not _dash_before_figure(line, following):
        return False
    before = line[-80:-1].rstrip()
    if _AWAITS_FIGURE.search(before) or line[-1] == "−":
        return True
    # "Sales +2%, volume -" goes on as it began. "5% -" opens a range, and "sales -" a pause.
    return not re.search(r"[\d%]$", before) and bool(_SIGNED.search(before))


def is_next_item(first: str, line: str) -> bool:
    """Whether both open with a dash that touches their text, as in one list.

    `first` opens the item above. The dashes may be bullets or signs.
    """
    return bool(_DASHED_LINE.match(first)) and line[:1] == first[0]


def touching_bullets(text: str, wraps: frozenset[int]) -> frozenset[int]:
    """Where a dash that touches a figure is a bullet, because another in its list is one."""
    lists: list[list[int]] = []
    spaced = False
    for found in _DASHED_LINE.finditer(text):
        if found.start() - 1 in wraps:
            continue
        start = lists[-1][-1] if lists else 0
        ends = _LINE_FEED.finditer(text, start, found.start())
        typed = next((at.end() for at in ends if at.start() not in wraps), start)
        # A blank line ends a list, unless each of its items is a paragraph.
        after_blank = not found.start() or text.endswith(("\n\n", "\n\r\n"), 0, found.start())
        if not lists or _INK.search(text, typed, found.start()) or (after_blank and not spaced):
            lists.append([])
        spaced = after_blank
        lists[-1].append(found.start(1))
    bulleted = (dashes for dashes in lists if any(MARKER.match(text, at) for at in dashes))
    return frozenset(at for dashes in bulleted for at in dashes if not _ALONE.match(text, at))


def first_word(line: str) -> str:
    """The least that a wrapping editor could have moved up to the line before."""
    found = _UNBROKEN.match(line)
    return found[0] if found else ""


def joint(line: str, following: str) -> str:
    """What stood where a line was wrapped. Japanese breaks anywhere, English at spaces."""
    if _WIDE.match(line[-1:]) or _WIDE.match(following[:1]):
        return ""
    if _WIDE.search(line[-40:]) and _BROKEN_FIGURE.search(line[-2:] + "\n" + following[:2]):
        return ""
    # In "short- and long-term", the hyphen ends its word.
    joins = _LAST_JOINER.search(line[-2:]) and not following.startswith(("and ", "or "))
    return "" if joins or _parts_sign(line, following) else " "


def unwrapped(text: str) -> str:
    """A sentence on one line, with its words and figures whole.

    They are broken by hard wraps, and by the backslashes that converters to Markdown put before
    signs. Nothing else is removed.
    """
    return _ESCAPE.sub(r"\1", _on_one_line(text))


def _on_one_line(text: str) -> str:
    lines = text.splitlines() or [""]
    parts = [lines[0].strip(), *(line.lstrip("> \t\u3000").rstrip() for line in lines[1:])]
    parts = [part for part in parts if part] or [""]
    return parts[0] + "".join(joint(above, part) + part for above, part in pairwise(parts))


@lru_cache(4096)  # Each node asks for that of each sentence.
def plain(text: str) -> str:
    """The words as a reader sees them: on one line, without Markdown's markup."""
    unmarked = _ESCAPE.sub(r"\1", _MARKUP.sub("", _LINK.sub(r"\1", _on_one_line(text))))
    unmarked = _ENTITY.sub(lambda entity: html.unescape(entity[0]), unmarked)
    return unicodedata.normalize("NFC", unmarked).replace("\u00a0", " ").strip()
