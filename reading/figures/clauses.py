"""Cut a sentence into clauses, and each clause into the words that belong to each figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.quantities import Quantity
from moatcheck.reading.figures.tokens import Token, has_cue, has_metric, subject_terms, terms_in

# 増収 and 減益 name the metric along with its direction.
METRIC_DIRECTIONS = ("revenue_up", "revenue_down", "profit_up", "profit_down")
DIRECTIONS = ("up", "down", "better", "worse", *METRIC_DIRECTIONS)
PREDICATES = ("verb", "becomes", "flat", *DIRECTIONS)
# In tokens. It bounds how far ahead "and" looks.
LONGEST_CLAUSE = 40
_BOUNDARIES = ("comma", "break", "reason", "with", "of_which", "defined")


@dataclass(slots=True)
class Clause:
    opener: str = ""
    """The cue that began it, such as `reason`, `versus` or `open` for brackets."""
    tokens: list[Token] = field(default_factory=list)
    in_brackets: bool = False

    @property
    def quantities(self) -> list[Token]:
        return [token for token in self.tokens if token.quantity]

    @property
    def terms(self) -> list[Token]:
        return terms_in(self.tokens)

    def has(self, *cues: str) -> bool:
        return has_cue(self.tokens, *cues)


@dataclass(frozen=True, slots=True)
class Span:
    """One figure, with the words before and after it that are its own."""

    clause: Clause
    before: list[Token]
    figure: Token
    after: list[Token]

    @property
    def quantity(self) -> Quantity:
        assert self.figure.quantity
        return self.figure.quantity

    @property
    def words(self) -> list[Token]:
        return [*self.before, *self.after]


def split_clauses(tokens: Sequence[Token], japanese: bool) -> list[Clause]:
    tokens = _with_adjustments(tokens)
    tokens = _with_whole_list(tokens if japanese else _with_whole_label(_unbracketed(tokens)))
    current = Clause()
    clauses, outer = [current], list[Clause]()
    for position, token in enumerate(tokens):
        if token.kind != "cue":
            current.tokens.append(token)
        elif token.is_cue("breakdown"):
            # 「商品ライン別では」 says how the text is arranged, not what is measured.
            while (
                current.tokens
                and current.tokens[-1].kind == "term"
                and current.tokens[-1].value not in glossary().metrics
            ):
                current.tokens.pop()
        elif token.is_cue("close"):
            if outer:
                aside, current = current, outer.pop()
                _absorb(current, aside)
        elif token.is_cue("comma") and _parts_nothing(current, tokens[position + 1 :][:2]):
            continue
        elif token.is_cue("from") and not japanese and _only_dates_the_last(current):
            clauses.append(current := Clause("comma", [token]))
        elif token.is_cue("with") and not japanese and _is_level_with(current, tokens, position):
            current.tokens.append(replace(token, value="versus"))
        elif token.is_cue("when"):
            # "Since 2022, when sales rose 11%" gives that year's figure.
            named = [t for t in tokens[:position][-2:] if not t.is_cue("comma")][-1:]
            clauses.append(current := Clause("break", [t for t in named if t.period], bool(outer)))
        elif token.is_cue("after_reason"):
            # In 「粗利率は運賃が響いて43%」 the topic outlasts the reason.
            topic = _topic_of(current)
            current.opener, current.tokens = "reason", current.tokens[len(topic) :]
            clauses.append(current := Clause("break", topic))
        elif token.is_cue("open") or _begins_clause(current, tokens, position, japanese):
            outer += [current] if token.is_cue("open") else []
            if token.is_cue("comma") and _leads_in(current, japanese):
                current.tokens.append(Token("cue", token.start, token.end, "topic"))
            elif current.tokens or token.is_cue("open"):
                opener = "reason" if token.is_cue("as") else token.value
                clauses.append(current := Clause(opener, in_brackets=bool(outer)))
            elif not token.is_cue("comma"):
                current.opener = token.value
        elif token.is_cue("arrow"):
            cues = ("becomes", "to") if _ends_with_a_figure(current.tokens) else ("to",)
            current.tokens += [replace(token, value=cue) for cue in cues]
        else:
            current.tokens.append(token)
    return [clause for clause in clauses if clause.tokens]


def _ends_with_a_figure(tokens: Sequence[Token]) -> bool:
    """Or with its date, as "44%@FY22" does."""
    said = [token for token in tokens[-3:] if not token.is_cue("in")]
    is_dated = len(said) > 1 and said[-1].period and said[-1].start - said[-2].end == 1
    return any(token.quantity for token in said[-2 if is_dated else -1 :])


def _only_dates_the_last(clause: Clause) -> bool:
    """As 2024 does in "rose to $5m, or 9% of sales, in 2024 from $4m"."""
    said = [token for token in clause.tokens if not token.is_cue("in")]
    return clause.opener == "comma" and bool(said) and all(token.period for token in said)


def _is_level_with(current: Clause, tokens: Sequence[Token], position: int) -> bool:
    """In "sales were even with last year at $5m" the figure is this year's."""
    is_dated = bool(current.tokens) and _is_period(tokens, position + 1)
    return is_dated and has_cue(tokens[position + 2 : position + 3], "in", "comma")


