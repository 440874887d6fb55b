"""A digest cut to length, as a reader gets it."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from summarizer.digest.records import Digest, Document
from summarizer.records import Article

CAVEAT = (
    "Sentences chosen by machine from the article's body; read the article before acting on it."
)
RETRACTED = "This article has been retracted."


def by_section(document: Document, chosen: Sequence[int]) -> list[tuple[str, list[int]]]:
    def section(n: int) -> str:
        headings = document.article.paragraphs[document.sentences[n].paragraph].headings
        return headings[0] if headings else ""

    return [(heading, list(numbers)) for heading, numbers in groupby(chosen, section)]


def glossary(document: Document, chosen: Sequence[int]) -> dict[str, str]:
    """The abbreviations that the digest uses and only the rest of the article spells out."""
    text = " ".join(document.sentences[n].text for n in chosen)
    lowered = text.lower()
    return {
        short: long
        for short, long in sorted(document.abbreviations.items())
        if long.lower() not in lowered and re.search(rf"(?<!\w){re.escape(short)}s?(?!\w)", text)
    }


def reference(article: Article) -> str:
    ids = (
        article.pmid and f"PMID {article.pmid}",
        article.pmcid,
        article.doi and f"doi:{article.doi}",
    )
    return " · ".join(filter(None, [article.journal, str(article.year or ""), *ids]))


def digest_to_text(digest: Digest, chosen: Sequence[int], source: str) -> str:
    document, article = digest.document, digest.document.article
    blocks = [[article.title or source, reference(article), RETRACTED * article.retracted]]
    for heading, numbers in by_section(document, chosen):
        blocks.append([heading, *(f"- {document.sentences[n].text}" for n in numbers)])
    if terms := glossary(document, chosen):
        blocks.append(["; ".join(f"{short}: {long}" for short, long in terms.items())])
    words = sum(document.sentences[n].words for n in chosen)
    blocks.append([f"{words:,} of {article.words:,} words. {CAVEAT}"])
    return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks) + "\n"


def digest_to_dict(digest: Digest, chosen: Sequence[int], source: str) -> dict[str, Any]:
    document = digest.document
    return {
        "source": source,
        "sentences": [document.sentences[n].text for n in chosen],
        "sections": [name for name, numbers in by_section(document, chosen) for _ in numbers],
        "title": document.article.title,
        "retracted": document.article.retracted,
        "abbreviations": glossary(document, chosen),
        "topics": [
            {"hubs": [hub._asdict() for hub in topic.hubs], "sentence_count": len(topic.sentences)}
            for topic in digest.topics
        ],
    }
