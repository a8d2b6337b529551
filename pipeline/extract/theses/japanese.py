"""Enough Japanese grammar to take a noun phrase from a sentence."""

import re
from collections.abc import Iterator

from moatcheck.kb.search.subjects import subjects
from moatcheck.pipeline.extract.theses.cue_lists import find_cue, has_cue

# In characters. A shorter phrase is a bare noun, such as 規模.
SHORTEST, DESCRIBED = 6, 9

_NOUN_END = re.compile(
    r"(?:[^\u3041-\u3096\d%％、]|こと|[^ま]み|さ|揃え|ぞろえ|づくり|慣れ|付き?合い)$"
)
_PRAISE = "強み|強さ|優位性?|源泉|堀|障壁|武器|差別化|競争力|本体"
_IS_SAID_TO_BE = re.compile(
    rf"(?:{_PRAISE})(?:は|として)、?(.+?)(?:であ[るり]|にあ[るり]|です|だ$|$)"
)
_TOPIC = re.compile(
    "(?:そのもの|自体|(?<=こと)|(?<![にでとてのら]))(?:こそが?|が(?![るりっられ])|は(?!じめ)|も(?![のと]))"
    "|を(?=、?[^、]*(?:優位性|強み)と)"
)
_REFERS = re.compile("[こそ][れの]")
_OWN = re.compile("^(?:当社|同社)[のは]、?")
_BECAUSE = re.compile(
    "(?:ので|ため|から|おかげで|ことで|により|によって|のは[当同]社(?:だけ|のみ).*)$"
)
# From the form that carries a sentence on, or ends it politely, to the one that can precede こと.
_PLAIN_FORMS = (
    ("て(?:おり|いて|います)$", "ている"),
    ("でき(?:て|ます)?$", "できる"),
    ("(?<=[\u4e00-\u9fff]{2})(?:し|して|します)$", "する"),
    ("せず$", "しない"),
    ("(?<=[かがたなばまらわれけえめき])ず$|なく$", "ない"),
    ("(?<=[高低安強厚速早多深広長しきに])く$", "い"),
    ("(?<=[えけげせべめれ])(?:て|ます)?$", "る"),
    ("(?<=持)ち$", "つ"),
    ("(?<=[あな\u4e00-\u9fffまがわ])り(?:ます)?$", "る"),
    ("(?<=[置築敷])き$", "く"),
    ("(?<=[違払使行担伴補扱])い$", "う"),
    ("(?<=[うくすつぶむるいた])$", ""),
)


def is_noun_phrase(text: str) -> bool:
    return bool(_NOUN_END.search(text)) and not re.search("[^にでと]は、?.", text)


def noun_phrases(text: str) -> Iterator[str]:
    """What the sentence calls a strength, or has for its topic. The likeliest first."""
    text = _OWN.sub("", text)
    praise = find_cue("marks", "named", text)
    phrases = [said[1] for said in _IS_SAID_TO_BE.finditer(text)]
    topics = [text[: topic.start()] for topic in _TOPIC.finditer(text)]
    before = [topic for topic in topics if praise and len(topic) < praise[0]]
    if praise and before and "、" not in text[len(before[-1]) + 2 : praise[0]]:
        phrases.append(before[-1])
    phrases += [topic for topic in topics if has_cue("labels", "head_noun", topic)]
    # A long topic is a noun with its description: "深い穴を掘るエッチングは".
    phrases += [
        t for t in topics[:1] if len(t.split("、")[-1]) >= DESCRIBED and text[len(t)] == "は"
    ]
    if owned := re.match("(.+?)(?:により|によって|を(?:持|有し|備え|握))", text):
        phrases += [owned[1]] if has_cue("labels", "head_noun", owned[1]) else []
    for phrase in phrases:
        # Its description comes before a noun, so a long phrase loses its first clauses.
        clauses = phrase.split("、")
        for start in range(len(clauses)):
            rest = _OWN.sub("", "、".join(clauses[start:])).strip()
            if len(rest) >= SHORTEST and is_noun_phrase(rest) and not _REFERS.match(rest):
                yield rest


def clause_names(text: str) -> Iterator[str]:
    """Its clauses as nouns, those that name a kind of advantage first."""
    clauses = [_OWN.sub("", clause.strip()) for clause in re.split("[、；：:]", text)]
    for clause in sorted(clauses, key=lambda clause: not subjects(clause)):
        name = _as_noun(_BECAUSE.sub("", clause))
        if len(name) >= SHORTEST + len("こと") and not _REFERS.match(name):
            yield name


def _as_noun(clause: str) -> str:
    bare = re.sub("(?:で|です|であ[りる]|だ)$", "", clause)
    if _NOUN_END.search(bare) and not bare.endswith("み"):
        return bare if is_noun_phrase(bare) or bare.endswith("こと") else f"{bare}であること"
    for ending, plain in _PLAIN_FORMS:
        if found := re.search(ending, clause):
            return f"{clause[: found.start()]}{plain}こと"
    return ""
