// The Share button. The address already holds the whole question.

import { element } from "./dom.js";
import { announce, notify } from "./notices.js";

const THANKS_MS = 2000;

/** @param {HTMLButtonElement} control */
export function offerSharing(control) {
  const label = control.textContent;
  control.addEventListener("click", async () => {
    const url = location.href;
    try {
      if (navigator.share && matchMedia("(pointer: coarse)").matches) {
        await navigator.share({ title: document.title, url });
      } else {
        await navigator.clipboard.writeText(url);
        control.textContent = "Link copied";
        announce("Link copied");
        setTimeout(() => (control.textContent = label), THANKS_MS);
      }
    } catch (error) {
      const wasCancelled = error instanceof DOMException && error.name === "AbortError";
      if (!wasCancelled) showLink(url);
    }
  });
}

/** @param {string} url */
function showLink(url) {
  const link = element("input", "");
  link.readOnly = true;
  link.value = url;
  notify("share", element("label", "", "Copy this link: ", link));
  link.select();
}
