// Problems as the written pages have them, and played by the same scripts.

import { addressOf } from "./address.js";
import { all, element, showFragment } from "./dom.js";
import { problemOf } from "./problem-keys.js";

export { wakeProblems } from "./pages/play.js";

/** @param {string} pageKey */
function openerOf(pageKey) {
  const { question, game } = problemOf(pageKey);
  const link = element("a", "opener screen-only", game ? "Open in Endgames" : "Open in Ask");
  link.href = game ? addressOf("endgames", { game, ...question }) : addressOf("ask", question);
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
