"""Adds HGNC's human genes."""

from collections.abc import Iterable, Sequence

from summarizer.vocabulary.draft import Draft, Rank

_KINDS = (
    "gene with protein product",
    "complex locus constituent",
    "RNA, micro",
    "RNA, long non-coding",
)


def add_genes(draft: Draft, rows: Iterable[Sequence[str]]) -> None:
    for id, symbol, name, status, aliases, ncbi, _, _, _, previous, _, kind, *_ in rows:
        if status != "Approved" or kind not in _KINDS:
            continue
        draft.entry(id, symbol).type = "gngm"
        if ncbi:
            draft.xrefs[f"NCBIGene:{ncbi}"] = id
        _add_symbol(draft, id, symbol, Rank.NAME)
        # MeSH has a few genes as headings too, which would split one gene's papers in two.
        heading = draft.find(f"{symbol} gene")
        if heading and heading.name.startswith("Genes, "):
            draft.add_name(id, f"{symbol} gene", Rank.PROJECT)
        if " " in name or len(name) > 6:
            draft.add_name(id, name, Rank.GENE)
        for alias in f"{aliases}, {previous}".split(", "):
            if len(alias) > 2:
                _add_symbol(draft, id, alias, Rank.GENE)


def _add_symbol(draft: Draft, id: str, symbol: str, rank: Rank) -> None:
    distinctive = _is_distinctive(symbol, rank)
    draft.add_name(id, symbol, rank, "text" if distinctive else "gene")
    # The same gene in a mouse, or its protein: Bcl-2, Akt1.
    if symbol.isupper() and (distinctive or rank < Rank.GENE) and 3 < len(symbol) < 7:
        draft.add_name(id, symbol.capitalize(), Rank.GENE, "text" if distinctive else "gene")


def _is_distinctive(symbol: str, rank: Rank) -> bool:
    """BRCA1, CD9 and CFTR are genes wherever they stand; CAT, F2 and the alias PO2 are not."""
    letters, digits = sum(map(str.isalpha, symbol)), sum(map(str.isdigit, symbol))
    if not digits:
        return rank < Rank.GENE and letters > 3 and set(symbol).isdisjoint("AEIOUY")
    return (
        symbol.startswith("CD") or letters > 2 or (rank < Rank.GENE and letters > 1 and digits > 1)
    )
