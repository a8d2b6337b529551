"""Each sentence with what its words, its headings and the classifier say about its role."""

import re
from collections.abc import Sequence, Set
from datetime import date
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

from cachetools import cached

from moatcheck.kb.rulebook import cues, starter_rulebook
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.kb.search.subjects import subjects
from moatcheck.pipeline.extract.theses.candidate import AGAINST, BOASTS, CLAIM, ROLES, Candidate
from moatcheck.pipeline.extract.theses.cells import mark_cells
from moatcheck.pipeline.extract.theses.cue_lists import cue_list, data, has_cue
from moatcheck.pipeline.extract.theses.entries import Genre, about_others, about_rivals, genre_of
from moatcheck.pipeline.extract.theses.outline import NUMBERED, body, place
from moatcheck.pipeline.judge.classifier import Classifier
from moatcheck.pipeline.judge.names import mark_names, ordinary_openers
from moatcheck.reading.document import Sentence
from moatcheck.reading.phrases import load_phrases
from moatcheck.reading.sentences import plain
from moatcheck.reading.sentences.reviews import opening_table
from moatcheck.settings import Settings

# Embedding is the slow step, so in a long note only the likeliest sentences get it.
MOST_EMBEDDED, MOST_EMBEDDED_IN_RUNNING = 100, 240
# How many sentences either way count as context.
NEAR, NEARBY, LEAD_UP = 4, 8, 2
# Added in choosing those to embed: to the log-odds of a sentence in the opening table, and to
# those of a doubt, which do not yet count how near it is to an advantage.
TABLED, DOUBTING = 3.0, 5.0
# Lengths in bytes, which run about equal for the same sentence in English and Japanese.
SHORT, BRIEF, LONG = 30, 56, 120

REMEMBERED_SENTENCES = 5_000
# A line of results has a figure in every so many bytes.
FIGURE_BYTES = 28

_FIGURE = re.compile(r"\d[\d,.]*")
_ASKS = re.compile(r"(?:Q|問)[\s.:：]|――")
_WRAP = re.compile(r"(?<=[^\x00-\x7f])[\r\n]\s*")
_DATED = re.compile(r"^[【\[][^】\]]{1,24}[】\]]\s*")


def read_candidates(
    sentences: Sequence[Sentence],
    facts: Set[int],
    own_names: Sequence[str],
    settings: Settings,
    every: bool = False,
) -> list[Candidate]:
    """All but the headings. Unless `every` one is embedded, only the likeliest are."""
    lines = _candidates(sentences, facts, own_names)
    if lines:
        classifier = role_classifier(settings)
        likeliest = _likeliest(lines, genre_of(sentences), classifier)
        embedded = lines if every else likeliest
        read = classifier.probabilities([line.text for line in embedded])
        roles = dict(zip(embedded, read, strict=True))
        for line in lines:
            # A long table may hold more than can be embedded, and its words must then do.
            line.roles = roles.get(line, line.roles if line.is_listed else {})
    _measure_context(lines)
    mark_cells(lines)
    _mark_context(lines)
    return lines


def surely_embedded(
    sentences: Sequence[Sentence], own_names: Sequence[str], settings: Settings
) -> list[str]:
    """Nearly all that `read_candidates` will embed, told before the facts are known."""
    lines = _candidates(sentences, set(), own_names)
    likeliest = lines and _likeliest(lines, genre_of(sentences), role_classifier(settings))
    return [line.text for line in likeliest]


def _candidates(
    sentences: Sequence[Sentence], facts: Set[int], own_names: Sequence[str]
) -> list[Candidate]:
    lines: list[Candidate] = []
    kept = body(sentences)
    openers = ordinary_openers(sentence.text for _, sentence in kept)
    table, foreign = opening_table(sentences), about_others(sentences, own_names)
    days = (s.section_date for s in sentences if s.section_date and s.block != table)
    began = min(days, default=date.min)
    starts = (
        b.kind == "heading" or b.section_date != a.section_date for a, b in pairwise(sentences)
    )
    parts = list(accumulate(starts, initial=0))
    for index, sentence in kept:
        text = " ".join(_WRAP.sub("", plain(sentence.text)).split())
        zone, title = place(sentence.headings)
        opens = not lines or lines[-1].sentence.paragraph != sentence.paragraph
        traits = {
            **_traits_of_words(text, openers),
            f"in_{zone}": zone is not None,
            "fact": index in facts,
            "under_asset": bool(title) and has_cue("marks", "asset", title[-1]),
            "row": sentence.kind == "row",
            "later_review": sentence.later_review,
            "tabled": sentence.block == table,
            "foreign": index in foreign,
            "first_entry": sentence.section_date == began and sentence.block != table,
            "opens": opens,
        }
        # "Buying Roofline. Roofline has a sticky base."
        if lines and "buys" in lines[-1].marks and not opens and not traits["itself"]:
            traits["of_another"] |= mark_names(text, own_names, set()).startswith(cues.NAME_MARK)
        if traits["weakness"]:
            traits["in_risk"] = True
        marks = frozenset(trait for trait, holds in traits.items() if holds)
        lines.append(Candidate(index, sentence, text, zone, title, parts[index], marks))
    rivals = about_rivals([line.text for line in lines], own_names)
    for line in (line for line in lines if line.text in rivals):
        line.marks |= {"in_rivals", "of_another"}
    elsewhere = [line for line in lines if line.zone != "moat"]
    if len(elsewhere) < len(lines):
        for line in elsewhere:
            line.marks |= {"in_another_section"}
    return lines


