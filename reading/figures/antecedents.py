"""The words that a figure takes from the earlier figure, or the subject, that it goes on from."""

from dataclasses import replace
from itertools import takewhile

from moatcheck.reading.figures.clauses import (
    DIRECTIONS,
    METRIC_DIRECTIONS,
    PREDICATES,
    Clause,
)
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.own_words.measure import direction_of
from moatcheck.reading.figures.tokens import (
    WORLDWIDE,
    Token,
    has_cue,
    has_metric,
    metric_terms,
    subject_terms,
)

_MARGINS = {
    "gross_profit": "gross_margin",
    "operating_income": "operating_margin",
    "ebit": "ebit_margin",
    "ebitda": "ebitda_margin",
    "pretax_income": "pretax_margin",
    "free_cash_flow": "fcf_margin",
}
_AMOUNTS = frozenset({*_MARGINS, "revenue", "profit", "net_income", "operating_cash_flow"})


def fill_terms(mention: Mention, earlier: list[Mention], clauses: list[Clause]) -> None:
    words = glossary()
    source = _antecedent(mention, earlier)
    lead = _lead_terms(mention, clauses, source)
    if source and [token.value for token in subject_terms(mention.terms)] == ["per_share"]:
        # In "against $5m, $1.20 a share, last year" both figures are last year's.
        is_beside = source.clause.in_brackets == mention.clause.in_brackets
        mention.compared |= source.compared and is_beside and mention.clause.opener == "comma"
    if summed := _summed(mention, earlier):
        mention.terms = [token for each in summed for token in each.terms]
        mention.parts = [[token.value for token in each.terms] for each in summed]
    elif source and mention.over is not None and _is_part_of_the_last(mention):
        mention.terms, mention.over = mention.over, subject_terms(source.terms)
    elif source and source.over and _sizes_the_whole(mention, source):
        mention.terms = [*source.over]
    elif source and mention.over == [] and "pronoun" in mention.cues:
        mention.over = subject_terms(source.terms)
    elif mention.measure == "share" and not subject_terms(mention.terms) and _splits(mention):
        return
    elif is_bare_cost(mention):
        mention.implied += [["operating_expenses"], ["cost_of_revenue"]]
        mention.doubts.add("grammar")
    elif source and (margin := _margin_on(source, mention)):
        mention.terms = margin
        mention.cues |= source.cues & {"that_part"}
    elif source and _only_renames_the_metric(mention, source):
        mention.terms = [*source.terms, *mention.terms]
        source.implied.insert(0, [token.value for token in mention.terms[len(source.terms) :]])
    elif source and _is_the_same_profit(mention, source):
        mention.terms = []
        _inherit(mention, source)
    elif not subject_terms(mention.terms) or [t.value for t in mention.terms] == ["per_share"]:
        if lead:
            mention.terms = [*lead, *mention.terms]
            if source and not has_metric(lead):
                _imply(mention, source)
        elif source:
            _inherit(mention, source)
    elif not has_metric(mention.terms):
        if source:
            _imply(mention, source)
        measured = [t for t in lead if t.value in words.metrics]
        measured = (
            measured or [t for t in lead if t.value in words.known - words.places - words.light][:1]
        )
        mention.implied += [[token.value] for token in measured[-1:]]
        is_rate = mention.quantity.unit == "percent" and mention.measure == "level"
        if is_rate and not clauses[0].quantities and clauses[0].has("share"):
            # "By the mix of members, Europe 34%".
            mention.measure, mention.terms = "share", [*mention.terms, *measured[-1:]]
    elif source:
        _share_the_verb(mention, source)
        if bases_of(source) - {"gaap"} and not bases_of(mention):
            mention.doubts.add("basis")


