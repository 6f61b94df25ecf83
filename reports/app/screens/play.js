// Play it out: any question, a card at a time.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { TYPING_MS, all, button, element, one } from "../dom.js";
import { Form } from "../form.js";
import { Goal } from "../goal.js";
import { Hands } from "../hands.js";
import { LiveTable } from "../live-table.js";
import { announce } from "../notices.js";
import { addToPractice } from "../practice-list.js";
import { fault } from "../setbacks.js";

/** @import { Fields } from "../address.js" */
/** @import { Refused, ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

const EXAMPLE = { north: "A J 3 2", south: "K 9 5 4", tricks: "3" };
const OF_THE_PLAY = ["hands", "cards", "deal", "lie"]; // every other field is the question's
const WHOSE = {
  example: "The defenders' cards are an example, chosen to test you. Replay deals them afresh.",
  real: "The defenders hold their real cards. Yours are judged by the odds, not by the result.",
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
  #typing = 0;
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
    this.form = new Form(one(root, ".asking", HTMLFormElement), (how) => this.#changed(how.isTyped));
    this.hands = new Hands(this.part(".table-top"), this.form, () => {
      this.goal.keepWithinReach();
      this.#changed();
    });
    this.goal = new Goal(root, this.form, this.hands, () => this.#changed());
    this.activity = new Activity(this.part(".activity"), shell.engine, () => this.#stopped());
    this.table = new LiveTable(this.part(".live"), this.activity, {
      shown: (answer, fields) => this.#shown(answer, fields),
      refused: (error) => this.#refuse(error),
      hear: (event) => this.#hear(event),
    });
    for (const mode of this.modes) {
      mode.addEventListener("click", () => this.#go({ hands: mode.dataset.hands ?? "", cards: "" }));
    }
    this.part(".reset").addEventListener("click", () => {
      this.#drop(all(root, ".more [data-field]", HTMLElement).map((each) => each.dataset.field));
    });
    this.part(".keep").addEventListener("click", () => {
      addToPractice(this.#question);
      this.part(".keep").textContent = "✓ On your list";
      announce("Added to your practice list");
    });
  }

  /** @param {Fields} fields */
  show(fields) {
    const given = Object.keys(fields).length ? fields : EXAMPLE;
    this.leave();
    this.form.fill(Object.fromEntries(Object.entries(given).filter(([name]) => !OF_THE_PLAY.includes(name))));
    this.hands.glance();
    this.#instead(element("p", "prompt", "Laying out the cards…"));
    this.#open(given);
  }

  leave() {
    clearTimeout(this.#typing);
    this.activity.cancel();
  }

  /** @param {Fields} fields */
  #open(fields) {
    const { north, south, tricks, goal } = this.form.fields;
    if (!tricks && !goal) this.form.change({ goal: "average" });
    this.form.unmark();
    this.goal.draw();
    for (const mode of this.modes) {
      mode.ariaPressed = String((mode.dataset.hands === "four") === (fields.hands === "four"));
    }
    if (north || south) {
      this.table.open(fields);
    } else {
      this.table.fields = fields;
      this.#instead(element("p", "prompt", "Give North and South their cards in one suit."));
      this.part(".change").toggleAttribute("open", true);
    }
  }

  /**
   * A new attempt, which Back returns from. Its cards then replace one another in the address.
   * @param {Fields} changes
   */
  #go(changes) {
    const fields = { ...this.table.fields, ...changes };
    this.shell.record(fields);
    this.#open(fields);
  }

  #changed(isTyped = false) {
    this.leave();
    if (isTyped) {
      this.#typing = setTimeout(() => this.#changed(), TYPING_MS);
      return;
    }
    this.table.fields = { ...this.form.fields, hands: this.table.fields.hands ?? "" };
    this.#go({});
  }

  /** @param {(string | undefined)[]} names */
  #drop(names) {
    const blanks = Object.fromEntries(names.map((name) => [name, ""]));
    this.form.change(blanks);
    const kept = Object.entries({ ...this.table.fields, ...blanks, cards: "" });
    this.table.fields = Object.fromEntries(kept.filter(([, value]) => value));
    this.#go({});
  }

  /** @param {ServiceEvent} event */
  #hear(event) {
    if (event.event !== "read") return;
    this.hands.showAsRead(event);
    this.goal.draw();
  }

  /**
   * @param {ServiceEvent} answer
   * @param {Fields} fields
   */
  #shown(answer, fields) {
    this.shell.record(fields, { replace: true });
    this.shell.entitle(`Play ${answer.title}`);
    if (JSON.stringify(answer.question) !== JSON.stringify(this.#question)) {
      this.part(".keep").textContent = "Add to practice";
    }
    this.#question = answer.question;
    this.#instead();
    this.part(".posing h2").textContent = answer.ask;
    this.part(".facts").textContent = answer.facts;
    this.part(".whose").textContent = WHOSE[answer.defenders ? "four" : answer.isReal ? "real" : "example"];
    const link = this.part(".to-ask");
    link.hidden = !answer.position;
    link.textContent = answer.defenders ? "Position in Ask" : "Answer in Ask";
    link.setAttribute("href", addressOf("ask", answer.position ?? {}));
  }

  /** A card that was being judged is simply not played. */
  #stopped() {
    announce("Stopped");
    if (!this.part(".live").hidden && this.table.fields.cards) return;
    const again = button("Search again", () => this.#go({}));
    this.#instead(element("p", "prompt", "Stopped. No card can be judged until the search ends.", again));
    again.focus({ preventScroll: true });
  }

  /** @param {Refused} error */
  #refuse({ message, fields }) {
    if (this.form.mark(fields, message)) {
      this.#instead(element("p", "prompt", "The cards will be laid out once that is put right."));
      return;
    }
    const label = fields.includes("cards") ? "Start again" : "Leave it out";
    const remedy = fields.length
      ? button(label, () => this.#drop(fields))
      : button("Try again", () => this.#go({}));
    this.#instead(fault(message), remedy);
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
