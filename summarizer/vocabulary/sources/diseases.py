"""Merges Mondo, the Disease Ontology, HPO and EFO into MeSH, mostly for their synonyms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from summarizer.vocabulary import spelling
from summarizer.vocabulary.draft import Draft, Entry, Rank
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.spelling import Memo

Term = Mapping[str, Any]

# The term under which an ontology's disorders stand, and the type of one that MeSH lacks. The
# last two ontologies only lend synonyms.
ONTOLOGIES = {
    "mondo": ("MONDO:0000001", "dsyn"),
    "hp": ("HP:0000118", "fndg"),
    "doid": ("", ""),
    "efo": ("", ""),
}
_PREFIXES = {"MSH": "MESH", "MeSH": "MESH", "UMLS_CUI": "UMLS"}
_JUNK = re.compile(r"[\[(;]|\bNOS\b|^obsolete|unspecified|^\w+(?:ic|al|ous|ary|ive|ed|ing)$", re.I)
# In a text, "reduced systolic blood pressure" is a verb and its object, not hypotension.
_VERB = re.compile(r"(?:increased|decreased|reduced) ", re.IGNORECASE)
_CHANGE = re.compile(r"^(?:abnormal|increased|decreased|reduced|elevated|raised|high |low )")
_COMPOUND = re.compile(rf" (?:and|or|with|of|in|to) |{_CHANGE.pattern}")
# A subtype is often given the whole disease's names, which lack these marks.
_SUBTYPE = re.compile(r"\d|\b[IVX]+\b|(?i:famili|heredit|syndromic|autosomal|linked|congenital)")
_QUALIFIERS = frozenset(
    {"acute", "chronic", "subacute", "severe", "mild", "recurrent", "progressive", "transient"}
    | {"adult", "childhood", "pediatric", "neonatal", "juvenile", "infantile", "human"}
    | {
        "advanced",
        "moderate",
        "early",
        "late",
        "persistent",
        "intermittent",
        "episodic",
        "nocturnal",
        "segmental",
        "granulomatous",
        "undifferentiated",
    }
    | {"idiopathic", "primary", "secondary", "acquired", "sporadic", "isolated", "classic"}
    | {"generalized", "localized", "disseminated", "diffuse", "focal", "multiple", "bilateral"}
    | {"malignant", "invasive", "metastatic", "refractory", "symptomatic", "drug-induced", "toxic"}
)


def add_ontology(draft: Draft, name: str, terms: Sequence[Term], mapped: Mapping[str, str]) -> None:
    prefix = name.upper()
    root, new_type = ONTOLOGIES[name]
    by_id = {_prefixed(prefix, term["id"]): term for term in terms}
    parents = {
        id: [_prefixed(prefix, above) for above in term.get("relations", {}).get("is_a", ())]
        for id, term in by_id.items()
    }
    ancestry = _ancestry(parents)
    placed: dict[str, Entry] = {}
    unknown = []
    for id, term in by_id.items():
        if term["name"].startswith("obsolete"):
            continue
        if entry := _counterpart(draft, term, mapped.get(id, ""), by_name_only=name == "efo"):
            placed[id] = entry
            _lend_names(draft, entry, id, term)
        elif root in ancestry[id] and not _has_known_head(draft, term["name"], name):
            unknown.append(id)
    for id in unknown:
        above = [placed[other] for other in parents[id] if other in placed]
        if name == "hp" and (heading := _covering_heading(above)):
            _lend_names(draft, heading, id, {**by_id[id], "xrefs": ()})
            del draft.xrefs[id]
        elif name != "hp" or not _COMPOUND.search(by_id[id]["name"].lower()):
            placed[id] = draft.entry(id, by_id[id]["name"])
            placed[id].type = new_type
            _lend_names(draft, placed[id], id, by_id[id])
    for id, entry in placed.items():
        if entry.id == id or name == "mondo":
            ancestors = [placed[other] for other in ancestry[id] if other in placed]
            _place(entry, id, ancestors, len(parents[id]))


def _covering_heading(parents: Sequence[Entry]) -> Entry | None:
    """A finding's one parent, if that is a specific heading: MeSH would index it there."""
    if len(parents) != 1 or group(parents[0].type) != "DISO" or parents[0].name.endswith("ies"):
        return None
    specific = parents[0].trees and not parents[0].name.endswith(("Diseases", "Disorders"))
    return parents[0] if specific else None


