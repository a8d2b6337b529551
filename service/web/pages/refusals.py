"""A refusal in the page's language and terms.

The rest of moatcheck words its messages in English for the command line, and a failed job keeps
only that text. So `wording/refusals.toml` is keyed by how each one opens.
"""

import re
from functools import cache

from moatcheck.pipeline.wording import Phrasebook
from moatcheck.reading.phrases import load_phrases
from moatcheck.service.options import with_field_names

_BLANK = re.compile(r"\{(\w+)\}")
_FORM_FIELD = re.compile(r"`(ticker|filings|language|as_of)`")
# Far beyond any message of ours. It bounds the time that the patterns can take.
_LONGEST = 6_000


def refusal(message: str, words: Phrasebook) -> str:
    """One that has no translation is still given, since it alone names the cause."""
    said = for_a_form(str(message), words)
    is_foreign = words.language == "ja" and not said.endswith("。")
    return words("error.untranslated", message=said) if is_foreign else said


def for_a_form(message: str, words: Phrasebook) -> str:
    """Messages name the command line's options or the API's fields. Here they have labels."""
    message = with_field_names(message)
    for pattern, phrases in _known():
        if (found := pattern.match(message, 0, _LONGEST)) and words.language in phrases:
            blanks = {
                name: for_a_form(text, words) if name.startswith("cause") else text
                for name, text in found.groupdict().items()
            }
            return phrases[words.language].format(**blanks)
    return _FORM_FIELD.sub(lambda field: f"“{words(f'upload.{field[1]}')}”", message)


def catalogue() -> dict[str, dict[str, str]]:
    return load_phrases(__file__, "wording/refusals.toml")


@cache
def _known() -> list[tuple[re.Pattern[str], dict[str, str]]]:
    def pattern(opening: str) -> re.Pattern[str]:
        first, *parts = _BLANK.split(opening)
        rest = (
            f"(?P<{name}>.+?){re.escape(text) or '$'}"
            for name, text in zip(parts[::2], parts[1::2], strict=True)
        )
        return re.compile(re.escape(first) + "".join(rest), re.DOTALL)

    return [(pattern(opening), phrases) for opening, phrases in catalogue().items()]