def _share_the_verb(mention: Mention, source: Mention) -> None:
    """In "sales rose 8% and profit 12%" the profit rose too. A margin would be a level."""
    *said, last = mention.clause.tokens
    is_bare = last.quantity and all(
        t.kind == "term" or t.is_cue("topic", "and", "in") for t in said
    )
    is_amount = not {token.value for token in mention.terms}.isdisjoint(_AMOUNTS)
    is_rate = mention.quantity.unit == "percent" and mention.measure == "level"
    is_told = source.measure == "cagr" or (
        source.measure == "growth" and not source.quantity.signed
    )
    if is_bare and is_amount and is_rate and is_told and mention.clause.opener in ("and", "comma"):
        mention.measure, mention.direction = source.measure, source.direction
        mention.base, mention.quarters_back = source.base, source.quarters_back


def _summed(mention: Mention, earlier: list[Mention]) -> list[Mention]:
    """The figures that 「配当86億と自社株98億の計184億」 adds up."""
    if "summed" not in mention.cues or subject_terms(mention.terms):
        return []
    alike = [each for each in earlier if each.has_unit_of(mention) and not each.compared]
    return alike if len(alike) > 1 else []


def bases_of(mention: Mention) -> set[str]:
    return {token.value for token in mention.terms} & glossary().bases


def is_bare_cost(mention: Mention) -> bool:
    before = [token.value for token in mention.terms if token.start < mention.quantity.start]
    return not subject_terms(mention.terms) and before[-1:] in (["cost"], ["expens"])


def _margin_on(source: Mention, mention: Mention) -> list[Token]:
    """In "operating profit was $6bn, a margin of 14%" it is the operating margin."""
    is_bare = [token.value for token in mention.terms] == ["margin"]
    if not is_bare or not any(token.value in _MARGINS for token in source.terms):
        return []
    return [replace(token, value=_MARGINS.get(token.value, token.value)) for token in source.terms]


def _only_renames_the_metric(mention: Mention, source: Mention) -> bool:
    """In 「卸売は259億ドル（7%の減収）」 the second figure says what both measure."""
    if has_metric(source.terms) or mention.measure != "growth":
        return False
    is_cued = mention.cues.intersection(METRIC_DIRECTIONS)
    return bool(is_cued) and len(mention.terms) == 1 and "self" not in mention.cues


def _is_the_same_profit(mention: Mention, source: Mention) -> bool:
    """In 「純利益12億ドル、3%増益」 only the first figure says which profit it is."""
    is_bare = [token.value for token in mention.terms] == ["profit"] and "self" not in mention.cues
    is_profit = any(token.value in (*_MARGINS, "net_income") for token in source.terms)
    is_cued = bool(mention.cues & {"profit_up", "profit_down"})
    return is_bare and is_cued and is_profit and source.measure == "level"


def _is_part_of_the_last(mention: Mention) -> bool:
    """As in "90% of it overseas"."""
    is_pronoun = mention.is_of_it and len(mention.after) > 2
    names_metric = has_metric(mention.over or ())
    return is_pronoun and bool(mention.over) and not (names_metric or subject_terms(mention.terms))


def _sizes_the_whole(mention: Mention, source: Mention) -> bool:
    """As the amount does in "took 19% of cash flow of $12bn"."""
    before = [token for token in source.clause.tokens if token.end <= mention.quantity.start]
    is_next = has_cue(before[-1:], "of") and before[-2] in (source.over or ())
    return is_next and not mention.terms and mention.quantity.unit == "money"


def _splits(mention: Mention) -> bool:
    """ "60% of revenue outside America" names the part after the whole."""
    over = mention.over or []
    metrics = [i for i, token in enumerate(over) if token.value in glossary().metrics]
    if not metrics or not subject_terms(over[metrics[-1] + 1 :]):
        return False
    mention.terms, mention.over = over[metrics[-1] + 1 :], over[: metrics[-1] + 1]
    return True


