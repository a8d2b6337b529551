"""Turn labels and claims into terms, as one company uses its words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from moatcheck.kb.figures.abbreviations import by_initials, defined_abbreviations
from moatcheck.kb.figures.lines import CHANGE, NOTHING, PERCENT, Terms
from moatcheck.kb.figures.own_names import global_segments, name_words, own_names
from moatcheck.kb.figures.segments import find_segments
from moatcheck.kb.figures.sounds import closest_by_sound, closest_by_spelling
from moatcheck.kb.filings.model import Filing
from moatcheck.reading.figures.clauses import DIRECTIONS
from moatcheck.reading.figures.definitions import find_definitions
from moatcheck.reading.figures.glossary import glossary, stem
from moatcheck.reading.figures.tokenizer import label_tokens
from moatcheck.reading.figures.tokens import Names, Token

# In passages. A name that the filings use so often is the company's own, or a product's.
HOUSEHOLD_NAME = 15
_CAMEL = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_ALTERNATIVES = re.compile(
    r"/? ?\((?:loss(?:es)?|used? (?:in|for|by)|benefit|expenses?|deficit|income|earnings|gains?"
    r"|decreases?"
    r"|increases?|provided by|credit|profit)\) ?/?|,? net of .*| attributable to (?!non).*",
    re.IGNORECASE,
)
_OF_OTHERS = re.compile(r"ompet[ie]|peer group|laintiff|efendant")
_OWNED = re.compile(
    r"(?:\b[Oo]ur|\bacquisition of) ([A-Z][A-Za-z0-9]+)"
    r"|([A-Z][A-Za-z0-9]+) (?:trademark|acquisition)"
)
_CAPITALISED = re.compile(r"(?<=[a-z,;:•] )[A-Z][A-Za-z0-9]+")
_TITLED = re.compile(r"\A\W*([ァ-ヺー]{3,})[^\n。%]{0,40}\n")
_BRACKETS = re.compile(r"\(([^()]*)\)")


class Vocabulary:
    def __init__(self, ticker: str, filings: Sequence[Filing]) -> None:
        self._filings = filings
        self._read: dict[str, tuple[Terms, Terms]] = {}
        self._members: dict[str, Terms] = {}
        self._text = "\n".join(passage.text for filing in filings for passage in filing.passages)
        self._words = Counter(re.findall(r"[A-Za-z][A-Za-z0-9]+", self._text))
        self._company_words = name_words(filings)
        self._expanded: dict[str, Terms] = {}
        joined = global_segments(filings)
        self.short_forms = {stem(first + second): stem(second) for first, second in joined}
        self.names = replace(
            own_names(ticker, filings, self._words, joined),
            is_stranger=self._is_stranger,
            is_competitor=self._is_competitor,
            is_familiar=self.is_familiar,
            segment_in=self._segment_in,
        )
        self._abbreviations: dict[str, Terms] = {}
        # A long form is read while that is still empty, and so is never itself expanded.
        self._abbreviations = self._read_abbreviations()

    def label(self, text: str) -> tuple[Terms, Terms]:
        """A label's terms, and those in its brackets."""
        if text not in self._read:
            plain = _ALTERNATIVES.sub(" ", text)
            main, aside = (
                self._terms(_BRACKETS.sub(" ", plain)),
                self._terms(" , ".join(_BRACKETS.findall(plain))),
            )
            # "(non-GAAP)" and "(per share)" change what the row is.
            telling = aside & (glossary().bases | {"per_share", PERCENT})
            self._read[text] = (main | telling or aside, aside)
        return self._read[text]

    def terms(self, text: str) -> Terms:
        return self.label(text)[0]

    def member(self, name: str) -> Terms:
        """From an XBRL name such as `acme:NorthAmericaSegmentMember`."""
        if name not in self._members:
            self._members[name] = self._member(name.rpartition(":")[2].removesuffix("Member"))
        return self._members[name]

    def _member(self, local: str) -> Terms:
        if printed := self._printed.get(_squeezed(local).removesuffix("segment")):
            terms = self.terms(printed)
        else:
            parted = " ".join(_CAMEL.findall(local))
            joined = re.sub(r"\b([A-Za-z]+) (?=[A-Z][a-z])", self._rejoin, parted)
            terms = self.terms(joined.replace(" And ", " and "))
        # A product called "Advanced" reads as a verb, and would be left with no name at all.
        return frozenset({stem(local)}) if terms == {CHANGE} else terms - {CHANGE, PERCENT}

    def written(self, term: str) -> str:
        """As the filings most often write it."""
        return self._spellings.get(term, term.replace("_", " ").title())

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {stem(word): word for word, _ in reversed(self._words.most_common())}

    def completions(self, terms: Terms) -> Terms:
        """The rest of a segment's name, where a claim gives only its first word."""
        named = NOTHING.union(*(segment for segment in self.segments if segment <= terms))
        starting = (self._by_first_word.get(term, set()) for term in terms - named)
        return NOTHING.union(*(min(found, key=len) for found in starting if len(found) == 1))

    @cached_property
    def _by_first_word(self) -> dict[str, set[Terms]]:
        found: dict[str, set[Terms]] = {}
        light = glossary().light
        for text in self._printed.values():
            if (terms := self.terms(text) - light) in self.segments and len(terms) > 1:
                first = next(
                    (t.value for t in label_tokens(text, self.names) if t.value in terms), ""
                )
                found.setdefault(first, set()).add(terms)
        return found

    @cached_property
    def _labels(self) -> list[str]:
        """Each row's label and each header, once, in the order of the filings."""
        figures = (figure for filing in self._filings for figure in filing.figures)
        return list(dict.fromkeys(t for f in figures for t in (f.label, *f.groups, *f.columns)))

    @cached_property
    def _printed(self) -> dict[str, str]:
        """The short labels, by their letters alone. Of equals, the first is kept."""
        return {_squeezed(text): text for text in reversed(self._labels) if len(text) < 60}

    def expand(self, terms: Iterable[str]) -> Terms:
        """Abbreviations in full, and katakana or a misspelt name as the filing's word."""
        return NOTHING.union(*map(self._expand, terms))

    def _expand(self, term: str) -> Terms:
        if term not in self._expanded:
            if "ァ" <= term[0] <= "ー":
                found = self._sounded(term)
            elif term in glossary().otherwise and not self._is_printed(term):
                found = glossary().otherwise[term]
            else:
                guess = self._abbreviations.get(term) or self._run_together.get(term)
                guess = guess or self._guessed(term) or self._respelt(term)
                found = guess or frozenset({term})
            self._expanded[term] = found
        return self._expanded[term]

    @cached_property
    def _run_together(self) -> dict[str, Terms]:
        """Segments of two words, by the one word that a transcript makes of them."""
        pairs = {stem(key): text for key, text in self._printed.items() if text.count(" ") == 1}
        named = (
            (word, self.terms(text)) for word, text in pairs.items() if word not in self._stems
        )
        return {word: terms for word, terms in named if terms in self.segments}

    def is_guessed(self, term: str) -> bool:
        """Whether only its initials say what it stands for."""
        return len(term) < 4 and term not in self._abbreviations and bool(self._guessed(term))

    def _respelt(self, term: str) -> Terms | None:
        """Transcripts mishear names, and typists slip."""
        is_unknown = not (term in self._stems or term in glossary().known)
        if not (is_unknown and len(term) > 4 and term.isascii() and term.isalpha()):
            return None
        name = closest_by_spelling(term, self._segment_names)
        return frozenset({name}) if name else None

    @cached_property
    def _stems(self) -> Terms:
        return frozenset(map(stem, self._words))

    @cached_property
    def _segment_names(self) -> tuple[str, ...]:
        return tuple(sorted(self.segment_terms - self._common - glossary().known))

    def scope_in(self, terms: Terms) -> Terms:
        """Those of the terms that name a segment, a product or a place."""
        whole = (s for term in terms for s in self._segments_by_term.get(term, ()) if s <= terms)
        return (terms & self.segment_terms).union(*whole) - {"other"}

    @cached_property
    def _segments_by_term(self) -> dict[str, list[Terms]]:
        found: dict[str, list[Terms]] = {}
        for segment in self.segments:
            found.setdefault(min(segment), []).append(segment)
        return found

    def _segment_in(self, tokens: Sequence[Token]) -> list[Token]:
        terms = self.expand(token.value for token in tokens)
        # 「防衛」 alone stands for Defense, Space & Security.
        scope = self.scope_in(terms | (self.completions(terms) if len(terms) == 1 else NOTHING))
        return [token for token in tokens if self._expand(token.value) & scope]

    @cached_property
    def segments(self) -> frozenset[Terms]:
        return find_segments(self._filings, self.terms, self.member)

    @cached_property
    def segment_terms(self) -> Terms:
        """Terms that tell one segment from another wherever they stand."""
        whole = {term for terms in self.segments if len(terms) == 1 for term in terms}
        proper = {term for terms in self.segments for term in terms if term not in self._common}
        return frozenset(whole | proper) - {"other"}

    def is_common(self, term: str) -> bool:
        """Whether the filings use it as an ordinary word, in lower case."""
        return term in self._common

    def names_in(self, report: str) -> Names:
        """With the report's own abbreviations, and without the words that it also uses plainly."""
        defined = {
            short: long
            for short, long in find_definitions(report).items()
            if (term := stem(short)) not in self.names.own
            and self.expand([term]) == {term}
            and term not in self._labelled
        }
        plain = frozenset(map(stem, set(re.findall(r"(?<![\w./])[a-z]{3,}\b", report))))
        # The katakana of a note's title is its company, whether or not the sound is matched.
        plain |= set(_TITLED.findall(report))
        return replace(
            self.names,
            defined=defined,
            is_stranger=lambda token: token.value not in plain and self._is_stranger(token),
        )

    def is_familiar(self, term: str) -> bool:
        """Whether the filings use the name often, and mostly not of a competitor or an opponent."""
        return self._familiarity[term] > 1

    @cached_property
    def _familiarity(self) -> Counter[str]:
        found = Counter[str]()
        for passage in (passage for filing in self._filings for passage in filing.passages):
            of_others = (s for s in passage.text.split(". ") if _OF_OTHERS.search(s))
            others = set(_CAPITALISED.findall(" ".join(of_others)))
            others -= {"".join(pair) for pair in others and _OWNED.findall(passage.text)}
            names = set(_CAPITALISED.findall(passage.text))
            found.update({stem(word): -2 if word in others else 1 for word in names})
        return found

    def _is_competitor(self, token: Token) -> bool:
        is_own = token.value in self._labelled or token.value in self._common
        is_own = is_own or token.value in self._headers or token.value in self._abbreviations
        return not is_own and self._familiarity[token.value] < 0

    def _is_printed(self, term: str) -> bool:
        return any(term in self.terms(text) for text in self._printed.values())

    def is_labelled(self, term: str) -> bool:
        """Whether some row or segment is called by it."""
        return term in self._labelled

    @cached_property
    def _common(self) -> Terms:
        return frozenset(
            stem(word)
            for word, count in self._words.items()
            if word.islower() and count * 10 > self._words[word.title()] + self._words[word.upper()]
        )

    @cached_property
    def _labelled(self) -> Terms:
        labels = {text for f in self._filings for g in f.figures for text in (g.label, *g.groups)}
        return NOTHING.union(*(t for text in labels for t in self.label(text)), *self.segments)

    def _terms(self, text: str) -> Terms:
        tokens = label_tokens(text, self.names)
        said = (token.value for token in tokens if token.kind == "term")
        terms = {term for each in said for term in self._abbreviations.get(each, (each,))}
        cues = {token.value for token in tokens if token.kind == "cue"}
        terms |= {CHANGE} if cues & {"growth", "change", "yoy", "qoq", *DIRECTIONS} else set()
        terms |= {PERCENT} if "share" in cues and re.search("%|percent", text, re.I) else set()
        # The slash of "Canada/Other" divides nothing.
        is_per = "per" in text.lower() or not terms.isdisjoint(glossary().metrics)
        terms |= cues & ({"per", "excluding"} if is_per else {"excluding"})
        terms |= {"cumulative_total"} if re.search("cumulative", text, re.I) else set()
        return frozenset(terms)

    def _rejoin(self, match: re.Match[str]) -> str:
        """`IPhone` is one word, where the filing writes it so."""
        following = match.string[match.end() :].split()[0]
        forms = (match[1].lower() + following, match[1] + following)
        return match[1] if any(self._words[form] for form in forms) else match[0]

    @cached_property
    def _headers(self) -> Terms:
        """A segment may head columns, and label no row."""
        tagged = (g for f in self._filings for g in f.figures if g.concept)
        return NOTHING.union(*map(self.terms, {text for g in tagged for text in g.columns}))

    def _is_stranger(self, token: Token) -> bool:
        terms = self.expand([token.value])
        is_english = token.value.isascii() or terms != {token.value}
        return (
            bool(terms)
            and not any(terms & own for own in (self._labelled, self._common, self._headers))
            and (is_english or len(token.value) > 2)
            and self._familiarity[token.value] < HOUSEHOLD_NAME
        )

    def _read_abbreviations(self) -> dict[str, Terms]:
        found: dict[str, Terms] = {}
        for short, long in defined_abbreviations(self._text):
            tokens = label_tokens(short, self.names)
            is_new = len(tokens) == 1 and tokens[0].is_name and tokens[0].value not in found
            if is_new and (terms := self._terms(long) - {CHANGE, PERCENT}):
                found[tokens[0].value] = terms
        return found

    @cached_property
    def _initials(self) -> dict[str, set[str]]:
        return by_initials(self._labels, self._text)

    def _guessed(self, term: str) -> Terms | None:
        """An analyst's own initials for a segment or a row, where the filings never use them."""
        is_short = 1 < len(term) < 7 and term.isalpha() and term not in glossary().known
        if (
            not is_short
            or any(self._words[form] for form in (term, term.upper(), term.title()))
            or term in self._common
        ):
            return None
        labels = sorted(self._initials.get(term, ()))
        found = {self.terms(label) for label in labels}
        if segments := {terms for terms in found if terms - glossary().light in self.segments}:
            return segments.pop() if len(segments) == 1 else None
        if len(found) == 1 and len(term) > 2:
            return found.pop()
        # Of all that two letters may stand for, a writer shortens what is said all the time.
        uses = Counter({self.terms(text): self._text.count(text.lower()) for text in labels})
        (terms, most), (_, next_most), *_ = [*uses.most_common(2), (NOTHING, 0), (NOTHING, 0)]
        return terms if most > max(2 * HOUSEHOLD_NAME, 4 * next_most) else None

    def _sounded(self, katakana: str) -> Terms:
        own = (*self._company_words, "".join(self._company_words))
        if closest_by_sound(katakana, [word.title() for word in own]):
            return NOTHING
        word = closest_by_sound(katakana, self._soundable)
        terms = self.terms(word) if word else NOTHING
        # The glossary has the Japanese for these, so the katakana is a name that sounds alike.
        is_chance = terms <= glossary().signed | {"loss"}
        return frozenset({katakana}) if not word or (terms and is_chance) else terms

    @cached_property
    def _soundable(self) -> tuple[str, ...]:
        """Commonest first, with the two-word names that Japanese writes as one."""
        pairs = Counter(re.findall(r"\b[A-Z][a-z]+[ -][A-Z][a-z]+\b", self._text))
        words = [word for word, _ in self._words.most_common() if len(word) > 3]
        return (*words, *(pair for pair, count in pairs.most_common() if count > 1))


def _squeezed(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower().replace("&", "and"))
