"""Reads from an abstract how many took part in a study, and who they were."""

import re
from typing import NamedTuple

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"hundred": 100, "thousand": 1000}
_NUMBER_WORD = "|".join([*_VALUES, *_SCALES])

_PEOPLE = re.compile(
    r" (?:(?:in|out-?)?patients|subjects|participants|volunteers|adults|children|women|men|people"
    r"|infants|neonates|adolescents|individuals|persons|migraineurs|hypertensives|diabetics"
    r"|asthmatics|students|smokers|survivors|recipients|mothers|girls|boys)\b"
)
# Looked for just before the people: a count, then up to six words that describe them.
_COUNT = re.compile(
    r"(?<![\w.,/=<>%+-])(?P<count>\d{1,3}(?:[, \u2009\u202f\u00a0]\d{3})+|\d{1,8}"
    rf"|(?:{_NUMBER_WORD})(?:[ -](?:and )?(?:{_NUMBER_WORD}))*)"
    r"(?P<kind>(?: (?!(?:of|in|for|the|per|to|with|or|by|from|on|at|among|were|was|had|million|mg"
    r"|percent|(?:year|month|week|day|hour|group|trial|cent(?:er|re)|site|hospital|time)s?|studies"
    r"|countries|diabet(?:es|ic) and)\b)(?:type [12]|[a-z][a-z/-]*),?){0,6})$",
    re.IGNORECASE,
)
_NOT_A_COUNT = re.compile(
    r"(?:type|stage|phase|grade|class|group|week|day|month|year|per|in|and|since|aged?|to) $",
    re.IGNORECASE,
)
_DESCRIPTION = re.compile(
    r"(?: \([^()]*\))?( (?:with|aged|undergoing|suffering from|at (?:high |increased )?risk|after"
    r"|hospitali[sz]ed|diagnosed with|presenting with) .{3,110}?)"
    r"(?=[,;:] |\. |\.$| [(\[]| (?:were|was|who|whose|that|received?|participated|entered|underwent"
    r"|completed|took|to receive|in (?:an?|this|the)|during|from \d|and \d+|has|have|had|treated"
    r"|random\w+|enrolled|recruited|using|by|for \d+|into|before|are|is|also|may|can|will|remains?"
    r"|show\w*|suggest\w*|experienc\w+|demonstrat\w+|compared|than|versus|but|because)\b)"
)
_ENROLLED = re.compile(r"random|enrol|includ|recruit|total of|particip|entered|assigned", re.I)
_SCREENED = re.compile(r"^[^.,]{0,30}\b(?:screened|invited|assessed for)", re.I)
_EQUALS = re.compile(
    r"(?:[Pp]atients|ubjects|articipants|omen|hildren|dults)"
    r"(?: with [\w -]{3,50})? \([nN] ?= ?(\d[\d,]*)"
)
_REACH = 110
_NEARBY = 50
_YEARS = range(1950, 2050)


class Participants(NamedTuple):
    size: int | None = None
    population: str = ""


def participants(text: str) -> Participants:
    """The first count of people, unless a larger one is said to have been enrolled."""
    best = Participants()
    for people in _PEOPLE.finditer(text):
        size, kind = _count_before(text, people.start())
        if not size or _SCREENED.search(text[people.end() : people.end() + _NEARBY]):
            continue
        enrolled = _ENROLLED.search(text, max(0, people.start() - _NEARBY), people.end() + _NEARBY)
        if best.size is None or (size > best.size and enrolled):
            description = _DESCRIPTION.match(text, people.end())
            population = f"{kind}{people.group()}{description[1] if description else ''}"
            best = Participants(size, population.strip() if kind or description else "")
    if best.size is None and (stated := _EQUALS.search(text)):
        best = Participants(_value(stated[1]) or None)
    return best._replace(population=best.population or _uncounted_population(text))


def _count_before(text: str, end: int) -> tuple[int, str]:
    start = max(0, end - _REACH)
    count = _COUNT.search(text, start, end)
    while count and _is_label(count, text):
        count = _COUNT.search(text, count.end("count"), end)
    return (_value(count["count"]), count["kind"]) if count else (0, "")


def _is_label(count: re.Match[str], text: str) -> bool:
    """Whether the number is a year or a name, as in `type 2 diabetic patients`."""
    label = _NOT_A_COUNT.search(text, max(0, count.start() - 7), count.start())
    if label and label.group().lower() in ("in ", "and ", "to ", "since "):
        return count["count"].isdecimal() and int(count["count"]) in _YEARS
    return bool(label)


def _uncounted_population(text: str) -> str:
    for people in _PEOPLE.finditer(text):
        description = _DESCRIPTION.match(text, people.end())
        if description and text.endswith((" in", " among"), 0, people.start()):
            return f"{people.group().strip()}{description[1]}"
    return ""


def _value(number: str) -> int:
    if digits := re.sub(r"\D", "", number):
        return int(digits[:9])
    thousands = rest = 0
    for word in re.findall(r"[a-z]+", number.lower()):
        if word == "thousand":
            thousands, rest = max(rest, 1) * _SCALES[word], 0
        elif word == "hundred":
            rest = max(rest, 1) * _SCALES[word]
        else:
            rest += _VALUES.get(word, 0)
    return thousands + rest