def _antecedent(mention: Mention, earlier: list[Mention]) -> Mention | None:
    """The figure that this one goes on from. Asides in between are passed over."""
    near = [
        other
        for other in earlier
        if other.clause is mention.clause or other.clause.opener not in ("open", "reason")
        if mention.clause.in_brackets or not other.clause.in_brackets
    ]
    if mention.clause.opener == "open" or (
        earlier[-1:]
        and earlier[-1].clause.opener == "open"
        and _in_same_brackets(mention, earlier[-1])
    ):
        near = earlier
    if mention.compared:
        alike = [other for other in near if other.has_unit_of(mention) and not other.compared]
        follows = earlier[-1:] if mention.clause.opener == "versus" else []
        near = [o for o in follows if o.quantity.unit == mention.quantity.unit] or alike or near
    elif bases_of(mention) and mention.measure == "level" and mention.quantity.unit == "plain":
        # "EPS 5.10, +9% (GAAP 4.20)".
        near = [other for other in near if other.quantity.unit == "plain"] or near
    elif mention.measure == "points":
        near = [other for other in near if other.quantity.unit in ("percent", "points")] or near
    elif _goes_back_to_the_subject(mention.clause) or (mention.period and not mention.terms):
        near = [o for o in near if o.clause is mention.clause or not _is_beside(o)] or near
    return near[-1] if near else None


def _is_beside(mention: Mention) -> bool:
    """It is what another figure is compared with, or that figure on another basis."""
    clause = mention.clause
    is_without = "excluding" in mention.cues and bool(clause.tokens[0].quantity)
    # With a subject and a verb of its own, another basis is no aside.
    is_restated = clause.terms and not (subject_terms(clause.terms) or clause.has("pronoun"))
    return mention.compared or is_without or bool(is_restated)


def _goes_back_to_the_subject(clause: Clause) -> bool:
    """As the last clause does in "Asia rose 9% versus 2% in Europe, and is now half"."""
    first, *rest = clause.tokens
    is_verb = clause.opener == "and" and first.is_cue(*PREDICATES)
    is_verb = is_verb or (first.is_cue("and") and has_cue(rest[:1], *PREDICATES))
    return is_verb or (clause.opener == "break" and not first.quantity)


def _in_same_brackets(mention: Mention, other: Mention) -> bool:
    return (
        mention.clause.in_brackets
        and mention.clause.opener in ("comma", "versus")
        and mention.quantity.start - other.quantity.end < 12
    )


def _lead_terms(mention: Mention, clauses: list[Clause], source: Mention | None) -> list[Token]:
    """The subject of a clause without a figure, as in "Revenue was strong, up 5%"."""
    place = next(i for i, clause in enumerate(clauses) if clause is mention.clause)
    since = source.quantity.end if source else -1
    run = list(takewhile(lambda clause: not clause.quantities, reversed(clauses[:place])))
    first, *rest = mention.clause.tokens
    # "Europe, at $2bn," gives its figure in passing.
    is_apposed = first.is_cue("in") and any(token.quantity for token in rest[:1])
    # So does "interest, 31% higher at $17m,".
    is_apposed |= bool(first.quantity) and has_cue(rest[:1], "up", "down")
    is_verb = first.is_cue("share", *PREDICATES)
    resumes = mention.clause.opener == "comma" and (is_verb or is_apposed)
    is_fronted = first.is_cue("in", "versus", *DIRECTIONS) or mention.clause.opener == "reason"
    if is_fronted and clauses[1:] and not (place or mention.terms):
        # "At $2bn, services set a record", or "After a 4% fall, sales recovered".
        return _subject_of(clauses[1]) if clauses[1].opener == "comma" else []
    is_waiting = not (clauses[0].quantities or clauses[0].has(*PREDICATES))
    is_waiting = is_waiting and first.is_cue(*PREDICATES)
    if resumes and is_waiting and not run and clauses[1].opener in ("break", "with"):
        # "Cash flow, which includes a $4m refund, was $9m".
        return _subject_of(clauses[0])
    if resumes:
        # In "costs, which include rent, came to $5m" the verb goes back past the aside.
        run = [*run[1:], *run[:1]]
        run.sort(key=lambda clause: clause.has(*PREDICATES) or clause.opener not in ("", "break"))
    is_led_by = resumes and first.is_cue(*DIRECTIONS) and clauses[place - 1].opener == "reason"
    is_led_by = is_led_by and place > 1 and clauses[place - 2].has(*PREDICATES)
    is_relative = source and mention.clause.opener == "break" and first.is_cue(*PREDICATES)
    if run and (is_relative or is_led_by):
        # In "helped by stock, which ended at $6bn" and "led by Asia, up 9%" it is the last named.
        named = clauses[place - 1]
        last = list(takewhile(lambda token: token.kind == "term", reversed(named.tokens)))
        if subject_terms(last) and not named.in_brackets:
            mention.doubts |= {"grammar"} if is_led_by else set()
            return last[::-1]
    for clause in run:
        if clause.opener in ("reason", "open", "with") or clause.tokens[0].start < since:
            continue
        subject = _subject_of(clause)
        is_named = any(token.is_name or token.value in glossary().known for token in subject)
        # In "Europe, helped by prices, reached $2bn" a subject still waits for its verb.
        is_new = clause.tokens[0].is_cue("and") or clause.opener in ("break", "versus")
        is_waiting = resumes and is_named and is_new and not clause.has(*PREDICATES)
        if subject_terms(subject) and (
            has_metric(subject)
            or is_waiting
            or (not source and (is_named or "pronoun" not in mention.cues))
        ):
            return subject
    return []


