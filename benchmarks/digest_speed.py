"""The digest's time and memory, beside sumy's LexRank."""

import gc
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.articles import PATHS, STEMMER, rouge
from benchmarks.common import SEMMED, report
from summarizer.digest.document import split_article
from summarizer.digest.length import DEFAULT_WORDS
from summarizer.digest.methods import make_digest
from summarizer.digest.reading import MAX_WORDS
from summarizer.linking.linker import Linker
from summarizer.records import Article
from summarizer.vocabulary import Vocabulary

# LexRank's time is quadratic, so both are timed on every third article.
SAMPLE = slice(0, None, 3)
_WORDS = SimpleNamespace(to_words=re.compile(r"[A-Za-z][A-Za-z'-]*").findall)
# A child starts with its parent's peak memory, so a small process stands between.
_METER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, status)
"""


def lexrank(article: Article) -> str:
    summarizer = LexRankSummarizer(STEMMER.stem)
    summarizer.stop_words = get_stop_words("english")
    sentences = [Sentence(sentence.text, _WORDS) for sentence in split_article(article)]

    def to_length(ranked):
        lengths = np.cumsum([len(str(info.sentence).split()) for info in ranked])
        return ranked[: np.searchsorted(lengths, DEFAULT_WORDS) + 1]

    best = summarizer(ObjectDocumentModel([Paragraph(sentences)]), to_length)
    return " ".join(" ".join(map(str, best)).split()[:DEFAULT_WORDS])


def cpu_seconds(work: Callable[[], object]) -> float:
    gc.freeze()  # The articles that the benchmark holds are not the work's to sweep.
    started = time.process_time()
    work()
    return time.process_time() - started


def command(*arguments: object, text: str = "") -> tuple[float, float, int]:
    """CPU seconds, peak megabytes and exit status of `semmed digest`, start-up included."""
    words = [*SEMMED, "digest", "--wsd", "w2w", *map(str, arguments)]
    done = subprocess.run(
        [sys.executable, "-c", _METER, *words],
        input=text,
        capture_output=True,
        text=True,
        check=True,
    )
    seconds, kilobytes, status = done.stdout.split()
    return float(seconds), int(kilobytes) / 1024, int(status)


def joined(articles: Sequence[Article]) -> Article:
    return replace(articles[0], paragraphs=tuple(p for a in articles for p in a.paragraphs))


def measure(articles: Sequence[Article], abstracts: Sequence[str], vocabulary: Vocabulary) -> None:
    sample, digests = articles[SAMPLE], []
    seconds = cpu_seconds(lambda: digests.extend(map(lexrank, sample)))
    scores = np.mean(list(map(rouge, abstracts[SAMPLE], digests)), axis=0).round(3)
    report(f"LexRank, {len(sample)} articles: ROUGE-1, ROUGE-2", scores)
    report(f"LexRank, {len(sample)} articles: CPU s, without start-up", f"{seconds:.1f}")
    paragraphs = joined(articles).paragraphs
    lengths = np.cumsum([len(paragraph.text.split()) for paragraph in paragraphs])
    longest = "\n\n".join(p.text for p in paragraphs[: np.searchsorted(lengths, MAX_WORDS)])
    for method in ("coverage", "paper"):
        spent, megabytes, status = command("--method", method, *PATHS[SAMPLE])
        assert status == 0
        report(f"{method}, the same: CPU s, with start-up", f"{spent:.1f}", f"<= {seconds:.1f}")
        report(f"{method}, the same: peak MB", f"{megabytes:.0f}", "< 500")
        report(f"{method}: cost of 10 articles as one", _growth(sample, vocabulary, method), "~10")
        spent, megabytes, status = command("--method", method, "/dev/stdin", text=longest)
        assert status == 0
        report(f"{method}, at the size limit", f"{spent:.1f} s, {megabytes:.0f} MB", "< 500 MB")
    spent, _, status = command("/dev/stdin", text=longest * 2)
    assert status == 1
    report("Refusal of twice the limit: CPU s, with start-up", f"{spent:.1f}")


def _growth(articles: Sequence[Article], vocabulary: Vocabulary, method: str) -> str:
    """Ten different articles joined, over their mean when apart; the best of three runs."""
    linker = Linker(vocabulary)

    def cost(batch: Sequence[Article]) -> float:
        def run() -> None:
            for article in batch:
                make_digest(article, vocabulary, linker, method)

        return min(cpu_seconds(run) for _ in range(3))

    return f"{10 * cost([joined(articles[:10])]) / cost(articles[:10]):.1f} times one"
