// The parts of a question, as chips that can be changed, removed and added to.

const [plan, list, readings, unused] = ["plan", "parts", "readings", "unused"].map((id) =>
  document.getElementById(id),
);
const LABELS = { focus: "And", population: "In" };
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Calls `changed` with every chip as "kind:text". Returns a function that shows a plan. */
export function chips(changed) {
  const report = (...more) => {
    const inputs = [...list.querySelectorAll("input")].filter((input) => input.value.trim());
    changed([...inputs.map((input) => `${input.dataset.kind}:${input.value}`), ...more]);
  };

  function chip({ kind, text, label }) {
    const input = make("input", { type: "text", value: text, spellcheck: false, maxLength: 150 });
    input.dataset.kind = kind;
    input.addEventListener("change", () => report());
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      report();
    });
    const name = make("label");
    name.append(label, input);
    const remove = make("button", { type: "button", className: "quiet", textContent: "×" });
    remove.ariaLabel = `Remove ${text}`;
    const item = make("li");
    item.append(name, remove);
    remove.addEventListener("click", () => {
      (item.nextElementSibling ?? item.previousElementSibling)?.querySelector("input").focus();
      item.remove();
      report();
    });
    return item;
  }

  function offer(words) {
    const button = make("button", { type: "button", className: "link" });
    button.textContent = `Use “${words}” too`;
    button.addEventListener("click", () => report(`words:${words}`));
    return button;
  }

  for (const [kind, label] of Object.entries(LABELS)) {
    document.getElementById(`add-${kind}`).addEventListener("click", () => {
      list.appendChild(chip({ kind, text: "", label })).querySelector("input").focus();
    });
  }

  return (reply) => {
    const inputs = [...list.querySelectorAll("input")];
    const focused = inputs.indexOf(document.activeElement);
    const same = inputs.map((i) => i.value).join() === reply.chips.map((c) => c.text).join();
    // A chip that was added while the reply was on its way is still being written.
    if (!same && inputs[focused]?.value !== "") {
      list.replaceChildren(...reply.chips.map(chip));
      list.querySelectorAll("input")[Math.min(focused, reply.chips.length - 1)]?.focus();
    }
    plan.hidden = !reply.chips.length;
    readings.textContent = reply.notes.map((note) => `${note}.`).join(" ");
    const words = reply.unused.map((one) => `“${one}”`).join(", ");
    unused.replaceChildren(`Not used: ${words}.`, ...reply.unused.map(offer));
    unused.hidden = !words;
  };
}
