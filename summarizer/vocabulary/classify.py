"""Gives entries what MeSH does not: a semantic type, a depth, and vagueness."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from summarizer.tables import read_table
from summarizer.vocabulary.draft import TABLES, Draft, Entry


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
        if entry.headings and entry.name.endswith(("protocol", "regimen")):
            entry.type = "topp"


def _rule(tree: str, rules: Mapping[str, tuple[int, str]]) -> tuple[int, str] | None:
    """The rule for the longest prefix of a tree number, down to its category's letter."""
    while tree and tree not in rules:
        tree = tree.rpartition(".")[0] or tree[: len(tree) > 1]
    return rules.get(tree)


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
