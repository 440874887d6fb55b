// What the page tells its reader apart from the summary: faults, confirmations and announcements.

const TOAST_MS = 12000;
const [problem, toastBox, announcer] = ["problem", "toast", "announcer"].map((id) =>
  document.getElementById(id),
);
let timer;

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

export function toast(message, actions = []) {
  toastBox.replaceChildren(message, ...buttons(actions));
  clearTimeout(timer);
  timer = setTimeout(() => toastBox.replaceChildren(), actions.length ? TOAST_MS : TOAST_MS / 3);
}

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
