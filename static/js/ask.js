// Keeps the chips and the guided query in step with the question. The form also works without this.
import { chips } from "./chips.js";
import { combobox } from "./combobox.js";
import { latest } from "./server.js";

const form = document.getElementById("ask");
const { q, query, guided, view, revised, year_from: from, year_to: to } = form.elements;
const [understood, reset, reread, revisions, elsewhere, limits, fault] = [
  "understood",
  "reset",
  "reread",
  "revisions",
  "elsewhere",
  "limits",
  "year-fault",
].map((id) => document.getElementById(id));
const get = latest();
let meaning = {};
// The reader's own choice. One that came from an earlier question's words does not outlive it.
let chosenView = revised.value || !q.value ? view.value : "treatment";

const edited = () => query.value.trim() !== "" && query.value !== guided.value;

const suggest = combobox(q, (concept) => {
  q.value = concept.name;
  startOver();
  guide();
});

const showPlan = chips((parts) => {
  const hidden = (value) =>
    Object.assign(document.createElement("input"), { type: "hidden", name: "chip", value });
  revisions.replaceChildren(...parts.map(hidden));
  revised.value = q.value;
  query.value = guided.value;
  guide();
});

/** A new question sets aside what was changed for the last. */
function startOver() {
  revised.value = "";
  revisions.replaceChildren();
  query.value = guided.value;
  meaning = {};
}

function explain() {
  reset.hidden = !edited();
  reread.hidden = !revisions.children.length;
  const typed = q.value.trim() ? "Searched as you typed it." : "";
  const about = meaning.concept ? "Written from the parts above; you can edit it." : typed;
  understood.textContent = edited()
    ? "Sent as you edited it, without the years, designs and ages below."
    : about;
}

function describeLimits() {
  const { source, limit, sort, age } = form.elements;
  const ticked = [...form.querySelectorAll("[type=checkbox]:checked")].map(
    (box) => box.labels[0].textContent,
  );
  limits.textContent = [
    source.value === "library" ? "Local library" : "PubMed",
    `${Number(limit.value || 500).toLocaleString("en")} ${sort.value === "newest" ? "newest" : "best matches"}`,
    (from.value || to.value) && `${from.value}–${to.value}`,
    age.value && age.selectedOptions[0].text,
    ...ticked,
  ]
    .filter(Boolean)
    .join(" · ");
}

function showYearFault() {
  const wrong = [from, to].filter((year) => !year.validity.valid);
  for (const year of [from, to]) year.ariaInvalid = String(wrong.includes(year));
  fault.textContent = wrong.length ? "Write the year in full, as 1995." : "";
}

function fields() {
  const found = new FormData(form);
  found.delete("csrfmiddlewaretoken");
  return found;
}

async function guide({ suggesting = false } = {}) {
  describeLimits();
  const asked = fields();
  // A year that is still being typed must not hold up the rest.
  const unready = [...form.querySelectorAll("input:invalid")].map((input) => input.name);
  for (const name of ["query", "guided", ...unready]) asked.delete(name);
  if (suggesting) asked.set("view", chosenView);
  try {
    const reply = await get(form.dataset.guide, asked);
    if (!reply) return;
    meaning = reply;
    if (!edited()) query.value = reply.query;
    guided.value = reply.query;
    for (const radio of view) radio.checked = radio.value === reply.view;
    elsewhere.hidden = !reply.elsewhere;
    elsewhere.querySelector("a").href = reply.elsewhere;
    showPlan(reply);
    if (suggesting) suggest(reply.suggestions);
    explain();
  } catch (error) {
    understood.textContent = error.message;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target === query) return explain();
  if (!target.name) return;
  if (target === q) startOver();
  if (target.name === "view") [chosenView, revised.value] = [view.value, q.value];
  if (fault.textContent) showYearFault();
  guide({ suggesting: target === q });
});
for (const year of [from, to]) year.addEventListener("change", showYearFault);
// The browser cannot point at a field that is folded away, and would then do nothing at all.
form.addEventListener(
  "invalid",
  ({ target }) => {
    target.closest("details").open = true;
    showYearFault();
  },
  true,
);
form.addEventListener("submit", () => {
  if (!meaning.view && !revised.value && q.value !== q.defaultValue) view.value = chosenView;
  // Back returns to this address, and the server fills the form in from it.
  const asked = fields();
  if (!edited()) for (const name of ["query", "guided"]) asked.delete(name);
  const given = [...asked].filter(([, value]) => value);
  history.replaceState(null, "", `${location.pathname}?${new URLSearchParams(given)}`);
});
reset.addEventListener("click", () => {
  query.value = guided.value;
  explain();
  query.focus();
});
reread.addEventListener("click", () => {
  startOver();
  guide();
  q.focus();
});
addEventListener("pageshow", () => guide());
