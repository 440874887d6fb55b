"""Puts one citation's rows from SemMedDB's tables back together."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from summarizer.formats.entries import TableRow
from summarizer.formats.semrep.semrep_document import (
    Argument,
    Relation,
    Utterance,
    bare_predicate,
    concept,
    extraction,
)
from summarizer.records import Concept, Extraction


def assemble(pmid: str, rows: Iterable[TableRow], generic: Collection[str]) -> Extraction:
    """`generic` holds the CUIs of GENERIC_CONCEPT. A sentence that no row gives is left empty."""
    utterances: dict[str, Utterance] = {}
    predications: dict[tuple[str, ...], None] = {}
    year = None
    for row in rows:
        if row.table == "SENTENCE":
            part, number, text = row.values
            utterances[row.key] = Utterance(pmid, part, number, text)
        elif row.table == "PREDICATION":
            predications[tuple(row.values)] = None
        elif row.values[0]:
            year = int(row.values[0])
    for sentence_id, predicate, *arguments in predications:
        utterance = utterances.setdefault(sentence_id, Utterance(pmid, "ab", sentence_id, ""))
        sides = arguments[:4], arguments[4:]
        subject, target = (_argument(*side[:3]) for side in sides)
        relation = Relation(subject, *bare_predicate(predicate), target, _novel(sides, generic))
        utterance.relations.append(relation)
    ordered = sorted(utterances.values(), key=lambda utterance: int(utterance.number))
    document = extraction(ordered or [Utterance(pmid, "ab", "1", "")])
    return replace(document, citation=replace(document.citation, year=year), source="semmeddb")


def _argument(ids: str, names: str, kind: str) -> Argument:
    """`C0169658|3716` is a CUI and its gene; `4914|7170` is genes alone. The first one stands."""
    first, name = ids.split("|")[0], names.split("|")[0]
    found = concept("", "", kind, first, name) if first.isdigit() else concept(first, name, kind)
    return Argument(found, name)


def _novel(sides: Collection[list[str]], generic: Collection[str]) -> bool | None:
    if any(novelty == "0" or ids.split("|")[0] in generic for ids, _, _, novelty in sides):
        return False
    return True if generic or all(side[3] for side in sides) else None


def concepts_of(row: TableRow) -> list[Concept]:
    """The subject and object of a PREDICATION row."""
    sides = (row.values[2:5], row.values[6:9]) if row.table == "PREDICATION" else ()
    return [_argument(*side).concept for side in sides]
