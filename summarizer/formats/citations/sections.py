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
_REST = r"[A-Za-z ,/&'()-]{1,60}[A-Za-z)]"
# Each pattern looks behind only once it has found a capital, which is far faster.
_OPENER = r"[A-Z](?:(?<=^.)|(?<=[.?!)\]\"”] .))"
_LABEL = re.compile(rf"({_OPENER}{_REST}): (?=\S)")
_WORD = re.compile(r"[a-z']+")
# Ovid joins an abstract's paragraphs with commas: "in clinics., METHODS: We…".
_AFTER_COMMA = re.compile(rf", (?<=[.?!], )(?=([A-Z]{_REST}): )")
# Other exports lose the full stop or space before a label, or the space or colon after it.
_NO_STOP = re.compile(rf", (?<=[\w%)\]], )(?=([A-Z]{_REST}) ?:)")
_RUN_ON = re.compile(rf"([A-Z](?:(?<=^.)|(?<=[.?!] .)|(?<=[a-z\d%)][.?!].)){_REST}) ?: ?(?=\S)")
_NO_COLON = re.compile(
    rf"({_OPENER}(?:[A-Z]{{2,}}(?:[ ,/]+[A-Z]{{2,}}){{0,5}}|[a-z]+(?: (?:and )?[a-z]+)?))"
    r"\.? (?=[A-Z][a-z ]|\d)"
)


def split_sections(text: str) -> tuple[Section, ...]:
    """Sections whose labelled texts, joined by spaces, give `text` back, less Ovid's commas."""
    if "., " in text or "?, " in text:
        text = _AFTER_COMMA.sub(_without_comma, text)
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


def mend_labels(text: str) -> str:
    """Sets an export's section labels as PubMed does, so that `split_sections` finds them."""
    if ":" in text:
        text = _NO_STOP.sub(lambda found: ". " if _is_plain_label(found[1]) else ", ", text)
        text = _RUN_ON.sub(_set_apart, text)
    bare = {found[1] for found in _NO_COLON.finditer(text) if _is_plain_label(found[1])}
    # One such word may simply open a sentence.
    if len(bare) > 2 or (len(bare) > 1 and all(map(str.isupper, bare))):
        text = _NO_COLON.sub(lambda found: f"{found[1]}: " if found[1] in bare else found[0], text)
    return text


def _without_comma(found: re.Match[str]) -> str:
    label = found[1]
    return " " if _is_label(label) or (label.isupper() and len(label) > 5) else found[0]


def _set_apart(found: re.Match[str]) -> str:
    if not _is_plain_label(found[1]):
        return found[0]
    glued = found.start() > 0 and found.string[found.start() - 1] != " "
    return f"{' ' * glued}{found[1]}: "


def _is_label(phrase: str) -> bool:
    kinds = _kinds(phrase)
    return "head" in kinds and (phrase.isupper() or all(kinds))


def _is_plain_label(phrase: str) -> bool:
    kinds = _kinds(phrase)
    return "head" in kinds and all(kinds)


def _kinds(phrase: str) -> list[str | None]:
    # Embase writes "Method(s)".
    return [_KINDS.get(word) for word in _WORD.findall(phrase.lower().replace("(s)", ""))]
