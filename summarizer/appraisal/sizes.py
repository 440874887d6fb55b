"""How many people a study randomized; failing that, enrolled or analysed."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from summarizer.text.sentences import split_sentences
from summarizer.text.statistics import plain

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"hundred": 100, "thousand": 1000}
_WORD = "|".join(sorted([*_VALUES, *_SCALES], reverse=True))

PEOPLE = (
    r"(?:(?:in|out-?)?patients|subjects|participants|volunteers|adults|children|women|men|people"
    r"|infants|neonates|adolescents|individuals|persons|migraineurs|hypertensives|diabetics"
    r"|asthmatics|students|smokers|survivors|recipients|mothers|girls|boys|residents|veterans"
    r"|newborns|babies|males|females|workers|pts|(?<=infant )pairs|dyads|couples"
    r"|physicians|nurses|caregivers|parturients|employees|athletes|parents|schoolchildren"
    r"|inmates|twins|toddlers|teenagers|youths?|seniors|elders|donors|respondents)\b"
)
_COUNT = re.compile(
    r"(?<![\w./<>%+±-])(?<!\d,)(?:\d{1,3}(?:[, ]\d{3}(?!\d))+|\d{1,8}"
    rf"|(?:{_WORD})(?:[ -](?:and )?(?:{_WORD}))*)(?![\w%/:-]|[.,]\d| ?%| percent)"
)
# Up to six words that describe the people may stand between the count and them.
_OF_PEOPLE = re.compile(
    r"(?: \([^()]{2,40}\))?(?P<kind>(?: (?!(?:of|in|for|the|per|to|with|or|by|from|on|at|among|were"
    r"|was|had|million|mg|(?:year|month|week|day|hour|group|trial|cent(?:er|re)|site|hospital"
    r"|time|dose|rct)s?|studies|countries|diabet(?:es|ic) and)\b)(?:type [12]|[a-z][a-z\d/-]*),?)"
    rf"{{0,6}}?) (?P<people>{PEOPLE})"
)
_LABEL = re.compile(
    r"\b(?:(?:geno)?type|stage|phase|grade|class|group|week|day|month|year|per|aged?|\d to"
    r"|at least|than|score of|size of|jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july"
    r"|aug(?:ust)?|sept(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?) $"
)
_DATED = re.compile(r"(?:\b(?:in|and|to|since|from)|\d,|ber|ary|ch|il|ay|ne|ly|st) $")
_YEARS = range(1950, 2050)

_RANDOM = r"(?:randomi[sz]ed|random(?:ly)? (?:assigned|allocated|divided)|assigned|allocated)"
_RANDOMIZED = re.compile(
    rf"\b(?:(?:were|being|was|we) (?:\w+ )?{_RANDOM}|underwent random"
    r"|(?:randomi[sz]ed|randomly \w+)(?= (?:to|into|\(?\d|patients|participants)))"
    r"(?!,? (?:[\w-]+,? ){0,3}(?:trials?|stud))"
)
_AS_SUBJECT = re.compile(
    r"(?: \([^()]*\))? (?:met [^.,;]{0,40}and )?"
    r"(?:were|being|underwent|of whom|of \d+ (?:planned|screened|eligible))"
)
_PEOPLE_N = re.compile(rf"(?:{PEOPLE}[\w -]{{0,60}}|trials?|study|subject) \(n ?= ?$")
_STATED_N = re.compile(r"\bn ?= ?$")
_TO_AN_ARM = re.compile(
    rf"(?: {PEOPLE})?(?: \([^()]*\))?(?: (?:were|was|who))?(?: {_RANDOM})? (?:to(?! \d+ )|received"
    r"|treated with"
    r"|in the [\w +/-]{1,50}(?:group|arm))\b"
)
_TO_EACH = re.compile(r" to each (?:group|arm)")
_APART = re.compile(r"(?<=\d) planned|(?<=[a-z]); ")
_ENROLLED = re.compile(r"random|enrol|includ|recruit|total of|particip|entered|involv|compris")
_SCREENED = re.compile(
    r"(?:(?!enrolled)[^.,]){0,30}\b(?:screened|invited|assessed for|approached|planned)"
)
_OF_AN_ARM = re.compile(
    r"(?: who)?(?: were)? (?:allocated|assigned|receiv\w+|given"
    r"|in the [\w +/-]{1,50}group)\b(?![^.]* or )"
)
_OUT_OF = re.compile(r"[\d)\]] (?:of|among) (?:the )?$")
_A_PART = ", including ", "(including "
_OF_EVENTS = re.compile(r"\b(?:occurred|died|developed)\b.*\bci\b")
_BOTH_SEXES = re.compile(r"(?<![(\d])(\d+) (?:wo)?men and (\d+) (?:wo)?men [^(),]*\benrolled")
_IN_ONE_TRIAL = re.compile(
    r"(?:\w+: )?in (?:the )?((?:trial|study|phase|part) \w{1,3}|[\w -]{3,20} (?:trial|study))\b"
)
_LET_IN = re.compile(r"(?: \([^()]*\))?(?: of (?:the )?\d[^.,;]{0,50})? were (?:enrol|recruited)")
_OPENS_WITH_OF = re.compile(r"(?:^|: |, )(?:of|among|from|out of) (?:the |a total of )?$")
_DRAWN = re.compile(r"[^.;]{0,120}?, (\d[\d,]*)[^.,;]{0,40} were (?:enrol|recruited|included)")
_AND_MORE = re.compile(r"[^.;]{0,60} and \d")
_FRACTIONS = re.compile(
    r"\d/(\d{2,6})\b[^/]{0,70}(?:vs|versus|compared|and)[^/]{1,50}\d/(\d{2,6})\b"
)
_OF_PAPERS = re.compile(r"\b(?:trials|studies|articles|rcts)\b")
_FEWEST = 6
# A lone "n" up to this may as well count a review's trials.
_MOST_TRIALS = 40
_NEARBY = 50


class Count(NamedTuple):
    """`people` is the match of the words that name them, if any follow."""

    value: int
    start: int
    end: int
    people: re.Match[str] | None
    bracketed: bool


def counts(text: str) -> Iterator[Count]:
    """Whole numbers in lower-case text, less years and labels such as `type 2`."""
    for match in _COUNT.finditer(text):
        start, value = match.start(), _value(match.group())
        before = text[max(0, start - 12) : start]
        if not value or _LABEL.search(before) or (value in _YEARS and _DATED.search(before)):
            continue
        bracketed = any(text.rfind(a, 0, start) > text.rfind(b, 0, start) for a, b in ("()", "[]"))
        yield Count(value, *match.span(), _OF_PEOPLE.match(text, match.end()), bracketed)


def sample_size(text: str) -> int | None:
    lower = plain(text).replace("İ", "I").lower()
    parts = [lower[start:end] for start, end in split_sentences(text)]
    counted = [(part, found) for part in parts if (found := list(counts(part)))]
    allocating = [
        (part, found) for part, found in counted if _RANDOMIZED.search(part) and "95%" not in part
    ]
    enrolled = _enrolled(counted)
    # A number far below those who took part counts something else, such as clinics.
    least = enrolled / 10
    readings: tuple[Iterable[int], ...] = (
        [_of_several_trials(allocating)],
        (enrolled for _, found in allocating if _add_up_to(found, enrolled)),
        (size for sentence in allocating if (size := _randomized(*sentence)) >= least),
        (size for sentence in allocating if (size := _sum_of_arms(*sentence)) >= least * 5),
        (sum(map(_value, both.groups())) for part in parts if (both := _BOTH_SEXES.search(part))),
        (_with_other_arms(*sentence, enrolled) for sentence in counted),
        [enrolled],
        (_sum_of_arms(*sentence) for sentence in counted),
        (count.value for part, found in counted for count in found if _is_whole(part, count)),
        (_sum_of_denominators(part) for part in parts),
        [_only_n(counted)],
        [
            max(
                (c.value for part, found in counted for c in found if _took_part(part, c)),
                default=0,
            )
        ],
    )
    return next((size for sizes in readings for size in sizes if size), None)


def _add_up_to(found: list[Count], total: int) -> bool:
    """Whether two counts outside brackets are the two arms of this many people."""
    values = [count.value for count in found if not count.bracketed]
    return any(a + b == total and a <= 4 * b <= 16 * a for a, b in combinations(values, 2))


def _with_other_arms(text: str, found: list[Count], enrolled: int) -> int:
    """`We included 90 patients treated with A and 88 treated with B`."""
    arms = [count for count in found if _TO_AN_ARM.match(text, count.end)]
    is_first = len(arms) > 1 and arms[0].value == enrolled and "%" not in text
    return _total(arms) if is_first and " or " not in text[arms[0].end : arms[1].start] else 0


def _of_several_trials(allocating: list[tuple[str, list[Count]]]) -> int:
    """`In trial A, 120 were randomized. In trial B, ...`"""
    sizes = {
        label[1]: _randomized(text, found) or _sum_of_arms(text, found)
        for text, found in allocating
        if (label := _IN_ONE_TRIAL.match(text))
    }
    return sum(sizes.values()) if len(sizes) > 1 and all(sizes.values()) else 0


def _randomized(text: str, found: list[Count]) -> int:
    """The count that is the verb's subject or object, unless it is only the first arm's."""
    verb = _RANDOMIZED.search(text)
    at, end = verb.span() if verb else (0, 0)
    whole = [
        count
        for count in found
        if (count.people or _is_subject(text, count) or _is_total_n(text, count))
        and (not count.bracketed or _is_total_n(text, count))
        and not _SCREENED.match(text, count.people.end() if count.people else count.end, at)
    ]
    before = [
        count for count in whole if count.start < at and not _APART.search(text, count.end, at)
    ]
    after = [count for count in whole if 0 <= count.start - end < 20 and "we " in text[:end]]
    if not before and not after:
        return 0
    # "900 adults, including 50 smokers, were randomized".
    before = [c for c in before if not text.endswith(_A_PART, 0, c.start)] or before
    total = before[-1] if before else after[0]
    arms = [count for count in found if _TO_AN_ARM.match(text, count.end)]
    # "90 adults with gout were assigned to A and 88 to B".
    if arms and max(total.start, at) < arms[0].start and text.endswith(" and ", 0, arms[0].start):
        arms.insert(0, total)
    if total in arms and len(arms) > 1 and " or " not in text[total.end : arms[1].start]:
        return _total(arms)
    # "We assigned 821 and 835 patients".
    other = next((c for c in found if text[c.end : total.start] == " and "), None)
    if other and other.value <= 3 * total.value <= 9 * other.value and not other.bracketed:
        return other.value + total.value
    return total.value * (2 if _TO_EACH.match(text, end) else 1)


def _is_subject(text: str, count: Count) -> bool:
    """A small bare number is more often a label: `patients with stage 1 or 2 were randomized`."""
    return count.value >= _FEWEST and bool(_AS_SUBJECT.match(text, count.end))


def _is_total_n(text: str, count: Count) -> bool:
    """`Patients with gout (n = 77)`, before any word of allocation."""
    stated = text[count.start - 2 : count.start].strip().endswith("=")
    if not (stated and _PEOPLE_N.search(text, max(0, count.start - 80), count.start)):
        return False
    return not _RANDOMIZED.search(text, 0, count.start)


def _sum_of_arms(text: str, found: list[Count]) -> int:
    """`(n = 44)` or `(44 patients)` for each arm; else `44 in the A group`, or `of 44 patients`."""
    stated = [c for c in found if _STATED_N.search(text, max(0, c.start - 5), c.start)]
    if _OF_PAPERS.search(text) and all(count.value <= _MOST_TRIALS for count in stated):
        stated = []
    # Beside an estimate, `n` may as well count events.
    stated = [] if _OF_EVENTS.search(text) else stated
    outer = [c for c in stated if text.rfind("[", 0, c.start) <= text.rfind("]", 0, c.start)]
    for arms in (
        outer or stated,
        [c for c in found if c.people and text[c.start - 1] == "(" and not c.people["kind"]],
        [c for c in found if _TO_AN_ARM.match(text, c.end) and "%" not in text],
        [c for c in found if _OUT_OF.search(text, max(0, c.start - 12), c.start)][:2],
    ):
        if len(arms) > 1:
            return _total(arms)
    return 0


def _total(arms: list[Count]) -> int:
    """In `90 were assigned to treatment, 44 to A and 46 to B`, the first is the whole."""
    first, rest = arms[0].value, sum(count.value for count in arms[1:])
    return first if first == rest and len(arms) > 2 else first + rest


def _enrolled(counted: list[tuple[str, list[Count]]]) -> int:
    """The largest count of people said to have taken part."""
    sizes = (
        count.value
        for text, found in counted
        for count in found
        if _is_whole(text, count)
        and _ENROLLED.search(text, max(0, count.start - _NEARBY), count.end + 2 * _NEARBY)
    )
    return max(sizes, default=0)


def _is_whole(text: str, count: Count) -> bool:
    """People, and neither those screened nor the denominator of one arm's rate."""
    if not count.people:
        is_only_n = _is_total_n(text, count) and text.count("n =") + text.count("n=") == 1
        return is_only_n or (count.value >= _FEWEST and bool(_LET_IN.match(text, count.end)))
    if _is_a_pool(text, count):
        return False
    if _OUT_OF.search(text, max(0, count.start - 12), count.start) and "%" in text:
        return False
    return not (
        "screened" in count.people["kind"]
        or _SCREENED.match(text, count.people.end())
        or _OF_AN_ARM.match(text, count.people.end())
    )


