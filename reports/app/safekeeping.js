// Warnings that the progress may be lost, while there is still time to keep it.

import { button } from "./dom.js";
import { notify, withdraw } from "./notices.js";
import { downloadProgress } from "./progress-file.js";
import { readProgress, watchSaving } from "./progress-store.js";

const REMINDED = "suit-tutor.reminded"; // when the offer was last closed, or a copy made
const WORTH_KEEPING = 3; // records since then
const QUIET_MS = 5 * 86_400_000; // Safari clears a site after seven days without a visit
const TOPIC = "safekeeping";

const FULL =
  "This browser's storage is full or switched off, so your latest progress lasts only until you close this page.";
const AT_RISK = "This browser may clear your progress while you are away: Safari does after a week.";
const HOME_SCREEN = " It is safer on your home screen: export it, and import it there.";

function putOffReminder() {
  withdraw(TOPIC);
  try {
    localStorage.setItem(REMINDED, String(Date.now()));
  } catch {
    // Storage is full or forbidden, which has a warning of its own.
  }
}

function lastReminded() {
  try {
    return Number(localStorage.getItem(REMINDED));
  } catch {
    return Date.now();
  }
}

export function exportProgress() {
  downloadProgress();
  putOffReminder();
}

/** Call it between problems, so that the notice moves no card under a finger. */
export async function remindToKeepProgress() {
  const since = lastReminded();
  const fresh = readProgress().entries.filter(({ at }) => at > since);
  if (fresh.length < WORTH_KEEPING || Date.now() - since < QUIET_MS) return;
  if (await navigator.storage?.persisted()) return; // plain http has no `storage`
  const mayInstall = document.documentElement.dataset.hosting === "site" && matchMedia("(display-mode: browser)").matches;
  const close = notify(TOPIC, AT_RISK + (mayInstall ? HOME_SCREEN : ""), button("Export", exportProgress));
  close.addEventListener("click", putOffReminder);
}

watchSaving((isStored) => {
  if (isStored) withdraw("unsaved");
  else notify("unsaved", FULL, button("Export", exportProgress));
});
