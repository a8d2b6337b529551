"""The words by which a label or header says what its numbers are."""

import re
from functools import lru_cache


class Cue:
    """Any of some patterns. A label is asked about for each of its cells, so answers are kept."""

    def __init__(self, *alternatives: str) -> None:
        self.search = lru_cache(4096)(re.compile("|".join(alternatives), re.I).search)


PER_SHARE = Cue(r"\bper[- ](?:[\w-]+ ){0,4}(?:share|ads)\b", r"\beps\b", r"/ ?share")
SHARE_PRICE = Cue(
    r"\b(?:exercise|share|stock) price",
    r"average\W+grant\W+date fair value",
    r"average price paid|^(?:high|low)$",
    r"per (?:common|limited partner) unit",
)
FOR_PER_SHARE = Cue(r"\bused (?:in|to|for)", r"\bfor (?:basic|diluted)", r"numerator|denominator")
SHARES = Cue(
    r"\bshares\b",
    r"\bshare count",
    r"\b(?:options|rsus|psus|warrants)\b",
    r"\b(?:stock|share) units",
    r"dilutive\b|\bnumber of securities",
)
SHARES_AS_NUMBER = Cue(
    r"weighted.average|average (?:\w+ ){0,3}shares",
    r"number of|outstanding|share count",
    r"\bused (?:in|to|for)",
    r"^(?:basic |diluted |less: )?(?:potential )?shares\b",
    r"dilutive",
)
SHARES_AS_MONEY = Cue(
    r"\d,\d{3}|\b[1-9]\d\d\b", r"par value|at cost", r"^(?:re)?purchase|^payment|withheld"
)
PERCENT = Cue(r"%", r"\bpercent(?:ages?)?\b")
PERCENT_LABEL = Cue(
    r"\(%\)|\(in (?:%|percent)",
    r"^\W*(?:%|percent(?:age)?)(?: |$)",
    r"\D %$",
    r"as a (?:%|percent)",
)
POINTS = Cue(r"\b(?:basis points?|bps)\b", r"\b(?P<points>percentage points|pts)\b|\(points\)")
COUNT = Cue(
    r"\bnumber of\b|\bno\. of\b|# of|\bcount\b|\bheadcount",
    r"\bsquare f(?:ee|oo)t(?:age)?\b|\bsq\.? ?f",
    r"\b(?:employees|people|members|memberships?|individuals|associates|subscribers|customers"
    r"|users|cardholders)\b",
    r"\b(?:stores|warehouses|restaurants|locations|branches|clubs|shops|facilities|openings)\b",
    r"\b(?:transactions|deliveries|shipments|carloads|units|vehicles|homes|rooms|beds|policies)\b",
    r"\b(?:miles|tons|tonnes|barrels|gallons|acres|wells|cubic feet|ounces|pounds|mwh|gwh|boe)\b",
)
NEVER_SCALED = Cue(
    r"\b(?:employees|associates|headcount|stores?|warehouses|restaurants|locations|branches|clubs"
    r"|shops|facilities|openings)\b"
)
# Operating figures, which utilities, producers and banks print among their dollars.
NEVER_MONEY = Cue(
    r"\((?:in )?(?:[kmgt]wh?|m{0,2}(?:cfe?|boe|bbls?|btu|dth)|[bt]cfe?|therms|tons|barrels)"
    r"(?: ?/ ?d(?:ay)?| per day)?\)",
    r"\bdegree.days\b|^full.time.equivalent (?:staff|employees|personnel|associates)",
    r"^(?:total )?(?:bank(?:ing)? (?:offices|centers|branches)|branches|atms)$",
)
RATE = Cue(r"\b(?:rates?|margins?|yields?|ratios?|growth|volatility|return on)\b")
SURELY_COUNT = Cue(
    r"number of|no\. of|# of|count\b|square f|sq\.? ?f",
    r"\bat (?:the )?(?:end|year|period)|end of|beginning of",
    r"\bopen(?:ed|ings)?\b|\bclosed\b|\bemployees$|\bpaid\b|\baverage\b|\badditions",
    r"\bthousands|\bmillions|\bbillions",
)
MONEY = Cue(
    r"\b(?:sales|revenues?(?! (?:ton|car|passenger))|income|profit|loss(?:es)?|earnings|ebitda?)\b",
    r"\b(?:expenses?|costs?|fees?|charges|compensation|amortization|depreciation|tax(?:es)?)\b",
    r"\b(?:assets?|liabilit\w+|cash|debt|equity|capital|inventor\w+|obligations?|goodwill)\b",
    r"\b(?:payables?|receivables?|payments?|due|deposits?|loans?|advances|investments?|credit)\b",
    r"\b(?:purchases?|proceeds|value|amounts?|price|dollars|principal)\b|\$",
)
PER_SOMETHING = Cue(
    r"\bper\b(?! (?:day|month|year|annum|the|above))",
    r"\baverage (?:\w+ ){0,2}(?:price|ticket|check)",
    r"\$ ?/ ?\w|\barp[uma]\b|\brevpar\b|\badr\b|average daily rate",
)
_IN_YEARS = r"\((?:in )?(?:years|months|days)\)"
IN_YEARS = Cue(_IN_YEARS)
NO_UNIT = Cue(
    r"\bratio\b|\bturnover\b|\bturns\b|\bmultiple\b|\(\w ?/ ?\w\)",
    _IN_YEARS,
    r"\bin years\b|^days\b|\bdays (?:sales|in|of|outstanding)",
    r"\b(?:useful|average|expected|contractual|remaining) (?:\w+ )?(?:life|lives|term)\b",
)
