"""Tells drugs from body substances and families from single substances, and gives drug classes."""

import re
from collections.abc import Mapping, Sequence

from summarizer.vocabulary.draft import Draft, Entry
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.sources.synonyms import resolve, split

_ANTIBIOTICS = "MESH:D000900"
# Types that say only what a substance is made of, and give way when it is known to be a drug.
_STRUCTURAL = ("orch", "inch", "chem", "nnon", "hops", "irda")
_MEDICINES = ("phsu", "antb")
_ESSENTIAL_ROLES = ("fundamental metabolite", "neurotransmitter")
_BODILY_ROLES = ("human metabolite", *_ESSENTIAL_ROLES)
# Stems of International Nonproprietary Names that mark a drug without giving it a class.
_DRUG_STEM = re.compile(
    r"(?:cept|stat|tide|relin|relix|pressin|grastim|plostim|poetin|sen|siran|leucel|vec|prost|milast)$"
)
_CEPHALOSPORIN = re.compile(r"cef|cepha(?:lexin|lothin|loridine|pirin)|cephradine")
_LONGEST_STEM = 15


def assign_classes(draft: Draft, rows: Sequence[Mapping[str, str]]) -> list[str]:
    """By the table's members, then stems, then roles. Returns the members that are unknown."""
    rows = [row for row in rows if row["id"] in draft.entries]
    unknown = []
    for row in rows:
        entry = draft.entries[row["id"]]
        entry.is_class, entry.label = True, row["label"]
        entry.type = "antb" if entry.type == "antb" else "phsu"
        for name in split(row["members"]):
            if member := resolve(draft, name):
                member.drug_class = member.drug_class or row["id"]
            else:
                unknown.append(name)
    stems = re.compile("|".join(f"({row['stems'] or '(?!)'})$" for row in rows) or "(?!)")
    order = {role: n for n, row in enumerate(rows) for role in (row["id"], *split(row["roles"]))}
    for entry in draft.entries.values():
        if group(entry.type) != "CHEM" or entry.is_class or entry.drug_class:
            continue
        word = _generic_name(entry)
        stem = stems.search(word, max(0, len(word) - _LONGEST_STEM)) if word else None
        # A short stem ends too many other words to be trusted in a name that no source knows.
        if stem and (len(stem[0]) > 4 or stem[0] == "mab" or _is_known(entry)):
            entry.drug_class = rows[(stem.lastindex or 0) - 1]["id"]
        elif _is_known(entry) and _CEPHALOSPORIN.match(word):
            entry.drug_class = _ANTIBIOTICS
        elif entry.actions or (entry.is_drug and entry.is_substance and not _is_bodily(entry)):
            for roles in (entry.actions, entry.roles):
                found = [order[role] for role in roles if role in order]
                entry.drug_class = entry.drug_class or (rows[min(found)]["id"] if found else "")
    return unknown


def _generic_name(entry: Entry) -> str:
    """The word that may carry a stem, unless the entry is a family or a part of the body."""
    word, _, rest = entry.name.lower().partition(" ")
    if not word.isalpha() or " " in rest or rest.endswith("s"):
        return ""
    if rest and not _is_known(entry):
        return ""
    metabolite = _has_role(entry, _BODILY_ROLES) and not entry.is_drug
    return "" if metabolite or entry.type in ("enzy", "rcpt", "elii") else word


def _is_known(entry: Entry) -> bool:
    return entry.is_substance or entry.is_drug or bool(entry.trees)


def _has_role(entry: Entry, roles: Sequence[str]) -> bool:
    return any(role in entry.roles for role in roles)


def _is_bodily(entry: Entry) -> bool:
    return entry.type not in (*_STRUCTURAL, *_MEDICINES) or _has_role(entry, _BODILY_ROLES)


def refine_substances(draft: Draft) -> None:
    has_children = {id for entry in draft.entries.values() if entry.trees for id in entry.parents}
    for entry in draft.entries.values():
        if group(entry.type) != "CHEM":
            continue
        if not entry.type_is_fixed:
            entry.type = _substance_type(entry)
        if entry.trees:
            entry.is_class |= _is_family(entry, entry.id in has_children)
        elif entry.id.startswith("SEMMED:"):
            entry.is_class |= _is_plural(entry.name)
        roles = (draft.find(role) for role in entry.roles) if entry.is_drug else ()
        classes = [role.id for role in roles if role and any(t[:3] == "D27" for t in role.trees)]
        entry.related = (
            *entry.related,
            *entry.actions,
            *classes,
            *filter(None, [entry.drug_class]),
        )


def _substance_type(entry: Entry) -> str:
    if entry.drug_class == _ANTIBIOTICS:
        return "antb"
    if entry.type in _MEDICINES or entry.is_class:
        return entry.type
    if entry.drug_class or entry.name.endswith("combination"):
        return "phsu"
    if entry.is_substance and _DRUG_STEM.search(entry.name.lower()) and " " not in entry.name:
        return "phsu"
    if entry.type not in _STRUCTURAL:
        synthetic = entry.type in ("aapp", "bacs") and not _has_role(entry, _BODILY_ROLES)
        return "phsu" if synthetic and entry.is_drug and entry.is_substance else entry.type
    if _has_role(entry, _ESSENTIAL_ROLES):
        return "bacs"
    if entry.is_drug or entry.actions:
        return "phsu"
    if _has_role(entry, _BODILY_ROLES):
        return "bacs"
    # What DrugBank lists under one word, and ChEBI gives no other use, is a drug.
    return "phsu" if entry.is_substance and entry.name.isalpha() and not entry.roles else entry.type


def _is_family(entry: Entry, has_children: bool) -> bool:
    if all(tree.startswith(("D26", "D27")) for tree in entry.trees):
        return True
    return _is_plural(entry.name) and (has_children or not entry.is_substance)


def _is_plural(name: str) -> bool:
    return any(re.search(r"[^siu]s$", part) for part in name.split(", "))