def _place(entry: Entry, id: str, ancestors: Sequence[Entry], parents: int) -> None:
    """`ancestors` are nearest first. A new concept takes its type from the nearest in MeSH."""
    above = [ancestor.id for ancestor in ancestors]
    if entry.id == id:
        entry.parents = tuple(dict.fromkeys(above[:parents]))
        nearest = next((ancestor.type for ancestor in ancestors if ancestor.trees), "")
        entry.type = nearest if nearest in ("neop", "mobd") else entry.type
    if id.startswith("MONDO:"):
        entry.mondo_ancestors = tuple(dict.fromkeys((*entry.mondo_ancestors, entry.id, *above)))


def _has_known_head(draft: Draft, name: str, ontology: str = "") -> bool:
    """Whether a name is only a MeSH disorder with words such as "acute" before it.

    Any word counts as such for HPO, whose terms are findings described ever more finely.
    """
    words = name.lower().split()
    for start in range(1, len(words)):
        if ontology != "hp" and words[start - 1] not in _QUALIFIERS:
            break
        head = draft.find(" ".join(words[start:]), Rank.DERIVED)
        if head and group(head.type) == "DISO" and head.id.startswith("MESH:"):
            return True
    return False


def _counterpart(draft: Draft, term: Term, mapped: str, by_name_only: bool) -> Entry | None:
    """The disorder already in the draft that this term is: by name, else by cross-reference."""
    xrefs = list(_xrefs(term))
    mesh = [draft.entries[id] for id in (*xrefs, mapped) if id in draft.entries]
    shared = [draft.entries[draft.xrefs[xref]] for xref in xrefs if xref in draft.xrefs]
    named = draft.find(term["name"])
    if named and group(named.type) != "DISO" and named in mesh:
        return named
    if by_name_only:
        return named if named and group(named.type) == "DISO" else None
    synonymous = (draft.find(synonym, Rank.ENTRY_TERM) for synonym in term.get("synonyms", ()))
    agreed = (entry for entry in synonymous if entry in mesh) if len(mesh) > 1 else ()
    found = chain([named], agreed, mesh, shared, [draft.find(term["name"], Rank.SYNONYM)])
    return next((entry for entry in found if entry and group(entry.type) == "DISO"), None)


def _lend_names(draft: Draft, entry: Entry, id: str, term: Term) -> None:
    if group(entry.type) == "DISO":
        if not _VERB.match(term["name"]):
            draft.add_names(entry.id, [term["name"].removesuffix(" (disease)")], Rank.NAME)
        words = set(spelling.key(term["name"]).split())
        names = [name for name in term.get("synonyms", ()) if _is_sound(draft, name, words)]
        if _SUBTYPE.search(entry.name) and not entry.trees:
            names = list(filter(_SUBTYPE.search, names))
        if id.startswith("HP:") and not entry.trees:
            # HPO's lay terms are often everyday phrases: "short arm", "one nostril".
            stems = {word[:4] for word in words}
            names = [name for name in names if stems & {w[:4] for w in name.lower().split()}]
            names = [name for name in names if not _CHANGE.match(name.lower())]
        draft.add_names(entry.id, names, Rank.SYNONYM)
    for xref in (id, *(xref for xref in _xrefs(term) if xref.startswith("UMLS:"))):
        if xref != entry.id:
            draft.xrefs.setdefault(xref, entry.id)


def _is_sound(draft: Draft, synonym: str, words_of_name: set[str]) -> bool:
    """Not a note, an adjective, or a part of the name, which is likely to mean something wider."""
    key = spelling.key(synonym)
    if any(name.rank < Rank.SYNONYM and not name.symbol for name in draft.names.get(key, ())):
        return False
    return not (
        _JUNK.search(synonym)
        or _VERB.match(synonym)
        or set(key.split()) < words_of_name
        or _has_known_head(draft, synonym)
    )


def _xrefs(term: Term) -> Iterator[str]:
    for xref in term.get("xrefs", ()):
        yield _prefixed(_PREFIXES.get(xref["namespace"], xref["namespace"]), xref["id"])


def _prefixed(prefix: str, id: str) -> str:
    return id if ":" in id else f"{prefix}:{id}"


def _ancestry(parents: Mapping[str, Sequence[str]]) -> Memo[str, tuple[str, ...]]:
    """Each term's ancestors, with its parents first."""

    def above(id: str) -> tuple[str, ...]:
        own = parents.get(id, ())
        return tuple(dict.fromkeys(chain(own, *(ancestry[parent] for parent in own))))

    ancestry = Memo(above)
    return ancestry
