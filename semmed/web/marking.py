"""Marks a sentence, its subject and its object in text that is otherwise only ever text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from summarizer.records import Citation, Predication


class Span(NamedTuple):
    start: int
    end: int
    role: str


def quoted(*said: Predication) -> SafeString:
    """The sentence that these predications share."""
    sentence = said[0].sentence
    return _marked(sentence.text, sentence.start, [span for p in said for span in _arguments(p)])


def abstract(citation: Citation, said: Sequence[Predication]) -> list[tuple[str, SafeString]]:
    """Each section's label and text, with these predications' sentences marked."""
    text = citation.text
    # An imported sentence may be of another version of the abstract.
    found = [p for p in said if text.startswith(p.sentence.text, p.sentence.start)]
    spans = [span for p in found for span in _arguments(p)]
    spans += [Span(p.sentence.start, p.sentence.end, "sentence") for p in found]
    sections, end = [], len(citation.title)
    for section in citation.abstract:
        end = text.index(section.labelled, end) + len(section.labelled)
        sections.append((section.label, _marked(section.text, end - len(section.text), spans)))
    return sections


def _arguments(predication: Predication) -> Iterator[Span]:
    yield Span(predication.subject.start, predication.subject.end, "subject")
    yield Span(predication.object.start, predication.object.end, "object")


def _marked(text: str, offset: int, spans: Iterable[Span]) -> SafeString:
    """Where spans overlap, the earlier in the list wins."""
    inside = [
        Span(max(start - offset, 0), min(end - offset, len(text)), role)
        for start, end, role in spans
        if start < end and start < offset + len(text) and end > offset
    ]
    cuts = sorted({0, len(text), *(cut for span in inside for cut in span[:2])})
    pieces = []
    for start, end in pairwise(cuts):
        role = next((span.role for span in inside if span.start <= start < span.end), "")
        piece = escape(text[start:end])
        pieces.append(format_html('<mark class="{}">{}</mark>', role, piece) if role else piece)
    return mark_safe("".join(pieces))
