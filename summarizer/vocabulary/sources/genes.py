"""Adds HGNC's human genes."""

from collections.abc import Iterable, Sequence

from summarizer.vocabulary.draft import Draft, Rank

_KINDS = ("gene with protein product", "RNA, micro", "RNA, long non-coding")


def add_genes(draft: Draft, rows: Iterable[Sequence[str]]) -> None:
    for id, symbol, name, status, aliases, ncbi, _, _, _, previous, _, kind, *_ in rows:
        if status != "Approved" or kind not in _KINDS:
            continue
        draft.entry(id, symbol).type = "gngm"
        if ncbi:
            draft.xrefs[f"NCBIGene:{ncbi}"] = id
        draft.add_name(id, symbol, Rank.NAME, "text" if _is_distinctive(symbol) else "gene")
        draft.add_names(id, [name], Rank.GENE)
        for alias in f"{aliases}, {previous}".split(", "):
            if len(alias) > 2:
                draft.add_name(id, alias, Rank.GENE, "gene")


def _is_distinctive(symbol: str) -> bool:
    """BRCA1 is a gene wherever it stands; CAT, IMPACT and F2 mostly are not."""
    return len(symbol) > 3 and not symbol.isalpha() and sum(map(str.isalpha, symbol)) > 1
