// Links to this page: the owner's own, and the one that anyone may read.
import { post } from "../server.js";
import { reporting, toast } from "./messages.js";

const sharing = document.getElementById("sharing");

async function copy(address, confirmation) {
  try {
    await navigator.clipboard.writeText(address);
    toast(confirmation);
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP.
    prompt("Copy this link:", address);
  }
}

document.getElementById("copy").addEventListener("click", () => {
  copy(
    location.href,
    sharing ? "Link copied. It opens only for you; for others, use Share." : "Link copied.",
  );
});

if (sharing) {
  const [field, share, unshare] = ["shared-link", "share", "unshare"].map((id) =>
    document.getElementById(id),
  );
  const show = ({ path }) => {
    sharing.dataset.path = path;
    field.hidden = unshare.hidden = !path;
    field.value = path && location.origin + path + location.search;
  };
  sharing.parentNode.addEventListener("toggle", () => show(sharing.dataset));
  share.addEventListener(
    "click",
    reporting(async () => {
      show(await post("share"));
      await copy(field.value, "Shared link copied.");
    }),
  );
  unshare.addEventListener(
    "click",
    reporting(async () => {
      show(await post("unshare"));
      share.focus();
      toast("The shared link no longer works.");
    }),
  );
}
