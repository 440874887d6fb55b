// Keeps the guided query in step with the question. The form also works without this.
import { combobox } from "./combobox.js";
import { latest } from "./server.js";

const form = document.getElementById("ask");
const { q, query, guided, view } = form.elements;
const [understood, reset, limits] = ["understood", "reset", "limits"].map((id) =>
  document.getElementById(id),
);
const get = latest();
let meaning = {};

const edited = () => query.value.trim() !== "" && query.value !== guided.value;

const suggest = combobox(q, (concept) => {
  q.value = concept.name;
  guide();
});

function explain() {
  reset.hidden = !edited();
  const typed = q.value.trim() ? "Searched as you typed it." : "";
  const about = meaning.concept ? `Written for ${meaning.concept}; you can edit it.` : typed;
  understood.textContent = edited()
    ? "Sent as you edited it, without the years, designs and ages below."
    : about;
}

function describeLimits() {
  const { source, limit, sort, year_from: from, year_to: to, age } = form.elements;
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

async function guide({ suggesting = false } = {}) {
  describeLimits();
  const fields = new FormData(form);
  for (const name of ["csrfmiddlewaretoken", "query", "guided"]) fields.delete(name);
  try {
    const reply = await get(form.dataset.guide, fields);
    if (!reply) return;
    meaning = reply;
    if (!edited()) query.value = reply.query;
    guided.value = reply.query;
    view.value = reply.view;
    if (suggesting) suggest(reply.suggestions);
    explain();
  } catch (error) {
    understood.textContent = error.message;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target === query) return explain();
  if (target === q) query.value = guided.value;
  // "migraine prevention" names a view, and would overrule the one just chosen.
  if (target.name === "view" && meaning.concept) q.value = meaning.topic;
  if (target === q) meaning = {};
  guide({ suggesting: target === q });
});
reset.addEventListener("click", () => {
  query.value = guided.value;
  explain();
  query.focus();
});
addEventListener("pageshow", () => guide());
