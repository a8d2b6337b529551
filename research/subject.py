"""Names in a text, and whom a question is about."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from moatcheck.kb.figures.sounds import closest_by_sound
from moatcheck.kb.search.bilingual import in_english, is_translated
from moatcheck.research.words import KANJI, KATAKANA, LATIN, bounded, exact_list, plain, stems
from moatcheck.schemas.base import Shape

_JOINED = re.compile(r"(?:'s)?(?:,|,? (?:and|or|vs\.?|versus|with|to|against)|と|や|、) ?")
_COMPARES = re.compile(r"\b(?:compar\w+|versus|vs|than|against)\b|比較|比べ", re.IGNORECASE)
_COMMAND = re.compile(r"\w+ (?:the|an?|all|every|how|what|why|whether|if|its|our|my) ")
_IN_KATAKANA = re.compile(rf"[A-Z]?[{KATAKANA}][{KATAKANA}・]+")
_CAPITALISED = (
    rf"(?:[A-Z\u00c0-\u00de]|[a-z](?=[A-Z])|\d(?=M\b))[{LATIN}\d]*(?:[&.-][A-Z\d][{LATIN}\d]*)*"
)
_NAME = re.compile(
    rf"(?<![{LATIN}\d$.]){_CAPITALISED}(?:(?: | & ){_CAPITALISED})*"
    rf"|(?<=株式会社)[{KATAKANA}{KANJI}]{{2,}}"
    rf"|[{KATAKANA}{KANJI}]{{2,}}?(?:(?=株式会社|(?<![会当同他各本自両])社(?![{KANJI}]))"
    "|工業|電機|電子|製作所|商事|化学|製薬|精機|精工|重工|銀行|自動車(?=[はがのを]))"
    rf"|^[{KATAKANA}・]{{3,}}(?=[のはが]|について)"
)
_PERIOD_OR_LETTER = re.compile(r"(?:FY|CY|[QH])\d+\w*|\w")


class Entity(Shape):
    """A company, product or person."""

    name: str
    aliases: list[str] = []
    """Other names for it, such as a ticker."""
    official_domains: list[str] = []
    """Its own sites, which count as primary sources."""

    @classmethod
    def company(cls, filed_name: str, tickers: Sequence[str]) -> "Entity":
        name = core_name(filed_name)
        # A ticker such as A or IT is a word far more often than it is a company.
        telling = [t for t in tickers if t != "A" and t.lower() not in exact_list("not_names")]
        return cls(name=name.title() if name.isupper() and len(name) > 4 else name, aliases=telling)

    def named_in(self, text: str) -> bool:
        return self.position_in(text) is not None

    def is_same(self, other: "Entity") -> bool:
        """They share a name or a ticker, or one is the other less a word such as "Brands"."""
        pairs = ((self.name, other.name), (other.name, self.name))
        return not self._spellings.isdisjoint(other._spellings) or any(
            same_company(short, full, ()) for short, full in pairs
        )

    def position_in(self, text: str) -> int | None:
        """Where `plain(text)` first names it: Mind is in neither "remind" nor "never mind"."""
        match = self._pattern.search(plain(text))
        return match.start() if match else None

    def removed_from(self, text: str, stand_in: str = "") -> str:
        """`stand_in` takes its place where the sentence would not stand without a name."""
        named = f"(?:{self._pattern.pattern})('s?|の|は|が)?"
        return re.sub(named, lambda found: " " if found[1] else f" {stand_in} ", plain(text))

    @cached_property
    def _spellings(self) -> set[str]:
        return {_letters(core_name(name)) for name in (self.name, *self.aliases)}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        patterns = []
        written = filter(None, map(core_name, (self.name, *self.aliases)))
        for name in sorted(written, key=len, reverse=True):
            first, _, rest = name.partition(" ")
            if name.isupper() and len(name) <= 5 and name != self.name:
                patterns.append(bounded(name))
            elif rest or not name[0].isupper():
                patterns.append(f"(?i:{_spaced_or_hyphened(name)})")
            else:
                patterns.append(f"(?=[A-Z])(?i:{_spaced_or_hyphened(name)})")
            if rest and len(first) > 3 and first[0].isupper() and not _is_common_first_word(first):
                # "Acme" stands for Acme Pumps, but "Acme Bank" is someone else.
                patterns.append(rf"(?=[A-Z])(?i:{bounded(first)})(?! [A-Z][a-z])")
        return re.compile("|".join(patterns) or "(?!)")


def find_subjects(question: str, known: Sequence[Entity]) -> list[Entity]:
    """The company that a question asks about, and any that it is compared with."""
    text = plain(question)
    written = [(at, name) for at, name in names(text) if not is_place(name)]
    if _COMMAND.match(text):
        written = [(at, name) for at, name in written if at]
    spelt = [*written, *((found.start(), found[0]) for found in _IN_KATAKANA.finditer(text))]
    found = {
        at: (name, company)
        for at, name in spelt
        for company in [_company_called(name, known)]
        if company or (at, name) in written
    }
    # A name in lower case counts only where there is no other.
    named = [company for company in known if company.named_in(text if written else text.title())]
    if named and not any(company for _, company in found.values()):
        return named[: None if _COMPARES.search(text) else 1]
    if not found:
        return []

    def doubt(at: int) -> int:
        name, company = found[at]
        after = text[at + len(name) :]
        if company:
            return -1
        if text[:at].endswith(" in ") and not after.startswith("'"):
            return 2  # Probably a place.
        is_sure = at or " " in name or after.startswith(("'", "の")) or _JOINED.match(after)
        return 0 if is_sure else 1

    chosen = [min(sorted(found), key=doubt)]
    for at in sorted(found.keys() - chosen):
        between = text[chosen[-1] + len(found[chosen[-1]][0]) : at]
        if _JOINED.fullmatch(between) or _COMPARES.search(text):
            chosen.append(at)
    # A word that is capitalised only because it opens the question may be in lower case elsewhere.
    opener = text.split(" ")[0]
    subjects = [
        company or Entity(name=name, aliases=[name.lower()] if name == opener else [])
        for name, company in map(found.__getitem__, sorted(chosen))
    ]
    return list({subject.name: subject for subject in subjects}.values())


def _company_called(written: str, known: Sequence[Entity]) -> Entity | None:
    """With the question's name for it as one more alias."""
    short = {
        form: company
        for company in reversed(known)
        for form in (*company.aliases, *_short_forms(company.name))
    }
    spellings = {_letters(core_name(written)), _letters(" ".join(in_english(written)))}
    form = next((form for form in short if _letters(form) in spellings), None)
    if form is None and _IN_KATAKANA.fullmatch(written):
        # A name that starts with the letter N or M is spoken with a vowel before it.
        spoken = re.sub("^エヌ|^エム", "ン", re.sub("^[A-Z]", "", written))
        # Its last letter may be silent, or an s that was taken for a possessive.
        heard = {
            re.sub("^[A-Z]-", "", said): form
            for form in filter(str.isascii, short)
            for said in (form, f"{form}s", form[:-1])
        }
        like = (closest_by_sound(part, list(heard)) for part in (spoken, spoken.partition("・")[0]))
        form = next((heard[said] for said in like if said), None)
    if form is None:
        return None
    company = short[form]
    aliases = list(dict.fromkeys([*company.aliases, written]))
    return company if written == company.name else Entity(name=company.name, aliases=aliases)


