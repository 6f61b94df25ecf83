// The file that carries the progress to another browser. docs/app.md gives the format.

import { element } from "./dom.js";
import { FORMAT, everyRecord, fromLessons, isObject, merge, parsed } from "./progress-store.js";

const FILE_KIND = "suit-tutor progress";
const DOWNLOAD_MS = 60_000;

export function downloadProgress() {
  const text = JSON.stringify({ kind: FILE_KIND, format: FORMAT, records: everyRecord() }, null, 1);
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `suit-tutor-progress-${new Date().toISOString().slice(0, 10)}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/**
 * Take in an exported file, or the record of older lesson pages. It returns what to tell the user.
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
