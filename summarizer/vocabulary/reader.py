"""Answers questions about concepts from the compiled store."""

import difflib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Self

from summarizer.errors import SemMedError
from summarizer.records import Concept
from summarizer.vocabulary import spelling
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.spelling import Memo
from summarizer.vocabulary.store import Record, Sense, Table, manifest

_UNKNOWN = Record("", "", "0", "", "", "0", "", "", "", "", "", "")
_CLINICAL_GROUPS = ("DISO", "CHEM", "PROC")
_MOST_COMPLETIONS = 3000


class Vocabulary:
    """An id that it does not hold has no relations, depth 0, and is neither vague nor a class."""

    def __init__(self, folder: Path, version: str) -> None:
        self.version = version
        self._folder = folder
        self._concepts = Table(folder / "concepts")
        self._terms = Table(folder / "terms")
        self._common = Table(folder / "common")
        self._xrefs = Table(folder / "xrefs")
        self._retracted = Table(folder / "retracted")
        self._walks = Table(folder / "walks")
        self._records = Memo(self._read_record, 50_000)
        self._ancestors = Memo(self._find_ancestors, 20_000)

    def __reduce__(self) -> tuple[type[Self], tuple[Path, str]]:
        """Another process opens the same files."""
        return type(self), (self._folder, self.version)

    @classmethod
    def open(cls, directory: Path) -> Self:
        found = manifest(directory)
        if not found:
            raise SemMedError(f"no current vocabulary in {directory}; run `semmed setup`")
        try:
            return cls(directory / found["folder"], found["version"])
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            message = f"the vocabulary in {directory} is damaged; run `semmed setup`"
            raise SemMedError(message) from error

    def concept(self, id: str) -> Concept | None:
        record = self._records[id]
        return None if record is _UNKNOWN else Concept(id, record.name, record.type)

    def by_xref(self, xref: str) -> Concept | None:
        """The concept that `UMLS:C0025598`, `NCBIGene:1756` or `MONDO:0005044` stands for."""
        return self.concept(self._xrefs.get(xref) or xref)

    def lookup(self, name: str) -> tuple[Concept, ...]:
        """What a typed name or synonym can mean, in any case, best first."""
        written = spelling.symbol(name), spelling.exactly(name)
        senses = self.senses(spelling.key(name))
        ranked = sorted(
            senses,
            key=lambda s: (
                s.use != "text" or s.symbol not in written,
                s.symbol not in ("", *written),
            ),
        )
        return tuple(self._concepts_of(sense.id for sense in ranked))

    def complete(self, prefix: str, limit: int = 10) -> list[Concept]:
        """Concepts with a name that starts so, the common clinical ones first."""
        start = spelling.as_typed(prefix)
        if not start:
            return []
        weights: dict[str, float] = {}
        for key in self._common.keys.iterkeys(start):
            weight, id = self._suggestion(key)
            weights[id] = max(weights.get(id, 0), weight)
        ids = sorted(weights, key=lambda id: (-weights[id], id))[:limit]
        if len(ids) < limit:
            keys = sorted(islice(self.keys_from(start), _MOST_COMPLETIONS), key=len)
            ids += [sense.id for key in keys[: 4 * limit] for sense in self.senses(key)]
        exact = [c.id for c in self.lookup(prefix)[:1] if group(c.type) in _CLINICAL_GROUPS]
        return self._concepts_of(exact + ids if len(start) > 3 else ids + exact)[:limit]

    def similar(self, name: str, limit: int = 5) -> list[Concept]:
        """Concepts of which `name` may be a misspelling, nearest first."""
        wanted = spelling.as_typed(name)
        if not wanted or limit < 1:
            return []
        keys = self._common.keys.iterkeys(wanted[0])
        near = [key for key in keys if abs(len(key) - len(wanted)) <= 3]
        close = difflib.get_close_matches(wanted, near, 4 * limit, cutoff=0.78)
        return self._concepts_of(self._suggestion(key)[1] for key in close)[:limit]

    def parents(self, id: str) -> tuple[str, ...]:
        return tuple(self._records[id].parents.split())

    def children(self, id: str) -> tuple[str, ...]:
        return tuple(self._records[id].children.split())

    def ancestors(self, id: str) -> tuple[str, ...]:
        """Every broader concept, nearest first."""
        return self._ancestors[id]

    def related(self, id: str) -> tuple[str, ...]:
        """Drug roles, mapped headings, see-also and UMLS's "other" relations, either way round."""
        return tuple(self._records[id].related.split())

    def depth(self, id: str) -> int:
        """Steps down the shortest path: 1 for a top heading such as Cardiovascular Diseases."""
        return int(self._records[id].depth)

    def citations(self, id: str) -> int:
        """How many abstracts of a fixed sample name it, which tells the common from the rare."""
        return int(self._records[id].citations)

    def tree_numbers(self, id: str) -> tuple[str, ...]:
        return tuple(self._records[id].trees.split())

    def mondo_agrees(self, narrower_id: str, broader_id: str) -> bool | None:
        """Whether Mondo holds one to be a kind of the other; None if it lacks either."""
        above = self._records[narrower_id].mondo_ancestors.split()
        return broader_id in above if above and self._records[broader_id].mondo_ancestors else None

    def is_vague(self, id: str) -> bool:
        return "v" in self._records[id].flags

    def is_class(self, id: str) -> bool:
        """Whether it is a drug class or chemical family rather than one substance."""
        return "c" in self._records[id].flags

    def drug_class(self, id: str) -> Concept | None:
        """The class under which a clinician would list a drug."""
        return self.concept(self._records[id].drug_class)

    def label(self, id: str) -> str:
        """A drug class's everyday name, such as Statins; for any other concept, its name."""
        return self._records[id].label or self._records[id].name

    def is_retracted(self, pmid: str) -> bool:
        return self._retracted.get(pmid) is not None

    def senses(self, key: str) -> list[Sense]:
        """The meanings of a key from `spelling.key`, likeliest first."""
        lines = self._terms.get(key)
        return [Sense(*line.split("\t")) for line in lines.split("\n")] if lines else []

    def keys_from(self, start: str) -> Iterator[str]:
        """The keys that start so, this one included."""
        keys: Iterator[str] = self._terms.keys.iterkeys(start)
        return keys

    def common_names(self, start: str) -> Iterator[str]:
        """The well-known names that start so, in the form of `spelling.as_typed`."""
        names: Iterator[str] = self._common.keys.iterkeys(start)
        return names

    def walk(self, id: str) -> dict[str, float]:
        """An ambiguous sense's Personalized PageRank over other concepts, divided by degree."""
        fields = (self._walks.get(id) or "").split()
        return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))

    def _suggestion(self, typed: str) -> tuple[float, str]:
        weight, id = (self._common.get(typed) or "").split()
        return float(weight), id

    def _concepts_of(self, ids: Iterable[str]) -> list[Concept]:
        return [concept for id in dict.fromkeys(ids) if (concept := self.concept(id))]

    def _read_record(self, id: str) -> Record:
        line = self._concepts.get(id)
        return Record(*line.split("\t")) if line else _UNKNOWN

    def _find_ancestors(self, id: str) -> tuple[str, ...]:
        found = [id]
        for current in found:
            found += [parent for parent in self.parents(current) if parent not in found]
        return tuple(found[1:])
