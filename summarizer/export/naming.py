"""Calls a drug class what clinicians call it, on the page and in every export."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from summarizer.records import Concept, Paper, Sentence, Summary
from summarizer.vocabulary import Vocabulary


def familiar_name(concept: Concept, vocabulary: Vocabulary) -> str:
    """Statins, where MeSH has a chemist's name."""
    label = vocabulary.label(concept.id) if vocabulary.is_class(concept.id) else concept.name
    # "Other antihypertensives" heads the drugs that no narrower class took; it names no concept.
    return concept.name if label.startswith("Other ") else label


def with_familiar_names(summary: Summary, vocabulary: Vocabulary) -> Summary:
    """The same summary, with every concept in it renamed. Papers are left as they were read."""
    concepts: dict[Concept, Concept] = {}

    def renamed(value: Any) -> Any:
        if isinstance(value, str | int | float | Paper | Sentence | None):
            return value
        if isinstance(value, Concept):
            if value not in concepts:
                concepts[value] = value._replace(name=familiar_name(value, vocabulary))
            return concepts[value]
        if isinstance(value, tuple | list):
            return getattr(value, "_make", type(value))(map(renamed, value))
        if isinstance(value, Mapping):
            return {renamed(key): renamed(item) for key, item in value.items()}
        if is_dataclass(value) and not isinstance(value, type):
            parts = {f.name: renamed(getattr(value, f.name)) for f in fields(value) if f.init}
            return replace(value, **parts)
        return value

    named: Summary = renamed(summary)
    return named
