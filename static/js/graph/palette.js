// The colours of base.css as a canvas needs them: resolved for the theme in force.

const NAMES = [
  "blue",
  "red",
  "green",
  "purple",
  "orange",
  "sky",
  "yellow",
  "grey",
  "ink",
  "muted",
  "panel",
];
let resolved = null;

addEventListener("themechange", () => (resolved = null));

export function palette() {
  if (resolved) return resolved;
  const probe = document.body.appendChild(document.createElement("span"));
  resolved = Object.fromEntries(
    NAMES.map((name) => {
      probe.style.color = `var(--${name})`;
      return [name, getComputedStyle(probe).color];
    }),
  );
  probe.remove();
  return resolved;
}
