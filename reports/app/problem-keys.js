// The names by which a problem is known on a page and among the records.

/** @import { Fields } from "./address.js" */

const SWITCHES = ["distrust", "vulnerable"];

/**
 * A page names a problem by its game and then its fields: `bridge;north=AQ;…`. As in a record,
 * bridge has no `game`.
 * @param {string} pageKey
 * @returns {{question: Fields, game?: string}}
 */
export function problemOf(pageKey) {
  const [game, ...parts] = pageKey.split(/;(?=[a-z_]+=)/);
  const question = Object.fromEntries(parts.map((part) => part.split(/=(.*)/s, 2)));
  for (const name of SWITCHES.filter((each) => question[each])) question[name] = "yes";
  return game === "bridge" ? { question } : { question, game };
}

/**
 * The same for every record of one problem.
 * @param {Fields} question
 * @param {string} [game]
 */
export function keyOf(question, game = "") {
  return game + JSON.stringify(Object.entries(question).sort());
}