def _topic_of(clause: Clause) -> list[Token]:
    """Up to its は, if a metric, name or place stands before that and no figure has come yet."""
    end = next((n + 1 for n, token in enumerate(clause.tokens) if token.is_cue("topic")), 0)
    is_waiting = not clause.quantities and terms_in(clause.tokens[end:])
    topic = clause.tokens[:end]
    is_named = has_metric(topic) or any(t.is_name or t.value in glossary().places for t in topic)
    return topic if is_waiting and is_named else []


def _with_adjustments(tokens: Sequence[Token]) -> list[Token]:
    """Profit "before charges" or "after charges" is adjusted. Elsewhere each begins a clause."""
    read = list(tokens)
    for place, token in enumerate(tokens):
        if token.is_cue("before", "after"):
            is_its = has_metric(tokens[:place][-1:]) and not has_cue(tokens[:place], *PREDICATES)
            is_less = terms_in(tokens[place + 1 :][:1]) and (is_its or token.is_cue("before"))
            joint = "break" if token.is_cue("before") else "reason"
            read[place] = replace(token, value="excluding" if is_less else joint)
    return read


def _unbracketed(tokens: Sequence[Token]) -> list[Token]:
    """In "EPS ($0.06) vs ($0.28)" the brackets open no aside."""
    words, kept = glossary(), list[Token]()
    names = words.signed | words.rates | {"per_share"}
    for token in tokens:
        kept.append(token)
        match kept[-4:]:
            case [name, opening, figure, closing] if (
                figure.quantity
                and not figure.quantity.signed
                and opening.is_cue("open")
                and closing.is_cue("close")
                and (name.value in names or name.is_cue("versus", "from", "to"))
            ):
                kept[-3:] = [replace(figure, quantity=replace(figure.quantity, bracketed=True))]
    return kept


def _with_whole_label(tokens: list[Token]) -> list[Token]:
    """In "the rise in plant and equipment, net was 5%" a row's punctuation parts no clauses."""
    start = next((n for n, token in enumerate(tokens) if token.value not in glossary().light), 0)
    move, link = tokens[start : start + 1], tokens[start + 1 : start + 2]
    if not (has_cue(move, *DIRECTIONS, "change", "growth") and has_cue(link, "in")):
        return tokens
    return [
        token
        for place, token in enumerate(tokens)
        if not (
            token.is_cue("comma", "break") and _is_in_label(tokens[start + 2 :], place - start - 2)
        )
    ]


