"""Lines that are plainly about something else, however many digits agree."""

from moatcheck.kb.figures.lines import Line, Terms
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question


def is_of_another_subject(attempt: Attempt, question: Question) -> bool:
    own = frozenset((*question.terms, *(question.over or ())))
    near = own.union(question.sentence, question.context, *question.implied)
    # The context lacks the places that the sentence names only later.
    said = own | set(question.sentence) & set(question.context)
    is_small_rate = attempt.typed.is_rate and attempt.typed.digits < 3
    line = attempt.binding.series.lines[0]
    return (
        _is_another_entitys(line, near)
        or _is_another_places(line, said, near)
        or (is_small_rate and _is_a_listed_part(line, near))
    )


def _is_another_entitys(line: Line, near: Terms) -> bool:
    """A filing repeats its statements for the parent company alone, or for its guarantors."""
    return all(name.required & glossary().entities - near for name in line.names)


def _is_another_places(line: Line, said: Terms, near: Terms) -> bool:
    """The sentence is about one place, and the line about one that the text has not named."""
    places = glossary().places
    return bool(said & places) and all(
        name.scope & places and not name.scope & near for name in line.names
    )


def _is_a_listed_part(line: Line, near: Terms) -> bool:
    """In a filing's "volume rose 3%, with 1% in juice" the 1% is named by "juice" alone."""
    words = glossary()
    own = line.names[0].required - {"part"}
    near = near.union(*(words.alike.get(term, ()) for term in near))
    is_carried = line.source == "prose" and len(line.names) > 1
    return is_carried and bool(own - words.light - words.bases) and not own & near
