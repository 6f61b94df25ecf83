// The questions that come back to be practised.

import { keyOf } from "./problem-keys.js";
import { keep } from "./progress-store.js";

/** @import { Fields } from "./address.js" */
/** @import { Entry } from "./progress-store.js" */

/**
 * Put a suit combination on the practice list, due at once. With no goal it is played for the
 * average. False if it could not be stored, in which case the user has been told.
 * @param {Fields} question The fields of an Ask link, such as `{north: "AQ", south: "32", tricks: "2"}`.
 */
export function addToPractice(question) {
  const given = Object.entries(question).map(([name, value]) => [name, String(value)]);
  return keep("listed", Object.fromEntries(given));
}

/**
 * Each question that has been missed or listed, with what has happened to it since.
 * @param {Entry[]} entries
 */
export function practiceList(entries) {
  /** @type {Map<string, {question: Fields, history: [number, string][]}>} */
  const list = new Map();
  for (const { at, result, question } of entries.filter((each) => !each.game)) {
    const key = keyOf(question);
    if (result === "dropped") list.delete(key);
    else if (list.has(key)) list.get(key)?.history.push([at, result]);
    else if (result !== "solved") list.set(key, { question, history: [[at, result]] });
  }
  return [...list.values()];
}
