// Draws the data of semmed/web/network.py with vis-network, which the page loads as `vis`.
//
// A node has `id` and `label`, and may have `tone` (a colour of base.css), `shape`, `size` (a radius),
// `cluster` (kept together, and captioned), `central` and `ringed`. An edge may have `label`, `tone`,
// `width`, `dashes`, `arrows`, `head` and `aside` (faint until selected).
// Both come most important first.
import { Lettering } from "./labels.js";
import { LAYOUTS } from "./layouts.js";
import { bends, isLit, paintwork } from "./looks.js";
import { palette } from "./palette.js";

const HUB_RADIUS = 46;
const CENTRAL_RADIUS = 12;
const OPTIONS = {
  autoResize: false,
  physics: false,
  layout: { improvedLayout: false, randomSeed: 1 },
  interaction: { selectable: false, zoomSpeed: 0.6 },
  nodes: { chosen: false },
  edges: { chosen: false, arrowStrikethrough: false },
};

export class Graph {
  #data = { nodes: [], edges: [] };
  #layout = "radial";
  #places = new Map();
  #lit = new Set();
  #drawn = null;
  #hovered = null;
  #observer = new ResizeObserver(() => this.#resized());
  #repaint = () => this.#paint();

  /** `onSelect` gets {node}, {edge} or, for a click on nothing, {}. Without `wheel`, it scrolls the page. */
  constructor(container, { onSelect = () => {}, wheel = true } = {}) {
    this.container = container;
    this.labels = [];
    this.network = new vis.Network(container, {}, OPTIONS);
    container.graph = this;
    container.firstChild.removeAttribute("tabindex");
    this.network.on("afterDrawing", (context) => this.#letter(context));
    this.network.on("click", ({ pointer }) => onSelect(this.#at(pointer.DOM)));
    container.addEventListener("pointermove", (event) => {
      if (!event.buttons) this.#hover(this.#at({ x: event.offsetX, y: event.offsetY }));
    });
    container.addEventListener("pointerleave", () => this.#hover({}));
    if (!wheel)
      container.addEventListener("wheel", (event) => event.stopPropagation(), { capture: true });
    // A finger that moves up or down scrolls the page; sideways it pans, and two fingers zoom.
    this.canvas.style.touchAction = container.firstChild.style.touchAction = "pan-y";
    this.#observer.observe(container);
    addEventListener("themechange", this.#repaint);
  }

  destroy() {
    this.#observer.disconnect();
    removeEventListener("themechange", this.#repaint);
    this.network.destroy();
  }

  draw(data, { layout = "radial", selected = [] } = {}) {
    this.#data = data;
    this.#lit = new Set(selected);
    this.#layout = Object.hasOwn(LAYOUTS, layout) ? layout : "radial";
    this.#arrange();
  }

  /** Brings these nodes and edges forward, with the edges of the nodes. */
  select(...ids) {
    this.#lit = new Set(ids.filter(Boolean));
    this.#paint();
  }

  zoom(factor) {
    this.network.moveTo({ scale: Math.max(0.3, this.network.getScale() * factor) });
  }

  fit() {
    this.network.moveTo({ position: { x: 0, y: 0 }, scale: 1 });
  }

  /** Pans to a node whose label is not in view. */
  reveal(id) {
    this.network.redraw();
    if (!this.#places.has(id) || this.labels.some((label) => label.id === id)) return;
    this.network.focus(id, { scale: Math.max(1.5, this.network.getScale()) });
  }

  /** Where a node is, in pixels from the container's corner. */
  position(id) {
    return this.network.canvasToDOM(this.network.getPosition(id));
  }

  get nodes() {
    return this.#data.nodes;
  }

  get edges() {
    return this.#data.edges;
  }

  get canvas() {
    return this.container.querySelector("canvas");
  }

  #resized() {
    const { clientWidth, clientHeight } = this.container;
    if (clientWidth !== this.size?.width || clientHeight !== this.size?.height) this.#arrange();
  }

  #arrange() {
    const { clientWidth: width, clientHeight: height } = this.container;
    this.size = { width, height };
    this.#drawn = null;
    if (!width || !height) return;
    const { nodes, edges } = this.#data;
    const inner = { width: width - 2 * Math.min(175, width * 0.27), height: height - 48 };
    this.#places = nodes.length ? LAYOUTS[this.#layout](nodes, edges, inner) : new Map();
    const crowding = Math.min(1, Math.sqrt((width * height) / (6000 * (nodes.length || 1))));
    const curves = bends(edges, this.#places);
    this.network.setSize(`${width}px`, `${height}px`);
    const paint = paintwork(this.#data, this.#places, this.#lit);
    this.#drawn = {
      nodes: new vis.DataSet(
        nodes.map(({ id, shape, size = 7, central }, i) => {
          const { x, y, hub, largest = Infinity } = this.#places.get(id);
          const radius = central ? CENTRAL_RADIUS : Math.max(2, Math.min(largest, size * crowding));
          const look = hub
            ? { shape: "dot", size: Math.min(HUB_RADIUS, width / 11) }
            : { shape, size: radius };
          return {
            ...paint.nodes[i],
            ...look,
            x: (x * inner.width) / 2,
            y: (y * inner.height) / 2,
          };
        }),
      ),
      edges: new vis.DataSet(
        edges.map(
          ({ id, from, to, width = 1, dashes = false, arrows, head = "arrow", aside }, i) => ({
            ...paint.edges[i],
            from,
            to,
            dashes,
            width: Math.max(0.6, (aside ? 1 : width) * crowding),
            smooth: curves.get(id),
            arrows: { to: { enabled: Boolean(arrows), type: head, scaleFactor: 0.4 * crowding } },
          }),
        ),
      ),
    };
    this.network.setData(this.#drawn);
    this.fit();
  }

  // vis-network is slow to take an update, so it gets only what changed.
  #paint() {
    if (!this.#drawn) return;
    for (const [kind, items] of Object.entries(paintwork(this.#data, this.#places, this.#lit))) {
      const drawn = this.#drawn[kind];
      drawn.update(
        items.filter(
          ({ id, color }) => JSON.stringify(color) !== JSON.stringify(drawn.get(id).color),
        ),
      );
    }
  }

  #letter(context) {
    if (!this.#drawn) return;
    const [network, colours] = [this.network, palette()];
    const ratio = this.canvas.width / this.size.width;
    context.save();
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    const lettering = new Lettering(
      context,
      this.size,
      colours,
      getComputedStyle(this.container).fontFamily,
    );
    const spots = new Map();
    for (const { id } of this.nodes) {
      const body = network.body.nodes[id];
      if (!body) continue;
      const radius = body.options.size * network.getScale();
      spots.set(id, { ...this.#places.get(id), ...network.canvasToDOM(body), radius });
      // In a crowd, the names of the main nodes matter more than the specks that they cover.
      if (radius > 3 || this.nodes.length < 100)
        lettering.reserve({ ...spots.get(id), radius: radius * 0.8 });
    }
    const strong = (id) => this.#lit.has(id) || id === this.#hovered;
    const priority = (node) => Number(Boolean(node.central) || strong(node.id));
    for (const node of this.nodes
      .filter(({ id }) => spots.has(id))
      .sort((a, b) => priority(b) - priority(a))) {
      if (spots.get(node.id).hub) lettering.hub(node, spots.get(node.id));
      else lettering.node(node, spots.get(node.id), priority(node) > 0);
    }
    for (const spot of spots.values()) if (spot.caption) lettering.caption(spot.caption, spot);
    lettering.finish();
    const named = this.edges.filter((edge) => edge.label && network.body.edges[edge.id]);
    const chosen = named.filter((edge) => isLit(edge, this.#lit) || edge.id === this.#hovered);
    const others = named.filter((edge) => !edge.aside && !chosen.includes(edge));
    for (const edge of chosen.slice(0, 60))
      lettering.edge(edge.label, this.#along(edge, spots), colours.ink, 50);
    for (const edge of others.slice(0, 60))
      lettering.edge(edge.label, this.#along(edge, spots), colours.muted, 110);
    this.labels = lettering.labels;
    context.restore();
  }

  /** Points on an edge, from its less crowded end, which is the one farther from the centre. */
  #along(edge, spots) {
    const line = this.network.body.edges[edge.id].edgeType;
    const out = ({ x, y }) => Math.hypot(x - this.size.width / 2, y - this.size.height / 2);
    const outward = out(spots.get(edge.to)) > out(spots.get(edge.from));
    return [0.28, 0.4, 0.52].map((share) => {
      const t = outward ? 1 - share : share;
      const [here, next] = [t, t + 0.02].map((at) => this.network.canvasToDOM(line.getPoint(at)));
      return { ...here, angle: Math.atan2(next.y - here.y, next.x - here.x) };
    });
  }

  #at({ x, y }) {
    const label = this.labels.find(
      (l) => l.id && x >= l.x - 4 && x <= l.x + l.w + 4 && y >= l.y && y <= l.y + l.h,
    );
    const node = this.network.getNodeAt({ x, y }) ?? label?.id;
    if (node !== undefined) return { node };
    const edge = this.#nearestEdge(this.network.DOMtoCanvas({ x, y }));
    return edge ? { edge } : {};
  }

  // vis-network's own test takes the last edge within ten pixels, which is often a neighbour.
  #nearestEdge({ x, y }) {
    let [nearest, least] = [null, 8 / this.network.getScale()];
    for (const { id, from, to, edgeType } of Object.values(this.network.body.edges)) {
      const distance = edgeType.getDistanceToEdge(from.x, from.y, to.x, to.y, x, y);
      if (distance < least) [nearest, least] = [id, distance];
    }
    return nearest;
  }

  #hover({ node, edge }) {
    const id = node ?? edge ?? null;
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.container.classList.toggle("pointing", id !== null);
    const item = [...this.nodes, ...this.edges].find((candidate) => candidate.id === id);
    this.container.title = item?.title ?? item?.label ?? "";
    this.network.redraw();
  }
}
