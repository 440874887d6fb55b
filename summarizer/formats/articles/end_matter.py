"""Finds where an article stops arguing and starts on who wrote, checked and paid for it."""

import re
from itertools import takewhile
from pathlib import Path

from summarizer.formats.articles.headings import is_end_matter, part_of
from summarizer.records import Paragraph
from summarizer.tables import read_table
from summarizer.text.sentences import split_sentences

_STATEMENT = re.compile(
    "|".join(row["opens"] for row in read_table(Path(__file__).parent / "tables/end_matter.tsv"))
)
# A label that runs into its text: "Funding The trial…", "Contributors: AQ planned…".
_LABEL = re.compile(r"([A-Z][\w’'/]+(?: [\w’'/]+){0,4}?)(?:[:.] | (?=[A-Z]))")
_LAST_PARTS = ("discussion", "limitations", "conclusions")


def before_end_matter(body: tuple[Paragraph, ...]) -> tuple[Paragraph, ...]:
    """The body up to the first such heading or statement in its closing sections."""
    closing = [*takewhile(_may_close, reversed(body))][::-1]
    argued = [n for n, paragraph in enumerate(closing) if part_of(paragraph.headings)]
    if not argued:
        return body
    # Such matter may also stand before the conclusions, and then it ends only its own section.
    kept, ended = list(body[: len(body) - len(closing) + argued[0]]), ""
    for paragraph in closing[argued[0] :]:
        part = part_of(paragraph.headings)
        if ended and part in (ended, ""):
            continue
        end = 0 if any(map(is_end_matter, paragraph.headings)) else _start(paragraph.text)
        if end != 0:
            kept.append(paragraph._replace(text=paragraph.text[:end].rstrip()))
        ended = "" if end is None else part or "conclusions"
    return tuple(kept)


def _may_close(paragraph: Paragraph) -> bool:
    return part_of(paragraph.headings) in (*_LAST_PARTS, "")


def _start(text: str) -> int | None:
    for start, _ in split_sentences(text):
        label = _LABEL.match(text, start)
        if _STATEMENT.match(text, start) or (label and is_end_matter(label[1])):
            return start
    return None
