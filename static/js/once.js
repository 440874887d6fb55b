// A double click, or Enter pressed twice, acts once. semmed/web/once.py catches what gets past this.
{
  const PAUSE_MS = 3000;
  const CHANGING = "[method=post] button:not([type=button]), [data-wrong], #toast button";
  let sent = new WeakMap();

  // The second click may land on another row's button, which the first has moved under the pointer.
  const ignoreRepeat = (event) => {
    if (event.detail < 2 || !event.target.closest(CHANGING)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const name of ["mousedown", "click"]) addEventListener(name, ignoreRepeat, true);

  // Last to hear, so that a form which another script has held back is not counted as sent.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (event.timeStamp - sent.get(form) < PAUSE_MS) event.preventDefault();
    else sent.set(form, event.timeStamp);
  });
  addEventListener("pageshow", () => (sent = new WeakMap()));
}