def _subject_of(clause: Clause) -> list[Token]:
    subject: list[Token] = []
    for token in clause.tokens:
        if subject and token.is_cue("topic", *PREDICATES):
            break
        subject += [token] if token.kind == "term" else []
    # In "the worry is the loss ratio, which was 85%" the last words are what is measured.
    last = list(takewhile(lambda token: token.kind == "term", reversed(clause.tokens)))
    return last[::-1] if has_metric(last) and not has_metric(subject) else subject


def _inherit(mention: Mention, source: Mention) -> None:
    """Take the earlier figure's subject, but for what this one's own words replace."""
    own_basis = bool(bases_of(mention))
    # In "a rival's margin was 32%, against our 27%" the rival is left behind.
    is_own = "self" in mention.cues and mention.measure != "share"
    dropped = set(glossary().bases if own_basis else ())
    if is_own or any(token.value in ("total", *WORLDWIDE) for token in mention.terms):
        dropped |= glossary().places
    is_amount = mention.quantity.unit == "money" and abs(mention.quantity.value) >= 10**6
    if is_amount:
        dropped.add("per_share")
    if "in_the_black" in mention.cues:
        dropped.add("loss")
    kept = [t for t in source.terms if t.value not in dropped and not (is_own and t.is_name)]
    mention.terms = [*kept, *mention.terms]
    mention.implied, mention.parts = list(source.implied), source.parts
    # "Not 10% but 6%" denies only the first. "Cut margin by 30bp to 14%" ends on the whole.
    is_whole = mention.clause is source.clause and mention.measure == "level" != source.measure
    ended = {"part"} if is_whole else {"denied"} if mention.clause.opener == "break" else set()
    mention.doubts |= source.doubts - ended
    mention.cues |= source.cues & {"that_part"}
    is_its_end = mention.compared or (mention.clause.quantities[1:] and "to" in mention.cues)
    if mention.clause.opener == "break" and mention.measure == "level" and not is_its_end:
        mention.doubts.add("metric")
    if (
        mention.over is None
        and (mention.compared or "per" in source.cues or source.measure == "share")
        and not (source.measure == "share" and (mention.measure == "growth" or is_amount))
    ):
        mention.over = source.over
        mention.cues |= source.cues & {"per"}
    if source.measure == "points" and "growth" in source.cues and mention.measure == "level":
        # "Growth quickened by a point, to 14%".
        mention.measure = "growth" if mention.quantity.unit == "percent" else mention.measure
    is_alone = mention.clause.tokens[0].quantity and not mention.clause.terms
    is_rate = mention.quantity.unit == "percent"
    # The "to" and "from" of "rose to $9m from $8m, or 6%" give a change too.
    way = next(filter(None, map(direction_of, source.clause.tokens)), None)
    is_moved = source.measure == "change" or (way and source.compared and "from" in source.cues)
    is_moved = (
        is_moved and not source.has_unit_of(mention) if is_rate else source.measure == "growth"
    )
    is_turned = is_moved and mention.measure == "level"
    if is_alone and is_turned and mention.clause.opener == "break" and _restates(mention, source):
        mention.measure = "growth" if is_rate else "change"
        mention.direction = source.direction or way
        mention.doubts.discard("metric")
    is_joined = mention.clause.opener == "and" and not mention.clause.has(*PREDICATES)
    if is_joined and mention.measure == source.measure != "level" and not source.quantity.signed:
        # "Up 80 basis points on the year and 30 sequentially".
        mention.direction = mention.direction or source.direction
    is_alike = mention.measure == "level" and mention.has_unit_of(source) and not source.compared
    is_restated = own_basis or mention.period or mention.base or mention.clause.opener == "break"
    if is_alike and (source.measure == "share" or mention.compared or is_restated):
        _copy_measure(mention, source)


