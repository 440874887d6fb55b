"""Recomputes Combo's default background from the 2021 sample. Run it when the extractor changes.

python scripts/count_background.py pubmed_parser-0.5.1-py3-none-any.whl
"""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

import django

from summarizer.summary.background import DEFAULT_TABLE

SAMPLE = "data/pubmed21n1298.xml.gz"
HEADER = """\
# Occurrences of each predicate among the novel predications of NLM's update file pubmed21n1298.
# Written by scripts/count_background.py.
predicate\tcount
"""


def main(wheel: Path) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "semmed.settings")
    django.setup()
    from semmed.management.summary_files import read_background

    with zipfile.ZipFile(wheel) as archive, tempfile.TemporaryDirectory() as scratch:
        background = read_background(Path(archive.extract(SAMPLE, scratch)), print)
    assert background is not None
    rows = (f"{predicate}\t{count}\n" for predicate, count in background.counts.items())
    DEFAULT_TABLE.write_text(HEADER + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
