"""How well and how fast copies of one paper are joined."""

import random
import resource
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.common import DATA, report
from benchmarks.formats import imported
from summarizer.formats import read_citations
from summarizer.formats.copies import Register, marks_of
from summarizer.formats.spool import Spool
from summarizer.records import Citation

RECORDS = 100_000
EXPORTS = DATA / "formats/database-exports"


def main() -> None:
    # The imports come first, while this process is small: a child's peak starts at its parent's.
    with tempfile.TemporaryDirectory() as scratch:
        for count in (RECORDS // 10, RECORDS):
            into_a_collection(Path(scratch), count)
        for count in (RECORDS // 10, RECORDS):
            from_files(Path(scratch), count)
    real_exports()
    different_papers()


def into_a_collection(scratch: Path, count: int) -> None:
    run = imported(scratch, ris_records(count))
    assert f"holds {count // 2:,} citation" in run.output, run.output
    figure = f"{run.cpu_seconds:.1f} s of CPU, {run.megabytes:.0f} MB"
    report(f"Importing and joining {count:,} records", figure, "< 60 s, < 500 MB")


def from_files(scratch: Path, count: int) -> None:
    """As `summarize` and `extract` do before they read the abstracts."""
    with (path := scratch / "records.ris").open("w", encoding="utf-8") as file:
        file.writelines(ris_records(count))
    started = time.process_time()
    with closing(Spool()) as spool:
        for citation in read_citations(path):
            spool.add(citation)
        assert sum(1 for _ in spool) == count // 2
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    figure = f"{time.process_time() - started:.1f} s of CPU, {megabytes:.0f} MB"
    report(f"Reading and joining {count:,} records", figure, "< 60 s, < 500 MB")


def real_exports() -> None:
    """DOIs say which records are one paper. Hidden, they test the joining by title."""
    medline, lens = (
        list(read_citations(EXPORTS / name)) for name in ("medline_84.ris.gz", "lens_343.ris.gz")
    )
    shared = {c.doi.lower() for c in medline} & {c.doi.lower() for c in lens}
    hidden = [replace(c, pmid=f"local-{n}", doi="") for n, c in enumerate(lens)]
    for label, second in ("as exported", lens), ("Lens's ids hidden", hidden):
        papers, dois = defaultdict(set), defaultdict(set)
        for citation, id in zip(medline + lens, kept_ids(medline + second), strict=True):
            if citation.doi:
                papers[citation.doi.lower()].add(id)
                dois[id].add(citation.doi.lower())
        double = sum(len(papers[doi]) > 1 for doi in shared)
        mixed = sum(len(own) > 1 for own in dois.values())
        figure = f"{double} of {len(shared)} left double; {mixed} joined across DOIs"
        report(f"MEDLINE with Lens, {label}", figure, "0 of 64; 0" * (second is lens))


def different_papers() -> None:
    """Records with different PMIDs ought to stay apart, unless PubMed holds a paper twice."""
    corpus = list(read_citations(DATA / "corpus.nbib.gz"))
    ids = kept_ids([replace(c, pmid=f"local-{c.pmid}") for c in corpus])
    report(
        "PubMed records joined with their PMIDs hidden",
        f"{len(ids) - len(set(ids))} of {len(ids):,}",
    )


def kept_ids(citations: Iterable[Citation]) -> list[str]:
    with closing(Register()) as register:
        ids = []
        for citation in citations:
            register.add(citation.pmid, marks_of(citation))
            ids.append(citation.pmid)
        return list(map(register.kept, ids))


def ris_records(count: int) -> Iterator[str]:
    """Invented papers of 200 words, each twice: first with a DOI or no id, then with its PMID."""
    words = [f"{a}{b}{c}" for a in "bdglmnprstvz" for b in ("ar", "ol", "imu") for c in "aeinot"]
    for second in (False, True):
        for n in range(count // 2):
            draw = random.Random(n)
            title, text = (" ".join(draw.choices(words, k=size)) for size in (12, 200))
            ids = f"DO  - 10.5555/{n}\n" * (n % 2) + f"PM  - {n + 1}\n" * second
            title = title.upper() if second else title
            yield (
                f"TY  - JOUR\nTI  - {title}\nAU  - {words[n % 200]}, A\n"
                f"PY  - {2000 + n % 25}\nAB  - RESULTS: {text}.\n{ids}ER  - \n\n"
            )


if __name__ == "__main__":
    main()
