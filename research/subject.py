"""Who a question is about, and whether a text names them."""

import re
from collections.abc import Sequence
from functools import cached_property

from moatcheck.kb.figures.sounds import closest_by_sound
from moatcheck.research.words import bounded, core_name, exact_list, is_place, names, plain, stems
from moatcheck.schemas.base import Shape

_JOINED = re.compile(r"(?:'s)?(?:,|,? (?:and|or|vs\.?|versus|with|to|against)|と|や|、) ?")
_COMPARES = re.compile(r"\b(?:compar\w+|versus|vs|than|against)\b|比較|比べ", re.IGNORECASE)
_COMMAND = re.compile(r"\w+ (?:the|an?|all|every|how|what|why|whether|if|its|our|my) ")
_KATAKANA = re.compile(r"[\u30a1-\u30fc]{2,}")
_TOPIC_MARKED = re.compile(r"^([\u30a1-\u30fc]{3,})(?:の|について)")


class Subject(Shape):
    """A company, product or person."""

    name: str
    aliases: list[str] = []
    """Other names for it, such as a ticker."""
    official_domains: list[str] = []
    """Its own sites, which count as primary sources."""

    @classmethod
    def company(cls, filed_name: str, tickers: Sequence[str]) -> "Subject":
        name = core_name(filed_name)
        # A ticker such as A or IT is a word far more often than it is a company.
        telling = [t for t in tickers if t != "A" and t.lower() not in exact_list("not_names")]
        return cls(name=name.title() if name.isupper() and len(name) > 4 else name, aliases=telling)

    def named_in(self, text: str) -> bool:
        return self.position_in(text) is not None

    def position_in(self, text: str) -> int | None:
        """Where `plain(text)` first names it: Mind is in neither "remind" nor "never mind"."""
        match = self._pattern.search(plain(text))
        return match.start() if match else None

    def removed_from(self, text: str) -> str:
        return re.sub(f"(?:{self._pattern.pattern})(?:'s)?", " ", plain(text))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        patterns = []
        for name in filter(None, map(core_name, (self.name, *self.aliases))):
            first, _, rest = name.partition(" ")
            if name.isupper() and len(name) <= 5 and name != self.name:
                patterns.append(bounded(name))
            elif rest or not name[0].isupper():
                patterns.append(f"(?i:{_spaced_or_hyphened(name)})")
            else:
                patterns.append(f"(?=[A-Z])(?i:{_spaced_or_hyphened(name)})")
            is_common = first.casefold() in exact_list("common_first_words") or is_place(first)
            if rest and len(first) > 3 and first[0].isupper() and not is_common:
                # "Acme" stands for Acme Pumps, but "Acme Bank" is someone else.
                patterns.append(rf"(?=[A-Z])(?i:{bounded(first)})(?! [A-Z][a-z])")
        return re.compile("|".join(patterns) or "(?!)")


def find_subjects(question: str, known: Sequence[Subject]) -> list[Subject]:
    """The company that a question asks about, and any that it is compared with."""
    text = plain(question)
    found = [(at, name) for at, name in names(text) if not is_place(name)]
    if _COMMAND.match(text):
        found = [(at, name) for at, name in found if at]
    found = found or [(0, name) for name in _TOPIC_MARKED.findall(text)]
    heard = [_by_sound(name, known) for _, name in found if _KATAKANA.fullmatch(name)]
    known = list({c.name: c for c in (*known, *filter(None, heard))}.values())
    companies = [c for c in known if c.named_in(text) or (not found and _in_lower_case(c, text))]
    if companies:
        others = [n for _, n in found if not any(c.named_in(n) for c in companies)]
        rivals = others if _COMPARES.search(text) else []
        return [*companies, *(Subject(name=name) for name in rivals)]
    if not found:
        return []

    def doubt(named: tuple[int, str]) -> int:
        at, name = named
        after = text[at + len(name) :]
        if text[:at].endswith(" in ") and not after.startswith("'"):
            return 2  # Probably a place.
        is_sure = at or " " in name or after.startswith(("'", "の")) or _JOINED.match(after)
        return 0 if is_sure else 1

    at, name = min(found, key=doubt)
    chosen, end = [name], at + len(name)
    for at, name in found:
        if at > end and (_JOINED.fullmatch(text[end:at]) or _COMPARES.search(text)):
            chosen.append(name)
            end = at + len(name)
    # A word that is capitalised only because it opens the question may be in lower case elsewhere.
    opener = text.split(" ")[0]
    return [Subject(name=n, aliases=[n.lower()] if n == opener else []) for n in chosen]


def same_company(written: str, name: str, tickers: Sequence[str]) -> bool:
    """Whether a name as someone wrote it is this company's name or ticker, and no longer one."""
    wanted = core_name(written)
    if wanted.upper().replace(".", "-") in {t.upper().replace(".", "-") for t in tickers}:
        return True
    short, full = (re.findall(r"\w+", n.casefold()) for n in (wanted, core_name(name)))
    if not short or not stems(wanted):
        return False
    # "Acme" is Acme Wholesale, but "Union" alone is not Union Rail.
    rest_is_generic = set(full[len(short) :]) <= exact_list("trade_words")
    return "".join(short) == "".join(full) or (full[: len(short)] == short and rest_is_generic)


def _spaced_or_hyphened(name: str) -> str:
    """EDGAR drops the hyphen from a company's name."""
    return bounded(name.replace("-", " ")).replace(r"\ ", "[ -]")


def _by_sound(katakana: str, known: Sequence[Subject]) -> Subject | None:
    by_name = {company.name: company for company in known if company.name.isascii()}
    if not by_name:
        return None
    # A name that starts with the letter N or M is spoken with a vowel before it.
    spoken = re.sub("^エヌ|^エム", "ン", katakana)
    company = by_name.get(closest_by_sound(spoken, list(by_name)) or "")
    return company and company.model_copy(update={"aliases": [*company.aliases, katakana]})


def _in_lower_case(company: Subject, text: str) -> bool:
    return re.search(bounded(core_name(company.name)), text, re.IGNORECASE) is not None
