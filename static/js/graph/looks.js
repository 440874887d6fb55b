// How nodes and edges look, in vis-network's terms.
import { palette } from "./palette.js";

export const isLit = (edge, lit) => lit.has(edge.id) || lit.has(edge.from) || lit.has(edge.to);

/** Their colours, by the theme and by `lit`, the ids that are selected. */
export function paintwork({ nodes, edges }, places, lit) {
  const colours = palette();
  const solid = edges.length < 20 ? 0.7 : edges.length < 200 ? 0.48 : 0.24;
  // A crowd is faint already, and slow to paint again.
  const fade = edges.length < 200 && edges.some((edge) => isLit(edge, lit)) ? 0.5 : 1;

  function ofNode({ id, tone = "grey", ringed }) {
    const hollow = ringed || places.get(id).hub;
    const background = hollow ? colours.panel : colours[tone];
    const border = lit.has(id) ? colours.ink : hollow ? colours[tone] : colours.panel;
    return { id, borderWidth: hollow || lit.has(id) ? 2 : 1, color: { background, border } };
  }

  function ofEdge(edge) {
    const { id, tone = "grey", dashes, aside } = edge;
    const emphasis = aside ? 0.4 : dashes && tone !== "grey" ? 2 : 1;
    const opacity = isLit(edge, lit) ? 1 : Math.min(1, solid * emphasis) * fade;
    return { id, color: { color: colours[tone], opacity, inherit: false } };
  }

  return { nodes: nodes.map(ofNode), edges: edges.map(ofEdge) };
}

/** Parallel edges bow apart; one within a column bows inwards, clear of the labels. */
export function bends(edges, places) {
  const pairs = new Map();
  const curves = new Map();
  for (const { id, from, to } of edges) {
    const pair = JSON.stringify([from, to].sort());
    const order = pairs.get(pair) ?? 0;
    pairs.set(pair, order + 1);
    const [a, b] = [places.get(from), places.get(to)];
    let bend = (order % 2 ? 1 : -1) * Math.ceil(order / 2) * 0.11 * (from < to ? 1 : -1);
    if (a.side && a.side === b.side) {
      bend = (0.35 + 0.15 * order) * a.side * Math.sign(a.y - b.y);
    }
    const type = bend > 0 ? "curvedCW" : "curvedCCW";
    curves.set(id, bend ? { enabled: true, type, roundness: Math.abs(bend) } : { enabled: false });
  }
  return curves;
}
