"""Reads from an abstract how many took part in a study, and who they were."""

import re
from typing import NamedTuple

from summarizer.appraisal.sizes import PEOPLE, counts, sample_size
from summarizer.text.statistics import plain

_AMONG = re.compile(rf" (?:in|among) ({PEOPLE})")
_DESCRIPTION = re.compile(
    r"(?: \([^()]*\))?( (?:with|aged|undergoing|suffering from|at (?:high |increased )?risk|after"
    r"|hospitali[sz]ed|diagnosed with|presenting with) .{3,110}?)"
    r"(?=[,;:] |\. |\.$| [(\[]| (?:were|was|who|whose|that|received?|participated|entered|underwent"
    r"|completed|took|to receive|in (?:an?|this|the)|during|from \d|and \d+|has|have|had|treated"
    r"|random\w+|enrolled|recruited|using|by|for \d+|into|before|are|is|also|may|can|will|remains?"
    r"|show\w*|suggest\w*|experienc\w+|demonstrat\w+|compared|than|versus|but|because)\b)"
)


class Participants(NamedTuple):
    size: int | None = None
    population: str = ""


def participants(text: str) -> Participants:
    size = sample_size(text)
    return Participants(size, _counted_population(text, size) or _uncounted_population(text))


def _counted_population(text: str, size: int | None) -> str:
    """The words that describe the people where their number is given."""
    if not size:
        return ""
    for count in counts(plain(text).replace("İ", "I").lower()):
        if count.value == size and (people := count.people):
            description = _DESCRIPTION.match(text, people.end())
            if people["kind"] or description:
                words = text[people.start("kind") : people.end()].strip()
                return words + (description[1] if description else "")
    return ""


def _uncounted_population(text: str) -> str:
    for people in _AMONG.finditer(text):
        if description := _DESCRIPTION.match(text, people.end()):
            return f"{people[1]}{description[1]}"
    return ""
