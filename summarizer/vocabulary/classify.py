"""Gives entries what MeSH does not: a semantic type, a drug class, a depth, and vagueness."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from summarizer.tables import read_table
from summarizer.vocabulary.draft import TABLES, Draft, Entry
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.sources.synonyms import resolve, split

_ANTIBIOTICS = "MESH:D000900"
# Types that say only what a substance is made of, and give way when it is known to be a drug.
_STRUCTURAL = ("orch", "inch", "chem", "nnon", "hops", "irda")
_BODILY_ROLES = ("human metabolite", "fundamental metabolite", "neurotransmitter")


def assign_types(draft: Draft) -> None:
    """By the first row of the table that any tree number, or any heading's, falls under."""
    rows = read_table(TABLES / "tree_types.tsv")
    rules = {
        tree: (order, row["type"])
        for order, row in enumerate(rows)
        for tree in row["trees"].split()
    }
    best: dict[str, tuple[int, str]] = {}
    unknown = len(rows), "cnce"
    for entry in draft.entries.values():
        if entry.trees:
            best[entry.id] = min(_rule(tree, rules) or unknown for tree in entry.trees)
    for entry in draft.entries.values():
        found = [best[id] for id in (entry.id, *entry.headings) if id in best]
        entry.type = min(found, default=unknown)[1]


def _rule(tree: str, rules: Mapping[str, tuple[int, str]]) -> tuple[int, str] | None:
    """The rule for the longest prefix of a tree number, down to its category's letter."""
    while tree and tree not in rules:
        tree = tree.rpartition(".")[0] or tree[: len(tree) > 1]
    return rules.get(tree)


def assign_drug_classes(draft: Draft) -> None:
    """Named members first, then name stems, MeSH's actions and ChEBI's roles; rows in order."""
    rows = [row for row in read_table(TABLES / "drug_classes.tsv") if row["id"] in draft.entries]
    for row in rows:
        draft.entries[row["id"]].is_class = True
        for member in filter(None, (resolve(draft, name) for name in split(row["members"]))):
            member.drug_class = member.drug_class or row["id"]
    stems = re.compile("|".join(f"({row['stems'] or '(?!)'})$" for row in rows) or "(?!)")
    order = {row["id"]: n for n, row in enumerate(rows)}
    order |= {role: n for n, row in enumerate(rows) for role in split(row["roles"])}
    for entry in draft.entries.values():
        if group(entry.type) != "CHEM" or entry.is_class or entry.drug_class:
            continue
        word = entry.name.partition(" ")[0].lower()
        if word.isalpha() and _may_be_generic_name(entry) and (stem := stems.search(word)):
            entry.drug_class = rows[(stem.lastindex or 0) - 1]["id"]
        elif (entry.is_drug or entry.actions) and not _is_bodily(entry):
            found = [order[role] for role in (*entry.actions, *entry.roles) if role in order]
            entry.drug_class = rows[min(found)]["id"] if found else ""


def _may_be_generic_name(entry: Entry) -> bool:
    return entry.is_substance or entry.is_drug or " " not in entry.name


def _is_bodily(entry: Entry) -> bool:
    return entry.type not in (*_STRUCTURAL, "phsu", "antb") or any(
        role in entry.roles for role in _BODILY_ROLES
    )


def refine_substances(draft: Draft) -> None:
    """Tells drugs from body substances, and families from single substances."""
    has_children = {id for entry in draft.entries.values() if entry.trees for id in entry.parents}
    for entry in draft.entries.values():
        if group(entry.type) != "CHEM":
            continue
        if not entry.type_is_fixed:
            entry.type = _substance_type(entry)
        if entry.trees:
            entry.is_class |= _is_family(entry, entry.id in has_children)
        roles = (draft.find(role) for role in entry.roles) if entry.is_drug else ()
        classes = [role.id for role in roles if role and any(t[:3] == "D27" for t in role.trees)]
        entry.related += (*entry.actions, *classes, *filter(None, [entry.drug_class]))


def _substance_type(entry: Entry) -> str:
    if entry.drug_class == _ANTIBIOTICS:
        return "antb"
    if entry.drug_class and entry.type not in ("horm", "vita", "antb"):
        return "phsu"
    if entry.type not in _STRUCTURAL:
        return entry.type
    if any(role in entry.roles for role in _BODILY_ROLES[1:]):
        return "bacs"
    if entry.is_drug or entry.actions:
        return "phsu"
    return "bacs" if _is_bodily(entry) else entry.type


def _is_family(entry: Entry, has_children: bool) -> bool:
    if all(tree.startswith(("D26", "D27")) for tree in entry.trees):
        return True
    plural = any(re.search(r"[^siu]s$", part) for part in entry.name.split(", "))
    return plural and (has_children or not entry.is_substance)


def assign_depths(draft: Draft) -> None:
    """Breadth first from the roots, except that a tree number gives its own depth."""
    children = defaultdict(list)
    level: list[Entry] = []
    for entry in draft.entries.values():
        for parent in entry.parents:
            children[parent].append(entry)
        if entry.trees:
            entry.depth = min(tree.count(".") for tree in entry.trees) + 1
        elif not entry.parents:
            entry.depth = 3  # Genes and other concepts outside any hierarchy are specific.
        if entry.depth:
            level.append(entry)
    level.sort(key=lambda entry: entry.depth)
    for entry in level:
        for child in children[entry.id]:
            if not child.depth:
                child.depth = entry.depth + 1
                level.append(child)


def mark_vague(draft: Draft, rows: Iterable[Mapping[str, str]]) -> None:
    """Top headings are vague; the table adds others, and excepts some."""
    for entry in draft.entries.values():
        entry.is_vague = bool(entry.trees) and entry.depth == 1
    for row in rows:
        if listed := draft.entries.get(row["id"]):
            listed.is_vague = row["vague"] == "yes"
