// The suits of a question. The form shows the cards and conditions of one of them at a time.

import { all, button, element, one } from "./dom.js";

/** @import { Fields } from "./address.js" */
/** @import { Form } from "./form.js" */
/** @import { Hands } from "./hands.js" */
/** @typedef {{name: string, own: Fields}} Suit Its `own` fields are as they would be for it alone. */

const BY_SUIT = ["west", "east", "west_length", "east_length", "west_points", "east_points", "ruffs", "played"];
const OWN = ["north", "south", ...BY_SUIT];
/** @type {Record<string, string>} */
const NOUNS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const NAMES = Object.keys(NOUNS);

/**
 * @param {Fields} fields
 * @param {boolean} isOwn
 */
function only(fields, isOwn) {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => OWN.includes(name) === isOwn));
}

/**
 * Null unless they are spelt as this form writes them.
 * @param {Fields} fields
 */
function suitsIn(fields) {
  /** @type {Suit[]} */
  const suits = [];
  for (const word of fields.suits.trim().split(/\s+/)) {
    const [, name, north, south] = word.match(/^([SHDC]):([^/:]*)\/([^/:]*)$/) ?? [];
    if (!name || fields.north || fields.south || suits.some((each) => each.name === name)) return null;
    suits.push({ name, own: { north, south } });
  }
  for (const field of BY_SUIT) {
    for (const part of fields[field]?.split("|") ?? []) {
      const own = suits.find(({ name }) => part.startsWith(`${name}:`))?.own;
      if (!own || own[field] || !part.slice(2).trim()) return null;
      own[field] = part.slice(2);
    }
  }
  return /^([SHDC](,[SHDC])*)?$/.test(fields.attack ?? "") ? suits : null;
}

/** @param {Suit} suit */
function handsOf({ own: { north = "", south = "" } }) {
  const hands = !south && north.includes("/") ? north.split("/") : [north, south];
  return hands.map((hand) => hand.replace(/[\s♠♥♦♣]/g, ""));
}

export class Suits {
  /** @type {Suit[]} The form has the own fields of the one on show. */
  #suits = [{ name: "S", own: {} }];
  #at = 0;
  #isLinked = false; // until it is edited, a link to `suits` is that, even with only one
  #root;
  #form;
  #hands;
  #watcher;

