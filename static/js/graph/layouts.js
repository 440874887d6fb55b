// Layouts are pure functions, so a graph looks the same each time and never moves by itself.
// Each takes nodes, most important first, and returns a Map from id to {x, y} within -1..1.
// A place may add `side` (where its label goes), `caption` (the heading of its cluster), `largest`
// (the radius it has room for) and `hub` (it has room to hold its own label).

const ROW_HEIGHT = 13;
const CAPTIONED_ROW_HEIGHT = 16;

function neighbours(nodes, edges) {
  const near = new Map(nodes.map((node) => [node.id, []]));
  for (const { from, to } of edges) {
    near.get(from).push(to);
    near.get(to).push(from);
  }
  return near;
}

function split(nodes) {
  return [nodes.filter((node) => node.central), nodes.filter((node) => !node.central)];
}

/** Nodes of one cluster together, each cluster where its most important member would be. */
function clusters(nodes) {
  const found = new Map();
  for (const node of nodes) {
    const key = node.cluster || `tone ${node.tone}`;
    found.set(key, [...(found.get(key) ?? []), node]);
  }
  return [...found.values()];
}

const spread = (index, count) => (count > 1 ? (2 * index) / (count - 1) - 1 : 0);

function stack(centre, x = 0) {
  const reach = Math.min(0.9, 0.24 * (centre.length - 1));
  return new Map(
    centre.map((node, i) => [
      node.id,
      { x, y: reach * spread(i, centre.length), hub: centre.length <= 4 },
    ]),
  );
}

/** One row a node, and where there is room, a row above each cluster for its caption. */
function rows(groups, captioned) {
  return groups.flatMap((members) => {
    const [{ label, cluster }] = members;
    const caption = captioned && label !== cluster && cluster;
    return [
      ...(captioned ? [null] : []),
      ...members.map((node, i) => ({ node, caption: !i && caption })),
    ];
  });
}

function column(places, list, height, place) {
  // The first caption fits in the margin.
  if (list[0] === null) list = list.slice(1);
  const reach = Math.min(1, 0.4 + (list.length * 30) / height);
  list.forEach((row, i) => {
    const y = spread(i, list.length);
    if (row)
      places.set(row.node.id, {
        ...place(y),
        y: y * reach,
        caption: row.caption,
        largest: height / list.length / 2,
      });
  });
}

function radial(nodes, edges, { height }) {
  const [centre, rest] = split(nodes);
  if (rest.length > (2 * height) / ROW_HEIGHT) return sunflower([...centre, ...rest]);
  const places = stack(centre);
  const fits = (groups) => rest.length + groups.length <= (2 * height) / CAPTIONED_ROW_HEIGHT;
  const groups = [clusters(rest), withoutSingles(clusters(rest))].find(fits);
  const captioned = Boolean(groups);
  const list = rows(groups ?? clusters(rest), captioned);
  const cut = evenCut(list, captioned);
  // A cluster that runs on into the second column is captioned again.
  const runOn =
    captioned && list[cut]
      ? [null, { ...list[cut], caption: list[cut].node.cluster }]
      : list.slice(cut, cut + 1);
  [list.slice(0, cut), [...runOn, ...list.slice(cut + 1)]].forEach((half, right) => {
    const side = right ? 1 : -1;
    column(places, half, height, (y) => ({ x: side * Math.sqrt(1 - 0.72 * y * y), side }));
  });
  return places;
}

/** Saves rows by gathering the clusters of one node at the end, under no caption. */
function withoutSingles(groups) {
  const singles = groups
    .filter((members) => members.length === 1)
    .map(([node]) => ({ ...node, cluster: "" }));
  return [...groups.filter((members) => members.length > 1), singles].filter(
    (members) => members.length,
  );
}

/** Where to halve the rows: between clusters if that is nearly even. */
function evenCut(list, captioned) {
  const middle = Math.ceil(list.length / 2);
  const breaks = [0, 1, -1, 2, -2].map((step) => middle + step);
  return (
    (captioned && breaks.find((i) => i > 1 && list[i] === null)) ||
    middle + Number(list[middle - 1] === null)
  );
}

