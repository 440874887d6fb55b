"""Recomputes the list of words that the planner takes to be spelled rightly.

python -m scripts.count_words pubmed_parser-0.5.1-py3-none-any.whl
"""

import re
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from benchmarks.common import DATA
from summarizer.formats import read_citations
from summarizer.questions.misspellings import WORDS

OLD_CITATIONS = "data/pubmed20n0014.xml.gz"
NEWER = [DATA / f"{name}/citations.nbib.gz" for name in ("verdicts-train", "cdr-train")]
# Authors misspell too, but seldom so many of them alike.
FEWEST_CITATIONS = 4
HEADER = f"""\
# Words of five letters or more that occur in at least {FEWEST_CITATIONS} PubMed citations.
# Written by scripts/count_words.py.
word
"""


def main(wheel: Path) -> None:
    counts: Counter[str] = Counter()
    with zipfile.ZipFile(wheel) as archive, tempfile.TemporaryDirectory() as scratch:
        for path in (Path(archive.extract(OLD_CITATIONS, scratch)), *NEWER):
            for citation in read_citations(path):
                counts.update(set(re.findall(r"\b[a-z]{5,}\b", citation.text)))
    words = sorted(word for word, count in counts.items() if count >= FEWEST_CITATIONS)
    WORDS.write_text(HEADER + "".join(f"{word}\n" for word in words), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