  /**
   * @param {HTMLElement} root
   * @param {Form} form
   * @param {Hands} hands
   * @param {{changed: () => void, removed: () => void}} watcher
   */
  constructor(root, form, hands, watcher) {
    this.#root = root;
    this.#form = form;
    this.#hands = hands;
    this.#watcher = watcher;
    const naming = one(root, ".suit-name", HTMLSelectElement);
    naming.addEventListener("input", () => this.#rename(naming.value));
    one(root, ".add-suit", HTMLButtonElement).addEventListener("click", () => this.#add());
    one(root, ".remove-suit", HTMLButtonElement).addEventListener("click", () => this.#remove());
  }

  /** Whether it is a question for `combine`. */
  get isJoint() {
    const { attack, no_exit, suits } = this.#form.fields;
    return this.#isLinked || this.#suits.length > 1 || Boolean(attack ?? no_exit ?? suits);
  }

  /** Whether a link spells its suits in a way that only the engine can read. */
  get isUnread() {
    return "suits" in this.#form.fields;
  }

  get #all() {
    return this.#suits.map((suit, at) => (at === this.#at ? { ...suit, own: only(this.#form.fields, true) } : suit));
  }

  get name() {
    return this.#suits[this.#at].name;
  }

  /** The most tricks that the cards could take. */
  get longest() {
    const others = this.#suits.filter((_, at) => at !== this.#at);
    const lengths = others.map((suit) => Math.max(...handsOf(suit).map((hand) => this.#hands.lengthOf(hand))));
    return lengths.reduce((sum, each) => sum + each, this.#hands.longest);
  }

  /** A suit in which a hand is yet to be given. The one on show comes first. */
  get unfinished() {
    const names = this.#all.filter((suit) => handsOf(suit).includes("")).map(({ name }) => name);
    const name = names.includes(this.name) ? this.name : names[0];
    return name && this.isJoint && !this.isUnread ? { noun: NOUNS[name], isShown: name === this.name } : null;
  }

  /** @returns {Fields} */
  get fields() {
    if (!this.isJoint || this.isUnread) return this.#form.fields;
    const suits = this.#all;
    const bySuit = BY_SUIT.map((field) => {
      const parts = suits.filter(({ own }) => own[field]).map(({ name, own }) => `${name}:${own[field]}`);
      return [field, parts.join("|")];
    });
    return {
      suits: suits.map((suit) => `${suit.name}:${handsOf(suit).join("/")}`).join(" "),
      ...only(this.#form.fields, false),
      ...Object.fromEntries(bySuit.filter(([, value]) => value)),
    };
  }

  /** @param {Fields} fields */
  fill(fields) {
    const suits = fields.suits ? suitsIn(fields) : null;
    const dealt = fields.suit?.toUpperCase();
    this.#isLinked = Boolean(suits);
    this.#suits = suits ?? [{ name: NAMES.includes(dealt) ? dealt : "S", own: only(fields, true) }];
    this.#form.fill({ ...fields, ...(suits && { suits: "" }) });
    this.#show(0);
  }

  edited() {
    this.#isLinked = false;
    this.#draw();
  }

  /** @param {string[]} names Fields that the suits not on show are to lose. */
  drop(names) {
    for (const { own } of this.#suits) for (const name of names) delete own[name];
  }

  /** @param {number} at */
  #show(at) {
    this.#at = at;
    this.#form.fill({ ...only(this.#form.fields, false), ...this.#suits[at].own });
    this.#hands.glance();
    this.#draw();
  }

  #add() {
    this.#suits = this.#all;
    const name = NAMES.find((each) => this.#suits.every((suit) => suit.name !== each)) ?? "";
    this.#show(this.#suits.push({ name, own: {} }) - 1);
    this.#focus();
    this.#watcher.changed();
  }

  #remove() {
    this.#attack((name) => (name === this.name ? "" : name));
    this.#suits.splice(this.#at, 1);
    this.#isLinked = false;
    this.#show(Math.max(0, this.#at - 1));
    this.#focus();
    this.#watcher.removed();
  }

  /** @param {string} name If another suit has it, the two exchange names. */
  #rename(name) {
    const old = this.name;
    const renamed = (/** @type {string} */ each) => (each === old ? name : each === name ? old : each);
    for (const suit of this.#suits) suit.name = renamed(suit.name);
    this.#attack(renamed);
    this.#watcher.changed();
  }

  /** @param {(name: string) => string} renamed */
  #attack(renamed) {
    const ticked = all(this.#root, "[data-field=attack] :checked", HTMLInputElement);
    this.#form.change({ attack: ticked.map(({ value }) => renamed(value)).filter(Boolean).join(",") });
  }

  #focus() {
    const chip = this.#root.querySelector('.chips [aria-pressed="true"]');
    (chip instanceof HTMLElement ? chip : one(this.#root, ".add-suit", HTMLElement)).focus({ preventScroll: true });
  }

  /**
   * @param {Suit} suit
   * @param {number} at
   */
  #chip(suit, at) {
    const made = button("", () => {
      this.#suits = this.#all;
      this.#show(at);
      this.#focus();
    });
    const hands = handsOf(suit).map((hand) => hand || "…");
    const symbol = one(this.#root, `.suit-name [value=${suit.name}]`, HTMLOptionElement).text;
    made.append(element("b", "", symbol), ...hands.map((hand) => element("span", "", hand)));
    made.dataset.suit = suit.name;
    made.ariaPressed = String(at === this.#at);
    made.ariaLabel = `${NOUNS[suit.name]}: ${hands.join(" opposite ")}`;
    return made;
  }

  #draw() {
    const suits = this.#all;
    const isSeveral = suits.length > 1;
    this.#root.classList.toggle("joint", isSeveral);
    this.#drawChips(isSeveral ? suits.map((suit, at) => this.#chip(suit, at)) : []);
    one(this.#root, ".suit-name", HTMLSelectElement).value = this.name;
    one(this.#root, ".add-suit", HTMLElement).hidden = suits.length === NAMES.length;
    for (const tick of all(this.#root, "[data-field=attack] input", HTMLInputElement)) {
      const label = tick.labels?.[0];
      label?.toggleAttribute("hidden", !tick.checked && suits.every(({ name }) => name !== tick.value));
      label?.lastElementChild?.replaceChildren(isSeveral || tick.value !== this.name ? NOUNS[tick.value] : "this suit");
    }
    for (const seat of all(this.#root, "[data-field=lead] :is([value=W], [value=E])", HTMLOptionElement)) {
      seat.hidden = seat.disabled = !seat.selected && !this.isJoint;
    }
    for (const field of BY_SUIT) {
      const label = one(this.#root, `[data-field=${field}] > :first-child`, HTMLElement);
      label.dataset.suit = isSeveral ? ` (${NOUNS[this.name]})` : "";
    }
    const others = suits.filter((_, at) => at !== this.#at);
    this.#form.countAlso(others.flatMap(({ own }) => Object.keys(own)));
  }

  /**
   * Leaving a box redraws them, and a chip that was replaced just then would lose its tap.
   * @param {HTMLElement[]} chips
   */
  #drawChips(chips) {
    const row = one(this.#root, ".chips", HTMLElement);
    if (chips.length !== row.children.length || chips.some((chip, at) => !chip.isEqualNode(row.children[at]))) {
      row.replaceChildren(...chips);
    }
  }
}
