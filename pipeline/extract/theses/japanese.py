"""Enough Japanese grammar to take a noun phrase from a sentence."""

import re
from collections.abc import Iterator

from moatcheck.pipeline.extract.theses.cue_lists import find_cue, has_cue

# In characters. A shorter phrase is a bare noun, such as 規模.
SHORTEST, DESCRIBED = 6, 9

_NOUN_END = re.compile(
    r"(?:[^\u3041-\u3096\d%％、]|こと|[^ま]み|さ|揃え|ぞろえ|づくり|慣れ|ひとつ|目利き|探し|付き?合い)$"
)
_PRAISE = "強み|強さ|優位性?|源泉|堀|障壁|武器|差別化|競争力|本体"
_IS_SAID_TO_BE = re.compile(
    rf"(?:{_PRAISE})(?:は|として)、?(.+?)(?:であ[るり]|にあ[るり]|です|で、|だ$|$)"
)
_TOPIC = re.compile(
    "(?:そのもの|自体|(?<=こと)|(?<![にでとてのら]))(?:こそが?|が(?![るりっられ])|は(?!じめ)|も(?![のと]))"
    "|を(?=、?[^、]*(?:優位性|強み)と)"
)
_DENIED = re.compile("(?:ほぼ|まず|ほとんど)?(?:な[いく]|少な|難し|困難|まれ)")
_REFERS = re.compile("[こそ][れの]")
_OWN = re.compile("^(?:当社|同社)[のは]、?")
_ABLE = re.compile("こと(?:が|も)でき(?:る|て|ます)?$")
# A comma after a noun only parts a list.
_CLAUSES = re.compile("(?<=[\u3041-\u3096])(?<![はがを])、|[；：:]")
_BECAUSE = re.compile(
    "(?:な?ので|ため|から$|(?<=[いるた])から|おかげで|ことで|により|によって|のは).*"
)
# Words in kanji, katakana or Latin letters, with the few kana that can stand inside a noun phrase.
_NOUNS = r"(?:[^\u3041-\u3096、]++(?:[いきしちりみびえけさ]|さ?な)?[のと]?)+?"
_HAS = re.compile(
    rf"(?:^|(?<=[\u3041-\u3096]))(?:(?P<place>{_NOUNS})[にで] ?(?:早くから)?)?(?P<thing>{_NOUNS})"
    r"(?:があ[りる]|を[^を]{0,12}?(?:持[ちつっ]|抱え|押さえ|握[りるっ]|築[きくい]|有[しす]|備え))"
)
_TOPIC_AND_SUBJECT = re.compile(rf"({_NOUNS})は ?({_NOUNS})が")
_SUBJECT = re.compile(rf"(?P<subject>{_NOUNS})[はが] ?(?P<does>[^はが]+)")
# From the form that carries a sentence on, or ends it politely, to the one that describes a noun.
_PLAIN_FORMS = (
    ("て(?:おり|いて|います)$", "ている"),
    ("でき(?:て|ます)?$", "できる"),
    ("(?<=[\u4e00-\u9fff]{2}|.[達有属])(?:し|して|します)$", "する"),
    ("せず$|しません$", "しない"),
    ("ません$", "ない"),
    ("(?<=[かがたなばまらわれけえめきせ])ず$|なく$", "ない"),
    ("(?<=[高低安強厚速早多深広長さしきに])く$", "い"),
    ("(?<=[えけげせべめれ])(?:て|ます)?$", "る"),
    ("(?<=[あなまがわ\u4e00-\u9fff])り(?:ます)?$", "る"),
    ("(?<=[置敷続])き$", "く"),
    ("(?<=持)ち$", "つ"),
    ("(?<=[込組生])(?<!見込)み$", "む"),
    ("(?<=[\u4e00-\u9fffらやか])し$", "す"),
    ("(?<=[違払使行担伴補扱])い$", "う"),
    ("(?<=[うくすつぶむるいた])(?<!ひとつ)$", ""),
)
# In characters. A longer clause gives no short name.
LONGEST_CLAUSE = 60


