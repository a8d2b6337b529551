"""Whether a sentence has the form of an answer. Each function gives a factor for its relevance.

The factors only put sentences in order, and 1 is an ordinary sentence.
"""

import re

from moatcheck.research.keywords import is_telling
from moatcheck.research.plan import Section
from moatcheck.research.question import Question
from moatcheck.research.sources.page import Quotable
from moatcheck.research.words import content_words, is_place, stems, word_list

# Past this many different words, a sentence has the right ones more and more by chance.
USUAL_WORDS = 22
# A figure is said of the words this close before it or after it.
WORDS_BEFORE_FIGURE, WORDS_AFTER_FIGURE = 6, 3
# For a question of who or which: with no name, one, two, and a list of them.
BY_NAMES = (0.8, 1, 1.3, 1.5)
LIST_OF_NAMES = len(BY_NAMES) - 1

_FIGURE = re.compile(r"[$¥€]\s?\d|\d(?:,\d{3}|\.\d|\s?(?:%|％|percent|[mbt]r?illion|億|万|人))")
_NUMBER = re.compile(r"[$(]*(?!(?:19|20)\d\d\b)\d[\d,.]*\d\)?%?[,.;]?|\$?\d%?")
_FRAGMENT = re.compile(r"^(?:[a-z•]|\(\d\))|(?:[;:]|; and|; or)$")


def likeness_to_answer(question: Question, section: Section, quotable: Quotable) -> float:
    """It has the kind of thing that was asked for, and opens with what was asked about."""
    is_part_year = word_list("part_year").found_in(f"{quotable.table_head} {quotable.text}")
    misses_year = asks(section, "figure") and question.wants_whole_year and is_part_year
    likeness = _as_row if quotable.table_head else _as_sentence
    return (0.75 if misses_year else 1) * likeness(question, section, quotable)


def directness(question: Question, section: Section, quotable: Quotable) -> float:
    """A plain statement beats a long one, a fragment of a list, and a "we may"."""
    text = quotable.text
    if quotable.table_head:
        return 0.9
    factor: float = min(USUAL_WORDS / max(len(stems(text)), 1), 1) ** 0.5
    if asks(section, "name") and question.count_other_names(text) >= LIST_OF_NAMES:
        factor = 1  # A list of names is the answer, however it is set out.
    elif _FRAGMENT.search(text):
        factor *= 0.6
    is_welcome = question.wants_hypotheticals or section.section_id in ("risks", "limits")
    if not is_welcome and word_list("hypothetical").found_in(text):
        factor *= 0.65
    return factor


def asks(section: Section, kind: str) -> bool:
    """Whether its title asks for a `figure`, a `name` or a `reason`."""
    return word_list(f"asks_{kind}").found_in(section.title)


def _as_row(question: Question, section: Section, row: Quotable) -> float:
    label = _opening_words(question, row.text)
    # A region's row is not the company's, unless the region was asked about.
    if not all(question.keywords_in(word) for word in label if is_telling(word) or is_place(word)):
        return 0.6
    is_whole = question.has_a_part_in(row.text if any(map(is_telling, label)) else row.table_head)
    return 1.6 if asks(section, "figure") and is_whole else 1.2


def _as_sentence(question: Question, section: Section, sentence: Quotable) -> float:
    text, factor = sentence.text, 1.0
    if asks(section, "name"):
        factor = BY_NAMES[min(question.count_other_names(text), LIST_OF_NAMES)]
    elif asks(section, "reason"):
        factor = 1.3 if word_list("gives_reason").found_in(text) else 0.9
    elif asks(section, "figure"):
        factor = 1.3 if _gives_figure(question, text) else 0.9 if _FIGURE.search(text) else 0.75
    first = next(filter(is_telling, _opening_words(question, text)), "")
    return factor * (1.15 if question.keywords_in(first) else 1)


def _opening_words(question: Question, text: str) -> list[str]:
    """Those of a row's first cell, or of a whole sentence, less the subject's name."""
    return content_words(question.without_subjects(text.strip("| ").partition("|")[0]))


def _gives_figure(question: Question, text: str) -> bool:
    """A figure stands right beside the words that were asked about."""
    words = text.split()
    for at, word in enumerate(words):
        if not _NUMBER.fullmatch(word) or (question.wants_count and re.search("[$%]", word)):
            continue
        is_count = question.wants_count and len(word) > 3
        around = words[max(at - WORDS_BEFORE_FIGURE, 0) : at + 1 + WORDS_AFTER_FIGURE]
        is_figure = is_count or _FIGURE.search(" ".join(words[at : at + 2]))
        if is_figure and question.has_a_part_in(" ".join(around)):
            return True
    return False
