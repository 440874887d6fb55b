"""How long PDFs take to read: a publisher's, and the longest allowed, full of line drawings."""

import time

from benchmarks.common import DATA, report
from summarizer.digest.reading import parse_article
from summarizer.formats.articles.pdf_text import MAX_PAGES
from tests.digest.test_pdf import SENTENCE, line, pdf

LINES_A_PAGE = 20_000


def main() -> None:
    strokes = "".join(f"{n % 600} {n % 800} m {n % 590} 9 l S " for n in range(LINES_A_PAGE))
    pages = [[line(SENTENCE)] * 12 + [f"ET {strokes} BT"]] * MAX_PAGES
    files = {
        "a publisher's PDF": (DATA / "formats/database-exports/tandf.pdf").read_bytes(),
        f"{MAX_PAGES} PDF pages of {LINES_A_PAGE:,} drawn lines each": pdf(pages),
    }
    for name, content in files.items():
        started = time.process_time()
        article = parse_article(content)
        seconds = time.process_time() - started
        joined = sum(
            len(w) > 20 and w.isalpha() for p in article.paragraphs for w in p.text.split()
        )
        report(f"Reading {name}", f"{seconds:.1f} s of CPU; {joined} run-on words")


if __name__ == "__main__":
    main()
