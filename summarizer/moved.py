"""Keeps the import of a module working from the path that it was released under."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from summarizer.tables import read_table

MOVED = {row["old"]: row for row in read_table(Path(__file__).with_suffix(".tsv"))}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, placeholder: ModuleType) -> None:
        """Both paths give one module, so its classes and caches are not doubled."""
        row = MOVED[placeholder.__name__]
        module = sys.modules[placeholder.__name__] = import_module(row["new"])
        for pair in row["renamed"].split():
            old, new = pair.split("=")
            setattr(module, old, getattr(module, new))


def install() -> None:
    if not any(isinstance(finder, _OldPaths) for finder in sys.meta_path):
        sys.meta_path.insert(0, _OldPaths())
