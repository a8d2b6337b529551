"""Which terms of a Japanese clause name its figure, and which name what it is a part of."""

from itertools import dropwhile, takewhile

from moatcheck.reading.figures.clauses import DIRECTIONS, METRIC_DIRECTIONS, Span
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.tokens import Token, has_cue, has_metric, opens_with, terms_in


def japanese_terms(span: Span) -> tuple[list[Token], list[Token] | None]:
    """What is measured, and what it is divided by, if anything."""
    before, over = _without_the_whole(span)
    terms = terms_in(_without_excluded(before))
    if not terms and over and (part := _part_named_after(span.after)):
        return part, over
    if not terms and has_cue(span.after[:1], *METRIC_DIRECTIONS) and has_cue(span.after[1:2], "of"):
        # 「5%減益の保険」 describes the noun that follows.
        return list(takewhile(lambda token: token.kind == "term", span.after[2:])), over
    if not terms and (described := _noun_described(span)):
        return described, over
    # Where nothing before it names the figure, a phrase after it may: 「950億ドルを配当に」.
    links = ("of", "per", *(() if has_metric(terms) else ("topic",)))
    links += ("in",) if not terms and terms_in(span.after[1:2]) else ()
    opens_phrase = terms_in(span.after[:1]) or has_cue(span.after[:1], *links)
    for position, token in enumerate(span.after if opens_phrase else []):
        if token.is_cue("per") and (per := terms_in(span.after[position:][:2])):
            return terms, per
        if token.kind == "term":
            terms.append(token)
        elif position and not token.is_cue("of", "and"):
            break
    return terms, over


def _part_named_after(after: list[Token]) -> list[Token]:
    """In 「売上の6割を占める海外」 the share describes the noun that follows it."""
    if [token.value for token in after[:3]] != ["in", "share", "inflection"]:
        return []
    return list(takewhile(lambda token: token.kind == "term", after[3:]))


def _noun_described(span: Span) -> list[Token]:
    """In 「前期に35%あったROICは」 the figure is that of the noun after its verb."""
    rest = span.clause.tokens[span.clause.tokens.index(span.figure) + 1 :]
    verb, *after = [*dropwhile(lambda token: token.is_cue("in", *DIRECTIONS), rest), span.figure]
    noun = list(takewhile(lambda token: token.kind == "term", after))
    is_past = verb.is_cue("inflection") and verb.ending == "ed"
    return noun if is_past and has_cue(after[len(noun) :][:1], "topic") else []


def _without_the_whole(span: Span) -> tuple[list[Token], list[Token] | None]:
    """The tokens before the figure, and apart from them those of 「売上の」 or 「1店当たり」."""
    before, unit = _last_phrase(span.before), span.quantity.unit
    marks = [i for i, token in enumerate(before) if token.is_cue("among", "per")]
    for mark in marks[-1:]:
        if before[mark].is_cue("among") and unit == "percent":
            # 「海外が売上高に占める比率」 names the part first.
            topics = [i for i in range(mark) if before[i].is_cue("topic")]
            start = topics[-1] if topics and not terms_in(before[mark:]) else 0
            return before[:start] + before[mark:], terms_in(before[start:mark])
        if _is_fraction_bar(before, mark):
            return before[:mark], terms_in(before[mark:]) or None
        if before[mark].is_cue("per"):
            start = _phrase_start(before, mark, joined=False)
            return before[:start] + before[mark:], terms_in(before[start:mark])
    may_be_a_share = unit in ("percent", "multiple") and not span.quantity.signed
    if has_cue(before[-1:], "of", "pronoun") and may_be_a_share:
        start = _phrase_start(before, len(before) - 1, joined=True)
        whole = terms_in(before[start:])
        is_fraction = (
            span.clause.has("share")
            or opens_with(span.after[:1], "topic")
            or terms_in(before[:start])
            or (before[-1].is_cue("pronoun") and has_cue(span.after[:1], "in"))
        )
        if (whole or before[-1].is_cue("pronoun")) and (is_fraction or has_metric(whole)):
            return before[:start], whole
    return before, None


def _is_fraction_bar(tokens: list[Token], place: int) -> bool:
    """A slash between two words divides the first by the second, in any language."""
    return place > 0 and tokens[place].end - tokens[place - 1].end == 1


def _without_excluded(before: list[Token]) -> list[Token]:
    """In 「ガソリン・為替除く」 the first noun is left out along with the second."""
    for position, token in enumerate(before):
        if (
            position > 1
            and before[position - 1].is_cue("and")
            and (token.is_cue("excluding") or token.value == "constant_currency")
        ):
            return [*before[: position - 2], *before[position:]]
    return before


def _last_phrase(before: list[Token]) -> list[Token]:
    """Without a relative clause, as in 「会社が重視する営業利益は」, if a metric follows it."""
    ends = [i for i, token in enumerate(before) if token.is_cue("inflection")]
    kept = glossary().bases | {"oper"}
    for end in reversed(ends):
        if has_metric(terms_in(before[end:])) and any(t.is_cue("topic") for t in before[end:]):
            named = [t for t in before[:end] if t.value in kept or t.period or t.is_name]
            return (
                named + before[end:]
                if not named or terms_in(before[:end]) == terms_in(named)
                else before
            )
    return before


def _phrase_start(tokens: list[Token], end: int, joined: bool) -> int:
    start = end
    while start and (
        tokens[start - 1].kind == "term" or (joined and tokens[start - 1].is_cue("of", "self"))
    ):
        start -= 1
    return start
