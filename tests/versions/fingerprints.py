"""What each stored stage makes of invented text.

`python -m tests.versions.fingerprints` records it, but refuses a changed output under an unchanged
version, unless the input changed too.
"""

import hashlib
import json
import sys
import tempfile
import zlib
from pathlib import Path
from unittest.mock import patch

import numpy as np

from scripts.judge.labels import invented
from summarizer import open_vocabulary, versions
from summarizer.appraisal.paper import to_paper
from summarizer.appraisal.verdicts import network
from summarizer.appraisal.verdicts.inputs import inputs
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.records import Citation, Section
from summarizer.tables import read_table
from summarizer.vocabulary.draft import TABLES
from tests.invented import ENTRIES, build_vocabulary

RECORD = Path(__file__).with_name("recorded.json")


def citations():
    statements = read_table(Path(__file__).parents[1] / "extraction/statements.tsv")
    said = [Citation("1", abstract=(Section("", row["text"]),)) for row in statements]
    return [*said, *(citation for citation, _ in invented())][:800]


def of_reading(vocabulary):
    """Linking, extraction and appraisal, each with the input that it was given."""
    read = citations()
    extractions = list(BuiltinExtractor(vocabulary).extract(read))
    with patch.object(network, "chances", _stand_in):
        papers = [to_paper(extraction, vocabulary) for extraction in extractions]
    mentions = [extraction.mentions for extraction in extractions]
    weights = hashlib.sha256(network.WEIGHTS.read_bytes()).hexdigest()
    return {
        "LINKING": _fingerprint(versions.LINKING, (ENTRIES, read), mentions),
        "EXTRACTION": _fingerprint(versions.EXTRACTION, (ENTRIES, read, mentions), extractions),
        "APPRAISAL": _fingerprint(versions.APPRAISAL, (ENTRIES, extractions), (weights, papers)),
    }


def of_building(vocabulary):
    """What the real vocabulary says of every word of that text."""
    words = sorted({word for citation in citations() for word in citation.text.lower().split()})
    known = [
        (
            c,
            sorted(vocabulary.ancestors(c.id)),
            vocabulary.drug_class(c.id),
            vocabulary.is_vague(c.id),
        )
        for word in words
        for c in vocabulary.lookup(word)
    ]
    tables = [read_table(path) for path in sorted(TABLES.rglob("*.tsv"))]
    return {"VOCABULARY": _fingerprint(versions.VOCABULARY, (words, tables), known)}


def _stand_in(passage, design, results):
    """The network's sums vary with the processor, so its input decides and its file is hashed."""
    arrays = inputs(passage, design, results, network.load()[1])
    seed = zlib.crc32(repr([array.round(3).tolist() for array in arrays.values()]).encode())
    treatments, conditions, _ = passage.candidates
    chance, shape = np.random.RandomState(seed), (len(treatments), len(conditions))
    stances = chance.rand(*shape, 3) ** 3
    return network.Chances(
        stances / stances.sum(-1, keepdims=True),
        chance.rand(*shape),
        chance.rand(*shape, len(passage.sentences)),
    )


def _fingerprint(version, given, made):
    given, made = (hashlib.sha256(repr(value).encode()).hexdigest()[:16] for value in (given, made))
    return {"version": version, "input": given, "output": made}


def recorded():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def undeclared(old, new):
    """Whether the same input gives another output under the same version."""
    return old != new and old | {"output": new["output"]} == new


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build_vocabulary(Path(folder, "vocabulary"))
        now = of_building(open_vocabulary()) | of_reading(open_vocabulary(folder))
    if stale := [stage for stage, old in recorded().items() if undeclared(old, now[stage])]:
        sys.exit(f"Output has changed; raise {', '.join(stale)} in summarizer/versions.py.")
    RECORD.write_text(json.dumps(now, indent=2) + "\n", encoding="utf-8")
