"""A UMLS release in Rich Release Format, streamed through a scratch database."""

import re
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.files import opening
from summarizer.vocabulary.imports.skipped import Skipped
from summarizer.vocabulary.semantic_types import TYPES_BY_TUI, group
from summarizer.vocabulary.sources.umls import UmlsConcept

_COLUMNS = {
    "MRCONSO": "CUI,LAT,TS,LUI,STT,SUI,ISPREF,AUI,SAUI,SCUI,SDUI,SAB,TTY,CODE,STR,SRL,SUPPRESS,CVF",
    "MRSTY": "CUI,TUI,STN,STY,ATUI,CVF",
    "MRREL": "CUI1,AUI1,STYPE1,REL,CUI2,AUI2,STYPE2,RELA,RUI,SRUI,SAB,SL,RG,DIR,SUPPRESS,CVF",
    "MRHIER": "CUI,AUI,CXN,PAUI,SAB,RELA,PTR,HCD,CVF",
}
_REQUIRED = ("MRCONSO", "MRSTY")
# Catalogues of codes, taxa and products: millions of names that no abstract uses.
_UNUSED_SOURCES = frozenset({"LNC", "NCBI", "ICD10PCS", "MEDCIN", "MTHSPL", "HCPCS", "CPT", "FMA"})
_USEFUL_GROUPS = frozenset({"DISO", "CHEM", "PROC", "DEVI", "ANAT", "PHYS", "GENE", "LIVB"})
_CATALOGUED = re.compile(r"[\[(:;]|\bNOS\b|\bNEC\b")
_MOST_WORDS = 7
_MOST_LINKS = 20
_SCHEMA = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TABLE atom (cui, aui, preferred, name, mesh, heading);
CREATE TABLE type (cui, type);
CREATE TABLE link (cui, relation, other);
CREATE TABLE parent (cui, aui);
"""
_INDEXES = """
CREATE INDEX atom_aui ON atom (aui);
INSERT INTO link SELECT DISTINCT parent.cui, 'PAR', atom.cui FROM parent JOIN atom USING (aui);
CREATE INDEX type_cui ON type (cui);
CREATE INDEX link_cui ON link (cui, relation);
"""


class Release:
    """The files of a release, in the folder given or in its META folder."""

    def __init__(self, folder: Path, skipped: Skipped, progress: Callable[[str], None]) -> None:
        self._folder = folder / "META" if (folder / "META").is_dir() else folder
        self._skipped, self._progress = skipped, progress
        for name in _REQUIRED:
            if not self._path(name):
                raise SemMedError(f"{folder} has no {name}.RRF; give the release's META folder")
        self._declared = {
            fields[0].removesuffix(".RRF"): (fields[2], fields[4])
            for _, fields in self._lines("MRFILES")
            if len(fields) > 5
        }

    def concepts(self, scratch: Path) -> Iterator[UmlsConcept]:
        with (
            tempfile.TemporaryDirectory(dir=scratch) as folder,
            closing(sqlite3.connect(Path(folder, "umls.sqlite3"))) as database,
        ):
            try:
                self._load(database)
                atoms = database.execute(
                    "SELECT cui, name, mesh, heading FROM atom ORDER BY cui, preferred DESC, rowid"
                )
                for _, rows in groupby(atoms, itemgetter(0)):
                    if concept := self._concept(database, list(rows)):
                        yield concept
            except sqlite3.OperationalError as error:
                raise SemMedError(f"cannot sort UMLS in {scratch} ({error}); make room") from error

    def _load(self, database: sqlite3.Connection) -> None:
        database.executescript(_SCHEMA)
        types = self._rows("MRSTY", "CUI TUI")
        database.executemany(
            "INSERT INTO type VALUES (?, ?)",
            ((cui, TYPES_BY_TUI[tui]) for cui, tui in types if tui in TYPES_BY_TUI),
        )
        database.executemany("INSERT INTO atom VALUES (?, ?, ?, ?, ?, ?)", self._atoms())
        links = self._rows("MRREL", "CUI1 REL CUI2 SUPPRESS")
        database.executemany(
            "INSERT INTO link VALUES (?, ?, ?)",
            (row[:3] for row in links if row[1] in ("PAR", "RO") and row[3] == "N"),
        )
        database.executemany("INSERT INTO parent VALUES (?, ?)", self._rows("MRHIER", "CUI PAUI"))
        database.executescript(_INDEXES)

    def _atoms(self) -> Iterator[tuple[str, str, int, str, str, bool]]:
        columns = "CUI AUI LAT SUPPRESS SAB TTY SDUI STR TS STT ISPREF"
        for cui, aui, language, suppress, source, kind, mesh, name, *marks in self._rows(
            "MRCONSO", columns
        ):
            if language == "ENG" and suppress == "N" and source not in _UNUSED_SOURCES:
                preferred = sum(mark in ("P", "PF", "Y") for mark in marks)
                in_mesh = source == "MSH"
                yield cui, aui, preferred, name, mesh * in_mesh, in_mesh and kind in ("MH", "NM")

    def _concept(
        self, database: sqlite3.Connection, atoms: Sequence[tuple[str, str, str, int]]
    ) -> UmlsConcept | None:
        cui = atoms[0][0]
        types = [row[0] for row in database.execute("SELECT type FROM type WHERE cui = ?", [cui])]
        names = list(dict.fromkeys(filter(_is_prose, (atom[1] for atom in atoms))))
        _, _, mesh, heading = max(atoms, key=lambda atom: (atom[3], bool(atom[2])))
        if not types:
            self._skipped.add("no semantic type in MRSTY")
        elif not names:
            self._skipped.add("no name that a text would use")
        elif not mesh and not _is_useful(types[0], names[0]):
            self._skipped.add("a kind of concept that is not linked, such as a quality or a pack")
        else:
            query = "SELECT DISTINCT other FROM link WHERE cui = ? AND relation = ? LIMIT ?"
            parents, related = (
                [row[0] for row in database.execute(query, [cui, relation, _MOST_LINKS])]
                for relation in ("PAR", "RO")
            )
            return UmlsConcept(cui, names, types, mesh, bool(heading), parents, related)
        return None

    def _rows(self, name: str, wanted: str) -> Iterator[tuple[str, ...]]:
        """Some columns of a file, checked against the layout and size that MRFILES gives it."""
        if not self._path(name):
            self._progress(f"No {name}.RRF: its relations are left out")
            return
        layout, size = self._declared.get(name, (_COLUMNS[name], ""))
        columns = layout.split(",")
        if missing := [column for column in wanted.split() if column not in columns]:
            raise SemMedError(f"MRFILES.RRF gives {name} no {missing[0]}; use a release in RRF")
        pick = itemgetter(*map(columns.index, wanted.split()))
        count = 0
        for count, (number, fields) in enumerate(self._lines(name, len(columns)), 1):
            if count % 1_000_000 == 1:
                self._progress(f"Reading {name}.RRF" + f", row {count:,}" * (count > 1))
            if len(fields) == len(columns) + 1:
                yield pick(fields)
            else:
                self._skipped.add(f"a row of {name}.RRF without {len(columns)} columns", number)
        if size.isdigit() and count < int(size):
            raise SemMedError(
                f"{name}.RRF has {count:,} of the {int(size):,} rows that MRFILES.RRF lists; copy "
                "it again, or remove MRFILES.RRF if you cut it on purpose"
            )

    def _lines(self, name: str, width: int = 0) -> Iterator[tuple[int, list[str]]]:
        if not (path := self._path(name)):
            return
        with opening.opened(path) as stream:
            for number, line in opening.lines(stream):
                if not line.strip():
                    continue
                if not line.endswith("\n") and (line[-1] != "|" or line.count("|") < width):
                    raise opening.CutOffError(f"line {number} stops in mid-row")
                yield number, line.rstrip("\n").split("|")

    def _path(self, name: str) -> Path | None:
        paths = (self._folder / f"{name}.{suffix}" for suffix in ("RRF", "RRF.gz"))
        return next(filter(Path.is_file, paths), None)


def _is_prose(name: str) -> bool:
    return 0 < len(name.split()) <= _MOST_WORDS and not _CATALOGUED.search(name)


def _is_useful(type: str, name: str) -> bool:
    """One-word findings are such words as Present and Negative."""
    return group(type) in _USEFUL_GROUPS and type != "clnd" and (type != "fndg" or " " in name)
