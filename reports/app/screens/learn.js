// Learn: the pages of the written course, each worked out when it is first opened.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { all, button, element, one } from "../dom.js";
import { Refused } from "../engine.js";
import { wakeContents } from "../pages/contents.js";
import { spelt } from "../pages/holdings.js";
import { remindToKeepProgress } from "../safekeeping.js";
import { keepScroll, restoreScroll } from "../scroll.js";
import { fault, stopped } from "../setbacks.js";
import { wakeProblems, written } from "../written.js";

/** @import { Fields } from "../address.js" */
/** @import { ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

/**
 * A page stays as the student left it. It may have only some of its `parts` so far.
 * @typedef {{name: string, holder?: HTMLElement, parts: number[], isWhole: boolean}} Leaf
 */

const CONTENTS = "index";

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new Learn(root, shell);
}

/**
 * The written pages link to each other as files: `ducking.html#problem-2`.
 * @param {string} html
 */
function relinked(html) {
  const part = written(html);
  for (const link of all(part, "a[href]", HTMLAnchorElement)) {
    const [, page, at = ""] = link.getAttribute("href")?.match(/^([\w-]+)\.html(?:#(.*))?$/) ?? [];
    if (page) link.href = addressOf("learn", { page, at });
  }
  return part;
}

/**
 * The course's own search, and a way on for a holding that the course does not have.
 * @param {HTMLElement} contents
 */
function offerSolving(contents) {
  const link = element("a", "opener", "Solve it in Ask");
  link.hidden = true;
  one(contents, "#found", HTMLElement).before(link);
  wakeContents(contents, (hands = []) => {
    const [north, south] = hands.map(spelt);
    link.hidden = !hands.length;
    if (hands.length) link.href = addressOf("ask", { north, south });
  });
}

class Learn {
  /** @type {Map<string, Leaf>} */
  #leaves = new Map();
  #sought = ""; // the id to go to, once its part has come

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    this.shell = shell;
    this.links = all(root, "a[data-page]", HTMLAnchorElement);
    this.shown = one(root, ".leaf", HTMLElement);
    this.setback = one(root, ".setback", HTMLElement);
    this.leaf = this.#leafNamed(CONTENTS);
    this.activity = new Activity(one(root, ".activity", HTMLElement), shell.engine, () =>
      this.setback.replaceChildren(stopped(() => this.#complete())),
    );
    keepScroll(root);
  }

  /** @param {Fields} fields */
  show({ page = CONTENTS, at = "" }) {
    this.leave();
    this.leaf = this.#leafNamed(page);
    this.#sought = at;
    for (const link of this.links) link.ariaCurrent = link.dataset.page === page ? "page" : null;
    this.shown.replaceChildren();
    this.setback.replaceChildren();
    this.shell.entitle("Learn");
    remindToKeepProgress();
    scrollTo(0, 0);
    if (this.leaf.holder) {
      if (restoreScroll()) this.#sought = "";
      this.#open(this.leaf.holder);
      this.#settle();
    }
    if (!this.leaf.isWhole) this.#complete();
  }

  leave() {
    this.activity.cancel();
  }

  /** @param {string} name */
  #leafNamed(name) {
    const leaf = this.#leaves.get(name) ?? { name, parts: [], isWhole: false };
    this.#leaves.set(name, leaf);
    return leaf;
  }

  async #complete() {
    const { leaf } = this;
    this.setback.replaceChildren();
    try {
      const first = Number(this.#sought.match(/^problem-(\d{1,3})$/)?.[1] ?? 0);
      const fields = { page: leaf.name, have: leaf.parts, first };
      if (!(await this.activity.request("course", fields, (part) => this.#add(part)))) return;
      leaf.isWhole = true;
      leaf.holder?.classList.remove("unfinished");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.setback.replaceChildren(fault(error.message), button("Try again", () => this.#complete()));
    }
  }

  /** @param {ServiceEvent} event */
  #add({ number, html }) {
    const { leaf } = this;
    const part = relinked(html);
    leaf.parts.push(number);
    if (leaf.holder) {
      const problems = one(leaf.holder, ".problems", HTMLElement);
      const next = Math.min(...leaf.parts.filter((each) => each > number));
      problems.insertBefore(one(part, ".problem", HTMLElement), problems.querySelector(`#problem-${next}`));
    } else {
      leaf.holder = part;
      part.classList.add("unfinished");
      this.#open(part);
      if (leaf.name === CONTENTS) offerSolving(part);
    }
    this.#settle();
  }

  /** @param {HTMLElement} holder */
  #open(holder) {
    const title = one(holder, "h1", HTMLElement);
    this.shown.replaceChildren(holder);
    this.shell.entitle(title.textContent ?? "");
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
  }

  #settle() {
    wakeProblems();
    const sought = this.#sought && this.shown.querySelector(`#${CSS.escape(this.#sought)}`);
    if (!(sought instanceof HTMLElement)) return;
    this.#sought = "";
    this.shown.querySelector(".sought")?.classList.remove("sought");
    sought.classList.add("sought");
    sought.tabIndex = -1;
    // The shell goes to the top when the screen changes, so this comes after.
    requestAnimationFrame(() => {
      sought.focus({ preventScroll: true });
      sought.scrollIntoView();
    });
  }
}
