"""Splits an article into sentences and maps it to concepts (section 4.1)."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from summarizer.digest.records import BodySentence, Document
from summarizer.formats.articles.headings import part_of
from summarizer.linking.abbreviations import definitions
from summarizer.linking.linker import Linker
from summarizer.records import Article, Concept, Mention, Part
from summarizer.text.sentences import split_sentences

GENERAL_TYPES = frozenset(["qnco", "qlco", "tmco", "ftcn", "idcn", "inpr", "menp", "spco", "lang"])
_STATISTIC = re.compile(
    r"interval|deviation|error|ratios?$|interquartile|relative risk|variance|to.treat|protocol"
    r"|controlled trial|under the curve|correlation|difference",
    re.IGNORECASE,
)
_CONCLUDING = re.compile(r"In (?:conclusion|summary)|To (?:conclude|sum)|We conclude")
_TERM = re.compile(r"\w+(?:-\w+)*")


def identify_concepts(article: Article, linker: Linker) -> Document:
    """The article is linked whole, so that its abbreviations and senses hold throughout."""
    sentences = split_article(article)
    texts = [article.title, *(sentence.text for sentence in sentences)]
    whole = "\n".join(texts)
    specific = [m for m in linker.link(whole) if m.concept.type not in GENERAL_TYPES]
    in_title, *in_body = _by_line(specific, texts)
    return Document(
        article,
        tuple(s._replace(mentions=tuple(m)) for s, m in zip(sentences, in_body, strict=True)),
        title_concepts=frozenset(mention.concept.id for mention in in_title),
        abbreviations={
            d.short: whole[d.long_start : d.long_end] for d in reversed(definitions(whole))
        },
    )


def with_own_terms(document: Document) -> Document:
    """Makes a concept of each abbreviation that the authors define and the vocabulary lacks.

    These are often the article's very subject: the new intervention, or the scale that measures it.
    """
    terms = {
        short: Concept(f"TERM:{short}", long[0].upper() + long[1:], "")
        for short, long in document.abbreviations.items()
        if len(short) > 1 and not _STATISTIC.search(long)
    }

    def complete(sentence: BodySentence) -> BodySentence:
        linked = {n for mention in sentence.mentions for n in range(mention.start, mention.end)}
        own = [
            Mention(concept, *word.span())
            for word in _TERM.finditer(sentence.text)
            if (concept := terms.get(word[0])) and linked.isdisjoint(range(*word.span()))
        ]
        return sentence._replace(mentions=(*sentence.mentions, *own))

    return replace(document, sentences=tuple(map(complete, document.sentences)))


def split_article(article: Article) -> list[BodySentence]:
    return [
        BodySentence(paragraph.text[start:end], number, part)
        for number, (paragraph, part) in enumerate(
            zip(article.paragraphs, _parts(article), strict=True)
        )
        for start, end in split_sentences(paragraph.text)
    ]


def _parts(article: Article) -> list[Part]:
    """With no heading for them, the conclusions are the paragraph that closes the discussion."""
    parts = [part_of(paragraph.headings) for paragraph in article.paragraphs]
    discussion = [n for n, part in enumerate(parts) if part in ("discussion", "limitations")]
    if "conclusions" not in parts and len(discussion) > 1:
        announced = [n for n in discussion if _CONCLUDING.match(article.paragraphs[n].text)]
        parts[(announced or discussion)[-1]] = "conclusions"
    return parts


def _by_line(mentions: Sequence[Mention], lines: Sequence[str]) -> list[list[Mention]]:
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    found: list[list[Mention]] = [[] for _ in lines]
    for concept, start, end in mentions:
        line = bisect_right(starts, start) - 1
        if end < starts[line + 1]:
            found[line].append(Mention(concept, start - starts[line], end - starts[line]))
    return found
