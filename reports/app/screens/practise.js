// Practise: one problem after another, with the missed ones coming back when they are due.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { all, button, element, one, showFragment } from "../dom.js";
import { Refused } from "../engine.js";
import { Form } from "../form.js";
import { LiveTable, newDeal } from "../live-table.js";
import { announce, notify } from "../notices.js";
import { practiceList } from "../practice-list.js";
import { keyOf } from "../problem-keys.js";
import { keep, readProgress } from "../progress-store.js";
import { remindToKeepProgress } from "../safekeeping.js";
import { fault, stopped } from "../setbacks.js";
import { ProgressView } from "./practise-progress.js";

/** @import { Fields } from "../address.js" */
/** @import { ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

const MOST_SEEN = 500; // recent problems that are not set again as new ones
/** @type {Record<string, string>} */
const SOURCES = {
  list: "From your practice list.",
  library: "From the library.",
  dealt: "Dealt afresh from a library problem, and solved again.",
};

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new Practise(root, shell);
}

/**
 * The problem on the table. Only the first result of an `attempt` counts, however often it is opened.
 * @typedef {{question: Fields, source: string, attempt: string, reason?: string, level?: number}} Problem
 */

class Practise {
  /** @type {Problem | undefined} */
  #problem;
  /** @type {Fields[]} Those that were skipped in this visit. */
  #skipped = [];
  #resume = () => {};
  #hasWarned = false;

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    this.shell = shell;
    this.part = (/** @type {string} */ selector) => one(root, selector, HTMLElement);
    this.views = all(root, "a[data-view]", HTMLAnchorElement);
    this.form = new Form(one(root, ".choosing form", HTMLFormElement), () => this.#next());
    this.activity = new Activity(this.part(".activity"), shell.engine, () => {
      if (this.part(".live").hidden) this.#setback(stopped(() => this.#resume()));
    });
    this.progress = new ProgressView(this.part(".progress-view"), this.activity);
    this.table = new LiveTable(this.part(".live"), this.activity, {
      shown: (answer, fields) => this.#shown(answer, fields),
      refused: (error) => this.#refuse(error),
      helped: () => this.#count("missed"),
    });
    // Here the way on belongs with the verdict, ahead of the table's own tools.
    this.part(".says").after(this.part(".onward"));
    this.part(".next").addEventListener("click", () => this.#next());
    this.part(".why").addEventListener("click", () => this.#explain());
  }

  /** @param {Fields} fields */
  show({ view = "", theme = "", level = "", reason = "", source = "", attempt, cards = "", deal = "", ...question }) {
    const isProgress = view === "progress";
    this.leave();
    for (const link of this.views) {
      link.ariaCurrent = (link.dataset.view === "progress") === isProgress ? "page" : null;
    }
    this.part(".problems-view").hidden = isProgress;
    this.part(".progress-view").hidden = !isProgress;
    this.shell.entitle(isProgress ? "Progress" : "Practise");
    if (isProgress) {
      this.progress.show();
      return;
    }
    this.form.fill({ theme, level, reason });
    this.#problem = undefined;
    if (!Object.keys(question).length) this.#next({ replace: true });
    else this.#set({ question, source, attempt: attempt ?? newDeal() + newDeal() }, { cards, deal });
  }

  leave() {
    this.activity.cancel();
  }

  /** @param {string} words */
  #wait(words) {
    const { theme, level, reason } = this.form.fields;
    const chosen = [theme ?? (reason ? "" : "any theme"), reason, level ? `level ${level}` : "any level"];
    const summary = chosen.filter(Boolean).join(", ");
    this.part(".chosen").textContent = summary[0].toUpperCase() + summary.slice(1);
    this.form.unmark();
    this.part(".solution").replaceChildren();
    this.#instead(element("p", "prompt", words));
  }

  /**
   * Null if it was stopped or refused.
   * @param {string} name
   * @param {Record<string, unknown>} fields
   */
  async #request(name, fields) {
    try {
      return await this.activity.request(name, fields);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refuse(error);
      return null;
    }
  }