def _with_whole_list(tokens: Sequence[Token]) -> list[Token]:
    """Nor do the first commas of "Europe, Asia and Japan grew 5%, 7% and 9%"."""
    joined, first = list(tokens), next((n for n, t in enumerate(tokens) if t.quantity), 0)
    run = takewhile(lambda token: token.quantity or token.is_cue("comma", "and"), tokens[first:])
    count = sum(bool(token.quantity) for token in run)
    joints = [n for n in range(1, first) if tokens[n].is_cue("comma", "and")]
    joints = [n for n in joints if tokens[n - 1].kind == "term"][1 - count :] if count > 2 else []
    is_list = joints[count - 2 :] and not has_cue(tokens[joints[0] : joints[-1]], *PREDICATES)
    for place in joints if is_list and terms_in(tokens[joints[-1] : first]) else ():
        joined[place] = replace(tokens[place], value="and")
    return joined


def _is_in_label(tokens: list[Token], place: int) -> bool:
    if place < 1 or any(t.quantity or t.is_cue("verb", "reason") for t in tokens[:place]):
        return False
    following = [t for t in tokens[place + 1 : place + 3] if not t.is_cue("and")][:1]
    return any(t.kind == "term" or (t.period and t.period.at_end) for t in following)


def _parts_nothing(current: Clause, ahead: Sequence[Token]) -> bool:
    """As the last comma of "cash, equivalents, and investments" does."""
    is_item = current.opener == "comma" and current.tokens == current.terms != []
    is_last = has_cue(ahead[:1], "and") and bool(terms_in(ahead[1:]))
    # So does that after the aside in "rose $8m, or 1%, from the first quarter".
    is_aside = current.opener == "break" and len(current.tokens) == len(current.quantities) == 1
    is_base = has_cue(ahead[:1], "from", "versus") and _is_period(ahead, 1)
    return (is_item and is_last) or (is_aside and is_base) or _only_ends_a_date(current, ahead)


def _only_ends_a_date(current: Clause, ahead: Sequence[Token]) -> bool:
    """As both commas after a year do in "cash from June 30, 2023, to May 1, 2024, fell 5%"."""
    date = current.tokens[-1].period if current.tokens else None
    if not (date and date.year and ahead):
        return False
    if not date.day:
        # "Dividends for 2022, 2023 and 2024".
        is_listed = ahead[0].period or (ahead[0].is_cue("and") and ahead[-1].period)
        return bool(is_listed and current.terms and not current.quantities)
    if ahead[0].is_cue("and", "versus"):
        return ahead[-1].period is not None
    awaits_verb = current.terms and not (current.quantities or current.has("verb"))
    return ahead[0].is_cue("to") or bool(awaits_verb and ahead[0].is_cue(*PREDICATES))


def _begins_clause(current: Clause, tokens: Sequence[Token], position: int, japanese: bool) -> bool:
    token, following = tokens[position], tokens[position + 1 : position + 2]
    if token.is_cue("with"):
        return not japanese
    if token.is_cue("as"):
        # "Kept $5bn as net income" goes on; "fell 5% as prices eased" gives a reason.
        rest = list(_until_boundary(tokens[position + 1 : position + 8]))
        return not (0 < len(rest) < 3 and rest[-1].value in glossary().metrics)
    if token.is_cue("since"):
        is_difference = has_cue(current.tokens[-1:], "change")
        is_span = any(t.period or (t.quantity and t.quantity.high) for t in following)
        return not (japanese or is_difference or is_span)
    if token.is_cue("arrow"):
        return not any(other.quantity or other.period for other in following)
    if not token.is_cue("and", "versus"):
        return token.is_cue(*_BOUNDARIES)
    ahead = list(_until_boundary(tokens[position + 1 : position + LONGEST_CLAUSE]))
    if token.is_cue("and"):
        return _and_divides(current, ahead)
    if not current.quantities:
        return False
    if japanese:
        return not tokens[position - 1].period
    stands_alone = has_cue(ahead[1:2], "to") or not any(t.quantity for t in ahead[:3])
    compares_period = _is_period(ahead, 0) and stands_alone
    # "Against 2023 sales of $5m" gives that year's figure.
    place = next((n for n, other in enumerate(ahead) if other.quantity), None)
    is_its_level = bool(
        place
        and has_metric(ahead[place - 2 : place])
        and not has_cue(ahead[:place], "in")
        and ahead[place - 1].is_cue("of")
    )
    return place is not None and (is_its_level or not compares_period)