@lru_cache(REMEMBERED_SENTENCES)
def _traits_of_words(text: str, openers: frozenset[str]) -> dict[str, bool]:
    folded, length = cues.fold(text), len(text.encode())
    return {
        **{name: bool(cues.find(cue_list("marks", name), folded)) for name in data()["marks"]},
        "rival": _names_rival(text, openers),
        "chain": length > BRIEF and _is_chain(folded),
        "on_a_subject": bool(subjects(text)),
        "numbered": any(map(NUMBERED.match, (text, _DATED.sub("", text)))),
        "question": text.endswith(("?", "？")) or _ASKS.match(text) is not None,
        "asked": _ASKS.match(text) is not None,
        "has_figure": _FIGURE.search(text) is not None,
        "numeric": len(_FIGURE.findall(text)) * FIGURE_BYTES > length,
        "short": length < SHORT,
        "brief": length < BRIEF,
        "long": length > LONG,
    }


def _likeliest(lines: Sequence[Candidate], genre: Genre, classifier: Classifier) -> list[Candidate]:
    if genre == "speech":
        boasts = [line for line in lines if line.marks & BOASTS and "denies" not in line.marks]
        return sorted(boasts, key=lambda line: "outdoes" not in line.marks)[:MOST_EMBEDDED]
    for line, roles in zip(lines, classifier.guesses([line.text for line in lines]), strict=True):
        line.roles = roles

    def worth(line: Candidate) -> float:
        if genre == "report":
            return max(map(line.odds, ROLES))
        odds = max(line.odds("mention"), line.odds("doubts") + DOUBTING)
        return odds + TABLED * ("tabled" in line.marks)

    most = MOST_EMBEDDED_IN_RUNNING if genre == "running" else MOST_EMBEDDED
    return sorted(lines, key=worth, reverse=True)[:most]


def _measure_context(lines: Sequence[Candidate]) -> None:
    """Advantages come in runs, one to a paragraph, and a link follows its advantage."""
    for n, line in enumerate(lines):
        own = line.sentence.paragraph
        before, after = lines[max(n - NEAR, 0) : n], lines[n + 1 : n + 1 + NEAR]
        beside = [other for other in (*before, *after) if other.sentence.paragraph == own]
        around = lines[max(n - NEARBY, 0) : n + 1 + NEARBY]
        apart = sorted(o.chance("advantage") for o in around if o.sentence.paragraph != own)
        line.before = [o for o in before[-LEAD_UP:] if o in beside]
        line.before = line.before or [o for o in before[-1:] if "question" in o.marks]
        line.after = [other for other in after[:1] if other in beside]
        line.around = [other for other in (*before, *after) if other.cell == line.cell]
        line.context = {
            "doubt_beside": _best([*line.before, *line.after], "doubt"),
            "verdict_beside": any(o.marks & AGAINST for o in (*line.before, *line.after)),
            "claims_nearby": sum(apart[-3:]) / 3,
            "claim_before": _best(before, "advantage"),
            "stronger_beside": max(_best(beside, "advantage") - line.chance("advantage"), 0),
            "link_after": _best(after[:-1], "link"),
            "distant": _best([other for other in around if other is not line], "advantage") < CLAIM,
            "closes": not after or after[0].sentence.paragraph != own,
        }


def _best(lines: Sequence[Candidate], role: str) -> float:
    return max((line.chance(role) for line in lines), default=0)


def _mark_context(lines: Sequence[Candidate]) -> None:
    """An argument runs from a claim, through its figures, to what it means for growth."""
    for _, group in groupby(lines, lambda line: line.sentence.paragraph):
        paragraph = list(group)
        links = [line.odds("link") > 0 for line in paragraph]
        for n, line in enumerate(paragraph):
            following = paragraph[n + 1 : n + 2]
            claims = not links[n] and "fact" not in line.marks
            traits = {
                "before_fact": claims and any("fact" in after.marks for after in following),
                "before_link": claims and any(links[n + 1 : n + 6]),
                "after_link": n and links[n - 1] and not links[n],
            }
            line.marks |= {trait for trait, holds in traits.items() if holds}


def _names_rival(text: str, openers: Set[str]) -> bool:
    marked = mark_names(text, (), openers)
    signals = starter_rulebook().signals if cues.NAME_MARK in marked else ()
    return any(cues.find(signal.cues, marked) for signal in signals if signal.id == "named_rival")


def _is_chain(folded: str) -> bool:
    """One thing leads to another, and to another. Such a link may never name growth itself."""
    signal = next(signal for signal in starter_rulebook().signals if signal.id == "long_chain")
    return len(list(cues.find_all(signal.hints, folded))) >= signal.at_least


@cached({}, key=shared_embedder)
def role_classifier(settings: Settings) -> Classifier:
    return Classifier(_examples(), settings)


def _examples() -> dict[str, list[str]]:
    rulebook, written = starter_rulebook(), load_phrases(__file__, "roles.yaml")
    roles = {role: list(texts) for role, texts in written.items()}
    roles["advantage"] += [text for texts in rulebook.practice.values() for text in texts]
    for example in rulebook.examples:
        for role, text in (("advantage", example.claim), ("link", example.link)):
            roles[role] += (text.en, text.ja) if text else ()
    return roles