def _is_a_pool(text: str, count: Count) -> bool:
    """`Of 900 people with gout, 300 were enrolled`."""
    drawn = _DRAWN.match(text, count.end)
    opens = _OPENS_WITH_OF.search(text, 0, count.start)
    return bool(drawn and opens and not _ENROLLED.search(text, count.end, drawn.start(1)))


def _sum_of_denominators(text: str) -> int:
    """`177/195 (91%) vs 187/205 (91%)` counts those who were analysed."""
    pair = _FRACTIONS.search(text)
    return int(pair[1]) + int(pair[2]) if pair else 0


def _only_n(counted: list[tuple[str, list[Count]]]) -> int:
    stated = [
        count.value
        for text, found in counted
        for count in found
        if _STATED_N.search(text, max(0, count.start - 5), count.start) and "95%" not in text
    ]
    return stated[0] if len(stated) == 1 and stated[0] > _MOST_TRIALS else 0


def _took_part(text: str, count: Count) -> bool:
    """The last resort: any people at all, unless they were only screened."""
    if not count.people or "screened" in count.people["kind"] or "%" in text:
        return False
    end = count.people.end()
    return count.value >= _FEWEST and not (_SCREENED.match(text, end) or _AND_MORE.match(text, end))


def _value(number: str) -> int:
    if digits := re.sub(r"\D", "", number):
        return int(digits[:9])
    thousands = rest = 0
    for word in re.findall(r"[a-z]+", number):
        if word == "thousand":
            thousands, rest = max(rest, 1) * _SCALES[word], 0
        elif word == "hundred":
            rest = max(rest, 1) * _SCALES[word]
        else:
            rest += _VALUES.get(word, 0)
    return thousands + rest
