// Refuses an oversized upload before it is sent, and follows a collection while it loads.
import "./js/confirm.js";

const POLL_MS = 700;

const files = document.getElementById("files");
files?.addEventListener("change", () => {
  const total = [...files.files].reduce((sum, file) => sum + file.size, 0);
  files.setCustomValidity(total > Number(files.dataset.maxBytes) ? files.dataset.tooLarge : "");
  files.reportValidity();
});

async function follow() {
  const announcement = document.getElementById("announcement");
  let shown = document.getElementById("collection");
  while (shown?.dataset.status === "loading") {
    await new Promise(resolve => setTimeout(resolve, POLL_MS));
    // The server may be restarting; the import goes on when it is back.
    const response = await fetch(location.href).catch(() => null);
    if (!response || response.status >= 500) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const latest = page.getElementById("collection");
    if (!latest) return location.reload();
    shown.replaceWith(latest);
    shown = latest;
    if (shown.dataset.status !== "loading") {
      announcement.textContent = `Loading ended: ${shown.querySelector("#total").textContent}`;
    }
  }
}
follow();
