// Drug labels. The server leaves a place for each, which asks for its content once it is in the page.
import { latest } from "../server.js";

const getMark = latest();
// One mark at a time, so that marks never keep the browser or the server from a summary.
let queue = Promise.resolve();

/** A mark that is scrolled or folded away costs none of openFDA's daily requests. */
const watcher = new IntersectionObserver((entries) => {
  for (const { target: row } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(row);
    queue = queue.then(() => fillMark(row.querySelector("label-mark")));
  }
});

async function fillMark(mark) {
  if (!mark.isConnected) return;
  // On failure the mark keeps what it said, and opening the drug gives the cause.
  const html = await getMark("label", mark.dataset.ask).catch(() => null);
  if (html !== null) mark.innerHTML = html;
}

async function fillPanel(panel) {
  try {
    const html = await latest()("label", panel.dataset.ask);
    if (html !== null) panel.innerHTML = html;
  } catch (error) {
    const waiting = panel.querySelector("[role=status]");
    waiting?.replaceChildren(`Its US label has not been checked. ${error.message}`);
  }
}

customElements.define(
  "label-mark",
  class extends HTMLElement {
    connectedCallback() {
      if (!this.dataset.ask) return;
      this.row = this.parentNode;
      watcher.observe(this.row);
    }

    disconnectedCallback() {
      if (this.row) watcher.unobserve(this.row);
    }
  },
);

customElements.define(
  "drug-label",
  class extends HTMLElement {
    connectedCallback() {
      if (this.dataset.ask) fillPanel(this);
    }
  },
);
