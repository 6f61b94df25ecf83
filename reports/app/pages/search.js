// The index's search: by a holding, with the nearest if it is not in the course, or by words.

import { all, one } from "../dom.js";
import { distance, readings } from "./holdings.js";

/** @import { Hand } from "./holdings.js" */

/** @typedef {{item: HTMLElement, hands?: Hand[], words: string[]}} Findable A problem or a term. */
/** @typedef {{found: Findable[], told: string, hands?: Hand[]}} Findings */

const NEAREST = 3;

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\d♠♥♦♣]+/gu) ?? [];
}

/**
 * `pin` finds `pins`, and `safety plays` finds `safety play`.
 * @param {Findable[]} entries
 * @param {string} text
 */
function byWords(entries, text) {
  const stems = wordsOf(text).map((word) => word.replace(/(?<=...)s$/, ""));
  const has = (/** @type {Findable} */ { words }) => stems.every((stem) => words.some((word) => word.startsWith(stem)));
  return stems.length ? entries.filter(has) : [];
}

/**
 * Each holding with each way to read what was typed, the closest first.
 * @param {Findable[]} entries
 * @param {Hand[][]} ways
 */
function byNearness(entries, ways) {
  return entries
    .flatMap((entry) => ways.flatMap((typed) => (entry.hands ? { entry, typed, gap: distance(typed, entry.hands) } : [])))
    .sort((first, second) => first.gap - second.gap);
}

/**
 * @param {Findable[]} entries
 * @param {string} text
 * @returns {Findings}
 */
function findings(entries, text) {
  if (!text.trim()) return { found: [], told: "" };
  const ways = readings(text);
  const near = byNearness(entries, ways);
  const same = near.filter(({ gap }) => gap === 0);
  // Where the text can be parted in several ways, only a match can say which was meant.
  const pairs = ways.filter((each) => each.length === 2);
  const hands = pairs.length === 1 ? pairs[0] : same.find(({ typed }) => typed.length === 2)?.typed;
  const found = same.length ? [...new Set(same.map(({ entry }) => entry))] : byWords(entries, text);
  if (found.length) return { found, hands, told: `${found.length} found.` };
  if (!near.length) {
    return { found, told: "Nothing found. Type two hands, such as AJ9 xxx, or a word, such as pin." };
  }
  const names = near.map(({ entry }) => entry.item.dataset.hands);
  return {
    found: near.filter((_, at) => names.indexOf(names[at]) === at).slice(0, NEAREST).map(({ entry }) => entry),
    hands,
    told: "That holding is not in the course. These are the nearest, and may be played differently.",
  };
}

/**
 * @param {ParentNode} index
 * @param {(hands?: Hand[]) => void} read Told after each search of the two hands, if two were typed.
 */
export function offerSearch(index, read = () => {}) {
  const form = one(index, ".search", HTMLFormElement);
  const entries = all(index, "[data-themes]", HTMLElement).map((item) => ({
    item,
    hands: readings(item.dataset.hands ?? "")[0],
    words: wordsOf(item.dataset.themes ?? ""),
  }));
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    const { found, told, hands } = findings(entries, one(form, "input", HTMLInputElement).value);
    one(index, "#found", HTMLElement).replaceChildren(...found.map(({ item }) => item.cloneNode(true)));
    one(index, "#count", HTMLElement).textContent = told;
    read(hands);
  });
}
