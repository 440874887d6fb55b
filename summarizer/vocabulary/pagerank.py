"""Personalized PageRank from each ambiguous sense, computed once when the store is built.

Agirre and Soroa's method (2009), over all relations taken as undirected. Each vector is
approximated by Andersen, Chung and Lang's push algorithm (2006), run for all senses at once.
"""

from collections.abc import Collection
from itertools import chain

import numpy as np
from scipy import sparse

from summarizer.vocabulary.draft import Draft

DAMPING = 0.85
_TOLERANCE = 5e-5
_ROUNDS = 8
_KEPT = 200


def walks(draft: Draft, senses: Collection[str]) -> dict[str, str]:
    """For each sense, the concepts that its walk favours and their ranks divided by degree."""
    # The other supplementary records are leaves that no text at hand names; they only drain rank.
    ids = [id for id, e in draft.entries.items() if e.citations or not id.startswith("MESH:C")]
    senses = sorted(set(senses).intersection(ids))
    if not senses:
        return {}
    numbers = {id: number for number, id in enumerate(ids)}
    graph = _graph(draft, numbers)
    degrees = np.maximum(graph.sum(axis=1), 1)
    ranks = _push(graph, degrees, [numbers[id] for id in senses])
    found = {}
    for row, sense in enumerate(senses):
        span = slice(ranks.indptr[row], ranks.indptr[row + 1])
        columns, values = ranks.indices[span], ranks.data[span]
        top = np.argsort(-values, kind="stable")[:_KEPT]
        pairs = zip(columns[top].tolist(), (values / degrees[columns])[top].tolist(), strict=True)
        found[sense] = " ".join(f"{ids[column]} {value:.2e}" for column, value in pairs)
    return found


def _graph(draft: Draft, numbers: dict[str, int]) -> sparse.csr_array:
    entries = (draft.entries[id] for id in numbers)
    edges = ((entry.id, other) for entry in entries for other in (*entry.parents, *entry.related))
    known = [
        (numbers[one], numbers[other])
        for one, other in chain(edges, draft.cooccurrences)
        if one in numbers and other in numbers
    ]
    ends = np.array(known, dtype=int).reshape(-1, 2).T
    graph = sparse.csr_array((np.ones(len(known)), tuple(ends)), shape=(len(numbers),) * 2)
    return graph + graph.T


def _push(graph: sparse.csr_array, degrees: np.ndarray, starts: list[int]) -> sparse.csr_array:
    steps = sparse.diags_array(DAMPING / degrees) @ graph
    shape = len(starts), graph.shape[0]
    residue = sparse.csr_array((np.ones(len(starts)), (range(len(starts)), starts)), shape=shape)
    settled = sparse.csr_array(shape)
    for _ in range(_ROUNDS):
        pushed = residue.copy()
        pushed.data[pushed.data < _TOLERANCE * degrees[pushed.indices]] = 0
        pushed.eliminate_zeros()
        settled += pushed
        residue = residue - pushed + pushed @ steps
    return (1 - DAMPING) * (settled + residue)
