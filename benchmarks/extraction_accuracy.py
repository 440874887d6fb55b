"""The built-in extractor against labelled sets, through the command line.

Each relation set is halved by a checksum of the PMID. Errors were studied on one half only, and
the other is reported as held out.
"""

import gzip
import json
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.common import DATA, report, score
from summarizer.formats import read_citations
from summarizer.tables import read_table

SENTENCES = Path(__file__).with_name("extraction_sentences.tsv")
HALVED = ("relations/harms", "relations/interactions", "relations/genetics", "cdr")
TARGETS = {
    "harms": "F1 >= .78 at P >= .85",
    "interactions": "F1 >= .55 at P >= .70",
    "genetics": "F1 >= .58 at P >= .75",
    "cdr": "F1 >= .60",
}


def write_gold(folder: Path, records: Iterable[Any]) -> None:
    folder.mkdir(parents=True)
    lines = "".join(json.dumps(record) + "\n" for record in records)
    (folder / "gold.jsonl.gz").write_bytes(gzip.compress(lines.encode()))


def relations(is_held_out: bool) -> None:
    with tempfile.TemporaryDirectory() as data:
        for name in HALVED:
            with gzip.open(DATA / name / "gold.jsonl.gz", "rt", encoding="utf-8") as lines:
                gold = list(map(json.loads, lines))
            half = (g for g in gold if zlib.crc32(g["pmid"].encode()) % 2 == is_held_out)
            write_gold(Path(data, name), half)
            Path(data, name, "citations.nbib.gz").symlink_to(DATA / name / "citations.nbib.gz")
        figures = score("relations", "--data", data) | {
            "cdr": score("cdr", "--data", data)["causes"]
        }
    for name, target in TARGETS.items():
        report(f"{name}, {'held-out' if is_held_out else 'studied'} half", figures[name], target)


def _predications(row: dict[str, str]) -> Iterator[dict[str, Any]]:
    def span(offsets: str) -> dict[str, int]:
        start, end = (int(offset) - int(row["start"]) for offset in offsets.split("-"))
        return {"start": start, "end": end}

    for subject, predicate, object in (p.split(",") for p in row["predications"].split()):
        yield {
            "subject": span(subject),
            "predicate": predicate.removeprefix("NEG_"),
            "object": span(object),
            "negated": predicate.startswith("NEG_"),
        }


def fresh_sentences() -> None:
    """Laid out as SemRep's gold standard is, so that they are scored in the same way."""
    rows = {row["pmid"]: row for row in read_table(SENTENCES)}
    with gzip.open(DATA / "corpus.nbib.gz", "rt", encoding="utf-8") as file:
        records = [r for r in file.read().split("\n\n") if r and r.split(None, 2)[1] in rows]
    with tempfile.TemporaryDirectory() as data:
        citations = Path(data, "citations.nbib.gz")
        citations.write_bytes(gzip.compress("\n\n".join(records).encode()))
        texts = {citation.pmid: citation.text for citation in read_citations(citations)}
        gold = (
            {
                "pmid": pmid,
                "sentence": texts[pmid][int(row["start"]) : int(row["end"])],
                "predications": list(_predications(row)),
            }
            for pmid, row in rows.items()
        )
        write_gold(Path(data, "semrep-gold"), gold)
        citations.rename(Path(data, "semrep-gold", citations.name))
        figures = score("predications", "--data", data)
    report("200 fresh sentences, clinical predicates", figures.pop("clinical"))
    report("200 fresh sentences (model-labelled)", figures, "F1 >= .50 at P >= .60")


def main() -> None:
    relations(is_held_out=True)
    relations(is_held_out=False)
    fresh_sentences()
    gold = score("predications")
    report("SemRep gold standard, clinical predicates", gold.pop("clinical"))
    report("SemRep gold standard, all predicates", gold)
    report("Clinical statements", score("sentences"), "32 of 32")


if __name__ == "__main__":
    main()