def _and_divides(current: Clause, ahead: list[Token]) -> bool:
    """Whether "and" stands between two clauses, and not between two names or periods."""
    if not current.tokens:
        # As after the last comma of "$1, $2, and $3".
        return any(token.quantity for token in ahead[:1])
    if not current.quantities:
        joins_periods = ahead and ahead[0].period and current.tokens and current.tokens[-1].period
        return current.has(*PREDICATES) and not joins_periods and not _joins_nouns(current, ahead)
    said = [i for i, token in enumerate(ahead) if token.quantity or token.is_cue(*PREDICATES)]
    names = ahead[: said[0]] if said else []
    # In "93% in the U.S. and Canada and 90% worldwide" it is the second "and" that divides.
    joins_names = len(names) > 1 and (
        names[-1].is_cue("and")
        or (names[0].kind == current.tokens[-1].kind == "term" and has_cue(names, "versus"))
    )
    return bool(said) and not joins_names


def _joins_nouns(current: Clause, ahead: list[Token]) -> bool:
    """As in "the increase in sales and marketing costs was 5%", where no verb has come yet."""
    said = [token for token in ahead if token.kind != "term"]
    # "Raised sales and profit by 5% and 7%".
    is_object = has_cue(said[:1], "by") and current.has(*DIRECTIONS)
    # "Saw a fall in sales and profit".
    is_object |= has_cue(current.tokens[-5:], "in") and not (
        has_cue(ahead, *PREDICATES) or any(token.quantity for token in ahead)
    )
    return is_object or (not current.has("verb") and current.has("in", "of") and bool(ahead))


