// Deals: the boards of a link or a file, their suits, and the review of their play.

import { Activity } from "../activity.js";
import { addressOf } from "../address.js";
import { TYPING_MS, all, button, element, one, sentence } from "../dom.js";
import { Refused } from "../engine.js";
import { Form, choose } from "../form.js";
import { announce } from "../notices.js";
import { addToPractice } from "../practice-list.js";
import { keepScroll, restoreScroll } from "../scroll.js";
import { fault, stopped } from "../setbacks.js";
import { written } from "../written.js";
import { Shelf } from "./deals-files.js";

/** @import { Fields } from "../address.js" */
/** @import { ServiceEvent } from "../engine.js" */
/** @import { Screen, Shell } from "../main.js" */

const LONGEST_LINK = 4000; // characters of pasted text; more is kept as a file is
const REVIEWED_UNASKED = 8; // tables; more take long enough that the boards come first

/**
 * @param {HTMLElement} root
 * @param {Shell} shell
 * @returns {Screen}
 */
export function mount(root, shell) {
  return new Deals(root, shell);
}

/** @param {HTMLButtonElement} pressed It holds the questions to put on the practice list. */
function practise(pressed) {
  /** @type {Fields[]} */
  const questions = JSON.parse(pressed.dataset.practise ?? "");
  if (pressed.ariaDisabled || !questions.map(addToPractice).every(Boolean)) return;
  pressed.ariaDisabled = "true";
  pressed.textContent = "✓ Added";
  announce("Added to your practice list");
}

class Deals {
  #typing = 0;
  #shelf = new Shelf();
  #view = ""; // as the address has it
  #areNew = false; // other deals are a step of Back, and a choice among them is not
  #resume = () => {};
  /** What has been worked out for the deals that are shown. It outlasts a visit to Ask. */
  #made = { address: "", played: 0, views: /** @type {Record<string, HTMLElement>} */ ({}) };

  /**
   * @param {HTMLElement} root
   * @param {Shell} shell
   */
  constructor(root, shell) {
    this.shell = shell;
    this.heading = one(root, ".answering h2", HTMLElement);
    this.notes = one(root, ".passed-over", HTMLElement);
    this.views = one(root, ".switch", HTMLElement);
    this.reply = one(root, ".dealt", HTMLElement);
    this.players = one(root, "#deals-player", HTMLSelectElement);
    this.opened = one(root, ".opened", HTMLElement);
    this.invitation = this.opened.textContent;
    this.form = new Form(one(root, "form", HTMLFormElement), ({ isTyped }) => this.#changed(isTyped));
    this.activity = new Activity(one(root, ".activity", HTMLElement), shell.engine, () => this.#resume());
    this.#takeFiles(root);
    one(root, "textarea", HTMLTextAreaElement).addEventListener("input", () => this.#replaceDeals({}));
    this.reply.addEventListener("click", ({ target }) => {
      const pressed = target instanceof Element && target.closest("button");
      if (pressed && pressed.dataset.request) this.#detail(pressed);
      else if (pressed && pressed.dataset.practise) practise(pressed);
    });
    keepScroll(root);
  }

  /** @param {Fields} fields */
  show({ view = "", ...fields }) {
    this.leave();
    this.#view = view;
    this.form.fill(fields);
    if (addressOf("deals", this.form.fields) === this.#made.address) restoreScroll();
    this.#read();
  }

  leave() {
    clearTimeout(this.#typing);
    this.activity.cancel();
  }

  /** @param {HTMLElement} root */
  #takeFiles(root) {
    const input = one(root, ".picker input", HTMLInputElement);
    one(root, ".picker button", HTMLButtonElement).addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      await this.#open([...(input.files ?? [])], "files");
      input.value = "";
    });
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#open([...event.dataTransfer.files], "files");
    });
  }

