// The results page: follows the search's progress, and keeps every part in step with the address.
import { latest } from "../server.js";
import * as controls from "./controls.js";
import * as evidence from "./evidence.js";
import * as list from "./list.js";
import { announce, complain, toast } from "./messages.js";
import * as picture from "./picture.js";
import { savePng } from "./png.js";
import * as reply from "./reply.js";
import "./sharing.js";
import * as state from "./state.js";

const POLL_MS = 400;
const RETRY_MS = 3000;
// While citations arrive, the summary is redrawn no more often than this.
const GROWTH_MS = 2500;
const panels = document.getElementById("panels");
const [getStatus, getSummary] = [latest(), latest()];
const rendered = {};
let summary = null;
let asked = null;
let shown = null;

const request = () => String(state.options({ order: state.get("order") }));

/** Replaces the server's parts of the page, leaving the reader's place in them as it was. */
function fill(parts) {
  for (const [id, html] of Object.entries(parts)) {
    // A form's token differs each time.
    const content = html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
    if (rendered[id] === content) continue;
    rendered[id] = content;
    const part = document.getElementById(id);
    const focused = part.contains(document.activeElement) && identity(document.activeElement);
    const opened = [...part.querySelectorAll("details[open]")].map(nameOf);
    part.innerHTML = html;
    for (const details of part.querySelectorAll("details"))
      details.open ||= opened.includes(nameOf(details));
    if (focused)
      [...part.querySelectorAll("a, button, summary")]
        .find((e) => identity(e) === focused)
        ?.focus();
  }
}

const nameOf = (details) => details.id || details.className;
const identity = (element) => element.dataset.show ?? element.textContent;

/** The progress bar moves in place, since a button that is replaced under the pointer loses its click. */
function showStatus({ parts, running }) {
  const next = document.createElement("template");
  next.innerHTML = parts.status;
  const status = document.getElementById("status");
  if (running && [status, next.content].every((root) => root.querySelector("[action=cancel]"))) {
    for (const part of ["progress", "span"])
      status.querySelector(part).replaceWith(next.content.querySelector(part));
    return fill({ searched: parts.searched });
  }
  fill(parts);
  announce(status.querySelector("span")?.textContent ?? "");
}

/** A `growing` summary is redrawn quietly, and leaves evidence that is being read until the `last`. */
async function loadSummary({ growing = false, last = false } = {}) {
  asked = request();
  panels.ariaBusy = String(!growing);
  document.getElementById("controls").hidden = false;
  try {
    const reply = await getSummary("summary", asked);
    if (!reply) return;
    summary = reply;
  } catch (error) {
    return refuse(error);
  }
  complain("");
  fill(summary.parts);
  showPanels(true);
  controls.showSummary(summary);
  picture.showSummary(summary);
  reply.showSummary();
  if (!growing) announce(`${title()}. ${document.querySelector("#answers h2").textContent}.`);
  show({ fresh: last || !(growing && evidence.isInUse()) });
}

function showPanels(visible) {
  panels.hidden = !visible;
  panels.ariaBusy = "false";
  panels.parentNode.classList.toggle("bare", !visible);
}

/** The last summary no longer answers to the controls, so it is not left on show. */
function refuse(error) {
  showPanels(false);
  for (const element of document.querySelectorAll("[inert]")) element.inert = false;
  const seeds = (error.suggestions ?? []).map(({ id, name }) => [
    name,
    () => controls.setSeeds([id]),
  ]);
  const retry = error.refused
    ? ["Start over", () => location.assign(location.pathname)]
    : ["Try again", () => loadSummary()];
  complain(
    seeds.length ? `${error.message.split(/: (?=[^:]*\(\w+:)/)[0]}:` : error.message,
    seeds.length ? seeds : [retry],
  );
}

function show({ fresh = false } = {}) {
  const key = state.get("show");
  if (fresh || key !== shown) evidence.load();
  controls.showState();
  list.showState();
  picture.showState();
  evidence.showState();
  const ends = key.startsWith("edge:")
    ? key
        .slice("edge:".length)
        .split("|")
        .map((id) => `node:${id}`)
    : [];
  list.mark(key.startsWith("class:") ? [key] : [...picture.selected(key), ...ends], {
    scroll: key !== shown,
  });
  shown = key;
}

const title = () =>
  `${summary.seeds.map((seed) => seed.name).join(" and ")}: ${summary.label.toLowerCase()}`;

async function follow() {
  let [read, drawnAt, lost] = [0, -Infinity, false];
  for (;;) {
    try {
      const status = await getStatus("status");
      if (lost) complain("");
      lost = false;
      showStatus(status);
      const due = status.read > read && performance.now() - drawnAt > GROWTH_MS;
      if (status.read && (due || !status.running)) {
        await loadSummary({ growing: summary !== null, last: !status.running });
        [read, drawnAt] = [status.read, performance.now()];
      }
      if (!status.running) return;
    } catch (error) {
      complain(error.passing ? `${error.message} This page keeps trying.` : error.message);
      if (!error.passing) return;
      lost = true;
    }
    await new Promise((resolve) => setTimeout(resolve, lost ? RETRY_MS : POLL_MS));
  }
}

state.onChange(() => {
  if (asked === null) return;
  if (request() === asked) return summary && show();
  controls.showState();
  loadSummary();
});
addEventListener("corrected", () => loadSummary());
document.getElementById("png").addEventListener("click", () => {
  const notices = [...document.querySelectorAll("#status .warning span, .colophon p")].map(
    (p) => p.textContent,
  );
  savePng(picture.graph, state.get("layout"), title(), [
    ...new Set([...summary.provenance, ...notices]),
  ]);
});
for (const link of document.querySelectorAll("a[href^=export]")) {
  link.addEventListener("click", () => toast("Making the file; a large search takes a while."));
}
controls.showState();
await follow();
document.body.dataset.settled = "";
