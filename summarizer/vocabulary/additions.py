"""What a user has added to the vocabulary, kept beside the store so that every rebuild has it.

Each addition is a gzipped file of JSON lines named by its content. The store's manifest says which
are in force, so an addition whose build fails changes nothing.
"""

import gzip
import hashlib
import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from summarizer.errors import SemMedError
from summarizer.vocabulary.store import pointer

KINDS = ("mesh-descriptors", "mesh-supplements", "umls", "synonyms")


class Addition(NamedTuple):
    file: str
    source: str
    records: int


def installed(directory: Path) -> dict[str, Addition]:
    added = pointer(directory).get("added", {})
    return {kind: Addition(*added[kind]) for kind in KINDS if kind in added}


def stage(directory: Path, source: str, records: Iterable[Any]) -> Addition:
    folder = directory / "added"
    folder.mkdir(parents=True, exist_ok=True)
    digest, count = hashlib.sha256(), 0
    with tempfile.TemporaryDirectory(dir=directory) as scratch:
        path = Path(scratch, "records")
        with gzip.open(path, "wb", compresslevel=3) as file:
            for record in records:
                line = json.dumps(record).encode() + b"\n"
                digest.update(line)
                file.write(line)
                count += 1
        name = f"{digest.hexdigest()[:16]}.jsonl.gz"
        path.replace(folder / name)
    return Addition(name, source, count)


def records(directory: Path, added: Mapping[str, Addition], kind: str) -> Iterator[Any]:
    if kind not in added:
        return
    try:
        with gzip.open(directory / "added" / added[kind].file) as file:
            yield from map(json.loads, file)
    except (OSError, EOFError, ValueError):
        name = kind.partition("-")[0]
        raise SemMedError(
            f"the kept copy of {added[kind].source} is damaged; add it again, or run "
            f"`semmed vocabulary remove {name}`"
        ) from None


def discard_unused(directory: Path) -> None:
    used = {addition.file for addition in installed(directory).values()}
    for path in directory.glob("added/*.jsonl.gz"):
        if path.name not in used:
            path.unlink()
