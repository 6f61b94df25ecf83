// The course's index: its search, and the way to take one's progress from it.

import { one } from "../dom.js";
import { downloadProgress } from "../progress-file.js";
import { showMarks } from "./marks.js";
import { offerSearch } from "./search.js";

/**
 * @param {ParentNode} index
 * @param {Parameters<typeof offerSearch>[1]} [read]
 */
export function wakeContents(index, read) {
  const exporter = one(index, "#progress button", HTMLButtonElement);
  exporter.hidden = false;
  exporter.addEventListener("click", downloadProgress);
  offerSearch(index, read);
  showMarks();
}
