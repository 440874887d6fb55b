// Chooses the part of a summary's graph to draw.
import { isOn } from "../graph/legend.js";

const pairOf = (edge) => JSON.stringify([edge.from, edge.to].sort());

/** The graph with each of these classes as one node, which stands where its best member did. */
export function folded({ nodes, edges }, classes) {
  const into = new Map();
  const merged = new Map();
  for (const node of nodes) {
    const fold = classes.includes(node.cluster) && !node.central;
    const id = fold ? `class:${node.cluster}` : node.id;
    const members = (merged.get(id)?.members ?? 0) + 1;
    into.set(node.id, id);
    const label = `${node.cluster} (${members})`;
    merged.set(
      id,
      fold ? { ...(merged.get(id) ?? node), id, members, label, cluster: "", size: 10 } : node,
    );
  }
  const joined = new Map();
  const pairs = new Set();
  for (const edge of edges) {
    const [from, to] = [into.get(edge.from), into.get(edge.to)];
    if (from === to) continue;
    const opens = [from, to].find((id) => id.startsWith("class:"));
    if (opens && edge.standing === "studied" && pairs.has(pairOf({ from, to }))) continue;
    pairs.add(pairOf({ from, to }));
    // Members that failed keep an edge of their own, so that folding hides no disagreement.
    const id = opens ? JSON.stringify([from, edge.verb, edge.standing, to]) : edge.id;
    const width = Math.min(6, Math.hypot(edge.width, joined.get(id)?.width ?? 0));
    joined.set(id, opens ? { ...edge, id, from, to, width, opens, title: edge.label } : edge);
  }
  return { nodes: [...merged.values()], edges: [...joined.values()], into };
}

/** Whatever is not hidden or switched off, and is still joined to a seed. */
export function permitted({ nodes, edges }, hidden, off) {
  const allowed = new Set(
    nodes.filter((n) => n.central || (isOn(n, off) && !hidden.has(n.id))).map((n) => n.id),
  );
  const reached = new Set(nodes.filter((node) => node.central).map((node) => node.id));
  const kept = edges.filter((edge) => {
    const ends = [edge.from, edge.to];
    if (
      !isOn(edge, off) ||
      !ends.every((id) => allowed.has(id)) ||
      !ends.some((id) => reached.has(id))
    )
      return false;
    for (const id of ends) reached.add(id);
    return true;
  });
  return { nodes: nodes.filter((node) => reached.has(node.id)), edges: kept };
}

/** The most important edges that fit in so many nodes, with those parallel to them. */
export function leading({ nodes, edges }, count, pinned) {
  const shown = new Set(nodes.filter((node) => node.central).map((node) => node.id));
  const pairs = new Set();
  const take = (edge) => {
    shown.add(edge.from).add(edge.to);
    pairs.add(pairOf(edge));
  };
  for (const edge of edges) {
    if (shown.size >= count && shown.size < nodes.length) break;
    take(edge);
  }
  // What is selected is drawn whatever its rank, with the edges that lead to it from the seed.
  const bring = (id) => {
    const edge = !shown.has(id) && edges.find(({ from, to }) => from === id || to === id);
    if (!edge) return;
    shown.add(id);
    bring(edge.from === id ? edge.to : edge.from);
    take(edge);
  };
  bring(pinned);
  const chosen = edges.find((edge) => edge.id === pinned);
  if (chosen) {
    [chosen.from, chosen.to].forEach(bring);
    take(chosen);
  }
  return {
    nodes: nodes.filter((node) => shown.has(node.id)),
    edges: edges.filter((edge) => pairs.has(pairOf(edge))),
  };
}
