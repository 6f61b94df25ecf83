// Problems as the written pages have them. Their own scripts play them and keep the progress.

import { addressOf } from "./address.js";
import { all, element, showFragment } from "./dom.js";

/**
 * A problem's key in the stored progress is its game and then its fields: `bridge;north=AQ;…`.
 * @param {string} key
 */
function openerOf(key) {
  const [game, ...pairs] = key.split(/;(?=[a-z_]+=)/);
  const fields = Object.fromEntries(pairs.map((pair) => pair.split("=")));
  const isBridge = game === "bridge";
  const link = element("a", "opener screen-only", isBridge ? "Open in Ask" : "Open in Endgames");
  link.href = isBridge ? addressOf("ask", fields) : addressOf("endgames", { game, ...fields });
  return link;
}

/**
 * A fragment from the service, in which each problem can be opened to be changed.
 * @param {string} html
 */
export function written(html) {
  const holder = element("div", "written");
  showFragment(holder, html);
  for (const badge of all(holder, ".posed [data-standing]", HTMLElement)) {
    badge.closest(".posed")?.append(openerOf(badge.dataset.standing ?? ""));
  }
  return holder;
}

/** Call it when problems have been put on the page. */
export function wakeProblems() {
  dispatchEvent(new Event("problemsshown"));
}
