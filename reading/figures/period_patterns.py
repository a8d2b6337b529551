"""The ways in which a period is written. Named groups become the fields of a `TypedPeriod`."""

from typing import Any

from moatcheck.reading.dates import MONTH

Fields = dict[str, Any]

_MONTH = rf"(?:(?-i:{MONTH})|{MONTH}(?= \d\d?,))\.?"
COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "nine": 9, "ten": 10, "twelve": 12}
COUNTS |= {"thirteen": 13, "twenty-six": 26, "thirty-nine": 39, "fifty-two": 52, "fifty-three": 53}
_COUNT = rf"\d{{1,2}}|{'|'.join(sorted(COUNTS, key=len, reverse=True))}"
_YEAR = r"(?:19[5-9]\d|20[0-6]\d)"
_ANY_YEAR = rf"(?:{_YEAR}|\d\d)"
_NOT_A_FIGURE = (
    r"(?![\d%]|[.,]\d| ?(?:億|万|ドル|倍|bn\b|bps?\b|m\b|million|billion|店|人|社|件|機|台))"
)
_NO_LIST = r"(?![\d%]|/\d|\.\d)"
_MM = r"(?:1[0-2]|0?[1-9])"
# FY25E and 25年度予 are estimates. FY24A is not.
_ESTIMATE = r"(?P<tail>(?-i:[AEFPef])(?![A-Za-z])|\(?(?:予想?|計画|見込み?)\)?)?"
_END = r"(?![A-Za-z\d])"
WORD_END = r"(?:(?<![A-Za-z])|(?![A-Za-z])|(?=FY|CY))"
_PART = r"(?P<part>Q[1-4]|[1-4] ?Q|H[12]|[12]H|[69]M)"
_YEAR_END = {"names_year_end": True, "fiscal": True}
# Each with the fields that it gives besides its groups. The first to match at a place wins.
PATTERNS: tuple[tuple[str, Fields], ...] = (
    (rf"(?P<year>{_YEAR})[/.-](?P<month>{_MM})[/.-](?P<day>[0-3]?\d)(?!\d)", {}),
    (r"^(?P<year>(?:20)?[12]\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-2]\d|3[01])(?= |$)", {}),
    (rf"(?P<month>{_MM})/(?P<day>[0-3]?\d)/(?P<year>{_ANY_YEAR}){_NO_LIST}", {}),
    (rf"(?P<year>\d\d)/(?P<month>{_MM})/(?P<day>[0-3]?\d)(?!Q){_NO_LIST}", {}),
    (rf"(?P<year>{_YEAR})(?:-(?=0)|\.)(?P<month>{_MM})(?![期QH]){_NOT_A_FIGURE}", {}),
    (rf"FY ?(?P<month>{_MM})/(?P<year>{_ANY_YEAR})(?![\dQ]){_ESTIMATE}", _YEAR_END),
    (
        rf"FY ?(?P<year>{_ANY_YEAR})[/.](?P<month>{_MM})(?![\dH]| ?Q(?![1-4o/]))期?{_ESTIMATE}",
        _YEAR_END,
    ),
    (
        rf"(?P<year>{_ANY_YEAR}) ?(?:年 ?|[/.])(?P<month>{_MM}) ?月? ?期(?!中){_ESTIMATE}",
        _YEAR_END,
    ),
    (
        rf"(?:(?P<year>{_ANY_YEAR}) ?年 ?)?(?P<first>{_MM}) ?月? ?[-~] ?(?P<month>{_MM}) ?月期?",
        {},
    ),
    (rf"(?:(?P<year>{_ANY_YEAR}) ?年 ?)?(?P<month>{_MM}) ?月 ?(?:Q|四半期)", {"length": 1}),
    (
        rf"(?:(?P<year>{_ANY_YEAR}) ?年 ?)?(?P<month>{_MM}) ?月(?!間)"
        rf"(?: ?(?P<day>[0-3]?\d) ?日)?期?",
        {},
    ),
    (rf"(?P<year>{_YEAR})/(?P<month>{_MM})(?![\dH]| ?Q(?![1-4o/])){_ESTIMATE}", {}),
    (rf"(?P<year>[12]\d)/(?P<month>{_MM})(?=末)", {}),
    (
        rf"(?P<year>1[3-9]|[23]\d)/(?P<month>{_MM})"
        rf"(?= ?(?:$|\(?[実予計]|[AEF]{_END})) ?{_ESTIMATE}",
        _YEAR_END,
    ),
    (rf"(?<=\()(?P<month>{_MM})/(?P<day>[0-3]?\d)(?=\)| ?(?:発表|決算|公表))", {}),
    (rf"(?:FY ?)?(?P<year>{_ANY_YEAR})(?:FY ?)?(?:[/\-]|\.?(?![69]M)){_PART}{_ESTIMATE}{_END}", {}),
    (
        rf"(?!H[12]00)F?(?-i:{_PART}) ?[/'\-]?(?:F[Y]? ?'?)?(?P<year>{_ANY_YEAR})"
        rf"{_NOT_A_FIGURE}(?!/\d)(?:FY)?{_ESTIMATE}{_END}",
        {},
    ),
    (rf"F?(?-i:{_PART}){_ESTIMATE}(?:(?=FY|CY)|{_END})", {}),
    (
        rf"(?:FY|fiscal(?: years?)?|financial year|F(?=\d\d{_END})) ?'?(?P<year>{_ANY_YEAR})"
        rf"(?!\d){_ESTIMATE}",
        {"fiscal": True},
    ),
    (
        rf"(?:CY|calendar(?: year)?|暦年) ?'?(?P<year>{_ANY_YEAR})(?!\d)年?{_ESTIMATE}",
        {"calendar": True},
    ),
    (
        rf"(?:(?<=FY\d\d[→~\-])|(?<=20\d\d[→~]))(?P<year>\d\d){_NOT_A_FIGURE}(?:年度?)?{_ESTIMATE}",
        {},
    ),
    (rf"(?P<year>{_ANY_YEAR}) ?年?\(?暦年\)?", {"calendar": True}),
    (rf"(?P<year>{_ANY_YEAR})FY{_ESTIMATE}{_END}", {"fiscal": True}),
    (rf"YE ?'?(?P<year>{_ANY_YEAR})(?!\d)", {"at_end": True}),
    (rf"(?P<year>{_ANY_YEAR}) ?(?:会計)?年度{_ESTIMATE}", {"fiscal": True}),
    (rf"(?P<day>[0-3]?\d)(?:st|nd|rd|th)? (?P<name>{_MONTH})(?:,? (?P<year>{_YEAR}))?{_END}", {}),
    (
        rf"(?:the )?(?P<name>{_MONTH})[ -]?(?:Q|quarter|qtr)"
        rf"(?: ?'?(?P<year>{_ANY_YEAR}){_NOT_A_FIGURE})?{_END}",
        {"length": 1},
    ),
    (rf"(?P<name>{_MONTH}) (?P<year>{_YEAR}) (?:quarter|qtr)", {"length": 1}),
    # A header's line break is lost in conversion, as in "March 31,2024".
    (rf"(?P<name>{_MONTH}) ?(?P<day>[0-3]?\d),? ?(?P<year>{_YEAR}){_END}", {}),
    (rf"(?P<name>{_MONTH})(?:-|')(?P<year>\d\d){_END}", {}),
    (
        rf"(?P<name>{_MONTH})"
        rf"(?: (?P<day>[0-3]?\d)"
        rf"(?:st|nd|rd|th)?{_NOT_A_FIGURE})?(?:,? (?:of )?(?P<year>{_YEAR}))?{_END}",
        {},
    ),
    (
        r"(?:過去|直近|この)(?P<back>\d{1,2}) ?年間?|(?!1 ?年前)"
        r"(?=\d{1,2} ?年間?(?:で|前|の?CAGR|平均))(?P<back2>\d{1,2}) ?年間?前?",
        {},
    ),
    (
        r"(?:past|last|prior|preceding|(?:over|in)(?: the| those| just)?)"
        rf" (?P<back>{_COUNT})[ -](?:fiscal )?y(?:ea)?rs",
        {},
    ),
    (r"(?:past|last) decade", {"years_back": 10}),
    (
        rf"(?P<back>{_COUNT})(?:[ -]?y(?:ea)?r?s?(?= (?:\w+ )?(?:CAGR|compound))"
        rf"| years (?:ago|earlier|before))",
        {},
    ),
    (
        rf"(?<![$¥€£+\-▲]\ )(?<![$¥€£+▲])(?P<year>{_YEAR}){_NOT_A_FIGURE}(?:s\b"
        rf"| ?年(?!間|連続))?{_ESTIMATE}{_END}",
        {},
    ),
    (r"(?P<year>[12]\d) ?年(?!間|連続|以上|超|近く|ぶり|目|にわた|余|の歴史|契約|分)", {}),
    (r"'(?P<year>\d\d)(?![\d%])", {}),
    # Speech drops the century.
    (r"(?<=\bin )(?P<year>[23]\d)(?=[,.](?!\d)| (?:and|was|were|will|we|[a-z]+ed|grew)\b)", {}),
    (
        r"(?P<quarter>first|second|third|fourth|final|1st|2nd|3rd|4th)[ -](?:fiscal )?(?:quarter"
        r"|qtr)s?",
        {"length": 1},
    ),
    (r"(?<=in the )(?P<quarter>first|second|third|fourth)(?=[,.;]| and )", {"length": 1}),
    (r"第 ?(?P<quarter>[1-4]) ?四半期", {"length": 1}),
    (r"(?P<half>first|second|1st|2nd|back)[ -]half", {"length": 2}),
    (r"(?P<half>[上下])半?期", {"length": 2}),
    (r"半年(?:間?で|前)|in six months", {"relative": "half_before"}),
    (r"(?P<weeks>13|14|26|27|39|40|52|53) ?週間?(?!目)", {}),
    (r"(?P<months>three|six|nine)(?=-? and (?:three|six|nine)[ -]months?)", {}),
    (r"中間期", {"quarter": 2, "length": 2}),
    (
        r"LTM|TTM|(?:trailing|last|past)[ -](?:twelve|12)[ -]months?"
        r"|(?:trailing|rolling|last|past) four quarters"
        r"|(?:直近|過去) ?(?:12 ?[カかヶヵ]月|4四半期|1年)間?",
        {"relative": "trailing"},
    ),
    (r"so far (?:this|in the(?: new)?) (?:fiscal )?year", {"relative": "under_way"}),
    (r"YTD ?'(?P<year>\d\d)", {"relative": "to_date"}),
    (
        r"YTD|year[ -]to[ -]date|年初来|期初来|累計(?!額)|(?<=四半期)まで"
        r"|through(?= the (?:second|third) quarter)",
        {"relative": "to_date"},
    ),
    (
        r"(?:first )?(?P<months>3|6|9|12|three|six|nine|twelve)[ -]months?(?: periods?)?"
        r"|(?P<months2>[369]|12) ?[カかヶヵケ]月間?",
        {},
    ),
    (
        r"(?P<weeks>1[2-7]|2[4-7]|3[69]|40|5[23]|thirteen|twenty-six|thirty-nine|fifty-two"
        r"|fifty-three)[ -]weeks?(?: (?:fiscal )?(?:period|quarter|year))?",
        {},
    ),
    (
        r"(?:prior|previous|preceding)[ -]quarter|quarter before|前四半期(?! *比)|前 ?Q(?! ?比)",
        {"relative": "quarter_before"},
    ),
    (
        r"(?:a )?y(?:ea)?r[ -](?:earlier|ago|before)(?: (?:quarter|period))?"
        r"|(?:prior|previous|preceding|earlier)[ -](?:fiscal )?year(?:'s)?(?: (?:quarter|period))?"
        r"|(?:same|comparable|corresponding) (?:period|quarter) (?:of |in )?(?:last year"
        r"|a year ago|the prior year)|(?:comparable|corresponding) (?:period|quarter)"
        r"|last (?:spring|summer|fall|autumn|winter)|(?-i:\b[LP]Y\b)|[lp]y(?= )"
        r"|lapp(?:ed|ing)|前年同(?:期|四半期)(?!比|差)"
        r"|前年の同じ[時四半]*期|前の[期年]|前々期(?=の[\d.]+倍)|1 ?年前",
        {"relative": "year_before"},
    ),
    (
        r"last (?:fiscal )?year(?:'s)?|(?:前期|前年度?|昨年度?|前会計年度|昨期|去年)"
        r"(?!比|差|度|同|並|対)",
        {"relative": "last_year"},
    ),
    (
        r"this (?:fiscal )?year(?:'s)?|current (?:fiscal )?year|今期|今年度?|本年度?",
        {"relative": "this_year"},
    ),
    (
        r"next (?:fiscal )?(?:year|yr|quarter|Q)|next \w+ (?:years|months)|coming years|NTM"
        r"|新年度|来期|来年度?|次期|翌期|再来期|[次来翌]の? ?(?:Q|四半期)|\d{1,2} ?年後",
        {"relative": "next"},
    ),
    (
        r"(?:that|same) (?:date|period|point|(?<!at the same )time|time(?= last| a year)|stretch)"
        r"|same quarter|those months|同時点|同期間?(?!比)",
        {"relative": "same"},
    ),
    (
        r"(?:the )?(?:latest|most recent) (?:quarter|qtr)(?:'s)?|直近の?(?:四半期|Q)",
        {"length": 1, "relative": "latest"},
    ),
    (r"last (?:quarter|qtr|Q(?![\d&]))(?:'s)?", {"length": 1, "relative": "last_quarter"}),
    (
        r"(?:the|this|that|recent|current) (?:quarter|qtr|Q(?![\d&]))"
        r"(?:'s)?(?![ -](?:on|over)[ -]q)|quarterly(?! (?:cash )?dividends)"
        r"|quarter(?= end(?:ed|ing) )"
        r"|[当同今本] ?(?:四半期|Q(?![1-4](?![\d.,%])))|この四半期"
        r"|四半期(?=[のはで末]|ベース|配当)",
        {"length": 1},
    ),
    (
        r"(?<!on )(?:the|that|same|latest) (?:fiscal )?year(?:'s)?(?![ -](?:(?:on|over)[ -]y"
        r"|to[ -]date|before|earlier|ago))|(?:full|fiscal)[ -]year|years? end(?:ed|ing)"
        r"|(?<![A-Za-z])FY(?![A-Za-z\d])|(?:whole|all) of(?= (?:fiscal |FY)?\d| last)"
        r"|annual(?= (?:sales|revenues?))|年間(?=で|は|だと| ?[\d$])"
        r"|通期|通年|当期(?!純|利益)|当年度?|同年度?",
        {"length": 4},
    ),
    (r"the half(?:[ -]year)?|half[ -]year|(?<!四)半期|半年間?(?=の)", {"length": 2}),
    (
        r"(?:期初|期首)(?=[は ]{0,2}[$\d]|の[$\d ]|から|比)",
        {"relative": "last_year", "at_end": True},
    ),
    (r"year[ -]end|FYE\b|年度?末", {"at_end": True, "quarter": 4}),
    (
        r"(?:quarter|period)[ -]end|(?<!high.)(?<!low.)(?<!er.)(?<!top.)\bend(?:[ -]of)?"
        rf"(?=[ -](?:the |fiscal|FY|Q\d|\d|(?:last|this|next|year|quarter|{MONTH})\b))"
        r"|(?<![端週粉])期?末(?:時点|現在|日)?",
        {"at_end": True},
    ),
)