def is_noun_phrase(text: str) -> bool:
    """A particle needs a verb after it, so 「fairlife が牽引」 is a clause."""
    is_clause = re.search("[^にでら]は、?.|(?:[がはもを]|より)[^うくすつぶむるいたなの]+$", text)
    return bool(_NOUN_END.search(text)) and not is_clause


def noun_phrases(text: str) -> Iterator[str]:
    """What the sentence calls a strength, or has for its topic. The likeliest first."""
    text = _OWN.sub("", _ABLE.sub("", text))
    praise = find_cue("marks", "named", text)
    phrases = [said[1] for said in _IS_SAID_TO_BE.finditer(text)]
    topics = [text[: t.start()] for t in _TOPIC.finditer(text) if not _DENIED.match(text, t.end())]
    before = [topic for topic in topics if praise and len(topic) < praise[0]]
    if praise and before and "、" not in text[len(before[-1]) + 2 : praise[0]]:
        phrases.append(
            next((t for t in before if text[len(t) - 1 :].startswith("とは")), before[-1])
        )
    # "第一の強みは" has been taken off the front of "…資産であり、".
    said = re.findall("^(.+?)(?:であり|で)、", text)
    phrases += [each for each in (*topics, *said) if has_cue("labels", "asset_noun", each)]
    # The means is the advantage: "…輸出モデルにより、".
    means = re.findall("([^、]+?)(?:により|によって|を背景に|を武器に)", text)
    phrases += [each for each in means if has_cue("labels", "asset_noun", each)]
    # A long topic is a noun with its description: "深い穴を掘るエッチングは".
    phrases += [
        t for t in topics[:1] if len(t.split("、")[-1]) >= DESCRIBED and text[len(t)] == "は"
    ]
    for phrase in phrases:
        # Its description comes before a noun, so a long phrase loses its first clauses.
        last = re.split("(?<=[りきしれえけてでが])(?<!まで)、", phrase)[-1]
        clauses = re.split("(?<=[\u3041-\u3096])、", last)
        for start in range(len(clauses)):
            rest = _OWN.sub("", "、".join(clauses[start:])).removesuffix("という強み").strip()
            if len(rest) >= SHORTEST and is_noun_phrase(rest) and not _REFERS.match(rest):
                yield rest


def nouns(text: str) -> list[str]:
    """Its runs of nouns, the longest first."""
    runs = re.findall(rf"({_NOUNS})(?=[はがをもでに、]|$)", text[: LONGEST_CLAUSE * 2])
    return sorted(map(str.strip, runs), key=len, reverse=True)


def clause_names(text: str) -> Iterator[str]:
    """What a clause says that the company has or is, its subject as described, or the ability.

    Failing those, こと makes a noun of the whole clause.
    """
    for whole in _CLAUSES.split(text):
        clause = _BECAUSE.sub("", _OWN.sub("", _ABLE.sub("", whole.strip())))
        bare = re.sub("(?:で|です|であ[りる]|だ)$", "", clause).replace("とは", "との")
        is_unfit = _REFERS.match(bare) or has_cue("labels", "of_rivals", bare)
        if is_unfit or not SHORTEST <= len(bare) <= LONGEST_CLAUSE:
            continue
        plain = next((re.sub(e, p, clause) for e, p in _PLAIN_FORMS if re.search(e, clause)), "")
        said = _SUBJECT.fullmatch(plain)
        if has := _HAS.search(clause):
            place = has["place"] if has["place"] and not re.search(r"\d", has["place"]) else ""
            yield "の".join(filter(None, (place, has["thing"]))).strip()
        elif both := _TOPIC_AND_SUBJECT.match(clause):
            yield "の".join(both.groups())
        elif is_noun_phrase(bare):
            yield bare
        elif said and re.search("は|を|まで", plain) and not plain.endswith("た"):
            yield said["does"] + said["subject"].strip()
        elif not _TOPIC.search(plain) and re.search("(?:でき|[えけげせてめれ])る$", plain):
            yield plain + "力"
        elif plain or _NOUN_END.search(bare):
            verb = "する" if re.search("を[^\u3041-\u3096]{2,}$", bare) else "である"
            yield re.sub("(?<=[^\u3041-\u3096])は", "が", plain or bare + verb, count=1) + "こと"
