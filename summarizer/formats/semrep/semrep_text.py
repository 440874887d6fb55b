"""SemRep's two line layouts: full-fielded (-F) and plain."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from summarizer.files.opening import MAX_RECORD_BYTES, CutOffError, Line, too_large
from summarizer.files.strings import quoted
from summarizer.formats.entries import BadRecord, Doubt
from summarizer.formats.semrep.semrep_document import (
    Argument,
    Relation,
    Utterance,
    bare_predicate,
    concept,
    documents,
    sentence_text,
)
from summarizer.records import Extraction

_FAILED = re.compile(r"\[(\d+)\]: \*\*\* ERROR")
# Citation banners, end-of-citation markers (-E) and parses (-R).
_DECORATION = ("----- Citation", "<<< EOT", "[")
_PLAIN = re.compile(r"([^|]*?)\.(ti|ab|tx)\.(\d+)(?:([\s|])(.*))?")
_OFFSETS = re.compile(r"(\d+)\|(\d+)\|")


class _Layout(Protocol):
    def read(self, line: str, current: Utterance | None) -> Utterance | None:
        """A new sentence, or None after adding to the current one. Raises ValueError."""


def parse_full(lines: Iterable[Line]) -> Iterator[Extraction | BadRecord | Doubt]:
    return documents(_utterances(lines, _FullFielded()))


def parse_plain(lines: Iterable[Line]) -> Iterator[Extraction | BadRecord | Doubt]:
    return documents(_utterances(lines, _Plain()))


def _utterances(lines: Iterable[Line], layout: _Layout) -> Iterator[Utterance | BadRecord | Doubt]:
    current = None
    size = 0
    for number, line in lines:
        text = line.strip()
        if failed := _FAILED.match(text):
            yield BadRecord(number, f"SemRep failed on citation {failed[1]} of its batch")
            continue
        if not text or text.startswith(_DECORATION):
            continue
        try:
            started = layout.read(text, current)
        except ValueError as error:
            if not line.endswith("\n"):
                raise CutOffError(f"line {number} stops short") from None
            yield BadRecord(number, f"{error}: {quoted(text)}")
            continue
        if started:
            if current:
                yield current
            if not current or current.document != started.document or started.number == "1":
                size = 0
            current = started
            if not line.endswith("\n") and text[-1] not in ".?!)]":
                raise CutOffError(f"the sentence at line {number} stops in mid-line")
            if not line.endswith("\n"):
                yield Doubt(number, "the last sentence has no line end; the file may be cut off")
        size += len(line)
        if size > MAX_RECORD_BYTES:
            raise too_large(number)
    if current:
        yield current


def _expect(fields: list[str], count: int) -> None:
    if len(fields) != count:
        raise ValueError(f"{len(fields)} fields where {count} were expected")


def _owner(current: Utterance | None, document: str, part: str, number: str) -> Utterance:
    if not current or (current.document, current.part, current.number) != (document, part, number):
        raise ValueError("its sentence is missing")
    return current


class _FullFielded:
    # Where the current sentence starts. Old versions count from 1 in each sentence instead.
    origin = 1

    def read(self, line: str, current: Utterance | None) -> Utterance | None:
        fields = line.split("|")
        if fields[0] != "SE" or len(fields) < 7:
            raise ValueError("not a line of SemRep's output")
        key, kind = (fields[1], fields[3], fields[4]), fields[5]
        if kind == "text":
            text = "|".join(fields[6:])
            offsets = _OFFSETS.match(text)
            self.origin = int(offsets[1]) if offsets else 1
            return Utterance(*key, sentence_text(text[offsets.end() :] if offsets else text))
        if kind == "relation":
            _expect(fields, 41)
            predicate, negated = bare_predicate(fields[22])
            subject, target = self._argument(fields[8:21]), self._argument(fields[28:])
            relation = Relation(subject, predicate, negated or fields[23] == "negation", target)
            _owner(current, *key).relations.append(relation)
        elif kind == "entity":
            _expect(fields, 18)
            cui, name, kinds, gene_ids, gene_names, words = fields[6:12]
            if kinds:  # A comparative's scale has no types, and is no concept.
                found = concept(cui, name, kinds.split(",")[0], gene_ids, gene_names)
                entity = Argument(found, words, self._offset(fields[16]))
                _owner(current, *key).entities.append(entity)
        elif kind not in ("coreference", "scale"):
            raise ValueError("not a line of SemRep's output")
        return None

    def _argument(self, fields: list[str]) -> Argument:
        cui, name, _, kind, gene_ids, gene_names, words = fields[:7]
        found = concept(cui, name, kind, gene_ids, gene_names)
        return Argument(found, words, self._offset(fields[11]))

    def _offset(self, text: str) -> int:
        if not text.isdecimal():
            raise ValueError("an offset is not a number")
        return int(text) - self.origin


class _Plain:
    def read(self, line: str, current: Utterance | None) -> Utterance | None:
        found = _PLAIN.fullmatch(line)
        if not found:
            raise ValueError("not a line of SemRep's output")
        document, part, number, separator, rest = found.groups("")
        if separator != "|":
            return Utterance(document, part, number, sentence_text(rest))
        fields = line.split("|")
        if fields[1] == "coreference" or fields[1:3] == ["relation", "scale"]:
            return None
        _expect(fields, 15)
        subject, target = self._argument(fields[2:8]), self._argument(fields[9:])
        relation = Relation(subject, *bare_predicate(fields[8]), target)
        _owner(current, document, part, number).relations.append(relation)
        return None

    def _argument(self, fields: list[str]) -> Argument:
        """This layout omits the words that SemRep matched, so the concept's name stands in."""
        cui, name, _, kind, gene_ids, gene_names = fields
        found = concept(cui, name, kind, gene_ids, gene_names)
        return Argument(found, found.name)
