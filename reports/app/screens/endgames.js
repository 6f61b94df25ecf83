// Endgames: a Femkort or Schnapsen position, solved again whenever it changes.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { TYPING_MS, all, button, element, one } from "../dom.js";
import { Refused } from "../engine.js";
import { Form } from "../form.js";
import { announce } from "../notices.js";
import { fault, stopped } from "../setbacks.js";
import { wakeProblems, written } from "../written.js";
import { Pack } from "./endgames-pack.js";

/** @import { Fields } from "../address.js" */
/** @import { ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new Endgames(root, shell);
}

class Endgames {
  #typing = 0;
  #named = ""; // the game, as the address spells it
  #led = ""; // the card that the question about a marriage was asked of
  #isOpen = { play: false, answer: true }; // whoever hides the answer to play wants it kept hidden

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    this.shell = shell;
    this.heading = one(root, ".answering h2", HTMLElement);
    this.reply = one(root, ".solved", HTMLElement);
    this.games = all(root, "form", HTMLFormElement).map((holder) => {
      const name = holder.dataset.game ?? "";
      const form = new Form(holder, ({ isTyped }) => this.#changed(isTyped));
      const pack = new Pack(holder, form, () => this.#changed());
      one(holder, ".clear", HTMLButtonElement).addEventListener("click", () => {
        pack.clear();
        shell.record({ game: name }); // a new position, from which Back returns
        this.#changed();
      });
      const link = one(root, `a[data-game="${name}"]`, HTMLAnchorElement);
      return { name, holder, form, pack, link };
    });
    this.game = this.games[0];
    this.reply.addEventListener("click", async ({ target }) => {
      if (!(target instanceof HTMLButtonElement && target.matches(".marriage button"))) return;
      this.game.form.change({ marriage: target.value });
      await this.#changed();
      all(this.reply, ".marriage [aria-pressed=true]", HTMLElement)[0]?.focus({ preventScroll: true });
    });
    this.activity = new Activity(one(root, ".activity", HTMLElement), shell.engine, () => {
      const isCurrent = this.reply.ariaBusy === "false";
      const answered = isCurrent ? [...this.reply.childNodes] : [];
      this.#say("", stopped(() => this.#changed()), ...answered);
    });
  }

  /** @param {Fields} fields */
  show({ game: named = this.games[0].name, ...fields }) {
    this.leave();
    this.#named = named;
    this.game = this.games.find(({ name }) => name === named.toLowerCase()) ?? this.games[0];
    for (const each of this.games) {
      each.form.unmark();
      each.holder.hidden = each !== this.game;
      each.link.ariaCurrent = each === this.game ? "true" : null;
    }
    const { form, pack, link } = this.game;
    form.fill(fields);
    this.#led = form.fields.led ?? "";
    pack.show();
    link.href = addressOf("endgames", { game: this.game.name, ...fields });
    this.shell.entitle("Endgames");
    this.#say("");
    this.#solve();
  }

  leave() {
    clearTimeout(this.#typing);
    this.activity.cancel();
  }

  async #changed(isTyped = false) {
    const { name, form, pack, link } = this.game;
    this.leave();
    this.reply.ariaBusy = "true";
    if (isTyped) {
      pack.show();
      this.#typing = setTimeout(() => this.#changed(), TYPING_MS);
      return;
    }
    this.#named = name;
    const { led = "" } = form.fields;
    if (led !== this.#led) form.change({ marriage: "" });
    this.#led = led;
    const fields = { game: name, ...form.fields };
    link.href = addressOf("endgames", fields);
    this.shell.record(fields, { replace: true });
    await this.#solve();
  }

  /** An empty form shows the example, which is never in it to be edited by mistake. */
  async #solve() {
    const { form, holder, pack } = this.game;
    const isBare = !Object.keys(form.fields).length;
    const heading = isBare ? "A worked example" : "";
    if (pack.isEmpty && !isBare) {
      form.unmark();
      this.#say("", element("p", "prompt", "Give both players their cards."));
      return;
    }
    try {
      const fields = { game: this.#named, ...(isBare ? JSON.parse(holder.dataset.example ?? "") : form.fields) };
      const answer = await this.activity.request("ending", fields, (event) => {
        if (event.event === "read") pack.show(isBare ? {} : event.cards);
        else this.#present(heading, event);
      });
      if (answer) this.#present(heading, answer);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refuse(error);
    }
  }

  /** @param {Refused} error */
  #refuse({ message, fields }) {
    const { form } = this.game;
    if (form.mark(fields, message)) {
      this.#say("", element("p", "prompt", "The answer will follow once that is put right."));
      return;
    }
    const remedy = button(fields.length ? "Leave it out" : "Try again", () => {
      form.change(Object.fromEntries(fields.map((name) => [name, ""])));
      this.#changed();
    });
    this.#say("", fault(message), remedy);
  }

  /**
   * @param {string} heading
   * @param {ServiceEvent} answer
   */
  #present(heading, { html, title, spoken }) {
    const solved = written(html);
    for (const name of /** @type {const} */ (["play", "answer"])) {
      for (const fold of all(solved, `details.${name}`, HTMLDetailsElement)) {
        fold.open = this.#isOpen[name];
        fold.addEventListener("toggle", () => (this.#isOpen[name] = fold.open));
      }
    }
    solved.querySelector(".play > summary")?.addEventListener("click", () => {
      if (!this.#isOpen.play) one(solved, ".answer", HTMLDetailsElement).open = false;
    });
    this.game.form.unmark();
    this.shell.entitle(title);
    this.#say(heading || title, solved);
    announce(this.#isOpen.answer ? `${title}. ${spoken}` : title);
    wakeProblems();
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
