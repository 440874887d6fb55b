"""The digest job, and the form in which its result is stored."""

from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from semmed import runtime
from semmed.digests.models import DigestJob
from semmed.digests.sources import fetch_article
from summarizer.digest.methods import make_digest
from summarizer.digest.reading import read_article
from summarizer.digest.records import BodySentence, Digest, Document, Topic
from summarizer.linking.linker import Linker
from summarizer.records import Article, Concept, Mention, Paragraph


def digest(job: DigestJob) -> None:
    if job.result is not None:
        return
    vocabulary = runtime.vocabulary()
    article = fetch_article(job.article_id) if job.article_id else _given_article(job)
    result = dump(make_digest(article, vocabulary, Linker(vocabulary)))
    # An update, because the reader may have deleted the row meanwhile.
    DigestJob.objects.filter(pk=job.pk).update(
        result=result, name=article.title or job.name, content=b""
    )


def _given_article(job: DigestJob) -> Article:
    with TemporaryDirectory() as directory:
        path = Path(directory, "article")
        path.write_bytes(job.content)
        return read_article(path, job.name)


def dump(made: Digest) -> dict[str, Any]:
    """Of the mentions, only the hubs' are kept: the page has no use for the others."""
    document = made.document
    hubs = {hub for topic in made.topics for hub in topic.hubs}
    sentences = [
        sentence._replace(mentions=tuple(m for m in sentence.mentions if m.concept in hubs))
        for sentence in document.sentences
    ]
    return {
        "article": asdict(replace(document.article, paragraphs=())),
        "headings": [paragraph.headings for paragraph in document.article.paragraphs],
        "sentences": sentences,
        "abbreviations": document.abbreviations,
        "ranking": made.ranking,
        "topics": made.topics,
    }


def load(stored: Any) -> Digest:
    sentences = tuple(
        BodySentence(text, paragraph, part, tuple(Mention(Concept(*c), *at) for c, *at in mentions))
        for text, paragraph, part, mentions in stored["sentences"]
    )
    texts: list[list[str]] = [[] for _ in stored["headings"]]
    for sentence in sentences:
        texts[sentence.paragraph].append(sentence.text)
    paragraphs = tuple(
        Paragraph(" ".join(text), tuple(headings))
        for text, headings in zip(texts, stored["headings"], strict=True)
    )
    article = Article(**stored["article"] | {"paragraphs": paragraphs})
    topics = tuple(
        Topic(tuple(Concept(*hub) for hub in hubs), tuple(numbers))
        for hubs, numbers in stored["topics"]
    )
    document = Document(article, sentences, frozenset(), stored["abbreviations"])
    return Digest(document, tuple(stored["ranking"]), topics)
