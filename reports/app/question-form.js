// The form of question.html.j2: the cards, the goal and the conditions, for Ask and for Play.

import { TYPING_MS, all, button, element, one, sentence } from "./dom.js";
import { Form } from "./form.js";
import { Goal } from "./goal.js";
import { Hands, ROLES, SEATS } from "./hands.js";
import { fault } from "./setbacks.js";
import { Suits } from "./suits.js";

/** @import { Fields } from "./address.js" */
/** @import { Refused, ServiceEvent } from "./engine.js" */

/**
 * What the form tells its screen.
 * @typedef {object} Watcher
 * @property {() => void} outdated What is on show no longer answers the form.
 * @property {() => void} edited
 * @property {() => void} cleared Or a suit was removed: Back is to undo either.
 */

export class QuestionForm {
  #typing = 0;
  #entries = ""; // as they were before the latest edit
  #folds;
  #form;
  #hands;
  #suits;
  #goal;
  #watcher;

  /**
   * @param {HTMLFormElement} root
   * @param {Watcher} watcher
   */
  constructor(root, watcher) {
    this.#watcher = watcher;
    this.#folds = all(root, "details", HTMLDetailsElement);
    this.#form = new Form(root, ({ isTyped }) => this.#changed(isTyped));
    this.#hands = new Hands(one(root, ".table-top", HTMLElement), this.#form, () => this.#changed());
    this.#suits = new Suits(root, this.#form, this.#hands, {
      changed: () => this.#changed(),
      removed: () => {
        this.#goal.draw();
        watcher.cleared();
      },
    });
    this.#goal = new Goal(root, this.#form, this.#suits, () => this.#changed());
    // Whoever leaves a box has finished typing, and may be about to share the address.
    root.addEventListener("focusout", () => this.#typing && this.#changed());
    one(root, ".clear", HTMLButtonElement).addEventListener("click", () => {
      this.fill({});
      watcher.cleared();
    });
    one(root, ".reset", HTMLButtonElement).addEventListener("click", () => {
      this.drop(all(root, ".more [data-field]", HTMLElement).map((each) => each.dataset.field ?? ""));
    });
  }

  get fields() {
    return this.#suits.fields;
  }

  get isJoint() {
    return this.#suits.isJoint;
  }

  /** Then the screen shows its example, which is never in the form to be edited by mistake. */
  get isEmpty() {
    return !Object.keys(this.fields).length;
  }

  /** @param {Fields} fields */
  fill(fields) {
    this.rest();
    this.#entries = fields.entries ?? "";
    for (const fold of this.#folds) fold.open = false; // they would hide the new question's answer
    this.#form.unmark();
    this.#suits.fill(fields);
    this.#goal.forget();
    this.#goal.draw();
  }

  /** Stop waiting for the end of typing. */
  rest() {
    clearTimeout(this.#typing);
    this.#typing = 0;
  }

  /** @param {string[]} names */
  drop(names) {
    this.#suits.drop(names);
    this.#change(Object.fromEntries(names.map((name) => [name, ""])));
  }

  /** @param {ServiceEvent} event */
  hear(event) {
    if (event.event !== "read") return;
    this.#form.unmark();
    if (this.#suits.isUnread) this.fill({ ...this.fields, letters: "", ...event.question });
    this.#hands.showAsRead(event.hands?.[this.#suits.name] ?? event);
    this.#goal.draw();
  }

  /**
   * What to show in place of the answer. A question that is only unfinished is no mistake.
   * @param {Refused} error
   * @param {() => void} again
   * @returns {Node[]}
   */
  refusal({ message, fields }, again) {
    this.#form.unmark();
    const lack = this.#lack(fields, message);
    if (lack) return [element("p", "prompt", ...lack)];
    if (!this.#suits.isUnread && this.#form.mark(fields, message)) return [element("p", "prompt", "The rest will follow once that is put right.")];
    return [fault(message), fields.length ? button("Leave it out", () => this.drop(fields)) : button("Try again", again)];
  }

  /**
   * @param {string[]} blamed
   * @param {string} message
   */
  #lack(blamed, message) {
    const { unfinished, isJoint } = this.#suits;
    if (unfinished && !unfinished.isShown) return [`Finish the ${unfinished.noun}, or remove them.`];
    const blank = SEATS.filter((seat) => (unfinished ?? blamed.includes(seat)) && !this.#form.fields[seat]);
    if (blank.length > 1) return [`Give dummy and your hand their cards in ${unfinished?.noun ?? "one suit"}.`];
    if (blank.length) {
      const [seat] = blank;
      const press = `When you are ready, press ${seat === "north" ? "Dummy" : "Hand"} and tap its cards.`;
      return [press, button(`Void in ${ROLES[seat]}`, () => this.#change({ [seat]: "-" }))];
    }
    if (isJoint && !this.fields.tricks && ["tricks", "goal"].includes(blamed[0])) {
      return ["Under “Play for”, choose how many tricks you need in all."];
    }
    const target = Number(this.fields[blamed[0]]);
    if (!["tricks", "needs"].includes(blamed[0]) || !(target > 0)) return null;
    if (isJoint || target <= this.#hands.longest) return [sentence(message)];
    return [`For ${target} tricks, one hand needs ${target} cards. Add a card, or play for fewer.`];
  }

  /** @param {Fields} fields */
  #change(fields) {
    this.#form.change(fields);
    this.#changed();
  }

  #changed(isTyped = false) {
    this.rest();
    this.#placeTheLead();
    this.#suits.edited();
    this.#goal.draw();
    this.#watcher.outdated();
    if (isTyped) this.#typing = setTimeout(() => this.#changed(), TYPING_MS);
    else this.#watcher.edited();
  }

  /** Whoever first counts his entries to one hand is in the other, until he says otherwise. */
  #placeTheLead() {
    const { entries = "", lead, played } = this.fields;
    if (entries && !this.#entries && !lead && !played) {
      this.#form.change({ lead: entries.startsWith("-") ? "N" : "S" });
    }
    this.#entries = entries;
  }
}
