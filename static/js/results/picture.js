// The graph panel: what is drawn, its tools and its legend.
import { combobox } from "../combobox.js";
import { Graph } from "../graph/graph.js";
import { drawLegend, entries, styled } from "../graph/legend.js";
import * as state from "./state.js";
import { folded, leading, permitted } from "./subgraph.js";

const DETAILS = [10, 20, 30, 40, 60, 80, 120, 200, 300, 500];
const USUAL_DETAIL = 40;
const [layout, detail, count, find, legend, restore] = [
  "layout",
  "detail",
  "node-count",
  "find",
  "legend",
  "restore",
].map((id) => document.getElementById(id));
let whole = { nodes: [], edges: [] };
let drawn = "";

export const graph = new Graph(document.getElementById("graph"), {
  onSelect({ node, edge }) {
    const opens = graph.edges.find(({ id }) => id === edge)?.opens;
    state.set({ show: node ?? opens ?? edge ?? "" }, { step: true });
  },
});

export function showSummary(summary) {
  whole = summary.graph;
}

/** The nodes and edges that a selection stands for. */
export function selected(key) {
  const [kind, name] = key.split(/:(.*)/);
  const nodes = (ids) => ids.map((id) => `node:${id}`);
  if (kind === "class")
    return [key, ...whole.nodes.filter((node) => node.cluster === name).map((node) => node.id)];
  if (kind === "pair") return [key, ...nodes(name.split("|"))];
  return kind === "harm" ? nodes(name.split("|").slice(0, 1)) : [key];
}

export function showState() {
  const [hidden, folds, off] = [
    new Set(state.getAll("hide")),
    state.getAll("fold"),
    new Set(state.getAll("off")),
  ];
  const wanted = Number(state.get("detail")) || USUAL_DETAIL;
  const merged = folded(whole, folds);
  const available = permitted(merged, hidden, off);
  const lit = selected(state.get("show")).map((id) => merged.into.get(id) ?? id);
  const part = leading(available, wanted, lit[0]);
  layout.value = state.get("layout");
  layout.value ||= "radial";
  const picture = JSON.stringify([
    part,
    layout.value,
    wanted,
    available.nodes.length,
    [...hidden],
    folds,
    [...off],
  ]);
  if (picture === drawn) return graph.select(...lit);
  drawn = picture;
  detail.value = DETAILS.findLastIndex((step) => step <= wanted);
  count.value = detail.ariaValueText = `${part.nodes.length} of ${available.nodes.length} nodes`;
  const listed = new Set([...entries(part).map((entry) => entry.name), ...off]);
  drawLegend(
    legend,
    entries(whole).filter((entry) => listed.has(entry.name)),
    off,
    (name) => state.toggle("off", name),
  );
  restore.hidden = !hidden.size && !folds.length;
  restore.textContent = [
    hidden.size && `Show ${hidden.size} hidden`,
    folds.length && `Unfold ${folds.length}`,
  ]
    .filter(Boolean)
    .join(" · ");
  // Last, since the legend's height decides the canvas's.
  graph.draw(
    { nodes: part.nodes, edges: part.edges.map(styled) },
    { layout: layout.value, selected: lit },
  );
}

detail.max = DETAILS.length - 1;
detail.addEventListener("input", () =>
  state.set({ detail: DETAILS[detail.value] === USUAL_DETAIL ? "" : DETAILS[detail.value] }),
);
layout.addEventListener("change", () =>
  state.set({ layout: layout.value === "radial" ? "" : layout.value }),
);
restore.addEventListener("click", () => state.set({ hide: "", fold: "" }));
document.getElementById("fit").addEventListener("click", () => graph.fit());
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => graph.zoom(Number(button.dataset.zoom)));
}
addEventListener("themechange", () => {
  drawn = "";
  showState();
});

function matches() {
  const text = find.value.trim().toLowerCase();
  const found = text ? whole.nodes.filter((node) => node.label.toLowerCase().includes(text)) : [];
  const items = found
    .slice(0, 8)
    .map(({ id, label, cluster, kind }) => ({ id, name: label, kind: cluster || kind }));
  return items.length || !text ? items : [{ name: "No node has that name", kind: "" }];
}

function reveal({ id } = {}) {
  if (!id) return;
  find.value = "";
  suggest([]);
  state.set(
    { show: id, hide: state.getAll("hide").filter((other) => other !== id) },
    { step: true },
  );
  graph.reveal(id);
}

const suggest = combobox(find, reveal);
find.addEventListener("input", () => suggest(matches()));
find.addEventListener("keydown", ({ key }) => key === "Enter" && reveal(matches()[0]));
