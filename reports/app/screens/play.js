// Play it out: any question, a card at a time.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { all, button, element, one, sentence } from "../dom.js";
import { LiveTable } from "../live-table.js";
import { announce } from "../notices.js";
import { addToPractice } from "../practice-list.js";
import { QuestionForm } from "../question-form.js";

/** @import { Fields } from "../address.js" */
/** @import { Refused, ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

const WHOSE = {
  example: "The defenders' cards are an example, chosen to test you. Replay deals them afresh.",
  real: "The defenders hold their real cards. Yours are judged by the odds, not by the result.",
  joint: "The defenders' cards are an example, and Replay deals afresh. You can play all four hands only in a single suit.",
  four: "Play each card as it fell at your table. The odds allow for every card seen so far.",
};

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new PlayItOut(root, shell);
}

class PlayItOut {
  /** @type {Fields} Whose cards are played, which they were and how the others lie. */
  #play = {};
  #isLaid = false; // whether the table shows the question in the form
  #cardsAside = ""; // those of the other mode, for when it is chosen again
  /** @type {Fields} The question on the table, as the engine read it. */
  #question = {};

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    this.shell = shell;
    this.part = (/** @type {string} */ selector) => one(root, selector, HTMLElement);
    this.modes = all(root, "[data-hands]", HTMLButtonElement);
    const asking = one(root, ".asking", HTMLFormElement);
    /** @type {Fields} */
    this.example = { ...JSON.parse(asking.dataset.example ?? ""), tricks: "3" };
    this.form = new QuestionForm(asking, {
      outdated: () => this.activity.cancel(),
      edited: () => this.#go({}),
      cleared: () => {
        this.#cardsAside = "";
        this.#go({ cards: "", deal: "", lie: "" }, { replace: false });
      },
    });
    this.activity = new Activity(this.part(".activity"), shell.engine, () => this.#stopped());
    this.table = new LiveTable(this.part(".live"), this.activity, {
      shown: (answer, fields) => this.#shown(answer, fields),
      refused: (error) => this.#refuse(error),
      hear: (event) => this.form.isEmpty || this.form.hear(event),
    });
    for (const mode of this.modes) {
      mode.addEventListener("click", () => {
        if (mode.ariaPressed === "true") return;
        const cards = this.#cardsAside;
        this.#cardsAside = this.#play.cards;
        this.#go({ hands: mode.dataset.hands ?? "", cards });
      });
    }
    this.part(".keep").addEventListener("click", () => {
      addToPractice(this.#question);
      this.part(".keep").textContent = "✓ On your list";
      announce("Added to your practice list");
    });
  }

  /** @param {Fields} fields */
  show({ hands = "", cards = "", deal = "", lie = "", ...question }) {
    this.#play = { hands, cards, deal, lie };
    this.#cardsAside = "";
    this.form.fill(question);
    this.part(".change").removeAttribute("open");
    this.#instead(element("p", "prompt", "Laying out the cards…"));
    this.#open();
  }

  leave() {
    this.form.rest();
    this.activity.cancel();
  }

  #open() {
    this.#isLaid = false;
    this.part(".switch").hidden = this.form.isJoint;
    for (const mode of this.modes) {
      mode.ariaPressed = String((mode.dataset.hands === "four") === (this.#play.hands === "four"));
    }
    this.table.open({ ...(this.form.isEmpty ? this.example : this.form.fields), ...this.#play });
  }

  /** @param {Fields} changes To the play. Whatever else was played stays, under any question. */
  #go(changes, how = { replace: true }) {
    Object.assign(this.#play, changes);
    this.shell.record({ ...this.form.fields, ...this.#play }, how);
    this.#open();
  }

  /**
   * @param {ServiceEvent} answer
   * @param {Fields} fields
   */
  #shown(answer, { hands, cards, deal, lie, ...question }) {
    this.#play = { hands, cards, deal, lie };
    this.#isLaid = true;
    if (cards && this.form.isEmpty) this.form.fill(question); // to play the example is to ask it
    this.shell.record({ ...this.form.fields, ...this.#play }, { replace: true });
    this.shell.entitle(`Play ${answer.title}`);
    if (JSON.stringify(answer.question) !== JSON.stringify(this.#question)) {
      this.part(".keep").textContent = "Add to practice";
    }
    this.#question = answer.question;
    this.#instead();
    this.part(".posing h2").textContent = (this.form.isEmpty ? "Example: " : "") + answer.ask;
    this.part(".facts").textContent = answer.facts;
    this.part(".whose").textContent = WHOSE[answer.defenders ? "four" : answer.isReal ? "real" : this.form.isJoint ? "joint" : "example"];
    const link = this.part(".to-ask");
    link.hidden = !answer.position;
    link.textContent = answer.defenders ? "Position in Ask" : "Answer in Ask";
    link.setAttribute("href", addressOf("ask", answer.position ?? {}));
  }

  /** A card that was being judged is simply not played. */
  #stopped() {
    announce("Stopped");
    if (this.#isLaid) return;
    const again = button("Search again", () => this.#open());
    this.#instead(element("p", "prompt", "Stopped. No card can be judged until the search ends.", again));
    again.focus({ preventScroll: true });
  }

  /** @param {Refused} error */
  #refuse(error) {
    const [blamed] = error.fields;
    if (Object.hasOwn(this.#play, blamed)) {
      const remedy = button(blamed === "cards" ? "Start again" : "Leave it out", () => this.#go({ [blamed]: "" }));
      this.#instead(element("p", "prompt", sentence(error.message), remedy));
    } else {
      this.part(".change").toggleAttribute("open", true);
      this.#instead(...this.form.refusal(error, () => this.#open()));
    }
  }

  /**
   * Show these in place of the table; or with none, the table.
   * @param {...Node} contents
   */
  #instead(...contents) {
    this.part(".instead").replaceChildren(...contents);
    for (const part of [".posing", ".live", ".whose", ".actions"]) {
      this.part(part).hidden = contents.length > 0;
    }
  }
}
