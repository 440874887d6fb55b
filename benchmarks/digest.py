"""Digests against their articles' abstracts: the default method, the paper's Table 2, and speed."""

from benchmarks import digest_default, digest_pdf, digest_speed, digest_table
from benchmarks.articles import PATHS, abstract_of
from benchmarks.common import report, score
from scripts.fit_digest_weights import installed_vocabulary
from summarizer.digest.reading import read_article


def main() -> None:
    scored = score("digests")
    report("Default, the scorer: ROUGE-1 F1", scored["rouge1"], ">= .54")
    report("Default, the scorer: ROUGE-2 F1", scored["rouge2"], ">= .245")
    vocabulary = installed_vocabulary()
    articles = [read_article(path) for path in PATHS]
    abstracts = [abstract_of(path) for path in PATHS]
    digest_speed.measure(articles, abstracts, vocabulary)
    digest_pdf.main()
    digest_default.measure(articles, abstracts, vocabulary)
    digest_table.measure(articles, abstracts, vocabulary)


if __name__ == "__main__":
    main()
