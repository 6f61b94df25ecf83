// Plan: a whole notrump hand, planned again whenever it changes, and played against the tutor.

import { Activity } from "../activity.js";
import { TYPING_MS, all, button, element, one, showFragment } from "../dom.js";
import { Refused } from "../engine.js";
import { Form, unfold } from "../form.js";
import { LiveTable } from "../live-table.js";
import { announce } from "../notices.js";
import { fault, stopped } from "../setbacks.js";

/** @import { Fields } from "../address.js" */
/** @import { ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

/** @type {Record<string, string>} */
const NEEDED = { north: "dummy's cards", south: "your own cards", contract: "the contract", lead: "the opening lead" };
const UNPLAYED = { cards: "", deal: "" };

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new Plan(root, shell);
}

class Plan {
  #typing = 0;
  /** @type {Fields} Whether the hand is being played, with which cards, and against which. */
  #play = {};
  #isLaid = false; // whether the table shows the hand in the form

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    this.shell = shell;
    this.part = (/** @type {string} */ selector) => one(root, selector, HTMLElement);
    this.entering = one(root, ".entering", HTMLDetailsElement);
    this.views = all(root, "[data-view]", HTMLButtonElement);
    const holder = one(root, "form", HTMLFormElement);
    /** @type {Fields} */
    this.example = JSON.parse(holder.dataset.example ?? "");
    this.form = new Form(holder, ({ isTyped }) => {
      this.leave();
      this.#typing = setTimeout(() => this.#go({ view: "", ...UNPLAYED }), isTyped ? TYPING_MS : 0);
    });
    this.activity = new Activity(this.part(".activity"), shell.engine, () => {
      announce("Stopped");
      if (!this.#isLaid) this.part(".panel").append(stopped(() => this.#open()));
    });
    this.table = new LiveTable(this.part(".live"), this.activity, {
      request: "play-hand",
      shown: (_, fields) => this.#shown(fields),
      refused: (error) => this.#refuse(error),
      hear: (event) => this.#isLaid || this.#hear(event),
    });
    for (const view of this.views) {
      view.addEventListener("click", () => {
        this.#go({ view: view.dataset.view ?? "" });
        this.#makeRoom();
      });
    }
    const library = one(holder, ".others select", HTMLSelectElement);
    library.addEventListener("change", () => {
      this.#another(JSON.parse(library.value), "play");
      library.value = "";
    });
    this.part(".clear").addEventListener("click", () => this.#another({}, ""));
  }

  /** @param {Fields} fields */
  show({ view = "", cards = "", deal = "", ...hand }) {
    this.#play = { view, cards, deal };
    this.form.fill(hand);
    this.#makeRoom();
    this.#open();
  }

  leave() {
    clearTimeout(this.#typing);
    this.activity.cancel();
  }

  get #isBare() {
    return !Object.keys(this.form.fields).length;
  }

  /** On a phone the form gives way to the hand that is in it. */
  #makeRoom() {
    const isWanted = this.#isBare && !this.#play.view;
    this.entering.open = isWanted || !matchMedia("(max-width: 50rem)").matches;
  }

  /**
   * A new hand, from which Back returns.
   * @param {Fields} hand
   * @param {string} view
   */
  #another(hand, view) {
    this.form.fill(hand);
    this.#go({ view, ...UNPLAYED }, { replace: false });
    this.#makeRoom();
  }

  /** @param {Fields} changes */
  #go(changes, how = { replace: true }) {
    Object.assign(this.#play, changes);
    this.shell.record({ ...this.form.fields, ...this.#play }, how);
    this.#open();
  }

  async #open() {
    const { view, ...play } = this.#play;
    const hand = this.#isBare ? this.example : this.form.fields;
    this.leave();
    this.form.unmark();
    this.shell.entitle("Plan a hand");
    for (const each of this.views) each.ariaPressed = String(Boolean(each.dataset.view) === Boolean(view));
    this.part(".planning").classList.toggle("playing", Boolean(view));
    this.part(".kicker").hidden = !this.#isBare || Boolean(view);
    this.part(".as-read").replaceChildren();
    this.#say();
    if (view) {
      await this.table.open({ ...hand, ...play });
      if (this.#isLaid) this.part(".says").scrollIntoView({ block: "nearest" });
      return;
    }
    try {
      const answer = await this.activity.request("plan", hand, (event) => this.#hear(event));
      if (!answer) return;
      showFragment(this.part(".panel"), answer.html);
      announce(answer.spoken);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refuse(error);
    }
  }

  /** @param {ServiceEvent} event */
  #hear({ event, html, title, count, question, words }) {
    if (event === "read") {
      showFragment(this.part(".as-read"), html);
      this.shell.entitle(title);
      if (!this.#isBare && !this.form.fields.south) { // both hands were pasted into dummy's place
        this.form.change({ north: question.north, south: question.south });
        this.shell.record({ ...this.form.fields, ...this.#play }, { replace: true });
      }
      this.#say(this.#play.view ? element("p", "prompt", "Dealing the defenders' cards…") : element("p", "", count));
    } else if (!this.#play.view) {
      this.part(".panel").querySelector(".so-far")?.remove();
      this.part(".panel").append(element("p", "aside so-far", words));
    }
  }

  /** @param {Fields} fields */
  #shown({ cards = "", deal = "" }) {
    if (cards && this.#isBare) this.form.fill(this.example); // to play the example is to ask it
    Object.assign(this.#play, { cards, deal });
    this.shell.record({ ...this.form.fields, ...this.#play }, { replace: true });
    this.#say();
    this.#lay(true);
  }

  /** A hand that is only unfinished is no mistake. @param {Refused} error */
  #refuse({ message, fields }) {
    const [blamed] = fields;
    if (Object.hasOwn(NEEDED, blamed) && !this.form.fields[blamed]) {
      unfold(this.part("form"));
      this.#say(element("p", "prompt", `Now give ${NEEDED[blamed]}.`));
    } else if (Object.hasOwn(this.#play, blamed)) {
      this.#say(fault(message), button(blamed === "view" ? "Show the count" : "Start again", () => this.#go({ [blamed]: "" })));
    } else if (this.form.mark(fields, message)) {
      this.#say(element("p", "prompt", "The plan will follow once that is put right."));
    } else {
      this.#say(fault(message), button(blamed ? "Leave it out" : "Try again", () => {
        this.form.change(Object.fromEntries(fields.map((name) => [name, ""])));
        this.#go({});
      }));
    }
  }

  /** @param {...Node} contents In place of the plan or the table. */
  #say(...contents) {
    this.part(".panel").replaceChildren(...contents);
    this.#lay(false);
  }

  /** @param {boolean} isLaid */
  #lay(isLaid) {
    this.#isLaid = isLaid;
    this.part(".live").hidden = this.part(".whose").hidden = !isLaid;
  }
}
