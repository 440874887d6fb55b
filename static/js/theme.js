// A classic script, so that the chosen theme is in force before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const announce = () => dispatchEvent(new Event("themechange"));
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
  system.addEventListener("change", announce);

  addEventListener("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(target) || target.closest(".menu > div > :is(a, button)"))
        menu.open = false;
    }
    if (!target.closest("#theme")) return;
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
    localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
    announce();
  });

  addEventListener("keydown", (event) => {
    const menu = event.key === "Escape" && document.querySelector(".menu[open]");
    if (!menu) return;
    event.stopImmediatePropagation();
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}
