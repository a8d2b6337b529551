"""Where a sentence names another company."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from moatcheck.kb.rulebook.cues import NAME_MARK, fold, narrow
from moatcheck.pipeline.judge.vocabulary import read_data

_WORD = r"(?:[a-z]?[A-Z][A-Za-zÀ-ÿ0-9&+]*(?:[-.][A-Z][A-Za-z]*)*|\d[A-Z](?![A-Za-z\d]))"
_NAME = re.compile(
    rf"(?<![A-Za-z0-9]){_WORD}(?:(?:'s)? (?:& )?{_WORD})*(?:'s(?![ -~]))?|[ァ-ヺ][ァ-ヺー・&]{{2,}}"
)
_PERIOD = re.compile(r"(?:fy|cy|[qh])\d.*|\d[qh]|usd\d.*")


@cache
def _common() -> tuple[frozenset[str], tuple[str, ...]]:
    lists = read_data(Path(__file__).with_name("not_names.yaml"))
    return frozenset(fold(lists["words"]).split()), tuple(lists["endings"].split())


def mark_names(sentence: str, own_names: Iterable[str]) -> str:
    """The folded sentence, with other companies' names struck out by NAME_MARK."""
    words, endings = _common()
    own = {word for name in own_names for word in re.findall(r"[^\W_]+", fold(name))[:2]}
    marked = list(fold(sentence))
    for match in _NAME.finditer(narrow(sentence)):
        start = match.start()
        parts = fold(match.group()).split(" ")
        if all(part in words or _PERIOD.fullmatch(part) for part in parts):
            continue
        if parts[-1].endswith(endings):
            continue
        if start == 0 and parts[0] in words:  # As in "Unlike Harlow".
            start += len(parts.pop(0)) + 1
        if re.split(r"['・-]", parts[0])[0] not in own:
            marked[start : match.end()] = NAME_MARK * (match.end() - start)
    return "".join(marked)
