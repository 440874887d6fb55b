// The reply to the question, which the page opens on, and the population that the answers are for.
import * as state from "./state.js";

const [strip, population] = ["reply", "population"].map((id) => document.getElementById(id));
// There the evidence would cover the reply.
const phone = matchMedia("(max-width: 46rem)");
let opened = state.get("show") !== "";
let typing = false;

const current = () => strip.querySelector(".reply")?.dataset ?? {};

/** Call it once the server's parts are in place. */
export function showSummary() {
  if (!typing) population.value = current().population;
  opened ||= state.get("show") !== "";
  if (opened || phone.matches || !current().opening) return;
  opened = true;
  state.set({ show: current().opening });
}

function choose(words) {
  typing = false;
  if (words === current().population && words) return;
  const chosen = words.split(" + ").filter((one) => one.trim());
  state.set({ population: chosen.length ? chosen : "anyone" }, { step: true });
}

population.addEventListener("input", ({ inputType }) => {
  typing = true;
  // Choosing from the list is no keystroke, and needs no Enter.
  if (!inputType || inputType === "insertReplacementText") choose(population.value);
});
population.addEventListener("change", () => typing && choose(population.value.trim()));
addEventListener("popstate", () => (typing = false));
strip.addEventListener("click", ({ target }) => {
  const { show, population: words } = target.closest("button")?.dataset ?? {};
  if (show) state.set({ show }, { step: true });
  if (words) choose(words);
});
