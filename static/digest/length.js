// The length control and the Copy button.
const controls = document.querySelector("#controls");
const chosen = document.querySelector("#chosen");
const fault = document.querySelector("#fault");
const { words } = controls.elements;
let pending;

function complain(message) {
  fault.textContent = message;
  fault.hidden = !message;
}

function markArticle() {
  for (const mark of document.querySelectorAll(".whole .prose mark")) mark.replaceWith(...mark.childNodes);
  for (const { dataset } of chosen.querySelectorAll("[data-sentence]")) {
    const sentence = document.getElementById(`s${dataset.sentence}`);
    const mark = document.createElement("mark");
    mark.append(...sentence.childNodes);
    sentence.append(mark);
  }
}

words.addEventListener("input", () => {
  controls.querySelector("output").value = `${words.value} words`;
});

words.addEventListener("change", async () => {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const address = new URL(location);
  address.searchParams.set("words", words.value);
  history.replaceState(null, "", address);
  try {
    const response = await fetch(`${controls.dataset.chosen}?words=${words.value}`, { signal });
    if (!response.ok || response.redirected) return location.reload();
    chosen.innerHTML = await response.text();
  } catch {
    if (!signal.aborted) complain("SemMed is not answering, so the length has not changed.");
    return;
  }
  complain("");
  markArticle();
  dispatchEvent(new Event("digestchange"));
});

document.querySelector("#copy").addEventListener("click", async ({ currentTarget: button }) => {
  try {
    await navigator.clipboard.writeText(document.querySelector("#plain").textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  } catch {
    complain("This browser does not allow copying from here. Use Download instead.");
  }
});
