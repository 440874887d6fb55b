"""SemRep's XML output (-X)."""

from collections.abc import Iterator
from typing import BinaryIO

from summarizer.files.safe_xml import Element, elements, line_of
from summarizer.formats.entries import BadRecord
from summarizer.formats.semrep.semrep_document import (
    Argument,
    Relation,
    Utterance,
    bare_predicate,
    concept,
    extraction,
    sentence_text,
)
from summarizer.records import Extraction


def parse(stream: BinaryIO) -> Iterator[Extraction | BadRecord]:
    for document in elements(stream, ["Document"], ["SemRepAnnotation"]):
        entities = {entity.get("id"): entity for entity in document.iter("Entity")}
        utterances = []
        for element in document.iterchildren("Utterance"):
            try:
                text = sentence_text(element.get("text", ""))
            except ValueError as error:
                yield BadRecord(line_of(element), str(error))
                continue
            utterance = Utterance(
                document.get("id", "").removeprefix("D"),
                element.get("section", ""),
                element.get("number", ""),
                text,
            )
            utterances.append(utterance)
            for child in element.iterchildren("Entity", "Predication"):
                try:
                    if child.tag == "Predication":
                        utterance.relations.append(_relation(child, entities, element))
                    elif kind := child.get("semtypes", "").split(",")[0]:
                        utterance.entities.append(_argument(child, kind, element))
                except ValueError as error:
                    yield BadRecord(line_of(child), str(error))
        if utterances:
            yield extraction(utterances)
        else:
            yield BadRecord(line_of(document), "the document has no sentences")


def _relation(
    predication: Element, entities: dict[str | None, Element], utterance: Element
) -> Relation:
    parts = {part.tag: dict(part.attrib) for part in predication}
    sides = []
    for side in (parts.get("Subject", {}), parts.get("Object", {})):
        entity = entities.get(str(side.get("entityID")))
        if entity is None:
            raise ValueError("an argument names no entity of its document")
        sides.append(_argument(entity, str(side.get("relSemType", "")), utterance))
    predicate, negated = bare_predicate(str(parts.get("Predicate", {}).get("type", "")))
    return Relation(sides[0], predicate, negated or predication.get("negated") == "true", sides[1])


def _argument(entity: Element, kind: str, utterance: Element) -> Argument:
    cui, name, gene_ids, gene_names, words, begin = (
        entity.get(key, "") for key in ("cui", "name", "entrezID", "entrezName", "text", "begin")
    )
    origin = utterance.get("begin", "")
    start = int(begin) - int(origin) if begin.isdecimal() and origin.isdecimal() else -1
    return Argument(concept(cui, name, kind, gene_ids, gene_names), words, start)
