// Seed, point of view, filters, method and tabs: from the controls to the address, and back.
import { combobox } from "../combobox.js";
import { latest } from "../server.js";
import { reporting } from "./messages.js";
import * as state from "./state.js";

const form = document.getElementById("controls");
const [seed, clear, count, panels] = ["seed", "clear", "design-count", "panels"].map((id) =>
  document.getElementById(id),
);
const fields = [...form.elements].filter((field) => field.name);
const defaults = Object.fromEntries(new FormData(form));
const phone = matchMedia("(max-width: 46rem)");
const get = latest();
let seeds = [];

const seedNames = () => seeds.map((concept) => concept.name).join(" + ");

export function setSeeds(ids) {
  state.set({ seed: ids, show: "", hide: "", fold: "" }, { step: true });
}

export const addSeed = (id) => setSeeds([...seeds.map((concept) => concept.id), id]);

export const clearFilters = () =>
  state.set(Object.fromEntries(state.FILTERS.map((name) => [name, ""])), { step: true });

export function showSummary(summary) {
  seeds = summary.seeds;
  if (document.activeElement !== seed) seed.value = seedNames();
  form.elements.year_from.placeholder = summary.years?.[0] ?? "";
  form.elements.year_to.placeholder = summary.years?.[1] ?? "";
  document.getElementById("comparison-count").textContent = summary.comparisons || "";
}

export function showState() {
  for (const field of fields) {
    const values = state.getAll(field.name);
    if (!values.length && field.name in defaults) values.push(defaults[field.name]);
    if (["checkbox", "radio"].includes(field.type)) field.checked = values.includes(field.value);
    else if (field !== document.activeElement || field.type !== "number")
      field.value = values[0] ?? "";
  }
  const filters = state.FILTERS.flatMap((name) => state.getAll(name).map(() => name));
  clear.hidden = !filters.length;
  count.textContent = filters.filter((name) => !name.startsWith("year")).length;
  count.hidden = count.textContent === "0";
  const asked = state.get("tab");
  const tab = ["graph", "comparisons", "why"].includes(asked)
    ? asked
    : phone.matches
      ? "answers"
      : "graph";
  panels.dataset.tab = tab;
  for (const button of panels.querySelectorAll(".tabs button"))
    button.ariaPressed = String(button.dataset.tab === tab);
  for (const link of document.querySelectorAll("[data-carries-state]"))
    link.search = state.options();
}

addEventListener("change", ({ target }) => {
  if (!fields.includes(target)) return;
  const values = new FormData(form)
    .getAll(target.name)
    .filter((value) => value !== defaults[target.name]);
  state.set(
    { [target.name]: values, ...(target.name === "view" && { show: "" }) },
    { step: target.name !== "order" },
  );
});
form.addEventListener("submit", (event) => event.preventDefault());
clear.addEventListener("click", clearFilters);
phone.addEventListener("change", showState);
for (const button of panels.querySelectorAll(".tabs button")) {
  button.addEventListener("click", () => state.set({ tab: button.dataset.tab }));
}

const suggest = combobox(seed, (concept) => {
  seed.value = concept.name;
  setSeeds([concept.id]);
});
const offer = reporting(async () => {
  const reply = await get("seeds", {
    q: seed.value === seedNames() ? "" : seed.value,
    view: form.elements.view.value,
  });
  if (reply) suggest(reply.suggestions);
});
seed.addEventListener("focus", () => {
  seed.select();
  offer();
});
seed.addEventListener("input", offer);
seed.addEventListener("blur", () => (seed.value = seedNames()));
seed.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  suggest([]);
  setSeeds(seed.value.split(" + "));
});
