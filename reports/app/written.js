// Problems as the written pages have them, and played by the same scripts.

import { addressOf } from "./address.js";
import { all, element, showFragment } from "./dom.js";
import { problemOf } from "./problem-keys.js";

export { wakeProblems } from "./pages/play.js";

/** @param {string} pageKey */
function openerOf(pageKey) {
  const { question, game } = problemOf(pageKey);
  // A page has no table of its own for several suits, or for a whole hand.
  const isHand = question.north?.includes(".");
  if (isHand) question.view = "play";
  const [screen, words] = isHand || question.suits ? [isHand ? "plan" : "play", "Play it"] : ["ask", "Open in Ask"];
  const link = element("a", "opener screen-only", game ? "Open in Endgames" : words);
  link.href = game ? addressOf("endgames", { game, ...question }) : addressOf(screen, question);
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
