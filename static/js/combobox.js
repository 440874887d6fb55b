// Suggestions under a text box, after WAI-ARIA's combobox pattern. An item is {name, kind}.

export function combobox(input, choose) {
  const list = document.createElement("ul");
  Object.assign(list, {
    id: `${input.id}-suggestions`,
    role: "listbox",
    ariaLabel: "Suggestions",
    hidden: true,
  });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  let items = [];
  let active = -1;

  function activate(index) {
    active = index;
    [...list.children].forEach((option, i) => (option.ariaSelected = String(i === index)));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function show(found) {
    items = document.activeElement === input ? found : [];
    list.replaceChildren(...items.map(option));
    list.hidden = !items.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function pick(item) {
    show([]);
    choose(item);
  }

  function option(item, index) {
    const element = Object.assign(document.createElement("li"), {
      id: `${list.id}-${index}`,
      role: "option",
    });
    element.append(
      item.name,
      Object.assign(document.createElement("small"), { textContent: item.kind }),
    );
    element.addEventListener("click", () => pick(item));
    return element;
  }

  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("blur", () => show([]));
  input.addEventListener("input", () => activate(-1));
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown") activate((active + 1) % items.length);
    else if (event.key === "ArrowUp") activate((active < 1 ? items.length : active) - 1);
    else if (event.key === "Enter" && active >= 0) pick(items[active]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  return show;
}
