// The marks beside the course's problems, and its tallies. They are read off the records.

import { all } from "../dom.js";
import { keyOf, problemOf } from "../problem-keys.js";
import { keep, readProgress, watchProgress, watchSaving } from "../progress-store.js";

/** @import { Entry } from "../progress-store.js" */

const MARKS = new Map([["solved", "✓ solved"], ["missed", "↻ try again"]]);
const SITTING_MS = 10 * 60_000; // as long as Practise waits before it sets a miss again

/** It gives the latest attempt at the problem with a page's key, but not a miss that was dropped. */
function latestAttempts() {
  /** @type {Map<string, Entry>} */
  const latest = new Map();
  for (const entry of readProgress().entries) {
    const key = keyOf(entry.question, entry.game);
    if (MARKS.has(entry.result)) latest.set(key, entry);
    else if (entry.result === "dropped" && latest.get(key)?.result === "missed") latest.delete(key);
  }
  return (/** @type {string} */ pageKey = "") => {
    const { question, game } = problemOf(pageKey);
    return latest.get(keyOf(question, game));
  };
}

/**
 * Only the first result of a sitting counts, through any replay or reload. It returns that one.
 * @param {"solved" | "missed"} result
 * @param {DOMStringMap} about The data of a problem's Play it.
 */
export function countAttempt(result, { problem = "", reason }) {
  const last = latestAttempts()(problem);
  if (last && Math.abs(Date.now() - last.at) < SITTING_MS) return last.result;
  const { question, game } = problemOf(problem);
  keep(result, question, { reason, game });
  return result;
}

export function showMarks() {
  const badges = all(document, "[data-standing], [data-tally]", HTMLElement);
  if (!badges.length) return;
  const latest = latestAttempts();
  for (const badge of badges) {
    const { standing, tally } = badge.dataset;
    const keys = tally?.split(/\|(?=[a-z]+;)/) ?? []; // a key may hold a bar too
    const solved = keys.filter((key) => latest(key)?.result === "solved").length;
    badge.textContent = solved ? `${solved} of ${keys.length} solved` : (MARKS.get(latest(standing)?.result ?? "") ?? "");
  }
  for (const item of all(document, "[data-missed]", HTMLElement)) {
    item.hidden = latest(item.dataset.missed)?.result !== "missed";
  }
  for (const list of all(document, ".again", HTMLElement)) {
    list.hidden = !list.querySelector("[data-missed]:not([hidden])");
  }
}

addEventListener("pageshow", showMarks);
watchProgress(showMarks);
watchSaving(showMarks);