def _restates(mention: Mention, source: Mention) -> bool:
    """As in "rose by $5m, or 6%" and "fell 6%, or $5m"."""
    is_next = mention.quantity.start - source.quantity.end <= len(", or ")
    return mention.quantity.unit == "percent" or (mention.quantity.scaled and is_next)


def _copy_measure(mention: Mention, source: Mention) -> None:
    if mention.quantity.unit == "plain" and source.quantity.unit == "percent":
        mention.quantity = replace(mention.quantity, unit="percent")
    # "Rose $2bn from $30bn" compares with a level; "grew 5%, up from 3%" with a rate.
    is_a_start = mention.compared and mention.clause is source.clause and "to" not in source.cues
    if source.measure == "change" or (source.measure == "growth" and is_a_start):
        return
    mention.measure, mention.quarters_back = (
        source.measure,
        mention.quarters_back or source.quarters_back,
    )
    if source.measure == "level" and source.direction and not source.quantity.signed:
        # After "cash used was $5m, against $3m" the second may be a use too.
        is_open = not mention.direction and mention.compared
        mention.quantity = replace(
            mention.quantity, bracketed=is_open or mention.quantity.bracketed
        )
    if source.measure == "growth" and not mention.compared:
        mention.direction = mention.direction or source.direction


def _imply(mention: Mention, source: Mention) -> None:
    """In "US +5%, overseas +14%" only the scope changes."""
    words = glossary()
    said = [t.value for t in source.terms if t.value in words.metrics or t.value == "per_share"]
    bases = [t.value for t in source.terms if t.value in words.bases]
    if any(token.value in words.bases for token in mention.terms):
        bases = []
    implied = [*([said] if said else source.implied), metric_terms(source.terms)]
    mention.implied += [[*terms, *bases] for terms in implied if terms]
    both_percent = mention.quantity.unit == source.quantity.unit == "percent"
    is_parallel = both_percent and mention.measure == "level" and not mention.cues & {"to", "from"}
    is_listed = source.measure == "growth" and not mention.clause.has("verb")
    if is_parallel and (is_listed or source.measure == "share"):
        mention.measure, mention.over = source.measure, source.over
        if source.measure == "share":
            mention.terms += [t for t in source.terms if [t.value] in source.implied]
        mention.doubts |= {"grammar"} if is_listed else set()
        if is_listed and mention.clause.opener == "and" and not source.quantity.signed:
            # In "grain grew 5% and coal 7%" the verb is left out.
            mention.direction = mention.direction or source.direction
    mention.quarters_back = mention.quarters_back or source.quarters_back
