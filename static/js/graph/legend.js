// What a summary graph's colours and lines mean, as toggles on a page or as marks in a picture.
import { palette } from "./palette.js";

export const STANDINGS = {
  supported: {},
  contested: { name: "Contested", dashes: [7, 5] },
  divided: { name: "Divided", dashes: [7, 4, 1.5, 4], tone: "muted" },
  against: { name: "Mostly against", dashes: [1.5, 4], head: "bar", tone: "red" },
  studied: { name: "No finding read", dashes: [1.5, 4], tone: "grey" },
};
const UNSUPPORTED = { name: "Not established", tone: "muted", shape: "dot", hollow: true };
const CORNERS = {
  diamond: [4, 0],
  square: [4, 45],
  triangle: [3, 0],
  triangleDown: [3, 180],
  hexagon: [6, 30],
  star: [10, 0],
  dot: [24, 0],
};
export const MARK = { width: 22, height: 12 };

/** The edge as the graph draws it. */
export function styled(edge) {
  const { name, ...style } = STANDINGS[edge.standing];
  return { ...edge, verbTone: edge.tone, ...style };
}

export function entries({ nodes, edges }) {
  const all = [
    ...nodes.map(({ kind, tone, shape }) => ({ name: kind, tone, shape })),
    ...(nodes.some((node) => node.ringed) ? [UNSUPPORTED] : []),
    ...edges.map(({ verb, tone, verbTone = tone }) => ({ name: verb, tone: verbTone })),
    ...Object.entries(STANDINGS)
      .filter(([standing, { name }]) => name && edges.some((edge) => edge.standing === standing))
      .map(([, style]) => ({ tone: "ink", ...style })),
  ];
  return [...new Map(all.map((entry) => [entry.name, entry])).values()];
}

/** Whether none of a node's or an edge's entries is switched off. A seed is always on. */
export function isOn({ central, kind, ringed, verb, standing }, off) {
  return (
    central ||
    ![kind, ringed && UNSUPPORTED.name, verb, STANDINGS[standing]?.name].some((name) =>
      off.has(name),
    )
  );
}

export const markWidth = (entry) => (entry.shape ? MARK.height : MARK.width);

/** Draws an entry's mark, with its left edge at x and its middle at y. */
export function mark(context, entry, colours, x, y) {
  context.save();
  context.fillStyle = context.strokeStyle = colours[entry.tone];
  context.lineWidth = entry.shape ? 1.5 : 2;
  context.beginPath();
  if (entry.shape) {
    const [corners, turn] = CORNERS[entry.shape];
    for (let i = 0; i < corners; i++) {
      const angle = (2 * Math.PI * i) / corners + (turn * Math.PI) / 180;
      const radius = entry.shape === "star" && i % 2 ? 2.5 : corners > 10 ? 4.5 : 5.5;
      context.lineTo(x + 6 + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    context.closePath();
    context[entry.hollow ? "stroke" : "fill"]();
  } else {
    context.setLineDash(entry.dashes ?? []);
    context.moveTo(x + 1, y);
    context.lineTo(x + MARK.width - 1, y);
    context.stroke();
    if (entry.head) context.fillRect(x + MARK.width - 2, y - 4, 2, 8);
  }
  context.restore();
}

export function drawLegend(container, list, off, toggle) {
  const colours = palette();
  const focused = container.contains(document.activeElement) && document.activeElement.textContent;
  container.replaceChildren(
    ...list.map((entry) => {
      const width = markWidth(entry);
      const canvas = Object.assign(document.createElement("canvas"), {
        width: 2 * width,
        height: 2 * MARK.height,
      });
      canvas.style.width = `${width}px`;
      canvas.getContext("2d").scale(2, 2);
      mark(canvas.getContext("2d"), entry, colours, 0, MARK.height / 2);
      const button = Object.assign(document.createElement("button"), {
        type: "button",
        title: "Show or hide",
      });
      button.ariaPressed = String(!off.has(entry.name));
      button.append(canvas, entry.name);
      button.addEventListener("click", () => toggle(entry.name));
      return button;
    }),
  );
  [...container.children].find((button) => button.textContent === focused)?.focus();
}
