"""The vocabulary on disk: memory-mapped tables in a folder that a pointer file names.

A build writes a new folder and then replaces the pointer, so no reader sees half of one.
"""

import json
import mmap
import shutil
import tempfile
from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, NamedTuple

import marisa_trie

# Raise it when a table's layout changes, or the keys that `spelling` makes.
FORMAT = 1
_POINTER = "current.json"

# When a name in a text is linked: always; where the text's other concepts support it; beside a word
# such as "gene"; or never.
Use = Literal["text", "context", "gene", "lookup"]


class Sense(NamedTuple):
    """One meaning of a key. `symbol` is the exact case that a text must use, if any.

    `share` is the part of an abbreviation's definitions that gave this meaning.
    """

    id: str
    symbol: str
    use: str
    share: str


class Record(NamedTuple):
    """A concept as it is stored. The lists are separated by spaces."""

    name: str
    type: str
    depth: str
    flags: str
    drug_class: str
    citations: str
    trees: str
    parents: str
    children: str
    related: str
    mondo_ancestors: str
    label: str


class Table:
    """A read-only mapping between strings: a trie of keys, and the values in the trie's order."""

    def __init__(self, path: Path) -> None:
        # Python opens the files, because marisa cannot open C:\Users\José on Windows.
        self._mapped_keys = _mapped(path.with_suffix(".keys"))
        self.keys = marisa_trie.Trie().map(self._mapped_keys)
        content = _mapped(path.with_suffix(".values"))
        header = 4 * (len(self.keys) + 1)
        self._offsets, self._values = content[:header].cast("I"), content[header:]
        if self._offsets[-1] != len(self._values):
            raise ValueError(f"{path} is cut off")

    def get(self, key: str) -> str | None:
        # Lone surrogates, which a command line can hold, are in no key.
        number = self.keys.get(key.encode(errors="replace").decode())
        if number is None:
            return None
        return str(self._values[self._offsets[number] : self._offsets[number + 1]], "utf-8")

    @staticmethod
    def write(path: Path, rows: Mapping[str, str]) -> None:
        keys = marisa_trie.Trie(rows, num_tries=1)
        path.with_suffix(".keys").write_bytes(keys.tobytes())
        values = [b""] * len(rows)
        for key, number in keys.iteritems():
            values[number] = rows[key].encode()
        offsets = array("I", accumulate(map(len, values), initial=0))
        path.with_suffix(".values").write_bytes(offsets.tobytes() + b"".join(values))


def _mapped(path: Path) -> memoryview:
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def pointer(directory: Path) -> dict[str, Any]:
    """What the installed store says of itself, whatever its format."""
    try:
        return dict(json.loads((directory / _POINTER).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def manifest(directory: Path) -> dict[str, Any]:
    """The same, but empty unless this code can read the store."""
    found = pointer(directory)
    return found if found.get("format") == FORMAT and (directory / found["folder"]).is_dir() else {}


def installed_version(directory: Path) -> str:
    return str(manifest(directory).get("version", ""))


@contextmanager
def new_store(directory: Path, description: Mapping[str, Any]) -> Iterator[Path]:
    """A folder to fill, which becomes the installed store only if the block ends well."""
    directory.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="store-", dir=directory))
    folder.chmod(directory.stat().st_mode)
    previous = manifest(directory).get("folder")
    try:
        yield folder
        content = {**description, "format": FORMAT, "folder": folder.name}
        (folder / _POINTER).write_text(json.dumps(content, indent=1), encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    (folder / _POINTER).replace(directory / _POINTER)
    # The previous store stays, for a reader that has just read the old pointer.
    for other in directory.glob("store-*"):
        if other.name not in (folder.name, previous):
            shutil.rmtree(other, ignore_errors=True)