  /**
   * @param {File[]} files
   * @param {string} field Where to mark them if they are refused.
   */
  async #open(files, field) {
    if (!files.length) return;
    try {
      this.#replaceDeals({ text: "", file: await this.#shelf.put(files) });
      this.#changed();
    } catch (error) {
      this.reply.ariaBusy = "false";
      this.form.mark([field], error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {Fields} source */
  #replaceDeals(source) {
    this.#view = "";
    this.#areNew = true;
    this.form.change({ file: "", ...source });
  }

  #changed(isTyped = false) {
    const { text = "" } = this.form.fields;
    this.leave();
    this.reply.ariaBusy = "true";
    if (isTyped) {
      this.#typing = setTimeout(() => this.#changed(), TYPING_MS);
    } else if (text.length > LONGEST_LINK) {
      this.#open([new File([text], "pasted text")], "text");
    } else {
      const replace = !(this.#areNew && this.#made.address); // deals that were refused are no step
      this.#areNew = false;
      this.shell.record({ ...this.form.fields, view: this.#view }, { replace });
      this.#read();
    }
  }

  /** The fields for a request, with the files themselves in place of their name. */
  get #source() {
    const { file, ...fields } = this.form.fields;
    return file ? { ...fields, files: this.#shelf.get(file) } : fields;
  }

  get #usualView() {
    const { played } = this.#made;
    return played && played <= REVIEWED_UNASKED ? "review" : "boards";
  }

  async #read() {
    const { fields } = this.form;
    const address = addressOf("deals", fields);
    this.form.unmark();
    this.opened.textContent = fields.file ?? this.invitation;
    this.shell.entitle(fields.file ?? "Deals");
    if (address !== this.#made.address) {
      this.#made = { address: "", played: 0, views: {} };
      this.heading.hidden = this.views.hidden = true;
      this.notes.replaceChildren();
      if (fields.file && !this.#shelf.get(fields.file)) {
        this.#refuse(new Refused("a link cannot hold a file; open it again", ["files"]));
        return;
      }
      const answer = await this.#request("boards", () => this.#read());
      if (!answer) return;
      const count = `${answer.count} board${answer.count === 1 ? "" : "s"}`;
      this.#made = { address, played: answer.played, views: { boards: this.#listed(answer) } };
      this.heading.textContent = fields.file || fields.text ? count : "A worked example";
      this.heading.hidden = false;
      announce(count);
    }
    this.#present();
  }

  async #present() {
    const { played, views } = this.#made;
    const view = played && ["review", "boards"].includes(this.#view) ? this.#view : this.#usualView;
    this.views.hidden = !played;
    for (const link of all(this.views, "a", HTMLAnchorElement)) {
      link.href = addressOf("deals", { ...this.form.fields, view: link.dataset.view ?? "" });
      link.ariaCurrent = link.dataset.view === view ? "true" : null;
    }
    if (!views[view]) {
      const answer = await this.#request("review", () => this.#present());
      if (!answer) return;
      views.review = written(answer.html);
      announce(answer.spoken);
    }
    this.#say(views[view]);
  }

  /**
   * A request whose answer fills the screen. Null if it has been stopped or refused.
   * @param {string} name
   * @param {() => void} again
   */
  async #request(name, again) {
    this.#say();
    this.#resume = () => this.#say(stopped(again));
    try {
      return await this.activity.request(name, this.#source, (event) => this.#hear(event));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#refuse(error);
      return null;
    }
  }

  /**
   * A request whose answer goes beside its button. Null if it has been stopped or refused.
   * @param {HTMLButtonElement} pressed
   * @param {string} name
   * @param {Record<string, unknown>} fields
   */
  async #requestAt(pressed, name, fields) {
    const row = pressed.parentElement;
    row?.querySelector(".fault")?.remove();
    this.#resume = () => {};
    try {
      return await this.activity.request(name, { ...this.#source, ...fields });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      row?.append(fault(error.message));
      return null;
    }
  }

  /** @param {ServiceEvent} read */
  #hear({ players, notes }) {
    const named = players.map((/** @type {string} */ name) => new Option(name, name));
    this.players.replaceChildren(this.players.options[0], ...named);
    choose(this.players, this.form.fields.player ?? "");
    this.players.closest(".fields")?.toggleAttribute("hidden", named.length < 2 && !this.players.value);
    this.notes.replaceChildren(...notes.map((/** @type {string} */ note) => element("p", "aside", sentence(note))));
  }

  /** @param {ServiceEvent} answer */
  #listed({ html, have, count }) {
    const list = written(html);
    if (have === count) return list;
    const more = button(`More boards (${count - have} to come)`, async () => {
      const answer = await this.#requestAt(more, "boards", { have });
      if (!answer) return;
      const next = this.#listed(answer);
      more.parentElement?.replaceWith(next);
      next.querySelector("summary")?.focus();
    });
    list.append(element("p", "prompt", more));
    return list;
  }

  /**
   * One table's review takes the place of its button.
   * @param {HTMLButtonElement} pressed
   */
  async #detail(pressed) {
    const { request = "", fields = "" } = pressed.dataset;
    const answer = await this.#requestAt(pressed, request, JSON.parse(fields));
    if (!answer) return;
    const detail = written(answer.html);
    pressed.closest(".detail")?.append(detail);
    pressed.remove();
    detail.tabIndex = -1;
    detail.focus({ preventScroll: true });
    detail.scrollIntoView({ block: "nearest" });
  }

  /** @param {Refused} error */
  #refuse({ message, fields }) {
    if (this.form.mark(fields, message)) {
      this.#say(element("p", "prompt", "The boards will follow once that is put right."));
      return;
    }
    const remedy = button(fields.length ? "Leave it out" : "Try again", () => {
      this.form.change(Object.fromEntries(fields.map((name) => [name, ""])));
      this.#changed();
    });
    this.#say(fault(message), remedy);
  }

  /** @param {...Node} contents */
  #say(...contents) {
    this.reply.ariaBusy = "false";
    this.reply.replaceChildren(...contents);
  }
}
