// Letters the graph as a map is lettered: at one size whatever the zoom, most important first,
// and never one label over another. What has no room appears on zooming in, or under the pointer.

const LINE = 13;
const LEAST_ROOM = 44;
const widths = new Map();

const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

export class Lettering {
  constructor(context, { width, height }, colours, font) {
    Object.assign(this, { context, width, height, colours, font });
    this.taken = [];
    this.labels = [];
    this.written = [];
  }

  /** Keeps labels off a node. */
  reserve({ x, y, radius }) {
    this.taken.push({ x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius });
  }

  /** A `strong` label is written even where it has no room; those come first, so others give way. */
  node(node, spot, strong) {
    const font = `${strong ? 600 : 400} 12px ${this.font}`;
    const outward = spot.x < this.width / 2 ? -1 : 1;
    for (const side of spot.side ? [spot.side] : [outward, -outward, 0]) {
      const room = this.#room(spot, side);
      const label = {
        id: node.id,
        text: node.label,
        spot,
        side,
        font,
        colour: this.colours.ink,
        room,
      };
      Object.assign(label, this.#box(label, [this.#shortened(node.label, font, room)]));
      // Outside a column, labels that touched would read as one.
      const needed = spot.side
        ? label
        : { x: label.x - 3, y: label.y - 3, w: label.w + 6, h: label.h + 6 };
      if (room > LEAST_ROOM && (strong || this.#free(needed))) return this.#add(label);
    }
  }

  /** A central node's name goes inside it, as large as fits. */
  hub(node, { x, y, radius }) {
    const room = 1.85 * radius;
    const fontOf = (size) => `600 ${size}px ${this.font}`;
    const fits = (size) => {
      const lines = this.#wrapped(node.label, fontOf(size), room, 4);
      return lines.length * size < 1.2 * radius && !lines.some((line) => line.endsWith("…"));
    };
    const size = [15, 14, 13, 12, 11].find(fits) ?? 10;
    const lines = this.#wrapped(node.label, fontOf(size), Math.max(room, 76), 4);
    const h = 1.1 * size * lines.length;
    this.#add({
      id: node.id,
      lines,
      x: x - room / 2,
      y: y - h / 2,
      w: room,
      h,
      side: 0,
      font: fontOf(size),
      colour: this.colours.ink,
    });
  }

  caption(text, spot) {
    const font = `italic 11px ${this.font}`;
    const above = { ...spot, y: spot.y - LINE - 1, radius: 0 };
    const label = { spot: above, side: spot.side, font, colour: this.colours.muted, text };
    Object.assign(
      label,
      this.#box(label, [this.#shortened(text, font, this.#room(above, spot.side))]),
    );
    label.h -= 2;
    if (this.#free(label)) this.#add({ ...label, room: 0 });
  }

  /** Writes along an edge, at the first of `points` with room, away from others of the same text. */
  edge(text, points, colour, spacing) {
    const { context } = this;
    const font = `10.5px ${this.font}`;
    const half = this.#measure(text, font) / 2;
    for (const { x, y, angle } of points) {
      if (this.written.some((at) => at.text === text && Math.hypot(at.x - x, at.y - y) < spacing))
        continue;
      const boxes = [-1, -0.5, 0, 0.5, 1].map((t) => ({
        x: x + t * half * Math.cos(angle) - 5,
        y: y + t * half * Math.sin(angle) - 5,
        w: 10,
        h: 10,
      }));
      if (!boxes.every((box) => this.#free(box))) continue;
      this.taken.push(...boxes);
      this.written.push({ text, x, y });
      context.save();
      context.font = font;
      context.translate(x, y);
      context.rotate(Math.cos(angle) < 0 ? angle + Math.PI : angle);
      this.#write(text, 0, 0, "center", colour);
      context.restore();
      return;
    }
  }

  /** Gives shortened labels a second line where there is room, then writes them all. */
  finish() {
    for (const label of this.labels) {
      if (label.room && label.lines[0] !== label.text) {
        const taller = this.#box(label, this.#wrapped(label.text, label.font, label.room, 2));
        if (this.#free(taller, label)) Object.assign(label, taller);
      }
      this.#paint(label);
    }
  }

  #paint({ lines, x, y, w, h, side, font, colour }) {
    this.context.font = font;
    const [anchor, align] = [
      [x + w, "right"],
      [x + w / 2, "center"],
      [x, "left"],
    ][side + 1];
    lines.forEach((line, i) =>
      this.#write(line, anchor, y + ((i + 0.5) * h) / lines.length, align, colour),
    );
  }

  #write(text, x, y, textAlign, fillStyle) {
    const style = { textAlign, fillStyle, textBaseline: "middle", lineJoin: "round", lineWidth: 4 };
    Object.assign(this.context, style, { strokeStyle: this.colours.panel });
    this.context.strokeText(text, x, y);
    this.context.fillText(text, x, y);
  }

  #add(label) {
    this.labels.push(label);
    this.taken.push(label);
  }

  #free(box, except) {
    const inside =
      box.y >= 0 && box.y + box.h <= this.height && box.x >= 0 && box.x + box.w <= this.width;
    return inside && !this.taken.some((other) => other !== except && overlap(box, other));
  }

  #room({ x, radius }, side) {
    const [left, right] = [x - radius - 8, this.width - x - radius - 8];
    return side
      ? Math.min(240, side < 0 ? left : right)
      : Math.min(this.width / 3, 2 * left, 2 * right);
  }

  #measure(text, font) {
    const key = `${font} ${text}`;
    if (!widths.has(key)) {
      this.context.font = font;
      widths.set(key, this.context.measureText(text).width);
    }
    return widths.get(key);
  }

  #box({ spot, side, font }, lines) {
    const w = Math.max(...lines.map((line) => this.#measure(line, font)));
    const h = LINE * lines.length;
    const gap = spot.radius + 4;
    const x = side ? spot.x + side * gap - (side < 0 ? w : 0) : spot.x - w / 2;
    return { lines, x, y: side ? spot.y - h / 2 : spot.y + gap, w, h };
  }

  #shortened(text, font, room) {
    const width = this.#measure(text, font);
    if (width <= room) return text;
    let length = Math.floor((text.length * room) / width);
    while (length > 1 && this.#measure(`${text.slice(0, length)}…`, font) > room) length--;
    return `${text.slice(0, length).trimEnd()}…`;
  }

  #wrapped(text, font, room, most) {
    const lines = [""];
    for (const word of text.split(/(?<=[ -])/)) {
      const longer = lines.at(-1) + word;
      if (lines.at(-1) && lines.length < most && this.#measure(longer.trim(), font) > room)
        lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    return lines.map((line) => this.#shortened(line.trim(), font, room));
  }
}
