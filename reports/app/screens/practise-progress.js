// What is strong and weak, what is coming back, and the file that carries it all elsewhere.

import { addressOf } from "../address.js";
import { button, element, one, sentence } from "../dom.js";
import { Refused } from "../engine.js";
import { announce } from "../notices.js";
import { practiceList } from "../practice-list.js";
import { keyOf } from "../problem-keys.js";
import { importProgress } from "../progress-file.js";
import { keep, newRecordId, readProgress, watchProgress } from "../progress-store.js";
import { exportProgress } from "../safekeeping.js";
import { fault } from "../setbacks.js";

/** @import { Activity } from "../activity.js" */
/** @import { Fields } from "../address.js" */
/** @import { Entry } from "../progress-store.js" */
/** @typedef {{question: Fields, due: number, title: string, ask: string}} Booking */

const LATEST = 10; // attempts at one kind of reason, so that early misses are lived down
const ENOUGH = 3; // attempts, before a kind is called strong or weak
const STRONG = 0.8;
const WEAK = 0.5;
const MOST_BYTES = 20_000_000;
const MINUTE = 60_000;
const UNSORTED = "other problems";

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} due */
function when(due) {
  const minutes = Math.ceil((due - Date.now()) / MINUTE);
  if (minutes <= 0) return "Due now";
  if (minutes < 60) return `In ${counted(minutes, "minute")}`;
  const hours = Math.round(minutes / 60);
  return `In ${hours < 24 ? counted(hours, "hour") : counted(Math.round(hours / 24), "day")}`;
}

/**
 * @param {{reason: string, solved: number, tried: number}} kind
 * @param {string[]} offered
 */
function strength({ reason, solved, tried }, offered) {
  const share = solved / tried;
  const judged = share >= STRONG ? "strong" : share <= WEAK ? "weak" : "fair";
  const standing = tried < ENOUGH ? "" : judged;
  const name = element(offered.includes(reason) ? "a" : "span", "", sentence(reason).slice(0, -1));
  if (name instanceof HTMLAnchorElement) name.href = addressOf("practise", { reason });
  const bar = element("progress", "");
  bar.value = share;
  bar.ariaHidden = "true";
  const score = element("span", "score", `${solved} of ${tried} `, element("b", "", standing));
  return element("li", standing, name, bar, score);
}

/**
 * A removed row keeps its place, and its Undo is not where Remove was. So a second tap does nothing.
 * @param {Booking} booking
 * @param {(isListed: boolean) => void} changed
 */
function bookingRow({ question, due, title, ask }, changed) {
  const link = element("a", "", title, element("small", "", `${when(due)}. ${ask}`));
  link.href = addressOf("practise", { ...question, source: "list" });
  let removal = "";
  const toggle = () => {
    const isListed = Boolean(removal);
    if (isListed) keep("listed", question, { undoes: removal });
    removal = isListed ? "" : newRecordId();
    if (removal) keep("dropped", question, { id: removal });
    row.classList.toggle("removed", !isListed);
    (isListed ? remove : undo).focus({ preventScroll: true });
    announce(`${title} is ${isListed ? "back on" : "off"} your list`);
    changed(isListed);
  };
  const remove = button("Remove", toggle);
  const undo = button("Undo", toggle);
  remove.ariaLabel = `Remove ${title}`;
  undo.ariaLabel = `Undo the removal of ${title}`;
  const row = element("li", "", link, undo, remove);
  return row;
}

export class ProgressView {
  #root;
  #activity;
  /** @type {Map<string, string>} For the questions whose records, being old, give none. */
  #reasons = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Activity} activity
   */
  constructor(root, activity) {
    this.#root = root;
    this.#activity = activity;
    const chooser = one(root, "input", HTMLInputElement);
    this.#part(".export").addEventListener("click", exportProgress);
    this.#part(".import").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      const [file] = chooser.files ?? [];
      if (!file) return;
      const text = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
      chooser.value = "";
      this.#part(".imported").textContent = importProgress(text);
      this.show();
    });
    watchProgress(() => root.offsetParent && this.show());
  }

  /** @param {string} selector */
  #part(selector) {
    return one(this.#root, selector, HTMLElement);
  }

  async show() {
    const { entries, trouble } = readProgress();
    this.#part(".trouble").replaceChildren(trouble && fault(trouble));
    const attempts = entries.filter(({ result }) => result === "solved" || result === "missed");
    this.#drawStrengths(attempts, []);
    try {
      const diary = await this.#activity.request("diary", { list: practiceList(entries) });
      if (!diary) return;
      const renamed = new Map(Object.entries(diary.renamed));
      const sorted = attempts.map((each) => ({ ...each, reason: renamed.get(each.reason ?? "") ?? each.reason }));
      this.#drawStrengths(sorted, diary.offered);
      this.#drawBookings(diary.list);
      if (await this.#findReasons(sorted)) this.#drawStrengths(sorted, diary.offered);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#part(".coming").textContent = sentence(error.message);
    }
  }

  /**
   * Whether any was found, and the search was not stopped. It may have to solve the problems.
   * @param {Entry[]} attempts
   */
  async #findReasons(attempts) {
    const known = this.#reasons.size;
    for (const { question, reason, game } of attempts) {
      if (reason || game || this.#reasons.has(keyOf(question))) continue;
      const kind = await this.#activity.request("kind", question).catch(() => ({ reason: UNSORTED }));
      if (!kind) return false;
      this.#reasons.set(keyOf(question), kind.reason);
    }
    return this.#reasons.size > known;
  }

  /**
   * @param {Entry[]} attempts
   * @param {string[]} offered The kinds that can be practised.
   */
  #drawStrengths(attempts, offered) {
    /** @type {Map<string, boolean[]>} */
    const results = new Map();
    for (const { reason, game, question, result } of attempts) {
      const kind = reason ?? game ?? this.#reasons.get(keyOf(question)) ?? UNSORTED;
      results.set(kind, [...(results.get(kind) ?? []), result === "solved"].slice(-LATEST));
    }
    const kinds = [...results].map(([reason, latest]) => (
      { reason, solved: latest.filter(Boolean).length, tried: latest.length }
    ));
    kinds.sort((first, second) => first.solved / first.tried - second.solved / second.tried || second.tried - first.tried);
    this.#part(".strengths").replaceChildren(...kinds.map((each) => strength(each, offered)));
    const solved = attempts.filter(({ result }) => result === "solved").length;
    this.#part(".totals").textContent = attempts.length
      ? `${solved} solved in ${counted(attempts.length, "attempt")}. Here are your latest ten at each kind of reason, the weakest first. Choose one to practise it.`
      : "Play a few problems, and this will show which kinds of reason you find and which you miss.";
  }

  /** @param {Booking[]} bookings */
  #drawBookings(bookings) {
    const listed = new Set(bookings);
    const count = () => {
      const due = [...listed].filter((each) => each.due <= Date.now()).length;
      this.#part(".coming").textContent = bookings.length
        ? `${counted(listed.size, "problem")} on your list, ${due || "none"} due now. Each time you solve one, it stays away longer.`
        : "Nothing yet. A problem that you miss comes back here.";
    };
    const rows = bookings.map((booking) => bookingRow(booking, (isListed) => {
      listed[isListed ? "add" : "delete"](booking);
      count();
    }));
    count();
    this.#part(".bookings").replaceChildren(...rows);
  }
}
