"""Facts without a figure: "margin has risen for three years", "EMEA grew fastest"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, takewhile

from moatcheck.reading.figures.clauses import DIRECTIONS, METRIC_DIRECTIONS, Clause, split_clauses
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.own_words.measure import direction_of
from moatcheck.reading.figures.period_patterns import COUNTS
from moatcheck.reading.figures.quantities import Quantity
from moatcheck.reading.figures.reader import FigureReader, is_japanese
from moatcheck.reading.figures.tokens import Token, has_cue, has_metric

_RANK = re.compile(
    r"(?P<fastest>fastest(?:[ -]growing)?|(?:最も|一番)(?:高い)?(?:伸び|成長)"
    r"|(?:伸び率?|成長率?)[がは](?:最も高|最大|最高))"
    r"|(?P<slowest>slowest(?:[ -]growing)?)"
    r"|(?P<largest>(?:largest|biggest) (?:reportable |operating )?(?:segment|region|division"
    r"|business|category|product)|最大の(?:セグメント|部門|地域|事業))"
    r"|(?P<smallest>smallest (?:reportable |operating )?(?:segment|region|division|business"
    r"|category)|最小の(?:セグメント|部門|地域|事業))",
    re.IGNORECASE,
)
_UNSURE = ("forecast", "modal", "valuation", "consensus", "negation", "part", "excluding", "rival")
_PAST = re.compile(
    r"(?:ed|en|rose|grew|fell|shrank|shrunk|sank|slid|grown|up|down|flat)$", re.IGNORECASE
)
_MOVE_NAMED = re.compile(
    r"\b(?:saw|seen|had|posted|reported|recorded|showed|experienced|faced|suffered) "
    r"(?:an? )?(?:[a-z-]+ ){0,3}"
    r"(?:increase|decrease|decline|drop|fall|rise|reduction|growth|higher|lower)$"
)
_RACE = re.compile(r" (?:\w+ )?(?:faster|slower|more|less|further)\b")
_IN_A_NAME = ("and", "self", "pronoun", "in", "of", "from", "cash_only", "inflow")
_JAPANESE_PAST = re.compile(
    r"(?:した|しました|しており|している|しています|った|ました|えた|びた|んだ)?[。 ]*$"
    r"|(?:[とに]な|だ|であ|で)?(?:した|った|えた|びた|ました)"
)
_STREAK = re.compile(
    r"(?<!\d)(?P<count>\d{1,2}|two|three|four|five)[ -]?(?:(?:straight|consecutive"
    r"|successive) )?(?:years?|quarters?|(?:年|期|四半期)(?=間?連続|続))",
    re.I,
)


def statements(tokens: Sequence[Token], text: str, reader: FigureReader) -> Iterator[Figure]:
    """Each is read as a figure with no value, so that it gets its period and subject alike."""
    if text.rstrip().endswith(("?", "？")):
        return
    japanese, folded = is_japanese(text), fold(text)
    unsure = next((token.start for token in tokens if token.is_cue(*_UNSURE)), None)
    for clause in split_clauses(tokens, japanese):
        # An English "may" or "not" governs what follows it, and a Japanese one what came before.
        if unsure is not None and (japanese or unsure < clause.tokens[-1].end):
            return
        start, end = clause.tokens[0].start, clause.tokens[-1].end
        if clause.opener in ("reason", "open") or any(map(_is_amount, clause.quantities)):
            continue
        if rank := _RANK.search(folded, max(0, start - 12), end + 12):
            subject = [
                t
                for t in clause.tokens
                if not rank.start() <= t.start < rank.end() and not t.is_cue(*DIRECTIONS)
            ]
            figure = _as_figure(subject, text, reader)
            if figure and figure.mention.terms:
                figure.mention.measure = "rank"
                figure.mention.direction = "up" if rank["fastest"] or rank["largest"] else "down"
                figure.mention.quarters_back = 4 if rank["fastest"] or rank["slowest"] else None
                yield figure
        elif not any(_is_amount(token) for token in tokens if token.quantity):
            for said in [clause] if japanese else _as_verbs(clause, folded):
                yield from _direction(said, folded, text, reader, japanese)


def _is_amount(token: Token) -> bool:
    quantity = token.quantity
    return bool(
        quantity
        and quantity.unit != "years"
        and not (quantity.in_words and quantity.unit == "count")
    )


def _as_verbs(clause: Clause, folded: str) -> Iterator[Clause]:
    """ "Saw a fall in sales and profit" says that sales fell, and that profit did."""
    moves = [token for token in clause.tokens if token.is_cue(*DIRECTIONS, "growth")]
    told = len(moves) == 1 and _MOVE_NAMED.search(folded, max(0, moves[0].start - 60), moves[0].end)
    if not told:
        yield clause
        return
    place = clause.tokens.index(moves[0])
    before = [t for t in clause.tokens[:place] if t.kind != "term" or t.start < told.start()]
    between = [t for t in clause.tokens[:place] if t not in before]
    after = clause.tokens[place + 1 :]
    objects = list(takewhile(lambda t: t.kind == "term" or t.is_cue(*_IN_A_NAME), after))
    rest = list(takewhile(lambda t: t.kind != "term", after[len(objects) :]))
    runs = (list(run) for is_and, run in groupby(objects, lambda t: t.is_cue("and")) if not is_and)
    value = "up" if moves[0].is_cue("growth") else moves[0].value
    for subject in [[*between, *objects]] if between else runs:
        end = max(token.end for token in subject)
        move = replace(moves[0], start=end, end=end, value=value, ending="ed")
        yield replace(clause, tokens=[*before, *subject, move, *rest])


def _direction(
    clause: Clause, folded: str, text: str, reader: FigureReader, japanese: bool
) -> Iterator[Figure]:
    moves = [token for token in clause.tokens if token.is_cue(*DIRECTIONS)]
    if len(moves) != 1:
        return
    (move,) = moves
    subject = [token for token in clause.terms if token.start < move.start]
    names_metric = has_metric(subject) or move.is_cue(*METRIC_DIRECTIONS)
    happened = (
        _JAPANESE_PAST.match(folded, move.end)
        if japanese
        else move.ending == "ed" or _PAST.search(folded[move.start : move.end])
    )
    # Neither "growth fell" nor "grew faster than costs" is a claim of the line's own direction.
    is_of_a_rate = has_cue(clause.tokens[: clause.tokens.index(move)], "growth")
    is_a_race = _RACE.match(folded, move.end)
    if not (names_metric and happened) or is_of_a_rate or is_a_race:
        return
    streak = _STREAK.search(folded, clause.tokens[0].start, clause.tokens[-1].end + 12)
    kept = [
        token
        for token in clause.tokens
        if not token.quantity
        and token.value != "consecut"
        and not (token.period and token.period.years_back)
        if token.kind != "term" or token.start < move.start or japanese
    ]
    figure = _as_figure(kept, text, reader)
    if figure:
        figure.mention.measure = "direction"
        figure.mention.direction = direction_of(move)
        if streak:
            figure.streak = COUNTS.get(streak["count"].lower()) or int(streak["count"])
        if streak and re.search("quarter|四半期", streak[0], re.I):
            figure.periods = [reader.timeline.quarter]
        elif streak and not figure.period_stated:
            figure.periods = [reader.timeline.year]
        yield figure


def _as_figure(tokens: list[Token], text: str, reader: FigureReader) -> Figure | None:
    end = tokens[-1].end if tokens else 0
    blank = Token(
        "quantity", end, end, quantity=Quantity(end, end, Decimal(0), Decimal(1), "percent")
    )
    return next(iter(reader.read_aside([*tokens, blank], text)), None)
