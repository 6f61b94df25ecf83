// Ask: any question of `solve`, answered again whenever it changes.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { button, element, one, showFragment } from "../dom.js";
import { Refused } from "../engine.js";
import { unfold } from "../form.js";
import { announce } from "../notices.js";
import { QuestionForm } from "../question-form.js";
import { Tabs } from "../tabs.js";

/** @import { Fields } from "../address.js" */
/** @import { ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

const ONLY_IN_ASK = ["line", "full", "suit", "declarer"];

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new Ask(root, shell);
}

class Ask {
  #tab = ""; // the goal chosen among several, as the address has it
  #answered = ""; // the address whose answer is on show. It outlasts a visit to another screen.
  #hasSketch = false;
  /** @type {Record<string, string>} The player's own lines, graded for each goal. */
  #grades = {};

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    this.shell = shell;
    this.heading = one(root, ".answering h2", HTMLElement);
    this.reply = one(root, ".reply", HTMLElement);
    this.graded = one(root, ".grades", HTMLElement);
    this.example = { heading: this.heading.textContent, nodes: [...this.reply.childNodes] };
    this.tabs = new Tabs(this.reply, (name) => {
      this.#tab = name;
      this.#record({ replace: true });
      this.#showTab();
    });
    this.form = new QuestionForm(one(root, "form", HTMLFormElement), {
      outdated: () => {
        this.activity.cancel();
        this.reply.ariaBusy = this.graded.ariaBusy = "true";
      },
      edited: () => {
        const { tricks, goal } = this.form.fields;
        if (tricks || goal || this.heading.textContent === this.example.heading) this.#tab = "";
        this.#record({ replace: true });
        this.#ask();
      },
      cleared: () => {
        this.#tab = "";
        this.#record({ replace: false });
        this.#ask();
      },
    });
    this.activity = new Activity(one(root, ".activity", HTMLElement), shell.engine, () =>
      this.#stopped(),
    );
  }

  /** @param {Fields} fields */
  show({ tab = "", ...fields }) {
    const isAnswered = tab === this.#tab && addressOf("ask", fields) === this.#answered;
    this.#tab = tab;
    this.form.fill(fields);
    if (fields.line) unfold(this.graded);
    if (isAnswered && this.reply.ariaBusy === "false") {
      this.shell.entitle(this.heading.textContent ?? "");
    } else {
      this.#say("");
      this.#ask();
    }
  }

  leave() {
    this.form.rest();
    this.activity.cancel();
  }

  /** @param {{replace: boolean}} how */
  #record(how) {
    this.shell.record({ ...this.form.fields, tab: this.#tab }, how);
  }

  async #ask() {
    const { fields } = this.form;
    this.leave();
    this.#hasSketch = false;
    this.shell.entitle("");
    this.#suggestPlay(this.#tab);
    if (this.form.isEmpty) {
      this.#say(this.example.heading, ...this.example.nodes.map((node) => node.cloneNode(true)));
      this.#showTab();
      return;
    }
    try {
      const answer = await this.activity.request("ask", fields, (event) => this.#hear(event));
      if (!answer) return;
      this.shell.entitle(answer.title);
      this.#present(answer.title, answer.html);
      this.heading.classList.add("repeats");
      this.#answered = addressOf("ask", fields);
      this.#grades = answer.grades;
      this.#showTab();
      announce(`${answer.title}. ${answer.spoken}`);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#say("", ...this.form.refusal(error, () => this.#ask()));
    }
  }

  #showTab() {
    this.tabs.select(this.#tab);
    const { name = "" } = one(this.reply, ".panel:not([hidden])", HTMLElement).dataset;
    showFragment(this.graded, this.#grades[name] ?? "");
    this.#suggestPlay(name);
  }

  /** @param {string} tab */
  #suggestPlay(tab) {
    if (this.form.isEmpty) return;
    const question = Object.entries(this.form.fields).filter(([name]) => !ONLY_IN_ASK.includes(name));
    const { tricks, goal } = this.form.fields;
    /** @type {Fields} */
    const target = !tricks && !goal && Number(tab) ? { tricks: tab } : {};
    this.shell.suggest("play", { ...Object.fromEntries(question), ...target });
  }

  /** @param {ServiceEvent} event */
  #hear(event) {
    this.form.hear(event);
    if (event.event !== "so-far") return;
    this.#hasSketch = true;
    this.#present("The best so far", event.html);
  }

  #stopped() {
    const words = this.#hasSketch
      ? "Stopped. There may be better than a line that is not proved. "
      : "Stopped before any line was found. ";
    const again = button("Search again", () => this.#ask());
    const sketch = this.#hasSketch ? [...this.reply.childNodes] : [];
    this.#say(sketch.length ? "The best so far" : "", element("p", "prompt", words, again), ...sketch);
    announce(words);
    again.focus({ preventScroll: true });
  }

  /**
   * @param {string} heading
   * @param {string} html
   */
  #present(heading, html) {
    this.#say(heading);
    showFragment(this.reply, html);
  }

  /**
   * @param {string} heading
   * @param {...Node} contents
   */
  #say(heading, ...contents) {
    this.#answered = "";
    this.#grades = {};
    this.heading.textContent = heading;
    this.heading.hidden = !heading;
    this.heading.classList.remove("repeats");
    this.reply.ariaBusy = this.graded.ariaBusy = "false";
    this.reply.replaceChildren(...contents);
    this.graded.replaceChildren();
  }
}
