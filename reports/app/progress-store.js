// What the user has practised, kept in the browser. docs/app.md gives the format.
//
// Each record has a key of its own, and is never changed. So two tabs cannot overwrite each other,
// damage costs one record at most, and to merge two devices is to take the records of both.

import { notify, withdraw } from "./notices.js";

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
 */

const FORMAT = 1;
const PREFIX = "suit-tutor.app.";
const FILE_KIND = "suit-tutor progress";
const LESSONS = "suit-tutor.progress.v1"; // the written pages' own, which is only ever read
const RESULTS = ["solved", "missed", "listed", "dropped"];
const LATEST = Date.UTC(9000, 0);

/** @type {Map<string, string>} Records that storage would not take, by id. They last the visit. */
const unsaved = new Map();

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {string | null} text */
function parsed(text) {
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
  if (!unsaved.size) withdraw("unsaved");
  else {
    const cause = "This browser's storage is full or switched off";
    notify("unsaved", `${cause}, so your latest progress lasts only until you close this page. To keep it, use Export under Practise, Progress.`);
  }
  return !unsaved.size;
}

/**
 * Add the records that are new. One whose id is taken by another text is kept beside it.
 * @param {[string, string][]} records
 */
function merge(records) {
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
 * The records for what the written pages have stored; or null if that cannot be read.
 * @param {unknown} stored
 * @returns {[string, string][] | null}
 */
function fromLessons(stored) {
  if (!isObject(stored) || stored.format !== 1 || !isObject(stored.problems)) return null;
  return Object.entries(stored.problems).flatMap(([key, result]) => {
    const [game, ...parts] = key.split(/;(?=[a-z_]+=)/);
    const question = Object.fromEntries(parts.map((part) => part.split(/=(.*)/s, 2)));
    if (question.distrust) question.distrust = "yes";
    if (question.vulnerable) question.vulnerable = "yes";
    const entry = { format: FORMAT, at: Date.now(), result, question, ...(game === "bridge" ? {} : { game }) };
    return parts.length && isEntry(entry) ? [[`lesson:${result}:${key}`, JSON.stringify(entry)]] : [];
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

/**
 * Whether it was stored. If not, the user has been told.
 * @param {Entry["result"]} result
 * @param {Fields} question
 * @param {{reason?: string, attempt?: string}} about An attempt keeps only its first result.
 */
export function keep(result, question, { reason, attempt } = {}) {
  const at = Date.now();
  const id = attempt ?? `${at.toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  const entry = { format: FORMAT, at, result, question, reason, attempt };
  return save(texts().has(id) ? [] : [[id, JSON.stringify(entry)]]);
}

/** Every record that this version can read, the oldest first; and words about any others. */
export function readProgress() {
  const areLessonsRead = takeInLessons();
  const values = [...texts().values()].map(parsed);
  const entries = values.filter(isEntry).sort((first, second) => first.at - second.at);
  const newer = values.filter((value) => isObject(value) && value.format > FORMAT).length;
  const damaged = values.length - entries.length - newer;
  const some = (/** @type {number} */ count) => (count === 1 ? "One record of your progress is" : `${count} records of your progress are`);
  const troubles = [
    newer ? `${some(newer)} from a newer version of the tutor.` : "",
    damaged ? `${some(damaged)} damaged.` : "",
    areLessonsRead ? "" : "The lesson pages' progress is damaged, or from a newer version.",
  ].filter(Boolean);
  const outcome = "What cannot be read is left as it is, and the rest still counts.";
  return { entries, trouble: troubles.length ? [...troubles, outcome].join(" ") : "" };
}

/** The text of a file with every record. One that cannot be read goes in as a string. */
export function exportProgress() {
  takeInLessons();
  const records = [...texts()].map(([id, text]) => [id, isEntry(parsed(text)) ? parsed(text) : text]);
  return JSON.stringify({ kind: FILE_KIND, format: FORMAT, records: Object.fromEntries(records) }, null, 1);
}

/**
 * Take in an exported file, or the lesson pages' record. It returns what to tell the user.
 * @param {string} text
 */
export function importProgress(text) {
  const file = parsed(text);
  if (isObject(file) && file.format > FORMAT) {
    return "That file is from a newer version of the tutor. Update the tutor, and import it again.";
  }
  const isOurs = isObject(file) && file.kind === FILE_KIND && isObject(file.records);
  /** @type {[string, string][] | null} */
  const records = isOurs
    ? Object.entries(file.records).map(([id, each]) => [id, typeof each === "string" ? each : JSON.stringify(each)])
    : fromLessons(file);
  if (!records) return "That is not a file of progress, or it is damaged. Nothing has changed.";
  const added = merge(records);
  if (!added) return "You already have everything in that file.";
  return `Added ${added === 1 ? "one record" : `${added} records`}, and kept all that you had.`;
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
