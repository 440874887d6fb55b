// The reader's place in the evidence panel, which loading it again must not lose.

const side = document.getElementById("side");
const panel = document.getElementById("evidence");

/** An aside's name leaves out its count, since that is what a correction changes. */
function nameOf(element) {
  const words = element.querySelector("summary")?.textContent ?? "";
  return [
    element.closest("[data-pmid]")?.dataset.pmid,
    element.matches(".aside") ? words.replace(/[\d,.]|s\b/g, "") : words,
  ].join();
}

/** How many further pages of each group of papers are on show, as the server takes them. */
export const pages = () =>
  [...panel.querySelectorAll("[data-paged]")].map(({ dataset }) => dataset.paged).join();

/** Notes what is open and in view, and returns a function that makes it so again. */
export function remember() {
  const opened = new Map([...panel.querySelectorAll("details")].map((d) => [nameOf(d), d.open]));
  const read = new Set([...panel.querySelectorAll(".abstract:not([hidden])")].map(nameOf));
  const { scrollTop } = side;
  return () => {
    for (const details of panel.querySelectorAll("details"))
      details.open = opened.get(nameOf(details)) ?? details.open;
    for (const abstract of panel.querySelectorAll(".abstract")) {
      if (!read.has(nameOf(abstract))) continue;
      abstract.hidden = false;
      abstract.parentNode.querySelector("[data-abstract]")?.setAttribute("aria-expanded", "true");
    }
    side.scrollTop = scrollTop;
  };
}

/** Returns a function that puts the keyboard on this element's paper or, once that is gone, the nearest. */
export function bookmark(element) {
  const papers = [...panel.querySelectorAll(".paper")];
  const index = Math.max(0, papers.indexOf(element.closest(".paper")));
  const nearest = [...papers.slice(index), ...papers.slice(0, index).reverse()].map(
    ({ dataset }) => dataset.pmid,
  );
  return () => {
    const shown = new Map([...panel.querySelectorAll(".paper")].map((p) => [p.dataset.pmid, p]));
    const paper = element.closest(".paper") && shown.get(nearest.find((pmid) => shown.has(pmid)));
    const fallback = side.checkVisibility() ? side : document.getElementById("filter");
    (paper ?? panel.querySelector("h2") ?? fallback).focus({ preventScroll: true });
  };
}
