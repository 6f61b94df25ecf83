// The thirteen cards, to be tapped into North's hand or South's. It writes what could be typed.

import { all, one } from "./dom.js";

/** @import { Form } from "./form.js" */
/** @typedef {"north" | "south"} Seat */
/** @typedef {Record<Seat, string[]>} Held Ranks such as `T`, and `x` for a card not yet named. */

const RANKS = [..."AKQJT98765432x"];
const SPOKEN = new Map(Object.entries({ A: "Ace", K: "King", Q: "Queen", J: "Jack", T: "Ten" }));
/** @type {Seat[]} */
export const SEATS = ["north", "south"];
export const ROLES = { north: "dummy", south: "your hand" };

export class Hands {
  /** @type {Held} */
  #held = { north: [], south: [] };
  /** @type {Seat} */
  #taker = "north";
  #root;
  #form;

  /**
   * @param {HTMLElement} root
   * @param {Form} form
   * @param {() => void} tapped
   */
  constructor(root, form, tapped) {
    this.#root = root;
    this.#form = form;
    for (const seat of SEATS) {
      const row = one(root, `[data-field="${seat}"]`, HTMLElement);
      row.addEventListener("input", () => this.glance());
      for (const event of ["click", "input"]) row.addEventListener(event, () => this.#hand(seat));
    }
    for (const card of this.#cards) {
      card.addEventListener("click", () => {
        this.#tap(card.dataset.rank ?? "");
        tapped();
      });
    }
  }

  get longest() {
    return Math.max(...SEATS.map((seat) => this.#held[seat].length));
  }

  /** @param {string} hand As it is typed. */
  lengthOf(hand) {
    return this.#ranksIn(hand).length;
  }

  /** Show the cards that are plainly typed, until the engine says how it reads them. */
  glance() {
    const { north = "", south = "" } = this.#form.fields;
    if (!north && !south) this.#taker = "north";
    this.#held = { north: this.#ranksIn(north), south: this.#ranksIn(south) };
    this.#draw();
  }

  /** @param {Record<string, string>} hands As the engine read them, such as `AT32`. */
  showAsRead({ north, south }) {
    const ranks = (/** @type {string} */ hand) => RANKS.filter((rank) => hand.includes(rank));
    this.#held = { north: ranks(north), south: ranks(south) };
    this.#draw();
  }

  get #cards() {
    return all(this.#root, "[data-rank]", HTMLButtonElement);
  }

  /** How each of `RANKS` is written, in the chosen language. */
  get #spellings() {
    /** @type {Record<string, string[]>} */
    const honours = JSON.parse(this.#root.dataset.honours ?? "");
    const { letters = "en" } = this.#form.fields;
    return [...honours[Object.hasOwn(honours, letters) ? letters : "en"], "10", ...RANKS.slice(5)];
  }

  /** @param {string} text */
  #ranksIn(text) {
    const spellings = this.#spellings.map((each) => each.toUpperCase());
    const words = text.toUpperCase().replace("VOID", "").match(/10|KN|./g) ?? [];
    const ranks = words.map((word) => (word === "T" ? word : RANKS[spellings.indexOf(word)]));
    return ranks.filter(Boolean);
  }

  /** @param {Seat} seat */
  #hand(seat) {
    this.#taker = seat;
    this.#draw();
  }

  /** @param {string} rank */
  #tap(rank) {
    const without = (/** @type {Seat} */ seat) => this.#held[seat].filter((each) => each !== rank);
    const held = { north: without("north"), south: without("south") };
    if (!this.#held[this.#taker].includes(rank)) held[this.#taker].push(rank);
    this.#write(held);
  }

  /** @param {Held} held */
  #write(held) {
    this.#held = held;
    const spellings = this.#spellings;
    const written = (/** @type {Seat} */ seat) => {
      const places = held[seat].map((rank) => RANKS.indexOf(rank)).sort((a, b) => a - b);
      const isVoid = /^(-|void)$/i.test(this.#form.fields[seat] ?? ""); // else it is yet to be given
      return places.map((place) => spellings[place]).join(" ") || (isVoid ? "-" : "");
    };
    this.#form.change({ north: written("north"), south: written("south") });
    this.#draw();
  }

  #draw() {
    for (const card of this.#cards) {
      const rank = card.dataset.rank ?? "";
      const seat = SEATS.find((each) => this.#held[each].includes(rank));
      card.dataset.seat = seat ?? "";
      card.ariaPressed = String(seat === this.#taker);
      card.ariaLabel = `${SPOKEN.get(rank) ?? rank}, ${seat ? `in ${ROLES[seat]}` : "missing"}`;
    }
    for (const control of all(this.#root, "[data-takes]", HTMLButtonElement)) {
      control.ariaPressed = String(control.dataset.takes === this.#taker);
    }
    one(this.#root, "[data-taker]", HTMLElement).textContent = ROLES[this.#taker];
  }
}
