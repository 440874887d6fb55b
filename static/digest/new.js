import "../js/confirm.js";

// The server would refuse a huge request unread, and the pasted text would be lost with it.
const text = document.querySelector("textarea[data-limit]");
text.addEventListener("input", () => {
  const tooLong = text.value.length > Number(text.dataset.limit);
  text.setCustomValidity(tooLong ? "This is too long; paste one article or chapter at a time." : "");
});
