// The print view and the HTML export: a graph whose nodes open their evidence further down.
import { Graph } from "./graph/graph.js";
import { drawLegend, entries, isOn, styled } from "./graph/legend.js";

const printButton = document.getElementById("print");
if (printButton) document.documentElement.dataset.theme = "light";
printButton?.addEventListener("click", () => print());

function open(key) {
  const section = [...document.querySelectorAll(".filed")].find(
    ({ dataset }) => key && [dataset.key, dataset.edge].includes(key),
  );
  if (!section) return;
  section.open = true;
  section.scrollIntoView();
  section.firstElementChild.focus();
}

function showGraph(data) {
  const graph = new Graph(document.getElementById("graph"), {
    onSelect: ({ node, edge }) => open(node ?? edge),
    wheel: false,
  });
  const off = new Set();
  function draw() {
    const nodes = data.nodes.filter((node) => isOn(node, off));
    const ids = new Set(nodes.map((node) => node.id));
    const edges = data.edges.filter(
      (edge) => isOn(edge, off) && ids.has(edge.from) && ids.has(edge.to),
    );
    const joined = new Set(edges.flatMap((edge) => [edge.from, edge.to]));
    graph.draw({
      nodes: nodes.filter((node) => node.central || joined.has(node.id)),
      edges: edges.map(styled),
    });
    drawLegend(document.getElementById("legend"), entries(data), off, (name) => {
      if (!off.delete(name)) off.add(name);
      draw();
    });
  }
  draw();
}

const data = document.getElementById("graph-data");
if (data) showGraph(JSON.parse(data.textContent));

addEventListener("click", ({ target }) => open(target.closest("[data-show]")?.dataset.show));

// The file holds each abstract once, at its end; this brings it to the sentence.
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-abstract]");
  if (!link) return;
  event.preventDefault();
  const shown = link.parentNode.nextElementSibling;
  if (shown) return shown.remove();
  const abstract = document.getElementById(link.getAttribute("href").slice(1)).cloneNode(true);
  abstract.removeAttribute("id");
  link.parentNode.after(abstract);
});
