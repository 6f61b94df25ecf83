// What the user has played, in the app or on a written page. docs/app.md gives the format.
//
// Each record has a key of its own, and is never changed. So two tabs cannot overwrite each other,
// damage costs one record at most, and to merge two devices is to take the records of both.

import { problemOf } from "./problem-keys.js";

/** @import { Fields } from "./address.js" */

/**
 * One thing that happened to a question. `at` is in milliseconds since 1970.
 * @typedef {object} Entry
 * @property {number} format
 * @property {number} at
 * @property {"solved" | "missed" | "listed" | "dropped"} result
 * @property {Fields} question
 * @property {string} [reason] The kind of reason for its best line.
 * @property {string} [attempt] The sitting in Practise that it is the result of.
 * @property {string} [game] If it is not bridge.
 * @property {string} [undoes] The id of a record that this one takes back. Then neither counts.
 */

export const FORMAT = 1;
const PREFIX = "suit-tutor.app.";
const LESSONS = "suit-tutor.progress.v1"; // what older written pages kept, which is only read
const RESULTS = ["solved", "missed", "listed", "dropped"];
const LATEST = Date.UTC(9000, 0);
const HOUR = 3_600_000;

/** @type {Map<string, string>} Records that storage would not take, by id. They last the visit. */
const unsaved = new Map();
/** @type {((isStored: boolean) => void)[]} */
const savingWatchers = [];
let hasAskedToPersist = false;

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {string | null} text */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {unknown} value
 * @returns {value is Entry}
 */
function isEntry(value) {
  return (
    isObject(value) &&
    value.format === FORMAT &&
    typeof value.at === "number" && value.at >= 0 && value.at < LATEST &&
    RESULTS.includes(value.result) &&
    isObject(value.question) &&
    [...Object.values(value.question), value.reason ?? "", value.game ?? ""].every((each) => typeof each === "string")
  );
}

/** The text of every record, readable or not, by id. */
function texts() {
  /** @type {Map<string, string>} */
  const found = new Map();
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      found.set(key.slice(PREFIX.length), localStorage.getItem(key) ?? "");
    }
  } catch {
    // Storage is forbidden. The first attempt to save says so.
  }
  return new Map([...found, ...unsaved]);
}

/**
 * Whether all are now in storage, with any that it refused before.
 * @param {Iterable<[string, string]>} records
 */
function save(records) {
  for (const [id, text] of [...unsaved, ...records]) {
    try {
      localStorage.setItem(PREFIX + id, text);
      unsaved.delete(id);
    } catch {
      unsaved.set(id, text);
    }
  }
  for (const saved of savingWatchers) saved(!unsaved.size);
  return !unsaved.size;
}

/**
 * Add the records that are new. One whose id is taken by another text is kept beside it.
 * @param {[string, string][]} records
 */
export function merge(records) {
  const known = texts();
  const knownTexts = new Set([...known].map(([id, text]) => origin(id) + text));
  const lessons = new Set([...known].filter(([, text]) => isEntry(parsed(text))).map(([id]) => origin(id)));
  // A lesson's record is dated when it is taken in, so its id alone says whether it is known.
  const isKnown = (/** @type {[string, string]} */ [id, text]) =>
    knownTexts.has(origin(id) + text) || (id.startsWith("lesson:") && lessons.has(origin(id)));
  const fresh = records.filter((record) => !isKnown(record));
  /** @type {[string, string][]} */
  const placed = [];
  for (const [id, text] of fresh) {
    const free = freeId(id, known);
    known.set(free, text);
    placed.push([free, text]);
  }
  if (placed.length) save(placed);
  return placed.length;
}

/**
 * A record's id as it was first given.
 * @param {string} id
 */
function origin(id) {
  return id.replace(/\++$/, "");
}

/**
 * @param {string} id
 * @param {Map<string, string>} known
 * @returns {string}
 */
function freeId(id, known) {
  return known.has(id) ? freeId(`${id}+`, known) : id;
}

/**
 * The records for what older written pages stored; or null if that cannot be read.
 * @param {unknown} stored
 * @returns {[string, string][] | null}
 */
export function fromLessons(stored) {
  if (!isObject(stored) || stored.format !== 1 || !isObject(stored.problems)) return null;
  return Object.entries(stored.problems).flatMap(([key, result]) => {
    // They have no dates. A miss is put far enough back to be due.
    const at = Date.now() - (result === "missed" ? HOUR : 0);
    const entry = { format: FORMAT, at, result, ...problemOf(key) };
    return isEntry(entry) && key.includes("=") ? [[`lesson:${result}:${key}`, JSON.stringify(entry)]] : [];
  });
}

/** Whether the lesson pages' progress, if there is any, could be read. */
function takeInLessons() {
  let text;
  try {
    text = localStorage.getItem(LESSONS);
  } catch {
    return true;
  }
  const records = text === null ? [] : fromLessons(parsed(text));
  if (records?.length) merge(records);
  return records !== null;
}

export function newRecordId() {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

/**
 * Whether it was stored. An `id`, or an `attempt`, keeps only its first result.
 * @param {Entry["result"]} result
 * @param {Fields} question
 * @param {Pick<Entry, "reason" | "attempt" | "game" | "undoes"> & {id?: string}} about
 */
export function keep(result, question, { attempt, id = attempt ?? newRecordId(), ...about } = {}) {
  const entry = { format: FORMAT, at: Date.now(), result, question, ...about, attempt };
  // Some browsers put this to the user, so it waits until there is something to lose.
  if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
  hasAskedToPersist = true;
  return save(texts().has(id) ? [] : [[id, JSON.stringify(entry)]]);
}

/** Every record that counts and can be read, the oldest first; and words about any unreadable. */
export function readProgress() {
  const areLessonsRead = takeInLessons();
  const records = [...texts()].map(([id, text]) => ({ id, value: parsed(text) }));
  const values = records.map(({ value }) => value);
  const readable = values.filter(isEntry);
  const undone = new Set(readable.map(({ undoes }) => undoes));
  /** @type {Entry[]} */
  const entries = records
    .filter(({ id, value }) => isEntry(value) && !value.undoes && !undone.has(id))
    .map(({ value }) => value)
    .sort((first, second) => first.at - second.at);
  const newer = values.filter((value) => isObject(value) && value.format > FORMAT).length;
  const damaged = values.length - readable.length - newer;
  const some = (/** @type {number} */ count) => (count === 1 ? "One record of your progress is" : `${count} records of your progress are`);
  const troubles = [
    newer ? `${some(newer)} from a newer version of the tutor.` : "",
    damaged ? `${some(damaged)} damaged.` : "",
    areLessonsRead ? "" : "The lesson pages' progress is damaged, or from a newer version.",
  ].filter(Boolean);
  const outcome = "What cannot be read is left as it is, and the rest still counts.";
  return { entries, trouble: troubles.length ? [...troubles, outcome].join(" ") : "" };
}

/** By id. One that cannot be read is given as its text. */
export function everyRecord() {
  takeInLessons();
  return Object.fromEntries([...texts()].map(([id, text]) => [id, isEntry(parsed(text)) ? parsed(text) : text]));
}

/**
 * Call `saved` when this page adds to the progress, with whether storage has taken all of it.
 * @param {(isStored: boolean) => void} saved
 */
export function watchSaving(saved) {
  savingWatchers.push(saved);
}

/**
 * Call `changed` when another tab adds to the progress.
 * @param {() => void} changed
 */
export function watchProgress(changed) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key === LESSONS || key.startsWith(PREFIX)) changed();
  });
}
