"""An extraction as `semmed extract` prints it."""

from itertools import groupby
from typing import Any

from summarizer.extraction.explanation import Explanation, Explanations
from summarizer.records import Extraction, Mention, Predication, Sentence


def extraction_to_dict(extraction: Extraction, why: Explanations | None = None) -> dict[str, Any]:
    citation = extraction.citation
    record = {
        "pmid": citation.pmid,
        "year": citation.year,
        "text": citation.text,
        "retracted": citation.retracted,
        "source": extraction.source,
        "mentions": list(map(mention_to_dict, extraction.mentions)),
        "predications": list(map(predication_to_dict, extraction.predications)),
    }
    if why:
        record["predications"] = [
            predication_to_dict(p) | {"explanation": why[p]._asdict()}
            for p in extraction.predications
        ]
    return record | {"error": extraction.error} if extraction.error else record


def span_to_dict(sentence: Sentence) -> dict[str, int]:
    return {"start": sentence.start, "end": sentence.end}


def mention_to_dict(mention: Mention) -> dict[str, Any]:
    (concept_id, name, kind), start, end = mention
    return {"id": concept_id, "name": name, "type": kind, "start": start, "end": end}


def predication_to_dict(predication: Predication) -> dict[str, Any]:
    return {
        "subject": mention_to_dict(predication.subject),
        "predicate": predication.predicate,
        "object": mention_to_dict(predication.object),
        "negated": predication.negated,
        "certainty": predication.certainty,
        "confidence": round(predication.confidence, 3),
        "qualifier": predication.qualifier,
        "sentence": span_to_dict(predication.sentence),
    }


def extraction_to_text(extraction: Extraction, why: Explanations | None = None) -> str:
    """The citation, then each sentence that says something, above what it says."""
    citation = extraction.citation
    year = f" ({citation.year})" if citation.year else ""
    lines = [f"{citation.pmid}{year}{' RETRACTED' * citation.retracted}  {citation.title}".rstrip()]
    ordered = sorted(extraction.predications, key=lambda p: p.sentence.start)
    for sentence, group in groupby(ordered, lambda p: p.sentence.text):
        predications = list(group)
        if sentence and sentence != citation.title:
            lines.append(f"  {sentence}")
        lines += (
            [line for p in predications for line in (_statement(p), *_reasons(p, why[p]))]
            if why
            else dict.fromkeys(map(_statement, predications))
        )
    if not ordered:
        lines.append(
            f"  Not read: {extraction.error}" if extraction.error else "  No predications."
        )
    # A citation's control characters must not reach the terminal.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _statement(p: Predication) -> str:
    notes = ", ".join(filter(None, [p.certainty.replace("asserted", ""), p.qualifier]))
    predicate = "NOT " * p.negated + p.predicate
    statement = f"    -> {p.subject.concept.name} {predicate} {p.object.concept.name}"
    return f"{statement}  ({notes})" if notes else statement


def _reasons(p: Predication, why: Explanation) -> list[str]:
    weights = ", ".join(f"{name} {weight:+.2f}" for name, weight in why.weights)
    reasons = [
        f"rule: {why.rule}" + f" (between them: {why.path})" * bool(why.path),
        f"negation: {why.negation or 'none'}",
        f"confidence: {p.confidence:.2f}, from {why.prior:.2f}" + f" by {weights}" * bool(weights),
    ]
    return [f"       {reason}" for reason in reasons]