def _until_boundary(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.is_cue(*_BOUNDARIES, "when", "open", "close"):
            return
        yield token


def _leads_in(clause: Clause, japanese: bool) -> bool:
    """Whether it only sets the scene, as "In Asia," and 「北米では、」 do."""
    if not clause.tokens or clause.quantities or clause.has(*PREDICATES):
        return False
    if not clause.terms:
        return any(token.period or token.is_cue("self", "yoy", "qoq") for token in clause.tokens)
    if japanese:
        return clause.tokens[-1].is_cue("topic", "in") and not clause.has("inflection")
    is_abroad = [token.value for token in clause.tokens] == ["international"] and not clause.opener
    return is_abroad or (len(clause.terms) < 5 and clause.tokens[0].is_cue("in", "on", "excluding"))


def _absorb(clause: Clause, aside: Clause) -> None:
    """Brackets without a figure may still give the period or the basis of the words around them."""
    if aside.quantities or aside.opener != "open":
        return
    bases = glossary().bases
    kept = [
        token
        for token in aside.tokens
        if token.period
        or token.value in bases
        or token.is_cue("yoy", "qoq", "of_revenue", "cagr", "excluding")
        or (token.is_cue("forecast", "consensus") and len(aside.tokens) < 5)
    ]
    clause.tokens += kept
    aside.tokens = [token for token in aside.tokens if token not in kept]


def spans(clause: Clause, japanese: bool) -> list[Span]:
    places = [position for position, token in enumerate(clause.tokens) if token.quantity]
    found, start = list[Span](), 0
    for place, following in zip(places, [*places[1:], None], strict=False):
        before, gap = clause.tokens[start:place], clause.tokens[place + 1 : following]
        if following is None:
            kept = len(gap)
        elif japanese:
            kept = _kept_in_japanese(gap)
        else:
            kept = _kept_in_english(
                gap, any(token.kind == "term" for token in before) or bool(found)
            )
        found.append(Span(clause, before, clause.tokens[place], gap[:kept]))
        start = place + 1 + kept
    return found


def _kept_in_english(gap: list[Token], named_before: bool) -> int:
    """How many of the tokens between two figures belong to the first."""
    if is_on_revenue(gap[-3:]):
        return len(gap) - 3
    for position, token in enumerate(gap):
        # "From last year's sales of $5m" leads up to the next figure.
        goes_on = any(t.kind != "term" and not t.is_cue("of") for t in gap[position + 2 :])
        is_link = token.is_cue("from", "to", "versus")
        between_periods = is_link and _is_period(gap, position + 1) and goes_on
        if (
            token.is_cue(*DIRECTIONS)
            and position == 0
            and len(gap) > 1
            and not gap[1].is_cue("from", "by", "to")
        ):
            continue
        # "Below the 2021 peak of 28%" leads up to the next figure too.
        is_beside = token.is_cue("then_up", "then_down") and not position and gap[-1].is_cue("of")
        if token.is_cue("becomes") or is_beside:
            return position + 1
        # In "$9bn less capex of $2bn" what is taken away has its own figure.
        if token.is_cue("excluding") and has_metric(gap[position:]) and gap[-1].is_cue("of"):
            return position
        if token.is_cue("to", "from", "by", "topic", "versus", *PREDICATES) and not between_periods:
            if named_before and token.is_cue(*PREDICATES):
                return _before_next_clause(gap, position)
            return _before_next_subject(gap, position) if token.is_cue("to") else position
    # In "$5bn of debt for a net debt of $3bn" a second phrase names the next figure.
    turns = [n for n, token in enumerate(gap) if token.is_cue("in", "on")]
    if turns and gap[-1].is_cue("of"):
        own, rest = gap[: turns[-1]], gap[turns[-1] :]
        is_named = has_metric(own) or (named_before and (rest[0].is_cue("on") or not own))
        if is_named and (has_metric(rest) or not own):
            return turns[-1]
    # In "US +5% Intl +14%" and "sales of $9m profit of $2m" the last words name the next figure.
    end = len(gap) - (has_metric(gap) and terms_in(gap) == gap[:-1] and gap[-1].is_cue("of"))
    while named_before and end and gap[end - 1].kind == "term":
        end -= 1
    return len(gap) if end and gap[end - 1].is_cue("of", "per", "in") else end


def is_on_revenue(tokens: Sequence[Token]) -> bool:
    """In "made $2bn on sales of $9bn" the first figure is a profit."""
    return [token.value for token in tokens] == ["on", "revenue", "of"]


def _before_next_subject(gap: list[Token], end: int) -> int:
    """In "a $5m charge pushed the tax rate to 24%" the last metric is the next figure's."""
    is_subject = end > 1 and end == len(gap) - 1 and gap[end - 1].value in glossary().metrics
    return end - 1 if is_subject else end


def _before_next_clause(gap: list[Token], verb: int) -> int:
    """Transcripts lose commas: in "sales grew 5% costs fell 1%" the verb has a new subject."""
    start = verb - len(list(takewhile(lambda token: token.kind == "term", reversed(gap[:verb]))))
    if not has_cue(gap[:start][-1:], "in", "of", "on", "per"):
        return start if subject_terms(gap[start:verb]) else verb
    # In "a $5m loss on Brazil pulled EPS down to $2" the last metric is what moved.
    of_a_metric = glossary().metrics | glossary().bases | glossary().light | {"per_share"}
    moved = list(takewhile(lambda token: token.value in of_a_metric, reversed(gap[start:verb])))
    is_moved = has_metric(moved) and len(moved) < verb - start and has_cue(gap[verb + 1 :], "to")
    return verb - len(moved) if is_moved else verb


def _is_period(tokens: Sequence[Token], position: int) -> bool:
    return position < len(tokens) and tokens[position].period is not None


def _kept_in_japanese(gap: list[Token]) -> int:
    if has_cue(gap[1:3], "becomes") and any(token.period for token in gap[:2]):
        return next(n for n, token in enumerate(gap) if token.is_cue("becomes")) + 2
    position = 0
    if gap and gap[0].is_cue("of") and len(gap) > 1 and not gap[1].period:
        position = 1
        while position < len(gap) and gap[position].kind == "term":
            position += 1
    trailing = ("from", "to", "becomes", "inflection", "part", "then_up", "then_down", *DIRECTIONS)
    while position < len(gap) and gap[position].is_cue(*trailing):
        position += 1
    if position < len(gap) - 1 and gap[position].is_cue("yoy", "qoq"):
        position += 1
    return position
