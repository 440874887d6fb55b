"""How fast files are read and imported, and in how much memory."""

import gzip
import io
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import DATA, SEMMED, report
from summarizer.formats import read
from summarizer.formats.citations import pubmed_xml
from summarizer.records import Extraction

ROWS = 2_000_000
CITATIONS = 20_000
PREDICATES = ("TREATS", "PROCESS_OF", "LOCATION_OF", "NEG_CAUSES", "compared_with", "ISA")


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def main() -> None:
    # The imports come first, while this process is small: a child's peak starts at its parent's.
    with tempfile.TemporaryDirectory() as scratch:
        semmeddb(Path(scratch))
        citations(Path(scratch))
    against_biopython()
    semrep()


def semmeddb(scratch: Path) -> None:
    for rows in (ROWS // 10, ROWS):
        run = imported(scratch, predication_rows(rows))
        assert f"{rows:,} added" in run.output, run.output
        report(f"SemMedDB import of {rows:,} rows, peak memory", f"{run.megabytes:.0f} MB", "< 500")
    rates = f"{ROWS / run.seconds:,.0f} ({ROWS / run.cpu_seconds:,.0f} by CPU time)"
    report("SemMedDB rows a second, into SQLite", rates, ">= 20,000")


def citations(scratch: Path) -> None:
    for count in (CITATIONS // 10, CITATIONS):
        run = imported(scratch, pubmed_records(count))
        assert f"{count:,} added" in run.output, run.output
        report(f"PubMed XML import of {count:,}, peak memory", f"{run.megabytes:.0f} MB", "< 500")
    report("Citations stored and indexed a second, by CPU time", f"{count / run.cpu_seconds:,.0f}")


def against_biopython() -> None:
    from Bio import Entrez

    document = "".join(pubmed_records(1500)).encode()
    ours = cpu_seconds(lambda: len(list(pubmed_xml.parse(io.BytesIO(document)))))
    theirs = cpu_seconds(lambda: len(Entrez.read(io.BytesIO(document))["PubmedArticle"]))
    figure = f"{theirs / ours:.1f}x ({1500 / ours:,.0f} against {1500 / theirs:,.0f} a second)"
    report("PubMed XML read, against Bio.Entrez.read", figure, ">= 2x")


def semrep() -> None:
    def triples(name: str) -> list[tuple[object, ...]]:
        documents = (e for e in read(DATA / "formats/semrep" / name) if isinstance(e, Extraction))
        return sorted(
            (p.negated, d.citation.pmid, p.sentence, p.subject[0], p.predicate, p.object[0])
            for d in documents
            for p in d.predications
        )

    full, plain, xml = map(triples, ("two.full.txt", "two.plain.txt", "two.xml"))
    verdict = "the same" if full == plain == xml else "DIFFERENT"
    report("SemRep predications in three layouts", f"{len(full)}, {verdict}", "49, the same")
    batch = triples("batch400.full.txt.gz")
    negated = sum(bool(triple[0]) for triple in batch)
    report("SemRep predications in 400 abstracts, negated", f"{len(batch)}, {negated}", "1849, 28")


def imported(scratch: Path, text: Iterable[str]) -> Run:
    """Gzips the text and imports it into a new installation."""
    home = Path(tempfile.mkdtemp(dir=scratch))
    with gzip.open(home / "input.gz", "wt", encoding="utf-8", compresslevel=1) as file:
        file.writelines(text)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("SEMMED_")}
    environment |= {"SEMMED_HOME": str(home), "SEMMED_EUTILS_URL": "http://127.0.0.1:9/"}
    subprocess.run([*SEMMED, "import", "--list"], env=environment, check=True)
    started = time.perf_counter()
    with subprocess.Popen(
        [*SEMMED, "import", str(home / "input.gz")],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes, output)


def predication_rows(count: int) -> Iterator[str]:
    """Five rows a citation, with the citations in no order."""
    draw = random.Random(0)
    for n in range(count):
        pmid = n // 5 * 7_368_787 % 37_000_003 + 1
        sides = (
            f'"C{cui:07}","Invented concept {cui}","{kind}","1"'
            for cui, kind in ((draw.randrange(300_000), "phsu"), (draw.randrange(300_000), "dsyn"))
        )
        start = f'"{10_000_000 + n}","{n // 2}","{pmid}","{draw.choice(PREDICATES)}"'
        yield f"{start},{','.join(sides)},\\N,\\N,\\N\n"


def pubmed_records(count: int) -> Iterator[str]:
    """A real E-utilities reply, its 30 records repeated under new PMIDs."""
    reply = (DATA / "formats/pubmed-xml/hypertension_pubmed.xml").read_text(encoding="utf-8")
    records = re.findall(r"<PubmedArticle>.*?</PubmedArticle>", reply, re.DOTALL)
    yield reply[: reply.index("<PubmedArticle>")]
    for n in range(count):
        yield re.sub(r">\d+</PMID>", f">{n + 1}</PMID>", records[n % len(records)], count=1)
    yield "</PubmedArticleSet>\n"


def cpu_seconds(count_records: Callable[[], int]) -> float:
    """The best of three."""
    times = []
    for _ in range(3):
        started = time.process_time()
        assert count_records() == 1500
        times.append(time.process_time() - started)
    return min(times)


if __name__ == "__main__":
    main()
