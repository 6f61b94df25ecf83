// The cards to tap in an endgame. Each place, such as a hand or the led card, is a field of text.

import { all } from "../dom.js";

/** @import { Form } from "../form.js" */

/** @type {Record<string, string>} */
const SYMBOLS = { S: "♠", H: "♥", C: "♣", D: "♦" };

/**
 * The codes of cards written as taps and links write them. Any other form is the engine's to read.
 * @param {string} text
 */
function glance(text) {
  return text.replaceAll("10", "T").split(" ").flatMap((word) => {
    const suit = Object.keys(SYMBOLS).find((letter) => word.startsWith(SYMBOLS[letter]));
    return suit ? [...word.slice(1)].map((rank) => rank + suit) : [word];
  });
}

export class Pack {
  /** @type {Record<string, string[]>} */
  #held = {};
  #form;
  #cards;
  #places;
  #suits;
  #taker;

  /**
   * @param {HTMLElement} root
   * @param {Form} form
   * @param {() => void} changed
   */
  constructor(root, form, changed) {
    this.#form = form;
    this.#cards = all(root, "[data-code]", HTMLButtonElement);
    this.#places = all(root, "[data-place]", HTMLButtonElement);
    this.#suits = all(root, "[data-suit]", HTMLButtonElement);
    this.#taker = this.#places[0];
    for (const place of this.#places) {
      place.addEventListener("click", () => this.#giveTo(place));
      place.nextElementSibling?.addEventListener("focus", () => this.#giveTo(place));
    }
    for (const suit of this.#suits) suit.addEventListener("click", () => this.#turnTo(suit));
    for (const card of this.#cards) {
      card.addEventListener("click", () => {
        this.#tap(card.dataset.code ?? "");
        changed();
      });
    }
    if (this.#suits.length) this.#turnTo(this.#suits[0]);
  }

  get isEmpty() {
    return this.#names.every((name) => !this.#form.fields[name]);
  }

  /** Empty the whole form, the points and trumps too. */
  clear() {
    this.#form.fill({});
    this.#taker = this.#places[0];
    this.show();
  }

  /**
   * Show what the fields hold.
   * @param {Record<string, string[]>} read The codes, by field, if the engine has read them.
   */
  show(read = {}) {
    const { fields } = this.#form;
    for (const name of this.#names) this.#held[name] = read[name] ?? glance(fields[name] ?? "");
    this.#draw();
  }

  get #names() {
    return this.#places.map((place) => place.dataset.place ?? "");
  }

  /** @param {HTMLButtonElement} place */
  #giveTo(place) {
    this.#taker = place;
    this.#draw();
  }

  /** @param {HTMLButtonElement} chosen */
  #turnTo(chosen) {
    for (const suit of this.#suits) suit.ariaPressed = String(suit === chosen);
    for (const card of this.#cards) card.hidden = card.dataset.code?.[1] !== chosen.dataset.suit;
  }

  /** @param {string} code */
  #tap(code) {
    const taker = this.#taker.dataset.place ?? "";
    const isTakenBack = this.#held[taker].includes(code);
    // The led card is listed in the leader's hand too.
    const losers = taker === "led" ? [taker] : this.#names;
    for (const name of losers.filter((each) => this.#held[each].includes(code))) {
      this.#put(name, this.#held[name].filter((each) => each !== code));
    }
    const kept = "single" in this.#taker.dataset ? [] : this.#held[taker];
    if (!isTakenBack) this.#put(taker, [...kept, code]);
    this.#draw();
  }

  /**
   * @param {string} name
   * @param {string[]} codes
   */
  #put(name, codes) {
    const sorted = this.#cards.map((card) => card.dataset.code ?? "").filter((c) => codes.includes(c));
    const suits = Object.entries(SYMBOLS).flatMap(([suit, symbol]) => {
      const ranks = sorted.filter((code) => code[1] === suit).map((code) => code[0]);
      return ranks.length ? symbol + ranks.join("").replace("T", "10") : [];
    });
    this.#held[name] = sorted;
    this.#form.change({ [name]: suits.join(" ") });
  }

  #draw() {
    for (const place of this.#places) place.ariaPressed = String(place === this.#taker);
    for (const card of this.#cards) {
      const places = this.#places.filter((place) =>
        this.#held[place.dataset.place ?? ""]?.includes(card.dataset.code ?? ""),
      );
      card.ariaLabel = [card.textContent, ...places.map((place) => place.textContent)].join(", ");
      if (places.length) card.dataset.badge = places.map((place) => place.dataset.badge).join(" ");
      else delete card.dataset.badge;
    }
  }
}