  async #next({ replace = false } = {}) {
    const { entries, trouble } = readProgress();
    if (trouble && !this.#hasWarned) notify("progress", trouble);
    this.#hasWarned = true;
    remindToKeepProgress();
    const left = this.#problem;
    if (left && !entries.some(({ attempt }) => attempt === left.attempt)) this.#skipped.push(left.question);
    this.#problem = undefined;
    this.#resume = () => this.#next({ replace });
    this.#wait("Choosing a problem…");
    const skipped = new Set(this.#skipped.map((question) => keyOf(question)));
    const answer = await this.#request("next", {
      ...this.form.fields,
      seed: newDeal(),
      now: Date.now(),
      list: practiceList(entries).filter(({ question }) => !skipped.has(keyOf(question))),
      seen: [...entries.map(({ question }) => question), ...this.#skipped].slice(-MOST_SEEN),
    });
    if (!answer) return;
    const problem = { question: answer.question, source: answer.source, attempt: newDeal() + newDeal() };
    const play = { deal: newDeal() };
    this.#record(problem, play, replace);
    await this.#set(problem, play);
    if (!replace && !this.#isChoosing) this.part(".posing h2").focus({ preventScroll: true });
  }

  /**
   * @param {Problem} problem
   * @param {Fields} play
   */
  async #set(problem, play) {
    this.#problem = problem;
    this.#resume = () => this.#set(problem, play);
    this.#wait("Laying out the cards…");
    const kind = await this.#request("kind", problem.question);
    if (!kind) return;
    Object.assign(problem, { reason: kind.reason, level: kind.level });
    showFragment(this.part(".earlier"), kind.earlier);
    await this.table.open({ ...problem.question, ...play });
    if (this.#problem === problem && !this.#isChoosing) this.#showWholeQuestion();
  }

  get #isChoosing() {
    return this.part(".choosing").contains(document.activeElement);
  }

  /** On a phone, a long question takes the room of the bar and the filters, but not of a notice. */
  #showWholeQuestion() {
    scrollTo(0, 0);
    if (document.querySelector(".notice")) return;
    for (const part of [".says", ".posing"]) this.part(part).scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Problem} problem
   * @param {Fields} play
   * @param {boolean} replace
   */
  #record({ question, source, attempt }, { cards = "", deal = "" }, replace) {
    const fields = { ...this.form.fields, ...question, source, attempt, deal, cards };
    this.shell.record(fields, { replace });
    this.views[0].href = addressOf("practise", fields);
  }

  /** @param {"solved" | "missed"} result */
  #count(result) {
    if (!this.#problem) return;
    const { question, reason, attempt } = this.#problem;
    keep(result, question, { reason, attempt });
    this.#drawStanding();
  }

  /**
   * @param {ServiceEvent} answer
   * @param {Fields} fields
   */
  #shown(answer, fields) {
    if (!this.#problem) return;
    this.#record(this.#problem, fields, true);
    this.#instead();
    this.part(".posing h2").textContent = answer.ask;
    this.part(".facts").textContent = answer.facts;
    const isOver = "ending" in answer.drill.nodes[answer.drill.start[1]];
    this.part(".next").classList.toggle("main", isOver);
    this.part(".onward").classList.toggle("is-over", isOver);
    if (isOver && this.table.isUnaided) this.#count("solved");
    else this.#drawStanding();
  }

  #drawStanding() {
    if (!this.#problem) return;
    const { source, level, attempt, reason } = this.#problem;
    const result = readProgress().entries.find((each) => each.attempt === attempt)?.result;
    const words = [Object.hasOwn(SOURCES, source) ? SOURCES[source] : "", level ? `Level ${level}.` : ""];
    if (result) words.push(`Kind of reason: ${reason}.`);
    if (result === "missed") words.push("It counts as a miss, and will come back.");
    if (!result) words.push("A wrong card, a hint or a look at the answer counts as a miss.");
    this.part(".whose").textContent = words.join(" ").trim();
    this.part(".next").textContent = result ? "Next problem" : "Skip";
  }

  async #explain() {
    if (!this.#problem) return;
    this.table.helped();
    const { question } = this.#problem;
    const goal = question.tricks || question.goal ? {} : { goal: "average" };
    const answer = await this.#request("ask", { ...question, ...goal });
    if (!answer) return;
    const solution = this.part(".solution");
    showFragment(solution, answer.html);
    const link = one(solution, ".actions a", HTMLAnchorElement);
    link.textContent = "Open in Ask";
    link.href = addressOf("ask", question);
    solution.focus({ preventScroll: true });
    solution.scrollIntoView();
  }

  /** @param {Refused} error */
  #refuse({ message, fields }) {
    const problem = this.#problem;
    if (!problem) {
      this.part(".choosing").toggleAttribute("open", true);
      this.#instead(fault(message), button("Try again", () => this.#resume()));
    } else if (fields.includes("cards")) {
      this.#setback(fault(message), button("Start again", () => this.#set(problem, {})));
    } else {
      const drop = button("Take it off my list", () => {
        keep("dropped", problem.question);
        announce("Taken off your list");
        this.#next();
      });
      this.#setback(fault(message), ...(problem.source === "list" ? [drop] : []));
    }
  }

  /** @param {...Node} contents */
  #setback(...contents) {
    this.#instead(...contents, " ", button("Another problem", () => this.#next()));
  }

  /**
   * Show these in place of the table; or with none, the table.
   * @param {...(Node | string)} contents
   */
  #instead(...contents) {
    this.part(".instead").replaceChildren(...contents);
    for (const part of [".posing", ".live", ".onward", ".whose"]) {
      this.part(part).hidden = contents.length > 0;
    }
  }
}
