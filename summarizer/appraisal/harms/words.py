"""The word table, and the reading of the words around a mention."""

import re
from collections.abc import Mapping
from pathlib import Path

from summarizer.records import Mention, Sentence
from summarizer.tables import read_table

WORDS: Mapping[str, re.Pattern[str]] = {
    row["name"]: re.compile(row["pattern"])
    for row in read_table(Path(__file__).with_suffix(".tsv"))
}
DEATH = re.compile(r"\bmortality\b|^death\b|sudden.* death", re.IGNORECASE)
# How many characters from a mention the words about it may stand.
_REACH = 90


def beside(mention: Mention, sentence: Sentence) -> tuple[str, str]:
    """The words just before and just after a mention, in lower case."""
    start, end = mention.start - sentence.start, mention.end - sentence.start
    text = sentence.text
    return text[max(0, start - _REACH) : start].lower(), text[end : end + _REACH].lower()


def is_comparator(text: str, at: int) -> bool:
    """Whether the treatment named here is the one that another was compared with or added to."""
    return bool(WORDS["lost"].search(text, max(0, at - 2 * _REACH), at))


def is_indication(condition: Mention, sentence: Sentence) -> bool:
    """Whether the condition only says who was treated, or for what."""
    before, after = beside(condition, sentence)
    return bool(WORDS["indication"].search(before) or WORDS["sufferers"].match(after))