def _short_forms(name: str) -> list[str]:
    """AcmeFlow Pumps is also AcmeFlow and Acme, and Smith & Sons is S&S."""
    ends = [found.start() for found in re.finditer(r"(?<=[a-z])(?=[A-Z])| (?!&)", name)]
    starts = [name[:end] for end in ends if end > 2 and not _is_common_first_word(name[:end])]
    initials = "".join(word[0] for word in name.split())
    return [name, *starts, *([initials] if "&" in initials else [])]


def _letters(name: str) -> str:
    return re.sub(r"\W|s$", "", name.casefold())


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


def _is_common_first_word(word: str) -> bool:
    return word.casefold() in exact_list("common_first_words") or is_place(word)


def is_place(name: str) -> bool:
    return name.casefold() in exact_list("places") or f"{name.casefold()}." in exact_list("places")


@lru_cache(20_000)
def names(text: str) -> tuple[tuple[int, str], ...]:
    """Proper names, with where each starts in `plain(text)`. Places are among them.

    A lone word that opens the text is included, though it may be capitalised only for that.
    """
    found = []
    for match in _NAME.finditer(plain(text)):
        words, start = match[0].split(" "), match.start()
        while words and _is_common(words[0]):
            start += len(words.pop(0)) + 1
        while words and _is_common(words[-1]):
            words.pop()
        if words:
            found.append((start, " ".join(words)))
    return tuple(found)


def _is_common(word: str) -> bool:
    folded = word.casefold()
    return (
        not stems(word)
        or folded in exact_list("not_names")
        or (folded in exact_list("filler") and not is_place(word))
        or _PERIOD_OR_LETTER.fullmatch(word) is not None
        or (not word.isascii() and is_translated(word))
    )


def core_name(name: str) -> str:
    """`Acme Holdings, Inc.` is `Acme`."""
    name = re.sub(r"^株式会社|株式会社$|(?<=..)社$|\s*/\w+/?$|\.com\b", "", plain(name))
    words = [word for word in re.split(r"[\s,]+", re.sub("(?i)'s$", "", name)) if word]
    dropped = exact_list("legal_suffixes") | {"&", "and"}
    while len(words) > 1 and words[-1].replace(".", "").casefold() in dropped:
        words.pop()
    return " ".join(words[1:] if len(words) > 1 and words[0].casefold() == "the" else words)
