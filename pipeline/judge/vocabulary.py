"""The judge's word lists and fixed phrases, which are files beside the code."""

from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language


def say(key: str, language: Language, /, **values: object) -> str:
    phrase: str = load_phrases(__file__, "phrases.yaml")[key][language]
    return phrase.format(**values)


def joined(sentences: list[str], language: Language) -> str:
    return ("" if language == "ja" else " ").join(sentences)
