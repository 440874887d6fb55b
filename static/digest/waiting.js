// Asks for this page until it has stopped waiting.
const status = document.querySelector("#waiting span");

async function poll() {
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const current = page.querySelector("#waiting span");
    if (!current) return location.reload();
    if (status.textContent !== current.textContent) status.textContent = current.textContent;
  } catch {
    status.textContent = "SemMed is not answering; still trying…";
  }
  setTimeout(poll, 600);
}

setTimeout(poll, 300);
