// Ask: any question of `solve`, answered again whenever it changes.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { TYPING_MS, all, button, element, one, sentence, showFragment } from "../dom.js";
import { Refused } from "../engine.js";
import { Form } from "../form.js";
import { Goal } from "../goal.js";
import { Hands } from "../hands.js";
import { announce } from "../notices.js";
import { Tabs } from "../tabs.js";

/** @import { Fields } from "../address.js" */
/** @import { ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new Ask(root, shell);
}

class Ask {
  #typing = 0;
  #wasAnswered = true; // only a question that got its answer is worth going Back to
  #hasSketch = false;

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    const asking = one(root, "form", HTMLFormElement);
    this.shell = shell;
    this.heading = one(root, ".answering h2", HTMLElement);
    this.reply = one(root, ".reply", HTMLElement);
    this.example = {
      /** @type {Fields} */
      fields: JSON.parse(asking.dataset.example ?? ""),
      heading: this.heading.textContent,
      nodes: [...this.reply.childNodes],
    };
    this.tabs = new Tabs(this.reply);
    this.form = new Form(asking, ({ isTyped }) => this.#changed(isTyped));
    this.hands = new Hands(one(root, ".table-top", HTMLElement), this.form, () => {
      this.goal.keepWithinReach();
      this.#changed();
    });
    this.goal = new Goal(root, this.form, this.hands, () => this.#changed());
    this.activity = new Activity(one(root, ".activity", HTMLElement), shell.engine, () =>
      this.#stopped(),
    );
    one(root, ".reset", HTMLButtonElement).addEventListener("click", () => {
      this.#drop(all(root, ".more [data-field]", HTMLElement).map((each) => each.dataset.field));
    });
  }

  /** @param {Fields} fields */
  show(fields) {
    const isBare = !Object.keys(fields).length;
    this.leave();
    this.#wasAnswered = true;
    this.form.unmark();
    this.form.fill(isBare ? this.example.fields : fields);
    this.hands.glance();
    this.goal.draw();
    if (isBare) {
      this.shell.entitle("");
      this.#say(this.example.heading, ...this.example.nodes);
    } else {
      this.#say("");
      this.#ask();
    }
  }

  leave() {
    clearTimeout(this.#typing);
    this.activity.cancel();
  }

  #changed(isTyped = false) {
    this.leave();
    this.goal.draw();
    this.reply.ariaBusy = "true";
    if (isTyped) {
      this.#typing = setTimeout(() => this.#changed(), TYPING_MS);
      return;
    }
    const { fields } = this.form;
    if (addressOf("ask", fields) !== location.hash) {
      this.shell.record(fields, { replace: !this.#wasAnswered });
      this.#wasAnswered = false;
    }
    this.#ask();
  }

  /** @param {(string | undefined)[]} names */
  #drop(names) {
    this.form.change(Object.fromEntries(names.map((name) => [name, ""])));
    this.#changed();
  }

  async #ask() {
    const { fields } = this.form;
    this.#hasSketch = false;
    if (!fields.north && !fields.south) {
      this.form.unmark();
      this.shell.entitle("");
      this.#say("", element("p", "prompt", "Give North and South their cards in one suit."));
      return;
    }
    try {
      const answer = await this.activity.request("ask", fields, (event) => this.#hear(event));
      if (!answer) return;
      this.#wasAnswered = true;
      this.shell.entitle(answer.title);
      this.#present(answer.title, answer.html);
      announce(`${answer.title}. ${answer.spoken}`);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refuse(error);
    }
  }

  /** @param {ServiceEvent} event */
  #hear(event) {
    if (event.event === "read") {
      this.form.unmark();
      this.hands.showAsRead(event);
      this.goal.draw();
    } else if (event.event === "so-far") {
      this.#hasSketch = true;
      this.#present("The best so far", event.html);
    }
  }

  #stopped() {
    const words = this.#hasSketch
      ? "Stopped. There may be better than a line that is not proved. "
      : "Stopped before any line was found. ";
    const again = button("Search again", () => this.#changed());
    const sketch = this.#hasSketch ? [...this.reply.childNodes] : [];
    this.#say(sketch.length ? "The best so far" : "", element("p", "prompt", words, again), ...sketch);
    announce(words);
    again.focus({ preventScroll: true });
  }

  /** @param {Refused} error */
  #refuse({ message, fields }) {
    if (this.form.mark(fields, message)) {
      this.#say("", element("p", "prompt", "The answer will follow once that is put right."));
      return;
    }
    const remedy = fields.length
      ? button("Leave it out", () => this.#drop(fields))
      : button("Try again", () => this.#changed());
    const fault = element("p", "fault", sentence(message));
    fault.role = "alert";
    this.#say("", fault, remedy);
  }

  /**
   * @param {string} heading
   * @param {string} html
   */
  #present(heading, html) {
    this.#say(heading);
    showFragment(this.reply, html);
    this.tabs.restore();
  }

  /**
   * @param {string} heading
   * @param {...Node} contents
   */
  #say(heading, ...contents) {
    this.heading.textContent = heading;
    this.heading.hidden = !heading;
    this.reply.ariaBusy = "false";
    this.reply.replaceChildren(...contents);
  }
}
