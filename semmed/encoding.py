"""The stored form of citations and papers: JSON that every later release must go on reading.

New fields go at the end of a record, with a default, so that older rows still decode.
"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cache, lru_cache
from typing import Any, overload

from summarizer.records import (
    Citation,
    Concept,
    Extraction,
    Heading,
    Mention,
    Paper,
    Predication,
    Result,
    Section,
    Sentence,
    Source,
    Study,
    Trial,
)

# One object a concept or heading, however many papers name it.
_concept = lru_cache(maxsize=200_000)(Concept)
_heading = lru_cache(maxsize=50_000)(Heading)


def encode_citation(citation: Citation) -> str:
    """Defaults are left out, so that a new field does not change every record's checksum."""
    values = ((field, getattr(citation, field.name)) for field in fields(citation))
    return _dump({field.name: value for field, value in values if value != field.default})


def decode_citation(record: str) -> Citation:
    values = json.loads(record)
    abstract = tuple(Section(*part) for part in values.pop("abstract", ()))
    headings = tuple(
        _heading(name, identifier, tuple(qualifiers), *rest)
        for name, identifier, qualifiers, *rest in values.pop("headings", ())
    )
    rest = {name: _frozen(value) for name, value in values.items()}
    return Citation(abstract=abstract, headings=headings, **rest)


def encode_reading(paper: Paper) -> str:
    """The study, the appraised predications and the results."""
    about = {"study": paper.study._asdict(), "trial": paper.trial, "kind": paper.kind}
    return _dump(about | _stated(paper.predications, paper.results))


def encode_extraction(extraction: Extraction) -> str:
    """The predications before appraisal. Its mentions are the paper's."""
    return _dump(_stated(extraction.predications, ()))


def _stated(predications: Sequence[Predication], results: Sequence[Result]) -> dict[str, object]:
    """Each sentence is written once, and then named by its number."""
    sentences = dict.fromkeys([*(p.sentence for p in predications), *(r.sentence for r in results)])
    numbers = {sentence: n for n, sentence in enumerate(sentences)}
    return {
        "sentences": list(numbers),
        "predications": [
            [_flat(p.subject), p.predicate, _flat(p.object), numbers[p.sentence], *p[4:]]
            for p in predications
        ],
        "results": [[numbers[result.sentence], *result[1:]] for result in results],
    }


def encode_mentions(mentions: Sequence[Mention]) -> str:
    spans: dict[Concept, list[int]] = {}
    for mention in mentions:
        spans.setdefault(mention.concept, []).extend((mention.start, mention.end))
    return _dump([[*concept, offsets] for concept, offsets in spans.items()])


def decode_paper(record: str, reading: str, mentions: str, source: Source) -> Paper:
    values = json.loads(reading)
    predications, results = _read_stated(values)
    study = Study(**{name: _frozen(value) for name, value in values["study"].items()})
    citation, trial = decode_citation(record), Trial(*_frozen(values.get("trial", [])))
    named, kind = StoredMentions(mentions), values.get("kind", "")
    return Paper(citation, study, named, predications, source, results, trial, kind)


def decode_extraction(record: str, extraction: str, mentions: str, source: Source) -> Extraction:
    predications, _ = _read_stated(json.loads(extraction))
    return Extraction(decode_citation(record), list(StoredMentions(mentions)), predications, source)


def _read_stated(values: dict[str, Any]) -> tuple[tuple[Predication, ...], tuple[Result, ...]]:
    sentences = [Sentence(*sentence) for sentence in values["sentences"]]
    # A mention is an argument of several predications, and a large search holds millions.
    mention = cache(_mention)
    word: Callable[[str], Any] = sys.intern
    predications = tuple(
        Predication(
            mention(*subject), word(verb), mention(*obj), sentences[n], no, word(sure), *rest
        )
        for subject, verb, obj, n, no, sure, *rest in values["predications"]
    )
    rows = values.get("results", ())
    return predications, tuple(Result(sentences[n], *_frozen(rest)) for n, *rest in rows)


class StoredMentions(Sequence[Mention]):
    """Mentions decoded on each use: few summaries read them, and they would triple the memory."""

    __slots__ = ("_encoded",)

    def __init__(self, encoded: str) -> None:
        self._encoded = encoded

    def __iter__(self) -> Iterator[Mention]:
        mentions = [
            _mention(identifier, name, kind, start, end)
            for identifier, name, kind, offsets in json.loads(self._encoded)
            for start, end in zip(offsets[::2], offsets[1::2], strict=True)
        ]
        return iter(sorted(mentions, key=lambda mention: mention.start))

    def __len__(self) -> int:
        return sum(len(row[-1]) for row in json.loads(self._encoded)) // 2

    @overload
    def __getitem__(self, index: int) -> Mention: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Mention]: ...
    def __getitem__(self, index: int | slice) -> Mention | Sequence[Mention]:
        return list(iter(self))[index]


def _flat(mention: Mention) -> list[object]:
    return [*mention.concept, mention.start, mention.end]


def _mention(identifier: str, name: str, kind: str, start: int, end: int) -> Mention:
    return Mention(_concept(identifier, name, kind), start, end)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
