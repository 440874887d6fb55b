"""Turns a networkx graph into vis-network's data. No other module touches pyvis.

pyvis's own page loads scripts from other hosts and treats titles as markup, and its `from_nx`
loses parallel edges and widths, so only its data model is used. static/js/graph/ draws the result.
"""

from typing import Any

import networkx as nx
from pyvis.network import Network


def network_data(graph: "nx.Graph[str]") -> dict[str, list[dict[str, Any]]]:
    """Nodes in the graph's order, and every edge, with their attributes, which must suit JSON."""
    network = Network(directed=True)
    for node, attributes in graph.nodes(data=True):
        network.add_node(node, **attributes)
    arrows = "to" if graph.is_directed() else ""
    for number, (source, target, attributes) in enumerate(graph.edges(data=True)):
        network.add_edge(source, target, **{"id": f"edge-{number}", "arrows": arrows, **attributes})
    nodes, edges, *_ = network.get_network_data()
    for node in nodes:
        del node["color"]  # The page's theme decides.
    return {"nodes": nodes, "edges": edges}
