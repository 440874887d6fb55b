"""The sentence graphs and the document graph (section 4.2)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from summarizer.digest.records import BodySentence
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

_ASSOCIATED_TYPES = sorted(
    {
        pair
        for row in read_table(Path(__file__).parent / "tables/associated_types.tsv")
        for pair in product(row["first"].split(), row["second"].split())
    }
)
# The vocabulary has no vertex for a MeSH category, so its top headings are the second level.
_TOP_HEADING = 1


class ConceptGraph(NamedTuple):
    """Undirected. `weights` is symmetric, in the order of `vertices`, which are concept ids."""

    vertices: Sequence[str]
    weights: sparse.csr_array


def sentence_graph(sentence: BodySentence, vocabulary: Vocabulary) -> frozenset[str]:
    """The vertices: its concepts and their hypernyms, less the hierarchy's top two levels."""
    named = {mention.concept.id for mention in sentence.mentions}
    vertices = named.union(*map(vocabulary.ancestors, named))
    return frozenset(vertex for vertex in vertices if vocabulary.depth(vertex) != _TOP_HEADING)


def document_graph(
    sentence_graphs: Iterable[frozenset[str]], types: Mapping[str, str], vocabulary: Vocabulary
) -> ConceptGraph:
    """Merges the sentences' graphs, and relates the concepts named, whose `types` are given."""
    vertices = sorted(frozenset[str]().union(*sentence_graphs))
    index = {vertex: n for n, vertex in enumerate(vertices)}
    named = {vertex: types[vertex] for vertex in vertices if vertex in types}
    hypernymy = [(v, parent) for v in vertices for parent in vocabulary.parents(v)]
    related = [(v, other) for v in named for other in vocabulary.related(v) if other in named]
    pairs = [(index[a], index[b]) for a, b in hypernymy + related if b in index]
    ends = [np.array(pairs, dtype=np.int32).reshape(-1, 2).T, *_associated(named, index)]
    depths = np.array([max(vocabulary.depth(vertex), 1) for vertex in vertices])
    return ConceptGraph(vertices, _weigh(np.hstack(ends), depths))


def _associated(types: Mapping[str, str], index: Mapping[str, int]) -> Iterator[NDArray[np.int32]]:
    by_type = defaultdict(list)
    for vertex, semantic_type in types.items():
        by_type[semantic_type].append(index[vertex])
    for first, second in _ASSOCIATED_TYPES:
        if first in by_type and second in by_type:
            yield np.array(np.meshgrid(by_type[first], by_type[second]), np.int32).reshape(2, -1)


def _weigh(ends: NDArray[np.int32], depths: NDArray[np.int64]) -> sparse.csr_array:
    """One edge a pair, however many relations join it: the smaller depth over the larger."""
    ends = ends[:, ends[0] != ends[1]]
    shape = len(depths), len(depths)
    joined = sparse.csr_array((np.ones(ends.shape[1], dtype=bool), tuple(ends)), shape=shape)
    rows, columns = (joined + joined.T).nonzero()
    first, second = depths[rows], depths[columns]
    weights = np.minimum(first, second) / np.maximum(first, second)
    return sparse.csr_array((weights, (rows, columns)), shape=shape)
