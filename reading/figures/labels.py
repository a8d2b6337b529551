"""Digits that label something and measure nothing: forms, pages, ranks, times, names."""

import re

from moatcheck.reading.figures.folding import blank, skipping

_DOCUMENTS = (
    r"(?:10|8|20|6)-?[KQF]s?(?:/A)?(?![A-Za-z\d])|401\(k\)|24/7|(?:S&P|Fortune|Russell|TOP) ?\d+"
    r"|(?:Pages?|Slides?) \d\d? (?:and|to|through) \d\d?\b(?![.,]?\d| ?%)"
    r"|(?:Item|Note|Part|Section|Figure|Exhibit|Table|Pages?|Slides?|Chart|Phase|Level|Stage|Type"
    r"|Gen|Version|Scope|ASC|ASU|No|Number|pp?)"
    r"[.)]? ?\d[\d.\-]*[A-Z]?\b(?! ?(?:%|[mb]illion)|,\d{3})"
    r"|(?:Rule|Series|Topic) \d[\w.\-]*|\d+[a-z]-\d+|Act of \d{4}|(?<=Tier )\d"
    r"|(?:press(?:ing)? |the )?star,? (?:then |followed by )?(?:\d+|one|two|zero)"
    r"|(?:(?<=the )|(?<=our ))(?:19|20)\d\d(?=(?-i:(?: [A-Z]\w+){0,3} (?:Plan|Notes|Program)\b))"
    r"|(?:(?:1-)?\d{2,4}-|\(\d{3}\) ?)\d{3,4}-\d{4}"
    r"|COVID[ -]?19|\d{1,2}\.\d{1,2}\.\d{1,2}(?![\d%])"
    r"|(?:within|inside) \d+ (?:hour|day|week|month)s\b"
    r"|\d+(?=-day\b)|\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]\.?M\b)?|\d{1,2} ?[AP]\.?M\b"
    r"|\d+(?:[-~]\d+)? ?(?:ページ|頁|枚目|次元|番手|番目|号|[世代]代?目|[つ位](?!以)"
    r"|桁(?!の?[前後半台])|時(?![間点価])|分(?![の割野])|[年週日社回度人店期]目(?![標指途処]))"
)
_LIST_MARKS = (
    r"#\d+|^ ?\(?\d{1,2}[.)](?!\d| ?%| *$)|(?<![\d$])\(\d\)(?! ?%)"
    r"|^ {0,3}\d{1,2}(?:\.\d{1,2})+(?= (?-i:[A-Z][a-z]{3,})(?<!illion)(?<!ercent)\b)"
    r"|第 ?[\d一二三四五六七八九]+ ?[にのは章節位弾世相波]|(?:スライド|図表?|フェーズ) ?\d+"
)
_LABELS = re.compile(
    skipping(rf"(?<![A-Za-z\d])(?<!\d[.,])(?:{_DOCUMENTS})|{_LIST_MARKS}"), re.IGNORECASE
)


def without_labels(folded: str) -> str:
    return _LABELS.sub(blank, folded)
