// The card table of the app and of the written pages. It draws a drill and words the verdicts.
// What a card leads to is up to its `Actions`.

import { element, one } from "./dom.js";
import { Scene } from "./drill.js";

/** @import { Choice, Held, Play, Trick } from "./drill.js" */

/**
 * The user's latest card. `better` are right ones, and it `mattered` if any card was wrong.
 * @typedef {{card: string, isRight: boolean, better: Held[], wasForced: boolean, mattered: boolean, isUnproved?: boolean, remark?: string}} Verdict
 */

const CLOCKWISE = ["west", "north", "east", "south"];
/** @type {Record<string, string>} */
const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };
/** @type {Record<string, string>} */
const SPOKEN = {
  A: "ace", K: "king", Q: "queen", J: "jack", 10: "ten", "–": "nothing",
  "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs",
};
/**
 * What a hand that is out of the suit may do, by the face that it shows on the table.
 * @type {Record<string, {label: string, told: string, typed: string[]}>}
 */
const DEEDS = {
  ruff: { label: "Ruff", told: "ruffs", typed: ["r", "ruff"] },
  "–": { label: "Discard", told: "discards", typed: ["d", "discard", "-", "–"] },
};
// A second tap as soon and as near as this is the same gesture, though a new card lies under it.
const DOUBLE_TAP = { milliseconds: 450, pixels: 20 };

/**
 * @param {MouseEvent | null} first
 * @param {MouseEvent} click
 */
function isSecondTap(first, click) {
  if (!first || !click.detail) return false; // a click from the keyboard has no `detail`
  const distance = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY);
  const isSoon = click.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
  return click.detail > 1 || (isSoon && distance < DOUBLE_TAP.pixels);
}

function back() {
  return element("span", "card back", element("span", "spoken", "hidden"));
}

/** @param {string} card */
function spoken(card) {
  const [, suit, rank] = card.match(/^([♠♥♦♣]?)(.*)$/) ?? [];
  return (SPOKEN[rank] ?? rank) + (suit ? ` of ${SPOKEN[suit]}` : "");
}

/** @param {string[]} items */
function listed(items) {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" or ");
}

/**
 * `ks`, `SK` and `♠K` are one card, and so are `t` and `10`.
 * @param {string} text
 */
function spelling(text) {
  const letters = text.toUpperCase().replace("10", "T").replace(/[\s\ufe0e\ufe0f]/g, "");
  return [...letters].map((letter) => SYMBOLS[letter] ?? letter).sort().join("");
}

/**
 * @param {"span" | "button"} tag
 * @param {string} card
 */
function face(tag, card) {
  const made = element(tag, /[♥♦]/.test(card) ? "card red" : "card", card);
  made.classList.toggle("deed", card in DEEDS);
  made.dataset.card = card;
  return made;
}

/**
 * A suit's cards stay together when a hand takes more than one row.
 * @param {HTMLElement[]} cards
 */
function bySuit(cards) {
  const suitOf = (/** @type {HTMLElement} */ card) => card.dataset.card?.match(/^[♠♥♦♣]/)?.[0];
  return [...new Set(cards.map(suitOf))].map((suit) => element("span", "run", ...cards.filter((card) => suitOf(card) === suit)));
}

/**
 * What the user can do at the table.
 * @typedef {{play: (play: Play) => void, undo: () => void, replay: () => void, helped: () => void, seekHint?: () => void}} Actions
 */

export class CardTable {
  scene = new Scene({ seats: [], start: [[], 0], restarts: [], nodes: [], texts: [] });
  /** @type {Held[]} Cards that the user may play for hands that he cannot see. */
  #unseen = [];
  #leader = -1; // the unseen hand that the user has chosen to lead from
  #advice = ""; // the hint in words, where it is not simply the right card
  #root;
  #actions;

