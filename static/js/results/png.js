// The graph as a picture that can stand alone: with its title, legend, source and disclaimer.
import { Graph } from "../graph/graph.js";
import { entries, mark, markWidth } from "../graph/legend.js";
import { palette } from "../graph/palette.js";

const [WIDTH, HEIGHT, MARGIN, LINE, SCALE] = [960, 760, 24, 18, 2];
const LONGEST_NOTE = 420;

/** Lays pieces out in lines; each is {width, ...}, and gains x and line. */
function flow(pieces, line) {
  let x = MARGIN;
  return pieces.map((piece) => {
    if (x > MARGIN && x + piece.width > WIDTH - MARGIN) [x, line] = [MARGIN, line + 1];
    x += piece.width;
    return { ...piece, x: x - piece.width, line };
  });
}

/** Drawn afresh, so that the picture is as large and sharp from a phone as from a desk. */
function redrawn(shown, layout) {
  const stage = document.body.appendChild(document.createElement("div"));
  stage.className = "graph";
  Object.assign(stage.style, {
    position: "fixed",
    visibility: "hidden",
    width: `${WIDTH}px`,
    height: `${HEIGHT}px`,
  });
  const ratio = Object.getOwnPropertyDescriptor(window, "devicePixelRatio");
  window.devicePixelRatio = SCALE;
  const graph = new Graph(stage);
  graph.draw({ nodes: shown.nodes, edges: shown.edges }, { layout });
  graph.network.redraw();
  const { canvas } = graph;
  Object.defineProperty(window, "devicePixelRatio", ratio);
  graph.destroy();
  stage.remove();
  return canvas;
}

export function savePng(shown, layout, title, notes) {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  const font = (context.font = `12px ${getComputedStyle(document.body).fontFamily}`);
  const measure = (text) => context.measureText(text).width;
  const keys = entries(shown).map((entry) => ({
    entry,
    text: entry.name,
    width: markWidth(entry) + measure(entry.name) + 20,
  }));
  const pieces = flow(keys, 0);
  for (const note of notes) {
    const words = (note.length > LONGEST_NOTE ? `${note.slice(0, LONGEST_NOTE)}…` : note).split(
      " ",
    );
    pieces.push(
      ...flow(
        words.map((text) => ({ text, width: measure(`${text} `) })),
        (pieces.at(-1)?.line ?? 0) + 1,
      ),
    );
  }
  const top = HEIGHT + 3 * MARGIN;
  Object.assign(canvas, {
    width: SCALE * WIDTH,
    height: SCALE * (top + LINE * pieces.at(-1).line + MARGIN),
  });
  const colours = palette();
  context.scale(SCALE, SCALE);
  context.fillStyle = colours.panel;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(redrawn(shown, layout), 0, 2 * MARGIN, WIDTH, HEIGHT);
  Object.assign(context, { fillStyle: colours.ink, textBaseline: "middle" });
  context.font = `600 22px ${getComputedStyle(document.querySelector("h1")).fontFamily}`;
  context.fillText(title, MARGIN, MARGIN + 4, WIDTH - 2 * MARGIN);
  Object.assign(context, { font, fillStyle: colours.muted });
  for (const { entry, text, x, line } of pieces) {
    if (entry) mark(context, entry, colours, x, top + line * LINE);
    context.fillText(text, x + (entry ? markWidth(entry) + 5 : 0), top + line * LINE);
  }
  const name = `semmed-${title.toLowerCase().replace(/\W+/g, "-")}.png`;
  Object.assign(document.createElement("a"), {
    href: canvas.toDataURL("image/png"),
    download: name,
  }).click();
}
