// Seed, point of view, filters, method and tabs: from the controls to the address, and back.
import { combobox } from "../combobox.js";
import { latest } from "../server.js";
import { reporting } from "./messages.js";
import * as state from "./state.js";

const form = document.getElementById("controls");
const [seed, clear, count, fault, panels] = [
  "seed",
  "clear",
  "design-count",
  "fault",
  "panels",
].map((id) => document.getElementById(id));
const fields = [...form.elements].filter((field) => field.name);
const numbers = fields.filter((field) => field.type === "number");
const defaults = Object.fromEntries(new FormData(form));
const phone = matchMedia("(max-width: 46rem)");
const narrow = matchMedia("(max-width: 72rem)");
const get = latest();
// Boxes that hold what the reader has typed and the address does not have yet.
const typing = new Set();
let seeds = [];

const seedNames = () => seeds.map((concept) => concept.name).join(" + ");

export function setSeeds(ids) {
  typing.delete(seed);
  state.set({ seed: ids, show: "", hide: "", fold: "" }, { step: true });
}

export const addSeed = (id) => setSeeds([...seeds.map((concept) => concept.id), id]);

function clearFilters() {
  typing.clear();
  showFaults();
  state.set(Object.fromEntries(state.FILTERS.map((name) => [name, ""])), { step: true });
}

/** Why the server would refuse this number, if it would. */
function faultOf(field) {
  if (!field.validity.valid) return field.dataset.fault;
  const { year_from: from, year_to: to } = form.elements;
  const ordered = [from, to].every((year) => year.value && year.validity.valid);
  const swapped = ordered && [from, to].includes(field) && from.valueAsNumber > to.valueAsNumber;
  return swapped ? `${from.value} is after ${to.value}; swap the years.` : "";
}

function showFaults() {
  const faults = numbers.map((field) => (typing.has(field) ? faultOf(field) : ""));
  numbers.forEach((field, i) => (field.ariaInvalid = String(Boolean(faults[i]))));
  fault.textContent = [...new Set(faults)].join(" ").trim();
}

export function showSummary(summary) {
  seeds = summary.seeds;
  if (!typing.has(seed)) seed.value = seedNames();
  form.elements.year_from.placeholder = summary.years?.[0] ?? "";
  form.elements.year_to.placeholder = summary.years?.[1] ?? "";
  document.getElementById("comparison-count").textContent = summary.comparisons || "";
  const warnings = document.getElementById("warning-count");
  warnings.hidden = !summary.warnings;
  warnings.firstChild.textContent = summary.warnings;
}

export function showState() {
  for (const field of fields) {
    const values = state.getAll(field.name);
    if (!values.length && field.name in defaults) values.push(defaults[field.name]);
    if (["checkbox", "radio"].includes(field.type)) field.checked = values.includes(field.value);
    else if (!typing.has(field)) field.value = values[0] ?? "";
  }
  const filters = state.FILTERS.flatMap((name) => state.getAll(name).map(() => name));
  clear.hidden = !filters.length;
  count.textContent = filters.filter((name) => !/^(year|population)/.test(name)).length;
  count.hidden = count.textContent === "0";
  const asked = state.get("tab");
  const tabs = ["graph", "comparisons", "why", ...(narrow.matches ? ["glance"] : [])];
  const tab = tabs.includes(asked) ? asked : phone.matches ? "answers" : "graph";
  panels.dataset.tab = tab;
  for (const button of panels.querySelectorAll(".tabs button"))
    button.ariaPressed = String(button.dataset.tab === tab);
  for (const link of document.querySelectorAll("[data-carries-state]"))
    link.search = state.options();
}

/** Together, since mending one year may make the other right. A wrong one changes nothing. */
function applyNumbers() {
  const ready = numbers.filter((field) => typing.has(field) && !faultOf(field));
  for (const field of ready) typing.delete(field);
  showFaults();
  const changes = ready.map(({ name, value }) => [name, value && String(Number(value))]);
  if (ready.length) state.set(Object.fromEntries(changes), { step: true });
}

for (const field of [seed, ...numbers]) field.addEventListener("input", () => typing.add(field));
// Back undoes what was typed as well.
addEventListener("popstate", () => {
  typing.clear();
  seed.value = seedNames();
  suggest([]);
  showFaults();
  showState();
});
addEventListener("change", ({ target }) => {
  if (!fields.includes(target)) return;
  if (numbers.includes(target)) return applyNumbers();
  const values = new FormData(form)
    .getAll(target.name)
    .filter((value) => value !== defaults[target.name]);
  state.set(
    { [target.name]: values, ...(target.name === "view" && { show: "" }) },
    { step: target.name !== "order" },
  );
});
// What is not a number at all leaves the value empty, and so makes no change event.
for (const field of numbers) {
  field.addEventListener("blur", applyNumbers);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && applyNumbers());
}
form.addEventListener("submit", (event) => event.preventDefault());
clear.addEventListener("click", clearFilters);
for (const width of [phone, narrow]) width.addEventListener("change", showState);
for (const button of panels.querySelectorAll(".tabs button")) {
  // Where the evidence covers the tab's panel, choosing a tab closes it.
  button.addEventListener("click", () =>
    state.set({ tab: button.dataset.tab, ...(narrow.matches && { show: "" }) }),
  );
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
seed.addEventListener("blur", () => {
  typing.delete(seed);
  seed.value = seedNames();
});
seed.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  suggest([]);
  const ids = new Map(seeds.map(({ id, name }) => [name, id]));
  setSeeds(seed.value.split(" + ").map((name) => ids.get(name) ?? name));
});
