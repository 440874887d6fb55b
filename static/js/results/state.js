// The address holds the page's whole state, so a link or the Back button restores it.

export const FILTERS = [
  "year_from",
  "year_to",
  "design",
  "humans",
  "min_papers",
  "exact",
  "population",
];
const OPTIONS = ["seed", "view", "method", "more_relations", ...FILTERS];
const listeners = [];

const parameters = () => new URLSearchParams(location.search);
export const get = (name) => parameters().get(name) ?? "";
export const getAll = (name) => parameters().getAll(name);

/** The part of the state that the summary depends on. */
export function options(more = {}) {
  const chosen = [...parameters()].filter(([name]) => OPTIONS.includes(name));
  return new URLSearchParams([...chosen, ...Object.entries(more)]);
}

/** With `step`, the Back button undoes the change. */
export function set(changes, { step = false } = {}) {
  const next = parameters();
  for (const [name, value] of Object.entries(changes)) {
    next.delete(name);
    for (const one of [value].flat()) if (one) next.append(name, one);
  }
  next.sort();
  const search = next.size ? `?${next}` : "";
  history[step && search !== location.search ? "pushState" : "replaceState"](
    null,
    "",
    location.pathname + search,
  );
  for (const listener of listeners) listener();
}

export function toggle(name, value) {
  const values = getAll(name);
  set({
    [name]: values.includes(value) ? values.filter((other) => other !== value) : [...values, value],
  });
}

export function onChange(listener) {
  listeners.push(listener);
  addEventListener("popstate", listener);
}
