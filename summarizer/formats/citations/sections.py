"""Finds the sections of an abstract that comes as one string."""

import re
from pathlib import Path

from summarizer.records import Section
from summarizer.tables import read_table

_KINDS = {
    row["word"] + plural: row["kind"]
    for row in read_table(Path(__file__).parent / "tables/section_words.tsv")
    for plural in ("", "s")
}
_LABEL = re.compile(r"(?:^|(?<=[.?!)\]\"”] ))([A-Z][A-Za-z ,/&'()-]{1,60}[A-Za-z)]): (?=\S)")
_WORD = re.compile(r"[a-z']+")


def split_sections(text: str) -> tuple[Section, ...]:
    """Sections whose labelled texts, joined by spaces, give `text` back."""
    candidates = list(_LABEL.finditer(text)) if ": " in text else []
    known = {found for found in candidates if _is_label(found[1])}
    # In a structured abstract, other capitals are labels too; elsewhere they are acronyms.
    labels = [
        found
        for found in candidates
        if found in known or (len(known) > 1 and found[1].isupper() and len(found[1]) > 5)
    ]
    ends = [found.start() for found in labels] + [len(text)]
    sections = [Section("", text[: ends[0]].strip())]
    for found, end in zip(labels, ends[1:], strict=True):
        sections.append(Section(found[1], text[found.end() : end].strip()))
    return tuple(section for section in sections if section.text)


def _is_label(phrase: str) -> bool:
    kinds = [_KINDS.get(word) for word in _WORD.findall(phrase.lower())]
    return "head" in kinds and (phrase.isupper() or all(kinds))