/** Too many for one ring: the most important nearest the centre. */
function sunflower(nodes) {
  const places = new Map();
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  nodes.forEach((node, i) => {
    const radius = i && 0.12 + 0.88 * Math.sqrt(i / nodes.length);
    const angle = i * goldenAngle;
    places.set(node.id, { x: 1.3 * radius * Math.cos(angle), y: radius * Math.sin(angle) });
  });
  return places;
}

/** Every node on the rim, at even heights, which leaves each label a line of its own. */
function circle(nodes, edges, { height }) {
  const ordered = clusters(nodes).flat();
  const last = ordered.length;
  return new Map(
    ordered.map((node, i) => {
      const side = i <= last / 2 ? 1 : -1;
      const y = (4 * Math.min(i, last - i)) / last - 1;
      const x = side * Math.sqrt(1 - y * y);
      return [node.id, { x: 1.1 * x, y, side: Math.abs(y) < 1 ? side : 0, largest: height / last }];
    }),
  );
}

/** Left to right by distance from the centre; a level too long for one column takes several. */
function tree(nodes, edges, { height }) {
  const near = neighbours(nodes, edges);
  const [centre] = split(nodes);
  const levels = [centre.length ? centre : nodes.slice(0, 1)];
  let rest = nodes.filter((node) => !levels[0].includes(node));
  while (rest.length) {
    const previous = new Set(levels.at(-1).map((node) => node.id));
    const next = rest.filter((node) => near.get(node.id).some((id) => previous.has(id)));
    levels.push(next.length ? next : rest);
    rest = rest.filter((node) => !levels.at(-1).includes(node));
  }
  const fit = Math.max(1, Math.floor(height / ROW_HEIGHT));
  const columns = levels.slice(1).flatMap((level) => {
    const ordered = clusters(level).flat();
    const size = Math.ceil(ordered.length / Math.ceil(ordered.length / fit));
    return Array.from({ length: Math.ceil(ordered.length / size) }, (_, i) =>
      ordered.slice(i * size, (i + 1) * size),
    );
  });
  const places = stack(levels[0], -1.3);
  columns.forEach((members, i) => {
    const x = columns.length > 1 ? -0.4 + (1.4 * i) / (columns.length - 1) : 0.8;
    column(places, rows([members], false), height, () => ({ x, side: 1 }));
  });
  return places;
}

/** Fruchterman and Reingold's method, run to the end before anything is drawn. */
function force(nodes, edges) {
  const start = sunflower(clusters(nodes).flat());
  const points = nodes.map((node) => ({ ...start.get(node.id), dx: 0, dy: 0 }));
  const index = new Map(nodes.map((node, i) => [node.id, points[i]]));
  const kin = clusters(nodes.filter((node) => node.cluster)).flatMap(([first, ...others]) =>
    others.map((node) => ({ from: first.id, to: node.id })),
  );
  const springs = [...edges, ...kin].map(({ from, to }) => [index.get(from), index.get(to)]);
  const ideal = 1.6 / Math.sqrt(nodes.length);
  const push = (a, b, strength) => {
    const [x, y] = [(a.x - b.x) * strength, (a.y - b.y) * strength];
    a.dx += x;
    a.dy += y;
    b.dx -= x;
    b.dy -= y;
  };
  const squared = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + 1e-6;
  const steps = nodes.length > 150 ? 50 : 200;
  for (let step = 0; step < steps; step++) {
    for (let i = 0; i < points.length; i++) {
      for (let j = 0; j < i; j++)
        push(points[i], points[j], ideal ** 2 / squared(points[i], points[j]));
    }
    for (const [a, b] of springs) push(a, b, (-0.12 * Math.sqrt(squared(a, b))) / ideal);
    for (const point of points) {
      const [dx, dy] = [point.dx - point.x, point.dy - point.y];
      const damping = Math.min(1, (0.2 * (1 - step / steps)) / (Math.hypot(dx, dy) || 1));
      Object.assign(point, { x: point.x + dx * damping, y: point.y + dy * damping, dx: 0, dy: 0 });
    }
  }
  const [xs, ys] = ["x", "y"].map((axis) => normalised(points.map((point) => point[axis])));
  return new Map(nodes.map((node, i) => [node.id, { x: 1.3 * xs[i], y: ys[i] }]));
}

function normalised(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => (high > low ? (2 * (value - low)) / (high - low) - 1 : 0));
}

export const LAYOUTS = { radial, force, tree, circle };
