"""Rebuilds a citation from the sentences in SemRep's output, whichever layout they came in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from summarizer.files.strings import one_line
from summarizer.formats.citations.sections import split_sections
from summarizer.formats.citations.standing import is_retracted
from summarizer.formats.entries import PMID, BadRecord, Doubt, own_id
from summarizer.records import Citation, Concept, Extraction, Mention, Predication, Sentence

MAX_SENTENCE_LENGTH = 10_000
_CUI = re.compile(r"C\d{7}")
_PREDICATE = re.compile(r"(NEG_)?([A-Z][A-Z_]*)(?:\((?:INFER|SPEC)\))*")


class Argument(NamedTuple):
    """A concept in a sentence. `start`, where known, counts from the sentence's start."""

    concept: Concept
    words: str
    start: int = -1


class Relation(NamedTuple):
    subject: Argument
    predicate: str
    negated: bool
    object: Argument
    novel: bool | None = None


@dataclass(slots=True)
class Utterance:
    """A sentence as SemRep printed it. `part` is `ti`, `ab` or `tx`."""

    document: str
    part: str
    number: str
    text: str
    entities: list[Argument] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)


def sentence_text(text: str) -> str:
    if len(text) > MAX_SENTENCE_LENGTH:
        raise ValueError(f"the sentence is over {MAX_SENTENCE_LENGTH:,} characters")
    return text


def concept(cui: str, name: str, kind: str, gene_ids: str = "", gene_names: str = "") -> Concept:
    """A gene-only argument has no CUI, and a domain build's ids are not UMLS's."""
    if cui:
        return Concept(("UMLS:" if _CUI.fullmatch(cui) else "SEMREP:") + cui, name or cui, kind)
    gene = gene_ids.split(",")[0]
    if not gene:
        raise ValueError("an argument has neither CUI nor gene id")
    return Concept(f"NCBIGene:{gene}", gene_names.split(",")[0] or gene, kind)


@lru_cache(maxsize=1000)
def bare_predicate(text: str) -> tuple[str, bool]:
    """The predicate without its marks of negation and inference, and whether it was negated."""
    found = _PREDICATE.fullmatch(text.upper())
    if not found:
        raise ValueError("the predicate is missing or misspelt")
    return found[2], bool(found[1])


def documents(
    items: Iterable[Utterance | BadRecord | Doubt],
) -> Iterator[Extraction | BadRecord | Doubt]:
    """Without PMIDs, only a sentence number that comes round again shows a new document."""
    held: dict[tuple[str, str], Utterance] = {}
    document = ""
    for item in items:
        if not isinstance(item, Utterance):
            yield item
            continue
        key = item.part, item.number
        if held and (item.document != document or key in held):
            yield extraction(list(held.values()))
            held = {}
        held[key], document = item, item.document
    if held:
        yield extraction(list(held.values()))


def extraction(utterances: list[Utterance]) -> Extraction:
    """The document, with offsets into its title and abstract rather than SemRep's input."""
    titles: list[str] = []
    body: list[str] = []
    mentions: list[Mention] = []
    predications: list[Predication] = []
    start = 0
    for utterance in sorted(utterances, key=lambda utterance: utterance.part != "ti"):
        in_title = utterance.part == "ti"
        sentence = Sentence(one_line(utterance.text), start, "title" if in_title else "")
        if sentence.text:
            (titles if in_title else body).append(sentence.text)
            start = sentence.end + 1
        else:
            sentence = Sentence("", 0)
        found = [_mention(entity, utterance.text, sentence) for entity in utterance.entities]
        for subject, predicate, negated, target, novel in utterance.relations:
            ends = [_mention(side, utterance.text, sentence) for side in (subject, target)]
            predications.append(
                Predication(ends[0], predicate, ends[1], sentence, negated, novel=novel)
            )
            if not utterance.entities:
                found += ends
        mentions += dict.fromkeys(found)
    title, abstract = " ".join(titles), " ".join(body)
    pmid = utterances[0].document.lstrip("0")
    citation = Citation(
        pmid if PMID.fullmatch(pmid) else own_id(title, abstract),
        title,
        split_sections(abstract),
        retracted=is_retracted(title),
    )
    return Extraction(citation, mentions, predications, "semrep")


def _mention(argument: Argument, printed: str, sentence: Sentence) -> Mention:
    """Words that the sentence lacks get an empty span at its start, never a wrong one."""
    span = _span(argument, printed)
    if span is None:
        return Mention(argument.concept, sentence.start, sentence.start)
    end = sentence.start + len(one_line(printed[: span[1]]))
    return Mention(argument.concept, end - len(one_line(printed[span[0] : span[1]])), end)


def _span(argument: Argument, printed: str) -> tuple[int, int] | None:
    words, hint = argument.words.strip(), argument.start
    if not words:
        return None
    if hint >= 0 and printed.startswith(words, hint):
        return hint, hint + len(words)
    pattern = r"(?<![^\W_])" + r"\s+".join(map(re.escape, words.split())) + r"(?![^\W_])"
    spans = (found.span() for found in re.finditer(pattern, printed, re.IGNORECASE))
    return min(spans, key=lambda span: abs(span[0] - hint), default=None)
