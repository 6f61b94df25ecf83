// The card table with the engine behind it. Its whole state is the `fields` of a `play` request.

import { CardTable } from "./card-table.js";
import { element } from "./dom.js";
import { Scene } from "./drill.js";
import { Refused } from "./engine.js";

/** @import { Activity } from "./activity.js" */
/** @import { Fields } from "./address.js" */
/** @import { Held } from "./drill.js" */
/** @import { Hear, ServiceEvent } from "./engine.js" */

/**
 * What the table tells its screen.
 * @typedef {object} Watcher
 * @property {(answer: ServiceEvent, fields: Fields) => void} shown
 * @property {(error: Refused) => void} refused
 * @property {() => void} [helped] The user took a hint, or played a wrong card.
 * @property {Hear} [hear]
 * @property {string} [request] In place of `play`.
 */

const SEATS = "NSWE";
/** @type {Record<string, string>} */
const LETTERS = { 10: "T", ruff: "R", "–": "-", "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

/** Any text will do to settle the defenders' cards. */
export function newDeal() {
  return Math.random().toString(36).slice(2, 7);
}

export class LiveTable {
  /** @type {Fields} */
  fields = {};
  isUnaided = true;
  #turn = 0; // only the latest request may change the table
  #isWaiting = false;
  #root;
  #table;
  #activity;
  #watcher;

  /**
   * @param {HTMLElement} root
   * @param {Activity} activity
   * @param {Watcher} watcher
   */
  constructor(root, activity, watcher) {
    this.#root = root;
    this.#activity = activity;
    this.#watcher = watcher;
    this.#table = new CardTable(root, this);
    root.querySelector(".rules")?.remove(); // those are the written pages' rules for progress
  }

  get #cards() {
    return this.fields.cards?.match(/[^\s,]+/g) ?? [];
  }

  /**
   * Lay out another question, or another point in this one.
   * @param {Fields} fields
   */
  async open(fields) {
    this.fields = fields;
    this.isUnaided = true;
    await this.#show(fields);
  }

  /** @param {Held} played */
  async play({ seat, card }) {
    if (this.#isWaiting) return;
    const cards = [...this.#cards, SEATS[seat] + card.replace(/10|ruff|./g, (part) => LETTERS[part] ?? part)];
    if (await this.#show({ ...this.fields, cards: cards.join(",") })) this.#table.showWhatIsSaid();
  }

  undo() {
    if (this.#cards.length) this.#show({ ...this.fields, cards: this.#cards.slice(0, -1).join(",") });
  }

  replay() {
    const isDealt = this.fields.hands !== "four" && !this.fields.lie;
    this.open({ ...this.fields, cards: "", deal: isDealt ? newDeal() : "" });
  }

  /** Where a hint takes a search, it comes only when it is asked for. */
  async seekHint() {
    if (!this.#isWaiting && (await this.#show(this.fields, { hint: "yes" }))) this.#table.hint();
  }

  helped() {
    this.isUnaided = false;
    this.#watcher.helped?.();
  }

  /**
   * Whether it was answered. If not, the table stays as it was.
   * @param {Fields} fields
   * @param {Fields} extras For this request alone.
   */
  async #show(fields, extras = {}) {
    const turn = ++this.#turn;
    this.#wait(true);
    try {
      const answer = await this.#activity.request(this.#watcher.request ?? "play", { ...fields, ...extras }, this.#watcher.hear);
      if (!answer) return false;
      this.fields = fields;
      if (answer.last?.isRight === false) this.helped();
      this.#watcher.shown(answer, fields);
      this.#draw(answer);
      return true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#watcher.refused(error);
      return false;
    } finally {
      if (turn === this.#turn) this.#wait(false);
    }
  }

  /** @param {boolean} isWaiting */
  #wait(isWaiting) {
    this.#isWaiting = isWaiting;
    this.#root.ariaBusy = String(isWaiting);
  }

  /** @param {ServiceEvent} answer */
  #draw({ drill, news, last, advice, defenders, odds, worths = [] }) {
    const scene = new Scene(drill);
    const [events, node] = drill.start;
    scene.follow([events.slice(0, news), node]);
    scene.recent = [];
    scene.follow([events.slice(news), node]);
    if (!news) scene.forgetEarlierTricks();
    this.#table.scene = scene;
    const isJudged = !defenders; // as a whole: with four hands, the play goes on after a wrong card
    const praise = this.isUnaided ? "Well played." : "That is the way.";
    this.#table.draw(scene, {
      canUndo: this.#cards.length > 0,
      last,
      advice,
      praise: isJudged ? praise : "",
      unseen: defenders,
      more: [...(odds ? [element("p", "odds", odds)] : []), ...this.#worths(worths)],
    });
  }

  /** @param {{cards: Held[], figure: string, label: string}[]} worths */
  *#worths(worths) {
    if (worths.length < 2) return;
    const rows = worths.map(({ cards, figure, label }) => {
      const words = this.#table.cardsOf(cards);
      const named = element("span", "", label ? `${label}: ${words}` : words[0].toUpperCase() + words.slice(1));
      return element("li", label ? "best" : "", named, " ", element("b", "", figure));
    });
    yield element("ul", "worths", ...rows);
  }
}
