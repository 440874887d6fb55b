// The evidence panel: loading it, paging it, and what its buttons do.
import { latest, post } from "../server.js";
import { addSeed, setSeeds } from "./controls.js";
import { offer, reporting, toast } from "./messages.js";
import * as place from "./place.js";
import * as state from "./state.js";

const [side, panel, overview, filter] = ["side", "evidence", "overview", "filter"].map((id) =>
  document.getElementById(id),
);
const covering = matchMedia("(max-width: 46rem)");
const covered = document.querySelectorAll(
  "body > :not(main), main > :not(#panels, [role=status]), #panels > :not(#side)",
);
const [get, getMore] = [latest(), latest()];
let opener = null;
let shown = "";

/** Whether the reader has opened something, and would not want papers to move under their eyes. */
export const isInUse = () =>
  panel.querySelector(".abstract:not([hidden]), details[open], [data-paged]") !== null;

export async function load() {
  const key = state.get("show");
  const changed = key !== shown;
  shown = key;
  if (!key) return close();
  const pages = changed ? "" : place.pages();
  let html;
  side.ariaBusy = "true";
  try {
    html = await get("evidence", state.options({ show: key, pages }));
  } catch (error) {
    if (key !== shown) return;
    // What a filter or a correction has just removed goes quietly, and leaves Undo on show.
    if (changed || !error.refused) toast(error.message);
    return state.set({ show: "" });
  }
  if (html === null || key !== shown) return;
  const hadFocus = panel.contains(document.activeElement);
  const [restore, refocus] = [place.remember(), place.bookmark(document.activeElement)];
  panel.innerHTML = html;
  open(true);
  if (changed) {
    side.scrollTop = 0;
    if (hadFocus || opener || covering.matches)
      panel.querySelector("h2").focus({ preventScroll: true });
  } else {
    restore();
    if (hadFocus) refocus();
  }
}

function close() {
  const hadFocus = panel.contains(document.activeElement);
  open(false);
  panel.replaceChildren();
  if (hadFocus) [opener, side, filter].find((stop) => stop?.checkVisibility())?.focus();
  opener = null;
}

function open(opened) {
  side.ariaBusy = "false";
  panel.hidden = !opened;
  overview.hidden = opened;
  side.classList.toggle("open", opened);
  // On a phone the panel covers the page, which must then be out of the keyboard's reach too.
  for (const other of covered) other.inert = opened && covering.matches;
  showState();
}

export function showState() {
  for (const button of panel.querySelectorAll("[data-hide]")) {
    button.textContent = state.getAll("hide").includes(button.dataset.hide)
      ? "Show node"
      : "Hide node";
  }
  for (const button of panel.querySelectorAll("[data-fold]")) {
    button.textContent = state.getAll("fold").includes(button.dataset.fold)
      ? "Unfold class"
      : "Fold class";
  }
}

async function morePapers(button) {
  const html = await getMore("evidence", state.options({ show: shown, ...button.dataset }));
  if (html === null || !button.isConnected) return;
  const last = button.previousElementSibling;
  button.parentNode.dataset.paged = `${button.dataset.stance}:${button.dataset.page}`;
  button.outerHTML = html;
  last.nextElementSibling?.focus({ preventScroll: true });
}

async function markWrong(button) {
  const fields = { keys: button.dataset.wrong, show: shown };
  const back = place.bookmark(button);
  const { undo } = await post(`correct?${state.options()}`, fields);
  const restore = reporting(async () => {
    await Promise.all(undo.map((path) => post(path)));
    toast("The sentence counts again.");
    dispatchEvent(new Event("corrected"));
  });
  offer("Hidden from your summaries.", "Undo", restore, back);
  dispatchEvent(new Event("corrected"));
}

function toggleAbstract(button) {
  const abstract = button.closest(".paper").querySelector(".abstract");
  abstract.hidden = !abstract.hidden;
  button.ariaExpanded = String(!abstract.hidden);
  if (!abstract.hidden) abstract.scrollIntoView({ block: "nearest" });
}

function jump({ dataset }) {
  const heading = document.getElementById(dataset.jump);
  heading.parentNode.scrollIntoView();
  heading.focus({ preventScroll: true });
}

function reveal(button) {
  button.parentNode.classList.add("open");
  button.parentNode.querySelector(".further").focus();
}

const ACTIONS = {
  show(button) {
    if (!panel.contains(button)) opener = button;
    state.set({ show: button.dataset.show }, { step: true });
  },
  seed: ({ dataset }) => setSeeds([dataset.seed]),
  addSeed: ({ dataset }) => addSeed(dataset.addSeed),
  hide: ({ dataset }) => state.toggle("hide", dataset.hide),
  fold: ({ dataset }) => state.toggle("fold", dataset.fold),
  page: morePapers,
  wrong: markWrong,
  abstract: toggleAbstract,
  jump,
  reveal,
};

document.getElementById("panels").addEventListener(
  "click",
  reporting(({ target }) => {
    const button = target.closest("button");
    const action = Object.keys(button?.dataset ?? {}).find((name) => name in ACTIONS);
    return ACTIONS[action]?.(button);
  }),
);
addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && shown && !target.matches("input"))
    state.set({ show: "" }, { step: true });
});
covering.addEventListener("change", () => open(!panel.hidden));
