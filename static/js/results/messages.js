// What the page tells its reader apart from the summary: faults, confirmations and announcements.

const TOAST_MS = 4000;
const [problem, toastBox, announcer] = ["problem", "toast", "announcer"].map((id) =>
  document.getElementById(id),
);
let timer;
let leaveOffer = null;

function buttons(actions) {
  return actions.map(([label, act]) => {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: label,
    });
    button.addEventListener("click", act);
    return button;
  });
}

/** `actions` are pairs of a label and what it does. */
export function complain(message, actions = []) {
  problem.hidden = !message;
  problem.replaceChildren(message, ...buttons(actions));
}

function expire(after) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (toastBox.matches(":focus-within, :hover")) expire(TOAST_MS);
    else toastBox.replaceChildren();
  }, after);
}

export function toast(message) {
  toastBox.replaceChildren(message);
  expire(TOAST_MS);
}

/** A toast whose button takes the keyboard and can be used once. Tab or Escape calls `leave`. */
export function offer(message, label, act, leave) {
  const [button] = buttons([[label, () => (button.remove(), leave(), act())]]);
  toastBox.replaceChildren(message, button);
  leaveOffer = leave;
  button.focus();
  expire(3 * TOAST_MS);
}

toastBox.addEventListener("keydown", (event) => {
  if (!["Tab", "Escape"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  leaveOffer();
});

export function announce(message) {
  announcer.textContent = message;
}

/** An event handler that reports its own failure. */
export const reporting = (act) => async (event) => {
  try {
    await act(event);
  } catch (error) {
    toast(error.message);
  }
};