  /**
   * @param {HTMLElement} root The table of board.html.j2 is added to it.
   * @param {Actions} actions
   */
  constructor(root, actions) {
    root.append(one(document, "#board", HTMLTemplateElement).content.cloneNode(true));
    this.#root = root;
    this.#actions = actions;
    const typed = one(root, "[name=card]", HTMLInputElement);
    this.#part("form").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = typed.value.trim();
      typed.value = "";
      if (text) this.#type(text);
    });
    this.#part("[name=hint]").addEventListener("click", () => this.hint());
    this.#part("[name=undo]").addEventListener("click", () => actions.undo());
    this.#part("[name=replay]").addEventListener("click", () => actions.replay());
    this.#takeOneCardAtATime();
  }

  /** @param {string} selector */
  #part(selector) {
    return one(this.#root, selector, HTMLElement);
  }

  /** Neither a double tap nor a key held down goes on to play the next card. */
  #takeOneCardAtATime() {
    /** @type {MouseEvent | null} */
    let tapOnCard = null;
    /** @param {MouseEvent} click */
    const sift = (click) => {
      if (isSecondTap(tapOnCard, click)) {
        click.preventDefault();
        click.stopPropagation();
      } else {
        const isCard = click.target instanceof Element && click.target.closest("button.card");
        tapOnCard = click.detail && isCard ? click : null;
      }
    };
    this.#part(".board").addEventListener("click", sift, { capture: true });
    this.#part(".felt").addEventListener("keydown", (press) => {
      if (press.repeat && press.key === "Enter") press.preventDefault();
    });
  }

  /** The seats' numbers, clockwise from West. */
  get #seats() {
    const { seats } = this.scene.drill;
    const bearing = (/** @type {number} */ seat) => CLOCKWISE.indexOf(seats[seat].place);
    return [...seats.keys()].sort((first, second) => bearing(first) - bearing(second));
  }

  /** @param {number} seat */
  #name(seat) {
    return this.scene.drill.seats[seat].name;
  }

  /** Whether it is bridge in several suits, where each card has its symbol. */
  get #hasSuits() {
    return this.#seats.length > 2 && this.scene.drill.seats.some(({ cards }) => /[♠♥♦♣]/.test(cards?.[0] ?? ""));
  }

  get choices() {
    return this.scene.node.choices ?? [];
  }

  /** @returns {Play[]} */
  get playable() {
    return [...this.choices.flatMap((choice) => this.plays(choice)), ...this.#unseen];
  }

  /**
   * @param {Choice} choice
   * @returns {Play[]}
   */
  plays(choice) {
    const { seat, slots, face: deed } = choice;
    if (deed) return [{ choice, seat, card: deed }];
    return slots.map((slot) => ({ choice, seat, slot, card: this.scene.hands[seat]?.[slot] ?? "" }));
  }

  /**
   * `the 3 or 2 from North, or the 9 from South`; an endgame has only the one hand.
   * @param {Held[]} held
   */
  cardsOf(held) {
    const deeds = held.filter(({ card }) => card in DEEDS);
    if (deeds.length) return listed(deeds.map(({ card }) => `a ${DEEDS[card].label.toLowerCase()}`));
    return [...new Set(held.map(({ seat }) => seat))].map((seat) => {
      const place = (/** @type {string} */ card) => this.scene.drill.seats[seat].cards?.indexOf(card) ?? 0;
      const cards = held.filter((each) => each.seat === seat).map(({ card }) => card);
      cards.sort((first, second) => place(first) - place(second));
      if (this.#seats.length === 2) return listed(cards);
      return `the ${listed(cards.map(spoken))} from ${this.#name(seat)}`;
    }).join(", or ");
  }

  hint() {
    const right = this.choices.find((choice) => choice.right);
    if (!right) return this.choices.length ? this.#actions.seekHint?.() : undefined;
    this.#actions.helped();
    const plays = this.plays(right);
    this.#part(`.seat button[data-card="${plays.at(-1)?.card}"]`).classList.add("hinted");
    this.#say(element("p", "", element("strong", "", "Hint. "), this.#advice || `Try ${this.cardsOf(plays)}.`));
    this.showWhatIsSaid();
  }

  /** @param {string} text */
  #type(text) {
    const playable = this.playable.filter((play) => play.choice || play.seat === this.#atTheTray);
    const found = playable.filter(({ card }) =>
      (DEEDS[card]?.typed ?? [card, card.replace(/[♠♥♦♣]/, "")]).map(spelling).includes(spelling(text)),
    );
    if (found.length === 1) return this.#actions.play(found[0]);
    const offered = found.length ? found : playable;
    const cards = listed(offered.map(({ card }) => DEEDS[card]?.label.toLowerCase() ?? card));
    const advice = cards ? `Type ${cards}.` : "The play is over: undo or replay.";
    const fault = found.length ? "could be more than one card" : "cannot be played now";
    this.#say(element("p", "", `“${text.slice(0, 20)}” ${fault}. ${advice}`));
    this.showWhatIsSaid();
  }

  /** @param {...Node} paragraphs */
  #say(...paragraphs) {
    this.#part(".says").replaceChildren(...paragraphs);
  }

  /** On a phone the words are under the table. If they overfill the screen, their start wins. */
  showWhatIsSaid() {
    const says = this.#part(".says");
    for (const part of [says, says.firstElementChild]) part?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Scene} scene
   * @param {object} how
   * @param {boolean} how.canUndo
   * @param {Verdict | null} [how.last]
   * @param {string} [how.praise] For a right card that ends the play.
   * @param {string} [how.advice]
   * @param {Held[]} [how.unseen]
   * @param {Node[]} [how.more] To be said last.
   */
  draw(scene, { canUndo, last, praise, advice = "", unseen = [], more = [] }) {
    this.#advice = advice;
    this.scene = scene;
    this.#unseen = unseen;
    this.#leader = -1;
    this.#part("thead tr").replaceChildren(...this.#headings());
    this.#part("tbody").replaceChildren(...scene.tricks.map((each, n) => this.#row(each, n)));
    this.#part("table").hidden = !scene.tricks.length;
    this.#part("[name=undo]").ariaDisabled = String(!canUndo);
    this.#part("[name=hint]").ariaDisabled = String(!this.choices.length);
    const verdict = last ? [this.#verdict(last, scene.node.ending && praise)] : [];
    this.#say(...verdict, ...this.#commentary(), ...more);
    this.#lay();
  }

  #lay() {
    const felt = this.#part(".felt");
    const hadFocus = felt.contains(document.activeElement);
    felt.replaceChildren(...this.#seats.map((seat) => this.#hand(seat)), this.#trick());
    felt.append(...this.#stock(), ...this.#tray());
    felt.classList.toggle("two", this.#seats.length === 2);
    felt.classList.toggle("in-suits", this.#hasSuits);
    felt.classList.toggle("over", !this.playable.length);
    if (!hadFocus) return;
    const next = felt.querySelector(".tray button") ?? felt.querySelector("button.card");
    (next instanceof HTMLElement ? next : this.#part(".says")).focus({ preventScroll: true });
  }

  /**
   * @param {Verdict} last
   * @param {string} [praise]
   */
  #verdict({ card, isRight, better, wasForced, mattered, isUnproved, remark = "" }, praise) {
    const said = (/** @type {string} */ words, rest = remark) =>
      element("p", isRight ? "right" : "wrong", element("strong", "", words), " ", rest);
    if (!isRight) {
      const deed = DEEDS[card];
      const named = this.#seats.length === 2 ? card : spoken(card);
      const right = `${this.#hasSuits ? "A" : "The"} right ${deed ? "play" : "card"} was ${this.cardsOf(better)}. ${remark}`;
      return said(deed ? `✗ Do not ${deed.label.toLowerCase()}.` : `✗ Not the ${named}.`, right.trim());
    }
    if (isUnproved) return said("It may be right.");
    if (praise) return said(`✓ ${praise}`);
    if (wasForced) return said("✓ You had no choice.", "");
    if (mattered) return said("✓ Right.");
    return said(card in DEEDS ? "✓ Either will do." : "✓ Any card will do.");
  }

  *#commentary() {
    const { node, recent, drill } = this.scene;
    if (node.ending) {
      const news = recent.flatMap((each) => each.news ?? []);
      if (news.length) yield element("p", "", news.join(" "));
      yield* node.ending.map((number) => element("p", "", drill.texts[number]));
      return;
    }
    const told = recent.map(({ seat = 0, card = "", leads, news }) => {
      if (news) return `${news} `;
      if (DEEDS[card]) return `${this.#name(seat)} ${DEEDS[card].told}. `;
      const named = this.#seats.length === 2 ? card : spoken(card);
      return `${this.#name(seat)} ${leads ? "leads" : "plays"} the ${named}. `;
    });
    yield element("p", "", ...told, element("strong", "", drill.texts[node.prompt ?? 0]));
  }

  /** @param {Play} play */
  #button(play) {
    const { seat, card } = play;
    const made = face("button", card);
    if (card in DEEDS) made.textContent = DEEDS[card].label;
    made.ariaLabel = `${this.#name(seat)}: ${DEEDS[card]?.label.toLowerCase() ?? spoken(card)}`;
    made.addEventListener("click", () => this.#actions.play(play));
    return made;
  }

  /** @param {number} seat */
  #hand(seat) {
    const held = this.scene.hands[seat];
    const playable = this.playable.filter((play) => play.choice && play.seat === seat);
    const cards = (held ?? []).map((card, slot) => {
      const play = playable.find((each) => each.slot === slot);
      if (card === "?") return back();
      return play ? this.#button(play) : face("span", card);
    });
    if (!held) cards.push(back());
    // In a fixed order, since the choices come with the right one first.
    for (const deed of Object.keys(DEEDS)) {
      cards.push(...playable.filter(({ card }) => card === deed).map((play) => this.#button(play)));
    }
    const mayLead = this.choices.length && this.#unseen.some((each) => each.seat === seat);
    return element("div", `seat ${this.scene.drill.seats[seat].place}`,
      element("span", "label", this.#name(seat)),
      element("div", "cards", ...(mayLead ? [this.#leadButton(seat)] : this.#hasSuits ? bySuit(cards) : cards)));
  }

  /** @param {number} seat */
  #leadButton(seat) {
    const made = element("button", "leads", "Leads…");
    made.ariaLabel = `${this.#name(seat)} leads`;
    made.ariaPressed = String(seat === this.#leader);
    made.addEventListener("click", () => {
      this.#leader = seat === this.#leader ? -1 : seat;
      this.#lay();
    });
    return made;
  }

  /** The unseen hand whose possible cards are on offer, or -1. */
  get #atTheTray() {
    return this.choices.length ? this.#leader : (this.#unseen[0]?.seat ?? -1);
  }

  *#tray() {
    const seat = this.#atTheTray;
    if (seat < 0) return;
    const cards = this.#unseen.filter((each) => each.seat === seat).map((each) => this.#button(each));
    const label = `${this.#name(seat)} ${this.choices.length ? "leads" : "plays"}`;
    yield element("div", "tray", element("span", "label", label), element("div", "cards", ...cards));
  }

  *#stock() {
    const { stock, drill } = this.scene;
    const cards = stock.map((card) => (card === "?" ? back() : face("span", card)));
    if (drill.stock) yield element("div", "stock", element("span", "", drill.stock.label), ...cards);
  }

  /** The trick in progress, or the last one, in the middle of the table. */
  #trick() {
    const { node, tricks, drill } = this.scene;
    const trick = node.ending ? undefined : tricks.at(-1);
    const middle = element("div", trick?.result ? "trick quitted" : "trick");
    middle.ariaHidden = "true";
    for (const [seat, card] of trick?.cards ?? []) {
      middle.appendChild(face("span", card)).classList.add(drill.seats[seat].place);
    }
    return middle;
  }

  #headings() {
    return ["Trick", ...this.#seats.map((seat) => this.#name(seat)), "Result"].map((heading) => {
      const cell = element("th", "", element("span", heading === "Result" ? "spoken" : "", heading));
      cell.scope = "col";
      return cell;
    });
  }

  /**
   * @param {Trick} trick
   * @param {number} index
   */
  #row({ cards, result }, index) {
    const number = element("th", "", String(index + 1));
    number.scope = "row";
    const cells = this.#seats.map((seat) => {
      const card = cards.find(([player]) => player === seat)?.[1] ?? "";
      if (seat !== cards[0][0]) return element("td", "", card);
      return element("td", "", element("u", "", card), element("span", "spoken", " led"));
    });
    return element("tr", "", number, ...cells, element("td", "", element("i", "", result ?? "")));
  }
}
