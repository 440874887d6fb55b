// The ranked list and the table of pairs: opening a class, finding an answer, and moving by arrow keys.
import * as state from "./state.js";

const answers = document.getElementById("answers");
const filter = document.getElementById("filter");
const comparisons = document.getElementById("comparisons");
const pairFilter = document.getElementById("pair-filter");
let applied = [];

export function showState() {
  const now = [
    state.get("find"),
    state.get("pair"),
    String(state.getAll("open")),
    answers.firstChild,
    comparisons.firstChild,
  ];
  if (now.every((part, i) => part === applied[i])) return;
  applied = now;
  showAnswers();
  showPairs();
}

function showPairs() {
  if (pairFilter.value !== state.get("pair")) pairFilter.value = state.get("pair");
  const words = state.get("pair").toLowerCase().split(/\s+/);
  const rows = [...comparisons.querySelectorAll("tbody tr")];
  pairFilter.hidden = !rows.length;
  for (const row of rows)
    row.hidden = !words.every((word) => row.cells[0].textContent.toLowerCase().includes(word));
  document.getElementById("no-pair")?.toggleAttribute(
    "hidden",
    rows.some((row) => !row.hidden),
  );
}

function showAnswers() {
  const text = state.get("find");
  if (filter.value !== text) filter.value = text;
  const wanted = text.trim().toLowerCase();
  const opened = state.getAll("open");
  answers.classList.toggle("filtering", Boolean(wanted));
  for (const group of answers.querySelectorAll(".class")) {
    const name = group.dataset.class;
    const rows = [...group.querySelectorAll("li")];
    for (const row of rows)
      row.hidden = !`${name} ${row.querySelector(".what").textContent}`
        .toLowerCase()
        .includes(wanted);
    group.hidden = rows.every((row) => row.hidden);
    group.classList.toggle("open", opened.includes(name));
    group.querySelector(".more")?.setAttribute("aria-expanded", opened.includes(name));
  }
  for (const shelf of answers.querySelectorAll(".unsupported")) {
    shelf.hidden = !shelf.querySelector(".class:not([hidden])");
    if (wanted) shelf.open = true;
  }
  answers
    .querySelector("#no-match")
    ?.toggleAttribute("hidden", !wanted || answers.querySelector(".class:not([hidden])") !== null);
}

/** Marks what is selected wherever it is listed, and brings its row into view. */
export function mark(keys, { scroll }) {
  for (const button of [answers, comparisons].flatMap((part) => [
    ...part.getElementsByTagName("button"),
  ])) {
    if (keys.includes(button.dataset.show)) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
  const row = answers.querySelector("[aria-current]");
  if (!row || !scroll) return;
  row.closest("details")?.setAttribute("open", "");
  row.closest("li")?.classList.remove("further");
  row.scrollIntoView({ block: "nearest" });
}

filter.addEventListener("input", () => state.set({ find: filter.value }));
pairFilter.addEventListener("input", () => state.set({ pair: pairFilter.value }));
answers.addEventListener("click", ({ target }) => {
  if (target.closest(".more")) state.toggle("open", target.closest(".class").dataset.class);
});
answers.parentNode.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.target.tagName === "SELECT") return;
  const stops = [filter, ...answers.querySelectorAll("button, summary")].filter((stop) =>
    stop.checkVisibility(),
  );
  stops[stops.indexOf(event.target) + step]?.focus();
  event.preventDefault();
});
