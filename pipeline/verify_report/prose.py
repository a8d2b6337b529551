"""The writer's own sentences: what is left of the text once every quotation is taken out."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq

from moatcheck.pipeline.verify_report.page import ShownText, shows
from moatcheck.pipeline.wording import Phrasebook
from moatcheck.reading.markdown import untagged
from moatcheck.reading.sentences.boundaries import sentence_spans

# Shorter strings are ids and codes, and would cut holes in ordinary words.
SHORTEST_QUOTATION = 5
# A long quotation may have been cut short, so it is recognised by its start.
RECOGNISED_BY = 40

_UNPRINTED = re.compile(r"\*\*|(?!\s)[\x00-\x1f\x7f-\x9f\ufffd]")
_SPACE_IN_JAPANESE = re.compile(r"(?<=[\u3000-\u9fff]) (?=[\u3000-\u9fff])")
_IN_QUOTES = re.compile(r"“([^”]+)”|「([^」]+)」|\"([^\"]+)\"")


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


def own_sentences(lines: Iterable[ShownText], quotations: Iterable[str]) -> list[str]:
    return sentences_without("\n".join(line.text for line in lines if not line.quoted), quotations)


def sentences_without(text: str, quotations: Iterable[str]) -> list[str]:
    known = sorted({_plain(quotation) for quotation in quotations}, key=lambda q: (-len(q), q))
    text = "\n".join(map(_plain, text.split("\n")))
    for quotation in known:
        # A label is given a capital.
        for form in (quotation, quotation[:1].upper() + quotation[1:]):
            start = form[:RECOGNISED_BY]
            while len(start) >= SHORTEST_QUOTATION and (at := text.find(start)) >= 0:
                length = sum(takewhile(bool, map(eq, text[at:], form)))
                text = f"{text[:at]}\n{text[at + length :]}"
    source = "\n".join(known)
    text = _IN_QUOTES.sub(lambda found: "" if shows(source, found[0][1:-1]) else found[0], text)
    # A denial does not reach past a semicolon.
    parts = re.split(r"(?<=;) |\n", text)
    return [part[start:end] for part in parts for start, end in sentence_spans(part)]


def _plain(text: str) -> str:
    return _SPACE_IN_JAPANESE.sub("", " ".join(_UNPRINTED.sub("", untagged(text)).split()))


def asserted(sentence: str, kind: str, say: Phrasebook) -> str | None:
    """The first words of this kind, such as `praise`, that are not denied or made conditional."""
    for found in any_of(kind, say).finditer(sentence):
        # English hedges before the words, and Japanese after them.
        around = sentence[found.end() :] if say.language == "ja" else sentence[: found.start()]
        if not any_of("hedges", say).search(around):
            return found[0]
    return None


def any_of(kind: str, say: Phrasebook) -> re.Pattern[str]:
    edge = "" if say.language == "ja" else r"\b"
    return re.compile(f"{edge}(?:{'|'.join(say.words(kind))}){edge}", re.IGNORECASE)
